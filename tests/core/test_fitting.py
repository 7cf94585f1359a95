"""A shot at each family's rate, length and size."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from shots import directed, on_screen

from gtl_core import InputError, Shot, fit_to_model, moves
from gtl_core.guidance.fitting import fit, fit_to_sampler, fit_video
from gtl_core.notes import WarningNote
from gtl_core.profiles import PROFILES, native_formats
from gtl_core.scene.video import Recording, Sound, VideoScene, sound_for
from gtl_core.shot import optics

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
    fitted, notes = fit(shot, PROFILES[model])
    assert (fitted.fps, fitted.frames, fitted.size) == FIVE_SECONDS[model]
    assert fitted.camera_to_world[:, 0, 3] == pytest.approx(np.minimum(0.4 * np.arange(fitted.frames) / fitted.fps, 2))
    assert optics.f_stops(fitted) == pytest.approx(2.8, rel=1e-3)
    scale = max(fitted.width / 850, fitted.height / 470)
    offsets = [on_screen(each, (1, 1, 9))[[0, -1]] - np.array(each.size) / 2 for each in (shot, fitted)]
    assert offsets[1] == pytest.approx(offsets[0] * scale)
    assert notes[0].text.startswith("151 frames at 30 fps (5.00 s) became") and notes[1].text.startswith(
        "850x470 became"
    )
    assert not any(isinstance(note, WarningNote) for note in notes)
    assert fit(fitted, PROFILES[model])[1] == []


def test_native_size_keeps_the_shape():
    assert fit_to_model(Shot.still(2160, 3840), "minimax-h3", native=True).size == (768, 1344)


def test_a_shot_longer_than_the_model_knows_is_a_warning():
    with pytest.warns(UserWarning, match="trained on up to 81"):
        fit_to_model(Shot.still(frames=161), "wan2.2")


def test_a_shot_far_too_large_is_filmed_at_the_largest_size_that_the_model_knows():
    assert fit_to_model(Shot.still(3840, 2160), "wan2.1").size == (1280, 720)


@given(st.sampled_from(list(PROFILES)), st.integers(2, 130), st.sampled_from([12, 16, 24, 25, 29.97, 60]))
def test_at_any_rate_and_length_each_frame_shows_its_own_second(model, frames, fps):
    """A truck of a metre a second, of a video whose frames are numbered."""
    seconds, profile = (frames - 1) / fps, PROFILES[model]
    shot = directed(moves.Truck(metres=seconds, easing="linear"), width=64, height=64, frames=frames, fps=fps)
    fitted = fit(shot, profile)[0]
    clock = np.minimum(np.arange(fitted.frames) / profile.fps, seconds)
    assert fitted.fps == profile.fps and fitted.frames == profile.frames_from(fitted.frames)
    assert fitted.camera_to_world[:, 0, 3] == pytest.approx(clock, abs=0.5 / profile.fps + 1e-9)
    assert fitted.camera_to_world[-1, 0, 3] == pytest.approx(seconds)

    numbered = np.broadcast_to(np.arange(frames, dtype=np.uint8)[:, None, None, None], (frames, 64, 64, 3))
    shown = fit_video(numbered, shot, profile)[:, 0, 0, 0]
    assert shown / fps == pytest.approx(clock, abs=0.5 / profile.fps + 0.5 / fps + 1e-9)


@pytest.mark.parametrize("model", PROFILES)
@pytest.mark.parametrize("fps", [16, 24, 30000 / 1001, 60])
def test_a_fitted_clip_keeps_in_step_with_its_sound_at_every_length(model, fps):
    """The sound plays on from the clip's start, so each frame must show the moment at which it is played."""
    sound = Sound(Path("clip.mp4"))
    for frames in range(17, 131):
        source = Shot.still(32, 32, frames, fps)
        recording = Recording(np.zeros((1, 32, 32, 3), np.uint8), np.ones((1, 1, 1)), source, np.ones(1), sound=sound)
        scene, fitted = VideoScene.of_recording(recording), fit(source, PROFILES[model])[0]
        played = np.minimum(np.arange(fitted.frames) / fitted.fps, (frames - 1) / fps)
        assert np.abs(scene.frames_shown(fitted) / fps - played).max() <= 1 / min(fps, fitted.fps)
        assert sound_for(scene, fitted) == (sound, []) and scene.frames_shown(fitted)[-1] == frames - 1


def test_a_sampler_with_room_keeps_the_moves_seconds_and_one_without_hurries_it():
    shot, ltx = directed(moves.Truck(metres=2, easing="linear"), width=1280, height=720, frames=33), PROFILES["ltx-2.3"]
    roomy, notes = fit_to_sampler(shot, ltx, 640, 352, 121)
    assert roomy.camera_to_world[:, 0, 3] == pytest.approx(np.minimum(np.arange(121) / 25, 2))
    assert not any(isinstance(note, WarningNote) for note in notes)
    hurried, (warning,) = fit_to_sampler(shot, ltx, 640, 352, 25)
    assert hurried.camera_to_world[-1, 0, 3] == 2 and "hurried" in warning and isinstance(warning, WarningNote)
    assert "framing was cropped" in fit_to_sampler(shot, ltx, 640, 640, 121)[1][0]


def test_a_photo_stays_a_photo_and_an_unknown_family_is_refused():
    assert [fit_to_model(Shot.still(frames=1), model).frames for model in ("wan2.1", "minimax-h3")] == [1, 5]
    with pytest.raises(InputError, match="Choose one of: wan2"):
        fit_to_model(Shot.still(), "sora")


def test_native_formats_need_no_fitting():
    for native in native_formats().values():
        assert fit(Shot.still(native.width, native.height, native.frames, native.fps), PROFILES[native.model])[1] == []
