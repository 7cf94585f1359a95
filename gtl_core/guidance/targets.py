"""What can film a shot, one row each: the model, what it is shown, and what it follows. A named row is a route."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace

from .. import limits
from ..errors import InputError
from ..notes import Note, WarningNote
from ..profiles import PROFILES, WAN, ModelProfile
from ..scene.model import Scene
from ..shot.model import Shot
from ..wan import sampling_defaults as paper
from ..wan.adapter import AdapterInfo
from ..wan.controls import GEOMETRY, Control, controls_of
from . import model_kinds as kinds
from .angles import TrainedAngles, angle_notes
from .encode.conditions import CONDITIONS
from .encode.depth import DEPTH, DEPTH_AND_WARP
from .encode.encoder import Encoder
from .encode.point_cloud import CROSSVIEW_POINTS
from .encode.rays import RAYS
from .encode.tracks import ATI_TRACKS, WANMOVE_TRACKS
from .encode.vace import VACE_DEPTH, VACE_HINT, VACE_LAYOUT, VACE_WARP
from .encode.warp import FILLED_WARP, GREY_WARP, UNI3C_WARP
from .model_kinds import ModelNeed
from .steering.schedule import H3_HOLD, WAN_HOLD, Hold

REMEDIES: dict[str, str] = {
    "camera": "the shot's camera move. A warp of the scene can guide that",
    "objects": "the shot's subjects. A warp of the scene can guide them",
    "zoom": "the shot's zoom. Sample without it, then apply Zoom Crop",
    "bokeh": "the shot's depth of field. Apply Bokeh to the result",
    "action": "what happens in the video, since it takes only the video's first frame. Choose a warp or a depth route",
}


@dataclass(frozen=True)
class SamplingDefaults:
    cfg: float = paper.CFG
    shift: float = paper.SHIFT


@dataclass(frozen=True)
class Target:
    name: str
    profile: ModelProfile
    model: ModelNeed
    encoder: Encoder
    wiring: str = ""  # where GTL Guide's outputs go
    follows: tuple[Control, ...] = GEOMETRY
    angles: TrainedAngles | None = None
    hold: Hold | None = None  # of a model that is steered
    sampling: SamplingDefaults = SamplingDefaults()

    def following(self, *controls: Control) -> Target:
        """With these honoured too, by a guide or by a later step."""
        return replace(self, follows=(*self.follows, *controls))

    def at_rate_of(self, scene: Scene | None) -> Target:
        """A video's own action sets the pace of its take, so where the pack delivers that, no frame is dropped."""
        return self if scene is None or scene.source is None else replace(self, profile=replace(self.profile, fps=0))

    def notes_for(self, scene: Scene, shot: Shot) -> list[Note]:
        """What of the shot, or of a video, this model cannot follow."""
        asked: set[str] = set(controls_of(shot))
        if scene.source is not None:
            asked.discard("objects")  # they move as they were filmed
            if self.encoder.warp == "none" or "points" in self.encoder.reads:
                asked.add("action")
        return [*([] if self.angles is None else angle_notes(self.angles, scene, shot)), *self.unfollowed(asked)]

    def unfollowed(self, asked: Collection[str]) -> list[Note]:
        return [
            WarningNote(f"The model will not follow {remedy}.")
            for name, remedy in REMEDIES.items()
            if name in asked and name not in self.follows
        ]


WAN22, LTX, H3 = PROFILES["wan2.2"], PROFILES["ltx-2.3"], PROFILES["minimax-h3"]
LTX_HALVED = replace(LTX, size_multiple=64)  # for a LoRA that may read its guide at half size
_AS_IT_IS = ModelProfile("", "", 0, 1, 1, limits.MAX_FRAMES, 1, (limits.MAX_SIDE,) * 2, WAN.latent, 1)

NO_MODEL = Target("no model", _AS_IT_IS, ModelNeed(), GREY_WARP, follows=(*GEOMETRY, "bokeh"))
ADAPTER = Target("the paper's adapter", WAN, ModelNeed(kinds.WAN_T2V), VACE_HINT, follows=(*GEOMETRY, "bokeh"))


