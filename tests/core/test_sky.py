"""Infinite depth is sky, and zero or NaN is unknown, by whichever door the depth comes in."""

import numpy as np
import pytest

from gtl_core import Plan, Scene, moves, render_take, reproject
from gtl_core.scene.depth import Depth

BLUE, BROWN = (90, 150, 240), (120, 80, 40)
PHOTO = np.repeat(np.array([BLUE, BROWN], np.uint8), 32, axis=0)[:, None].repeat(96, axis=1)
SHOT = Plan(width=96, height=64, frames=3, moves=[moves.Truck(metres=0.2)]).bake()


def depth_with_top(value):
    return np.repeat(np.array([value, 4], np.float32), 32)[:, None].repeat(96, axis=1)


def test_infinite_depth_is_sky_through_every_door():
    depth = depth_with_top(np.inf)
    video, holes = reproject(PHOTO, depth, SHOT)
    takes = [render_take(scene, SHOT) for scene in (Scene(PHOTO, depth), Scene.of(PHOTO, Depth(depth[None])))]
    assert not holes[:, :30, :90].any() and np.array_equal(*takes)
    assert all((each[:, :30, :90] == BLUE).all() for each in (video, *takes))


def test_the_sky_lies_behind_the_farthest_mountain():
    depth = depth_with_top(np.inf)
    depth[40:] = 5000
    assert Scene(PHOTO, depth).depth[0, 0] >= 5000


@pytest.mark.parametrize("unknown", [0, np.nan])
def test_zero_and_nan_are_unknown(unknown):
    assert reproject(PHOTO, depth_with_top(unknown), SHOT)[1][1:, :30].all()
