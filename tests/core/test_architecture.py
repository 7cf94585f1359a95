"""Who may import what."""

import ast
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from skimage import data

from gtl_core.formats.video import write_video

ROOT = Path(__file__).resolve().parents[2]
COMFYUI = {"comfy", "comfy_api", "comfy_extras", "folder_paths", "latent_preview", "nodes", "server"}
OURS = {"gtl_core", "gtl_training", "training"}
FORBIDDEN = {
    "gtl_core": COMFYUI | OURS | {"diffusers", "accelerate", "..nodes", "..training"},
    "nodes": OURS | {"diffusers", "accelerate", "..training"},
    "training": COMFYUI | {"training", "gtl_training", "..nodes", "..gtl_core"},
}


def imports(path):
    """Top-level names; those that a relative import reaches through the pack's root begin with two dots."""
    depth = len(path.relative_to(ROOT).parts)
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level in (0, depth):
            for name in [node.module] if node.module else [alias.name for alias in node.names]:
                yield ".." * bool(node.level) + name.split(".")[0]


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_the_layers_keep_to_themselves(folder):
    paths = list((ROOT / folder).rglob("*.py"))
    assert {(path.name, name) for path in paths for name in imports(path) if name in FORBIDDEN[folder]} == set()
    assert paths and not [path.name for path in paths if "sys.path" in path.read_text(encoding="utf-8")]


def test_the_core_loads_no_heavy_library_until_it_is_asked_to():
    heavy = ("diffusers", "transformers", "OpenGL", "pyrender", "trimesh")
    code = "import sys, gtl_core; gtl_core.render_camera_grid(gtl_core.Shot.still(8, 8, 1)); "
    code += f"print([name for name in {heavy} if name in sys.modules])"
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.strip() == "[]"
    )


@pytest.mark.parametrize(("arguments", "unneeded"), [(["--help"], "numpy"), (["camera", "--help"], "torch")])
def test_the_command_loads_only_what_it_needs(arguments, unneeded):
    command = [sys.executable, "-X", "importtime", "-m", "gtl_training", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "Inspect a camera file" in done.stdout
    assert "argparse" in loaded and unneeded not in loaded


@pytest.mark.parametrize(("file", "flags"), [("a.png", "--move=zoom in|--plane=3"), ("a.mp4", "--move=stabilise")])
def test_filming_with_no_model_needs_no_torch(tmp_path, file, flags):
    photo = data.astronaut()[:256, :320]
    Image.fromarray(photo).save(tmp_path / "a.png")
    write_video([np.roll(photo, number % 3, axis=1) for number in range(9)], tmp_path / "a.mp4", 24)
    command = [sys.executable, "-X", "importtime", "-m", "gtl_training", "film", file, *flags.split("|"), "--out=out"]
    done = subprocess.run(command, capture_output=True, text=True, check=True, cwd=tmp_path)
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert (tmp_path / "out" / "a.mp4").exists() and "cv2" in loaded and "torch" not in loaded


def test_no_two_classes_share_a_name():
    trees = [ast.parse(path.read_text(encoding="utf-8")) for each in FORBIDDEN for path in (ROOT / each).rglob("*.py")]
    names = Counter(node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
