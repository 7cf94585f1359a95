"""Finding the floor in a photo's points, so that a photo taken looking down can be stood level."""

from dataclasses import dataclass

import numpy as np

from ..geometry import poses

TRIALS = 200
TOLERANCE = 0.01  # of a point's distance
STEEPEST = 50  # degrees between the camera's down and the floor's; past this, a plane is more likely a wall
LEAST_SHARE = 0.1  # of the points
MOST_BENEATH = 0.05  # of the points; a table top has more
SURE_SHARE = 0.125  # of the points
SURE_FLATNESS = 2 / 3  # of the points near a plane, those on it


@dataclass(frozen=True)
class Floor:
    """A plane in a camera's frame."""

    down: np.ndarray  # (3,) its unit normal
    camera_height: float  # m

    def heights_of(self, points: np.ndarray) -> np.ndarray:
        """(N,) metres above the floor."""
        return self.camera_height - points @ self.down

    @property
    def tilt_and_roll(self) -> tuple[float, float]:
        """The degrees at which the camera stands, if this floor is level."""
        x, y, z = self.down
        return -float(np.degrees(np.arcsin(z))), float(np.degrees(np.arctan2(x, y)))


def floor_tilt_and_roll(points: np.ndarray, sure: bool = False) -> tuple[float, float] | None:
    """The degrees at which a camera that sees these (N, 3) points stands over a level floor, if it sees one.

    A `sure` floor is flat. A plane also touches a draped cloth or a network's bowl, but most of those lie just off it.
    """
    if (floor := find_floor(points, _lowest(points))) is None:
        return None
    off = np.abs(floor.heights_of(points)) / np.linalg.norm(points, axis=1)
    on, near = (off < TOLERANCE).mean(), (off < 3 * TOLERANCE).mean()
    return None if sure and (on < SURE_SHARE or on < SURE_FLATNESS * near) else floor.tilt_and_roll


def _lowest(points: np.ndarray) -> np.ndarray:
    """Those in the bottom quarter of the picture."""
    return points[np.argsort(points[:, 1] / points[:, 2])[3 * len(points) // 4 :]]


def find_floor(points: np.ndarray, likely: np.ndarray | None = None) -> Floor | None:
    """By RANSAC: the roughly level plane below the camera that most of these (N, 3) points lie on, and few beneath.

    The planes that are tried pass through `likely` points, if those are given.
    """
    if len(likely := points if likely is None else likely) < 3:
        return None
    first, second, third = likely[np.random.RandomState(0).randint(len(likely), size=(3, TRIALS))]
    downs = np.cross(second - first, third - first)
    downs /= np.copysign(np.linalg.norm(downs, axis=1) + 1e-12, downs[:, 1])[:, None]
    heights = (downs * first).sum(axis=1)
    beneath = (downs @ points.T - heights[:, None]) / np.linalg.norm(points, axis=1)
    plausible = (downs @ -poses.UP > np.cos(np.radians(STEEPEST))) & (heights > 0)
    plausible &= (beneath > 3 * TOLERANCE).mean(axis=1) < MOST_BENEATH
    on_plane = (np.abs(beneath) < TOLERANCE) & plausible[:, None]
    floor = points[on_plane[on_plane.sum(axis=1).argmax()]]
    if len(floor) < max(3, LEAST_SHARE * len(points)):
        return None
    normal = np.linalg.eigh(np.cov(floor.T))[1][:, 0]
    down = normal * np.sign(normal[1])
    return Floor(down, float(floor.mean(axis=0) @ down))
