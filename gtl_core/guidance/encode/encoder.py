"""What every encoder takes and gives."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ...scene.model import Scene
from ..guide import Guide

MASK_MARGIN = 0.6  # per cent of the longer side, which is 5 px at 832


@dataclass(frozen=True)
class Tuning:
    """What a person may set. An encoder names those that it reads."""

    mask_margin: float = MASK_MARGIN
    units_per_metre: float = 1.0
    points: int = 0  # to track; 0 is the route's own number


@dataclass(frozen=True)
class ModelInput:
    """Videos are (T, H, W, 3) uint8. What the model does not take is None."""

    video: np.ndarray | None = None
    mask: np.ndarray | None = None  # (T, H, W) bool: what to generate
    source: np.ndarray | None = None  # a second video
    rays: Any = None  # ComfyUI's WAN_CAMERA_EMBEDDING
    poses: list[list[float]] | None = None  # CAMERACTRL_POSES
    tracks: dict[str, Any] | None = None  # ComfyUI's TRACKS
    track_text: str | None = None
    invented: np.ndarray | None = None  # (T,) the share of each frame that the model is not shown, of a warp


@dataclass(frozen=True)
class Encoder:
    encode: Callable[[Guide, Scene, Tuning], ModelInput]
    warp: Literal["surfaces", "points", "none"] = "surfaces"  # how its guide is drawn
    filled: bool = False  # whether the background is continued into the holes
    thickness: float | None = None  # m, of things in a scene that gives none; None is about as deep as wide
    reads: tuple[str, ...] = ()  # of `Tuning`


def shares(holes: np.ndarray) -> np.ndarray:
    return np.count_nonzero(holes, axis=(1, 2)) / holes[0].size
