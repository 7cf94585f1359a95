"""`gtl generate` in windows, on the miniature."""

import gc
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from gtl_command import gtl
from miniature_pan import SHOT, measured
from PIL import Image
from shots import psnr

from gtl_core import load_shot, moves, save_shot
from gtl_core.formats.image import load_image
from gtl_core.formats.video import read_video
from gtl_core.geometry.pictures import fit_image
from gtl_core.perception.depth import DepthNetwork
from gtl_core.wan import miniature
from gtl_core.wan.adapter import Adapter, load_adapter, save_adapter
from gtl_training.commands.generating import long_take
from gtl_training.model.generation import VideoModel


@pytest.fixture
def generate(photograph, tmp_path):
    def run(*more, frames=17, steps=2, out="take.mp4", model="miniature", depth=("--plane", 4), shot=SHOT):
        save_shot(shot, tmp_path / "pan.json")
        files = "--image", photograph, "--shot", tmp_path / "pan.json", "--out", tmp_path / out
        flags = "--model", model, *depth, "--cfg", 1, "--frames", frames, "--steps", steps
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


@pytest.fixture
def guides(monkeypatch):
    """That each window was given."""
    given, context = [], VideoModel.context

    def recording(model, image, shot, guide):
        given.append(guide)
        return context(model, image, shot, guide)

    monkeypatch.setattr(VideoModel, "context", recording)
    return given


@pytest.fixture
def adapter_with(tmp_path):
    """The miniature's adapter, with a record that it was trained with just this guidance."""

    def saved(*guidance):
        bundled = load_adapter(miniature.BUNDLED / miniature.ADAPTER_FILE)
        stages = tuple(stage.model_copy(update={"guidance": guidance}) for stage in bundled.info.stages)
        info = bundled.info.model_copy(update={"stages": stages})
        save_adapter(Adapter(info, bundled.weights), tmp_path / "adapter.safetensors")
        return tmp_path / "adapter.safetensors"

    return saved


def test_the_miniature_follows_a_pan_out_and_back_that_is_five_times_its_length(generate, photograph):
    right_sign, gain, seams = measured(generate(frames=49, steps=8), load_image(photograph))
    assert right_sign >= 0.85 and gain >= 4 and seams <= 1.5


def test_finished_frames_are_not_held_in_memory(generate, monkeypatch):
    held, sample = [], VideoModel.sample

    def measuring(*arguments):
        if not tracemalloc.is_tracing():
            tracemalloc.start()
        gc.collect()
        arrays = tracemalloc.take_snapshot().filter_traces([tracemalloc.DomainFilter(True, np.lib.tracemalloc_domain)])
        held.append(sum(trace.size for trace in arrays.traces))
        return sample(*arguments)

    monkeypatch.setattr(VideoModel, "sample", measuring)
    try:
        generate(frames=33, steps=1, shot=SHOT.cut([0] * 33))
    finally:
        tracemalloc.stop()
    assert len(held) == 7 and abs(held[-1] - held[2]) < 64 * 64 * 3 < held[2]


def test_a_stopped_run_resumes_to_the_same_video(generate, seeds):
    assert generate("--seed", 100) is None
    resumed = generate("--seed", 100)
    assert seeds == [100, 101, 102, 102]
    assert np.array_equal(resumed, generate("--seed", 100, out="unbroken.mp4"))


def test_a_kept_window_that_is_cut_short_is_sampled_again(generate, seeds, tmp_path):
    first = generate(frames=13, steps=1)
    (kept,) = (tmp_path / "take.windows").glob("0001-*")
    kept.write_bytes(kept.read_bytes()[:-100])
    assert np.array_equal(generate(frames=13, steps=1), first) and seeds == [0, 1, 0]


def test_one_window_or_all_from_it_are_sampled_again_and_a_changed_command_finds_none(generate, seeds, capsys):
    assert generate("--redo", 2, 50) is None and "has not been sampled" in capsys.readouterr().err
    first, redone = generate(), generate("--redo", 2, 50)
    assert seeds == [0, 1, 2, 50] and not np.array_equal(first, redone)
    assert np.array_equal(generate(), redone) and np.array_equal(generate("--redo", 2, 1), first)
    generate("--redo", 2, 50)
    later = generate("--redo-from", 2, 70)
    assert np.array_equal(generate(), later) and seeds[4:] == [70, 71]
    assert np.array_equal(generate("--redo-from", 2, 1), first) and np.array_equal(generate(), first)
    generate("--plane", 5)
    assert seeds[6:] == [0, 1, 2]


def test_retakes_add_up_and_one_that_was_stopped_goes_on(generate, seeds):
    generate(steps=1)
    generate("--redo", 1, 60, steps=1)
    assert generate("--redo", 3, 102, steps=1) is None
    both = generate(steps=1)
    assert np.array_equal(both, generate("--redo", 1, 60, "--redo", 3, 102, steps=1))
    assert seeds == [0, 1, 2, 60, 102, 102]


