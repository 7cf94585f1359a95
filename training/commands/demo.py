"""Film a real photograph, and direct the miniature, on the CPU and with no download. Writes a page that plays both."""

import argparse
from pathlib import Path

import numpy as np
import torch
from PIL import Image

from gtl_core import Plan, apply_bokeh, direct, moves, save_shot
from gtl_core.direction.director import Direction
from gtl_core.files import replacing_set
from gtl_core.formats.video import write_video
from gtl_core.geometry.pictures import fit_image
from gtl_core.guidance.targets import NO_MODEL
from gtl_core.shot.keys import Key
from gtl_core.shot.plan import Subject
from gtl_core.wan.adapter import load_adapter

from ..pages import write_page
from ..photograph import CREDIT, motorcycle
from ..synthesis.random_shots import PRESETS
from ..synthesis.synth import film
from .film import film as film_photo
from .render import write_conditions, write_previz

SIDE = 256  # px, of the videos written; the miniature's own are 64
MOVE, SHELVES, SECONDS = "arc right", (0.88, 0.2), 3
ROOM = 5  # the seed of the room and its paint

# The f-stop is beyond any real lens, since blur has to be this strong to show at 64 pixels.
PLAN = Plan(
    width=SIDE,
    height=SIDE,
    frames=33,
    focal_length=30,
    subjects=[Subject(name="block", size=(0.8, 1.2, 0.6), keys=[Key(position=(-0.6, 0, 2.7), rotation=(20, 0, 0))])],
    moves=[
        moves.MoveSubject(subject="block", right=1.1, turn=50, easing="linear"),
        moves.Orbit(degrees=12, distance=2.7),
        moves.Focus(distance=6, f_stop=0.1),
        moves.RackFocus(subject="block", start=0.2, end=0.8),
    ],
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, default=Path("demo"), metavar="DIR")


def _film_photograph(folder: Path) -> None:
    """As `gtl film` does, on a photo whose depth was measured."""
    scene = motorcycle()
    film_photo(scene, [Direction(preset=MOVE, focus=SHELVES, seconds=SECONDS)], NO_MODEL, folder, "take")
    write_previz(scene, direct(scene, MOVE, model="wan2.1", seconds=SECONDS), folder)
    Image.fromarray(scene.image).save(folder / "photo.png")
    np.save(folder / "depth.npy", scene.depth)


def run(arguments: argparse.Namespace) -> None:
    with replacing_set(arguments.out) as new:
        _film_photograph(new / "photograph")
        _direct_miniature(new)
        write_page("demo.html", new / "index.html", move=MOVE, credit=CREDIT)
    print(f"Open {arguments.out / 'index.html'} in a browser.")


def _direct_miniature(folder: Path) -> None:
    from ..model.generation import VideoModel
    from ..model.sampling import Sampling
    from ..model.sources import open_model

    shot, source = PLAN.bake(), open_model("miniature")
    save_shot(PLAN, folder / "shot.json")
    write_conditions(shot, folder)
    footage = film(shot, PRESETS["miniature"], np.random.default_rng(ROOM))
    truth = apply_bokeh(footage.video, footage.depth, shot)
    write_video(truth, folder / "truth.mp4", shot.fps)
    Image.fromarray(truth[0]).save(folder / "photo.png")

    assert source.adapter is not None
    adapter = load_adapter(source.adapter)
    assert adapter.info.trained_size is not None
    width, height, frames = adapter.info.trained_size
    small = shot.resized(width, height).resampled(frames)
    model = VideoModel(source, [adapter], torch.device("cpu"), torch.float32)
    video = model.decode(model.sample(model.context(truth[0], small), ("", ""), Sampling(shift=adapter.info.shift), 0))
    enlarged = (fit_image(frame, SIDE, SIDE) for frame in video)
    write_video(enlarged, folder / "result.mp4", shot.fps * (frames - 1) / (shot.frames - 1))
