"""The shot that a reference clip was filmed with, from whatever ComfyUI's own models made of it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..errors import InputError
from ..notes import Note
from ..payloads import da3_views
from ..scene.video import Frames
from ..shot.model import Shot
from .cameras.networks import dense_solve
from .cameras.scale import in_metres
from .cameras.solve import Solve
from .cameras.solvers import solve_camera
from .cameras.tracked import Priors
from .cameras.verification import verified
from .models import Models
from .subjects.linking import torso_boxes
from .subjects.objects import box_from_masks
from .subjects.torso import Body
from .tracks import size_of

NOBODY = "The body poses hold nobody who stays long enough for a box. Make them from this video, or disconnect them."


def check_count(what: str, count: int, frames: int) -> None:
    if count != frames:
        raise InputError(f"The video has {frames} frames, but {what} has {count}. Make both from the same frames.")


def check_bodies(bodies: Sequence[Sequence[Body]], frames: int) -> None:
    check_count("the body poses' clip", len(bodies), frames)
    if not any(bodies):
        raise InputError(NOBODY)


def solve_da3(geometry: Mapping[str, Any], size: tuple[int, int]) -> Solve:
    """From a DA3_GEOMETRY, whose depth the solve then carries, in its own units."""
    views = da3_views(geometry)
    reliable = views.confidence >= np.median(views.confidence, axis=(1, 2), keepdims=True)
    solve = dense_solve("Depth Anything 3", size, views.camera_to_world, views.intrinsics, views.depth, reliable)
    return replace(solve, depth=views.depth)


def _median_depth(solve: Solve) -> float:
    return float(np.median(np.concatenate([points[:, 2] for _, points in solve.landmarks])))


def _by_da3(video: Frames, priors: Priors, geometry: Mapping[str, Any]) -> Solve:
    check_count("the Depth Anything 3 geometry", len(geometry["depth"]), len(video))
    solve = solve_da3(geometry, size_of(video))
    if priors.intrinsics is not None:
        solve = replace(solve, intrinsics=priors.intrinsics)
    return verified(solve, video, priors, trust_lens=True)


def reference_camera(video: Frames, priors: Priors, da3: Mapping[str, Any] | None, distance: float) -> Solve:
    """Without depth in metres, the scene is put `distance` metres away."""
    unscaled = solve_camera(video, "geometric", priors, Models()) if da3 is None else _by_da3(video, priors, da3)
    solve = unscaled if da3 is None else in_metres(unscaled, priors.depth)
    if not solve.metric:
        solve = solve.at_distance(distance)
    if da3 is None or unscaled.depth is None or (priors.depth is not None and len(priors.depth) == len(video)):
        return replace(solve, depth=priors.depth)
    return replace(solve, depth=np.asarray(unscaled.depth) * (_median_depth(solve) / _median_depth(unscaled)))


def _with_box(shot: Shot, video: Frames, depth: Frames | None, masks: np.ndarray) -> tuple[Shot, list[Note]]:
    if depth is None or len(depth) != len(video):
        done = "The masks kept the subject out of the camera's solve"
        return shot, [Note(f"{done}. It gets no box, since a box needs every frame's depth.", "masks")]
    if (box := box_from_masks(video, masks, depth, shot, "subject")) is None:
        raise InputError(
            "The masks cover almost nothing that has depth, so the subject can have no box. Check that the depth is "
            "of this video and does not call the subject sky, or disconnect masks."
        )
    return shot.with_subject(box), []


def with_subjects(
    shot: Shot,
    video: Frames,
    depth: Frames | None,
    masks: np.ndarray | None,
    bodies: Sequence[Sequence[Body]] | None,
) -> tuple[Shot, list[Note]]:
    """The shot with a box for the masks, named "subject", and one for each person; and notes on them."""
    notes: list[Note] = []
    if masks is not None:
        shot, notes = _with_box(shot, video, depth, masks)
    if bodies is not None:
        if not (people := torso_boxes(bodies, shot)):
            raise InputError(NOBODY)
        shot = replace(shot, objects=(*shot.objects, *people))
    return shot, notes + [
        Note(f"{box.name}: {box.size[0]:.2f} by {box.size[1]:.2f} by {box.size[2]:.2f} m.") for box in shot.objects
    ]
