"""Clips to sample for scoring."""

from pathlib import Path

from gtl_core import InputError

from ..cache.data_source import DataSource
from ..cache.examples import Example, Size
from ..cache.selection import in_turns
from ..clips import find_clips
from . import output
from .config import Config, load_config
from .preflight import progress_of
from .run_data import RunData, survey_folders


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
    examples = chosen_for_scoring(config, RunData.choose(config, survey_folders(config, False), progress_of(config)))
    if not examples:
        raise InputError("This run holds no clips out. To sample a data set that it has not seen, give it as --clips.")
    return examples


def chosen_for_scoring(config: Config, data: RunData) -> dict[str, Example]:
    """By SOURCE/CLIP, augmented as the source's training clips are. The sources take turns."""
    # Sampling gives no guide, so a source that only adds guides would repeat the clips of another.
    unguided = {name: selection for name, selection in data.selections.items() if not selection.source.guidance}
    by_source = [
        [(f"{name}/{example.name}", example) for example in config.examples(name, selection.held_out)]
        for name, selection in (unguided or data.selections).items()
    ]
    # Sources of one folder hold out the same clips, and each starts at another, so that the first few are unlike.
    shares = [len(named) * place // len(by_source) for place, named in enumerate(by_source)]
    return dict(in_turns(named[first:] + named[:first] for first, named in zip(shares, by_source, strict=True)))


def all_examples(folder: Path, frames: int, buckets: tuple[Size, ...]) -> dict[str, Example]:
    """By CLIP, for every clip of a data set that a person has not rejected."""
    clips = [clip for clip in find_clips(folder) if not clip.is_rejected()]
    examples = [Example(clip, DataSource(path=folder), frames, buckets) for clip in clips]
    return {folder.resolve().name if example.name == "." else example.name: example for example in examples}
