"""The arguments that make a scene from a video, to shoot it again."""

import argparse
from pathlib import Path

from gtl_core import InputError, Shot
from gtl_core.formats.cameras import camera_file, read_file
from gtl_core.formats.footage import Footage
from gtl_core.formats.reel import Reel
from gtl_core.formats.spool import Chosen, Spool
from gtl_core.geometry import lens
from gtl_core.notes import Note
from gtl_core.scene.video import Frames, VideoScene, source_camera, video_scene

from . import depth_options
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


def _stated_source(pictures: Frames, arguments: argparse.Namespace) -> Shot | None:
    if arguments.source_camera is None:
        return None
    height, width = pictures[0].shape[:2]
    source, notes = read_file(camera_file(arguments.source_camera, width=width, height=height))
    tell(notes)
    return source


def read_video_scene(arguments: argparse.Namespace) -> VideoScene:
    depth_options.refuse_unused(arguments, ("image", "level", "attitude"), "--video is given in place of a photo")
    if arguments.source_fps and not arguments.video.is_dir():
        raise InputError(f"{arguments.video.name} has a frame rate of its own. Leave out --source-fps.")
    if not depth_options.is_given(arguments):
        raise InputError("A video needs depth to be shot again. Give --depth, --depth-model or --plane.")
    reel = Reel.open(Footage(arguments.video, arguments.source_fps))
    pictures, clock = reel.pictures, reel.clock
    frames, (height, width) = len(pictures), pictures[0].shape[:2]
    masks = None
    if arguments.masks:
        maps = depth_options.frame_maps("masks", arguments.masks, frames).read(range(frames))
        masks = Chosen(Spool(maps, arguments.masks.name), clock.numbers)
    stated = _stated_source(pictures, arguments)
    depth = depth_options.depth_for(pictures, lens.known(arguments.focal_length, width, height), arguments)
    source, notes = source_camera(stated, (width, height), frames, clock.fps, arguments.focal_length, depth.intrinsics)
    if len(clock.numbers) != frames:
        notes.append(Note(f"The video's rate varies, so frames are held to make an even {clock.fps:g} fps."))
        source = source.resampled(frames).cut(clock.numbers)
    pictures_shown, depths = Chosen(pictures, clock.numbers), Chosen(depth.metres, clock.numbers)
    scene, found = video_scene(
        pictures_shown, depths, source, masks, arguments.thickness, fps=clock.fps, sound=reel.sound
    )
    tell([*notes, *found])
    return scene