def _vace(name: str, profile: ModelProfile, sampling: SamplingDefaults) -> list[Target]:
    wiring = "Connect guide and mask to WanVaceToVideo's control_video and control_masks."
    warp = Target(f"{name}: warp", profile, ModelNeed(kinds.WAN_VACE), VACE_WARP, wiring, sampling=sampling)
    depth = replace(warp, name=f"{name}: depth", encoder=VACE_DEPTH)
    return [warp, depth, replace(warp, name=f"{name}: box layout", encoder=VACE_LAYOUT, follows=("objects",))]


def _fun_camera(name: str, profile: ModelProfile, kind: kinds.ModelKind) -> Target:
    wiring = "Connect camera_conditions and start_image to WanCameraImageToVideo."
    return Target(name, profile, ModelNeed(kind), RAYS, wiring, follows=("camera", "zoom"))


def _crossview(name: str, profile: ModelProfile, model: ModelNeed, wiring: str) -> Target:
    """Both LoRAs learned from the same renders, in which only the camera's place differs between source and target."""
    angles = TrainedAngles(azimuth=45, above=30, below=20)
    profile = replace(profile, usual_size=(960, 544))
    return Target(name, profile, model, CROSSVIEW_POINTS, wiring, follows=("camera",), angles=angles)


def _own_lora(model: str, profile: ModelProfile, kind: kinds.ModelKind, wiring: str) -> dict[str, Target]:
    warp = Target(f"{model} own LoRA: warp", profile, ModelNeed(kind, lora="gtl-warp"), GREY_WARP, wiring)
    need = ModelNeed(kind, lora="gtl-conditions")
    conditions = Target(f"{model} own LoRA: conditions", profile, need, CONDITIONS, wiring, ADAPTER.follows)
    return {"conditions": conditions, "warp": warp}


_H3_CONTROLNET = ModelNeed(kinds.H3, add_on="the Fun ControlNet")
_LTX_WIRING = "Connect guide to LTXVAddGuide at frame 0, and start_image to LTXVImgToVideoInplace."

# For a LoRA that was trained on `gtl pairs`, by what its reference shows. The same rows draw those pairs.
# LTX is told the frame rate, so its LoRA learns at the clips' own, and a shot keeps its own too.
OWN_LTX = _own_lora("LTX-2.3", replace(LTX, fps=0), kinds.LTX, _LTX_WIRING)
OWN_WAN = _own_lora(
    "Wan 2.1 Fun-Control",
    WAN,
    kinds.WAN21_CONTROL,
    "Connect guide and start_image to WanFunControlToVideo's control_video and start_image.",
)

