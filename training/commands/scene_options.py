"""The arguments that give a photo its depth."""

import argparse
from pathlib import Path

import numpy as np

from gtl_core import InputError, Scene, Shot
from gtl_core.formats.depth import read_depth
from gtl_core.formats.image import load_image
from gtl_core.perception.depth import estimate_depth
from gtl_core.scene.depth import ENCODINGS, Depth, Encoding, check_looks_metric, from_known_distance, from_range

from .options import tell

UNITS = {"m": 1.0, "cm": 0.01, "mm": 0.001}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the photo's depth, for a reprojection")
    source = group.add_mutually_exclusive_group()
    source.add_argument("--depth", type=Path, metavar="FILE", help=".npy, .npz, or a grey PNG or TIFF")
    source.add_argument("--depth-model", metavar="ID", help="a transformers depth model: a hub id or a folder")
    source.add_argument("--plane", type=float, metavar="METRES", help="take the photo as flat, this far away")
    scale = group.add_mutually_exclusive_group()
    scale.add_argument("--depth-units", choices=UNITS, help="the depth holds distances in these units")
    scale.add_argument("--depth-range", type=float, nargs=2, metavar=("NEAR", "FAR"), help="in metres, black to white")
    scale.add_argument(
        "--known-distance", type=float, nargs=3, metavar=("METRES", "X", "Y"), help="of a point; X and Y from 0 to 1"
    )
    group.add_argument("--depth-encoding", choices=ENCODINGS, default="inverse", help="of relative depth")
    group.add_argument("--focal-length", type=float, metavar="MM", help="the photo's, as on full frame")


def _from_file(arguments: argparse.Namespace) -> Depth:
    values, white = read_depth(arguments.depth)
    if arguments.depth_range:
        return Depth(from_range(values[None] / (white or 1), arguments.depth_encoding, *arguments.depth_range))
    if arguments.known_distance:
        return Depth(
            from_known_distance(values[None] / (white or 1), arguments.depth_encoding, *arguments.known_distance)
        )
    if not arguments.depth_units:
        raise InputError(
            f"{arguments.depth.name} does not say whether it is in metres. "
            "Give --depth-units m (or cm, mm) if it holds distances, "
            "and --depth-range NEAR FAR or --known-distance METRES X Y if it is relative."
        )
    if white == 255:
        raise InputError("An 8-bit picture is too coarse to hold distances. Give --depth-range or --known-distance.")
    check_looks_metric(values, "Give --depth-range or --known-distance.")
    # Sensors mark a missing reading with 0 or with white.
    return Depth(np.where(values == white, 0, values)[None] * UNITS[arguments.depth_units])


def _from_model(image: np.ndarray, arguments: argparse.Namespace) -> Depth:
    from ..model.sources import best_device

    values, metric, intrinsics = estimate_depth(image, arguments.depth_model, best_device())
    if arguments.known_distance:
        encoding: Encoding = "linear" if metric else "inverse"
        return Depth(from_known_distance(values[None].clip(0), encoding, *arguments.known_distance), intrinsics)
    if metric:
        return Depth(values[None], intrinsics)
    if not arguments.depth_range:
        raise InputError(
            f"{arguments.depth_model} gives relative depth. "
            "Use a metric model, or give --depth-range or --known-distance."
        )
    return Depth(from_range((values[None] - values.min()) / np.ptp(values), "inverse", *arguments.depth_range))


def read_scene(arguments: argparse.Namespace, required: bool = False) -> Scene | None:
    """None if no depth was given."""
    given = bool(arguments.depth or arguments.depth_model or arguments.plane is not None)
    if not (given or required):
        return None
    if not (given and arguments.image):
        raise InputError("A reprojection needs --image and one of --depth, --depth-model and --plane. Give both.")
    image = load_image(arguments.image)
    if arguments.plane is not None:
        return Scene.of(image, arguments.plane, arguments.focal_length)
    depth = _from_file(arguments) if arguments.depth else _from_model(image, arguments)
    tell([depth.summary()])
    return Scene.of(image, depth, arguments.focal_length)


def with_lens(shot: Shot, scene: Scene) -> Shot:
    lent = scene.lend_lens(shot)
    if lent is not shot:
        tell([f"The shot starts with the photo's lens: {lent.focal_length[0]:.1f} mm."])
    return lent
