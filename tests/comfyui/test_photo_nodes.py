"""A photo as it is brought becomes a shot of its own shape, lens and level."""

import numpy as np
import pytest
import torch
from comfy_server import NodeError, node
from gtl_command import gtl
from photos import room_depth, with_exif, zoedepth_folder
from PIL import Image
from shots import psnr
from skimage import data

from gtl_core import Plan, load_shot, moves, save_shot
from gtl_core.formats.video import read_video
from gtl_core.geometry import poses
from gtl_core.geometry.pictures import fit_image


@pytest.fixture(scope="module")
def scene(comfy):
    """Upright, taken at 24 mm and looking 15° down."""
    with_exif(data.astronaut()[:96, :64], comfy.input / "phone.jpg", FocalLengthIn35mmFilm=24)
    metres = torch.tensor(room_depth(320, 480, 320, -15))[None, ..., None]
    depth = node("GTLDepthFromImage", depth_image=comfy.given(metres), scale="metres already")
    return node("GTLScene", image=node("LoadImage", image="phone.jpg"), depth=depth)


def test_a_shot_takes_the_photos_shape_lens_and_tilt(comfy, scene):
    shot = comfy.value(node("GTLShot", scene=scene))
    assert (shot["width"], shot["height"]) == (512, 768) and shot["intrinsics"][0, 0, 0] == pytest.approx(512)
    angles = poses.to_pan_tilt_roll(shot["camera_to_world"][:1, :3, :3].numpy())[0]
    assert angles == pytest.approx((0, -15, 0), abs=0.2) and not comfy.warnings


@pytest.mark.parametrize(
    ("widgets", "size"),
    [
        ({"width": 640, "height": 360}, (640, 360)),
        ({"width": 641, "height": 361}, (642, 362)),
        ({"shape": "as set"}, (832, 480)),
        ({"format": "Wan 2.1: 832x480, 81 frames, 16 fps"}, (832, 480)),
        ({"format": "LTX-2.3: 1280x704, 121 frames, 25 fps", "shape": "the scene's"}, (768, 1152)),
    ],
)
def test_a_size_that_was_chosen_is_kept(comfy, scene, widgets, size):
    shot = comfy.value(node("GTLShot", scene=scene, **widgets))
    assert (shot["width"], shot["height"]) == size


def test_a_shot_that_is_not_wired_to_its_scene_is_filmed_as_if_it_were(comfy, scene):
    def previz(**wired):
        shot = node("GTLShot", width=96, height=64, frames=2, shape="the scene's", **wired)
        point = node("GTLPickPoint", scene=scene, shot=shot, x=0.4, y=0.6)
        return comfy.value(node("GTLReproject", scene=scene, shot=node("GTLOrbit", shot=shot, point=point, degrees=20)))

    wired, unwired = previz(scene=scene), previz()
    assert wired.shape == (2, 96, 64, 3) and (wired - unwired).abs().mean() < 1e-3 and not comfy.warnings


def test_the_lens_of_a_file_is_not_given_to_a_crop_of_it(comfy, scene):
    cropped = node("ImageCrop", image=scene.inputs["image"], width=32, height=48)
    assert comfy.value(node("GTLScene", image=cropped))["intrinsics"] is None
    with pytest.raises(NodeError, match="The depth is 320x480, but the picture is 64x32"):
        wide = node("ImageCrop", image=scene.inputs["image"], width=64, height=32)
        comfy.value(node("GTLScene", image=wide, depth=scene.inputs["depth"]))


def test_a_real_photograph_with_zoedepths_depth_becomes_a_take_by_the_command_and_by_the_nodes(comfy, tmp_path):
    """The truth is the other picture of a stereo pair, which is what a move to the right must show."""
    model, (left, right, _) = zoedepth_folder(), data.stereo_motorcycle()
    installed = comfy.models / "geometry_estimation" / "zoedepth"
    installed.mkdir(parents=True)
    for file in model.iterdir():
        (installed / file.name).symlink_to(file.resolve())
    Image.fromarray(left).save(photo := comfy.input / "motorcycle.png")
    size, truck = {"width": 186, "height": 126, "frames": 2}, {"metres": 0.193}
    save_shot(Plan(**size, moves=[moves.Truck(**truck)]), tmp_path / "truck.json")
    flags = "--image", photo, "--depth-model", model, "--focal-length", 48, "--shutter-angle", 0
    assert (
        gtl("render", tmp_path / "truck.json", *flags, "--only", "take", "--lossless", "--out", tmp_path / "out") == 0
    )
    by_command = read_video(tmp_path / "out" / "take.mp4")

    image = node("LoadImage", image=photo.name)
    scene = node("GTLScene", image=image, depth=node("GTLDepth", image=image, model_name="zoedepth", focal_length=48))
    shot = node("GTLTruck", shot=node("GTLShot", scene=scene, **size), **truck)
    by_nodes = (
        (comfy.value(node("GTLRenderTake", scene=scene, shot=shot, shutter_angle=0)) * 255).round().byte().numpy()
    )
    assert not comfy.warnings and psnr(by_nodes, by_command) > 30

    # The pair's principal points are 31 px apart, of 741.
    first, truth = (fit_image(picture, 186, 126) for picture in (left, np.roll(right, -31, axis=1)))
    assert psnr(by_command[0], first) > 30
    assert psnr(by_command[1, :, :150], truth[:, :150]) > psnr(first[:, :150], truth[:, :150]) + 3
    tilt = poses.to_pan_tilt_roll(load_shot(tmp_path / "out" / "filmed.json").camera_to_world[:1, :3, :3])[0, 1]
    assert -17 < tilt < -9
