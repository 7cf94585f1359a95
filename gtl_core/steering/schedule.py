"""The noise levels through which the guide is held, and how they fit into a sampler's schedule."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..notes import Note, WarningNote
from ..profiles import WAN
from ..shot.model import Shot

TOLERANCE = 0.002  # a schedule's own level that is this near an end of the window serves as that end
NARROWEST = 0.0045  # of a window, so that no level serves as both its ends
PUBLISHED_LATENT = WAN.latent.shape(832, 480, 81)
MUCH_SMALLER = 3  # times fewer values than that latent has


@dataclass(frozen=True)
class NoiseWindow:
    """Sampling begins at `start`, from the noised guide, and holds the guide down to `end`."""

    start: float
    end: float

    def __post_init__(self) -> None:
        if not (self.end > 0 and self.end + NARROWEST <= self.start <= 1):
            raise InputError(
                f"The window runs from sigma {self.start:g} to {self.end:g}, but noise falls from 1 to 0. "
                "Give a start of at most 1, and an end that is above 0 and at least 0.005 lower."
            )

    def scaled_for(self, latent_shape: Sequence[int]) -> "NoiseWindow":
        """The window that shows as much of a guide in a latent of this shape as this one does in the published latent.

        Noise averages out over n values as 1/√n, so the ratio of noise to signal, σ/(1 − σ), is scaled by √n.
        """
        scale = math.sqrt(math.prod(latent_shape) / math.prod(PUBLISHED_LATENT))
        return NoiseWindow(*(scale * sigma / (1 + (scale - 1) * sigma) for sigma in (self.start, self.end)))

    def __str__(self) -> str:
        return f"sigma {self.start:.3f} to {self.end:.3f}"


# The authors' settings for Wan 2.2: of 50 steps, 2 to 5 and 3 to 7. These are their levels at a shift of 3.
CAMERA_WINDOW = NoiseWindow(0.986, 0.964)
SUBJECT_WINDOW = NoiseWindow(0.979, 0.949)


def window_for(shot: Shot) -> NoiseWindow:
    """A subject is smaller than the picture, so its motion is settled at a lower noise level than the camera's."""
    has_moving_subject = any(np.ptp(box.object_to_world, axis=0).max() > 1e-9 for box in shot.objects)
    return SUBJECT_WINDOW if has_moving_subject else CAMERA_WINDOW


def size_notes(window: NoiseWindow, latent_shape: Sequence[int]) -> list[Note]:
    ratio = math.prod(PUBLISHED_LATENT) / math.prod(latent_shape)
    if window not in (CAMERA_WINDOW, SUBJECT_WINDOW) or ratio < MUCH_SMALLER:
        return []
    return [
        Note(
            f"This latent is {ratio:.0f} times smaller than the one that the window was published for, so noise hides "
            f"more of the guide. If the take does not follow, try a custom window of {window.scaled_for(latent_shape)}."
        )
    ]


@dataclass(frozen=True)
class Schedule:
    """What a steered sampler runs: its first `held_steps` steps hold the guide, and the rest are free."""

    sigmas: list[float]
    held_steps: int
    skips_to_window: bool  # false if the sampler itself begins inside the window or below it
    notes: list[Note]


def fit_schedule(sigmas: Sequence[float], window: NoiseWindow, least_steps: int) -> Schedule:
    """`sigmas` are a sampler's falling noise levels, which may be one part of a longer schedule.

    Levels are added so that the window has both its ends and `least_steps` steps. With 0, none is ever added.
    """
    top, bottom = min(window.start, sigmas[0]), max(window.end, sigmas[-1])
    if top - bottom < NARROWEST:
        return _unsteered(
            sigmas,
            f"A sampler was not steered: it runs from sigma {sigmas[0]:.3f} to {sigmas[-1]:.3f}, outside the window "
            f"of {window}. Steer the model of the sampler that begins from pure noise, with denoise at 1.",
        )

    own = [sigma for sigma in sigmas if bottom - TOLERANCE <= sigma <= top + TOLERANCE]
    held = _spanning(own, top, bottom, least_steps) if least_steps else own
    if len(held) < 2:
        return _unsteered(
            sigmas,
            f"A sampler was not steered: its schedule has no step in the window of {window}. "
            "Raise least_steps above 0, or use more steps.",
        )

    fitted = held + [sigma for sigma in sigmas if sigma < held[-1]]
    notes = [
        Note(
            f"The guide was held from sigma {held[0]:.3f} to {held[-1]:.3f}, for {len(held) - 1} of {len(fitted) - 1} "
            f"steps. Unsteered, this sampler would take {len(sigmas) - 1}."
        )
    ]
    if bottom >= window.end + NARROWEST:
        advice = "Steer the next sampler's model too, or the guide is let go there."
        notes.append(WarningNote(f"This sampler stops at sigma {bottom:.3f}, inside the window. {advice}"))
    return Schedule(fitted, len(held) - 1, sigmas[0] >= window.start - TOLERANCE, notes)


def _unsteered(sigmas: Sequence[float], reason: str) -> Schedule:
    return Schedule(list(sigmas), 0, False, [WarningNote(reason)])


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
