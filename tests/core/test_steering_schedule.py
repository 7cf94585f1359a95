"""How a window of noise levels fits into schedules, and a guide into latents."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gtl_core import InputError
from gtl_core.guidance.steering.latents import video_size
from gtl_core.guidance.steering.schedule import TOLERANCE, NoiseRange, fit_schedule
from gtl_core.guidance.targets import steered
from gtl_core.notes import WarningNote
from gtl_core.profiles import PROFILES

WAN_HOLD, H3_HOLD = (steered(PROFILES[family]).hold for family in ("wan2.2", "minimax-h3"))
CAMERA_WINDOW, SUBJECT_WINDOW = (WAN_HOLD.levels(subjects, (16, 21, 60, 104)) for subjects in (False, True))
LTX = [1.0, 0.99375, 0.9875, 0.98125, 0.975, 0.909375, 0.725, 0.421875, 0.0]


def shifted(steps, shift):
    return [shift * t / (1 + (shift - 1) * t) for t in np.linspace(1, 0, steps + 1)]


def warned(notes):
    return [note for note in notes if isinstance(note, WarningNote)]


@pytest.mark.parametrize(("window", "first", "last"), [(CAMERA_WINDOW, 2, 5), (SUBJECT_WINDOW, 3, 7)])
def test_on_the_published_schedule_the_windows_are_the_published_steps(window, first, last):
    schedule = fit_schedule(shifted(50, 3), window, least_steps=2)
    assert schedule.sigmas == shifted(50, 3)[first:]
    assert schedule.held_steps == last - first


@pytest.mark.parametrize(
    ("sigmas", "least_steps", "expected", "held"),
    [
        ([1, 0.938, 0.833], 2, [0.986, 0.975, 0.964, 0.938, 0.833], 2),
        ([1, 0.938, 0.833], 1, [0.986, 0.964, 0.938, 0.833], 1),
        (LTX, 2, [0.9875, 0.98125, 0.975, 0.964, *LTX[5:]], 3),
        (LTX, 0, LTX[2:], 2),
        ([0.98, 0.5, 0], 1, [0.98, 0.964, 0.5, 0], 1),
    ],
)
def test_only_the_levels_that_are_lacking_are_added(sigmas, least_steps, expected, held):
    schedule = fit_schedule(sigmas, CAMERA_WINDOW, least_steps)
    assert schedule.sigmas == pytest.approx(expected)
    assert schedule.held_steps == held and not warned(schedule.notes)


@pytest.mark.parametrize("sigmas", [[0.85, 0.4, 0], [1.0]])
def test_a_sampler_that_misses_the_window_is_stopped(sigmas):
    with pytest.raises(InputError, match="cannot be steered"):
        fit_schedule(sigmas, CAMERA_WINDOW, 2)


@pytest.mark.parametrize("sigmas", [[1, 0.99], [1, 0.98, 0.97]])
def test_a_sampler_that_stops_before_the_window_ends_gets_a_warning(sigmas):
    assert warned(fit_schedule(sigmas, CAMERA_WINDOW, 2).notes)


def test_h3_keeps_its_opening_steps_and_holds_the_steps_that_its_users_report():
    sigmas = shifted(8, 12)
    schedule = fit_schedule(sigmas, H3_HOLD.levels(False, (24, 37, 48, 84)), 1, H3_HOLD.keeps_opening)
    assert (schedule.sigmas, schedule.opening_steps, schedule.held_steps) == (sigmas, 1, 1)


def test_a_small_latents_window_stays_within_the_sampler_that_is_steered():
    window = WAN_HOLD.levels(False, (16, 3, 8, 8), last_sigma=0.833)
    assert window.end == pytest.approx(0.833) and not warned(fit_schedule([1, 0.938, 0.833], window, 2).notes)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.integers(1, 60), st.floats(1, 15), st.integers(6, 1000), st.integers(1, 999), st.integers(1, 6))
def test_any_whole_schedule_falls_through_the_window_to_its_own_end(steps, shift, start, end, least_steps):
    window = NoiseRange(start / 1000, min(end, start - 5) / 1000)
    schedule = fit_schedule(shifted(steps, shift), window, least_steps)
    assert all(sigma > lower for sigma, lower in pairwise(schedule.sigmas)) and schedule.sigmas[-1] == 0
    assert schedule.held_steps >= least_steps
    assert schedule.sigmas[0] == pytest.approx(window.start, abs=TOLERANCE + 1e-9)
    assert schedule.sigmas[schedule.held_steps] == pytest.approx(window.end, abs=TOLERANCE + 1e-9)


def test_a_latent_of_a_quarter_the_values_takes_half_the_noise_to_signal():
    window = WAN_HOLD.levels(False, (16, 21, 30, 52))
    assert [end / (1 - end) for end in (window.start, window.end)] == pytest.approx([986 / 14 / 2, 964 / 36 / 2])


@pytest.mark.parametrize(
    ("family", "latent", "video"),
    [
        ("wan2.2", (21, 60, 104), (832, 480, 81)),
        ("wan2.2", (1, 2, 2), (16, 16, 1)),
        ("ltx-2.3", (16, 11, 20), (640, 352, 121)),
        ("minimax-h3", (37, 48, 84), (1344, 768, 124)),
    ],
)
def test_a_latent_stands_for_the_video_that_its_family_decodes(family, latent, video):
    assert video_size(PROFILES[family].latent, *latent) == video
