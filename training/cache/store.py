"""Latents and text embeddings on disk, each named by a hash of its content.

So what clips have in common (a black video, the sharp board, a camera move, a caption) is encoded and stored once,
any number of processes can fill one cache, and it can move to another machine with its data set.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import torch
from pydantic import ValidationError
from tqdm import tqdm

from gtl_core import InputError
from gtl_core.digest import digest
from gtl_core.files import clear_partials, write_text
from gtl_core.records import Record
from gtl_core.render.conditions.streams import STREAMS, stream_inputs
from gtl_core.render.spec import ConditionSpec
from gtl_core.wan.conditions import condition, style
from gtl_core.wan.context import VaceControl, generated_region, mask_latent, slot_latent
from gtl_core.wan.weights import metadata_if_whole, read_weights, write_weights

from ..model.codec import Codec
from ..model.text import TextEncoder
from .background import map_ahead
from .content import content_hash
from .examples import Example

VERSION = 1  # part of every name; raise it when augmentation or encoding changes
GUIDED = "guided "
STALE_AFTER = 3600  # s; a younger partial file may be another run's
SOUND = {"gtl_text": "verified"}  # the metadata of a text's embedding; without it, one counts as missing


def packed_bits(mask: torch.Tensor) -> torch.Tensor:
    """Eight channels to a value. As it is, a mask would take four times the disk of a latent."""
    return torch.from_numpy(np.packbits(mask.bool().numpy(), axis=0)).float()


def unpacked_bits(packed: torch.Tensor) -> torch.Tensor:
    return torch.from_numpy(np.unpackbits(packed.byte().numpy(), axis=0)).float()


class CachedExample(Record):
    """Which cached tensors make up one example."""

    clip: str
    size: tuple[int, int, int]  # width, height, frames
    caption: str
    latents: dict[str, str]  # "video", the context's slots, and with a guide those that it changes, after GUIDED


@dataclass(frozen=True)
class DrawnExample:
    entry: CachedExample
    unencoded: dict[str, np.ndarray | torch.Tensor]  # by slot, what the cache still lacks
    guide: VaceControl | None


@dataclass(frozen=True)
class Cache:
    folder: Path
    codec_fingerprint: str
    text_fingerprint: str
    spec: ConditionSpec

    def path(self, key: str, suffix: str = "safetensors") -> Path:
        return self.folder / key[:2] / f"{key}.{suffix}"

    def metadata(self, key: str) -> dict[str, str] | None:
        """None if the file is missing, or a power cut left it empty, or a copy cut it short."""
        return metadata_if_whole(self.path(key))

    def has(self, key: str) -> bool:
        return self.metadata(key) is not None

    def read(self, key: str) -> torch.Tensor:
        try:
            return read_weights(self.path(key))[0]["value"].float()
        except InputError:
            raise InputError(
                f"The cache file {self.path(key)} was removed or damaged. Start again, and it will be encoded anew."
            ) from None

    def write(self, key: str, value: torch.Tensor, metadata: dict[str, str] | None = None) -> None:
        write_weights({"value": value.half()}, self.path(key), metadata)

    def clear_stale_partials(self) -> None:
        for folder in self.folder.glob("[0-9a-f][0-9a-f]"):
            clear_partials(folder, STALE_AFTER)

    def latent_key(self, *content: object) -> str:
        return digest(VERSION, self.codec_fingerprint, *content)

    def text_key(self, text: str) -> str:
        return digest(VERSION, self.text_fingerprint, text)

    def entry_path(self, example: Example) -> Path:
        return self.path(self.latent_key(self.spec, content_hash(example.clip), example.settings()), "json")

    def entry(self, example: Example) -> CachedExample | None:
        """None unless the example is cached whole."""
        entry = self.read_entry(self.entry_path(example))
        return entry and entry.model_copy(update={"clip": str(example.clip.folder)})

    def read_entry(self, path: Path) -> CachedExample | None:
        try:
            entry = CachedExample.model_validate_json(path.read_bytes())
        except (FileNotFoundError, ValidationError):
            return None
        return entry if all(map(self.has, entry.latents.values())) else None

    def write_entry(self, example: Example, entry: CachedExample) -> None:
        write_text(self.entry_path(example), entry.model_dump_json())

    def draw(self, example: Example) -> DrawnExample | str:
        """The CPU's share of the work; or why the clip is bad."""
        try:
            video, shot = example.load()
            caption, guide = example.clip.caption(), example.guide(video, shot)
        except InputError as error:
            return str(error)
        ready: dict[str, np.ndarray | torch.Tensor] = {"video": video, "inactive": video[0], "reactive": video[0]}
        keys = {
            "video": self.latent_key(video),
            "inactive": self.latent_key("inactive", video[0], shot.frames),
            "reactive": self.latent_key("reactive", video.shape),
        } | {name: self.latent_key(style(name, self.spec), stream_inputs(name, shot)) for name in STREAMS}
        if guide is not None:
            guide_hash = digest(*guide)
            mask = mask_latent(generated_region(shot.frames, shot.height, shot.width, guide))
            for slot, value in (("inactive", video[0]), ("reactive", video[0]), ("mask", packed_bits(mask))):
                ready[GUIDED + slot], keys[GUIDED + slot] = value, self.latent_key(GUIDED + slot, guide_hash)
        unencoded = {
            slot: ready[slot] if slot in ready else condition(slot, shot, self.spec)
            for slot, key in keys.items()
            if not self.has(key)
        }
        size = (*shot.size, shot.frames)
        return DrawnExample(
            CachedExample(clip=str(example.clip.folder), size=size, caption=caption, latents=keys), unencoded, guide
        )

    def fill(self, examples: Sequence[Example], load_codec: Callable[[], Codec], workers: int) -> dict[Example, str]:
        """Encodes what is not cached yet, while the next clips are drawn. Returns why each that is left out is."""
        missing = [example for example in examples if self.entry(example) is None]
        codec, faults = cache(load_codec), {}
        with closing(map_ahead(self.draw, missing, workers)) as results:
            # In a log too, since this can take hours.
            shown = tqdm(results, "Encoding clips", len(missing), disable=not missing, mininterval=2)
            for example, result in zip(missing, shown, strict=True):
                if isinstance(result, str):
                    faults[example] = result
                else:
                    self._encode(result, codec)
                    self.write_entry(example, result.entry)
        return faults

    def _encode(self, drawn: DrawnExample, codec: Callable[[], Codec]) -> None:
        for slot, value in drawn.unencoded.items():
            key = drawn.entry.latents[slot]
            if self.has(key):  # an example that was drawn at the same time had it too
                continue
            guide = drawn.guide if slot.startswith(GUIDED) else None
            latent = slot_latent(slot.removeprefix(GUIDED), value, drawn.entry.size[2], codec().encode, guide)
            if not latent.isfinite().all():
                raise InputError(
                    f"The VAE gave values that are not finite for {drawn.entry.clip}. "
                    "Set vae_precision to fp32; if it is that already, download the VAE again."
                )
            self.write(key, latent)

    def fill_texts(self, texts: Iterable[str], load_encoder: Callable[[], TextEncoder]) -> None:
        missing, encoder = [text for text in texts if self.metadata(self.text_key(text)) != SOUND], cache(load_encoder)
        for text in tqdm(missing, "Encoding captions", disable=None if missing else True):
            self.write(self.text_key(text), encoder()(text), SOUND)
