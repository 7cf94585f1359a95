"""Some clips filmed again from their first frames, by an adapter and by its baselines, with the same noise.

NAME.mp4                       the adapter's take
baselines/BASELINE/NAME.mp4    a baseline's
reference/NAME/                the true clip

`gtl generate` and the trainer both fill such a folder, and `gtl eval` scores it.
"""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from gtl_core import InputError, Scene, Shot
from gtl_core.formats.video import write_video
from gtl_core.guidance.drawing import draw
from gtl_core.guidance.encode import vace
from gtl_core.shot.window import Window
from gtl_core.wan.adapter import load_adapter
from gtl_core.wan.sampling_defaults import NEGATIVE_PROMPT

from ..cache.examples import Example
from ..clips import SHOT, Clip, write_clip
from ..model.generation import VideoModel
from ..model.sampling import Sampling
from .pairs import BASELINES, START, VACE, baseline_folder

log = logging.getLogger(__name__)
REFERENCE, REPORT = "reference", "report"
MARK = ".gtl-reference"  # in a folder of true clips that is ours to replace


@dataclass(frozen=True)
class TakeSet:
    """What is in the folder already is kept, so a stop loses at most one take."""

    folder: Path
    examples: Mapping[str, Example]
    settings: Sampling
    seed: int = 0
    negative: str = NEGATIVE_PROMPT

    def take(self, name: str, baseline: str = "") -> Path:
        return (baseline_folder(self.folder, baseline) if baseline else self.folder) / f"{name}.mp4"

    def files(self) -> list[Path]:
        """All that an earlier set in the folder may have had, and those that this one will replace."""
        truths = self.folder / REFERENCE
        if truths.exists() and not (truths / MARK).exists():
            raise InputError(f"{truths} exists, and the true clips would go there. Give --out another folder.")
        names = [*self.examples, *(path.parent.relative_to(truths).as_posix() for path in truths.rglob(SHOT))]
        return [*truths.rglob("*"), *(self.take(name, who) for name in names for who in ("", *BASELINES))]

    def write_references(self) -> list[Shot]:
        """The shots of the clips that can be read. Only those are filmed."""
        (self.folder / REFERENCE).mkdir(parents=True, exist_ok=True)
        (self.folder / REFERENCE / MARK).touch()
        shots = []
        for name, example in self.examples.items():
            try:
                if not (folder := self.folder / REFERENCE / name).exists():
                    _write_reference(folder, example)
                shots.append(Clip(folder).shot())
            except InputError as error:
                log.info("Skipping %s: %s", example.clip.folder, error)
        return shots

    def film(self, model: VideoModel, baseline: str = "") -> None:
        missing = {
            name: example
            for name, example in self.examples.items()
            if (self.folder / REFERENCE / name).exists() and not self.take(name, baseline).exists()
        }
        title = BASELINES.get(baseline, "the adapter")
        for number, (name, example) in enumerate(missing.items(), 1):
            try:
                video, shot = example.load()
                scene = Scene(video[0], example.depth_at(shot, 0)) if baseline == VACE else None
            except InputError as error:
                log.info("%s is not sampled with %s: %s", name, title, error)
                continue
            model.read_prompts([self.negative, *(each.clip.caption() for each in missing.values())])
            context = model.context(video[0], shot, vace.kept(draw(scene, Window.of(shot))) if scene else None)
            latent = model.sample(context, (example.clip.caption(), self.negative), self.settings, self.seed)
            write_video(model.decode(latent), self.take(name, baseline), shot.fps)
            log.info("Sampled %s with %s (%d of %d).", name, title, number, len(missing))

    def film_baselines(self, model: VideoModel, start: Path | None) -> None:
        """`start` is the adapter that training began from. A new one changes nothing, so it films as none does."""
        settings = replace(self.settings, strength=1)
        try:
            model.use([load_adapter(start)] if start else [])
        except InputError as error:
            log.info("The adapter's starting point is left out: %s", error)
        else:
            replace(self, settings=settings).film(model, START)
        if model.source.architecture.has_vace:
            model.use([])
            usual = model.target.sampling
            replace(self, settings=replace(settings, cfg=usual.cfg, shift=usual.shift)).film(model, VACE)


def _write_reference(folder: Path, example: Example) -> None:
    """The clip as the adapter is asked to film it: cut, cropped and augmented."""
    video, shot = example.load()
    arrays: dict[str, np.ndarray] = {}
    if "zoom" not in example.source.augment:  # its maps would no longer fit its pictures
        picture_shape = example.clip.shot().size[::-1]
        found = {"depth": example.clip.array("depth"), "masks": example.clip.array("masks")}
        arrays = {
            name: example.fitted_maps(maps, shot.size, picture_shape)
            for name, maps in found.items()
            if maps is not None and maps.ndim == 3
        }
    write_clip(folder, video, shot, example.clip.info(), example.clip.caption(), **arrays)
