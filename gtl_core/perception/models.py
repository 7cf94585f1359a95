"""The outside models of one run, each loaded when it is first used."""

from __future__ import annotations

import logging
from collections.abc import Callable, Mapping
from typing import Any

from ..deferred import torch
from ..errors import InputError, first_line
from . import cotracker, features, language, moge, segmentation
from .catalogue import CATALOGUE, MissingModel, check_installed, not_installed
from .subjects import people

log = logging.getLogger(__name__)


def _load_pi3(weights: str, device: torch.device) -> Any:
    from pi3.models.pi3 import Pi3

    return Pi3.from_pretrained(weights).to(device).eval()


def _load_mapanything(weights: str, device: torch.device) -> Any:
    from mapanything.models import MapAnything

    return MapAnything.from_pretrained(weights).to(device).eval()


def _load_vggt(weights: str, device: torch.device) -> Any:
    from mapanything.models.external.vggt.models.vggt import VGGT

    model = VGGT.from_pretrained(weights)
    model.point_head = model.track_head = None
    return model.to(device).eval()


LOADERS: dict[str, Callable[[str, torch.device], Any]] = {
    "pi3": _load_pi3,
    "mapanything": _load_mapanything,
    "vggt": _load_vggt,
    "moge": moge.load_moge,
    "mediapipe": people.load_mediapipe,
    "internvl": language.VisionLanguage,
    "qwen": language.VisionLanguage,
    "sam2": segmentation.load_sam2,
    "cotracker": cotracker.load_cotracker,
    "inception": features.load_inception,
    "i3d": features.load_i3d,
}


class Models:
    def __init__(self, weights: Mapping[str, str] | None = None, device: torch.device | str = "cpu") -> None:
        """`weights` gives a model a path or hub id in place of the catalogue's."""
        self._weights, self._device = dict(weights or {}), device
        self._loaded: dict[str, Any] = {}
        if unknown := sorted(set(self._weights) - set(LOADERS)):
            raise InputError(f"There is no model named {unknown[0]!r}. Choose from: {', '.join(LOADERS)}.")

    @property
    def device(self) -> torch.device:
        return torch.device(self._device)

    def weights(self, name: str) -> str:
        return self._weights.get(name) or CATALOGUE[name].weights

    def __getitem__(self, name: str) -> Any:
        if name not in self._loaded:
            self._loaded[name] = self._load(name, self.weights(name))
        return self._loaded[name]

    def _load(self, name: str, weights: str) -> Any:
        entry = CATALOGUE[name]
        if name in features.SOURCES and not weights:
            raise MissingModel(f"{entry.title} needs its weights as a file: {name}={features.SOURCES[name]}.")
        check_installed(name)
        if entry.non_commercial:
            log.warning("%s's weights are for non-commercial use only.", entry.title)
        try:
            return LOADERS[name](weights, self.device)
        except ImportError as error:
            raise not_installed(entry, first_line(error)) from None
        except InputError:
            raise
        except Exception as error:  # each library has its own for a missing, refused or foreign file
            raise MissingModel(
                f"{entry.title} cannot be loaded from {weights} ({first_line(error)}). "
                f"Download its weights and give their path as {name}=PATH."
            ) from error