# The trained controls, which GTL Guide draws.
CONTROLS = (
    *_vace("Wan 2.2 Fun-VACE", WAN22, SamplingDefaults(cfg=5, shift=12)),  # as its maker samples it
    Target(
        "Wan 2.2 Fun-Control: depth",
        WAN22,
        ModelNeed(kinds.WAN22_CONTROL),
        DEPTH,
        "Connect guide and start_image to Wan22FunControlToVideo's control_video and ref_image.",
    ),
    _fun_camera("Wan 2.2 Fun-Camera", WAN22, kinds.WAN22_CAMERA),
    Target(
        "LTX-2.3 IC-LoRA: depth",
        LTX_HALVED,
        ModelNeed(kinds.LTX, lora="Union-Control"),
        DEPTH,
        _LTX_WIRING,
    ),
    _crossview(
        "LTX-2.3 CrossView-Warp",
        LTX,
        ModelNeed(kinds.LTX, lora="CrossView"),
        'Connect guide to one LTXVAddGuide and source to a second, both at frame 0. The prompt is "Crossview."',
    ),
    Target(
        "LTX-2.5 Layout-To-Render",
        replace(LTX_HALVED, title="LTX-2.5"),
        ModelNeed(kinds.LTX, lora="Layout-To-Render"),
        FILLED_WARP,
        "Connect guide to LTXVAddGuide at frame 0, mask through Invert Mask to its attention_mask, "
        "and start_image to LTXVImgToVideoInplace.",
    ),
    _crossview(
        "MiniMax H3 CrossView-Warp",
        H3,
        ModelNeed(kinds.H3, lora="CrossView", file_word="ref2va", relatives=("fl2va",)),
        "Connect guide to MiniMaxH3AddGuide at frame 0, and source to MiniMaxH3ReferenceToVideo's ref_video. "
        'The prompt is "crossview".',
    ),
    Target(
        "MiniMax H3 ControlNet: depth", H3, _H3_CONTROLNET, DEPTH, "Connect guide to the ControlNet's control_video."
    ),
    Target(
        "MiniMax H3 ControlNet: depth and warp",
        H3,
        _H3_CONTROLNET,
        DEPTH_AND_WARP,
        "Connect guide, mask and source to the ControlNet's control_video, mask and source_video.",
    ),
    *_vace("Wan 2.1 VACE", WAN, SamplingDefaults()),
    Target(
        "Wan 2.1 Uni3C",
        WAN,
        ModelNeed(kinds.WAN21_I2V, add_on="the Uni3C ControlNet"),
        UNI3C_WARP,
        "Connect guide to the Uni3C ControlNet's render_video, and start_image to WanImageToVideo.",
    ),
    _fun_camera("Wan 2.1 Fun-Camera", WAN, kinds.WAN21_CAMERA),
    Target(
        "Wan 2.1 WanMove",
        WAN,
        ModelNeed(kinds.WAN21_I2V, file_word="move", relatives=("ati", "i2v")),
        WANMOVE_TRACKS,
        "Connect tracks and start_image to WanMoveTrackToVideo.",
    ),
    Target(
        "Wan 2.1 ATI",
        WAN,
        ModelNeed(kinds.WAN21_I2V, file_word="ati", relatives=("move", "i2v")),
        ATI_TRACKS,
        "Connect track_text and start_image to WanTrackToVideo.",
    ),
    *OWN_LTX.values(),
    *OWN_WAN.values(),
)

# The plain image-to-video models, which GTL Steer holds to the shot.
_H3_FROM_A_PHOTO = ModelNeed(kinds.H3, file_word="fl2va", relatives=("ref2va",))
STEERED = (
    Target("Wan 2.2 image-to-video", WAN22, ModelNeed(kinds.WAN22_I2V), FILLED_WARP, hold=WAN_HOLD),
    Target("LTX-2.3 image-to-video", LTX, ModelNeed(kinds.LTX), FILLED_WARP, hold=WAN_HOLD),
    Target("MiniMax H3 image-to-video", H3, _H3_FROM_A_PHOTO, FILLED_WARP, hold=H3_HOLD),
)

ROUTES: dict[str, Target] = {target.name: target for target in (*CONTROLS, *STEERED)}


def route_named(name: str) -> Target:
    if name not in ROUTES:
        raise InputError(f"There is no route named {name!r}. Choose one of: {', '.join(ROUTES)}.")
    return ROUTES[name]


def steered(profile: ModelProfile) -> Target:
    """A family that has no row of its own is steered as Wan 2.2 is."""
    return next((target for target in STEERED if target.profile is profile), replace(STEERED[0], profile=profile))


def sampled(adapter: AdapterInfo | None, two_experts: bool = False, is_miniature: bool = False) -> Target:
    """Wan as the pack itself samples it: through this adapter, or as stock VACE with a warp."""
    if adapter is None:
        target = ROUTES["Wan 2.2 Fun-VACE: warp" if two_experts else "Wan 2.1 VACE: warp"]
    else:
        sampling = SamplingDefaults(paper.EXPERTS_CFG if two_experts else paper.CFG, adapter.shift)
        target = replace(ADAPTER, follows=tuple(sorted(adapter.controls)), sampling=sampling)
    if not is_miniature:
        return target
    # It knows no clock, and only the length that its adapter does.
    frames = adapter.trained_size[2] if adapter and adapter.trained_size else WAN.trained_frames
    profile = replace(WAN, title="the miniature", fps=0, trained_frames=frames, usual_frames=frames)
    return replace(target, profile=profile)
