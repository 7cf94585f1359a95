"""Which of a 3D file's objects is the camera, and which are subjects. `Item` is however its reader refers to one."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

from ...errors import InputError
from ...host import cancellable
from .source import CameraFile, index_of, listed
from .subjects import check_subject_count

Item = TypeVar("Item", bound=Hashable)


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
