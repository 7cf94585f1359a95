"""Arguments that several commands share."""

import argparse
import logging
from collections.abc import Iterable

from gtl_core import Shot
from gtl_core.formats.cameras import camera_file, read_file
from gtl_core.notes import Note

log = logging.getLogger(__name__)


def natural(text: str) -> int:
    if int(text) < 0:
        raise argparse.ArgumentTypeError(f"{text} is negative; give 0 or more")
    return int(text)


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is too small; give 1 or more")
    return int(text)


def share(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise argparse.ArgumentTypeError(f"{text} is out of range; give 0 to 1")
    return float(text)


def add_size_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--width", type=positive, help="crop and scale the shot to this, in pixels")
    parser.add_argument("--height", type=positive)
    parser.add_argument("--frames", type=positive, help="spread the whole move over this many")


def read_shot(arguments: argparse.Namespace, shape: tuple[int, int] | None = None) -> Shot:
    """`arguments.shot` at the size asked for, else at its own. Another program's camera takes a picture's `shape`."""
    size = {"width": arguments.width, "height": arguments.height, "frames": arguments.frames}
    shot, notes = read_file(camera_file(arguments.shot, shape=shape, **size))
    tell(notes)
    return shot


def tell(notes: Iterable[Note]) -> None:
    for note in notes:
        log.warning("%s", note)
