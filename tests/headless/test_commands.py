import shutil

import numpy as np
import pytest
import trimesh
from gtl_command import gtl
from photos import small_depth_model
from PIL import Image
from shots import busy_shot, directed, iou, psnr

from gtl_core import (
    load_shot,
    moves,
    render_camera_grid,
    render_depth_of_field,
    render_object_boxes,
    reproject,
    save_shot,
)
from gtl_core.formats.image import load_image
from gtl_core.formats.video import read_video
from gtl_training.clips import find_clips


@pytest.fixture
def shot_file(tmp_path):
    save_shot(directed(moves.Truck(metres=0.3), width=47, height=33, frames=4), tmp_path / "shot.json")
    return tmp_path / "shot.json"


@pytest.fixture
def generate(photograph, shot_file, tmp_path):
    def run(model, *more):
        out = tmp_path / "vidéo.mp4"
        status = gtl(
            "generate", "--model", model, "--image", photograph, "--shot", shot_file, "--out", out, "--steps", 2, *more
        )
        return None if status else read_video(out)

    return run


def test_demo_writes_the_conditions_and_a_result_like_the_truth(tmp_path):
    assert gtl("demo", "--out", tmp_path) == 0
    videos = {path.stem: read_video(path) for path in tmp_path.glob("*.mp4")}
    assert videos.keys() == {"camera", "objects", "depth_of_field", "result", "truth"}
    truth = videos["truth"][::4]
    assert psnr(videos["result"], truth) > psnr(truth[:1], truth) + 2
    assert psnr(videos["objects"], render_object_boxes(load_shot(tmp_path / "shot.json"))) > 28


def test_render_writes_exactly_the_conditions_at_any_size(tmp_path):
    shot = busy_shot(width=75, height=41, frames=3, fps=24)
    save_shot(shot, tmp_path / "shot.json")
    assert gtl("render", tmp_path / "shot.json", "--out", tmp_path, "--lossless") == 0
    for name, render in (
        ("camera", render_camera_grid),
        ("objects", render_object_boxes),
        ("depth_of_field", render_depth_of_field),
    ):
        assert np.array_equal(read_video(tmp_path / f"{name}.mp4"), render(shot))


def test_the_miniature_films_a_photograph_along_a_realestate10k_path(shared_samples, photograph, tmp_path):
    camera, out = shared_samples / "cameras" / "re10k" / "0bf152ef84195293.txt", tmp_path / "out.mp4"
    assert gtl("generate", "--model", "miniature", "--image", photograph, "--shot", camera, "--out", out) == 0
    video = read_video(out)
    assert video.shape == (9, 64, 64, 3)
    assert psnr(video[0], np.array(Image.open(photograph).convert("RGB").resize((64, 64), box=(57, 0, 358, 301)))) > 15
    assert psnr(video[0], video[-1]) < 18


def test_stock_vace_refuses_a_bare_shot_and_follows_a_reprojection(generate, vace_folder, capsys):
    assert generate(vace_folder) is None
    assert "cannot follow a shot by itself. Give --adapter" in capsys.readouterr().err
    near, far, hinted = (
        generate(vace_folder, *more) for more in (("--plane", 1), ("--plane", 9), ("--plane", 1, "--guide", "hint"))
    )
    assert near.shape == (5, 32, 48, 3)
    assert not np.array_equal(near, far) and not np.array_equal(near, hinted)


def test_a_hub_id_is_downloaded_part_by_part(generate, vace_folder, tmp_path, monkeypatch):
    asked = []

    def download(repository, allow_patterns):
        asked.append((repository, allow_patterns))
        part = allow_patterns.split("/")[0]
        return shutil.copytree(vace_folder / part, tmp_path / "hub" / part, dirs_exist_ok=True).parent

    monkeypatch.setattr("huggingface_hub.snapshot_download", download)
    assert np.array_equal(generate("someone/wan", "--plane", 2), generate(vace_folder, "--plane", 2))
    assert asked[0] == ("someone/wan", "transformer/config.json")


def test_an_adapter_takes_a_guide_too_and_a_wrong_one_is_refused(generate, vace_folder, capsys):
    from gtl_core.wan import miniature

    assert not np.array_equal(generate("miniature"), generate("miniature", "--plane", 2))
    assert generate(vace_folder, "--adapter", miniature.BUNDLED / miniature.ADAPTER_FILE) is None
    assert "This adapter is for a Wan of width 128" in capsys.readouterr().err


