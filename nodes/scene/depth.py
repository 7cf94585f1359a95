"""Depth in metres, from core's geometry nodes or from a depth image. Relative depth always needs a scale."""

from typing import Any

import torch
from comfy_api.latest import io

from ...gtl_core import InputError, payloads
from ...gtl_core.geometry import lens
from ...gtl_core.geometry.pictures import grey_values
from ...gtl_core.notes import Note, WarningNote
from ...gtl_core.scene.depth import (
    BLACK_MEANINGS,
    ENCODINGS,
    Black,
    Depth,
    Encoding,
    black_notes,
    check_looks_metric,
    from_known_distance,
    from_range,
)
from ..runtime.feedback import output, unused
from ..runtime.sockets import CATEGORY, DepthSocket, metres

AUTO, METRES, RANGE, KNOWN_DISTANCE = "auto", "metres already", "near and far", "known distance"
ASSUMED_LENS = WarningNote(
    f"DA3-Metric's metres depend on the photo's lens, which was taken to be {lens.DEFAULT_FOCAL_LENGTH:g} mm. "
    f'Set focal_length. DA3-Mono has no metres at all, and needs "{KNOWN_DISTANCE}".'
)
NOT_METRIC = WarningNote(
    f'DA3-Small and DA3-Base do not measure in metres, so moves will have the wrong size. Use "{KNOWN_DISTANCE}".'
)


def point_inputs(of: str) -> list[io.Input]:
    return [
        io.Float.Input(
            "x", default=0.5, min=0, max=1, step=0.005, tooltip=f"{of}: 0 is the photo's left, 1 its right."
        ),
        io.Float.Input(
            "y", default=0.5, min=0, max=1, step=0.005, tooltip=f"{of}: 0 is the photo's top, 1 its bottom."
        ),
    ]


def _known_distance_inputs() -> list[io.Input]:
    return [
        metres("distance", 3, "For a known distance: metres to the point x, y.", 0.01),
        *point_inputs("The known point"),
    ]


def _unused_distance(node: Any, scale: str, known: dict[str, float]) -> list[Note]:
    if scale == KNOWN_DISTANCE:
        return []
    return unused(node, f'because scale is "{scale}"', f'Set it to "{KNOWN_DISTANCE}".', **known)


class DepthFromGeometry(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id="GTLDepthFromGeometry",
            display_name="GTL Depth From Geometry",
            category=CATEGORY,
            description="Depth in metres, and the lens, from MoGe or Depth Anything 3.",
            search_aliases=["moge", "da3", "depth anything", "metric depth"],
            inputs=[
                io.MultiType.Input(
                    "geometry",
                    [io.Custom("MOGE_GEOMETRY"), io.Custom("DA3_GEOMETRY")],
                    tooltip="Of a photo or a video.",
                ),
                io.Combo.Input(
                    "scale",
                    options=[AUTO, METRES, KNOWN_DISTANCE],
                    tooltip="Auto accepts only geometry that is certain to be metric: MoGe-2's, with normals.",
                ),
                *_known_distance_inputs(),
                io.Float.Input(
                    "focal_length",
                    default=0,
                    min=0,
                    max=5000,
                    step=0.5,
                    optional=True,
                    tooltip="The photo's lens in mm, as on full frame, if the model finds none. DA3-Metric needs it. "
                    "0 is unknown.",
                ),
                io.Int.Input(
                    "da3_resolution",
                    default=payloads.DA3_RESOLUTION,
                    min=14,
                    max=16384,
                    optional=True,
                    advanced=True,
                    tooltip="For DA3-Metric: the longer side of the picture that it saw, which is its resolution.",
                ),
            ],
            outputs=[DepthSocket.Output(display_name="depth")],
        )

    @classmethod
    def execute(
        cls,
        geometry: payloads.Geometry,
        scale: str,
        focal_length: float = 0,
        da3_resolution: int = payloads.DA3_RESOLUTION,
        **known: float,
    ) -> io.NodeOutput:
        depth, model = payloads.depth_of(geometry), payloads.model_of(geometry)
        if scale == AUTO and model != "MoGe-2":
            raise InputError(
                "This geometry may be relative: MoGe-1 and most Depth Anything 3 models do not measure in metres. "
                f'Set scale to "{KNOWN_DISTANCE}" and give one, or to "{METRES}" for DA3-Metric or MoGe-2.'
            )
        notes = _unused_distance(cls, scale, known)
        is_da3_metric = scale == METRES and model == "DA3-Mono or DA3-Metric"
        if is_da3_metric:
            depth = payloads.da3_metres(depth, focal_length or lens.DEFAULT_FOCAL_LENGTH, da3_resolution)
            notes += [] if focal_length else [ASSUMED_LENS]
        else:
            because = f'because only DA3-Metric with "{METRES}" needs it'
            notes += unused(cls, because, "Leave it as it was.", da3_resolution=da3_resolution)
        if scale == METRES and model == "DA3-Small or DA3-Base":
            notes.append(NOT_METRIC)
        if scale == KNOWN_DISTANCE:
            depth = from_known_distance(depth, "linear", **known)

        intrinsics = payloads.lens_of(geometry)
        if intrinsics is not None:
            because = "because the model found the lens itself"
            notes += unused(cls, because, "MoGe takes a known lens as fov_x_degrees.", focal_length=focal_length)
        elif focal_length:
            height, width = depth.shape[-2:]
            intrinsics = lens.pinhole(1 / width, 1 / height, 0, 0) @ lens.from_focal_length(focal_length, width, height)
        result = Depth(depth, intrinsics)
        return output(result, notes=[Note(result.summary()), *notes])


