"""A loop's last frame is its first, in pose and in speed."""

import numpy as np
import pytest
from shots import directed, subject

from gtl_core import moves
from gtl_core.geometry import poses
from gtl_core.shot.loop import closed_loop

WALKER = subject(position=(0, 0, 4))
SHOTS = {
    "a whole orbit": [moves.Orbit(degrees=360, easing="linear")],
    "nearly a whole orbit": [moves.Orbit(degrees=345, easing="ease in")],
    "a pan": [moves.Pan(degrees=40, easing="linear")],
    "handheld": [moves.Handheld()],
    "lens and subject": [
        moves.Zoom(focal_length=70),
        moves.Focus(distance=2),
        moves.RackFocus(distance=6),
        moves.MoveSubject(subject=WALKER.name, right=2, easing="linear"),
    ],
}


@pytest.mark.parametrize("name", SHOTS)
def test_it_ends_as_it_begins(name):
    loop, _ = closed_loop(directed(*SHOTS[name], subjects=[WALKER], frames=401))
    tracks = loop.camera_to_world, loop.intrinsics, loop.focus_distance, loop.objects[0].object_to_world
    for track in (track for track in tracks if track is not None):
        assert track[-1] == pytest.approx(track[0], abs=1e-9)
        # Played twice, it changes speed at the join no more than it does elsewhere.
        jerks = np.abs(np.diff(np.concatenate([track[:-1], track]), 2, axis=0)).reshape(799, -1).max(axis=1)
        assert jerks[399] <= 1.2 * np.delete(jerks, 399).max() + 1e-9


def test_a_path_that_is_closed_already_is_kept():
    shot = directed(*SHOTS["a whole orbit"], frames=161)
    loop, notes = closed_loop(shot)
    assert notes == [] and loop.camera_to_world == pytest.approx(shot.camera_to_world, abs=2e-3)


def test_an_open_move_goes_all_the_way_out_and_back_and_closing_it_again_changes_nothing():
    loop, notes = closed_loop(directed(*SHOTS["a pan"], frames=81))
    assert poses.to_pan_tilt_roll(loop.camera_to_world[[0, 40, 80], :3, :3])[:, 0] == pytest.approx(
        [0, 40, 0], abs=1e-6
    )
    assert "the camera" in notes[0] and closed_loop(loop)[1] == []


def test_a_bent_path_is_noted_with_its_size():
    (note,) = closed_loop(directed(moves.Pan(degrees=350), frames=81))[1]
    assert note.kind == "note" and "up to 10.0°" in note
