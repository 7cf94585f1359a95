"""The outside models of one run, each loaded when it is first used."""

from collections.abc import Callable, Mapping
from typing import Any

import torch

from ..errors import InputError
from . import cotracker, features, language, moge, segmentation
from .cameras import networks
from .catalogue import CATALOGUE, MissingModel, loading
from .subjects import people

LOADERS: dict[str, Callable[[str, torch.device], Any]] = {
    "pi3": networks.load_pi3,
    "mapanything": networks.load_mapanything,
    "vggt": networks.load_vggt,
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
        self._weights, self.device = dict(weights or {}), torch.device(device)
        self._loaded: dict[str, Any] = {}
        if unknown := sorted(set(self._weights) - set(LOADERS)):
            raise InputError(f"There is no model named {unknown[0]!r}. Choose from: {', '.join(LOADERS)}.")

    def weights(self, name: str) -> str:
        return self._weights.get(name) or CATALOGUE[name].weights

    def __getitem__(self, name: str) -> Any:
        if name not in self._loaded:
            if name in features.SOURCES and not self.weights(name):
                raise MissingModel(
                    f"{CATALOGUE[name].title} needs its weights as a file: {name}={features.SOURCES[name]}."
                )
            with loading(name, self.weights(name)):
                self._loaded[name] = LOADERS[name](self.weights(name), self.device)
        return self._loaded[name]
