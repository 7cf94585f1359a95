"""The guide that each trained control is shown."""

from dataclasses import replace

import numpy as np
import pytest
from guides import guide_from, shown
from shots import BLUE, RED, card, directed, on_screen, subject

from gtl_core import InputError, Scene, moves
from gtl_core.geometry import lens, poses
from gtl_core.guidance.encode import vace
from gtl_core.guidance.encode.point_cloud import MAGENTA, splatted
from gtl_core.guidance.encode.rays import cameractrl_poses
from gtl_core.notes import WarningNote
from gtl_core.render.warp.points import PointReprojector
from gtl_core.render.warp.reprojection import Reprojector
from gtl_core.scene.model import SKY
from gtl_core.scene.video import video_scene

PHOTO, DEPTH = card()
SCENE = Scene(PHOTO, DEPTH)
CROSSVIEW = "LTX-2.3 CrossView-Warp"


def guide_of(route, shot, scene=SCENE, **options):
    return shown(route, scene, shot, **options)


def warnings_of(guide):
    return " ".join(note.text for note in guide.notes if isinstance(note, WarningNote))


def rectangle(frame):
    """Left, top, right and bottom, at the middle of a line 3 px wide."""
    rows, columns = np.nonzero(frame[..., 0] == 0)
    return np.array([columns.min() + 1, rows.min() + 1, columns.max() - 1, rows.max() - 1])


@pytest.mark.parametrize(("margin", "reach"), [(0, 0), (0.6, 5), (2, 17)])
def test_the_masks_margin_is_a_percentage_of_the_longer_side(margin, reach):
    holes = np.zeros((5, 480, 832), bool)
    holes[2, 100, 100] = True
    mask = vace.kept(guide_from(np.zeros((*holes.shape, 3), np.uint8), holes), margin).mask
    assert np.flatnonzero(mask[1, 100]).tolist() == list(range(100 - reach, 101 + reach))


@pytest.mark.parametrize("margin", [-1, 50, np.nan])
def test_a_margin_out_of_range_is_refused(margin):
    with pytest.raises(InputError, match="from 0 to 10"):
        guide_of("Wan 2.1 VACE: warp", directed(frames=1), mask_margin=margin)


def test_the_note_on_holes_counts_the_mask_that_the_model_gets():
    shot = directed(moves.Pan(degrees=24), frames=2)
    assert max(view.holes.mean() for view in Reprojector(SCENE, shot)) < 0.5
    assert not any("mostly holes" in note for note in guide_of("Wan 2.1 VACE: warp", shot, mask_margin=0).notes)
    guide = guide_of("Wan 2.1 VACE: warp", shot, mask_margin=10)
    assert any(f"({guide.mask[-1].mean():.0%} at worst)" in note for note in guide.notes)


def test_vace_keeps_the_photo_first_and_generates_all_of_the_rest_from_depth():
    guide = guide_of("Wan 2.2 Fun-VACE: depth", directed(frames=2))
    assert np.array_equal(guide.video[0], PHOTO)
    assert not guide.mask[0].any() and guide.mask[1].all()


def test_depth_is_white_near_and_its_holes_are_background():
    first, last = guide_of("Wan 2.2 Fun-Control: depth", directed(moves.Truck(metres=0.4), frames=2)).video[..., 0]
    assert (first[120, 208], first[10, 10]) == (255, 0)
    assert last[120, 130] == 255
    assert last[120, 212] == last[120, 410] == 0


def test_depth_has_one_scale_for_the_shot_so_that_a_push_in_does_not_burn_out():
    video = guide_of("LTX-2.3 IC-LoRA: depth", directed(moves.Dolly(metres=1, easing="linear"), frames=3)).video
    expected = 255 * (1 / np.array([2, 1.5, 1]) - 1 / 6) / (1 - 1 / 6)
    assert video[:, 120, 208, 0] == pytest.approx(expected, abs=1)


def test_the_sky_is_black_in_depth_and_a_hole_for_crossview():
    depth = DEPTH.copy()
    depth[:40] = SKY
    scene, shot = Scene(PHOTO, depth), directed(frames=1)
    assert guide_of("MiniMax H3 ControlNet: depth", shot, scene).video[0, (10, 200), 10, 0].tolist() == [0, 0]
    assert guide_of(CROSSVIEW, shot, scene).video[0, (10, 200), 10].tolist() == [list(MAGENTA), list(BLUE)]


def test_a_splat_equals_a_plain_loop_in_which_the_last_offset_wins():
    random = np.random.default_rng(0)
    color = random.integers(0, 255, (20, 30, 3), np.uint8)
    depth = (random.random((20, 30)) < 0.1).astype(np.float32)
    expected = np.full((24, 34, 3), MAGENTA, np.uint8)
    for down in range(5):
        for across in range(5):
            for row, column in np.argwhere(depth):
                expected[row + down, column + across] = color[row, column]
    assert np.array_equal(splatted(color, depth), expected[2:-2, 2:-2])


