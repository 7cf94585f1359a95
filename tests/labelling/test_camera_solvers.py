import numpy as np
import pytest
from filmed import SIZE, errors, in_a_room, motorcycle, moved, reprojected

from gtl_core import InputError, moves
from gtl_core.perception.cameras import colmap, solvers
from gtl_core.perception.cameras.solvers import solve_camera
from gtl_core.perception.cameras.tracked import Priors
from gtl_core.perception.catalogue import is_installed
from gtl_core.perception.models import Models

needs_colmap = pytest.mark.skipif(not is_installed("colmap"), reason="pycolmap is not installed")


def solved(video, solver="tracks", **known):
    return solve_camera(video, solver, Priors(**known), Models())


def test_a_pan_gives_its_angle_and_its_lens():
    shot = moved(moves.Pan(degrees=20), moves.Tilt(degrees=-5), focal_length=24)
    solve = solved(in_a_room(shot).video)
    assert solve.method == "rotation and zoom" and solve.metric
    assert errors(solve, shot)[0] == 0 and errors(solve, shot)[1] < 0.3
    assert solve.lenses[:, 0, 0] == pytest.approx(shot.intrinsics[:, 0, 0], rel=0.03)


def test_a_zoom_is_not_taken_for_a_dolly():
    shot = moved(moves.Zoom(focal_length=42))
    solve = solved(in_a_room(shot).video)
    assert not solve.camera_to_world[:, :3, 3].any()
    assert solve.shot(16, 0).zoom == pytest.approx(shot.zoom, rel=0.01)
    assert "assumed 35 mm" in solve.notes[-1]


def test_a_still_camera_ignores_what_crosses_the_picture():
    video = np.stack([motorcycle()[0]] * 9)
    for index, frame in enumerate(video):
        frame[40:100, 20 + 6 * index : 70 + 6 * index] = motorcycle()[0][60:120, 100:150]
    translation, rotation = errors(solved(video), moved())
    assert translation == 0 and rotation < 0.02


@pytest.fixture(scope="module")
def orbit():
    return in_a_room(moved(moves.Orbit(degrees=20), moves.Dolly(metres=0.4)))


@pytest.mark.parametrize("maps", [1, 9])
def test_depth_of_one_frame_or_of_all_gives_metres(orbit, maps):
    solve = solved(orbit.video, depth=orbit.depth[:maps])
    translation, rotation = errors(solve, orbit.shot)
    assert solve.metric and translation < 3 and rotation < 0.6


def test_without_depth_the_solve_is_marked(orbit):
    solve = solved(orbit.video, intrinsics=orbit.shot.intrinsics)
    assert not solve.metric and "Scale could not be measured" in solve.notes[-1]
    assert errors(solve, orbit.shot)[1] < 0.6


def test_a_dolly_zoom_is_told_apart_into_both():
    shot = moved(moves.DollyZoom(metres=-1), frames=13)
    solve = solved(reprojected(shot), depth=motorcycle()[1][None], intrinsics=shot.intrinsics[0])
    assert errors(solve, shot)[0] < 6  # a zoom alone would miss by 50
    assert solve.shot(16, 0).zoom[-1] == pytest.approx(shot.zoom[-1], rel=0.03)


def test_blank_and_single_frames_are_refused_with_the_cause():
    with pytest.raises(InputError, match="cannot be followed at frame 1"):
        solved(np.zeros((4, *SIZE[::-1], 3), np.uint8))
    with pytest.raises(InputError, match="needs 2 or more"):
        solved(motorcycle()[0][None])


@needs_colmap
def test_colmap_solves_a_long_move_and_the_tracks_bear_it_out():
    shot = moved(moves.Truck(metres=0.5), frames=6, size=(384, 216))
    moving = np.zeros((6, 216, 384), bool)
    moving[:, :40, :40] = True
    known = {"intrinsics": shot.intrinsics, "depth": motorcycle(shot.size)[1][None], "moving": moving}
    solve = solved(reprojected(shot), "colmap", **known)
    translation, rotation = errors(solve, shot)
    assert solve.method == "COLMAP" and solve.metric and translation < 3 and rotation < 0.5
    assert not solve.is_doubtful


@needs_colmap
def test_colmap_says_that_it_needs_travel():
    with pytest.raises(InputError, match="placed 0 of 3 frames"):
        solved(np.stack([motorcycle()[0]] * 3), "colmap")


def test_colmaps_poses_are_refused_if_it_kept_no_points(monkeypatch):
    found = {"frames": np.arange(3), "world_to_camera": np.tile(np.eye(3, 4), (3, 1, 1)), "sightings": np.array([])}
    monkeypatch.setattr(colmap, "check_installed", lambda name: None)
    monkeypatch.setattr(colmap, "_run", lambda *_: found)
    with pytest.raises(InputError, match="kept no points"):
        solved(np.stack([motorcycle()[0]] * 3), "colmap")


def test_the_default_solver_works_without_colmap(orbit, monkeypatch):
    monkeypatch.setattr(solvers, "is_installed", lambda name: False)
    assert solved(orbit.video, "geometric", intrinsics=orbit.shot.intrinsics).method == "tracked points"
