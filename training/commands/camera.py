"""Inspect a camera file, or convert it to a shot file, GLB, .chan or RealEstate10K."""

import argparse
from pathlib import Path

from gtl_core.formats.cameras import CameraOptions, describe, read_camera, save_camera
from gtl_core.formats.cameras.export import WRITERS
from gtl_core.formats.cameras.options import AXES, ROTATION_ORDERS
from gtl_core.formats.cameras.table import FORMATS

from .options import add_size_arguments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a camera file, a shot file or a COLMAP folder")
    parser.add_argument("--out", type=Path, metavar="FILE", help="write a .json shot, .glb, .chan or .txt")
    parser.add_argument("--out-format", choices=WRITERS, help="where the suffix does not say")
    parser.add_argument("--out-rotation-order", type=str.upper, choices=ROTATION_ORDERS, help="of a written .chan")
    add_size_arguments(parser)
    parser.add_argument("--fps", type=float, help="the shot's frame rate")
    parser.add_argument("--camera", help="a name, or a number from 1")
    parser.add_argument("--first-frame", type=int, help="counted from 0; negative counts from the end")
    parser.add_argument("--last-frame", type=int, help="included")
    parser.add_argument("--speed", type=float, help="1 keeps the file's own pace, 0.5 is half as fast")
    parser.add_argument("--reverse", action="store_true", help="play the move backwards")
    parser.add_argument("--scale", type=float, help="multiply every length by this")
    parser.add_argument("--travel", type=float, help="scale so that the camera's path is this many metres long")
    parser.add_argument("--focal-length", type=float, metavar="MM", help="in the first frame")
    parser.add_argument("--sensor-width", type=float, metavar="MM", help="36 unless set")
    parser.add_argument("--rotation-order", type=str.upper, choices=ROTATION_ORDERS, help="Blender XYZ, Nuke ZXY")
    parser.add_argument(
        "--up", type=str.lower, choices=AXES, help="the file's up axis; write a negative one as --up=-z"
    )
    parser.add_argument("--no-boxes", dest="boxes", action="store_false", help="leave out the file's subjects")
    parser.add_argument("--format", choices=FORMATS, help="where the content does not say")


def run(arguments: argparse.Namespace) -> None:
    given = {name: value for name in CameraOptions.model_fields if (value := getattr(arguments, name)) is not None}
    shot, notes = read_camera(arguments.file, **{"width": None, "height": None, **given})
    print(*notes, *describe(shot), sep="\n")
    if arguments.out:
        order = arguments.out_rotation_order
        print(*save_camera(shot, arguments.out, format=arguments.out_format, rotation_order=order), sep="\n")
