"""Draws the manual's moving pictures, from scikit-image's photos and ZoeDepth's depth: `python docs/gallery.py`."""

from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from skimage import data

from gtl_core import PRESETS, Scene, direct, render_take
from gtl_core.direction.filmers import filmer_named
from gtl_core.direction.preview import Preview
from gtl_core.perception.depth import load_network

IMAGES = Path(__file__).parent / "images"
SECONDS, FRAMES = 2, 17
MODEL = "wan2.2"  # for the moves that need one

Tile = tuple[str, Sequence[np.ndarray]]  # a caption, and its frames


def scenes() -> dict[str, Scene]:
    network = load_network("Intel/zoedepth-nyu-kitti")
    photos = {"astronaut": data.astronaut()[:342], "coffee": data.coffee(), "cat": data.chelsea()}
    photos |= {"motorcycle": data.stereo_motorcycle()[0], "rocket": data.rocket()}
    return {name: Scene(photo, network.depth_of(photo)) for name, photo in photos.items()}


def filmed(scene: Scene, preset: str, size: tuple[int, int]) -> Tile:
    """A take, or for a move that needs a model, what the Director shows."""
    if PRESETS[preset].alone:
        return preset, list(render_take(scene, direct(scene, preset, size=size, seconds=SECONDS).resampled(FRAMES)))
    preview = Preview(scene, direct(scene, preset, model=MODEL), filmer_named(MODEL))
    return preset, [preview.picture(time) for time in np.linspace(0, 1, FRAMES)]


def write(name: str, tiles: Sequence[Tile], columns: int, size: tuple[int, int], quality: int) -> None:
    sheets = [Image.new("RGB", (columns * size[0], len(tiles) // columns * size[1])) for _ in range(FRAMES)]
    for number, (caption, frames) in enumerate(tiles):
        left, top = number % columns * size[0], number // columns * size[1]
        for sheet, frame in zip(sheets, frames, strict=True):
            sheet.paste(Image.fromarray(frame).resize(size, Image.Resampling.LANCZOS), (left, top))
            pen = ImageDraw.Draw(sheet)
            pen.text((left + 5, top + size[1] - 20), caption, font_size=14, stroke_width=2, stroke_fill="black")
    times = [400, *[1000 * SECONDS // FRAMES] * (FRAMES - 2), 400]
    sheets[0].save(IMAGES / name, save_all=True, append_images=sheets[1:], duration=times, loop=0, quality=quality)


if __name__ == "__main__":
    photos = scenes()
    chosen = {"astronaut": "push in", "motorcycle": "arc left", "coffee": "rack focus"}
    write("moves.webp", [filmed(photos[name], move, (600, 400)) for name, move in chosen.items()], 3, (330, 220), 70)
    presets = (name for name, preset in PRESETS.items() if not preset.for_clips)
    every = [filmed(scene, preset, (360, 240)) for scene, preset in zip(cycle(photos.values()), presets)]
    write("presets.webp", every, 5, (180, 120), 45)
