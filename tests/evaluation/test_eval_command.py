import json
from pathlib import Path

import joblib
import numpy as np
import pytest
import torch
from filmed import backwards, motorcycle, moved, reprojected
from gtl_command import gtl
from scipy.spatial.transform import Rotation

from gtl_core import moves, save_shot
from gtl_core.formats.video import read_video, write_video
from gtl_core.perception import catalogue
from gtl_training.clips import ClipInfo, write_clip
from gtl_training.evaluation.report import PAPER, Report

SHOT = moved(moves.Orbit(degrees=12))


class MeanColor(torch.nn.Module):
    """Has the signature of the I3D TorchScript file, and features with a closed form."""

    def forward(self, x: torch.Tensor, rescale: bool = True, resize: bool = True, return_features: bool = False):
        assert list(x.shape) == [1, 3, 9, 224, 224] and return_features and not rescale and not resize
        return x.mean(dim=[2, 3, 4])


def evaluated(generated, reference, out, *options):
    assert gtl("eval", generated, reference, "--out", out, *options) == 0
    return Report.model_validate_json((out / "report.json").read_bytes())


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("eval")
    video, depth = reprojected(SHOT), motorcycle()[1][None]
    for name in ("obeys", "reversed", "blank", "missing"):
        write_clip(folder / "clips" / name, video, SHOT, ClipInfo(), "<b>A motorcycle</b>", depth=depth)
    write_video(video, folder / "made" / "obeys.mp4", 16)
    write_video(reprojected(backwards(SHOT)), folder / "made" / "reversed" / "video.mp4", 16)
    write_video(0 * video, folder / "made" / "blank.mp4", 16)
    return evaluated(folder / "made", folder / "clips", folder / "out"), folder / "out"


def test_each_clip_is_scored_and_the_mean_says_of_how_many(report):
    blank, obeys, reverse = ({key: each.value for key, each in clip.metrics.items()} for clip in report[0].clips)
    assert (
        obeys["camera_rotation_error"] < 1
        and obeys["camera_translation_error"] < 3
        and obeys["lucas_kanade_error"] < 0.01
    )
    assert (
        reverse["camera_rotation_error"] > 10
        and reverse["camera_translation_error"] > 50
        and reverse["lucas_kanade_error"] > 1
    )
    assert blank["camera_rotation_error"] is None
    mean = report[0].metrics["camera_rotation_error"]
    assert mean.value == pytest.approx((obeys["camera_rotation_error"] + reverse["camera_rotation_error"]) / 2)
    assert "2 of 3 clips" in mean.note and list(report[0].skipped) == ["missing"]


def test_absent_models_read_not_measured_and_no_substitute_takes_their_name(report):
    measured = {key for key in PAPER if report[0].metrics[key].value is not None}
    assert measured == {"camera_translation_error", "camera_rotation_error"}
    assert "non-commercial" in report[0].metrics["trajectory_error"].note
    assert (report[1] / "report.html").read_text(encoding="utf-8").count(">not measured<") == 7


def test_the_page_has_plots_and_videos_side_by_side_and_captions_as_text(report):
    page, clip = (report[1] / "report.html").read_text(encoding="utf-8"), report[0].clips[1]
    assert "<b>A motor" not in page and "&lt;b&gt;A motorcycle" in page
    assert clip.plot in page and (report[1] / clip.plot).exists()
    assert clip.video in page and read_video(report[1] / clip.video).shape == (9, 144, 512, 3)


def test_takes_are_scored_against_a_lone_shot_file(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogue, "find_spec", lambda module: None)
    save_shot(SHOT, tmp_path / "shot.json")
    write_video(reprojected(SHOT), tmp_path / "takes" / "1.mp4", 16)
    means = evaluated(tmp_path / "takes", tmp_path / "shot.json", tmp_path / "out", "--use", "cotracker").metrics
    assert means["camera_rotation_error"].value < 1 and means["path_shape_error"].value < 5
    assert (
        means["camera_translation_error"].value is None and "Scale could not" in means["camera_translation_error"].note
    )
    assert "pip install git+" in means["trajectory_error"].note


