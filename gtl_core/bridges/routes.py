"""The trained controls that a shot can drive, one row each: what the model is, and what it was trained to be shown."""

from dataclasses import dataclass, replace
from typing import Literal

from ..errors import InputError
from ..wan.controls import GEOMETRY, Control
from . import model_kinds as kinds
from .angles import TrainedAngles
from .model_kinds import ModelNeed
from .point_cloud import GREY_HOLES, MAGENTA, WarpStyle

Drawing = Literal["warp", "masked warp", "depth", "depth and masked warp", "box layout", "rays", "tracks"]


@dataclass(frozen=True)
class Route:
    name: str
    family: str  # a key of `profiles.PROFILES`
    model: ModelNeed
    draws: Drawing
    wiring: str  # where the guide node's outputs go
    follows: tuple[Control, ...] = GEOMETRY
    warp: WarpStyle = GREY_HOLES
    angles: TrainedAngles | None = None
    starts_with_photo: bool = False  # the guide's first frame is the photo itself
    takes_mask: bool = False  # of what to generate
    takes_source: bool = False  # the scene from its own camera, as a second video
    mask_frames: int = 1  # how many frames share one reading of the mask
    size_multiple: int | None = None  # px, where the control needs more than its family does

    @property
    def masks_holes(self) -> bool:
        """Whether the model keeps the warp's pixels, and generates only its holes."""
        return self.draws.endswith("masked warp")


def _vace(name: str, family: str) -> list[Route]:
    wiring = "Connect guide and mask to WanVaceToVideo's control_video and control_masks."
    warp = Route(
        f"{name}: warp",
        family,
        ModelNeed(kinds.WAN_VACE),
        "masked warp",
        wiring,
        starts_with_photo=True,
        takes_mask=True,
        mask_frames=4,
    )
    depth = replace(warp, name=f"{name}: depth", draws="depth")
    layout = replace(warp, name=f"{name}: box layout", draws="box layout", follows=("objects",))
    return [warp, depth, layout]


def _fun_camera(name: str, family: str, kind: kinds.ModelKind) -> Route:
    wiring = "Connect camera_conditions and start_image to WanCameraImageToVideo."
    return Route(name, family, ModelNeed(kind), "rays", wiring, follows=("camera", "zoom"))


def _crossview(name: str, family: str, model: ModelNeed, wiring: str) -> Route:
    """Both LoRAs learned from the same renders, in which only the camera's place differs between source and target."""
    return Route(
        name,
        family,
        model,
        "warp",
        wiring,
        follows=("camera",),
        warp=WarpStyle(hole_color=MAGENTA, splat_radius=2, sky_is_hole=True, as_points=True),
        angles=TrainedAngles(azimuth=45, above=30, below=20),
        takes_source=True,
    )


_H3_CONTROLNET = ModelNeed(kinds.H3, add_on="the Fun ControlNet")

ROUTES: dict[str, Route] = {
    route.name: route
    for route in (
        *_vace("Wan 2.2 Fun-VACE", "wan2.2"),
        Route(
            "Wan 2.2 Fun-Control: depth",
            "wan2.2",
            ModelNeed(kinds.WAN22_CONTROL),
            "depth",
            "Connect guide and start_image to Wan22FunControlToVideo's control_video and ref_image.",
        ),
        _fun_camera("Wan 2.2 Fun-Camera", "wan2.2", kinds.WAN22_CAMERA),
        Route(
            "LTX-2.3 IC-LoRA: depth",
            "ltx-2.3",
            ModelNeed(kinds.LTX, lora="the Union Control IC-LoRA"),
            "depth",
            "Connect guide to LTXVAddGuide at frame 0, and start_image to LTXVImgToVideoInplace.",
            size_multiple=64,  # the LoRA reads its guide at half size
        ),
        _crossview(
            "LTX-2.3 CrossView-Warp",
            "ltx-2.3",
            ModelNeed(kinds.LTX, lora="the CrossView-Warp IC-LoRA"),
            "Connect guide to one LTXVAddGuide and source to a second, both at frame 0. "
            'Begin the prompt with "Crossview."',
        ),
        _crossview(
            "MiniMax H3 CrossView-Warp",
            "minimax-h3",
            ModelNeed(kinds.H3, lora="the CrossView-Warp LoRA", file_word="ref2va"),
            "Connect guide to MiniMaxH3AddGuide at frame 0, and source to MiniMaxH3ReferenceToVideo's ref_video. "
            'Begin the prompt with "crossview".',
        ),
        Route(
            "MiniMax H3 ControlNet: depth",
            "minimax-h3",
            _H3_CONTROLNET,
            "depth",
            "Connect guide to the ControlNet's control_video.",
        ),
        Route(
            "MiniMax H3 ControlNet: depth and warp",
            "minimax-h3",
            _H3_CONTROLNET,
            "depth and masked warp",
            "Connect guide, mask and source to the ControlNet's control_video, mask and source_video.",
            takes_mask=True,
        ),
        *_vace("Wan 2.1 VACE", "wan2.1"),
        Route(
            "Wan 2.1 Uni3C",
            "wan2.1",
            ModelNeed(kinds.WAN21_I2V, add_on="the Uni3C ControlNet"),
            "warp",
            "Connect guide to the Uni3C ControlNet's render_video, and start_image to WanImageToVideo.",
            starts_with_photo=True,
        ),
        _fun_camera("Wan 2.1 Fun-Camera", "wan2.1", kinds.WAN21_CAMERA),
        Route(
            "Wan 2.1 WanMove",
            "wan2.1",
            ModelNeed(kinds.WAN21_I2V, file_word="move"),
            "tracks",
            "Connect tracks and start_image to WanMoveTrackToVideo.",
        ),
        Route(
            "Wan 2.1 ATI",
            "wan2.1",
            ModelNeed(kinds.WAN21_I2V, file_word="ati"),
            "tracks",
            "Connect tracks and start_image to WanTrackToVideo.",
        ),
    )
}

# What a model's wire can be checked for: a route, or the plain image-to-video that steering starts from.
MODEL_NEEDS: dict[str, ModelNeed] = {name: route.model for name, route in ROUTES.items()} | {
    "Wan 2.2 image-to-video": ModelNeed(kinds.WAN22_I2V),
    "LTX-2.3 image-to-video": ModelNeed(kinds.LTX),
    "MiniMax H3 image-to-video": ModelNeed(kinds.H3, file_word="fl2va"),
}


def route_named(name: str) -> Route:
    if name not in ROUTES:
        raise InputError(f"There is no route named {name!r}. Choose one of: {', '.join(ROUTES)}.")
    return ROUTES[name]
