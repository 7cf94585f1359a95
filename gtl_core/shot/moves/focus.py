"""The focus ring and the aperture."""

from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from ...errors import InputError
from .. import optics
from ..model import Shot
from .base import Aimed, Timed, seen_from_camera

NEAREST_FOCUS = 4  # focal lengths; a lens stops here while its target passes the camera


class Focusing(Aimed):
    department: ClassVar[Literal["focus"]] = "focus"

    def distances(self, shot: Shot) -> np.ndarray:
        """(T,) m. A subject or point is tracked; a plain distance stays set on the lens."""
        if not self.subject and self.point is None:
            return np.full(shot.frames, self.distance)
        return np.maximum(seen_from_camera(shot, self.target(shot))[:, 2], NEAREST_FOCUS * shot.focal_length / 1000)


class Focus(Focusing):
    """Open the aperture and focus at a distance, or follow focus on a subject or point. Put it after the moves."""

    kind: Literal["focus"] = "focus"
    f_stop: float = Field(2.0, ge=0.1, le=64, description="The f-number: smaller blurs more.")

    def apply(self, shot: Shot) -> Shot:
        return optics.with_focus(shot, self.distances(shot), self.f_stop)


class RackFocus(Timed, Focusing):
    """Pull focus from where it is to a new distance, subject or point, evenly in dioptres as a lens's ring does."""

    kind: Literal["rack_focus"] = "rack_focus"

    def apply(self, shot: Shot) -> Shot:
        if shot.focus_distance is None:
            raise InputError("A rack focus needs a focus to start from, and the shot has none. Add a Focus before it.")
        progress = self.progress(shot)
        dioptres = (1 - progress) / shot.focus_distance + progress / self.distances(shot)
        return optics.with_focus(shot, 1 / dioptres, optics.f_stops(shot))
