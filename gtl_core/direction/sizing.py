"""How large a preset may be made, by what will film it."""

from bisect import bisect
from collections.abc import Callable

import numpy as np
from scipy.optimize import brentq

from ..shot.model import Shot
from .gauge import Gauge
from .presets import CROP, Preset
from .subject import Place

PARALLAX = 0.04  # of the long side: as far as outlines come apart cleanly with no video model
# A move that would shift the picture by less than this share of that side may strain it so many times as much. That
# happens where a twig hangs before a far building.
VISIBLE, MOST_STRAIN = 0.025, 1.8
SAFE_AREA = 0.8  # of the frame, within which a crop leaves the subject
UNSEEN = 0.38  # of a frame: as much as a video model is left to invent
SIZES = (0.05, 0.11, 0.22, 0.4, 0.65, 1.0)  # that are tried for it


def size_alone(gauge: Gauge, shot_at: Callable[[float], Shot], preset: Preset, at: Place) -> float:
    """As far as the outlines hold, and a small crop hides the borders."""
    off_centre = 2 * max(abs(at[0] - 0.5), abs(at[1] - 0.5), 0.01)
    crop = min(preset.crop, max(SAFE_AREA / off_centre, CROP))

    def excess(k: float) -> float:
        shot = shot_at(k)
        strain = max(gauge.parallax(shot) / PARALLAX, (gauge.crop(shot) - 1) / (crop - 1))
        return float(np.clip(gauge.motion(shot) / VISIBLE, strain / MOST_STRAIN, strain)) - 1

    return preset.alone if excess(preset.alone) <= 0 else brentq(excess, 0, preset.alone, xtol=1e-4, rtol=0.01)


def size_for_model(gauge: Gauge, shot_at: Callable[[float], Shot]) -> float:
    """As far as the guide still shows most of every frame."""
    unseen = gauge.unseen([shot_at(k) for k in SIZES])
    above = bisect(range(len(SIZES)), UNSEEN, key=unseen)
    around = range(max(above - 1, 0), min(above + 1, len(SIZES)))
    return float(np.interp(UNSEEN, [unseen(number) for number in around], [SIZES[number] for number in around]))