def test_crossviews_source_is_the_photo_held_still():
    guide = guide_of(CROSSVIEW, directed(moves.Orbit(degrees=20, distance=2), frames=3))
    assert np.array_equal(guide.source, np.stack([PHOTO] * 3))
    assert guide.video[-1, 120, 208].tolist() == list(RED) and guide.mask is None


def looking_at_the_card(azimuth, elevation=0, distance=2, roll=0):
    rotation = poses.from_pan_tilt_roll((azimuth, -elevation, roll))
    cameras = np.stack([np.eye(4), poses.pose(rotation, np.array([0, 0, 2]) - distance * rotation[:, 2])])
    return replace(directed(frames=2), camera_to_world=cameras)


@pytest.mark.parametrize(
    ("view", "expected"),
    [
        ((45, 30), None),
        ((-45, -20), None),
        ((-50,), "goes 50° to the side"),
        ((0, 35), "goes 35° above"),
        ((0, -25), "goes 25° below"),
        ((2,), "within 5°"),
        ((20, 0, 1), "distance from the subject changes"),
        ((20, 0, 2, 15), "rolls 15°"),
    ],
)
def test_crossview_warns_outside_what_it_was_trained_on(view, expected):
    wall = Scene(PHOTO, np.full_like(DEPTH, 2))
    notes = [note for note in guide_of(CROSSVIEW, looking_at_the_card(*view), wall).notes if "this control" in note]
    assert [expected in note for note in notes] == ([True] if expected else [])
    assert all(isinstance(note, WarningNote) for note in notes)


def test_a_route_names_what_it_cannot_follow():
    shot = directed(moves.Zoom(focal_length=50), moves.Focus(), subjects=[subject()], frames=5)
    assert [word in warnings_of(guide_of(CROSSVIEW, shot)) for word in ("zoom", "subjects", "depth of field")] == [
        1
    ] * 3
    assert "zoom" not in warnings_of(guide_of("Wan 2.2 Fun-Camera", shot))


def test_h3s_controlnet_gets_depth_with_the_warp_behind_each_frames_own_mask():
    shot = directed(moves.Pan(degrees=20), frames=3)
    guide = guide_of("MiniMax H3 ControlNet: depth and warp", shot, mask_margin=0)
    _, middle, last = Reprojector(SCENE, shot)
    assert np.array_equal(guide.mask[1:], [middle.holes, last.holes])
    assert np.array_equal(guide.source, [PHOTO, middle.color, last.color])
    assert np.array_equal(guide.video, guide_of("MiniMax H3 ControlNet: depth", shot).video)


def test_a_box_without_pixels_is_outlined_as_vaces_annotator_does():
    shot = directed(subjects=[subject(position=(0, 0, 4.5), size=(1.01, 1.01, 1))], focal_length=36)
    frame = guide_of("Wan 2.1 VACE: box layout", shot).video[1]
    assert np.flatnonzero(frame[120, :, 0] == 0).tolist() == [154, 155, 156, 259, 260, 261]
    assert np.flatnonzero(frame[:, 208, 0] == 0).tolist() == [66, 67, 68, 171, 172, 173]
    with pytest.raises(InputError, match="needs a subject"):
        guide_of("Wan 2.1 VACE: box layout", directed())


def test_a_masked_subjects_rectangle_fits_its_pixels_and_not_its_box():
    rows, columns = np.indices(DEPTH.shape)
    disc = np.hypot(columns - 300, rows - 120) < 60
    depth = np.where(disc, 2 + np.abs(columns - 300) / 60, 6)  # a wedge, whose box has empty corners near the camera
    still = directed(frames=3)
    scene, box = Scene(PHOTO, depth).subject(still, disc, "wedge")
    moved = box.object_to_world.copy()
    moved[2, 0, 3] -= 0.5
    shot = still.with_subject(replace(box, object_to_world=moved))
    video = guide_of("Wan 2.1 VACE: box layout", shot, scene).video

    points = lens.unproject(shot.intrinsics[0], lens.pixel_centres(*shot.size)[disc], depth[disc])
    for frame, travel in ((1, 0), (2, -0.5)):
        pixels = lens.project(shot.intrinsics[0], points + np.array([travel, 0, 0]))
        assert rectangle(video[frame]) == pytest.approx([*pixels.min(axis=0), *pixels.max(axis=0)], abs=3)


