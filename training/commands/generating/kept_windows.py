"""The latents of a long take's finished windows, kept beside the video so that none is sampled twice."""

import argparse
import hashlib
import logging
import math
from dataclasses import dataclass
from pathlib import Path

import torch

from gtl_core import InputError
from gtl_core.digest import digest
from gtl_core.errors import validating
from gtl_core.files import clear_partials, read_text, write_text
from gtl_core.records import Record
from gtl_core.wan.miniature import BUNDLED
from gtl_core.wan.weights import metadata_if_whole, read_weights, write_weights

from ...cache.content import file_hash

log = logging.getLogger(__name__)
# Arguments that do not change what is sampled, or whose effect each window's name holds by itself.
NOT_IN_THE_NAME = ("out", "device", "memory", "redo", "redo_from", "seed")
LARGEST_READ = 2**28  # bytes; a larger file holds weights, and its two ends tell it from others


def _hash_of(path: Path) -> str:
    return file_hash(path) if path.stat().st_size > LARGEST_READ else hashlib.sha256(path.read_bytes()).hexdigest()


def _content(value: object) -> object:
    """An argument, with each path replaced by what it holds, so that a run may resume on another machine."""
    if isinstance(value, list | tuple):
        return [_content(item) for item in value]
    if not isinstance(value, Path) or not value.exists():
        return value
    files = sorted(path for path in value.rglob("*") if path.is_file()) if value.is_dir() else [value]
    return [_hash_of(path) for path in files]


@dataclass(frozen=True)
class KeptWindow:
    path: Path
    seed: int
    replaces: "KeptWindow | None" = None  # the take of this window that the later ones continue

    @property
    def is_there(self) -> bool:
        """A file that a power cut has left short counts as missing, and is sampled again."""
        return metadata_if_whole(self.path) is not None

    def read(self) -> torch.Tensor | None:
        return read_weights(self.path)[0]["latent"].float() if self.is_there else None

    def write(self, latent: torch.Tensor) -> None:
        write_weights({"latent": latent}, self.path)


class Retakes(Record):
    """What --redo and --redo-from have chosen so far: seeds by window."""

    redo: dict[int, int]
    redo_from: dict[int, int]

    def then(self, asked: "Retakes") -> "Retakes":
        """A new --redo-from replaces every choice from its window on."""
        first = min(dict(asked.redo_from.items() - self.redo_from.items()), default=math.inf)
        redo, redo_from = ({n: seed for n, seed in old.items() if n < first} for old in (self.redo, self.redo_from))
        return Retakes(redo=redo | asked.redo, redo_from=redo_from | asked.redo_from)


def kept_windows(arguments: argparse.Namespace, count: int) -> list[KeptWindow]:
    """A window's name hashes the arguments and the seeds up to it, so a changed command never finds a stale one."""
    asked = Retakes(**{name: _seeds_by_window(arguments, name, count) for name in Retakes.model_fields})
    folder = arguments.out.with_suffix(".windows")
    folder.mkdir(exist_ok=True)
    clear_partials(folder)
    given = {name: value for name, value in vars(arguments).items() if not callable(value)}
    model = BUNDLED if arguments.model == "miniature" else Path(arguments.model)
    given["model"] = model if model.exists() else arguments.model  # a hub id stands for itself
    key = digest([[name, _content(value)] for name, value in sorted(given.items()) if name not in NOT_IN_THE_NAME])

    record, retakes = folder / f"retakes-{digest(key, arguments.seed)[:16]}.json", asked
    if record.exists():
        with validating(str(record)):
            retakes = Retakes.model_validate_json(read_text(record)).then(asked)

    windows, seed, chosen = [], arguments.seed - 1, Retakes(redo={}, redo_from={})
    for number in range(1, count + 1):
        if (seed := seed + 1) != retakes.redo_from.get(number, seed):
            log.info("The later windows are retakes. `--redo-from %d %d` brings back the first.", number, seed)
            seed = chosen.redo_from[number] = retakes.redo_from[number]
        key = digest(key, seed)
        window = KeptWindow(folder / f"{number:04d}-{key[:16]}.safetensors", seed)
        if number in asked.redo and not window.is_there:
            raise InputError(
                f"Window {number} has not been sampled with these arguments, so it cannot be sampled again. "
                "Repeat the first command exactly, and add only --redo."
            )
        if (other := retakes.redo.get(number, seed)) != seed and window.is_there:
            log.info("One window is a retake. `--redo %d %d` brings back the first.", number, seed)
            window = KeptWindow(window.path.with_stem(f"{window.path.stem}-{other}"), other, window)
            chosen.redo[number] = other
        windows.append(window)
    if chosen.redo or chosen.redo_from or record.exists():
        write_text(record, chosen.model_dump_json())
    return windows


def _seeds_by_window(arguments: argparse.Namespace, name: str, count: int) -> dict[int, int]:
    seeds = dict(getattr(arguments, name))
    flag = f"--{name.replace('_', '-')}"
    if len(seeds) < len(getattr(arguments, name)):
        raise InputError(f"{flag} names one window twice. Give each window one seed.")
    if outside := [number for number in seeds if not 1 <= number <= count]:
        raise InputError(f"{flag} names window {outside[0]}, but the shot has {count}. Give one from 1 to {count}.")
    return seeds
