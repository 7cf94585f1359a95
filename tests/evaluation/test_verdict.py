"""No take that disobeyed scores as perfect, and the best of several is picked."""

import json
from pathlib import Path

import numpy as np
import pytest
from filmed import backwards, motorcycle, moved, reprojected
from gtl_command import gtl

from gtl_core import InputError, Scene, fit_to_model, metrics, moves, save_shot
from gtl_core.formats.video import write_video
from gtl_core.notes import WarningNote
from gtl_core.scoring.score import score_camera
from gtl_core.scoring.takes import count_takes, rank_takes
from gtl_core.scoring.verdict import verdict_on
from gtl_training.evaluation.report import Report

PHOTO, DEPTH = motorcycle()
FROZEN = np.stack([PHOTO] * 9)
PAN, DOLLY = moves.Pan(degrees=20), moves.Dolly(metres=0.8)


@pytest.mark.parametrize(
    ("asked", "achieved", "words"),
    [
        ([PAN], [moves.Pan(degrees=19)], "Obeyed."),
        ([PAN], [moves.Pan(degrees=15)], "Roughly obeyed. By frame 8 it has panned 15.0° right, where 20.0° right was"),
        ([PAN], [moves.Pan(degrees=-20)], "Did not obey. By frame 8 it has panned 20.0° left, where 20.0° right was"),
        ([], [moves.Tilt(degrees=9)], "Did not obey. By frame 8 it has tilted 9.0° up, which was not asked for."),
        ([moves.Pan(degrees=1)], [], "Did not obey. By frame 8 it has not panned, where 1.0° right was asked for."),
        ([moves.Dolly(metres=0.06)], [], "Did not obey. By frame 8 it has not moved, where 0.06 m forward was"),
        ([], [moves.Pedestal(metres=0.5)], "Did not obey. By frame 8 it has moved 0.50 m up, which was not"),
        ([], [moves.Zoom(focal_length=42)], "Did not obey. By frame 8 it has zoomed 50% in, which was not"),
    ],
)
def test_the_verdict_says_what_the_camera_did(asked, achieved, words):
    assert str(verdict_on(moved(*asked), moved(*achieved), metric=True, doubtful=False)).startswith(words)


def test_a_doubtful_take_never_counts_as_obeying_and_ranks_between_the_sure_ones():
    def verdict(degrees, doubtful):
        return verdict_on(moved(PAN), moved(moves.Pan(degrees=degrees)), True, doubtful)

    assert not verdict(20, True).obeyed and str(verdict(20, True)).startswith("Cannot be judged.")
    assert verdict(15, False).rank < verdict(20, True).rank < verdict(0, False).rank


def test_without_depth_the_verdict_says_at_what_distance_a_short_move_would_be_right():
    verdict = verdict_on(moved(DOLLY), moved(moves.Dolly(metres=0.08)), metric=False, doubtful=False)
    assert "was not measured" in str(verdict) and "if the scene is about 30.0 m away" in str(verdict)


@pytest.mark.parametrize("share", [1, 0.4])
def test_travel_that_was_not_measured_is_not_obeyed(share):
    take = reprojected(moved(moves.Dolly(metres=0.8 * share)))
    blind, measured = (rank_takes([take], moved(DOLLY), scene) for scene in (None, Scene(PHOTO, DEPTH)))
    assert blind.score.verdict.grade == "Distance not measured" and not blind.score.verdict.obeyed
    assert not any("obeyed" in note.text.lower() or isinstance(note, WarningNote) for note in blind.notes)
    assert measured.score.verdict.grade == ("Obeyed" if share == 1 else "Did not obey")


def test_the_command_says_as_the_node_does_that_a_shot_was_cropped_and_spread(tmp_path):
    shot = moved(frames=5, size=(144, 144))
    write_video(FROZEN[:3], tmp_path / "take.mp4", 16)
    save_shot(shot, tmp_path / "shot.json")
    assert gtl("eval", tmp_path / "take.mp4", tmp_path / "shot.json", "--out", tmp_path / "out") == 0
    [clip] = Report.model_validate_json((tmp_path / "out" / "report.json").read_bytes()).clips
    assert clip.notes == tuple(map(str, rank_takes([FROZEN[:3]], shot).score.notes))
    assert "the shot was cropped" in clip.notes[-2] and "5 frames were spread" in clip.notes[-1]


