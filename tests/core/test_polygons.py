import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import ConvexHull
from shots import psnr

from gtl_core.geometry import boxes, lens, poses
from gtl_core.render.conditions.polygons import Polygons, paint, paint_plainly

SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2


def painted(outlines, colors=((255, 255, 255),), numbers=(0,), size=100, painter=paint):
    """The last outline is the nearest. The pictures start grey, so that a pixel left out would show."""
    pictures = np.full((max(numbers) + 1, size, size, 3), 77, np.uint8)
    layers = np.arange(len(outlines))[::-1]
    painter(pictures, Polygons(np.transpose(outlines), np.array(colors, np.uint8), layers, np.array(numbers)))
    return pictures


def coverage(outline):
    return painted([outline])[0, ..., 0] / 255


def cube_outline(angles):
    points = (boxes.CORNERS @ poses.from_pan_tilt_roll(angles))[:, :2]
    return points[ConvexHull(points).vertices]


@given(st.floats(6, 40), st.floats(0, 90), st.floats(0, 1))
def test_a_painted_shape_has_its_area_and_its_place(size, angle, shift):
    outline = cube_outline((angle, angle / 2, angle / 3)) * size + 50 + shift
    hull, shares = ConvexHull(outline), coverage(outline)
    assert shares.sum() == pytest.approx(hull.volume, abs=0.05 * hull.area)  # within 0.05 px all round
    centre = (lens.pixel_centres(100, 100) * shares[..., None]).sum(axis=(0, 1)) / shares.sum()
    assert centre == pytest.approx([50 + shift] * 2, abs=0.1)


@pytest.mark.parametrize("side", [9.3, 16.0, 20.0, 41.77])
def test_a_level_square_has_its_four_sides_in_place_wherever_it_falls_between_pixels(side):
    for shift in (*np.arange(0, 1, 1 / 23), 0.5 - 1e-9, 0.5, 0.5 + 1e-9):
        square = SQUARE * side + 50 + shift
        shares = coverage(square)
        for line in (shares[50], shares[:, 50]):
            assert [50 - line[:50].sum(), 50 + line[50:].sum()] == pytest.approx(square[::2, 0], abs=0.01)


@pytest.mark.parametrize("degrees", [0.3, 3, 12, 25])
def test_every_row_and_column_between_sloping_sides_has_the_true_width(degrees):
    shares = coverage(SQUARE @ poses.from_pan_tilt_roll((0, 0, degrees))[:2, :2] * 60 + 50.3)
    width = 60 / np.cos(np.radians(degrees))
    assert shares[40:60].sum(axis=1) == pytest.approx(width, abs=0.01)
    assert shares[:, 40:60].sum(axis=0) == pytest.approx(width, abs=0.01)


def test_overlapping_shapes_are_close_to_the_plain_version():
    """They range from narrower than a run to wider than the picture, and some lie across its borders or beyond them."""
    random = np.random.default_rng(0)
    sizes = np.geomspace(200, 4, 36)
    outlines = [cube_outline(random.uniform(10, 35, 3)) * size + random.uniform(-20, 120, 2) for size in sizes]
    outlines[::2] = [outline[::-1] for outline in outlines[::2]]
    scene = outlines, random.integers(0, 256, (36, 3)), np.arange(36) % 3
    for ours, plain in zip(painted(*scene), painted(*scene, painter=paint_plainly), strict=True):
        assert psnr(ours, plain) > 44


def test_a_shape_stays_in_its_own_picture():
    pictures = painted([SQUARE * 1e6], numbers=(1,))
    assert not pictures[0].any() and (pictures[1] == 255).all()


def test_a_level_edge_that_wavers_about_a_row_of_centres_spills_nowhere():
    shares = coverage(np.array([(20, 20.496), (30, 20.504), (40, 20.496), (40, 60), (20, 60)]))
    assert (shares[21:60, 20:40] == 1).all()
    shares[20:60, 20:40] = 0
    assert not shares.any()


@pytest.mark.parametrize("size", [2, 100])
def test_no_polygon_gives_black(size):
    pictures = np.ones((1, size, size, 3), np.uint8)
    paint(pictures, Polygons(np.empty((2, 6, 0)), np.empty((0, 3), np.uint8), np.empty(0, int), np.empty(0, int)))
    assert not pictures.any()
