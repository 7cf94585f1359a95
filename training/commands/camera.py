"""Inspect a camera file, or convert it to a shot file or to another tool's camera."""

import argparse
from pathlib import Path

from gtl_core import InputError
from gtl_core.files import sparing
from gtl_core.formats.cameras import camera_file, read_file
from gtl_core.formats.cameras.export import write_camera
from gtl_core.formats.cameras.options import AXES, CONVENTIONS, ROTATION_ORDERS, CameraOptions
from gtl_core.formats.cameras.summary import describe
from gtl_core.formats.cameras.table import FORMATS, WRITERS, formats_taking
from gtl_core.notes import Note, WarningNote

from .options import add_size_arguments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a camera file, a shot file or a COLMAP folder")
    suffixes = ", ".join(suffix for writer in WRITERS.values() for suffix in writer.suffixes)
    parser.add_argument("--out", type=Path, metavar="FILE", help=f"write one of: {suffixes}")
    parser.add_argument("--out-format", choices=WRITERS, help="where the suffix does not say")
    parser.add_argument("--out-rotation-order", type=str.upper, choices=ROTATION_ORDERS, help="of a written .chan")
    add_size_arguments(parser)
    parser.add_argument("--fps", type=float, help="the shot's frame rate; given alone, the move keeps its seconds")
    parser.add_argument("--camera", help="a camera's or another object's name, or a number from 1")
    parser.add_argument("--clip", help=f"animations to play, by name or number, or all; for {formats_taking('clip')}")
    parser.add_argument(
        "--convention", type=str.lower, choices=CONVENTIONS, help=f"of bare poses; for {formats_taking('convention')}"
    )
    parser.add_argument("--first-frame", type=int, help="counted from 0; negative counts from the end")
    parser.add_argument("--last-frame", type=int, help="included")
    parser.add_argument("--speed", type=float, help="1 keeps the file's own pace, 0.5 is half as fast")
    parser.add_argument("--reverse", action="store_true", help="play the move backwards")
    parser.add_argument("--scale", type=float, help="multiply every length by this")
    parser.add_argument("--travel", type=float, help="scale so that the camera's path is this many metres long")
    parser.add_argument("--focal-length", type=float, metavar="MM", help="in the first frame; a zoom keeps its ratio")
    parser.add_argument("--sensor-width", type=float, metavar="MM", help="the file's, else 36; keeps the framing")
    parser.add_argument("--rotation-order", type=str.upper, choices=ROTATION_ORDERS, help="Blender XYZ, Nuke ZXY")
    parser.add_argument(
        "--up", type=str.lower, choices=AXES, help="the file's up axis; write a negative one as --up=-z"
    )
    parser.add_argument("--no-boxes", dest="boxes", action="store_false", help="leave out the file's subjects")
    parser.add_argument("--format", choices=FORMATS, help="where the content does not say")


def _show(notes: list[Note]) -> None:
    for note in notes:
        print(f"Warning: {note}" if isinstance(note, WarningNote) else note)


def run(arguments: argparse.Namespace) -> None:
    if not arguments.out and (arguments.out_format or arguments.out_rotation_order):
        raise InputError("--out-format and --out-rotation-order describe a file to write. Give --out too.")
    given = {name: value for name in CameraOptions.model_fields if (value := getattr(arguments, name)) is not None}
    source = camera_file(arguments.file, **given)
    shot, notes = read_file(source)
    _show([*notes, *describe(shot)])
    if arguments.out:
        with sparing([source.path, *source.parts]):
            _show(write_camera(shot, arguments.out, arguments.out_format, arguments.out_rotation_order))
