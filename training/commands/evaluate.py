"""Score generated videos against their shots and reference videos, with the paper's metrics."""

import argparse
from collections import Counter
from pathlib import Path

from gtl_core.perception.cameras.solvers import SOLVERS

from ..names import printable
from .label import named_weights


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("generated", type=Path, help="a video, or a folder of them")
    parser.add_argument(
        "reference", type=Path, help="a data set whose clips they are named after, one clip, or a shot file"
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument(
        "--cameras", choices=SOLVERS, default="tracks", help="how to recover the camera; as in gtl label"
    )
    parser.add_argument(
        "--use",
        type=named_weights,
        nargs="+",
        action="extend",
        default=[],
        metavar="NAME[=WEIGHTS]",
        help="models to load: sam2, mediapipe, cotracker (non-commercial), qwen, moge, inception=FILE, i3d=FILE",
    )


def run(arguments: argparse.Namespace) -> None:
    from accelerate import PartialState

    from gtl_core.perception.models import Models

    from ..evaluation.measures import Judge
    from ..evaluation.report import PAGE, Measure
    from ..evaluation.run import evaluate

    wanted = dict(arguments.use)
    judge = Judge(Models(wanted, PartialState().device), wanted, arguments.cameras)
    report = evaluate(arguments.generated, arguments.reference, judge, arguments.out)
    if report.baselines:
        print(f"{'':<26}{'The adapter':>13}", *(f"{baseline.heading:>25}" for baseline in report.baselines))
    for key, measure in report.metrics.items():
        others = "".join(f"{baseline.metrics.get(key, Measure())!s:>26}" for baseline in report.baselines)
        print(f"{key:<26}{measure!s:>13}{others}  {measure.note}")
    if len(report.clips) == 1:
        [clip] = report.clips
        print(*([clip.verdict.words] if clip.verdict else []), *clip.notes, sep="\n")
    grades = Counter(clip.verdict.grade if clip.verdict else "Not followed" for clip in report.ranked())
    print(*(f"{grade}: {count}." for grade, count in grades.items()), f"Skipped: {len(report.skipped)}.")
    print(*filter(None, [report.comparison]), f"Wrote {printable(arguments.out / PAGE)}", sep="\n")
