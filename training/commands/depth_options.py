"""The arguments that give a photo or a video its depth."""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from gtl_core import InputError
from gtl_core.devices import best_device
from gtl_core.formats.depth import read_depth
from gtl_core.formats.footage import PICTURE_SUFFIXES, files_in
from gtl_core.formats.maps import Maps
from gtl_core.formats.spool import Spool
from gtl_core.notes import Note
from gtl_core.perception.catalogue import MissingModel
from gtl_core.perception.depth import DepthNetwork, Lens, estimate_depth, load_network
from gtl_core.scene.depth import (
    ENCODINGS,
    Depth,
    Encoding,
    ToMetres,
    by_known_distance,
    check_distances,
    distances,
    from_range,
    greatest,
    meaning_of_black,
)
from gtl_core.scene.video import Frames

from .options import tell

FLAGS = ("depth_units", "depth_range", "known_distance", "depth_encoding", "depth_black")  # of no use without a map
SMALL_MODEL, LARGER_MODEL = "depth-anything/Depth-Anything-V2-Small-hf", "Intel/zoedepth-nyu-kitti"
UNITS = {"m": 1.0, "cm": 0.01, "mm": 0.001}
IF_RELATIVE = "--depth-range NEAR FAR or --known-distance METRES X Y"

Stored = Callable[[], Iterator[tuple[np.ndarray, float | None]]]  # each map, as `read_depth` gives it


def add_arguments(group: Any) -> None:
    source = group.add_mutually_exclusive_group()
    source.add_argument("--depth", type=Path, metavar="FILE", help=".npy, .npz, or a grey PNG, TIFF or EXR")
    source.add_argument("--depth-model", metavar="ID", help="a transformers depth model: a hub id or a folder")
    source.add_argument("--plane", type=float, metavar="METRES", help="take the photo as flat, this far away")
    scale = group.add_mutually_exclusive_group()
    scale.add_argument("--depth-units", choices=UNITS, help="the depth holds distances in these units")
    scale.add_argument("--depth-range", type=float, nargs=2, metavar=("NEAR", "FAR"), help="in metres, black to white")
    scale.add_argument(
        "--known-distance", type=float, nargs=3, metavar=("METRES", "X", "Y"), help="of a point; X and Y from 0 to 1"
    )
    group.add_argument("--depth-encoding", choices=ENCODINGS, help="of relative depth; inverse unless set")
    group.add_argument("--depth-black", choices=("nearest", "unknown"), help="what a linear map's zeros mean")


def refuse_unused(arguments: argparse.Namespace, names: tuple[str, ...], because: str) -> None:
    given = [name for name in names if all(getattr(arguments, name) is not unset for unset in (None, False))]
    if flags := ", ".join(f"--{name.replace('_', '-')}" for name in given):
        raise InputError(f"{flags} cannot be used, because {because}. Leave {'them' if given[1:] else 'it'} out.")


def frame_maps(kind: str, path: Path, frames: int) -> Maps:
    files = files_in(path, (*PICTURE_SUFFIXES, ".npy", ".exr")) if path.is_dir() else [path]
    if path.is_dir() and len(files) != frames:
        raise InputError(f"The video has {frames} frames, but {path.name} has {len(files)} files. Give one for each.")
    return Maps(kind, files, stacked=not path.is_dir())


def _kept(maps: Iterator[np.ndarray], arguments: argparse.Namespace) -> Any:
    return Spool(maps, "The depth") if arguments.video else np.stack(list(maps))


def _relative_to_metres(values: np.ndarray, white: float | None, arguments: argparse.Namespace) -> ToMetres:
    """Judged by the first map. A picture of relative depth reaches for white, and distances pass it or stay dark."""
    shares = values / (white or 1)
    encoding: Encoding = arguments.depth_encoding or "inverse"
    looks_metric = greatest(values) > 1.001 if white is None else white > 255 and greatest(shares[shares < 1]) < 0.5
    if looks_metric and not arguments.depth_encoding and (white or arguments.known_distance):
        raise InputError(
            f"{arguments.depth.name} may hold distances or inverse depth, and the wrong one turns the scene inside "
            "out. Give --depth-encoding linear if its values grow with distance, and else --depth-encoding inverse."
        )
    if arguments.known_distance:
        return by_known_distance(shares, encoding, *arguments.known_distance)
    (near, far), black = arguments.depth_range, arguments.depth_black
    if black is None:
        black, notes = meaning_of_black(shares, encoding, near, far, "Give --depth-black unknown or nearest.")
        tell(notes)
    return partial(from_range, encoding=encoding, near=near, far=far, black=black)


