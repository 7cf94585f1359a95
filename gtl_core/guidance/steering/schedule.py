"""The noise levels through which the guide is held, and how they fit into a sampler's schedule."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...errors import InputError
from ...notes import Note, WarningNote
from ...profiles import PROFILES, WAN
from ...shot.model import Shot

TOLERANCE = 0.002  # a schedule's own level that is this near an end of the range serves as that end
NARROWEST = 0.0045  # of a range, so that no level serves as both its ends


@dataclass(frozen=True)
class NoiseRange:
    """Sampling begins at `start`, from the noised guide, and holds the guide down to `end`."""

    start: float
    end: float

    def __post_init__(self) -> None:
        if not (self.end > 0 and self.end + NARROWEST <= self.start <= 1):
            raise InputError(
                f"The range runs from sigma {self.start:g} to {self.end:g}, but noise falls from 1 to 0. "
                "Give a start of at most 1, and an end that is above 0 and at least 0.005 lower."
            )

    def scaled(self, factor: float) -> "NoiseRange":
        """With the ratio of noise to signal, σ/(1 − σ), this many times as large at both ends."""
        start, end = (factor * sigma / (1 + (factor - 1) * sigma) for sigma in (self.start, self.end))
        return NoiseRange(start, min(end, start - 1.001 * NARROWEST))

    def __str__(self) -> str:
        return f"sigma {self.start:.3f} to {self.end:.3f}"


@dataclass(frozen=True)
class Hold:
    """How a family's guide is held, as found at one size of latent."""

    camera: NoiseRange
    subjects: NoiseRange  # a subject is smaller than the picture, so its motion is settled at a lower noise level
    latent: tuple[int, ...]
    keeps_opening: bool = False  # whether the steps above the range must run, with all of the video held

    def levels(self, for_subjects: bool, latent: Sequence[int], last_sigma: float = 0) -> NoiseRange:
        """The one that shows as much of a guide in a latent of this shape. Noise averages out over n values as 1/√n.

        It is not scaled down past `last_sigma`, where the sampler hands over to another that is not steered.
        """
        levels = self.subjects if for_subjects else self.camera
        reaches_the_last = last_sigma * (1 - levels.end) / (levels.end * max(1 - last_sigma, 1e-9))
        return levels.scaled(max(math.sqrt(math.prod(latent) / math.prod(self.latent)), min(reaches_the_last, 1)))


# The authors' settings for Wan 2.2: of 50 steps, 2 to 5 and 3 to 7. These are their levels at a shift of 3.
WAN_HOLD = Hold(NoiseRange(0.986, 0.964), NoiseRange(0.979, 0.949), WAN.latent.shape(832, 480, 81))
# What its users report: of 8 turbo steps, 1 to 2 and 1 to 3. Its sound is laid out in the steps before those.
H3_HOLD = Hold(
    NoiseRange(0.988, 0.973),
    NoiseRange(0.988, 0.952),
    PROFILES["minimax-h3"].latent.shape(1344, 768, 124),
    keeps_opening=True,
)


def moves_a_subject(shot: Shot) -> bool:
    return any(np.ptp(box.object_to_world, axis=0).max() > 1e-9 for box in shot.objects)


@dataclass(frozen=True)
class Schedule:
    """What a steered sampler runs: `opening_steps` hold all of the video, `held_steps` the guide, and the rest none."""

    sigmas: list[float]
    opening_steps: int
    held_steps: int
    skips_ahead: bool  # false if the sampler itself begins inside the range
    notes: list[Note]


def fit_schedule(
    sigmas: Sequence[float], levels: NoiseRange, least_steps: int, keeps_opening: bool = False
) -> Schedule:
    """`sigmas` are a sampler's falling noise levels, which may be one part of a longer schedule.

    Levels are added so that the range has both its ends and `least_steps` steps. With 0, none is ever added.
    """
    top, bottom = min(levels.start, sigmas[0]), max(levels.end, sigmas[-1])
    hands_over: list[Note] = []
    if bottom >= levels.end + NARROWEST:
        advice = "Steer the next sampler's model too, or the guide is let go there."
        hands_over = [WarningNote(f"This sampler stops at sigma {bottom:.3f}, before the range ends. {advice}")]
    if top - bottom < NARROWEST and hands_over and len(sigmas) > 1:
        return Schedule(list(sigmas), 0, 0, False, hands_over)
    if top - bottom < NARROWEST:
        raise InputError(
            f"This sampler cannot be steered: it runs from sigma {sigmas[0]:.3f} to {sigmas[-1]:.3f}, outside the "
            f"range of {levels}. Steer the model of the sampler that begins from pure noise, with denoise at 1."
        )
    own = [sigma for sigma in sigmas if bottom - TOLERANCE <= sigma <= top + TOLERANCE]
    held = _spanning(own, top, bottom, least_steps) if least_steps else own
    if len(held) < 2:
        raise InputError(
            f"This sampler cannot be steered: its schedule has no step in the range of {levels}. "
            "Raise least_steps above 0, or use more steps."
        )

    opening = [sigma for sigma in sigmas if keeps_opening and sigma > held[0]]
    fitted = [*opening, *held, *(sigma for sigma in sigmas if sigma < held[-1])]
    notes = [
        Note(
            f"The guide was held from sigma {held[0]:.3f} to {held[-1]:.3f}, for {len(held) - 1} of {len(fitted) - 1} "
            f"steps. Unsteered, this sampler would take {len(sigmas) - 1}."
        )
    ]
    return Schedule(fitted, len(opening), len(held) - 1, sigmas[0] >= levels.start - TOLERANCE, notes + hands_over)


def _spanning(levels: list[float], top: float, bottom: float, least_steps: int) -> list[float]:
    """The schedule's own levels with any end that they lack, or even steps if those are too few."""
    levels = list(levels)
    if not levels or levels[0] < top - TOLERANCE:
        levels.insert(0, top)
    if levels[-1] > bottom + TOLERANCE:
        levels.append(bottom)
    if len(levels) > least_steps:
        return levels
    return np.linspace(levels[0], levels[-1], least_steps + 1).tolist()
