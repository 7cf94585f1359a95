"""Arguments that several commands share."""

import argparse
import logging

log = logging.getLogger(__name__)


def natural(text: str) -> int:
    if int(text) < 0:
        raise argparse.ArgumentTypeError(f"{text} is negative; give 0 or more")
    return int(text)


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is too small; give 1 or more")
    return int(text)


def add_size_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--width", type=positive, help="crop and scale the shot to this, in pixels")
    parser.add_argument("--height", type=positive)
    parser.add_argument("--frames", type=positive, help="spread the whole move over this many")
