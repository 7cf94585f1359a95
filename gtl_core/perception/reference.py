"""The shot that a reference clip was filmed with, from whatever ComfyUI's own models made of it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..errors import InputError
from ..geometry import lens, poses
from ..shot.model import Shot
from .cameras.networks import dense_solve, to_numpy
from .cameras.routes import Known, solve_camera
from .cameras.scale import in_metres
from .cameras.solve import Solve
from .models import Models
from .subjects.linking import torso_boxes
from .subjects.objects import box_from_masks
from .subjects.torso import Body


def check_count(what: str, count: int, frames: int) -> None:
    if count != frames:
        raise InputError(f"The video has {frames} frames, but {what} has {count}. Make both from the same frames.")


def solve_da3(geometry: Mapping[str, Any], size: tuple[int, int]) -> Solve:
    """From a DA3_GEOMETRY, whose depth the solve then carries, in its own units."""
    # A model without a camera head fills both in with identities.
    if "extrinsics" not in geometry or not geometry["intrinsics"][..., :2, 2].all():
        raise InputError("This Depth Anything 3 geometry has no cameras. Run DA3-Small or DA3-Base in multiview mode.")
    views, lenses, depth = (
        to_numpy(part) for part in (geometry["extrinsics"][0], geometry["intrinsics"][0], geometry["depth"])
    )
    # The lenses are in pixels of the reduced picture that the model saw, though the depth is enlarged again.
    lenses = lens.pinhole(depth.shape[2] / 2 / lenses[:, 0, 2], depth.shape[1] / 2 / lenses[:, 1, 2], 0, 0) @ lenses
    confidence = to_numpy(geometry["confidence"]) if "confidence" in geometry else np.ones_like(depth)
    reliable = confidence >= np.median(confidence, axis=(1, 2), keepdims=True)
    cameras = poses.invert(poses.pose(views[:, :3, :3], views[:, :3, 3]))
    return replace(dense_solve("Depth Anything 3", size, cameras, lenses, depth, reliable), depth=depth)


def _reach_of(solve: Solve) -> float:
    return float(np.median(np.concatenate([seen.points[:, 2] for seen in solve.seen])))


def reference_camera(video: np.ndarray, known: Known, da3: Mapping[str, Any] | None, distance: float) -> Solve:
    """Without depth in metres, the scene is put `distance` metres away."""
    if da3 is None:
        raw = solve = solve_camera(video, "geometric", known, Models())
    else:
        check_count("the Depth Anything 3 geometry", len(da3["depth"]), len(video))
        raw = solve_da3(da3, (video.shape[2], video.shape[1]))
        solve = in_metres(raw if known.intrinsics is None else replace(raw, intrinsics=known.intrinsics), known.depth)
    if not solve.metric:
        solve = solve.at_distance(distance).noting(f"The scene is taken to be {distance:g} m away; set scene_distance.")
    if raw.depth is None or (known.depth is not None and (da3 is None or len(known.depth) == len(video))):
        return replace(solve, depth=known.depth)
    return replace(solve, depth=raw.depth * (_reach_of(solve) / _reach_of(raw)))


def with_subjects(
    shot: Shot,
    video: np.ndarray,
    depth: np.ndarray | None,
    masks: np.ndarray | None,
    bodies: Sequence[Sequence[Body]] | None,
) -> tuple[Shot, list[str]]:
    """The shot with a box for the masks, named "subject", and one for each person; and notes on them."""
    notes = []
    if masks is not None:
        if depth is None or len(depth) != len(video):
            raise InputError(
                "A box from masks needs every frame's depth. Connect geometry or depth of the whole video."
            )
        if (box := box_from_masks(video, masks, depth, shot, "subject")) is None:
            raise InputError("The masks cover nothing that has depth. Paint the subject white.")
        shot = shot.with_subject(box)
    if bodies is not None:
        check_count("the body poses' clip", len(bodies), len(video))
        people = torso_boxes(bodies, shot)
        notes += [] if people else ["The body poses hold nobody who stays long enough for a box."]
        shot = replace(shot, objects=(*shot.objects, *people))
    return shot, notes + [
        f"{box.name}: {box.size[0]:.2f} by {box.size[1]:.2f} by {box.size[2]:.2f} m." for box in shot.objects
    ]
