"""What each of a plate's pixels rides on: the world, or the box of a subject that moves."""

from dataclasses import dataclass, replace

import numpy as np

from ...geometry import lens, poses
from ...scene.floor import find_floor
from ...scene.layers.sky import with_sky
from ...scene.model import Scene
from ...scene.plate import PixelGrid, Plate
from ...shot.model import BoxTrack, Shot
from .surface import Surface

UNKNOWN, WORLD = -1, 0  # subjects are counted from 1
BOX_MARGIN = 0.05  # m; a box that a person placed need not be exact
SURROUNDINGS = 0.3  # of a box's longest side: how far around it to look for the ground that it stands on
GROUND_CLEARANCE = 0.02  # of its height
GROUND_SAMPLES = 2_000


def moving_subjects(plate: Plate, shot: Shot) -> tuple[BoxTrack, ...]:
    """Those that are in the plate, and at some time elsewhere or absent."""

    def changes(box: BoxTrack) -> bool:
        return not box.present.all() or bool(np.ptp(box.object_to_world, axis=0).max() > 1e-9)

    return tuple(box for box in shot.objects if box.present[plate.frame] and box.silhouette != "" and changes(box))


def carrier_map(plate: Plate, grid: PixelGrid, inverse_depth: np.ndarray, subjects: tuple[BoxTrack, ...]) -> np.ndarray:
    """(H, W) int8. A subject's pixels are its mask if the plate has one, else all that lie in its box."""
    carrier = np.where(inverse_depth > 0, np.int8(WORLD), np.int8(UNKNOWN))
    for number, box in enumerate(subjects, start=1):
        mask = plate.masks.get(box.name)
        inside = _in_box(plate, grid, inverse_depth, box) if mask is None else grid.nearest(mask).astype(bool)
        carrier[inside & (carrier == WORLD)] = number
    return carrier


def _in_box(plate: Plate, grid: PixelGrid, inverse_depth: np.ndarray, box: BoxTrack) -> np.ndarray:
    """(H, W) bool, without the ground, which a standing box cuts into."""
    to_box = poses.invert(box.object_to_world[plate.frame]) @ plate.camera_to_world
    reach = SURROUNDINGS * box.size.max() + BOX_MARGIN
    centre_depth, radius = poses.invert(to_box)[2, 3], np.linalg.norm(box.size / 2 + reach)
    within_depth = (inverse_depth * (centre_depth + radius) >= 1) & (inverse_depth * (centre_depth - radius) <= 1)
    rows, columns = np.nonzero(within_depth)
    points = lens.unproject(grid.intrinsics, np.stack([columns, rows], -1) + 0.5, 1 / inverse_depth[rows, columns])
    beyond_walls = (np.abs(points @ to_box[:3, :3].T + to_box[:3, 3]) - box.size / 2).max(axis=1)
    inside = beyond_walls <= BOX_MARGIN

    around = points[~inside & (beyond_walls <= reach)]
    if (ground := find_floor(around[:: len(around) // GROUND_SAMPLES + 1])) is not None:
        inside &= ground.heights_of(points) > GROUND_CLEARANCE * box.size[1]
    pixels = np.zeros(inverse_depth.shape, bool)
    pixels[rows, columns] = inside
    return pixels


def carrier_motions(plate: Plate, shot: Shot, subjects: tuple[BoxTrack, ...]) -> np.ndarray:
    """(carriers, T, 4, 4): from where a point is in the plate's camera to where it is in each frame's camera."""
    stays = np.tile(np.eye(4), (shot.frames, 1, 1))
    in_world = [box.object_to_world @ poses.invert(box.object_to_world[plate.frame]) for box in subjects]
    return poses.invert(shot.camera_to_world) @ np.stack([stays, *in_world]) @ plate.camera_to_world


def carrier_presence(shot: Shot, subjects: tuple[BoxTrack, ...]) -> np.ndarray:
    """(carriers, T) bool."""
    return np.stack([np.ones(shot.frames, bool), *(box.present for box in subjects)])


@dataclass(frozen=True)
class FrameCarriers:
    """What a shot's first frame sees. The maps are (H, W), at the shot's size."""

    depth: np.ndarray  # m, 0 where it is unknown
    carrier: np.ndarray
    on_edge: np.ndarray  # bool: the depth may be that of either side
    subjects: tuple[BoxTrack, ...]
    motions: np.ndarray  # as `carrier_motions` gives them
    presence: np.ndarray


def carriers_in_frame(scene: Scene, shot: Shot) -> FrameCarriers:
    plate = scene.plate(shot)
    plate = replace(plate, depth=with_sky(plate.image, plate.depth))
    grid = plate.grid_for(shot.intrinsics[0])
    left, top = np.round(grid.intrinsics[:2, 2] - shot.intrinsics[0, :2, 2]).astype(int)
    in_frame = np.s_[top : top + shot.height, left : left + shot.width]
    surface, subjects = Surface.of(plate, grid), moving_subjects(plate, shot)
    inverse = surface.inverse_depth[in_frame]
    return FrameCarriers(
        depth=np.divide(1, inverse, out=np.zeros_like(inverse), where=inverse > 0),
        carrier=carrier_map(plate, grid, surface.inverse_depth, subjects)[in_frame],
        on_edge=surface.uncertainty[in_frame] > 0,
        subjects=subjects,
        motions=carrier_motions(plate, shot, subjects),
        presence=carrier_presence(shot, subjects),
    )
