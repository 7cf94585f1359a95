"""Label a folder of videos with cameras, subjects and captions, as a data set for the trainer."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from gtl_core import InputError
from gtl_core.errors import validating
from gtl_core.perception.cameras.solvers import SOLVERS

from ..clips import Clip
from ..label.settings import LabelSettings
from ..names import printable
from .options import natural, positive

if TYPE_CHECKING:
    from ..label.recordings import Item


def named_weights(text: str) -> tuple[str, str]:
    name, _, weights = text.partition("=")
    return name.strip().lower(), weights


def add_clip_arguments(parser: argparse.ArgumentParser) -> None:
    """Those that `gtl import` shares."""
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the data set; run again to resume")
    parser.add_argument("--frames", type=positive, help="in a clip (81)")
    parser.add_argument("--fps", type=float, help="of a clip (16); slower footage keeps its own")
    parser.add_argument("--width", type=positive, help="with --height, crop to this; else 480p in the footage's shape")
    parser.add_argument("--height", type=positive)
    parser.add_argument("--focal-length", type=float, metavar="MM", help="the lens as on full frame, if you know it")
    depth = parser.add_mutually_exclusive_group()
    depth.add_argument("--moge", action="store_true", help="estimate depth with MoGe-2 where none is supplied")
    depth.add_argument("--depth-model", metavar="ID", help="or with a metric transformers model: a hub id or a folder")
    parser.add_argument(
        "--people", type=natural, nargs="?", const=1, metavar="N", help="box up to N people, by MediaPipe"
    )
    parser.add_argument("--smpl", metavar="FILE", help="SMPL as .npz, to fit TokenHMR's boxes to torso vertices")
    parser.add_argument("--captions", action="store_true", help="write missing captions with InternVL2.5")
    parser.add_argument(
        "--weights",
        type=named_weights,
        action="append",
        default=[],
        metavar="NAME=PATH",
        help="a model's folder or hub id",
    )
    parser.add_argument("--retry", action="store_true", help="try again the clips that failed")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("footage", type=Path, help="a video, a folder of pictures, or a folder that holds either")
    add_clip_arguments(parser)
    parser.add_argument("--source-fps", type=float, metavar="FPS", help="the frame rate of folders of pictures")
    parser.add_argument(
        "--cameras",
        choices=SOLVERS,
        help="geometric (the default), tracks and colmap need no weights; paper, pi3 and vggt are non-commercial",
    )
    parser.add_argument("--smoothing", type=float, metavar="SECONDS", help="the camera filter's span (0.5)")


def settings_from(arguments: argparse.Namespace) -> LabelSettings:
    given = {
        name: value for name in LabelSettings.model_fields if (value := getattr(arguments, name, None)) is not None
    }
    with validating("An option"):
        return LabelSettings(**{**given, "weights": dict(arguments.weights)})


def _is_doubtful(clip: Clip) -> bool:
    try:
        return clip.is_doubtful()
    except InputError:  # the review page says what is wrong with it
        return True


def label_and_report(recordings: Sequence[Item], settings: LabelSettings, arguments: argparse.Namespace) -> None:
    from ..label.review import REVIEW
    from ..label.run import label_all

    outcomes = label_all(recordings, arguments.out, settings, arguments.retry)
    names = {name for outcome in outcomes for name in outcome.clips}
    clips = [Clip(arguments.out / name) for name in names if (arguments.out / name).is_dir()]
    skipped = [skip for outcome in outcomes for skip in outcome.skipped]
    counts = f"Clips: {len(clips)}. Skipped: {len(skipped)}. Doubtful: {sum(map(_is_doubtful, clips))}."
    print(f"{counts} Look them over in {printable(arguments.out / REVIEW)}")
    # One process's share may well be all bad, and its failure would make the launcher stop the others.
    if len(outcomes) == len(recordings) and not names:
        raise InputError(f"No clip was made. {max(skipped, key=lambda skip: skip.failed).reason}")


def run(arguments: argparse.Namespace) -> None:
    from ..label.recordings import find_recordings

    settings = settings_from(arguments)
    label_and_report(find_recordings(arguments.footage, arguments.out, settings), settings, arguments)
