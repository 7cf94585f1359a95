"""What `gtl generate` honours, warns of and keeps."""

import json
from dataclasses import replace

import numpy as np
import pytest
import torch
from gtl_command import gtl
from PIL import Image
from shots import directed, psnr, subject

from gtl_core import Plan, apply_bokeh, load_shot, moves, save_shot
from gtl_core.formats.video import read_video
from gtl_core.geometry import poses
from gtl_core.guidance.fitting import length_notes
from gtl_core.profiles import WAN
from gtl_core.shot.plan import SUBJECT_SIZES
from gtl_core.wan import miniature
from gtl_core.wan.adapter import Adapter, load_adapter, save_adapter
from gtl_core.wan.person_boxes import with_person_boxes
from gtl_training.commands.generating import many_takes, one_take
from gtl_training.model import sampling
from gtl_training.model.codec import Codec
from gtl_training.model.generation import VideoModel
from gtl_training.model.sources import DiffusersFolder, open_model

CPU = torch.device("cpu")
SHOT = directed(moves.Truck(metres=0.2), width=48, height=32, frames=5)
BLURRED = replace(SHOT, focus_distance=1.0, bokeh_strength=8.0)


@pytest.fixture
def generate(vace_folder, photograph, tmp_path, monkeypatch):
    """Returns the frames as they were before compression, or None if the command failed."""
    written, write = [], one_take.write_video
    monkeypatch.setattr(one_take, "write_video", lambda video, *more: written.append(video) or write(video, *more))

    def run(*more, shot=SHOT, model=vace_folder):
        save_shot(shot, tmp_path / "given.json")
        files = "--image", photograph, "--shot", tmp_path / "given.json", "--out", tmp_path / "take.mp4"
        return None if gtl("generate", "--model", model, *files, "--steps", 2, *more) else written[-1]

    return run


def test_the_shot_that_was_really_filmed_is_saved_beside_the_video(generate, tmp_path):
    generate("--plane", 2, "--focal-length", 60, shot=SHOT.resampled(4))
    filmed = load_shot(tmp_path / "take.filmed.json")
    assert filmed.frames == 5 and filmed.focal_length == pytest.approx(60)


def test_focus_that_the_model_cannot_follow_is_applied_by_the_warps_depth(generate, tmp_path):
    sharp, blurred = generate("--plane", 4), generate("--plane", 4, shot=BLURRED)
    assert psnr(blurred, apply_bokeh(sharp, np.full((32, 48), 4.0), BLURRED)) > 50 > psnr(blurred, sharp) + 10
    assert load_shot(tmp_path / "take.filmed.json").has_bokeh


def test_without_depth_the_dropped_focus_is_named_and_not_saved(generate, unbroken, tmp_path, caplog):
    generate("--adapter", unbroken / "adapter-camera.safetensors", shot=BLURRED)
    assert "will not follow the shot's depth of field" in caplog.text and "Give --depth FILE" in caplog.text
    assert not load_shot(tmp_path / "take.filmed.json").has_bokeh


@pytest.mark.parametrize(
    ("flags", "warning"),
    [
        (["--prompt", "a cat"], "the prompt is ignored"),
        (["--width", 16, "--height", 64], "the first frame shows only"),
        ([], "this model's own --width 64, --height 64, --frames 9"),
    ],
)
def test_what_is_dropped_is_named(generate, caplog, flags, warning):
    assert generate(*flags, model="miniature") is not None and warning in caplog.text


def test_a_margin_with_no_mask_is_refused(generate, capsys):
    assert generate("--mask-margin", 2, model="miniature") is None
    assert "--mask-margin needs a mask" in capsys.readouterr().err


def test_the_masks_margin_reaches_the_guide(generate, monkeypatch):
    widths, context = [], VideoModel.context

    def measuring(model, image, shot, guide):
        widths.append(guide.mask[-1, 16].sum())
        return context(model, image, shot, guide)

    monkeypatch.setattr(VideoModel, "context", measuring)
    for margin in (0, 100 * 3 / 48):
        generate("--plane", 2, "--mask-margin", margin)
    assert widths[1] - widths[0] == 3