@pytest.mark.filterwarnings("ignore:.*torch.jit")
def test_fvd_is_the_frechet_distance_of_the_networks_features(tmp_path):
    torch.jit.script(MeanColor()).save(str(tmp_path / "i3d.pt"))
    for grey in (50, 150):
        clip = write_clip(
            tmp_path / "clips" / str(grey), np.zeros((9, 32, 32, 3), np.uint8), moved(size=(32, 32)), ClipInfo()
        )
        for path, level in ((clip.folder / "video.mp4", grey), (tmp_path / "made" / f"{grey}.mp4", grey + 51)):
            write_video(np.full((9, 32, 32, 3), level, np.uint8), path, 16, lossless=True)
    report = evaluated(tmp_path / "made", tmp_path / "clips", tmp_path / "out", "--use", f"i3d={tmp_path / 'i3d.pt'}")
    assert report.metrics["fvd"].value == pytest.approx(3 * 0.4**2, rel=1e-3)


def test_a_version_1_report_stays_readable():
    text = (Path(__file__).parents[1] / "samples" / "report-v1.json").read_text(encoding="utf-8")
    read = Report.model_validate_json(text).model_dump(mode="json", exclude_unset=True)
    assert read["version"] == 3 and {clip.pop("verdict") for clip in read["clips"]} == {None}
    assert read | {"version": 1} == json.loads(text)


def test_a_report_replaces_an_earlier_one_whole_or_not_at_all(tmp_path, monkeypatch):
    save_shot(moved(frames=2), tmp_path / "shot.json")
    for name in "ab":
        write_video([motorcycle()[0]] * 2, tmp_path / "takes" / f"{name}.mp4", 16)
    evaluated(tmp_path / "takes", tmp_path / "shot.json", out := tmp_path / "out")
    evaluated(tmp_path / "takes" / "b.mp4", tmp_path / "shot.json", out)
    files = {path: path.read_bytes() for path in out.rglob("*") if path.is_file()}
    assert sorted(path.name for path in files) == ["00000.mp4", "00000.png", "report.html", "report.json"]

    monkeypatch.setattr(Report, "write", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        gtl("eval", tmp_path / "takes", tmp_path / "shot.json", "--out", out)
    assert {path: path.read_bytes() for path in out.rglob("*") if path.is_file()} == files


def test_saved_people_are_labelled_and_then_scored_against_their_boxes(tmp_path):
    def filmed_with_someone(path, right, turn):
        write_video([motorcycle()[0]] * 9, path, 16)
        joints = np.zeros((45, 3))
        joints[[5, 2, 12, 9], :2] = [[0.18, -0.25], [-0.18, -0.25], [0.1, 0.25], [-0.1, 0.25]]
        joints = Rotation.from_euler("z", turn, degrees=True).apply(joints)
        # With its focal length of 5000 px, a metre 100 m away is 50 px.
        person = {
            "tid": [1],
            "tracked_time": [0],
            "size": [[144, 256]],
            "3d_joints": [joints],
            "camera": [(right, 0, 100)],
        }
        joblib.dump({frame: {"time": frame, **person} for frame in range(9)}, path.with_name(f"demo_{path.stem}.pkl"))

    filmed_with_someone(tmp_path / "real" / "a.mp4", right=0, turn=0)
    filmed_with_someone(tmp_path / "made" / "a" / "000000.mp4", right=0.1, turn=20)
    assert gtl("label", tmp_path / "real", "--out", tmp_path / "clips", "--frames", 9) == 0
    means = evaluated(tmp_path / "made", tmp_path / "clips", tmp_path / "out").metrics
    assert means["box_centre_error"].value == pytest.approx(100 * 5 / np.hypot(256, 144), abs=0.01)
    assert means["box_rotation_error"].value == pytest.approx(20, abs=0.1)
