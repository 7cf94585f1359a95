"""A black or garbled frame is bridged, and named."""

import json

import numpy as np
import pytest
from filmed import errors, in_a_room, moved, reprojected
from gtl_command import gtl

from gtl_core import InputError, moves, save_shot
from gtl_core.formats.video import write_video
from gtl_core.perception.cameras.solvers import solve_camera
from gtl_core.perception.cameras.tracked import Priors
from gtl_core.perception.models import Models

SHAKY = moved(moves.Pan(degrees=8), moves.Handheld(metres=0, frequency=3), frames=17)
SPOILT = {
    "black": lambda frames: 0 * frames,
    "white": lambda frames: 0 * frames + 255,
    "noise": lambda frames: np.random.default_rng(0).integers(256, size=frames.shape),
    "another picture": lambda frames: frames[:, ::-1],
}


@pytest.fixture(scope="module")
def shaky():
    return reprojected(SHAKY)


def spoilt(video, frames, kind="black"):
    video = video.copy()
    video[frames] = SPOILT[kind](video[frames])
    return video


def solved(video, **known):
    return solve_camera(video, "tracks", Priors(**known), Models())


@pytest.mark.parametrize(
    ("frames", "kind"),
    [*(([8], kind) for kind in SPOILT), ([0], "black"), ([0], "noise"), ([1, 15, 16], "black"), ([6, 7, 8], "black")],
    ids=str,
)
def test_the_pan_is_found_across_unusable_frames(shaky, frames, kind):
    solve = solved(spoilt(shaky, frames, kind), intrinsics=SHAKY.intrinsics)
    good = np.setdiff1d(range(17), frames)
    assert errors(solve.shot(16, 0).cut(good), SHAKY.cut(good))[1] < 0.1 and not solve.is_doubtful
    assert errors(solve, SHAKY)[1] < 1
    assert f" {', '.join(map(str, frames))}, so the camera was bridged" in solve.notes[-1]


def test_travel_keeps_its_metres_across_a_black_frame():
    room = in_a_room(shot := moved(moves.Orbit(degrees=15)))
    translation, rotation = errors(
        solved(spoilt(room.video, [4]), intrinsics=shot.intrinsics, depth=room.depth[:1]), shot
    )
    assert translation < 2 and rotation < 0.3


@pytest.mark.parametrize(("frames", "kind"), [(range(5, 12), "black"), (range(9, 17), "another picture")])
def test_a_long_gap_or_a_cut_is_not_bridged(shaky, frames, kind):
    with pytest.raises(InputError, match=f"cannot be followed at frame {frames[0]}"):
        solved(spoilt(shaky, list(frames), kind))


def test_the_command_scores_such_a_take_and_names_the_frame(shaky, tmp_path, capsys):
    write_video(spoilt(shaky, [8]), tmp_path / "take.mp4", 16)
    save_shot(SHAKY, tmp_path / "shot.json")
    assert gtl("eval", tmp_path / "take.mp4", tmp_path / "shot.json", "--out", tmp_path / "out") == 0
    [clip] = json.loads((tmp_path / "out" / "report.json").read_bytes())["clips"]
    assert clip["verdict"]["obeyed"] and clip["metrics"]["camera_rotation_error"]["value"] < 0.15
    assert "unusable in frame 8" in clip["notes"][-1] and "unusable in frame 8" in capsys.readouterr().out
