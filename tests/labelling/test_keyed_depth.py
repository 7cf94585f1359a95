"""A network's depth of a clip, from its key frames, against ray-cast depth."""

import numpy as np
import pytest
from filmed import in_a_room, moved

from gtl_core import BoxTrack, moves
from gtl_core.geometry import poses
from gtl_core.perception.cameras.scale import agreeing_with
from gtl_core.perception.cameras.solvers import solve_camera
from gtl_core.perception.cameras.tracked import Priors
from gtl_core.perception.depth import DepthNetwork, estimate_depth
from gtl_core.perception.models import Models


def keyed(video, maps):
    """The network has these answers, and no more."""
    answers = iter(maps)
    return estimate_depth(DepthNetwork("given", True, lambda *_: (next(answers), None)), video, keyed=True).metres


def test_depth_follows_the_picture_between_key_frames():
    subject = BoxTrack(poses.pose(np.eye(3), np.linspace((-0.4, 0, 2.2), (0.4, 0, 2.2), 9)), (0.7, 0.9, 0.5))
    room = in_a_room(moved(moves.Pan(degrees=-8)).with_subject(subject))
    carried, faded = keyed(room.video, room.depth[::8]), np.linspace(*room.depth[::8], 9)
    carried_miss, faded_miss = ((np.abs(each / room.depth - 1) > 0.1).mean() for each in (carried, faded))
    assert carried_miss < faded_miss / 3, (carried_miss, faded_miss)


def test_sky_stays_sky_and_what_one_key_frame_lacks_comes_from_the_other():
    video = np.random.default_rng(0).integers(255, size=(1, 32, 32, 3), dtype=np.uint8).repeat(3, axis=0)
    maps = np.array([(np.inf, 0, np.nan, 2), (np.inf, 3, 0, 6)], np.float32).repeat(8, axis=1)[:, None].repeat(32, 1)
    assert keyed(video, maps)[1, 16, 4::8] == pytest.approx([np.inf, 3, np.nan, 3], nan_ok=True)


@pytest.mark.parametrize("move", [moves.Pan(degrees=5), moves.Truck(metres=0.5)], ids=["pan", "truck"])
def test_the_solved_points_take_the_flicker_out(move):
    room = in_a_room(moved(move, frames=5))
    flickering = room.depth * np.array([1, 1.15, 0.9, 1.1, 0.87])[:, None, None]
    steady = agreeing_with(solve_camera(room.video, "tracks", Priors(depth=flickering), Models()), flickering)
    scales = np.median(steady / room.depth, axis=(1, 2))
    assert np.ptp(scales) < 0.03 and scales.mean() == pytest.approx(1, abs=0.05)


def test_a_key_frame_that_the_network_takes_for_another_world_is_brought_back():
    floor = np.tile(np.linspace(2, 8, 32, dtype=np.float32)[:, None], (1, 32))
    depth = keyed(np.zeros((17, 32, 32, 3), np.uint8), [floor, 3 * floor**1.3, floor])
    assert depth == pytest.approx(np.stack([floor] * 17), rel=0.01)