def test_an_adapter_that_learned_torsos_is_given_torsos(generate, tmp_path, caplog):
    bundled = load_adapter(miniature.BUNDLED / miniature.ADAPTER_FILE)
    for name, kind in {"torso": "torso", "any": None}.items():
        save_adapter(Adapter(bundled.info.model_copy(update={"person_box": kind}), bundled.weights), tmp_path / name)
    as_given = "--adapter", tmp_path / "any"
    person = directed(
        subjects=[subject(position=(0, 0, 4), size=SUBJECT_SIZES["person"])], width=64, height=64, frames=9
    )
    told = generate("--adapter", tmp_path / "torso", shot=person, model="miniature")
    assert "a box around the torso" in caplog.text
    assert np.array_equal(told, generate(*as_given, shot=with_person_boxes(person, "torso")[0], model="miniature"))
    assert not np.array_equal(told, generate(*as_given, shot=person, model="miniature"))


def test_a_video_or_a_shot_that_is_also_an_output_is_refused_and_kept(generate, photograph, tmp_path, capsys):
    generate(model="miniature")
    take, filmed = tmp_path / "take.mp4", tmp_path / "take.filmed.json"
    before = take.read_bytes(), filmed.read_bytes()
    for inputs in (("--video", take, "--shot", tmp_path / "given.json"), ("--image", photograph, "--shot", filmed)):
        assert gtl("generate", "--model", "miniature", "--plane", 4, "--out", take, *inputs)
        assert "output" in capsys.readouterr().err
    assert (take.read_bytes(), filmed.read_bytes()) == before


def test_a_levelled_photo_is_filmed_from_its_own_tilt(photograph, tmp_path):
    save_shot(Plan(moves=[moves.Pan(degrees=10)]), tmp_path / "plan.json")
    files = "--image", photograph, "--shot", tmp_path / "plan.json", "--out", tmp_path / "take.mp4"
    assert gtl("generate", "--model", "miniature", "--steps", 1, "--plane", 4, "--attitude", -15, 0, *files) == 0
    angles = poses.to_pan_tilt_roll(load_shot(tmp_path / "take.filmed.json").camera_to_world[:, :3, :3])
    assert angles[[0, -1]] == pytest.approx(np.array([[0, -15, 0], [10, -15, 0]]), abs=1e-6)


def test_a_test_set_refuses_the_flags_of_one_photo(clips, tmp_path, capsys):
    assert gtl("generate", "--clips", clips, "--out", tmp_path, "--level", "--thickness", 0, "--loop")
    assert "Leave out --thickness, --level, --loop." in capsys.readouterr().err


