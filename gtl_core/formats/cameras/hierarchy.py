"""What USD, FBX and glTF share: which takes play, which object is the camera, and which become boxes.

`Item` is however a reader refers to an object.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from ... import limits
from ...errors import InputError
from ...geometry import poses
from ...geometry.boxes import CORNERS
from ...host import cancellable
from ...shot.model import BoxTrack
from .axes import rigid
from .source import CameraFile, index_of, listed

ALL = "all"

Item = TypeVar("Item", bound=Hashable)

SUBJECT = "gtl_subject"  # a custom property that makes a box of an object that stands still
THINNEST = 0.001  # m, for flat meshes
# A box's own axes (right, down, front) in those of an object, by the object's up axis. Its front is +z, or -y.
FRONTS = {
    "y": np.diag([-1.0, -1.0, 1.0, 1.0]),
    "z": poses.pose([[-1, 0, 0], [0, 0, -1], [0, -1, 0]], np.zeros(3)),
}


class AnimationClip(NamedTuple):
    name: str
    targets: frozenset[Hashable]  # what it drives; two clips with a target in common are alternatives


def _asked_for(source: CameraFile, names: Sequence[str]) -> list[int]:
    """The option is one name or number, or several with commas between them."""
    asked = str(source.options.clip or "").strip()
    words = [asked] if asked in names else [word.strip() for word in asked.split(",") if word.strip()]
    indices = [index_of(word, names) for word in words]
    if None not in indices:
        return [index for index in indices if index is not None]
    if asked.casefold() == ALL:
        return list(range(len(names)))
    choices = f"Choose one of {listed(names)}" if names else "It has no animation: unset clip"
    raise InputError(f"{source.name} has no clip {words[indices.index(None)]!r}. {choices}.")


def choose_clips(source: CameraFile, clips: Sequence[AnimationClip]) -> list[int]:
    """The clips that were asked for, then each other one that drives only objects which are still free."""
    names = [clip.name for clip in clips]
    playing = _asked_for(source, names)
    taken = {target for index in playing for target in clips[index].targets}
    passed_over = []
    for index, clip in enumerate(clips):
        if index in playing:
            continue
        if taken.isdisjoint(clip.targets):
            playing.append(index)
            taken |= clip.targets
        else:
            passed_over.append(clip.name)
    if passed_over:
        played = f"Played {listed([names[index] for index in playing])}, and not {listed(passed_over)}."
        source.note(played if source.options.clip else f"{played} Set clip to choose, or to {ALL}.")
    return playing


def choose_camera(
    source: CameraFile,
    names: Mapping[Item, str],
    is_perspective: Mapping[Item, bool],
    is_animated: Callable[[Item], bool],
) -> Item:
    """By default the first perspective camera that moves or zooms. Any other object may be named in a camera's place.

    `names` has every object, and `is_perspective` has the cameras.
    """
    cameras, wanted = list(is_perspective), source.options.camera
    own = [names[camera] for camera in cameras]
    may_stand_in = wanted is not None and index_of(wanted, own) is None and not (own and str(wanted).isdecimal())
    if may_stand_in and (index := index_of(str(wanted), list(names.values()))) is not None:
        return list(names)[index]
    if not cameras:
        moving = listed([name for item, name in cancellable(names.items()) if is_animated(item)])
        remedy = f", or set camera to an object that stands for one: {moving}" if moving else ""
        raise InputError(f"{source.name} has no camera. Export it with cameras (in Blender, under Include){remedy}.")
    best = max(cameras, key=lambda camera: (is_perspective[camera], is_animated(camera)))
    camera = cameras[source.pick_camera(own, cameras.index(best))]
    if not is_perspective[camera]:
        raise InputError(f"The camera {names[camera]} in {source.name} is orthographic. Use a perspective one.")
    return camera


def carried_meshes(
    source: CameraFile, lineages: Iterable[Sequence[Item]], carries: Callable[[Item], bool]
) -> dict[Item, list[Item]]:
    """The meshes by their highest ancestor that `carries`, so that a car keeps its wheels. A lineage ends in a mesh."""
    carried: dict[Item, list[Item]] = {}
    for lineage in cancellable(lineages if source.options.boxes else ()):
        if (carrier := next(filter(carries, lineage), None)) is None:
            source.note("Meshes that do not move were left out.")
        else:
            carried.setdefault(carrier, []).append(lineage[-1])
            check_subject_count(source, len(carried))
    return carried


def check_subject_count(source: CameraFile, count: int) -> None:
    if count > limits.MAX_SUBJECTS:
        raise InputError(
            f"{source.name} has over {limits.MAX_SUBJECTS} moving objects. Export fewer, or turn boxes off."
        )


def upright_axis(matrices: np.ndarray, world_up: str) -> str:
    """Which of an object's own y and z points up at first. An exporter may turn only the world."""
    heights = np.abs(rigid(matrices[:1])[0][0, "xyz".index(world_up)])
    return "z" if heights[2] > heights[1] else "y"


def bounds_of(meshes: Iterable[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """(2, 3), the lowest and the highest corner around meshes. Each is a (4, 4) matrix and its own two corners."""
    corners = [poses.transform(matrix, (low + high) / 2 + CORNERS * (high - low)) for matrix, (low, high) in meshes]
    return np.array([np.min(corners, axis=(0, 1)), np.max(corners, axis=(0, 1))])


def box_track(
    source: CameraFile, name: str, matrices: np.ndarray, bounds: np.ndarray, shown: np.ndarray, up: str = "y"
) -> BoxTrack:
    """`matrices` (T, 4, 4) may scale. `bounds` (2, 3) are the object's lowest and highest corner in its own space."""
    placed, scales = rigid(matrices)
    sizes = np.abs(scales[shown] if shown.any() else scales) * (bounds[1] - bounds[0])
    size = np.maximum(np.median(sizes, axis=0), THINNEST)
    if (np.ptp(sizes, axis=0) > 0.01 * size).any():
        source.note(f"{name} changes size, which a box cannot; took its median size.")
    centred = poses.pose(placed[:, :3, :3], poses.transform(matrices, bounds.mean(axis=0)))
    return BoxTrack(centred @ FRONTS[up], size @ np.abs(FRONTS[up][:3, :3]), name[:190], shown)
