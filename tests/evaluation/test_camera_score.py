import numpy as np
import pytest
from filmed import backwards, motorcycle, moved, reprojected

from gtl_core import moves
from gtl_core.scoring.plot import plot_paths
from gtl_core.scoring.score import score_camera
from gtl_training.synthesis.random_shots import PRESETS
from gtl_training.synthesis.synth import random_footage

DEPTH = motorcycle()[1][None]


@pytest.mark.parametrize("move", [moves.Orbit(degrees=15), moves.Pan(degrees=14), moves.Crane(metres=0.7)], ids=repr)
@pytest.mark.parametrize("depth", [DEPTH, None], ids=["with depth", "without"])
def test_a_reprojected_video_obeys_its_own_shot_and_not_the_reversed_one(move, depth):
    video = reprojected(shot := moved(move))
    assert score_camera(video, shot, depth).rotation_error < 1
    assert score_camera(video, backwards(shot), depth).rotation_error > 10


def test_travel_is_measured_only_with_depth():
    video = reprojected(moved(moves.Dolly(metres=0.4)))
    asked = moved(moves.Dolly(metres=0.8))
    assert score_camera(video, asked, DEPTH).translation_error == pytest.approx(20, abs=1.5)
    blind = score_camera(video, asked)
    assert blind.translation_error is None and blind.shape_error < 2
    assert "not measured" in blind.summary()[1] and "Scale could not be measured" in blind.summary()[2]


def test_a_frozen_video_misses_by_the_whole_move():
    shot = moved(moves.Truck(metres=0.5), moves.Zoom(focal_length=42), frames=33, size=(832, 480))
    score = score_camera(np.stack([motorcycle()[0]] * 9), shot)
    assert score.translation_error == pytest.approx(25, abs=0.1) and score.rotation_error < 0.01
    assert score.zoom_error == pytest.approx(100 * (1 - 1 / score.asked.zoom).mean(), abs=0.1)
    assert "33 frames were spread" in score.notes[-1]
    colors = {tuple(color) for color in plot_paths(score).reshape(-1, 3)[::3].tolist()}
    assert {(0x56, 0xB4, 0xE9), (0xF0, 0xA0, 0x2A)} <= colors


@pytest.mark.parametrize("depth", [DEPTH, None], ids=["with depth", "without"])
def test_a_zoom_does_not_pass_for_the_dolly_that_was_asked(depth):
    score = score_camera(reprojected(moved(moves.Zoom(focal_length=38))), moved(moves.Dolly(metres=0.8)), depth)
    assert score.translation_error == pytest.approx(40) and score.zoom_error > 15


def test_tiny_smooth_videos_that_follow_their_shots_score_within_four_percent():
    clips = [random_footage(PRESETS["miniature"], 5, index) for index in range(6)]
    errors = [score_camera(clip.video, clip.shot, clip.depth[:1]).translation_error for clip in clips]
    assert np.median(errors) < 4
