import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import ConvexHull
from shots import busy_shot, directed, iou, psnr

from gtl_core import Shot, moves, render_camera_grid
from gtl_core.geometry import boxes, lens, poses
from gtl_core.render.conditions import raster
from gtl_core.render.conditions.color_field import anchors, cube_colors
from gtl_core.render.conditions.cubes import visible_cubes
from gtl_core.render.conditions.grid import camera_grid_frames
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
    assert np.array_equal(visible_cubes(camera, intrinsics, 832, 480), expected[::-1])


def painted(polygon):
    picture = np.zeros((100, 100), np.uint8)
    outlines, _ = raster.shapes(polygon.T[..., None])
    raster.paint(picture, outlines, np.full((len(outlines), 1), 255))
    return picture


@given(st.floats(6, 40), st.floats(0, 90), st.floats(0, 1))
def test_a_painted_shape_has_its_area_and_its_place(size, angle, shift):
    points = (boxes.CORNERS @ poses.from_pan_tilt_roll((angle, angle / 2, angle / 3)))[:, :2] * size + 50 + shift
    hull = ConvexHull(points)
    picture = painted(points[hull.vertices])
    assert picture.sum() / 255 == pytest.approx(hull.volume, abs=0.15 * hull.area)  # within 0.15 px all round
    centre = (lens.pixel_centres(100, 100) * picture[..., None]).sum(axis=(0, 1)) / picture.sum()
    assert centre == pytest.approx([50 + shift] * 2, abs=0.15)


@pytest.mark.parametrize("side", [9.3, 20.0, 41.77])
def test_a_level_square_has_its_four_sides_in_place_wherever_it_falls_between_pixels(side):
    for shift in np.arange(0, 1, 1 / 23):
        square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * side / 2 + 50 + shift
        coverage = painted(square) / 255
        for line in (coverage[50], coverage[:, 50]):
            assert line.sum() == pytest.approx(side, abs=0.1)
            assert [50 - line[:50].sum(), 50 + line[50:].sum()] == pytest.approx(square[::2, 0], abs=0.08)


def test_a_turned_shape_is_close_to_the_share_of_each_pixel_that_it_covers():
    points = (boxes.CORNERS @ poses.from_pan_tilt_roll((30, 20, 10)))[:, :2] * 40 + 50.3
    polygon = points[ConvexHull(points).vertices]
    assert psnr(painted(polygon), 255 * raster.coverage_plainly(polygon, 100, 100, samples=8)) > 36


def test_frames_drawn_one_by_one_are_the_videos():
    shot = busy_shot(frames=11)
    video = render_camera_grid(shot)
    assert np.array_equal(list(camera_grid_frames(shot)), video)
    assert np.array_equal(next(camera_grid_frames(Window.of(shot).only(10))), video[10])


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
        assert psnr(ours, theirs) > 36


def test_a_small_frame_is_a_large_one_averaged():
    large, small = (render_camera_grid(directed(moves.Orbit(), width=s, height=s, frames=2)) for s in (512, 64))
    assert psnr(small, large.reshape(2, 64, 8, 64, 8, 3).mean(axis=(2, 4))) > 28


def test_a_lens_that_sees_no_cube_gives_black():
    assert not render_camera_grid(directed(moves.Truck(metres=0.4), focal_length=2000, frames=2))[1].any()
