"""A long shot's frames, split into overlapping windows of lengths that a model takes."""

import math
from dataclasses import dataclass

from ..errors import InputError
from ..profiles import ModelProfile

OVERLAP_SHARE = 1 / 6  # of a window: 13 of Wan's 81 frames, and 22 of MiniMax H3's 124


@dataclass(frozen=True)
class Windowing:
    length: int  # the most frames in a window
    overlap: int  # frames that each window takes over from the one before
    step: int  # the model's lengths differ by multiples of this

    @classmethod
    def of(cls, profile: ModelProfile, length: int = 0, overlap: int = 0) -> "Windowing":
        """A length or an overlap of 0 is the family's usual one. Others become the nearest that it takes."""
        shortest = profile.least_frames + profile.frame_step
        length = profile.frames_near(length or profile.usual_frames)
        if length < shortest:
            raise InputError(f"A window of {length} leaves no frame to generate. Give at least {shortest} frames.")
        # One frame shows where things are. It takes several to show how fast they move.
        usual = min(max(profile.frames_near(OVERLAP_SHARE * length), shortest), length - profile.frame_step)
        overlap = profile.frames_near(overlap) if overlap else usual
        if overlap >= length:
            raise InputError(
                f"An overlap of {overlap} frames fills the whole window of {length}. "
                f"Give an overlap of at most {length - profile.frame_step}, or a longer window."
            )
        return cls(length, overlap, profile.frame_step)

    @property
    def most_steps(self) -> int:
        """By which one window takes the shot further."""
        return (self.length - self.overlap) // self.step

    def split(self, frames: int) -> tuple[range, ...]:
        """The fewest windows, as equal as they can be, so that none is a stub. The model must take `frames`."""
        if frames <= self.length:
            return (range(frames),)
        steps = (frames - self.overlap) // self.step
        count = math.ceil(steps / self.most_steps)
        starts = [self.step * math.ceil(steps * number / count) for number in range(count + 1)]
        return tuple(range(starts[number], starts[number + 1] + self.overlap) for number in range(count))
