"""The arguments that make a scene from a video, to shoot it again."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from tqdm import tqdm

from gtl_core import InputError, Shot
from gtl_core.devices import best_device
from gtl_core.formats.cameras import read_camera
from gtl_core.formats.footage import PICTURE_SUFFIXES, Footage, files_in
from gtl_core.formats.maps import Maps
from gtl_core.formats.spool import Spool
from gtl_core.geometry import lens
from gtl_core.notes import Note
from gtl_core.scene.video import Frames, VideoScene, video_scene
from gtl_core.shot import optics

from .options import tell

FLAGS = ("source_fps", "source_camera", "masks", "on_source")  # each is of no use without --video


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("a video to shoot again, in place of --image")
    group.add_argument(
        "--video", type=Path, help="a video file or a folder of pictures; --depth is then for every frame"
    )
    group.add_argument("--source-fps", type=float, metavar="FPS", help="of a folder of pictures")
    group.add_argument(
        "--source-camera", type=Path, metavar="FILE", help="the camera that filmed it; a tripod unless set"
    )
    group.add_argument("--masks", type=Path, help="of what moves: one array, or a folder; found by itself unless set")
    group.add_argument("--on-source", action="store_true", help="put the shot's moves on top of the source camera")


def _maps(kind: str, path: Path, frames: int) -> Spool:
    files = files_in(path, (*PICTURE_SUFFIXES, ".npy", ".exr")) if path.is_dir() else [path]
    if path.is_dir() and len(files) != frames:
        raise InputError(f"The video has {frames} frames, but {path.name} has {len(files)} files. Give one for each.")
    return Spool(Maps(kind, files, stacked=not path.is_dir()).read(range(frames)), path.name)


def _estimated_depths(pictures: Spool, model_id: str) -> Iterator[np.ndarray]:
    from gtl_core.perception.depth import depth_estimator

    estimate = depth_estimator(model_id, best_device())
    for picture in tqdm(pictures, "depth", disable=None):
        values, is_metric, _ = estimate(picture)
        if not is_metric:
            raise InputError(f"{model_id} gives relative depth, and a video needs metres. Use a metric model.")
        yield values


def _depths(pictures: Spool, arguments: argparse.Namespace) -> Frames:
    if arguments.depth_units or arguments.depth_range or arguments.known_distance:
        raise InputError(
            "A video's depth is read as metres if it holds floats, and as millimetres if it holds whole numbers. "
            "Leave out --depth-units, --depth-range and --known-distance."
        )
    if arguments.plane is not None:
        return np.full((len(pictures), 1, 1), arguments.plane, np.float32)
    if arguments.depth_model:
        return Spool(_estimated_depths(pictures, arguments.depth_model), arguments.depth_model)
    if not arguments.depth:
        raise InputError("A video needs depth to be shot again. Give --depth, --depth-model or --plane.")
    return _maps("depth", arguments.depth, len(pictures))


def _source(pictures: Spool, fps: float, arguments: argparse.Namespace) -> Shot:
    height, width = pictures[0].shape[:2]
    if arguments.source_camera is None:
        focal_length = arguments.focal_length or lens.DEFAULT_FOCAL_LENGTH
        tell([Note(f"With no --source-camera, the video is taken as filmed from a tripod, at {focal_length:g} mm.")])
        return Shot.still(width, height, len(pictures), fps, focal_length)
    source, notes = read_camera(arguments.source_camera, width=width, height=height, fps=fps)
    tell(notes)
    if arguments.focal_length:
        source = optics.starting_with_lens(source, lens.from_focal_length(arguments.focal_length, width, height))
    return source


def read_video_scene(arguments: argparse.Namespace) -> VideoScene:
    if arguments.image or arguments.level or arguments.attitude:
        raise InputError("--image, --level and --attitude are for a photo, and --video is given. Leave them out.")
    if arguments.source_fps and not arguments.video.is_dir():
        raise InputError(f"{arguments.video.name} has a frame rate of its own. Leave out --source-fps.")
    footage = Footage(arguments.video, arguments.source_fps)
    pictures = Spool((moment.picture() for moment in footage.moments()), arguments.video.name)
    masks = _maps("masks", arguments.masks, len(pictures)) if arguments.masks else None
    source = _source(pictures, footage.fps, arguments)
    scene, notes = video_scene(
        pictures, _depths(pictures, arguments), source, masks, arguments.thickness, fps=footage.fps
    )
    tell(notes)
    return scene
