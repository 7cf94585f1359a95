"""How far a shot strays from the photo's viewpoint, against what a control was trained on."""

from dataclasses import dataclass

import numpy as np

from ..geometry import poses
from ..notes import WarningNote
from ..scene.depth import is_known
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


def central_depth(depth: np.ndarray) -> float:
    """The median depth of a view's middle, which stands for its subject; infinite if none is known there."""
    height, width = depth.shape
    middle = depth[height // 4 : height - height // 4, width // 4 : width - width // 4]
    known = middle[is_known(middle)]
    return float(np.median(known)) if known.size else np.inf


def _sight_lines(shot: Shot, subject_depth: float) -> np.ndarray:
    """(T, 3) from each camera to the point that far along the first camera's axis, in units of that depth."""
    positions = shot.camera_to_world[:, :3, 3]
    return shot.camera_to_world[0, :3, 2] - (positions - positions[0]) / subject_depth


def _offsets(directions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The azimuth and elevation, in degrees from the first, of cameras that look along (T, 3) directions."""
    x, down, z = directions.T
    azimuth = np.degrees(np.unwrap(np.arctan2(x, z)))
    elevation = np.degrees(np.arctan2(down, np.hypot(x, z)))  # a camera above its subject looks down
    return azimuth - azimuth[0], elevation - elevation[0]


def angle_notes(trained: TrainedAngles, shot: Shot, subject_depth: float) -> list[str]:
    """Both where the camera stands and where it points count, since either changes the warp."""
    sight_lines = _sight_lines(shot, subject_depth)
    azimuth, elevation = np.concatenate([_offsets(sight_lines), _offsets(shot.camera_to_world[:, :3, 2])], axis=1)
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
            f"The camera stays within {LEAST_ANGLE:g}° of the photo's viewpoint, where this control misbehaves. "
            "Add an orbit, or choose another route."
        )
    distances = np.linalg.norm(sight_lines, axis=1)
    if distances.max() > MOST_DISTANCE_RATIO * distances.min():
        notes.append(
            "The camera's distance from the subject changes, which this control follows badly. "
            "Keep to an orbit, or choose another route."
        )
    roll = np.ptp(poses.to_pan_tilt_roll(shot.camera_to_world[:, :3, :3])[:, 2])
    if roll > MOST_ROLL:
        notes.append(f"The camera rolls {roll:.0f}°, but this control never saw a roll. Take the roll out.")
    return [WarningNote(note) for note in notes]
