"""Depth in metres, from core's geometry nodes or from a depth image. Relative depth always needs a scale."""

from functools import partial

import numpy as np
import torch
from comfy_api.latest import io

from ...gtl_core import InputError, payloads
from ...gtl_core.formats.depth import transparent_pixels
from ...gtl_core.geometry import lens
from ...gtl_core.geometry.pictures import grey_values, sparse
from ...gtl_core.host import abandonable, cancellable
from ...gtl_core.notes import Note
from ...gtl_core.scene.depth import (
    BLACK_MEANINGS,
    ENCODINGS,
    Black,
    Depth,
    Encoding,
    ToMetres,
    by_known_distance,
    check_distances,
    from_range,
    greatest,
    meaning_of_black,
)
from ..runtime.feedback import output, with_progress
from ..runtime.node import Node, explained
from ..runtime.sockets import DepthSocket, metres
from .sources import focal_length_input, source_file

AUTO, METRES, RANGE, KNOWN_DISTANCE = "auto", "metres already", "near and far", "known distance"
NEAR, FAR, DISTANCE = 1, 20, 3  # m
DISTANCE_IS_SET = Note(
    f"distance is set, so it gives the scale. Set it back to {DISTANCE} if it should not.", "distance"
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
        metres("distance", DISTANCE, "For a known distance: metres to the point x, y.", 0.01),
        *point_inputs("The known point"),
    ]


class DepthFromGeometry(Node):
    """Depth in metres, and the lens, from MoGe or Depth Anything 3."""

    title = "Depth From Geometry"
    aliases = ("moge", "da3", "depth anything", "metric depth")
    inputs = (
        io.MultiType.Input(
            "geometry", [io.Custom("MOGE_GEOMETRY"), io.Custom("DA3_GEOMETRY")], tooltip="Of a photo or a video."
        ),
        explained(
            io.Combo.Input("scale", options=[AUTO, METRES, KNOWN_DISTANCE]),
            "Auto accepts only geometry that is certain to be metric: MoGe-2's, with normals.",
        ),
        *_known_distance_inputs(),
        focal_length_input("0 takes the model's, if it finds one. DA3-Metric needs it.", optional=True),
        io.Int.Input(
            "da3_resolution",
            default=payloads.DA3_RESOLUTION,
            min=14,
            max=16384,
            optional=True,
            advanced=True,
            tooltip="For DA3-Metric: the longer side of the picture that it saw, which is its resolution.",
        ),
    )
    outputs = (DepthSocket.Output(display_name="depth"),)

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
        notes = []
        if scale == AUTO and known["distance"] != DISTANCE:
            scale, notes = KNOWN_DISTANCE, [DISTANCE_IS_SET]
        if scale == KNOWN_DISTANCE:
            depth = by_known_distance(depth[0], "linear", **known)(depth)
        elif model == "DA3-Small or DA3-Base":
            raise InputError(f'{model} does not measure in metres. Set scale to "{KNOWN_DISTANCE}", and give one.')
        elif scale == AUTO and model != "MoGe-2":
            raise InputError(
                "This geometry may be relative: MoGe-1 and most Depth Anything 3 models do not measure in metres. "
                f'Set scale to "{KNOWN_DISTANCE}" and give one, or to "{METRES}" for DA3-Metric or MoGe-2.'
            )
        elif model == "DA3-Mono or DA3-Metric":
            taken_at = focal_length or lens.DEFAULT_FOCAL_LENGTH
            depth = payloads.da3_metres(depth, taken_at, da3_resolution)
            notes.append(Note(f"These are DA3-Metric's metres for a {taken_at:g} mm lens.", "focal_length"))
        typed = lens.known(focal_length, depth.shape[2], depth.shape[1])
        result = Depth(depth, payloads.lens_of(geometry) if typed is None else typed)
        return output(result, notes=[Note(result.summary()), *notes])


def _check_not_distances(values: np.ndarray) -> None:
    """Inverse depth is greatest on the ground, and so at the bottom."""
    top, _, bottom = (np.nanmedian(part) for part in np.array_split(sparse(values).ravel(), 3))
    if greatest(values) > 1 and top > bottom:
        raise InputError('The values pass 1 and grow upward, as distances do. Set encoding to "linear".')


class DepthFromImage(Node):
    """Depth in metres from a grey depth image, given its range or one known distance."""

    title = "Depth From Image"
    needs_own_id = True
    aliases = ("depth map", "z-depth", "z pass", "disparity")
    inputs = (
        io.Image.Input("depth_image", tooltip="Of a photo or a video, at any resolution."),
        explained(
            io.Combo.Input("encoding", options=list(ENCODINGS)),
            "Depth estimators give inverse depth, with near white. Linear has near black.",
        ),
        io.Combo.Input("scale", options=[RANGE, KNOWN_DISTANCE, METRES], tooltip="What gives the map its metres."),
        metres("near", NEAR, "Metres to the nearest value that the image can hold.", 0.01),
        metres("far", FAR, "Metres to the farthest value that the image can hold.", 0.01),
        *_known_distance_inputs(),
        explained(
            io.Combo.Input("black", options=list(BLACK_MEANINGS), optional=True),
            "In a linear map. Sensors leave black where they have no reading; auto tells by the gap.",
        ),
    )
    outputs = (DepthSocket.Output(display_name="depth"),)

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
        notes, path = [], source_file(cls, "depth_image")
        transparent = None if path is None else abandonable(transparent_pixels, path)
        maps = np.empty(depth_image.shape[:3], np.float32)
        for values, picture in with_progress(zip(maps, depth_image, strict=True), len(maps)):
            values[:] = grey_values(picture.cpu().float().numpy(), "The depth image")
        if transparent is not None and maps.shape == (1, *transparent.shape):
            maps[0, transparent] = np.nan

        if (scale, near, far) == (RANGE, NEAR, FAR) and known["distance"] != DISTANCE:
            scale, notes = KNOWN_DISTANCE, [DISTANCE_IS_SET]
        to_metres: ToMetres = np.asarray
        if scale == RANGE:
            if black == "auto":
                black, notes = meaning_of_black(maps[0], encoding, near, far, 'Set black to "unknown" or "nearest".')
            to_metres = partial(from_range, encoding=encoding, near=near, far=far, black=black)
        elif scale == KNOWN_DISTANCE:
            if encoding == "inverse":
                _check_not_distances(maps[0])
            to_metres = by_known_distance(maps[0], encoding, **known)
        else:
            remedy = f'Set scale to "{RANGE}" or "{KNOWN_DISTANCE}".'
            check_distances(((values, None) for values in maps), "The depth", remedy)
        for values in cancellable(maps):
            values[:] = to_metres(values)
        result = Depth(maps)
        return output(result, notes=[Note(result.summary()), *notes])