@pytest.mark.parametrize("size", [(832, 480), (480, 832), (1024, 384)])
def test_cameractrl_poses_project_as_the_shot_does(size):
    width, height = size
    shot = directed(moves.Orbit(degrees=30), moves.Zoom(focal_length=60), width=width, height=height)
    rows = np.array(cameractrl_poses(shot.transformed(poses.pose(np.eye(3), (5, 6, 7))), units_per_metre=2))
    # A reader takes fx and fy as shares of a 1280x720 picture, enlarged to cover the frame.
    cover = max(width / 1280, height / 720) * np.array([1280, 720])
    seen = rows[:, 7:].reshape(-1, 3, 4) @ (2 * 0.3, 2 * -0.2, 2 * 3, 1)
    pixels = seen[:, :2] / seen[:, 2:] * rows[:, 1:3] * cover + rows[:, 3:5] * size
    assert pixels == pytest.approx(on_screen(shot, (0.3, -0.2, 3)), abs=1e-4)


def test_the_point_cloud_equals_a_plain_loop_from_far_to_near():
    random = np.random.default_rng(0)
    image, depth = random.integers(0, 255, (24, 32, 3), np.uint8), random.uniform(2, 6, (24, 32))
    depth[0] = 0
    shot = directed(moves.Orbit(degrees=20, distance=4), width=32, height=24, frames=2)
    expected = np.full_like(image, 128)
    points = lens.unproject(shot.intrinsics[0], lens.pixel_centres(32, 24), depth)[1:].reshape(-1, 3)
    distances = poses.transform(poses.invert(shot.camera_to_world[1]), points)[:, 2]
    for index in np.argsort(-distances):
        x, y = np.floor(on_screen(shot, points[index])[1]).astype(int)
        if 0 <= x < 32 and 0 <= y < 24:
            expected[y, x] = image[1:].reshape(-1, 3)[index]
    assert np.array_equal(PointReprojector(Scene(image, depth), shot).view(1).color, expected)


def test_a_subjects_points_move_with_it():
    shot = directed(moves.MoveSubject(right=0.5), subjects=[subject(position=(0, 0, 2))], frames=2)
    columns = np.flatnonzero((PointReprojector(SCENE, shot).view(1).color[120] == RED).all(axis=-1))
    travel = round(shot.intrinsics[0, 0, 0] * 0.5 / 2)
    assert columns.tolist() == list(range(168 + travel, 248 + travel))


def test_crossview_is_given_points_unless_the_scene_has_a_thickness():
    shot, thick = directed(moves.Orbit(degrees=15, distance=2), frames=2), replace(SCENE, thickness=1)
    for scene, view in ((SCENE, PointReprojector(SCENE, shot).view(1)), (thick, Reprojector(thick, shot).view(1))):
        assert np.array_equal(guide_of(CROSSVIEW, shot, scene).video[1], splatted(view.color, view.depth))


def test_a_guide_tilts_into_the_part_of_a_portrait_photo_that_the_first_frame_crops():
    portrait = Scene(np.full((600, 300, 3), 200, np.uint8), np.full((600, 300), 5.0))
    guide = guide_of("Wan 2.1 VACE: warp", directed(moves.Tilt(degrees=15), frames=2), portrait, mask_margin=0)
    assert not guide.mask[1, :, 60:-60].any()


def test_the_cracks_between_points_do_not_count_as_holes():
    shot = directed(moves.Zoom(focal_length=70), frames=2)
    assert PointReprojector(SCENE, shot).view(1).holes.mean() > 0.7
    assert not any("mostly holes" in note for note in guide_of(CROSSVIEW, shot).notes)


@pytest.fixture(scope="module")
def panning_video():
    """Three frames, each of its own grey, of a camera that pans 60°; and that camera."""
    source = directed(moves.Pan(degrees=60, easing="linear"), width=64, height=48, frames=3)
    pictures = np.array([50, 100, 150], np.uint8).repeat(48 * 64 * 3).reshape(3, 48, 64, 3)
    return video_scene(pictures, np.full((3, 48, 64), 4.0), source)[0], source


def turned(shot, degrees):
    turn = poses.pose(poses.from_pan_tilt_roll((degrees, 0, 0)), (0, 0, 0))
    return replace(shot, camera_to_world=shot.camera_to_world @ turn)


def test_crossview_warps_each_frame_of_a_video_and_measures_angles_from_its_camera(panning_video):
    scene, source = panning_video
    guide = guide_of(CROSSVIEW, turned(source, 10), scene)
    assert guide.video[:, 24, 20, 1].tolist() == guide.source[:, 24, 20, 1].tolist() == [50, 100, 150]
    assert (guide.video[:, :, -5:] == MAGENTA).all()
    assert "this control" not in warnings_of(guide)
    assert "goes 50° to the side" in warnings_of(guide_of(CROSSVIEW, turned(source, 50), scene))


def test_a_videos_first_frame_is_masked_where_the_new_camera_sees_past_it(panning_video):
    scene, source = panning_video
    guide = guide_of("Wan 2.1 VACE: warp", turned(source, -10), scene)
    assert guide.mask[0, :, :5].all() and not guide.mask[0, 10:-10, 20:].any()
    assert "only the video's first frame" in warnings_of(guide_of("Wan 2.2 Fun-Camera", source.resampled(5), scene))