def test_a_take_that_a_model_held_to_its_length_obeys_the_shot_from_before_fitting():
    shot = moved(moves.Pan(degrees=12, easing="linear"), frames=7)
    fitted = fit_to_model(shot, "ltx-2.3")
    score = score_camera(reprojected(fitted), shot)
    assert fitted.frames == 17 and score.rotation_error < 0.1 and "first 10 frames" in score.notes[-1]


def test_a_still_shots_shape_error_is_the_travel_that_was_not_asked_for():
    paths = moved(DOLLY).camera_to_world, moved().camera_to_world
    assert metrics.path_shape_error(*paths) == pytest.approx(40)


@pytest.mark.parametrize("depth", [DEPTH[None], None], ids=["with depth", "without"])
def test_a_pan_that_also_dollies_did_not_obey(depth):
    score = score_camera(reprojected(moved(DOLLY, PAN)), moved(PAN), depth)
    assert score.rotation_error < 1 and score.shape_error == pytest.approx(40, rel=0.25)
    assert score.verdict.grade == "Did not obey" and "forward, which was not asked for" in str(score.verdict)


def test_the_node_and_the_command_agree_on_a_frozen_take_and_the_page_ranks(tmp_path, capsys):
    noisy = (FROZEN + np.random.default_rng(0).normal(0, 2, FROZEN.shape)).clip(0, 255).astype(np.uint8)
    takes = {"a frozen": noisy, "b zooms": reprojected(moved(moves.Zoom(focal_length=56)))}
    takes["c obeys"] = reprojected(moved(DOLLY))
    for name, take in takes.items():
        write_video(take, tmp_path / "takes" / f"{name}.mp4", 16)
    (tmp_path / "takes" / "d broken.mp4").write_bytes(b"not a video")
    save_shot(moved(DOLLY), tmp_path / "shot.json")
    assert gtl("eval", tmp_path / "takes", tmp_path / "shot.json", "--out", tmp_path / "out") == 0

    report = Report.model_validate_json((tmp_path / "out" / "report.json").read_bytes())
    by_node = rank_takes([noisy], moved(DOLLY), Scene(PHOTO, DEPTH)).score
    assert report.clips[0].metrics["path_shape_error"].value == by_node.shape_error == pytest.approx(40)
    assert report.clips[0].verdict.words == str(by_node.verdict)
    page = (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert "<h3>1. c obeys.mp4: " in page and "b zooms.mp4: zoom error" in page
    assert "a frozen.mp4: translation error 40.0 cm" in page
    assert "Distance not measured: 1. Did not obey: 2. Skipped: 1." in capsys.readouterr().out


def test_a_batch_is_split_into_takes_and_the_obedient_one_is_picked():
    shot = moved(moves.Pan(degrees=12))
    takes = [FROZEN, reprojected(backwards(shot)), reprojected(shot), 0 * FROZEN]
    assert count_takes(np.concatenate(takes), shot) == 4
    best, score, notes = rank_takes(takes, shot)
    assert best == 2 and score.verdict.obeyed and notes[0].text == "Take 3 of 4 is the best. Obeyed."
    assert [note.text[:6] for note in notes[1:4]] == ["Take 1", "Take 2", "Take 4"] and "could not be" in notes[3]


def test_one_long_take_is_not_split():
    video = reprojected(moved(moves.Pan(degrees=12), frames=6))
    assert count_takes(video, moved(frames=3)) == 1 and count_takes(video, moved(frames=9), stated=2) == 2
    with pytest.raises(InputError, match="6 frames cannot be 4 takes"):
        count_takes(video, moved(), stated=4)


def test_another_photos_scene_lends_no_metres():
    notes = rank_takes([FROZEN[:2]], moved(frames=2), Scene(PHOTO[::-1], DEPTH)).notes
    assert "does not begin with the scene's photo" in notes[-1]


def test_a_version_2_report_stays_readable():
    text = (Path(__file__).parents[1] / "samples" / "report-v2.json").read_text(encoding="utf-8")
    read = Report.model_validate_json(text).model_dump(mode="json", exclude_unset=True)
    assert read == json.loads(text) | {"version": 3}
