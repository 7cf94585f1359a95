"""A folder of pairs, which takes the place of an earlier one whole."""

import logging
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from gtl_core import InputError
from gtl_core.files import replacing_set, sparing
from gtl_core.guidance.targets import Target

from ..cache.data_source import DataSource
from ..cache.examples import Size
from ..clips import Clip, find_clips
from ..names import printable
from .drawing import REFERENCES, SHOTS, VIDEOS, WrittenPair, example_for, write_pair
from .trainers import DATASET, SCRIPT, Trainer

log = logging.getLogger(__name__)
MARK = ".gtl-pairs"  # in a folder whose pairs are ours to replace
CONFIGS = ("config.yaml", "config.toml", "dataset.toml", SCRIPT, DATASET)


def _earlier_pairs(out: Path) -> list[Path]:
    folders, configs = [out / name for name in (VIDEOS, REFERENCES, SHOTS)], [out / name for name in CONFIGS]
    if not (out / MARK).exists() and (taken := [path for path in (*folders, *configs) if path.exists()]):
        raise InputError(f"{taken[0]} exists, and the pairs would go there. Give --out another folder.")
    if (out / ".precomputed").exists():
        raise InputError(
            f"A trainer has encoded the pairs in {out}, and would go on using those. Give --out another folder."
        )
    return [*configs, *(path for folder in folders for path in folder.glob("*x*/[0-9]*"))]


def _check_usable(clip: Clip) -> None:
    if clip.is_rejected():
        raise InputError("It is rejected.")
    if clip.is_doubtful():
        raise InputError("Its camera is doubtful.")
    if not clip.info().metric:
        raise InputError("Its camera is not in metres. Label it with metric depth.")


def write_pairs(
    sources: Sequence[DataSource], trainer: Trainer, target: Target, out: Path, size: Size | None, frames: int | None
) -> tuple[list[WrittenPair], Counter[str]]:
    """The pairs, and how many were left out for each reason."""
    wanted = [(clip, source) for source in sources for clip in find_clips(source.path)]
    pairs: list[WrittenPair] = []
    left_out: Counter[str] = Counter()
    with sparing(clip.folder for clip, _ in wanted), replacing_set(out, _earlier_pairs(out)) as new:
        for clip, source in tqdm(wanted, "Drawing", unit="pair", disable=None):
            try:
                _check_usable(clip)
                pairs.append(write_pair(example_for(clip, source, target, size, frames), target, new, len(pairs)))
            except InputError as error:
                log.info("Skipping %s: %s", printable(clip.folder), printable(error))
                left_out[printable(error)] += 1
        if not pairs:
            raise InputError(f"None of the clips can be used. {left_out.most_common(1)[0][0]}")
        (new / MARK).touch()
        for name, text in trainer.files(pairs, target).items():
            (new / name).write_text(text, encoding="utf-8", newline="\n")
    return pairs, left_out
