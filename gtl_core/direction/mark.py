"""Where a preset begins, and the few gestures that all presets are made of."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..geometry import poses
from ..shot.model import Shot
from ..shot.moves import (
    Crane,
    Dolly,
    DollyZoom,
    Focus,
    Move,
    Orbit,
    Pan,
    Pedestal,
    RackFocus,
    Stabilise,
    Tilt,
    Truck,
    Zoom,
)
from ..shot.plan import CameraOffset

STEEPEST = 85  # degrees that a crane swings to


@dataclass(frozen=True, eq=False)
class Mark:
    """Each gesture takes a move's `start`, `end` and `easing`. Lengths are shares of the distance to the subject."""

    camera_to_world: np.ndarray  # (4, 4)
    focal_length: float  # mm
    subject: np.ndarray  # (3,) in the world
    on_clip: bool = False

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

    def swing(self, degrees: float, left: float = 1) -> list[Move]:
        """Over the subject and aimed at it, ending at this share of its distance. Negative goes under."""
        below = np.radians(np.clip(degrees - poses.bearing(self.sight[None])[0, 1], -STEEPEST, STEEPEST))
        reach = left * float(np.linalg.norm(self.sight))
        level = reach * np.cos(below) / np.hypot(*self.sight[::2])
        return [*self.push(level), *self.crane((reach * np.sin(below) - level * self.sight[1]) / self.distance)]

    def back(self, factor: float) -> list[Move]:
        """Along the lens, so that a move which starts on a crop ends on the whole photo."""
        return [Dolly(metres=(1 - factor) * self.distance)]

    def crane(self, share: float, **timing: Any) -> list[Move]:
        return [Crane(metres=share * self.distance, point=self._point(), **timing)]

    def dolly_zoom(self, left: float) -> list[Move]:
        return [DollyZoom(metres=(1 - left) * self.distance, point=self._point())]

    def zoom(self, factor: float, **timing: Any) -> list[Move]:
        """Going in, it turns so that the subject keeps its place. Going out, it ends on the whole photo."""
        zoom = Zoom(focal_length=float(np.clip(self.focal_length * factor, 1, 5000)), **timing)
        if factor <= 1:
            return [zoom]
        rotation = self.camera_to_world[:3, :3]
        now, then = poses.bearing(np.stack([self.sight, rotation @ (self.sight @ rotation / (factor, factor, 1))]))
        return [zoom, Pan(degrees=now[0] - then[0], **timing), Tilt(degrees=now[1] - then[1], **timing)]

    def steady(self, **settings: Any) -> list[Move]:
        return [Stabilise(**settings)] if self.on_clip else []

    def held_at(self, moves: list[Move]) -> list[Move]:
        """Where these moves end, from the first frame on. It rides on a clip's camera, wherever that goes."""
        shot = replace(Shot.still(frames=2), camera_to_world=self.camera_to_world[None].repeat(2, 0))
        for move in moves:
            shot = move.apply(shot)
        return [CameraOffset.of(poses.relative_to_first(shot.camera_to_world)[1])]

    def focus(self, f_stop: float, to: np.ndarray, opens: bool) -> list[Move]:
        """From the subject to a point. An aperture that `opens` leaves the first frame as sharp as the photo."""
        return [
            Focus(point=self._point(), f_stop=float(np.clip(f_stop, 0.001, 64)), end=0.15 * opens),
            RackFocus(point=tuple(to.tolist()), start=0.25, end=0.75),
        ]
