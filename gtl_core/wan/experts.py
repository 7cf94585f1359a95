"""Wan 2.2 A14B is two transformers, each for its own noise levels. Both have the shape of Wan 2.1 14B."""

from __future__ import annotations

import re
from typing import Literal

from ..records import Record

ExpertName = Literal["high_noise", "low_noise"]
BOUNDARY = 0.875  # the noise level at which the published T2V and VACE models change expert
ALL_NOISE_LEVELS = (0.0, 1.0)


class Expert(Record):
    name: ExpertName
    noise_levels: tuple[float, float]  # the least and the greatest sigma, after the schedule's shift

    @classmethod
    def named(cls, name: ExpertName, boundary: float = BOUNDARY) -> Expert:
        return cls(name=name, noise_levels=(boundary, 1.0) if name == "high_noise" else (0.0, boundary))


def model_title(expert: ExpertName | None) -> str:
    return "Wan 2.1" if expert is None else f"Wan 2.2's {expert.replace('_', '-')} expert"


def expert_in_file_name(file_name: str) -> ExpertName | None:
    """Nothing in a single file's weights says which expert it is, but published files say so in their names."""
    match = re.search(r"(high|low)[-_ ]?noise", file_name, re.IGNORECASE)
    if match is None:
        return None
    return "high_noise" if match[1].lower() == "high" else "low_noise"