def test_a_loop_has_no_doubled_frame_and_its_shot_is_saved(generate, tmp_path):
    assert len(generate("--loop")) == load_shot(tmp_path / "take.filmed.json").frames == 16


def test_the_take_ends_on_the_end_image(generate, photograph, tmp_path):
    end = np.ascontiguousarray(fit_image(load_image(photograph), 64, 64)[..., ::-1])
    Image.fromarray(end).save(tmp_path / "end.png")
    pinned = generate("--end-image", tmp_path / "end.png", frames=13, steps=4)
    assert psnr(pinned[-1], end) > psnr(generate(frames=13, steps=4)[-1], end) + 1


def test_stills_are_frames_to_keep_and_an_adapter_that_never_saw_one_gets_a_warning(
    generate, guides, adapter_with, tmp_path, caplog
):
    pictures = np.random.default_rng(0).integers(0, 256, (2, 64, 64, 3), np.uint8)
    for name, picture in zip(("middle.png", "end.png"), pictures, strict=True):
        Image.fromarray(picture).save(tmp_path / name)
    stills = "--still", 4, tmp_path / "middle.png", "--end-image", tmp_path / "end.png"
    generate(*stills, "--adapter", adapter_with(), frames=9, depth=())
    assert np.array_equal(guides[0].video[[4, 8]], pictures)
    assert np.flatnonzero(~guides[0].mask.any(axis=(1, 2))).tolist() == [0, 4, 8]
    assert "miss a pinned picture" in caplog.text


@pytest.mark.parametrize(
    ("flags", "message"), [(["--redo", 4, 1], "the shot has 3"), (["--latent", "x"], "Leave out --latent")]
)
def test_what_cannot_be_done_is_refused(generate, capsys, flags, message):
    assert generate(*flags) is None and message in capsys.readouterr().err


@pytest.mark.parametrize("frames", [13, 17], ids=["in one pass", "in windows"])
def test_more_frames_at_once_than_the_model_knows_get_a_warning(generate, caplog, frames):
    assert len(generate("--window", 13, frames=frames, steps=1)) == frames
    assert "the miniature was trained on up to 9" in caplog.text


def test_a_change_in_the_middle_of_a_depth_file_finds_no_kept_window(generate, seeds, tmp_path):
    depth = np.full((301, 415), 4, np.float32)
    for middle in (4, 2):
        depth[140:160] = middle
        np.save(tmp_path / "depth.npy", depth)
        generate(depth=("--depth", tmp_path / "depth.npy", "--depth-units", "m"), frames=13, steps=1)
    assert seeds == [0, 1, 0, 1]


def test_window_flags_on_a_short_shot_are_named(generate, caplog, capsys):
    assert generate("--redo", 1, 5, frames=9) is None and "no windows for --redo" in capsys.readouterr().err
    generate("--overlap", 5, frames=9)
    assert "fits in one pass: --overlap" in caplog.text


def test_stock_experts_go_on_from_known_frames_and_the_focus_is_applied_afterwards(generate, two_experts, guides):
    options = {"model": two_experts[1], "frames": 13, "shot": SHOT.cut(range(25)).resized(32, 32)}
    sharp = generate("--window", 9, "--shift", 5, **options)
    assert [guide.mask.any(axis=(1, 2)).argmax() for guide in guides] == [1, 5]
    options["shot"] = replace(options["shot"], focus_distance=1.0, bokeh_strength=8.0)
    blurred = generate("--window", 9, "--shift", 5, **options)
    detail = [np.abs(np.diff(video.astype(float), axis=2)).mean(axis=(1, 2, 3)) for video in (sharp, blurred)]
    assert (detail[1] < detail[0] / 2).all()


def test_with_no_depth_at_all_a_turn_is_remembered_and_a_truck_says_that_it_is_not(
    generate, guides, adapter_with, caplog
):
    adapter = "--adapter", adapter_with("leading_frames", "guide")
    generate(*adapter, depth=())
    assert "only turns" in caplog.text and guides[-1].mask[-1].mean() < 0.2
    generate(*adapter, depth=(), shot=moves.Truck(metres=0.3).apply(SHOT))
    assert "the scene is not remembered" in caplog.text and guides[-1].mask[-1].all()


def test_a_depth_model_of_relative_depth_is_asked_about_generated_frames(generate, monkeypatch, caplog):
    kept, film = [], long_take.film

    def estimate(picture, lens):
        return np.where(np.arange(64) < 60, 1, 2) * np.ones((64, 1), np.float32), None

    monkeypatch.setattr(long_take, "load_network", lambda model_id, device: DepthNetwork(model_id, False, estimate))
    monkeypatch.setattr(long_take, "film", lambda *inputs: (kept.append(step[0]) or step for step in film(*inputs)))
    generate("--memory-depth-model", "relative", shot=moves.Truck(metres=2).apply(SHOT.cut([0] * 17)))
    plate = kept[-1].memory.plates[-1]
    assert plate.depth[32, [5, -1]] == pytest.approx([4, 8], rel=0.02)
    assert "With no depth model" not in caplog.text
