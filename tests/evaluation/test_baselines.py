"""An adapter beside its starting point and stock VACE."""

import json
from pathlib import Path
from unittest.mock import Mock

import pytest
from gtl_command import gtl

from gtl_core import InputError
from gtl_training.evaluation.comparison import duel, sentence
from gtl_training.evaluation.report import Baseline, Measure, Report


def measures(doubtful=0, **values):
    return {key: Measure(value=value, doubtful=doubtful * key.startswith("camera")) for key, value in values.items()}


def test_a_clip_goes_to_the_majority_of_the_measures_that_can_be_trusted():
    near = measures(camera_rotation_error=1, camera_translation_error=5, flow_error=9)
    far = measures(camera_rotation_error=4, camera_translation_error=30, flow_error=2)
    assert (duel(near, far), duel(far, near), duel(near, near)) == (1, -1, 0)
    assert duel(measures(1, camera_rotation_error=1, camera_translation_error=5, flow_error=9), far) == -1
    assert duel(measures(camera_rotation_error=0.01), measures(camera_rotation_error=0.05)) == 0
    assert duel(measures(miou=0.9), measures(miou=0.4)) == 1
    assert duel(measures(trajectory_error=1, flow_error=9), measures(trajectory_error=3, flow_error=2)) == 1


@pytest.mark.parametrize(
    ("wins", "losses", "words"),
    [
        (6, 0, "better than it (ahead on 6 and behind on 0 of 8 shots)"),  # 2 in 64 by chance
        (5, 0, "better than it (ahead on 5 and behind on 0 of 8 shots, which may be chance)"),  # 2 in 32
        (0, 8, "worse than it (ahead on 0 and behind on 8 of 8 shots)"),
        (0, 0, "no better or worse than it (ahead on 0 and behind on 0 of 8 shots)"),
    ],
)
def test_the_sentence_claims_no_more_than_the_count_shows(wins, losses, words):
    baseline = Baseline(title="it", metrics={}, clips=8, wins=wins, losses=losses)
    assert sentence([baseline]) == f"The adapter follows its shots {words}."


def test_the_miniatures_report_tells_its_adapter_from_its_starting_point(tmp_path, capsys, monkeypatch):
    # At 64 px every camera is doubtful and has no vote, and solving for them would take most of the test's time.
    monkeypatch.setattr("gtl_training.evaluation.measures.score_camera", Mock(side_effect=InputError("Not solved.")))
    assert (
        gtl("synth", "--preset", "miniature", "--subjects", 0, "--clips", 6, "--seed", 78, "--out", tmp_path / "a") == 0
    )
    takes = tmp_path / "takes"
    assert gtl("generate", "--model", "miniature", "--clips", tmp_path / "a", "--steps", 4, "--out", takes) == 0
    assert gtl("eval", takes, takes / "reference", "--out", takes / "report") == 0
    verdict = "The adapter follows its shots better than its starting point (ahead on 6 and behind on 0 of 6 shots)."
    assert verdict in capsys.readouterr().out and verdict in (takes / "report" / "report.html").read_text("utf-8")
    own, start = Report.model_validate_json((takes / "report" / "report.json").read_bytes()).side_by_side()[
        "flow_error"
    ]
    assert own.value < start.value / 1.5


def test_a_version_3_report_stays_readable():
    text = (Path(__file__).parents[1] / "samples" / "report-v3.json").read_text(encoding="utf-8")
    assert Report.model_validate_json(text).model_dump(mode="json", exclude_unset=True) == json.loads(text)
