"""Configs and checkpoints of the first release, in today's form. Nothing else in the trainer knows of them."""

import logging
import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from gtl_core.digest import digest

from ..cache.data_source import DataSource
from ..cache.selection import Pinned
from ..cache.survey import ranked_clips

log = logging.getLogger(__name__)
# The shipped Wan configs have gained this stage.
GUIDES = {
    "name": "guides",
    "steps": 2000,
    "controls": ["camera", "objects", "zoom", "bokeh"],
    "data": {"clips": 2, "zoom": 1, "bokeh": 2, "guided": 5},
}


def settings(values: dict[str, Any]) -> dict[str, Any]:
    """Such a config may have data of its own with no source for that stage, and its ~ was a folder of that name."""
    stages, data = values.get("stages"), values.get("data")
    if isinstance(stages, list) and isinstance(data, dict) and stages[-1:] == [GUIDES] and "guided" not in data:
        stages.pop()
        log.info("The stage 'guides', which teaches long shots, is left out: data has no source named guided.")
    for key in ("output", "cache", "adapter"):
        path = str(values.get(key))
        if os.path.exists(path) and not os.path.exists(os.path.expanduser(path)):  # noqa: PTH110, PTH111 - never raise
            values[key] = Path(path).absolute()
            log.info("The %s is in %s.", key, values[key])
    return values


def progress(stored: dict[str, Any], sources: Mapping[str, DataSource]) -> dict[str, Any]:
    """Such a checkpoint holds a step and a recipe. Its clips followed from their positions in each folder."""
    stored.pop("data", None)  # a second hash of its clips, which the next release kept too
    if stored.get("held_out") is not None:
        return stored
    recipe = {"expert": None, "vae_precision": "fp32"} | stored["recipe"]
    pinned = {name: _by_position(source, recipe["held-out clips"]) for name, source in sources.items()}
    return (
        {"finished": stored["step"] == recipe["stage"]["steps"]}
        | stored
        | {"recipe": recipe, "pinned": pinned, "held_out": {name: each.held_out for name, each in pinned.items()}}
    )


@cache
def _names_in(folder: Path) -> list[str]:
    return list(ranked_clips(folder)) if folder.is_dir() else []


def _by_position(source: DataSource, count: int) -> Pinned:
    names = _names_in(source.path.absolute())
    count = min(count, len(names) // 4)
    order = np.random.default_rng(int(digest(source.augment), 16)).permutation(len(names) - count)
    subset = tuple(names[count + index] for index in order[: source.clips]) if source.clips else None
    return Pinned(held_out=tuple(names[:count]), subset=subset)
