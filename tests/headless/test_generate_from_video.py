"""`gtl generate --video`: what the model is shown of a video, and what becomes of its time and its sound."""

import av
import numpy as np
import pytest
from gtl_command import gtl
from sound_track import pitch_of, with_tone

from gtl_core import Plan, load_shot, moves, save_shot
from gtl_core.formats.sound import has_sound
from gtl_core.formats.video import read_video, write_video
from gtl_training.model.generation import VideoModel

FPS = 25
PAN = moves.Pan(degrees=10, easing="linear")


def brightness(frames):
    """Of each frame of the source, so that a picture tells which frame it is."""
    return [40 + 12 * frame for frame in range(frames)]


@pytest.fixture
def shown(monkeypatch):
    """The brightness in the middle of each guide's frames, and the guide's holes."""
    guides, context = [], VideoModel.context

    def recording(model, image, shot, guide):
        guides.append((guide.video[:, 16, 20, 0].tolist(), guide.mask))
        return context(model, image, shot, guide)

    monkeypatch.setattr(VideoModel, "context", recording)
    return guides


@pytest.fixture
def generate(vace_folder, tmp_path):
    def run(frames, *steps, flags=("--on-source",), model=vace_folder):
        pictures = np.stack([np.full((32, 48, 3), level, np.uint8) for level in brightness(frames)])
        write_video(pictures, tmp_path / "silent.mp4", FPS, lossless=True)
        with_tone(tmp_path / "silent.mp4", tmp_path / "video.mp4", frames / FPS)
        save_shot(Plan(moves=list(steps), width=48, height=32, frames=5), tmp_path / "plan.json")
        files = "--video", tmp_path / "video.mp4", "--shot", tmp_path / "plan.json", "--out", tmp_path / "take.mp4"
        assert gtl("generate", "--model", model, *files, "--plane", 4, "--steps", 1, "--cfg", 1, *flags) == 0
        return tmp_path / "take.mp4"

    return run


def assert_keeps_time_and_sound(take, frames):
    filmed = load_shot(take.with_suffix(".filmed.json"))
    assert (len(read_video(take)), filmed.frames, filmed.fps) == (frames, frames, FPS)
    with av.open(str(take)) as container:
        assert container.streams.video[0].average_rate == FPS
    assert pitch_of(take) == pytest.approx(440, abs=5)


@pytest.mark.parametrize("frames", [9, 7])
def test_each_frame_is_shown_once_and_the_take_keeps_the_videos_length_rate_and_sound(generate, shown, frames):
    assert_keeps_time_and_sound(generate(frames, PAN), frames)
    ((levels, holes),) = shown
    assert levels == brightness(frames) + brightness(frames)[-1:] * (9 - frames)
    assert holes[-1, :, -4:].all() and not holes[-1, 1:-1, :30].any()  # a pan also bares the corners


def test_a_long_video_is_shot_in_windows_that_keep_its_time_and_sound(generate, shown):
    take = generate(15, PAN, flags=("--on-source", "--window", 9))
    assert_keeps_time_and_sound(take, 15)
    new_frames = [level for number, (levels, _) in enumerate(shown) for level in levels[5 if number else 0 :]]
    assert new_frames == brightness(15) + brightness(15)[-1:] * 2


def test_the_miniature_keeps_a_videos_length_too(generate):
    assert_keeps_time_and_sound(generate(11, PAN, model="miniature"), 11)


def test_a_reversed_video_is_shown_backwards_and_its_sound_is_left_out(generate, shown, caplog):
    take = generate(7, moves.Retime(speed=-1))
    assert shown[0][0][:7] == brightness(7)[::-1]
    assert not has_sound(take) and "sound no longer fits" in caplog.text


def test_a_shot_of_its_own_length_spans_the_video_and_says_that_the_pace_changed(generate, shown, caplog):
    take = generate(17, PAN, flags=())
    assert shown[0][0] == brightness(17)[::4] and len(read_video(take)) == 5
    assert "s are spread over the 0.25 s" in caplog.text and not has_sound(take)
