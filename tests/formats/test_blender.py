"""Against Blender itself. Set GTL_BLENDER_PYTHON to a Python that has PyPI's `bpy`; add -s to see the figures."""

import json
import os
import subprocess
from pathlib import Path

import cv2
import numpy as np
import pytest
from camera_writers import Z_UP
from filmed import motorcycle, moved
from numpy.testing import assert_allclose
from PIL import Image

from gtl_core import BoxTrack, Scene, load_camera, moves
from gtl_core.formats.compositing import export_passes
from gtl_core.formats.depth import read_depth
from gtl_core.geometry import lens, poses

SIZE, FPS, FRAMES = (832, 480), 16, (1, 5, 9)
WINDOW = 15  # px


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """What Blender rendered of our export, and what it exported itself."""
    if not (python := os.environ.get("GTL_BLENDER_PYTHON")):
        pytest.skip("GTL_BLENDER_PYTHON does not name a Python that has bpy")
    pytest.importorskip("pxr")
    pytest.importorskip("OpenEXR")
    folder = tmp_path_factory.mktemp("blender")
    shot = moved(moves.Truck(metres=0.4), moves.Pan(degrees=-8), moves.Zoom(focal_length=45), size=SIZE)
    slide = poses.pose(np.eye(3), np.linspace((0.9, 0.3, 2.4), (1.1, 0.3, 2.4), 9))
    shot = shot.with_subject(BoxTrack(slide, (1, 1.2, 0.8), "wheel"))
    export_passes(Scene(*motorcycle((832, 560))), shot, folder / "passes")
    settings = json.dumps({"size": SIZE, "fps": FPS, "frames": FRAMES})
    subprocess.run([python, Path(__file__).with_name("blender_script.py"), folder, settings], check=True)
    return folder


def shifts(one, other, valid):
    """For each corner that both pictures show whole, how far it lies from its twin, in pixels."""
    one, other = (picture[..., :3].mean(axis=2).astype(np.uint8) for picture in (one, other))
    inside = cv2.erode(valid.astype(np.uint8), np.ones((WINDOW, WINDOW), np.uint8))
    corners = cv2.goodFeaturesToTrack(one, 1000, 0.01, 8, mask=inside)
    twins, found, _ = cv2.calcOpticalFlowPyrLK(one, other, corners, None, winSize=(WINDOW, WINDOW), maxLevel=0)
    assert found.all()
    return np.linalg.norm(twins - corners, axis=-1).ravel()


@pytest.mark.parametrize("name", ["scene.usdc", "scene.glb"])
@pytest.mark.parametrize("frame", FRAMES)
def test_blenders_render_of_our_camera_and_mesh_falls_on_the_previz(folder, name, frame):
    rendered = np.array(Image.open(folder / f"{name}.{frame}.png"), np.float32)
    previz = np.array(Image.open(folder / "passes" / "previz" / f"previz.{frame:04}.png"), np.float32)
    shown = (previz != 128).any(axis=2)
    both = shown & (rendered[..., 3] == 255)
    depth = read_depth(folder / "passes" / "depth" / f"depth.{frame:04}.exr")[0]
    on_one_surface = cv2.morphologyEx(depth, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) < 0.02 * depth
    everywhere, on_surfaces = shifts(previz, rendered, both), shifts(previz, rendered, both & on_one_surface)
    difference = np.abs(previz - rendered[..., :3])[both].mean()
    covered = both.sum() / shown.sum()
    print(f"{name} {frame}: covers {covered:.1%}; colours within {difference:.1f}/255")
    for errors in (on_surfaces, everywhere):
        print(f"  {(errors < 1).sum()} of {len(errors)} corners within 1 px; at worst {errors.max():.2f} px")
    assert len(on_surfaces) > 200
    assert on_surfaces.max() < 1
    assert (everywhere < 1).mean() > 0.98  # a corner where one thing hides another belongs to neither
    assert covered > 0.99
    assert difference < 4


@pytest.mark.parametrize(
    "name", ["crane.usdc", "crane.usdz", "crane_cm_y_up.usda", "crane.fbx", "crane_all_actions.fbx"]
)
def test_blenders_parented_zooming_camera_loads(folder, name):
    if name.endswith(".fbx"):
        pytest.importorskip("ufbx")
    truth = json.loads((folder / "truth.json").read_text())
    expected = Z_UP.T @ np.array([frame["pose"] for frame in truth])[:, :3] * (1, -1, -1, 1)
    shot = load_camera(folder / name)
    actor = shot.subject("Actor")
    seen = lens.project(shot.intrinsics, poses.transform(poses.invert(shot.camera_to_world), actor.centres))
    pixels = np.array([(frame["actor"][0], 1 - frame["actor"][1]) for frame in truth]) * SIZE
    metres = np.linalg.norm(shot.camera_to_world[:, :3, 3] - expected[..., 3], axis=1).max()
    print(f"{name}: within {1000 * metres:.4f} mm and {np.abs(seen - pixels).max():.4f} px")
    assert metres < 1e-4
    assert_allclose(shot.camera_to_world[:, :3, :3], expected[..., :3], atol=1e-5)
    assert_allclose(seen, pixels, atol=0.01)
    assert_allclose(shot.focus_distance, [frame["focus"] for frame in truth], atol=1e-4)
    assert_allclose(actor.size, (0.5, 1.8, 0.3), atol=1e-4)
    assert shot.fps == FPS
