"""A shot at each family's rate, length and size."""

import numpy as np
import pytest
from shots import busy_shot, directed, on_screen

from gtl_core import InputError, Shot, fit_to_model, moves
from gtl_core.notes import WarningNote
from gtl_core.profiles import PROFILES, native_formats
from gtl_core.shot import optics
from gtl_core.shot.fitting import fit_with_notes, size_notes

FIVE_SECONDS = {
    "wan2.1": (16, 81, (848, 464)),
    "wan2.2": (16, 81, (848, 464)),
    "wan2.2-5b": (24, 121, (864, 480)),
    "ltx-2.3": (25, 129, (864, 480)),
    "minimax-h3": (24, 124, (864, 480)),
}


@pytest.mark.parametrize("model", PROFILES)
def test_a_fitted_shot_keeps_its_seconds_path_and_aperture(model):
    steps = moves.Truck(metres=2, easing="linear"), moves.Zoom(), moves.Focus(f_stop=2.8)
    shot = directed(*steps, width=850, height=470, frames=151, fps=30)
    fitted, notes = fit_with_notes(shot, model)
    assert (fitted.fps, fitted.frames, fitted.size) == FIVE_SECONDS[model]
    assert fitted.camera_to_world[:, 0, 3] == pytest.approx(np.linspace(0, 2, fitted.frames))
    assert optics.f_stops(fitted) == pytest.approx(2.8, rel=1e-3)
    scale = max(fitted.width / 850, fitted.height / 470)
    offsets = [on_screen(each, (1, 1, 9))[[0, -1]] - np.array(each.size) / 2 for each in (shot, fitted)]
    assert offsets[1] == pytest.approx(offsets[0] * scale)
    assert notes[0].text.startswith("151 frames at 30 fps (5.00 s) became") and notes[1].text.startswith(
        "850x470 became"
    )
    assert not any(isinstance(note, WarningNote) for note in notes)
    assert fit_with_notes(fitted, model)[1] == []


def test_native_size_keeps_the_shape():
    assert fit_to_model(Shot.still(2160, 3840), "minimax-h3", native=True).size == (768, 1344)


@pytest.mark.parametrize(
    ("shot", "model", "warning"),
    [
        (Shot.still(frames=161), "wan2.2", "trained on up to 81"),
        (busy_shot(frames=9), "minimax-h3", "changes the move's pace"),
        (Shot.still(3840, 2160), "wan2.1", "far larger"),
        (Shot.still(47, 32), "ltx-2.3", "crops 32%"),
    ],
)
def test_what_cannot_be_kept_is_a_warning(shot, model, warning):
    with pytest.warns(UserWarning, match=warning):
        fit_to_model(shot, model)


def test_a_photo_stays_a_photo_and_an_unknown_family_is_refused():
    assert [fit_to_model(Shot.still(frames=1), model).frames for model in ("wan2.1", "minimax-h3")] == [1, 5]
    with pytest.raises(InputError, match="Choose one of: wan2"):
        fit_to_model(Shot.still(), "sora")


def test_native_formats_need_no_fitting():
    for native in native_formats().values():
        assert fit_with_notes(Shot.still(native.width, native.height, native.frames, native.fps), native.model)[1] == []


def test_only_an_odd_side_is_warned_of():
    assert size_notes(830, 470) == [] and "use 834x480" in size_notes(833, 480)[0]