class DepthFromImage(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id="GTLDepthFromImage",
            display_name="GTL Depth From Image",
            category=CATEGORY,
            description="Depth in metres from a grey depth image, given its range or one known distance.",
            search_aliases=["depth map", "z-depth", "z pass", "disparity"],
            inputs=[
                io.Image.Input("depth_image", tooltip="Of a photo or a video, at any resolution."),
                io.Combo.Input(
                    "encoding",
                    options=list(ENCODINGS),
                    tooltip="Depth estimators give inverse depth, with near white. Linear has near black.",
                ),
                io.Combo.Input(
                    "scale", options=[RANGE, KNOWN_DISTANCE, METRES], tooltip="What gives the map its metres."
                ),
                metres("near", 1, "Metres to the nearest value that the image can hold.", 0.01),
                metres("far", 20, "Metres to the farthest value that the image can hold.", 0.01),
                *_known_distance_inputs(),
                io.Combo.Input(
                    "black",
                    options=list(BLACK_MEANINGS),
                    optional=True,
                    tooltip="In a linear map. Sensors leave black where they have no reading; auto tells by the gap.",
                ),
            ],
            outputs=[DepthSocket.Output(display_name="depth")],
        )

    @classmethod
    def execute(
        cls,
        depth_image: torch.Tensor,
        encoding: Encoding,
        scale: str,
        near: float,
        far: float,
        black: Black = "auto",
        **known: float,
    ) -> io.NodeOutput:
        values = grey_values(depth_image.cpu().float().numpy(), "The depth image")
        notes = _unused_distance(cls, scale, known)
        if scale != RANGE:
            notes += unused(cls, f'because scale is "{scale}"', f'Set it to "{RANGE}".', near=near, far=far)
        if (scale, encoding) != (RANGE, "linear"):
            notes += unused(cls, f'because it is for a linear map with "{RANGE}"', 'Set it to "auto".', black=black)

        if scale == RANGE:
            if black == "auto":
                notes += black_notes(values, encoding, near, far, 'Set black to "unknown" or "nearest".')
            values = from_range(values, encoding, near, far, black)
        elif scale == KNOWN_DISTANCE:
            values = from_known_distance(values, encoding, **known)
        else:
            check_looks_metric(values, f'Set scale to "{RANGE}" or "{KNOWN_DISTANCE}".')
            if encoding != "linear":
                notes += unused(cls, "because metres are linear", 'Set it to "linear".', encoding=encoding)
        result = Depth(values)
        return output(result, notes=[Note(result.summary()), *notes])
