"""Where a preset begins, and the few gestures that all presets are made of."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..geometry import poses
from ..shot.moves import Crane, Dolly, DollyZoom, Focus, Move, Orbit, Pan, Pedestal, RackFocus, Tilt, Truck, Zoom

STEEPEST = 85  # degrees that a crane swings to


@dataclass(frozen=True, eq=False)
class Mark:
    """Each gesture takes a move's `start`, `end` and `easing`. Lengths are shares of the distance to the subject."""

    camera_to_world: np.ndarray  # (4, 4)
    focal_length: float  # mm
    subject: np.ndarray  # (3,) in the world

    @property
    def sight(self) -> np.ndarray:
        """From the camera to the subject."""
        return self.subject - self.camera_to_world[:3, 3]

    @property
    def distance(self) -> float:
        """Along the lens."""
        return float(self.sight @ self.camera_to_world[:3, 2])

    def _point(self) -> Any:
        return tuple(self.subject.tolist())

    def push(self, left: float, **timing: Any) -> list[Move]:
        """Straight at the subject, which keeps its place in the frame, until this share of the way is left."""
        axes = np.column_stack([self.camera_to_world[:3, 2], self.camera_to_world[:3, 0], poses.UP])
        lengths = np.linalg.lstsq(axes, (1 - left) * self.sight, rcond=None)[0]
        kinds: tuple[Any, ...] = (Dolly, Truck, Pedestal)
        legs = zip(kinds, lengths.round(6).tolist(), strict=True)
        return [kind(metres=metres, **timing) for kind, metres in legs if metres]

    def truck(self, share: float, **timing: Any) -> list[Move]:
        return [Truck(metres=share * self.distance, **timing)]

    def pedestal(self, share: float, **timing: Any) -> list[Move]:
        return [Pedestal(metres=share * self.distance, **timing)]

    def orbit(self, degrees: float, **timing: Any) -> list[Move]:
        return [Orbit(degrees=degrees, point=self._point(), **timing)]

    def rise(self, degrees: float, **timing: Any) -> list[Move]:
        """On a crane, until the camera looks this much farther down at the subject. Negative sinks."""
        level, below = np.hypot(*self.sight[::2]), -poses.bearing(self.sight[None])[0, 1]
        height = level * np.tan(np.radians(np.clip(below + degrees, -STEEPEST, STEEPEST)))
        return self.crane((height - self.sight[1]) / self.distance, **timing)

    def crane(self, share: float, **timing: Any) -> list[Move]:
        return [Crane(metres=share * self.distance, point=self._point(), **timing)]

    def dolly_zoom(self, left: float) -> list[Move]:
        return [DollyZoom(metres=(1 - left) * self.distance, point=self._point())]

    def zoom(self, factor: float, since: float = 1, **timing: Any) -> list[Move]:
        """Turning with it, so that the subject keeps its place. `since` is the factor that it starts from."""
        rotation = self.camera_to_world[:3, :3]
        places = (self.sight @ rotation) / [[since, since, 1], [factor, factor, 1]]
        pan, tilt = -np.diff(poses.bearing(places @ rotation.T), axis=0)[0]
        return [
            Zoom(focal_length=float(np.clip(self.focal_length * factor, 1, 5000)), **timing),
            Pan(degrees=pan, **timing),
            Tilt(degrees=tilt, **timing),
        ]

    def focus(self, f_stop: float, to: np.ndarray, opens: bool) -> list[Move]:
        """From the subject to a point. An aperture that `opens` leaves the first frame as sharp as the photo."""
        return [
            Focus(point=self._point(), f_stop=float(np.clip(f_stop, 0.001, 64)), end=0.15 * opens),
            RackFocus(point=tuple(to.tolist()), start=0.25, end=0.75),
        ]
