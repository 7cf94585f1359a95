"""The zoom ring, the focus ring and the aperture."""

from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from ...errors import InputError
from .. import optics
from ..model import Shot
from .base import Aimed, Timed, check_ahead, length, quantity, seen_from_camera, with_camera

NEAREST_FOCUS = 4  # focal lengths; a lens stops here while its target passes the camera


class Zoom(Timed):
    """Change the focal length, at an even rate of magnification."""

    kind: Literal["zoom"] = "zoom"
    focal_length: float = quantity(70.0, "mm", 1, 5000, "The focal length to arrive at, in mm.")

    def apply(self, shot: Shot) -> Shot:
        return optics.zoomed(shot, (self.focal_length / shot.focal_length) ** self.progress(shot))


class DollyZoom(Timed, Aimed):
    """Dolly while zooming the other way: the target holds its size and the background swells or recedes (Fig. 8)."""

    kind: Literal["dolly_zoom"] = "dolly_zoom"
    metres: float = length(-3.0, "Metres forward; negative is back.")

    def apply(self, shot: Shot) -> Shot:
        first = self.first_frame(shot)
        target = self.target(shot, first)
        travelled = np.outer(self.metres * self.progress(shot), shot.camera_to_world[first, :3, 2])
        moved = with_camera(shot, positions=shot.camera_to_world[:, :3, 3] + travelled)
        before, after = seen_from_camera(shot, target)[:, 2], seen_from_camera(moved, target)[:, 2]
        check_ahead(np.minimum(before, after), "dolly zoom")
        return optics.zoomed(moved, after / before)


class Focusing(Timed, Aimed):
    department: ClassVar[Literal["focus"]] = "focus"

    def distances(self, shot: Shot) -> np.ndarray:
        """(T,) m. A subject or point is tracked; a plain distance stays set on the lens."""
        if not self.has_named_target:
            return np.full(shot.frames, self.distance)
        return np.maximum(seen_from_camera(shot, self.target(shot))[:, 2], NEAREST_FOCUS * shot.focal_length / 1000)

    def pulled(self, shot: Shot) -> np.ndarray:
        """(T,) m, from the shot's own focus to this one, evenly in dioptres as a lens's ring turns."""
        if shot.focus_distance is None or self.is_immediate:
            return self.distances(shot)
        progress = self.progress(shot)
        return 1 / ((1 - progress) / shot.focus_distance + progress / self.distances(shot))


class Focus(Focusing):
    """Open the aperture and focus at a distance, or follow focus on a subject or point. It can open during the shot."""

    kind: Literal["focus"] = "focus"
    f_stop: float = Field(2.0, ge=0.001, le=64, title="f-stop", description="The f-number: smaller blurs more.")
    start: float = Field(0.0, ge=0, le=1, description="When the aperture starts to open: 0 is the first frame.")
    end: float = Field(
        0.0, ge=0, le=1, description="When it is fully open. 0 is open throughout; later, the shot starts sharp."
    )

    @property
    def is_immediate(self) -> bool:
        return self.start == self.end == 0

    def apply(self, shot: Shot) -> Shot:
        if self.is_immediate:
            return optics.with_focus(shot, self.distances(shot), self.f_stop)
        # Blur grows with the aperture's diameter, which is in proportion to 1 / f-number.
        progress = self.progress(shot)
        aperture = (1 - progress) / optics.f_stops(shot) + progress / self.f_stop
        with np.errstate(divide="ignore"):
            return optics.with_focus(shot, self.pulled(shot), 1 / aperture)


class RackFocus(Focusing):
    """Pull focus from where it is to a new distance, subject or point, evenly in dioptres as a lens's ring does."""

    kind: Literal["rack_focus"] = "rack_focus"

    def apply(self, shot: Shot) -> Shot:
        if shot.focus_distance is None:
            raise InputError("A rack focus needs a focus to start from, and the shot has none. Add a Focus before it.")
        return optics.with_focus(shot, self.pulled(shot), optics.f_stops(shot))
