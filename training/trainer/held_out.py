"""Clips to sample for scoring, and their true versions in the layout that `gtl eval` reads."""

from pathlib import Path

import numpy as np

from gtl_core import InputError, Shot

from ..cache.data_source import DataSource
from ..cache.examples import Example, Size
from ..clips import SHOT, find_clips, write_clip
from . import output
from .config import Config, load_config
from .preflight import progress_of
from .run_data import RunData, survey_folders

REFERENCE = "reference"
MARK = ".gtl-reference"  # in a folder of true clips that is ours to replace


def run_config(run: str, overrides: tuple[str, ...]) -> Config:
    """`run` is a run's output folder, or its config."""
    folder = Path(run).expanduser()
    if not folder.is_dir():
        return load_config(run, overrides)
    if not (folder / output.SETTINGS_FILE).exists():
        raise InputError(
            f"{folder} has no {output.SETTINGS_FILE}. Give --held-out a run's output folder or its config. "
            "To sample every clip of a data set, give it as --clips."
        )
    return load_config(str(folder / output.SETTINGS_FILE), overrides).model_copy(update={"output": folder})


def held_out_examples(config: Config) -> dict[str, Example]:
    """By SOURCE/CLIP, augmented as the source's training clips are."""
    data = RunData.choose(config, survey_folders(config, sampled=False), progress_of(config))
    # Sampling gives no guide, so a source that only adds guides would repeat the clips of another.
    unguided = {name: selection for name, selection in data.selections.items() if not selection.source.guidance}
    examples = {
        f"{name}/{example.name}": example
        for name, selection in (unguided or data.selections).items()
        for example in config.examples(name, selection.held_out)
    }
    if not examples:
        raise InputError("This run holds no clips out. To sample a data set that it has not seen, give it as --clips.")
    return examples


def all_examples(folder: Path, frames: int, buckets: tuple[Size, ...]) -> dict[str, Example]:
    """By CLIP, for every clip of a data set that a person has not rejected."""
    clips = [clip for clip in find_clips(folder) if not clip.is_rejected()]
    examples = [Example(clip, DataSource(path=folder), frames, buckets) for clip in clips]
    return {folder.resolve().name if example.name == "." else example.name: example for example in examples}


def earlier_test_set(out: Path) -> list[Path]:
    """The true clips that were written there, and the video of each."""
    folder = out / REFERENCE
    if folder.exists() and not (folder / MARK).exists():
        raise InputError(f"{folder} exists, and the true clips would go there. Give --out another folder.")
    clips = [path.parent.relative_to(folder) for path in folder.rglob(SHOT)]
    return [*folder.rglob("*"), *(out / f"{name}.mp4" for name in clips)]


def write_reference(folder: Path, example: Example, video: np.ndarray, shot: Shot) -> None:
    """The clip as the adapter was asked to film it: cut, cropped and augmented."""
    arrays = {}
    if "zoom" not in example.source.augment:  # its maps would no longer fit its pictures
        picture_shape = example.clip.shot().size[::-1]
        found = {"depth": example.clip.array("depth"), "masks": example.clip.array("masks")}
        arrays = {
            name: example.fitted_maps(maps, shot.size, picture_shape)
            for name, maps in found.items()
            if maps is not None and maps.ndim == 3
        }
    write_clip(folder, video, shot, example.clip.info(), example.clip.caption(), **arrays)
