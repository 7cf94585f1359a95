"""Directing a clip: steadying one whose shake is known, and constant offsets."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest
from filmed import in_a_room, motorcycle
from shaken import enlargement, shake_of, shaken, sharpness_of, tremor
from shots import directed

from gtl_core import InputError, Scene, direct, moves, render_take
from gtl_core.direction.clips import clip_scene
from gtl_core.direction.director import plan_of
from gtl_core.formats.reel import Reel
from gtl_core.geometry import poses
from gtl_core.render.warp.reprojection import Reprojector
from gtl_core.scene.depth import Depth
from gtl_core.shot.chain import with_move

FRAMES, FPS, SIZE = 30, 25, (320, 200)


def pictures():
    """With a patch that walks across."""
    photo = motorcycle((740, 500))[0]
    for number in range(FRAMES):
        picture = photo.copy()
        picture[150:400, 100 + 8 * number :][:, :120] = photo[250:500, 300:420]
        yield picture


@cache
def shaky(focal=0.9):
    video = np.stack(list(shaken(pictures(), tremor(FRAMES, FPS) * 0.008 / focal, SIZE, focal)))
    return video, clip_scene(Reel.of(video, FPS))[0]


@pytest.mark.parametrize("focal", [0.9, 3])
def test_a_shaky_clip_is_steadied_with_no_depth_no_border_and_no_blur(focal):
    video, scene = shaky(focal)
    shot = direct(scene, "stabilise")
    take = render_take(scene, shot)
    assert take.shape == video.shape and shot.fps == FPS and scene.keeps_time(shot)
    assert max(shake_of(take)) < 0.12 * min(shake_of(video))
    assert not any(view.holes.any() for view in Reprojector(scene, shot))
    assert np.array_equal(take, render_take(scene, shot, shutter_angle=0))
    assert sharpness_of(take[9]) > 0.6 * sharpness_of(video[9])
    assert enlargement(take[9], video[9]) == pytest.approx(
        shot.focal_length[0] / scene.source.focal_length[0], abs=0.01
    )


def test_the_crop_is_just_enough():
    _, scene = shaky()
    shot = direct(scene, "locked off")
    assert np.ptp(shot.camera_to_world, axis=0).max() < 1e-3
    wider = replace(shot, intrinsics=shot.intrinsics * [[0.985, 1, 1], [1, 0.985, 1], [1, 1, 1]])
    assert [any(view.holes.any() for view in Reprojector(scene, each)) for each in (shot, wider)] == [False, True]


def test_the_move_node_steadies_as_the_preset_does():
    _, scene = shaky(3)
    chained = scene.matched(with_move(scene.source, moves.Stabilise()))[0]
    assert chained.camera_to_world == pytest.approx(direct(scene, "stabilise").camera_to_world)


def test_a_clip_from_a_tripod_is_left_as_it_is():
    video = np.stack([cv2.resize(picture, SIZE) for picture in pictures()])[:8]
    scene = clip_scene(Reel.of(video, FPS))[0]
    assert np.array_equal(render_take(scene, direct(scene, "stabilise")), video)


@pytest.mark.parametrize(
    ("preset", "way"),
    [("from the left", (-1, 0)), ("from the right", (1, 0)), ("from above", (0, -1)), ("from below", (0, 1))],
)
def test_an_offset_is_fifteen_degrees_round_the_subject_wherever_the_camera_goes(preset, way):
    source = directed(moves.Dolly(metres=3), moves.Pan(degrees=80), width=64, height=48, frames=5)
    scene = clip_scene(Reel.of(np.zeros((5, 48, 64, 3), np.uint8), 16), Depth(np.full((5, 6, 8), 4.0)), source)[0]
    shot = direct(scene, preset, at=(0.5, 0.5))
    offsets, angle = poses.invert(source.camera_to_world) @ shot.camera_to_world, np.radians(15)
    distance = float(scene.depth[0, 0])
    expected = distance * np.array([*np.multiply(way, np.sin(angle)), 1 - np.cos(angle)])
    assert offsets[:, :3, 3] == pytest.approx(np.tile(expected, (5, 1)), abs=0.01)
    assert poses.transform(offsets, np.array([0, 0, distance])) == pytest.approx(
        np.tile((0, 0, distance), (5, 1)), abs=0.01
    )

    both = direct(scene, "push in", after=direct(scene, "from above", after=shot))
    again = scene.shot(plan_of(both))
    assert again.camera_to_world == pytest.approx(both.camera_to_world) and again.intrinsics == pytest.approx(
        both.intrinsics
    )


def test_a_travelling_camera_is_solved_with_its_parallax_when_there_is_depth():
    truth = directed(moves.Truck(metres=0.8, easing="linear"), width=256, height=144, frames=7, focal_length=28)
    room = in_a_room(truth)
    scene, _ = clip_scene(Reel.of(room.video, 16), Depth(room.depth.astype(np.float32)), focal_length=28)
    assert poses.relative_to_first(scene.source.camera_to_world) == pytest.approx(truth.camera_to_world, abs=0.02)


def test_a_move_that_ends_at_zero_offsets_a_clip_and_is_refused_on_a_photo():
    shot = directed(moves.Truck(metres=1, end=0), frames=3)
    assert shot.camera_to_world[:, 0, 3] == pytest.approx([1, 1, 1])
    photo = Scene.of(motorcycle()[0], 4)
    with pytest.raises(InputError, match="only offsets a video"):
        photo.matched(shot)
    with pytest.raises(InputError, match="is for a clip"):
        direct(photo, "stabilise")
    with pytest.raises(InputError, match="needs the clip's depth"):
        direct(shaky()[1], "from the left")
