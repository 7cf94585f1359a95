"""The arguments that make a scene from a video, to shoot it again."""

import argparse
import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tqdm import tqdm

from gtl_core import InputError, Shot
from gtl_core.direction.clips import PLANE, clip_scene
from gtl_core.formats.cameras import camera_file, read_file
from gtl_core.formats.footage import Footage
from gtl_core.formats.reel import Reel
from gtl_core.formats.spool import Spool
from gtl_core.geometry import lens
from gtl_core.notes import Note
from gtl_core.scene.depth import Depth
from gtl_core.scene.video import Frames, VideoScene

from . import depth_options
from .options import tell

FLAGS = ("source_fps", "source_camera", "masks", "on_source", "trim")  # each is of no use without --video


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("a video to shoot again, in place of --image")
    group.add_argument(
        "--video", type=Path, help="a video file or a folder of pictures; --depth is then for every frame"
    )
    group.add_argument("--source-fps", type=float, metavar="FPS", help="of a folder of pictures")
    group.add_argument(
        "--source-camera", type=Path, metavar="FILE", help="the camera that filmed it; tracked unless set"
    )
    group.add_argument("--masks", type=Path, help="of what moves: one array, or a folder; found by itself unless set")
    group.add_argument("--on-source", action="store_true", help="put the shot's moves on top of the source camera")
    add_trim(group)


def _stated_source(pictures: Frames, arguments: argparse.Namespace) -> Shot | None:
    if arguments.source_camera is None:
        return None
    height, width = pictures[0].shape[:2]
    source, notes = read_file(camera_file(arguments.source_camera, width=width, height=height))
    tell(notes)
    return source


def add_trim(group: Any) -> None:
    group.add_argument("--trim", type=float, nargs=2, metavar=("FROM", "TO"), help="use these seconds of a video")


def open_reel(path: Path, arguments: argparse.Namespace, fps: float | None = None) -> Reel:
    start, end = arguments.trim or (0, math.inf)
    return Reel.open(Footage(path, fps, (start, end)))


def depth_of(reel: Reel, arguments: argparse.Namespace, any_scale: bool = False) -> Depth:
    pictures = reel.pictures if arguments.depth else reel
    return depth_options.depth_for(pictures, lens.known(arguments.focal_length, *reel.size), arguments, any_scale)


def progress(items: Iterable[Any], count: int) -> Iterable[Any]:
    return tqdm(items, "scene", count, disable=None, leave=False)


def read_video_scene(arguments: argparse.Namespace) -> VideoScene:
    depth_options.refuse_unused(arguments, ("image", "level", "attitude"), "--video is given in place of a photo")
    if arguments.source_fps and not arguments.video.is_dir():
        raise InputError(f"{arguments.video.name} has a frame rate of its own. Leave out --source-fps.")
    if not (has_depth := depth_options.is_given(arguments)):
        depth_options.refuse_unused(arguments, depth_options.FLAGS, "no depth is given")
        tell([Note(f"No depth is given, so the video is a flat picture {PLANE:g} m away.")])
    reel, masks = open_reel(arguments.video, arguments, arguments.source_fps), None
    if arguments.masks:
        frames = len(reel.pictures)
        masks = Spool(depth_options.frame_maps("masks", arguments.masks, frames).read(range(frames)), "The masks")
    source = _stated_source(reel, arguments)
    depth = depth_of(reel, arguments) if has_depth else PLANE
    scene, notes = clip_scene(reel, depth, source, masks, arguments.focal_length, arguments.thickness, progress)
    tell(notes)
    return scene
