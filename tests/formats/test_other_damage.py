"""Damaged shot files, configs, pickles and depth files: each is read, or refused as a person's mistake."""

import io
import json
import pickle
from pathlib import Path

import numpy as np
import pytest
import yaml
from garbling import garbled, with_wrong_values
from PIL import Image

from gtl_core import InputError, load_shot, render_camera_grid, render_depth_of_field, render_object_boxes
from gtl_core.formats.depth import read_depth
from gtl_core.formats.image import load_image
from gtl_core.formats.maps import Maps
from gtl_core.formats.pickles import read_pickle
from gtl_training.trainer.config import load_config
from gtl_training.trainer.config_file import SHIPPED

SAMPLES = Path(__file__).parent.parent / "samples"
DEPTH = np.linspace(1, 5, 24, dtype=np.float32).reshape(4, 6)


def share_refused(read, path, contents):
    """Any exception but an InputError fails the test."""
    refused = []
    for content in contents:
        path.write_bytes(content)
        try:
            read(path)
        except InputError:
            refused.append(True)
        else:
            refused.append(False)
    return np.mean(refused)


def saved(write):
    write(file := io.BytesIO())
    return file.getvalue()


def drawn(path):
    shot = load_shot(path).resized(32, 16).resampled(2)
    for render in (render_camera_grid, render_object_boxes, render_depth_of_field):
        assert render(shot).shape == (2, 16, 32, 3)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["shot-plan-v1.json", "shot-baked-v1.json"])
def test_a_shot_that_loads_can_be_drawn(tmp_path, name):
    tree = json.loads((SAMPLES / name).read_bytes())
    wrong = (json.dumps(changed).encode() for changed in with_wrong_values(tree, name, 200))
    for contents in (garbled(json.dumps(tree).encode(), name), wrong):
        assert 0 < share_refused(drawn, tmp_path / name, contents) < 1


def test_configs(tmp_path):
    whole = (SHIPPED / "miniature.yaml").read_bytes()
    wrong = (yaml.safe_dump(changed).encode() for changed in with_wrong_values(yaml.safe_load(whole), 0))
    for contents in (garbled(whole, 0), wrong):
        assert 0 < share_refused(lambda path: load_config(str(path)), tmp_path / "config.yaml", contents) < 1


@pytest.mark.parametrize(
    ("text", "cause"), [("a: " + "[" * 600, "nested too deeply"), ("seed: !!int x", "invalid literal")], ids=len
)
def test_yaml_that_pyyaml_does_not_call_an_error(tmp_path, text, cause):
    (tmp_path / "config.yaml").write_text(text)
    with pytest.raises(InputError, match=cause):
        load_config(str(tmp_path / "config.yaml"))


def test_pickles(tmp_path):
    whole = pickle.dumps({"poses": [DEPTH, DEPTH], "name": "walk"}, 4)
    assert 0 < share_refused(read_pickle, tmp_path / "a.pkl", garbled(whole, 0, 300, keep_length=True)) < 1


def first_map(path):
    return next(Maps("depth", [path], stacked=True).read([0]))


@pytest.mark.filterwarnings("ignore")  # NumPy and Pillow remark on odd headers
@pytest.mark.parametrize(
    ("suffix", "write", "readers"),
    [
        (".npy", lambda file: np.save(file, DEPTH[None]), (read_depth, first_map)),
        (".npz", lambda file: np.savez_compressed(file, depth=DEPTH[None]), (read_depth, first_map)),
        (".png", lambda file: Image.fromarray(DEPTH.astype(np.uint16)).save(file, "PNG"), (read_depth, load_image)),
        (".tif", lambda file: Image.fromarray(DEPTH).save(file, "TIFF"), (read_depth, load_image)),
    ],
    ids=["npy", "npz", "png", "tif"],
)
def test_depth_files_and_pictures(tmp_path, suffix, write, readers):
    for read in readers:
        contents = garbled(saved(write), suffix, 300, keep_length=True)
        assert 0 < share_refused(read, tmp_path / f"depth{suffix}", contents) < 1
