"""`gtl generate` in windows, on the miniature."""

import numpy as np
import pytest
from gtl_command import gtl
from miniature_pan import SHOT, measured
from PIL import Image
from shots import psnr

from gtl_core import load_shot, save_shot
from gtl_core.formats.image import load_image
from gtl_core.formats.video import read_video
from gtl_core.geometry.pictures import fit_image
from gtl_training.model.generation import VideoModel


@pytest.fixture
def generate(photograph, tmp_path):
    save_shot(SHOT, tmp_path / "pan.json")

    def run(*more, frames=17, steps=2, out="take.mp4"):
        files = "--image", photograph, "--shot", tmp_path / "pan.json", "--out", tmp_path / out
        flags = "--model", "miniature", "--plane", 4, "--cfg", 1, "--frames", frames, "--steps", steps
        return None if gtl("generate", *files, *flags, *more) else read_video(tmp_path / out)

    return run


@pytest.fixture
def seeds(monkeypatch):
    """Of the windows that were sampled. A seed of 102 is as far as a run gets, the first time."""
    used, sample = [], VideoModel.sample

    def recording(model, context, prompts, settings, seed):
        used.append(seed)
        if seed == 102 and used.count(seed) == 1:
            raise KeyboardInterrupt
        return sample(model, context, prompts, settings, seed)

    monkeypatch.setattr(VideoModel, "sample", recording)
    return used


def test_the_miniature_follows_a_pan_out_and_back_that_is_five_times_its_length(generate, photograph):
    right_sign, gain, seams = measured(generate(frames=49, steps=8), load_image(photograph))
    assert right_sign >= 0.85 and gain >= 4 and seams <= 1.5


def test_a_stopped_run_resumes_to_the_same_video(generate, seeds):
    assert generate("--seed", 100) is None
    resumed = generate("--seed", 100)
    assert seeds == [100, 101, 102, 102]
    assert np.array_equal(resumed, generate("--seed", 100, out="unbroken.mp4"))


def test_one_window_or_all_from_it_are_sampled_again_and_a_changed_command_finds_none(generate, seeds, capsys):
    assert generate("--redo", 2, 50) is None and "has not been sampled" in capsys.readouterr().err
    first, redone = generate(), generate("--redo", 2, 50)
    assert seeds == [0, 1, 2, 50] and not np.array_equal(first, redone)
    generate("--redo-from", 2, 70)
    assert np.array_equal(generate(), first) and seeds[4:] == [70, 71]
    generate("--plane", 5)
    assert seeds[6:] == [0, 1, 2]


def test_a_loop_has_no_doubled_frame_and_its_shot_is_saved(generate, tmp_path):
    assert len(generate("--loop")) == load_shot(tmp_path / "take.filmed.json").frames == 16


def test_the_take_ends_on_the_end_image(generate, photograph, tmp_path):
    end = np.ascontiguousarray(fit_image(load_image(photograph), 64, 64)[..., ::-1])
    Image.fromarray(end).save(tmp_path / "end.png")
    pinned = generate("--end-image", tmp_path / "end.png", frames=13, steps=4)
    assert psnr(pinned[-1], end) > psnr(generate(frames=13, steps=4)[-1], end) + 1


@pytest.mark.parametrize(
    ("flags", "message"), [(["--redo", 4, 1], "the shot has 3"), (["--latent", "x"], "Leave out --latent")]
)
def test_what_cannot_be_done_is_refused(generate, capsys, flags, message):
    assert generate(*flags) is None and message in capsys.readouterr().err


def test_window_flags_on_a_short_shot_are_named(generate, caplog):
    generate("--overlap", 5, frames=9)
    assert "fits in one pass: --overlap" in caplog.text
