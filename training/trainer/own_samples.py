"""The person's own photos and shots, which each validation samples."""

from dataclasses import dataclass, replace

import numpy as np

from gtl_core import Shot
from gtl_core.formats.cameras import camera_file, read_file
from gtl_core.formats.image import load_image
from gtl_core.notes import Note

from ..cache.examples import nearest_bucket
from .config import Config


@dataclass(frozen=True)
class OwnShot:
    name: str
    image: np.ndarray
    shot: Shot
    prompt: str


def read_own_samples(config: Config) -> tuple[list[OwnShot], list[Note]]:
    """Each is fitted as the adapter is trained: to the bucket nearest its photo's shape, and to `frames`."""
    samples, notes = [], []
    for number, sample in enumerate(config.validation.samples):
        image = load_image(sample.image)
        width, height = nearest_bucket((image.shape[1], image.shape[0]), config.buckets)
        shot, said = read_file(camera_file(sample.shot, width=width, height=height, frames=config.frames))
        samples.append(OwnShot(f"own-{number}-{sample.image.stem}", image, shot, sample.prompt))
        notes += [replace(note, text=f"{sample.shot.name}: {note}") for note in said]
    return samples, notes
