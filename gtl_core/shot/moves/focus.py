"""The focus ring and the aperture."""

from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from ...errors import InputError
from .. import optics
from ..model import Shot
from .base import Aimed, Timed, seen_from_camera

NEAREST_FOCUS = 4  # focal lengths; a lens stops here while its target passes the camera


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
