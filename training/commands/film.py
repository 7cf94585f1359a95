"""Film photos or clips with a named move and no video model, or write the guide that a video model needs for it."""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from gtl_core import PRESETS, InputError, Scene, Shot, save_shot
from gtl_core.direction.clips import PLANE, clip_scene
from gtl_core.direction.director import (
    OWN_EASING,
    SECONDS,
    Direction,
    check_filmable,
    check_not_for_clips,
    directed,
    plan_of,
)
from gtl_core.direction.filmers import model_of
from gtl_core.errors import validating
from gtl_core.files import check_spared, replacing_set
from gtl_core.formats.footage import PICTURE_SUFFIXES, VIDEO_SUFFIXES, files_in, kind_of
from gtl_core.formats.image import exif_focal_length, load_image
from gtl_core.formats.sound import copy_sound
from gtl_core.formats.video import write_video
from gtl_core.geometry import lens
from gtl_core.guidance.drawing import draw, invention_notes
from gtl_core.guidance.encode.encoder import Tuning
from gtl_core.guidance.targets import NO_MODEL, ROUTES, Target, route_named
from gtl_core.notes import Note
from gtl_core.perception.catalogue import MissingModel
from gtl_core.render.take import Take
from gtl_core.scene.framing import check_spans
from gtl_core.scene.video import sound_for
from gtl_core.shot.moves.base import EASINGS

from . import depth_options, video_options
from .options import share, tell

GUIDE_PARTS = ("guide", "mask", "source")


def _size(text: str) -> tuple[int, int]:
    if not (sides := re.fullmatch(r"(\d+)[xX×](\d+)", text)):
        raise argparse.ArgumentTypeError(f"{text} is not a size; give one such as 1280x720")
    return int(sides[1]), int(sides[2])


def _move(text: str) -> str:
    plain = re.compile(r"[\s_-]+")
    return next((name for name in PRESETS if plain.sub("", name) == plain.sub("", text.lower())), text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", type=Path, nargs="+", metavar="INPUT", help="a photo, a clip, or a folder of them")
    parser.add_argument(
        "--move",
        type=_move,
        action="append",
        required=True,
        help=f"give it again for one that follows: {', '.join(PRESETS)}",
    )
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="for NAME.mp4, and the shot as NAME.json"
    )
    place: dict[str, Any] = {"type": share, "nargs": 2, "metavar": ("X", "Y")}
    parser.add_argument("--at", **place, help="the subject, from 0 0 at the top left to 1 1; found unless set")
    parser.add_argument("--focus", **place, help="pull focus from the subject to here")
    parser.add_argument("--amount", type=float, default=1.0, help="1 is plainly visible and clean")
    parser.add_argument(
        "--seconds", type=float, default=SECONDS, help="of each move on a photo; %(default)g unless set"
    )
    parser.add_argument("--easing", choices=EASINGS, default=OWN_EASING)
    parser.add_argument("--size", type=_size, metavar="WxH", help="its own unless set; a photo's up to 1080p's area")
    parser.add_argument(
        "--for",
        dest="route",
        metavar="ROUTE",
        help=f"size the move for a model, and write NAME.guide.mp4 and NAME.mask.mp4 instead: {', '.join(ROUTES)}",
    )
    video_options.add_trim(parser)
    parser.set_defaults(video=None)
    group = parser.add_argument_group("depth, which a small model finds unless one of the first three is given")
    depth_options.add_arguments(group)
    group.add_argument("--focal-length", type=float, metavar="MM", help="as on full frame; EXIF's unless set")


def _files(inputs: list[Path], out: Path, only_clips: bool) -> list[Path]:
    """The videos in the folder that is written to are taken for earlier takes."""
    files = []
    for path in inputs:
        videos = () if path.resolve() == out.resolve() else VIDEO_SUFFIXES
        suffixes = VIDEO_SUFFIXES if only_clips else (*PICTURE_SUFFIXES, *videos)
        found = [each for each in files_in(path, suffixes) if not kind_of(each)] if path.is_dir() else [path]
        if not found:
            raise InputError(f"{path} holds nothing to film. Give a folder of {', '.join(suffixes)} files.")
        files += found
    return list({path.resolve(): path for path in files}.values())


def _names(files: list[Path]) -> list[str]:
    """Each file's stem, with more where two would write the same file, as they would on Windows too."""
    names = [path.stem for path in files]
    for longer in ([path.name for path in files], [f"{path.name}-{number}" for number, path in enumerate(files, 1)]):
        counts = Counter(name.lower() for name in names)
        names = [name if counts[name.lower()] == 1 else other for name, other in zip(names, longer, strict=True)]
    return names


