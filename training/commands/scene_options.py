"""The arguments that give a photo its depth."""

import argparse
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from gtl_core import InputError, Plan, Scene, Shot
from gtl_core.devices import best_device
from gtl_core.files import read_text
from gtl_core.formats.cameras import read_camera
from gtl_core.formats.depth import read_depth
from gtl_core.formats.image import load_image
from gtl_core.formats.sound import copy_sound, has_sound
from gtl_core.notes import Note, WarningNote
from gtl_core.perception.depth import estimate_depth
from gtl_core.scene.depth import (
    ENCODINGS,
    Depth,
    Encoding,
    black_notes,
    check_looks_metric,
    from_known_distance,
    from_range,
)
from gtl_core.scene.video import VideoScene
from gtl_core.shot.chain import warnings_of
from gtl_core.shot.file import parse_shot
from gtl_core.shot.levelling import levelled

from . import video_options
from .options import read_shot, tell

# Each is of no use without a depth.
DEPENDENT = ("depth_units", "depth_range", "known_distance", "focal_length", "thickness", "level", "attitude")
UNITS = {"m": 1.0, "cm": 0.01, "mm": 0.001}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the photo's depth, for a reprojection")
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
    group.add_argument("--depth-encoding", choices=ENCODINGS, default="inverse", help="of relative depth")
    group.add_argument("--focal-length", type=float, metavar="MM", help="the photo's, as on full frame")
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


def _from_file(arguments: argparse.Namespace) -> Depth:
    values, white = read_depth(arguments.depth)
    if arguments.depth_range:
        shares, (near, far) = values[None] / (white or 1), arguments.depth_range
        tell(black_notes(shares, arguments.depth_encoding, near, far, "Give --depth-units if it holds distances."))
        return Depth(from_range(shares, arguments.depth_encoding, near, far))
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
    if arguments.video:
        return video_options.read_video_scene(arguments)
    tell(_unused(arguments, video_options.FLAGS, "no --video is given"))
    given = bool(arguments.depth or arguments.depth_model or arguments.plane is not None)
    if not (given or required):
        tell(_unused(arguments, DEPENDENT, "no depth is given"))
        return None
    if not (given and arguments.image):
        raise InputError("A reprojection needs --image and one of --depth, --depth-model and --plane. Give both.")
    image = load_image(arguments.image)
    scene = Scene.of(image, _depth(image, arguments), arguments.focal_length, arguments.thickness)
    tell(scene.shape_notes(scene.depth, "the depth"))
    return _with_attitude(scene, arguments)


def _unused(arguments: argparse.Namespace, names: tuple[str, ...], because: str) -> list[Note]:
    given = [
        f"--{name.replace('_', '-')}"
        for name in names
        if all(getattr(arguments, name) is not unset for unset in (None, False))
    ]
    return [WarningNote(f"Not used, because {because}: {', '.join(given)}.")] if given else []


def _depth(image: np.ndarray, arguments: argparse.Namespace) -> Depth | float:
    if arguments.plane is not None:
        tell(_unused(arguments, ("depth_units", "depth_range", "known_distance"), "the photo is taken as flat"))
        return arguments.plane
    depth = _from_file(arguments) if arguments.depth else _from_model(image, arguments)
    tell([Note(depth.summary())])
    return depth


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
        copy_sound(arguments.video, video)
    else:
        tell([WarningNote(scene.SOUND_LEFT_OUT)])


def with_lens(shot: Shot, scene: Scene) -> Shot:
    lent = scene.lend_lens(shot)
    if lent is not shot:
        tell([Note(f"The shot starts with the photo's lens: {lent.focal_length[0]:.1f} mm.")])
    return lent
