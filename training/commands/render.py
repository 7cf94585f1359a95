"""Write a shot's three condition videos and, of a photo or a video, its previz and a finished take."""

import argparse
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from tqdm import tqdm

from gtl_core import InputError, Scene, Shot, save_shot
from gtl_core.devices import open_device
from gtl_core.files import check_spared, input_at, replacing_set, set_aside
from gtl_core.formats.compositing import GEOMETRIES, SEQUENCES, earlier_passes, write_passes
from gtl_core.formats.video import write_video
from gtl_core.guidance.drawing import Views
from gtl_core.notes import Note
from gtl_core.render.conditions.backends import BACKENDS
from gtl_core.render.conditions.streams import STREAMS
from gtl_core.render.take import FILM_SHUTTER, Take

from . import options, scene_options
from .options import tell
from .outputs import attempt

CONDITIONS, PREVIZ, TAKE = OUTPUTS = "conditions", "previz", "take"
FILMED, PASSES = "filmed.json", "passes"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shot", type=Path, help="a shot file or camera file")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    options.add_size_arguments(parser)
    parser.add_argument("--backend", choices=BACKENDS, default="numpy", help="for the grid and boxes")
    parser.add_argument("--lossless", action="store_true", help="keep every RGB value; browsers cannot play it")
    parser.add_argument("--image", type=Path, help="with its depth, also write previz.mp4: the photo along the shot")
    parser.add_argument("--device", default="cpu", help="for the take's focus, such as cuda")
    parser.add_argument("--only", nargs="+", choices=OUTPUTS, help="write just these videos")
    take = parser.add_argument_group("a finished move, with no video model")
    take.add_argument(
        "--take", action="store_true", help="also write take.mp4, with a painted background, focus and motion blur"
    )
    take.add_argument("--shutter-angle", type=float, metavar="DEGREES", help="180 unless set; 0 is no motion blur")
    take.add_argument(
        "--highlights", type=options.share, help="from 0 to 1: how brightly blurred lights open into discs"
    )
    passes = parser.add_argument_group("for a compositor")
    passes.add_argument(
        "--passes",
        nargs="?",
        const="exr",
        choices=SEQUENCES,
        help="also write passes/: the camera, the photo in 3D, and depth and hole mattes",
    )
    passes.add_argument("--geometry", choices=GEOMETRIES, help="of the photo, in passes/; a mesh unless set")
    scene_options.add_arguments(parser)


def _write(frames: Iterable[np.ndarray], name: str, shot: Shot, folder: Path, lossless: bool) -> None:
    write_video(tqdm(frames, name, shot.frames, disable=None), folder / f"{name}.mp4", shot.fps, lossless)


def write_conditions(shot: Shot, folder: Path, backend: str = "numpy", lossless: bool = False) -> None:
    for name, frames in STREAMS.items():
        _write(frames(shot) if name == "depth_of_field" else frames(shot, backend), name, shot, folder, lossless)


def write_previz(scene: Scene, shot: Shot, folder: Path, lossless: bool = False) -> list[Note]:
    """Gives its notes."""
    views = Views(scene, shot)
    _write((view.color for view in views), PREVIZ, shot, folder, lossless)
    return views.notes


def write_take(take: Take, folder: Path, lossless: bool = False) -> list[Note]:
    """Gives its notes."""
    _write(take, TAKE, take.shot, folder, lossless)
    return take.notes


def _outputs(arguments: argparse.Namespace) -> set[str]:
    outputs = set(arguments.only or [CONDITIONS, *([PREVIZ] if arguments.image or arguments.video else [])])
    if arguments.take:
        outputs.add(TAKE)
    if TAKE not in outputs and (arguments.shutter_angle is not None or arguments.highlights is not None):
        raise InputError("--shutter-angle and --highlights are for the take, which is not being written. Add --take.")
    if arguments.geometry and not arguments.passes:
        raise InputError("--geometry is for the passes, which are not being written. Add --passes.")
    return outputs | {PASSES} if arguments.passes else outputs


def _files_of(outputs: set[str], folder: Path) -> list[Path]:
    videos = [*(outputs & {PREVIZ, TAKE}), *(STREAMS if CONDITIONS in outputs else ())]
    return [folder / f"{name}.mp4" for name in videos] + (earlier_passes(folder / PASSES) if PASSES in outputs else [])


def _set_aside_another_shots(folder: Path, outputs: set[str], filmed: Path) -> list[Note]:
    """What an earlier render left, and this one does not replace, stays only if it is of the same shot."""
    if not (folder / FILMED).is_file() or (folder / FILMED).read_bytes() == filmed.read_bytes():
        return []
    others = [path for path in _files_of({*OUTPUTS, PASSES} - outputs, folder) if path.exists() and not input_at(path)]
    aside = set_aside(folder, [*others, folder / FILMED]) if others else None
    return [Note(f"The files of another shot, which were in {folder}, are now in {aside}.")] if aside else []


def run(arguments: argparse.Namespace) -> int:
    outputs, folder, lossless = _outputs(arguments), arguments.out, arguments.lossless
    device = "cpu" if arguments.device == "cpu" else str(open_device(arguments.device))
    check_spared(replaced := [folder / FILMED, *_files_of(outputs, folder)])
    scene = scene_options.read_scene(
        arguments, required=bool(arguments.image or arguments.passes or outputs & {PREVIZ, TAKE})
    )
    shot, notes = scene_options.read_shot_in(scene, arguments), []
    whole = True
    with replacing_set(folder, replaced) as new:
        if scene is not None and TAKE in outputs:
            shutter_angle = FILM_SHUTTER if arguments.shutter_angle is None else arguments.shutter_angle
            notes += write_take(Take(scene, shot, shutter_angle, arguments.highlights or 0, device), new, lossless)
            whole = attempt(lambda: scene_options.add_sound(scene, shot, arguments, new / f"{TAKE}.mp4"))
        if scene is not None and PREVIZ in outputs:
            notes += write_previz(scene, shot, new, lossless)
        if scene is not None and arguments.passes:
            views = tqdm(drawn := Views(scene, shot), "passes", shot.frames, disable=None)
            choices = {"sequences": arguments.passes, "geometry": arguments.geometry or "mesh"}
            notes += write_passes(scene, shot, new / PASSES, views=views, **choices) + drawn.notes
        if CONDITIONS in outputs:
            write_conditions(shot, new, arguments.backend, lossless)
        save_shot(shot, new / FILMED)
        notes += _set_aside_another_shots(folder, outputs, new / FILMED)
    tell(dict.fromkeys(notes))
    print(f"Wrote {shot.frames} frames of {shot.width}x{shot.height} in {folder}, and the shot as filmed in {FILMED}")
    return int(not whole)