def _clip(path: Path, directions: list[Direction], arguments: argparse.Namespace) -> Scene:
    arguments = argparse.Namespace(**vars(arguments) | {"video": path})
    reel = video_options.open_reel(path, arguments)
    has_depth = depth_options.is_given(arguments) or any(asked.needs_depth for asked in directions)
    depth = video_options.depth_of(reel, arguments, any_scale=True) if has_depth else PLANE
    scene, notes = clip_scene(reel, depth, focal_length=arguments.focal_length, progress=video_options.progress)
    tell(notes)
    return scene


def _scene(path: Path, directions: list[Direction], arguments: argparse.Namespace) -> Scene:
    if path.suffix.lower() in VIDEO_SUFFIXES:
        return _clip(path, directions, arguments)
    for asked in directions:
        check_not_for_clips(asked.preset)
    image = load_image(path)
    focal_length, notes = (arguments.focal_length, []) if arguments.focal_length else exif_focal_length(path)
    tell(notes)
    depth = depth_options.depth_for([image], lens.known(focal_length, *image.shape[1::-1]), arguments, any_scale=True)
    scene = Scene.of(image, depth, focal_length)
    check_spans(scene.depth.shape, scene.size, "The depth")
    return scene


def _write_guide(scene: Scene, shot: Shot, target: Target, folder: Path, name: str) -> list[Note]:
    guide = draw(scene, shot, target, lambda views, count: tqdm(views, name, count, disable=None, leave=False))
    shown = target.encoder.encode(guide, scene, Tuning())
    mask = None if shown.mask is None else (np.dstack([frame * np.uint8(255)] * 3) for frame in shown.mask)
    videos: tuple[Iterable[np.ndarray] | None, ...] = shown.video, mask, shown.source
    for part, frames in zip(GUIDE_PARTS, videos, strict=True):
        if frames is not None:
            write_video(frames, folder / f"{name}.{part}.mp4", guide.shot.fps, lossless=True)
    return [*guide.notes, *invention_notes(shown.invented)]


def _outputs(folder: Path, name: str, target: Target) -> list[Path]:
    """The shot first. A take and a guide have different shots, and neither replaces the other."""
    endings = ("json", "mp4") if target is NO_MODEL else ("guide.json", *(f"{part}.mp4" for part in GUIDE_PARTS))
    return [folder / f"{name}.{ending}" for ending in endings]


def film(scene: Scene, directions: list[Direction], target: Target, folder: Path, name: str) -> list[Note]:
    result = directed(scene, directions[0], model_of(target))
    for asked in directions[1:]:
        result = directed(scene, asked, model_of(target), result.shot)
    with replacing_set(folder, outputs := _outputs(folder, name, target)) as new:
        shot = result.shot
        save_shot(shot if scene.source else plan_of(shot), new / outputs[0].name)  # a plan would lack a clip's camera
        if target is not NO_MODEL:
            return result.notes + _write_guide(scene, shot, target, new, name)
        take = Take(scene, shot)
        write_video(tqdm(take, name, shot.frames, disable=None, leave=False), new / f"{name}.mp4", shot.fps)
        sound, notes = sound_for(scene, shot)
        notes += copy_sound(sound, new / f"{name}.mp4") if sound else []
    return result.notes + take.notes + notes


def run(arguments: argparse.Namespace) -> int:
    target = NO_MODEL if arguments.route is None else route_named(arguments.route)
    if target.encoder.warp == "none" or "points" in target.encoder.reads:
        raise InputError(f"{target.name} is not guided by a video of the scene. Choose a warp or a depth route.")
    settings = {name: getattr(arguments, name) for name in ("at", "amount", "seconds", "easing", "size")}
    with validating("The move"):
        directions = [Direction(preset=move, **settings) for move in arguments.move]
    directions[-1] = directions[-1].model_copy(update={"focus": arguments.focus and tuple(arguments.focus)})
    for asked in directions:
        check_filmable(asked.preset, model_of(target))
    only_clips = any(PRESETS[asked.preset].for_clips for asked in directions)
    names = _names(files := _files(arguments.inputs, arguments.out, only_clips))
    if arguments.depth and len(files) > 1:
        raise InputError(
            f"--depth is one picture's, and there are {len(files)}. Film them one at a time, or leave it out."
        )
    failed = 0
    for path, name in zip(tqdm(files, "film", disable=len(files) == 1 or None), names, strict=True):
        try:
            check_spared(_outputs(arguments.out, name, target))
            tell(film(_scene(path, directions, arguments), directions, target, arguments.out, name))
        except MissingModel:
            raise
        except (InputError, OSError) as error:
            tqdm.write(f"{path} was not filmed: {error}", sys.stderr)
            failed += 1
    print(f"Filmed {len(files) - failed} of {len(files)}, in {arguments.out}")
    return int(failed > 0)
