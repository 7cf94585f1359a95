"""Depth in metres, from core's geometry nodes or from a depth image. Relative depth always needs a scale."""

from typing import Any

import torch
from comfy_api.latest import io

from ..gtl_core import InputError
from ..gtl_core.geometry.pictures import grey_values
from ..gtl_core.payloads import depth_of, lens_of
from ..gtl_core.scene.depth import ENCODINGS, Depth, Encoding, check_looks_metric, from_known_distance, from_range
from .feedback import output
from .shot import metres
from .sockets import CATEGORY, DepthSocket

AUTO, METRES, RANGE, KNOWN_DISTANCE = "auto", "metres already", "near and far", "known distance"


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


class DepthFromGeometry(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id="GTLDepthFromGeometry",
            display_name="GTL Depth From Geometry",
            category=CATEGORY,
            description="Depth in metres, and the lens, from MoGe or Depth Anything 3.",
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
            ],
            outputs=[DepthSocket.Output(display_name="depth")],
        )

    @classmethod
    def execute(cls, geometry: dict[str, Any], scale: str, distance: float, x: float, y: float) -> io.NodeOutput:
        depth = depth_of(geometry)
        # Nothing else in either payload tells a metric model from a relative one; only MoGe-2 has normals.
        if scale == AUTO and "normal" not in geometry:
            raise InputError(
                "This geometry may be relative: MoGe-1 and most Depth Anything 3 models do not measure in metres. "
                f'Set scale to "{KNOWN_DISTANCE}" and give one, or to "{METRES}" if the model is a metric one.'
            )
        if scale == KNOWN_DISTANCE:
            depth = from_known_distance(depth, "linear", distance, x, y)
        return output(result := Depth(depth, lens_of(geometry)), notes=[result.summary()])


class DepthFromImage(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id="GTLDepthFromImage",
            display_name="GTL Depth From Image",
            category=CATEGORY,
            description="Depth in metres from a grey depth image, given its range or one known distance.",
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
            ],
            outputs=[DepthSocket.Output(display_name="depth")],
        )

    @classmethod
    def execute(
        cls, depth_image: torch.Tensor, encoding: Encoding, scale: str, near: float, far: float, **known: float
    ) -> io.NodeOutput:
        values = grey_values(depth_image.float().cpu().numpy(), "The depth image")
        if scale == RANGE:
            values = from_range(values, encoding, near, far)
        elif scale == KNOWN_DISTANCE:
            values = from_known_distance(values, encoding, **known)
        else:
            check_looks_metric(values, f'Set scale to "{RANGE}" or "{KNOWN_DISTANCE}".')
        return output(result := Depth(values), notes=[result.summary()])


NODES = [DepthFromGeometry, DepthFromImage]
