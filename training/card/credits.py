"""What a run's clips came from and what labelled them, with the terms of each.

A clip's record of its source can hold a file's name, so it is only searched for the names in these tables.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from gtl_core.perception.catalogue import CATALOGUE

from ..label.ledger import StoredSettings


class Credit(NamedTuple):
    title: str
    terms: str
    commercial: bool | None  # whether those allow commercial use; None if that is not known


NON_COMMERCIAL, UNKNOWN = "non-commercial", "not known to the trainer"
UNRECORDED = Credit("Clips of unrecorded origin", UNKNOWN, None)

# By how a clip's source begins.
DATA_SETS = {
    "gtl synth": Credit("Synthetic rooms, by `gtl synth`", "no restriction", True),
    "camera: MultiCamVideo": Credit("MultiCamVideo (Bai et al. 2025)", "Apache-2.0", True),
    "camera: BEDLAM2": Credit("BEDLAM2 (Tesch et al. 2025)", NON_COMMERCIAL, False),
    "camera: BEDLAM": Credit("BEDLAM (Black et al. 2023)", NON_COMMERCIAL, False),
    "camera: DynPose-100K": Credit("DynPose-100K (Rockwell et al. 2025)", NON_COMMERCIAL, False),
    "camera: RealEstate10K": Credit(
        "RealEstate10K (Zhou et al. 2018)", "CC BY 4.0 for the cameras; each video is its uploader's", None
    ),
    "camera: ": Credit("Footage that the author labelled", "for the author to state", None),
}


def _outside(name: str, licence: str = NON_COMMERCIAL) -> Credit:
    return Credit(CATALOGUE[name].title, licence, not CATALOGUE[name].non_commercial)


# By a pattern in the source, in any case. The key is the catalogue's, where the model's weights can be chosen.
MODELS = {
    "colmap": ("COLMAP", _outside("colmap", "BSD-3-Clause")),
    "pi3": ("Pi3", _outside("pi3")),
    "mapanything": ("MapAnything", _outside("mapanything", "Apache-2.0")),
    "vggt": ("VGGT", _outside("vggt")),
    "moge": ("depth by MoGe", _outside("moge", "MIT")),
    "mediapipe": ("people: MediaPipe", _outside("mediapipe", "Apache-2.0")),
    "internvl": (r"caption: InternVL2_5-2B-MPO-hf$", _outside("internvl", "MIT")),
    "tokenhmr": ("people: TokenHMR", Credit("TokenHMR and SMPL", NON_COMMERCIAL, False)),
    "zoedepth": ("depth by zoedepth", Credit("ZoeDepth", "MIT", True)),
    "depth": ("depth by (?!MoGe|zoedepth)", Credit("Another depth model", UNKNOWN, None)),
    "captions": (r"caption: (?!InternVL2_5-2B-MPO-hf$|.*\.txt$)", Credit("Another captioning model", UNKNOWN, None)),
}


class Origin(NamedTuple):
    source: str  # as the clip records it
    weights: Mapping[str, str]  # that its data set was labelled with, where they were not the usual ones


@lru_cache(maxsize=1024)
def chosen_weights(folder: Path) -> dict[str, str]:
    """The `--weights` of the labelling that this folder is part of."""
    with suppress(OSError, ValidationError):
        return StoredSettings.model_validate_json((folder / ".gtl" / "settings.json").read_bytes()).settings.weights
    return {} if folder == folder.parent else chosen_weights(folder.parent)


def _data_set(source: str) -> Credit:
    credit = next((credit for start, credit in DATA_SETS.items() if source.startswith(start)), UNRECORDED)
    has_meshes = source.startswith("gtl synth") and re.search(r"\), (?!\w+=)", source)  # named after the preset
    return Credit(f"{credit.title}, with the author's meshes", UNKNOWN, None) if has_meshes else credit


def _models(origin: Origin) -> Iterator[Credit]:
    labels = origin.source if origin.source.startswith("camera: ") else ""
    for name, (pattern, credit) in MODELS.items():
        # A caption's file can be named anything, so only the patterns for captions see its name.
        if re.search(pattern, labels if "caption" in pattern else labels.partition("; caption: ")[0], re.IGNORECASE):
            if name in CATALOGUE and origin.weights.get(name, "") not in ("", CATALOGUE[name].weights):
                credit = Credit(f"{credit.title}, with other weights", UNKNOWN, credit.commercial and None)
            yield credit


def credits_of(origins: Iterable[Origin]) -> tuple[Counter[Credit], Counter[Credit]]:
    """The data sets and the labelling models, each with how many of these clips it had a part in."""
    data_sets: Counter[Credit] = Counter()
    models: Counter[Credit] = Counter()
    for origin in origins:
        data_sets[_data_set(origin.source)] += 1
        models.update(_models(origin))
    return data_sets, models