def _from_file(frames: int, arguments: argparse.Namespace) -> Depth:
    path = arguments.depth
    stored: Stored = partial(map, read_depth, [path])
    if arguments.video:
        stored = partial(frame_maps("depth", path, frames).stored_depths, range(frames))
    if arguments.depth_range or arguments.known_distance:
        to_metres = _relative_to_metres(*next(stored()), arguments)
        return Depth(_kept((to_metres(values / (white or 1)) for values, white in stored()), arguments))
    if not (arguments.depth_units or arguments.video):
        raise InputError(
            f"{path.name} does not say whether it is in metres. "
            f"Give --depth-units m (or cm, mm) if it holds distances, and {IF_RELATIVE} if it is relative."
        )
    check_distances(stored(), path.name, f"Give {IF_RELATIVE}.")
    unit = UNITS.get(arguments.depth_units)
    return Depth(_kept((distances(values, white, unit) for values, white in stored()), arguments))


def _across_range(depth: np.ndarray, near: float, far: float) -> np.ndarray:
    inverse = 1 / np.where(depth > 0, depth, np.nan)
    least, most = np.nanmin(inverse), np.nanmax(inverse)
    return from_range((inverse - least) / (most - least or 1), "inverse", near, far)


@lru_cache(maxsize=1)
def _network(source: str | None) -> DepthNetwork:
    try:
        return load_network(source or SMALL_MODEL, best_device())
    except InputError as error:
        if source is not None:
            raise MissingModel(str(error)) from None
    tell([Note(f"{SMALL_MODEL} cannot be had, so the depth is by {LARGER_MODEL} (1.4 GB).")])
    return _network(LARGER_MODEL)


def _told(depth: Depth, notes: list[Note] | None = None) -> Depth:
    tell(notes or [Note(depth.summary())])
    return depth


def _from_model(pictures: Frames, intrinsics: Lens, arguments: argparse.Namespace, any_scale: bool) -> Depth:
    network = _network(arguments.depth_model)
    if not (network.metric or any_scale or arguments.depth_range or arguments.known_distance):
        raise InputError(f"{arguments.depth_model} gives relative depth. Use a metric model, or give {IF_RELATIVE}.")
    depth = estimate_depth(
        network,
        pictures,
        intrinsics,
        lambda frames, count: tqdm(frames, "depth", disable=count == 1 or None),
        partial(_kept, arguments=arguments),
        keyed=bool(arguments.video),
    )
    if arguments.known_distance:
        to_metres = by_known_distance(depth.metres[0], "linear", *arguments.known_distance)
    elif arguments.depth_range:
        to_metres = partial(_across_range, near=arguments.depth_range[0], far=arguments.depth_range[1])
    else:
        return _told(*network.in_metres(depth))
    return _told(replace(depth, metres=_kept(map(to_metres, depth.metres), arguments)))


def is_given(arguments: argparse.Namespace) -> bool:
    return bool(arguments.depth or arguments.depth_model or arguments.plane is not None)


def depth_for(pictures: Frames, intrinsics: Lens, arguments: argparse.Namespace, any_scale: bool = False) -> Depth:
    """One map for each picture, by the small model unless told. A video's lie in a temporary file."""
    if arguments.plane is not None:
        refuse_unused(arguments, FLAGS, "--plane takes the picture as flat")
        return Depth(np.full((len(pictures), 1, 1), arguments.plane, np.float32))
    if arguments.depth:
        return _told(_from_file(len(pictures), arguments))
    return _from_model(pictures, intrinsics, arguments, any_scale)
