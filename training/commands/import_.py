"""Turn a published data set, with its own cameras, into one for the trainer."""

import argparse
from pathlib import Path

from gtl_core import InputError

from ..importers import IMPORTERS, find_recordings
from .label import add_clip_arguments, label_and_report, settings_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("kind", type=str.lower, choices=IMPORTERS)
    parser.add_argument("folder", type=Path, help="the data set, or any part of it, laid out as published")
    parser.add_argument("--videos", type=Path, metavar="DIR", help="for dynpose and realestate10k, which come without")
    add_clip_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    if any(
        arguments.out.resolve().is_relative_to(path.resolve()) for path in (arguments.folder, arguments.videos) if path
    ):
        raise InputError(
            f"{arguments.out} lies inside the data set, and would be read as part of it. Give --out another folder."
        )
    settings = settings_from(arguments)
    label_and_report(find_recordings(arguments.kind, arguments.folder, arguments.videos, settings), settings, arguments)
