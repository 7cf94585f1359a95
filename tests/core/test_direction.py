"""Presets, judged on the frames that they film and by projecting points through their shots."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
from photos import room_depth

from gtl_core import PRESETS, InputError, Scene, direct, fit_to_model, load_shot, moves, render_take, save_shot
from gtl_core.direction.director import Direction, directed, plan_of
from gtl_core.geometry import lens, poses
from gtl_core.guidance.drawing import Views
from gtl_core.shot.chain import warnings_of, with_move
from gtl_training.photograph import motorcycle

ALONE = ["push in", "pull out", "arc left", "truck right", "crane up", "pan left", "dutch angle", "dolly zoom in"]
ON_PHOTOS = [name for name in PRESETS if not PRESETS[name].for_clips]
TANK, SHELVES = (0.55, 0.38), (0.88, 0.2)


@pytest.fixture(scope="module")
def garage():
    return motorcycle().fitted(296, 200)


def place_in(shot, scene, at):
    """(T, 2): where each frame shows this point of the photo, as shares of its sides."""
    seen = poses.transform(poses.invert(shot.camera_to_world), scene.point(shot, *at)[0])
    return lens.project(shot.intrinsics, seen) / shot.size


def test_there_are_thirty_moves_and_none_warns_with_or_without_a_model(garage):
    assert sum(PRESETS[name].alone > 0 for name in ON_PHOTOS) >= 30
    for name in ON_PHOTOS:
        for model in ("wan2.2", None) if PRESETS[name].alone else ("wan2.2",):
            assert not warnings_of(direct(garage, name, model=model, seconds=1)), name


@pytest.mark.parametrize("name", ALONE)
def test_a_move_is_plainly_visible_and_small(garage, name):
    shot = direct(garage, name, seconds=1).resampled(2)
    first, last = (cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY) for frame in render_take(garage, shot, 0))
    flow = cv2.DISOpticalFlow_create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM).calc(first, last, None)
    assert 0.02 < np.quantile(np.linalg.norm(flow, axis=-1), 0.75) / shot.width < 0.15


@pytest.mark.parametrize("name", ["arc right", "push in", "crane up", "zoom in", "sway loop"])
def test_the_clicked_subject_keeps_its_place_in_the_pictures(garage, name):
    shot = direct(garage, name, at=TANK, seconds=1)
    assert np.ptp(place_in(shot, garage, TANK), axis=0).max() < 0.02
    if name != "zoom in":
        first, later = render_take(garage, shot.cut([0, 17]), 0)
        x, y = (place_in(shot, garage, TANK)[0] * shot.size).round().astype(int)
        match = cv2.matchTemplate(later, first[y - 9 : y + 10, x - 9 : x + 10], cv2.TM_CCOEFF_NORMED)
        assert np.hypot(*np.subtract(cv2.minMaxLoc(match)[3], (x - 9, y - 9))) < 0.02 * shot.width


def test_a_push_travels_straight_at_the_click(garage):
    shot = direct(garage, "push in", at=(0.2, 0.55))
    travel, sight = shot.camera_to_world[-1, :3, 3], garage.point(shot, 0.2, 0.55)[0]
    assert travel @ sight / np.linalg.norm(travel) / np.linalg.norm(sight) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("focal_length", [None, 30])
@pytest.mark.parametrize("name", ["pull out", "arc left", "truck right", "tilt up", "zoom out", "handheld"])
def test_the_crop_is_just_enough_to_hide_the_border(name, focal_length):
    photo = np.pad(np.zeros((158, 238, 3), np.uint8), ((1, 1), (1, 1), (0, 0)), constant_values=255)
    intrinsics = focal_length and lens.of_photo(focal_length, 240, 160)
    scene = Scene(photo, room_depth(240, 160, 233, -10), intrinsics)
    shot = direct(scene, name, seconds=0.4)
    border = render_take(scene, shot, 0).max(axis=(0, 3)) > 100
    assert not border[3:-3, 3:-3].any()
    less = 1 + 0.85 * (shot.crop - 1)
    wider = replace(shot, crop=less, intrinsics=lens.magnify(shot.intrinsics, less / shot.crop, shot.size, shot.size))
    assert render_take(scene, wider, 0).max() > 100


@pytest.mark.parametrize("name", ["arc left", "push in", "rack focus", "handheld"])
@pytest.mark.parametrize("scale", [0.2, 40])
def test_the_depths_scale_changes_nothing_on_screen(garage, name, scale):
    scaled = replace(garage, depth=garage.depth * scale)
    one, other = (direct(scene, name, at=TANK, seconds=1) for scene in (garage, scaled))
    assert place_in(other, scaled, SHELVES) == pytest.approx(place_in(one, garage, SHELVES), abs=0.002)
    if name == "rack focus":
        assert other.bokeh_strength / scale == pytest.approx(one.bokeh_strength, rel=0.12)


def test_focus_goes_from_the_subject_to_the_second_click_and_shows(garage):
    shot = direct(garage, "rack focus", at=TANK, focus=SHELVES, seconds=1)
    near, far = (garage.point(shot, *place)[1] for place in (TANK, SHELVES))
    assert shot.focus_distance[[0, -1]] == pytest.approx([near, far], rel=0.05)
    first, last = (cv2.Laplacian(frame, cv2.CV_32F) for frame in render_take(garage, shot.cut([0, 24]), 0))
    tank, shelves = np.s_[66:86, 150:180], np.s_[30:50, 245:275]
    assert first[tank].std() > 2 * last[tank].std() and last[shelves].std() > 2 * first[shelves].std()


@pytest.mark.parametrize("name", ["sway loop", "circle loop", "zoom loop"])
def test_a_loop_ends_where_it_began(garage, name):
    cameras = direct(garage, name).camera_to_world
    assert cameras[-1] == pytest.approx(cameras[0], abs=1e-5) and np.ptp(cameras[:, :3, 3], axis=0).max() > 0.1


@pytest.mark.parametrize(("model", "area"), [("wan2.2", 832 * 480), ("ltx-2.3", 1280 * 704), ("minimax-h3", 864 * 480)])
def test_a_model_gets_a_larger_move_from_the_whole_photo_in_its_own_format(garage, model, area):
    shot, alone = direct(garage, "arc left", model=model), direct(garage, "arc left")
    fitted = fit_to_model(shot, model)
    assert shot.width * shot.height == pytest.approx(area, rel=0.04)
    assert (fitted.size, fitted.frames, fitted.fps, shot.crop) == (shot.size, shot.frames, shot.fps, 1)
    assert shot.chain.moves[0].degrees < 2 * alone.chain.moves[0].degrees < 0
    assert 0.25 < Views(garage, shot.resized(296, 200)).view(shot.frames - 1).holes.mean() < 0.45


def test_the_amount_and_the_easing_are_obeyed(garage):
    usual, doubled = direct(garage, "arc left"), direct(garage, "arc left", amount=2, easing="linear")
    pans = [poses.to_pan_tilt_roll(shot.camera_to_world[:, :3, :3])[:, 0] for shot in (usual, doubled)]
    assert pans[1] == pytest.approx(np.linspace(0, 2 * pans[0][-1], usual.frames))


def test_a_drag_to_the_right_takes_the_near_side_of_things_right(garage):
    shot = directed(garage, Direction(preset="locked off", at=TANK, end=(0.2, 0))).shot
    assert np.diff(place_in(shot, garage, SHELVES)[[0, -1], 0]) < -0.01


@pytest.mark.parametrize("first", ["push in", "zoom out", "rack focus"])
def test_one_preset_follows_another_and_leaves_it_as_it_was(garage, first):
    earlier = direct(garage, first, at=TANK, seconds=1)
    both = direct(garage, "arc left", at=TANK, seconds=2, after=earlier)
    assert both.frames == 73 and not warnings_of(both)
    assert both.camera_to_world[:25] == pytest.approx(earlier.camera_to_world)
    assert both.focal_length[:25] / both.crop == pytest.approx(earlier.focal_length / earlier.crop)
    assert np.ptp(place_in(both, garage, TANK)[24:], axis=0).max() < 0.005


@pytest.mark.parametrize("known_lens", [True, False])
def test_its_shot_is_an_ordinary_one(garage, tmp_path, known_lens):
    scene = garage if known_lens else replace(garage, intrinsics=None)
    shot = direct(scene, "pull out", focus=SHELVES, seconds=0.1)
    frames = render_take(scene, shot)
    assert shot.crop > 1.1 and scene.matched(shot)[0] is shot
    save_shot(shot, tmp_path / "baked.json")
    save_shot(plan_of(shot), tmp_path / "plan.json")
    for again in (load_shot(tmp_path / "baked.json"), load_shot(tmp_path / "plan.json"), scene.shot(plan_of(shot))):
        assert np.abs(render_take(scene, again).astype(int) - frames).mean() < 0.1
    assert with_move(shot, moves.Roll(degrees=5)).crop == shot.crop


def test_a_stored_shot_with_a_crop_opens():
    shot = load_shot(Path(__file__).parents[1] / "samples" / "shot-plan-v2.json")
    assert shot.crop == 1.25 and shot.focal_length == pytest.approx(50)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"preset": "orbit left"}, "Only a video model"),
        ({"preset": "swoop"}, "no move named 'swoop'.*push in"),
        ({"preset": "push in", "at": (120, 80)}, "at.0"),
        ({"preset": "push in", "amount": float("nan")}, "amount"),
        ({"preset": "push in", "model": "sora"}, "no model family"),
    ],
)
def test_what_cannot_be_filmed_is_refused(garage, arguments, message):
    with pytest.raises(InputError, match=message):
        direct(garage, **arguments)


def test_a_flat_picture_moves_but_cannot_pull_focus(garage):
    flat = Scene.of(garage.image, 5)
    assert direct(flat, "push in").camera_to_world[-1, 2, 3] > 0.5
    with pytest.raises(InputError, match="equally far"):
        direct(flat, "rack focus")


def test_with_no_click_the_subject_is_the_thing_before_the_wall():
    photo, depth = np.full((120, 200, 3), 150, np.uint8), room_depth(200, 120, 194, 0)
    photo[30:110, 125:150], depth[30:110, 125:150] = (200, 40, 40), 3
    x, y = directed(Scene(photo, depth), Direction()).at
    assert 125 < 200 * x < 150 and 30 < 120 * y < 70
