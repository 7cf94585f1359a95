"""The arguments that give a photo its depth."""

import argparse
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from gtl_core import InputError, Plan, Scene, Shot
from gtl_core.files import read_text
from gtl_core.formats.image import exif_focal_length, load_image
from gtl_core.formats.sound import copy_sound
from gtl_core.geometry import lens
from gtl_core.scene.framing import check_spans
from gtl_core.scene.restart import change_notes, with_even_sides
from gtl_core.scene.video import VideoScene, sound_for
from gtl_core.shot.chain import warnings_of
from gtl_core.shot.file import parse_shot

from . import depth_options, video_options
from .depth_options import refuse_unused
from .options import read_shot, tell

NEED_DEPTH = (*depth_options.FLAGS, "thickness", "level")
DEPENDENT = (*NEED_DEPTH, "focal_length", "attitude")  # each is of no use without a picture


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
    level.add_argument("--level", action="store_true", help="level by the likeliest floor, and not only by a sure one")
    level.add_argument("--attitude", type=float, nargs=2, metavar=("TILT", "ROLL"), help="by hand; 0 0 is not levelled")


def _photo(arguments: argparse.Namespace) -> tuple[np.ndarray, float]:
    """With its focal length, which is 0 if unknown."""
    focal_length, notes = (arguments.focal_length, []) if arguments.focal_length else exif_focal_length(arguments.image)
    tell(notes)
    return load_image(arguments.image), focal_length


def read_scene(arguments: argparse.Namespace, required: bool = False) -> Scene | None:
    """None if no depth was given."""
    if arguments.video:
        return video_options.read_video_scene(arguments)
    refuse_unused(arguments, video_options.FLAGS, "no --video is given")
    given = depth_options.is_given(arguments)
    if not (given or required):
        refuse_unused(arguments, NEED_DEPTH if arguments.image else DEPENDENT, "no depth is given")
        return None
    if not (given and arguments.image):
        raise InputError("A reprojection needs --image and one of --depth, --depth-model and --plane. Give both.")
    image, focal_length = _photo(arguments)
    depth = depth_options.depth_for([image], lens.known(focal_length, *image.shape[1::-1]), arguments)
    scene = Scene.of(image, depth, focal_length, arguments.thickness)
    check_spans(scene.depth.shape, scene.size, "The depth")
    if arguments.attitude:
        return replace(scene, attitude=tuple(arguments.attitude))
    return scene.levelled() if arguments.level else scene


def read_shot_in(scene: Scene | None, arguments: argparse.Namespace) -> Shot:
    """`arguments.shot` as it is filmed: with the picture's lens and attitude, and its shape unless a size is given."""
    if scene is None and arguments.image:
        image, focal_length = _photo(arguments)
        scene = replace(Scene.of(image, 1, focal_length), attitude=arguments.attitude and tuple(arguments.attitude))
    if scene is None:
        return read_shot(arguments)
    plan = _plan(arguments.shot)
    if plan is not None and isinstance(scene, VideoScene) and arguments.on_source:
        tell(warnings_of(own := scene.steadied_for(plan).bake_on(scene.source)))
        own = shot = _as_asked(own, arguments)
    elif plan is not None:
        own = read_shot(arguments)
        if arguments.width or arguments.height:  # they crop the plan's own picture
            plan = plan.model_copy(update={"width": plan.width, "height": plan.height})
        scene.check_can_show(shot := _baked_in(scene, plan))
        shot = replace(_as_asked(shot, arguments), fps=own.fps)
    else:
        own = read_shot(arguments, scene.size)
        refuse_unused(arguments, ("level", "attitude", "on_source"), f"{arguments.shot.name} holds finished frames")
        shot = own if isinstance(scene, VideoScene) else scene.lend_lens(own)  # a video's is in its world already
    scene.check_can_show(shot)
    shot = with_even_sides(shot)
    tell(change_notes(own, shot, scene.focal_length))
    return shot


def _plan(path: Path) -> Plan | None:
    with suppress(InputError):  # any other kind of camera file
        if isinstance(content := parse_shot(read_text(path)), Plan):
            return content
    return None


def _baked_in(scene: Scene, plan: Plan) -> Shot:
    """Of a video, it only starts where the source camera did."""
    if not isinstance(scene, VideoScene):
        return scene.shot(plan)
    return scene.lend_attitude(scene.lend_lens(scene.with_format(plan).bake()))


def _as_asked(shot: Shot, arguments: argparse.Namespace) -> Shot:
    shot = shot.resized(arguments.width or shot.width, arguments.height or shot.height)
    return shot.resampled(arguments.frames or shot.frames)


def add_sound(scene: Scene | None, shot: Shot, arguments: argparse.Namespace, video: Path) -> None:
    """Gives a re-shot video its source's sound, if that still fits."""
    sound, notes = sound_for(scene, shot)
    tell(copy_sound(sound, video) if sound else notes)
