"""The commands that take a picture or a shot, on the awkward ones that people really give them."""

import numpy as np
import pytest
from filmed import motorcycle
from gtl_command import gtl
from pictures import PICTURE_KINDS, save_picture
from shots import AWKWARD_SHOTS, directed, psnr

from gtl_core import load_camera, save_shot
from gtl_core.formats.image import load_image
from gtl_core.formats.video import read_video
from gtl_core.geometry import poses

PHOTO, DEPTH = motorcycle((54, 76))


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "Mes vidéos 镜头").mkdir()
    np.save(folder / "depth.npy", DEPTH)
    return folder


def render_and_generate(picture, shot, folder):
    save_shot(shot, folder / "shot.json")
    scene = "--image", picture, "--depth", folder / "depth.npy", "--depth-units", "m"
    assert gtl("render", folder / "shot.json", "--out", folder, *scene) == 0
    options = "--model", "miniature", "--steps", 1, "--cfg", 1, "--frames", shot.frames
    assert gtl("generate", "--shot", folder / "shot.json", "--out", folder / "take.mp4", *options, *scene) == 0
    videos = {path.stem: read_video(path) for path in folder.glob("*.mp4")}
    assert videos.pop("take").shape[1:] == (64, 64, 3)
    height, width = (side + side % 2 for side in (shot.height, shot.width))
    assert [video.shape for video in videos.values()] == [(shot.frames, height, width, 3)] * 4
    return videos["previz"]


@pytest.mark.parametrize("kind", PICTURE_KINDS)
def test_a_picture_file(folder, kind):
    path, seen = save_picture(PHOTO, kind, folder)
    assert psnr(load_image(path), seen) > 45
    assert psnr(render_and_generate(path, directed(width=54, height=76, frames=1), folder)[0], seen) > 28


@pytest.mark.parametrize("name", AWKWARD_SHOTS)
def test_a_shot(folder, name):
    shot = AWKWARD_SHOTS[name]
    render_and_generate(save_picture(PHOTO, "RGBA", folder)[0], shot, folder)
    assert gtl("camera", folder / "shot.json", "--out", folder / "camera.glb") == 0
    again = load_camera(folder / "camera.glb", frames=shot.frames).camera_to_world
    assert poses.relative_to_first(again) == pytest.approx(poses.relative_to_first(shot.camera_to_world), abs=1e-3)
