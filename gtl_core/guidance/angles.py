"""How far a shot strays from the source's viewpoint, against what a control was trained on."""

from dataclasses import dataclass

import numpy as np

from ..geometry import poses
from ..notes import Note, WarningNote
from ..scene.depth import is_known
from ..scene.model import Scene
from ..shot.model import Shot

# CrossView-Warp's maker warns of offsets near zero, of changes of distance and of roll, and gives no figures for them.
LEAST_ANGLE = 5.0  # degrees
MOST_ROLL = 5.0  # degrees
MOST_DISTANCE_RATIO = 1.25


@dataclass(frozen=True)
class TrainedAngles:
    """Degrees from the source's viewpoint within which a control is reliable."""

    azimuth: float  # to either side
    above: float
    below: float


def _central_depth(depth: np.ndarray) -> float:
    """The median depth of a picture's middle, which stands for its subject; infinite if none is known there."""
    height, width = depth.shape
    middle = depth[height // 4 : height - height // 4, width // 4 : width - width // 4]
    known = middle[is_known(middle)]
    return float(np.median(known)) if known.size else np.inf


def _turn(angles: np.ndarray, since: np.ndarray) -> np.ndarray:
    """Degrees, the short way round."""
    return (angles - since + 180) % 360 - 180


def _roll(cameras: np.ndarray) -> np.ndarray:
    return poses.to_pan_tilt_roll(cameras[:, :3, :3])[:, 2]


def angle_notes(trained: TrainedAngles, scene: Scene, shot: Shot) -> list[Note]:
    """Both where the camera stands and where it points count, since either changes the warp."""
    cameras, sources = shot.camera_to_world, scene.source_cameras(shot)
    axes, source_axes = cameras[:, :3, 2], sources[:, :3, 2]
    # From each camera to the subject on its source's axis, in units of the subject's depth.
    sight_lines = source_axes - (cameras - sources)[:, :3, 3] / _central_depth(scene.plate(shot).depth)
    turns = np.vstack([_turn(poses.bearing(each), poses.bearing(source_axes)) for each in (sight_lines, axes)])
    azimuth, elevation = (turns * (1, -1)).T  # a camera above its subject looks down
    reached = {
        "to the side": (np.abs(azimuth).max(), trained.azimuth),
        "above": (elevation.max(), trained.above),
        "below": (-elevation.min(), trained.below),
    }
    notes = [
        f"The camera goes {angle:.0f}° {where}, but this control is reliable only to {limit:g}°. Use a smaller move."
        for where, (angle, limit) in reached.items()
        if round(angle) > limit
    ]
    if max(angle for angle, _ in reached.values()) < LEAST_ANGLE:
        notes.append(
            f"The camera stays within {LEAST_ANGLE:g}° of the source's viewpoint, where this control misbehaves. "
            "Add an orbit, or choose another route."
        )
    distances = np.linalg.norm(sight_lines, axis=1)
    if distances.max() > MOST_DISTANCE_RATIO or distances.min() < 1 / MOST_DISTANCE_RATIO:
        notes.append(
            "The camera's distance from the subject changes, which this control follows badly. "
            "Keep to an orbit, or choose another route."
        )
    roll = np.abs(_turn(_roll(cameras), _roll(sources))).max()
    if roll > MOST_ROLL:
        notes.append(f"The camera rolls {roll:.0f}°, but this control never saw a roll. Take the roll out.")
    return [WarningNote(note) for note in notes]
