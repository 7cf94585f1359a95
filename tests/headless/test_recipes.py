"""The manual's recipes, by its own commands, on tiny stand-ins for the data sets and for Wan."""

import json
import pickle
import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from filmed import in_a_room
from gtl_command import gtl
from shots import directed, subject

from gtl_core import moves
from gtl_core.formats.video import write_video
from gtl_core.geometry import lens, poses
from gtl_core.wan.adapter import load_adapter
from gtl_training.trainer.config import load_config

ROOT = Path(__file__).parents[2]
# The stand-ins bring depth, masks and captions as files.
NEED_MODELS = {"--moge", "--people", "--captions", "--depth-model", "Intel/zoedepth-nyu-kitti"}


@pytest.fixture
def downloads(tmp_path, monkeypatch):
    """The three data sets in their published layouts, with four recordings each."""
    monkeypatch.chdir(tmp_path)
    shot = directed(
        moves.Truck(metres=0.4),
        moves.Pan(degrees=-4),
        subjects=[subject(position=(0, 0, 2.5))],
        width=64,
        height=48,
        frames=5,
    )
    room = in_a_room(shot)

    def write_footage(path, fps):
        write_video(room.video, path, fps)
        np.save(path.with_suffix(".depth.npy"), room.depth)
        np.save(path.with_suffix(".masks.npy"), room.masks)
        path.with_suffix(".txt").write_text("A block in a room.")

    def write(path, content):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)

    extrinsics = {f"frame{n}": {"cam01": f"[1 0 0 0] [0 1 0 0] [0 0 1 0] [0 {10 * n} 0 1]"} for n in range(5)}
    rows = ["name,x,y,z,yaw,pitch,roll,focal_length,sensor_width,sensor_height,hfov"]
    rows += [f"seq_000000_{n:04d}.png,0,{10 * n},100,{-n},0,0,35,36,27,54.4" for n in range(5)]
    dynpose = {
        "poses": poses.invert(shot.camera_to_world)[:, :3],
        "intrinsics": lens.pinhole(5, 5, 0, 0) @ shot.intrinsics[0],
    }
    for number in range(4):
        scene = Path(f"MultiCamVideo/train/f24_aperture5/scene{number}")
        write_footage(scene / "videos" / "cam01.mp4", 15)
        write(scene / "cameras" / "camera_extrinsics.json", json.dumps(extrinsics).encode())
        write_footage(Path(f"BEDLAM2/scene{number}/mp4/seq_000000.mp4"), 16)
        write(Path(f"BEDLAM2/scene{number}/ground_truth/camera/seq_000000_camera.csv"), "\n".join(rows).encode())
        write_footage(Path(f"dynpose-videos/{number}.mp4"), 12)
        write(Path(f"DynPose-100K/cameras/{number}.pkl"), pickle.dumps(dynpose))


def follow(recipe, name, model):
    """Runs each of the recipe's commands in one process, at a tiny size."""
    changes = [f"model={model}", "buckets=[[32,32]]", "frames=5", "precision=fp32", "vae_precision=fp32", "workers=0"]
    changes += ["micro_batch_size=8", "validation.videos=0", "validation.scored=1", "validation.sampling_steps=1"]
    changes += [f"stages.{number}.steps=1" for number in range(len(load_config(name).stages))]
    shrinking = {
        "import": ["--frames", 5, "--width", 64, "--height", 48],
        "train": [f"--set={change}" for change in changes],
        "label": ["--frames", 5, "--width", 128, "--height", 96, "--focal-length", 35],
    }
    for line in re.findall(r"^#?   (?:gtl|.* -m gtl_training) (.*)", recipe, re.MULTILINE):
        words = [word for word in shlex.split(line) if word not in NEED_MODELS]
        assert gtl(*words, *shrinking.get(words[0], [])) == 0, line
    output = load_config(name).output
    return load_adapter(output / "adapter.safetensors").info, (output / "share/README.md").read_text(encoding="utf-8")


def shipped(name):
    return (ROOT / "training" / "configs" / f"{name}.yaml").read_text(encoding="utf-8"), name


def test_the_recipe_from_a_folder_of_videos(tmp_path, monkeypatch, vace_folder):
    monkeypatch.chdir(tmp_path)
    room = in_a_room(directed(moves.Pan(degrees=6), width=128, height=96, frames=5))
    for number in range(4):
        write_video(room.video ^ np.uint8(number), f"videos/{number}.mp4", 16)
        np.save(f"videos/{number}.depth.npy", room.depth)
    recipe = (ROOT / "docs" / "training.md").read_text(encoding="utf-8").split("\n## ")[2]
    Path("mine.yaml").write_text(re.search("```yaml\n(.*?)```", recipe, re.DOTALL)[1])
    info, card = follow(recipe, "mine.yaml", vace_folder)
    assert info.controls == {"camera"} and "| Footage that the author labelled | 3 |" in card
    assert "its starting point (" in card and "stock VACE with the warp (" in card


def test_the_camera_recipe(downloads):
    info, card = follow(*shipped("recipe-camera"), "miniature")
    assert info.controls == {"camera"} and "| MultiCamVideo (Bai et al. 2025) | 3 | Apache-2.0 |" in card


def test_the_papers_recipe(downloads):
    info, card = follow(*shipped("recipe-paper"), "miniature")
    assert [len(stage.controls) for stage in info.stages] == [1, 3, 4, 4] and len(info.guidance) == 2
    assert all(re.search(f"Not for commercial use.*{name}", card) for name in ("DynPose-100K", "BEDLAM"))
