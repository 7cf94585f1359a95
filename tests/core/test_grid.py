import itertools
from dataclasses import replace

import numpy as np
import pytest
from scipy.ndimage import maximum_filter, minimum_filter
from shots import busy_shot, directed, iou, psnr

from gtl_core import Shot, moves, render_camera_grid
from gtl_core.geometry import boxes, lens, poses
from gtl_core.render.conditions.color_field import anchors, cube_colors
from gtl_core.render.conditions.cubes import visible_cubes
from gtl_core.render.conditions.grid import CHUNK, camera_grid_frames
from gtl_core.shot.window import Window


def test_there_are_269_anchors_over_012_apart():
    positions, _ = anchors()
    gaps = np.abs(positions[:, None] - positions)
    distances = np.linalg.norm(np.minimum(gaps, 1 - gaps), axis=-1) + np.eye(269)
    assert len(positions) == 269 and distances.min() > 0.12


def test_cube_colours_are_equations_1_and_2_over_tiled_anchors():
    positions, colors = anchors()
    tiled = np.concatenate([positions + shift for shift in itertools.product((-1, 0, 1), repeat=3)])
    cells = np.random.default_rng(0).integers(-2000, 2000, (50, 3))
    for cell, color in zip(cells, cube_colors(cells), strict=True):
        distances = np.linalg.norm(tiled - cell * 0.8 / 10 % 1, axis=1)
        nearest = np.argsort(distances)[:10]
        weights = 1 / distances[nearest] - 1 / distances[nearest].max()
        assert color == pytest.approx(weights @ colors[nearest % 269] / weights.sum(), abs=0.51)


@pytest.mark.parametrize("focal_length", [14, 35, 135])
def test_the_cubes_are_the_nearest_300_of_those_in_view(focal_length):
    camera = poses.pose(poses.from_pan_tilt_roll((33, -12, 5)), (1000.317, -0.2291, 7.7433))
    intrinsics = lens.from_focal_length(focal_length, 832, 480)
    cells = np.array(list(itertools.product(range(1235, 1266), range(-15, 16), range(-5, 26))))
    corners = poses.transform(poses.invert(camera), cells[:, None] * 0.8 + boxes.CORNERS * 0.15)
    pixels, distances = lens.project(intrinsics, corners), np.linalg.norm(corners.mean(axis=1), axis=1)
    seen = (corners[..., 2] > 0).all(1) & (pixels.max(1) > 0).all(1) & (pixels.min(1) < (832, 480)).all(1)
    seen &= (distances >= 1.5) & (distances <= 10)
    expected = cells[seen][np.argsort(distances[seen])][:300]
    assert (len(expected) == 300) == (focal_length < 100)
    assert np.array_equal(visible_cubes(camera[None], intrinsics[None], 832, 480).cells.T, expected[::-1])


@pytest.mark.parametrize("size", [(128, 80), (832, 480)])
def test_frames_drawn_one_by_one_are_the_videos(size):
    shot = busy_shot(width=size[0], height=size[1], frames=CHUNK + 5)
    video = render_camera_grid(shot)
    assert np.array_equal(list(camera_grid_frames(shot)), video)
    for frame in (0, 10, CHUNK - 1, CHUNK, CHUNK + 4):
        assert np.array_equal(next(camera_grid_frames(Window.of(shot).only(frame))), video[frame])


@pytest.mark.parametrize("position", [(0, 0, 0), (0.4, -0.4, 0.4), (1.2, 0.075, -3.31)])
def test_each_pixel_shows_the_first_cube_that_its_ray_meets(position):
    """Also from midway between cubes, and from the plane of their faces."""
    cameras = np.stack([np.eye(4), poses.pose(poses.from_pan_tilt_roll((4, -3, 0)), position)])
    shot = replace(Shot.still(400, 120, 2), camera_to_world=cameras)
    cells = visible_cubes(cameras[1:], shot.intrinsics[1:], *shot.size).cells.T
    rays = lens.unproject(shot.intrinsics[1], lens.pixel_centres(*shot.size)) @ cameras[1, :3, :3].T
    depth, expected = np.full((120, 400), np.inf), np.zeros((120, 400, 3), np.uint8)
    for cell, color in zip(cells, cube_colors(cells), strict=True):
        low, high = ((cell * 0.8 + side * 0.075 - position) / rays for side in (-1, 1))
        enters, leaves = np.minimum(low, high).max(axis=-1), np.maximum(low, high).min(axis=-1)
        hit = (enters < leaves) & (enters < depth)
        depth[hit], expected[hit] = enters[hit], color
    is_flat = (maximum_filter(expected, (3, 3, 1)) == minimum_filter(expected, (3, 3, 1))).all(axis=-1)
    assert (is_flat & np.isfinite(depth)).mean() > 0.2
    assert np.array_equal(render_camera_grid(shot)[1][is_flat], expected[is_flat])


def test_the_cube_straight_ahead_has_its_size_and_colour():
    frame = render_camera_grid(Shot.still(832, 480, 1))[0]
    color = cube_colors(np.array([[0, 0, 2]]))[0]
    side = 35 / 36 * 832 * 0.15 / (1.6 - 0.075)
    assert np.array_equal(frame[240, 416], color)
    assert frame[190:290, 416, color.argmax()].sum() / color.max() == pytest.approx(side, abs=0.1)
    assert frame[240, 366:466, color.argmax()].sum() / color.max() == pytest.approx(side, abs=0.1)


@pytest.mark.parametrize("focal_length", [18, 50])
def test_pyrender_draws_the_same(opengl, focal_length):
    shot = busy_shot(width=832, height=480, frames=3, focal_length=focal_length)
    for ours, theirs in zip(render_camera_grid(shot), render_camera_grid(shot, backend="pyrender"), strict=True):
        assert iou(ours.max(axis=-1) > 40, theirs.max(axis=-1) > 40) >= 0.97
        assert psnr(ours, theirs) > 38


def test_a_small_frame_is_a_large_one_averaged():
    large, small = (render_camera_grid(directed(moves.Orbit(), width=s, height=s, frames=2)) for s in (512, 64))
    assert psnr(small, large.reshape(2, 64, 8, 64, 8, 3).mean(axis=(2, 4))) > 28


def test_a_picture_of_one_row_shows_the_cube_ahead():
    row = render_camera_grid(Shot.still(832, 1, 1))[0, 0]
    assert (row[380:452] == cube_colors(np.array([[0, 0, 2]]))).all()


def test_a_lens_that_sees_no_cube_gives_black():
    assert not render_camera_grid(directed(moves.Truck(metres=0.4), focal_length=2000, frames=2))[1].any()
