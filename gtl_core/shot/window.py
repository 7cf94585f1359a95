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
    known: tuple[int, ...] = (0,)  # frames of `shot` whose pictures are given, and not generated

    @classmethod
    def of(cls, shot: Shot | Window) -> Window:
        """All of a shot, which begins with the photo. A window stays as it is."""
        return shot if isinstance(shot, Window) else cls(shot, range(shot.frames))

    @classmethod
    def anchored(cls, shot: Shot, frames: range, known: tuple[int, ...] = (0,)) -> Window:
        """These frames as a clip of their own, which is how the adapter was trained. `known` counts from the first."""
        return cls(shot.cut(frames), range(len(frames)), known)

    def only(self, frame: int) -> Window:
        """One frame, as it looks in this window's videos."""
        return replace(self, frames=range(frame, frame + 1))

    def from_first_camera(self) -> Window:
        return replace(self, shot=self.shot.from_first_camera())
