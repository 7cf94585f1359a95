"""Write a shot's three condition videos."""

import argparse
from pathlib import Path

from tqdm import tqdm

from gtl_core import Shot
from gtl_core.formats.video import write_video
from gtl_core.render.conditions.backends import BACKENDS
from gtl_core.render.conditions.streams import STREAMS
from gtl_core.render.warp.reprojection import Reprojector

from . import options, scene_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shot", type=Path, help="a shot file or camera file")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    options.add_size_arguments(parser)
    parser.add_argument("--backend", choices=BACKENDS, default="numpy", help="for the grid and boxes")
    parser.add_argument("--lossless", action="store_true", help="keep every RGB value; browsers cannot play it")
    parser.add_argument("--image", type=Path, help="with its depth, also write previz.mp4: the photo along the shot")
    scene_options.add_arguments(parser)


def write_conditions(shot: Shot, folder: Path, backend: str = "numpy", lossless: bool = False) -> None:
    for name, frames in STREAMS.items():
        drawn = frames(shot) if name == "depth_of_field" else frames(shot, backend)
        write_video(tqdm(drawn, name, shot.frames, disable=None), folder / f"{name}.mp4", shot.fps, lossless)


def run(arguments: argparse.Namespace) -> None:
    shot, scene = options.read_shot(arguments), scene_options.read_scene(arguments, required=bool(arguments.image))
    if scene is not None:
        shot = scene_options.with_lens(shot, scene)
        colors = (view.color for view in Reprojector(scene, shot))
        write_video(tqdm(colors, "previz", shot.frames, disable=None), arguments.out / "previz.mp4", shot.fps)
    write_conditions(shot, arguments.out, arguments.backend, arguments.lossless)
    print(f"Wrote {shot.frames} frames of {shot.width}x{shot.height} in {arguments.out}")
