"""Latents and text embeddings on disk, each named by its content.

So what clips have in common (a black video, the sharp board, a camera move, a caption) is encoded and stored once,
and any number of processes can fill one cache, stop, and go on later.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import torch
from torch.utils.data import DataLoader
from tqdm import tqdm

from gtl_core import InputError
from gtl_core.digest import digest
from gtl_core.files import replacing
from gtl_core.records import Record
from gtl_core.render.conditions.streams import STREAMS, stream_inputs
from gtl_core.render.spec import ConditionSpec
from gtl_core.wan.conditions import condition, style
from gtl_core.wan.context import slot_latent
from gtl_core.wan.weights import read_weights, write_weights

from ..model.codec import Codec
from ..model.text import TextEncoder
from .examples import Example

VERSION = 1  # part of every name; raise it when augmentation or encoding changes


class Entry(Record):
    """Which cached tensors make up one example."""

    clip: str
    size: tuple[int, int, int]  # width, height, frames
    caption: str
    latents: dict[str, str]  # "video" and the context's slots


@dataclass(frozen=True)
class Cache:
    folder: Path
    codec_fingerprint: str
    text_fingerprint: str
    spec: ConditionSpec

    def _path(self, key: str, suffix: str = "safetensors") -> Path:
        return self.folder / key[:2] / f"{key}.{suffix}"

    def has(self, key: str) -> bool:
        return self._path(key).exists()

    def read(self, key: str) -> torch.Tensor:
        return read_weights(self._path(key))[0]["value"].float()

    def write(self, key: str, value: torch.Tensor) -> None:
        write_weights({"value": value.half()}, self._path(key))

    def latent_key(self, *content: object) -> str:
        return digest(VERSION, self.codec_fingerprint, *content)

    def text_key(self, text: str) -> str:
        return digest(VERSION, self.text_fingerprint, text)

    def entry_path(self, example: Example) -> Path:
        """Named by the clip's file sizes and times, so that starting again reads no video."""
        return self._path(self.latent_key(self.spec, example.clip.stamp(), example.settings()), "json")

    def entry(self, example: Example) -> Entry | None:
        """None unless the example is cached whole."""
        if not (path := self.entry_path(example)).exists():
            return None
        entry = Entry.model_validate_json(path.read_bytes())
        return entry if all(map(self.has, entry.latents.values())) else None

    def draw(self, example: Example) -> tuple[Entry, dict[str, Any]] | str:
        """The CPU's share of the work: an entry and, by slot, what is still to be encoded; or why the clip is bad."""
        try:
            (video, shot), caption = example.load(), example.clip.caption()
        except InputError as error:
            return str(error)
        keys = {
            "video": self.latent_key(video),
            "inactive": self.latent_key("inactive", video[0], shot.frames),
            "reactive": self.latent_key("reactive", video.shape),
        } | {name: self.latent_key(style(name, self.spec), stream_inputs(name, shot)) for name in STREAMS}
        missing = {
            slot: condition(slot, shot, self.spec) if slot in STREAMS else video if slot == "video" else video[0]
            for slot, key in keys.items()
            if not self.has(key)
        }
        return Entry(
            clip=str(example.clip.folder), size=(*shot.size, shot.frames), caption=caption, latents=keys
        ), missing

    def fill(self, examples: Sequence[Example], load_codec: Callable[[], Codec], workers: int) -> Iterator[str]:
        """Encodes what is not cached yet, and yields a line for each clip that it has to skip."""
        todo, codec = [example for example in examples if self.entry(example) is None], cache(load_codec)
        # A forked worker would wait for ever on FFmpeg's threads, which it does not inherit.
        parallel: dict[str, Any] = (
            {"num_workers": workers, "multiprocessing_context": "spawn"} if workers and todo else {}
        )
        drawn = DataLoader(todo, None, collate_fn=self.draw, **parallel)  # type: ignore[arg-type, var-annotated]
        shown = tqdm(drawn, "Encoding clips", disable=not todo, mininterval=2)  # in a log too: this can take hours
        for example, result in zip(todo, shown, strict=True):
            if isinstance(result, str):
                yield f"{example.clip.folder}: {result}"
                continue
            entry, missing = result
            for slot, value in missing.items():
                if not self.has(entry.latents[slot]):
                    self.write(entry.latents[slot], slot_latent(slot, value, entry.size[2], codec().encode))
            with replacing(self.entry_path(example)) as partial:
                partial.write_text(entry.model_dump_json(), encoding="utf-8")

    def fill_texts(self, texts: Iterable[str], load_encoder: Callable[[], TextEncoder]) -> None:
        if todo := [text for text in texts if not self.has(self.text_key(text))]:
            encode = load_encoder()
            for text in tqdm(todo, "Encoding captions", disable=None):
                self.write(self.text_key(text), encode(text))