@pytest.fixture
def previz(photograph, shot_file, tmp_path):
    def run(*depth):
        status = gtl(
            "render", shot_file, "--out", tmp_path, "--image", photograph, "--width", 208, "--height", 150, *depth
        )
        return None if status else read_video(tmp_path / "previz.mp4")

    return run


def test_a_depth_file_gets_its_metres_only_from_what_is_said(previz, photograph, shot_file, tmp_path, capsys):
    metres = np.tile(np.linspace(4, 2, 60)[:, None], 80)
    np.save(tmp_path / "metres.npy", metres)
    Image.fromarray((metres * 1000).astype(np.uint16)).save(tmp_path / "mm.png")
    Image.fromarray((255 * (4 / metres - 1)).round().astype(np.uint8)).save(tmp_path / "relative.png")
    np.save(tmp_path / "inverse.npy", 1 / metres)
    expected = reproject(load_image(photograph), metres, load_shot(shot_file).resized(208, 150))[0]
    for name, *scale in (
        ("metres.npy", "--depth-units", "m"),
        ("mm.png", "--depth-units", "mm"),
        ("relative.png", "--depth-range", 2, 4),
        ("inverse.npy", "--known-distance", 4, 0.5, 0),
    ):
        assert psnr(previz("--depth", tmp_path / name, *scale), expected) > 32, name
        assert previz("--depth", tmp_path / name) is None
        assert "does not say whether it is in metres" in capsys.readouterr().err
    assert previz("--depth", tmp_path / "inverse.npy", "--depth-units", "m") is None
    assert "looks relative" in capsys.readouterr().err


@pytest.mark.parametrize("kind", ["metric", "relative"])
def test_a_transformers_depth_model_is_trusted_only_if_it_is_metric(previz, tmp_path, capsys, caplog, kind):
    small_depth_model(tmp_path / "model", kind)
    video = previz("--depth-model", tmp_path / "model")
    if kind == "relative":
        assert video is None and "gives relative depth" in capsys.readouterr().err
        video = previz("--depth-model", tmp_path / "model", "--known-distance", 10, 0.5, 0.5)
    assert "median of 10 m" in caplog.text
    assert psnr(video, previz("--plane", 10)) > 35


def test_synthetic_clips_agree_with_their_labels(tmp_path):
    size = ("--width", 160, "--height", 96, "--frames", 3)
    assert gtl("synth", "--preset", "wan", "--clips", 3, "--subjects", 1, *size, "--out", tmp_path) == 0
    for clip in find_clips(tmp_path):
        shot, video, masks = clip.shot(), clip.video(), clip.array("masks")
        assert iou(masks[0] == 1, render_object_boxes(shot)[0].max(axis=-1) > 60) > 0.93
        warped, holes = reproject(video[0], clip.array("depth")[0], shot)
        compared = ~holes[1] & (masks[1] == 0)
        assert psnr(warped[1][compared], video[1][compared]) > psnr(video[0][compared], video[1][compared]) + 3
        assert "block" in clip.caption()


def test_synth_repeats_itself_and_will_not_mix_settings(clips, tmp_path, capsys):
    options = ("--out", tmp_path, "--width", 32, "--height", 32, "--frames", 5, "--subjects", 1)
    assert gtl("synth", "--clips", 1, *options) == gtl("synth", "--clips", 2, *options) == 0
    assert np.array_equal(find_clips(tmp_path)[1].video(), find_clips(clips)[1].video())
    assert gtl("synth", "--clips", 3, "--seed", 1, *options) == 1
    assert "other settings" in capsys.readouterr().err


def test_synth_films_a_persons_own_mesh(opengl, tmp_path):
    ball = trimesh.creation.icosphere()
    ball.visual.vertex_colors = (255, 0, 0, 255)
    ball.export(tmp_path / "ball.glb")
    size = ("--width", 128, "--height", 128, "--frames", 2)
    assert gtl("synth", "--clips", 1, "--meshes", tmp_path / "ball.glb", *size, "--out", tmp_path / "clips") == 0
    clip = find_clips(tmp_path / "clips")[0]
    box, mask = clip.shot().objects[0], clip.array("masks")[0] == 1
    assert clip.array("depth")[0][mask].min() == pytest.approx(box.centres[0, 2] - box.size[0] / 2, abs=0.02)
    assert np.median(clip.video()[0][mask], axis=0)[1:].max() < 20 and "ball" in clip.caption()
    assert render_object_boxes(clip.shot())[0][mask].any(axis=-1).all()
