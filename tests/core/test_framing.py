"""A shot takes its photo's shape, lens and level, unless it was given its own."""

from dataclasses import replace

import numpy as np
import pytest
from photos import room_depth
from shots import on_screen

from gtl_core import InputError, Plan, Scene, Shot, moves
from gtl_core.geometry import lens, poses
from gtl_core.scene.depth import Depth
from gtl_core.scene.framing import check_spans
from gtl_core.scene.video import video_scene
from gtl_core.shot.chain import Chain, with_move
from gtl_core.shot.keys import Key

ORBIT = moves.Orbit(degrees=40)


def blank(width, height):
    return np.zeros((height, width, 3), np.uint8)


def looking_down():
    """At 24 mm, 15° down and rolled by 3°."""
    return Scene.of(blank(64, 96), Depth(room_depth(640, 960, 640, -15, 3)[None]), 24)


def true_roll(shot):
    """Of each frame of a shot of `looking_down`, against the room's own horizon."""
    turned = poses.relative_to_first(shot.camera_to_world)[:, :3, :3]
    return poses.to_pan_tilt_roll(poses.from_pan_tilt_roll((0, -15, 3)) @ turned)[:, 2]


@pytest.mark.parametrize(
    ("photo", "size"),
    [((90, 160), (480, 832)), ((64, 96), (512, 768)), ((50, 50), (640, 640)), ((160, 90), (832, 480))],
)
def test_a_plan_with_no_size_shows_the_whole_photo_at_35_mm_along_its_long_side(photo, size):
    scene = Scene.of(blank(*photo), 3)
    shot = scene.shot(Plan(frames=1))
    assert shot.size == size and shot.intrinsics[0, 0, 0] == pytest.approx(max(size) * 35 / 36)
    assert scene.in_first_frame(shot, 0, 0) == pytest.approx((0, 0), abs=11)


def test_a_plan_with_a_size_keeps_its_pictures_and_only_an_odd_side_changes():
    scene, plan = Scene.of(blank(64, 96), 3), Plan(width=64, height=96, frames=3, moves=[ORBIT])
    shot, stored = scene.shot(plan), plan.bake()
    assert np.array_equal(shot.intrinsics, stored.intrinsics)
    assert np.array_equal(shot.camera_to_world, stored.camera_to_world)
    assert scene.shot(Plan(width=832, height=480)).size == (832, 480)
    assert scene.shot(Plan(width=415, height=301)).size == (416, 302)


def test_an_orbit_keeps_the_horizon_unless_the_camera_was_placed_by_hand():
    scene = looking_down()
    assert true_roll(scene.shot(Plan(frames=3, moves=[ORBIT]))) == pytest.approx(3, abs=0.1)
    assert abs(true_roll(Plan(frames=3, moves=[ORBIT]).bake())[-1] - 3) > 9
    for keys in ([Key(rotation=(0, -5, 0))], [Key(), Key(time=1, position=(0, 0, 1))]):
        plan = Plan(frames=3, camera=keys)
        assert np.array_equal(scene.shot(plan).camera_to_world, plan.bake().camera_to_world)


def test_neither_a_wall_nor_a_bowl_is_taken_for_a_floor():
    x, y = (lens.pixel_centres(96, 64) / (96, 64) - 0.5).transpose(2, 0, 1)
    bowl = Scene(blank(96, 64), room_depth(96, 64, 93, -35) * (1 - 0.25 * (x**2 + y**2)))
    assert bowl.levelled().attitude[0] < -20  # a plane does touch it
    for scene in (bowl, Scene.of(blank(96, 64), 3)):
        assert np.array_equal(scene.shot(Plan(frames=1)).camera_to_world[0], np.eye(4))


@pytest.mark.parametrize("focal_length", [18, 50])
def test_a_shot_made_without_the_scene_gets_its_shape_lens_and_tilt_and_keeps_its_target(focal_length):
    scene, mask = looking_down(), np.zeros((96, 64), bool)
    mask[40:50, 20:30] = True
    start = Chain(Shot.still(frames=3, focal_length=focal_length), size_is_free=True)
    scene, box = scene.subject(start.base, mask, "box")
    start = replace(start, base=start.base.with_subject(box)).evaluate()
    orbit = moves.Orbit(degrees=40, point=tuple(scene.point(start, 0.6, 0.45)[0]))
    shot, notes = scene.matched(with_move(start, orbit))
    assert shot.size == (512, 768) and shot.intrinsics[0, 0, 0] == pytest.approx(512) and len(notes) == 3
    assert true_roll(shot) == pytest.approx(3, abs=0.1)
    assert on_screen(shot, scene.point(shot, 0.6, 0.45)[0]) == pytest.approx(np.tile((0.6 * 512, 0.45 * 768), (3, 1)))
    assert on_screen(shot, shot.objects[0].centres)[0] == pytest.approx((25 * 8, 45 * 8), abs=12)
    assert scene.matched(shot) == (shot, [])


def test_a_first_frame_with_a_longer_lens_sees_the_photos_middle():
    photo = np.random.default_rng(0).integers(256, size=(64, 96, 3), dtype=np.uint8)
    scene, shot = Scene.of(photo, 3, 24), Shot.still(48, 32, 1, focal_length=48)
    assert np.array_equal(scene.known_frames(shot)[0], photo[16:48, 24:72])
    assert scene.plate(shot).intrinsics == pytest.approx(scene.intrinsics)


def test_what_a_scene_cannot_do_is_refused():
    with pytest.raises(InputError, match="retimes a video"):
        looking_down().matched(with_move(Shot.still(), moves.Retime()))
    for shape in ((96, 64), (518, 518), (518, 350)):
        check_spans(shape, (64, 96), "The depth")
    for shape, remedy in (((64, 96), "on its side"), ((96, 32), "from this picture")):
        with pytest.raises(InputError, match=remedy):
            check_spans(shape, (64, 96), "The depth")


def test_a_plan_of_a_video_takes_its_shape_and_its_seconds():
    scene = video_scene(np.zeros((13, 32, 18, 3), np.uint8), np.ones((13, 1, 1)), Shot.still(18, 32, 13, 24))[0]
    shot = scene.shot(Plan())
    assert (shot.size, shot.frames, shot.fps) == ((480, 832), 9, 16) and scene.keeps_time(shot)
    assert scene.shot(Plan(frames=81)).frames == 81
