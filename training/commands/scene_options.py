"""The arguments that give a photo its depth."""

import argparse
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from gtl_core import InputError, Plan, Scene, Shot
from gtl_core.files import read_text
from gtl_core.formats.cameras import read_camera
from gtl_core.formats.image import exif_focal_length, load_image
from gtl_core.formats.sound import copy_sound, has_sound
from gtl_core.geometry import lens
from gtl_core.notes import Note, WarningNote
from gtl_core.scene.video import VideoScene
from gtl_core.shot.chain import warnings_of
from gtl_core.shot.file import parse_shot
from gtl_core.shot.levelling import levelled

from . import depth_options, video_options
from .depth_options import refuse_unused
from .options import read_shot, tell

DEPENDENT = (
    *depth_options.FLAGS,
    "focal_length",
    "thickness",
    "level",
    "attitude",
)  # each is of no use without a depth


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the photo's depth, for a reprojection")
    depth_options.add_arguments(group)
    group.add_argument("--focal-length", type=float, metavar="MM", help="as on full frame; EXIF's unless set")
    group.add_argument(
        "--thickness",
        type=float,
        metavar="METRES",
        help="of things behind their outlines; 0 is none; unless set, each is about as deep as wide",
    )
    video_options.add_arguments(parser)
    level = group.add_mutually_exclusive_group()
    level.add_argument("--level", action="store_true", help="find the floor, so that moves keep the horizon level")
    level.add_argument("--attitude", type=float, nargs=2, metavar=("TILT", "ROLL"), help="the same by hand, in degrees")


def read_scene(arguments: argparse.Namespace, required: bool = False) -> Scene | None:
    """None if no depth was given."""
    if arguments.video:
        return video_options.read_video_scene(arguments)
    refuse_unused(arguments, video_options.FLAGS, "no --video is given")
    given = depth_options.is_given(arguments)
    if not (given or required):
        refuse_unused(arguments, DEPENDENT, "no depth is given")
        return None
    if not (given and arguments.image):
        raise InputError("A reprojection needs --image and one of --depth, --depth-model and --plane. Give both.")
    image = load_image(arguments.image)
    focal_length, notes = (arguments.focal_length, []) if arguments.focal_length else exif_focal_length(arguments.image)
    tell(notes)
    depth = depth_options.depth_for([image], lens.known(focal_length, *image.shape[1::-1]), arguments)
    scene = Scene.of(image, depth, focal_length, arguments.thickness)
    tell(scene.shape_notes(scene.depth, "the depth"))
    return _with_attitude(scene, arguments)


def _with_attitude(scene: Scene, arguments: argparse.Namespace) -> Scene:
    if arguments.attitude:
        return replace(scene, attitude=tuple(arguments.attitude))
    if arguments.level:
        scene = scene.levelled()
        tell(scene.level_notes())
    return scene


def read_shot_in(scene: Scene | None, arguments: argparse.Namespace) -> Shot:
    """`arguments.shot` as it is filmed: at the size asked for, and with the scene's lens and attitude."""
    if isinstance(scene, VideoScene):
        return _shot_of_video(scene, arguments)
    shot = read_shot(arguments)
    if scene is not None and scene.attitude is not None:
        level = levelled(_needed_plan(arguments.shot, "--level and --attitude"), scene.attitude).bake()
        shot = level.resized(*shot.size).resampled(shot.frames)
    return shot if scene is None else with_lens(shot, scene)


def _shot_of_video(scene: VideoScene, arguments: argparse.Namespace) -> Shot:
    """A plan starts where the source camera did. Finished frames are in the source camera's world already."""
    if not arguments.on_source:
        shot = read_shot(arguments)
        return shot if _plan(arguments.shot) is None else scene.lend_attitude(with_lens(shot, scene))
    shot = _needed_plan(arguments.shot, "--on-source").bake_on(scene.recording.source)
    tell(warnings_of(shot))
    shot = shot.resized(arguments.width or shot.width, arguments.height or shot.height)
    return shot.resampled(arguments.frames or shot.frames)


def _plan(path: Path) -> Plan | None:
    with suppress(InputError):  # any other kind of camera file
        if isinstance(content := parse_shot(read_text(path)), Plan):
            return content
    return None


def _needed_plan(path: Path, flags: str) -> Plan:
    if (plan := _plan(path)) is None:
        read_camera(path)  # which says so if it is missing or damaged
        raise InputError(
            f"{path.name} holds finished frames, and no moves to evaluate again. "
            f"Give a shot file with a plan, or leave out {flags}."
        )
    return plan


def add_sound(scene: Scene | None, shot: Shot, arguments: argparse.Namespace, video: Path) -> None:
    """Gives a re-shot video its source's sound, if that still fits."""
    if not (isinstance(scene, VideoScene) and arguments.video.is_file() and has_sound(arguments.video)):
        return
    if scene.keeps_time(shot):
        tell(copy_sound(arguments.video, video))
    else:
        tell([WarningNote(scene.SOUND_LEFT_OUT)])


def with_lens(shot: Shot, scene: Scene) -> Shot:
    lent = scene.lend_lens(shot)
    if lent is not shot:
        tell([Note(f"The shot starts with the photo's lens: {lent.focal_length[0]:.1f} mm.")])
    return lent
