"""A cache of the first release, in today's form. Nothing else in the trainer knows of it."""

import os
from collections.abc import Callable, Iterable

import torch

from ..model.text import TextEncoder
from .examples import Example
from .store import SOUND, Cache, CachedExample

PROBED_TEXTS = 4
SAME_EMBEDDING = 0.98  # the least cosine between two encodings of one text, in any precision


def former_entries(cache: Cache, examples: Iterable[Example]) -> dict[Example, CachedExample]:
    """Those that are still named by their clip's absolute path and its files' times, in place of its content."""
    found = {}
    for example in examples:
        if (folder := example.clip.folder).is_dir() and not cache.entry_path(example).exists():
            files = sorted((entry.name, entry.stat()) for entry in os.scandir(folder) if entry.is_file())
            stamp = [str(folder.resolve()), *((name, stat.st_size, stat.st_mtime_ns) for name, stat in files)]
            if entry := cache.read_entry(cache.path(cache.latent_key(cache.spec, stamp, example.settings()), "json")):
                found[example] = entry
    return found


def adopt_entries(cache: Cache, examples: Iterable[Example]) -> None:
    for example, entry in former_entries(cache, examples).items():
        cache.write_entry(example, entry)


def adopt_texts(cache: Cache, texts: Iterable[str], load_encoder: Callable[[], TextEncoder]) -> None:
    """Its embeddings may be an empty encoder's zeros, which show in each file, or its noise, which shows in any few."""
    keys = {text: key for text in texts if cache.metadata(key := cache.text_key(text)) == {}}
    for text in list(keys)[:PROBED_TEXTS]:
        stored, true = cache.read(keys[text]).flatten(), load_encoder()(text).flatten()
        if stored.shape != true.shape or torch.cosine_similarity(stored, true, dim=0) <= SAME_EMBEDDING:
            return
    for key in keys.values():
        if (stored := cache.read(key)).any():
            cache.write(key, stored, SOUND)
