"""Some frames of a shot, and what their conditions are drawn from."""

from __future__ import annotations

from dataclasses import dataclass, replace

from .model import Shot


@dataclass(frozen=True, eq=False)
class Window:
    """A frame's conditions depend on the frames around it: the grid's origin is the first camera, blur is stated at the
    widest lens, and the boxes' greys span their least and greatest depth. All three come from `shot`.
    """

    shot: Shot
    frames: range  # of `shot`: the ones to draw

    @classmethod
    def of(cls, shot: Shot | Window) -> Window:
        """All of a shot. A window stays as it is."""
        return shot if isinstance(shot, Window) else cls(shot, range(shot.frames))

    def only(self, frame: int) -> Window:
        """One frame, as it looks in this window's videos."""
        return replace(self, frames=range(frame, frame + 1))

    def from_first_camera(self) -> Window:
        return replace(self, shot=self.shot.from_first_camera())
