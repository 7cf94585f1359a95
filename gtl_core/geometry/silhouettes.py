"""A mask as text that a shot can keep: SVG's closed paths, in ten-thousandths of the photo's sides, filled even-odd."""

from functools import lru_cache
from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

UNITS = 10_000
SIDE = 1280  # px, at which a mask is traced and drawn
TOLERANCE = 0.6  # px
SPECK = 1e-5  # of the picture's area
MOST_POINTS = 4_000

Silhouette = Annotated[str, Field(pattern=r"^(M[0-9]{1,5} [0-9]{1,5}( [0-9]{1,5} [0-9]{1,5})*Z)*$", max_length=60_000)]


def traced(mask: np.ndarray) -> str:
    """Of an (h, w) bool map. A ragged one loses its finest detail."""
    pixels = cv2.resize(mask.astype(np.float32), (SIDE, SIDE), interpolation=cv2.INTER_LINEAR) > 0.5
    rings = cv2.findContours(pixels.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    tolerance = TOLERANCE * max(1, SIDE / max(mask.shape))
    while True:
        least_area = SPECK * (SIDE * tolerance) ** 2
        rings = [cv2.approxPolyDP(ring, tolerance, True) for ring in rings if cv2.contourArea(ring) > least_area]
        if sum(map(len, rings)) <= MOST_POINTS:
            break
        tolerance *= 1.5
    numbers = (np.rint((ring.ravel() + 0.5) * UNITS / SIDE).astype(int) for ring in rings)
    return "".join(f"M{' '.join(map(str, ring))}Z" for ring in numbers)


@lru_cache(maxsize=16)
def mask_of(silhouette: str) -> np.ndarray:
    """A square bool map that spans the photo."""
    rings = [np.array(ring.split(), int).reshape(-1, 2) for ring in silhouette.replace("M", "").split("Z")[:-1]]
    mask = np.zeros((SIDE, SIDE), np.uint8)
    if rings:
        cv2.fillPoly(mask, [(ring * SIDE // UNITS).astype(np.int32) for ring in rings], 1)
    mask.flags.writeable = False
    return mask.view(bool)