def test_a_test_set_past_the_trained_length_gets_one_warning(clips, tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(
        many_takes, "length_notes", lambda frames, _: length_notes(frames, replace(WAN, trained_frames=1))
    )
    options = "--model", "miniature", "--steps", 1, "--width", 32, "--height", 32, "--frames", 5
    assert gtl("generate", "--clips", clips, "--out", tmp_path, *options) == 0
    assert caplog.text.count("was trained on up to 1") == 1


def test_wan_22s_second_expert_takes_over_or_the_run_is_refused(generate, two_experts, capsys):
    """The Wan 2.1 folder holds the first expert alone."""
    flags = "--plane", 2, "--cfg", 1, "--shift", 5
    assert (generate(*flags, model=two_experts[1]) - generate(*flags)).any()
    assert generate(*flags, "--steps", 1, model=two_experts[1]) is None
    assert "No step is left for the low-noise expert" in capsys.readouterr().err


def test_a_bad_device_is_refused(generate, capsys):
    assert generate("--device", "gpu", model="miniature") is None
    assert "The device 'gpu' cannot be used" in capsys.readouterr().err


def test_a_latent_that_is_not_finite_makes_no_black_video(generate, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sampling, "predict", lambda model, latent, *_, **__: latent * torch.nan)
    assert generate(model="miniature") is None and not (tmp_path / "take.mp4").exists()
    assert "no longer finite" in capsys.readouterr().err


def test_a_failed_decode_keeps_the_latent_for_another_try(generate, tmp_path, monkeypatch, capsys):
    expected, tries = generate("--plane", 2), []

    def run_out_of_memory(codec, latent, tiled=False):
        tries.append(tiled)
        raise torch.OutOfMemoryError("CUDA out of memory")

    with monkeypatch.context() as patch:
        patch.setattr(Codec, "decode", run_out_of_memory)
        assert generate("--plane", 2) is None and tries == [False, True]
    assert "run the same command with --latent" in capsys.readouterr().err
    monkeypatch.delattr(VideoModel, "sample")
    assert np.array_equal(generate("--plane", 2, "--latent", tmp_path / "take.latent.safetensors"), expected)


def test_with_little_memory_blocks_are_offloaded_and_the_decode_is_tiled(pipeline, vace_folder, monkeypatch):
    roomy, tight = (VideoModel(open_model(str(vace_folder)), [], CPU, torch.float32, memory) for memory in (None, 1))
    context = torch.randn(96, 1, 2, 40, generator=torch.Generator().manual_seed(0))
    latents = [model.sample(context, ("a", "b"), sampling.Sampling(steps=2), 0) for model in (roomy, tight)]
    assert torch.equal(*latents) and tight._transformers[0].blocks[0].attn1.to_q.weight.is_meta
    tiles, tiled_decode = [], type(pipeline.vae).tiled_decode
    monkeypatch.setattr(type(pipeline.vae), "tiled_decode", lambda *a, **k: tiles.append(1) or tiled_decode(*a, **k))
    assert psnr(roomy.decode(latents[0]), tight.decode(latents[0])) > 25 and tiles == [1]


def test_held_out_clips_are_sampled_with_one_load_and_scored_by_eval(config, tmp_path, monkeypatch):
    stages = [{"name": "all", "steps": 1, "controls": ["camera", "zoom"], "data": {"plain": 1, "lens": 1}}]
    assert gtl("train", config(tmp_path / "run", stages=stages, validation={"clips": 2, "videos": 0})) == 0
    loads = []
    for part in ("weights", "codec", "text_encoder"):
        load = getattr(DiffusersFolder, part)
        monkeypatch.setattr(DiffusersFolder, part, lambda *a, load=load, **k: loads.append(load) or load(*a, **k))
    out = tmp_path / "takes"
    assert gtl("generate", "--held-out", tmp_path / "run", "--out", out, "--steps", 2) == 0
    assert len(loads) == 4  # each part, and the transformer again without its adapter
    first, second = sorted(path.stem for path in out.glob("plain/*.mp4"))
    assert load_shot(out / "reference" / "lens" / first / "shot.json").has_bokeh

    assert gtl("eval", out, out / "reference", "--out", out / "report") == 0
    report = json.loads((out / "report" / "report.json").read_text())
    assert {clip["name"] for clip in report["clips"]} == {
        f"{s}/{c}" for s in ("plain", "lens") for c in (first, second)
    }


def test_a_clip_of_a_data_set_is_sampled_as_its_photo_and_shot_would_be(clips, tmp_path):
    options = "--model", "miniature", "--steps", 2, "--width", 32, "--height", 32, "--frames", 5
    assert gtl("generate", "--clips", clips, "--out", tmp_path, *options) == 0
    Image.fromarray(read_video(clips / "000005" / "video.mp4")[0]).save(tmp_path / "photo.png")
    files = "--image", tmp_path / "photo.png", "--shot", clips / "000005" / "shot.json"
    assert gtl("generate", *files, "--out", tmp_path / "one.mp4", *options) == 0
    assert np.array_equal(read_video(tmp_path / "one.mp4"), read_video(tmp_path / "000005.mp4"))
