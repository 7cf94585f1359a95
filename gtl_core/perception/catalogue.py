"""The outside models: how each is installed, where its weights are, and on what terms."""

from importlib.util import find_spec
from typing import NamedTuple

from ..errors import InputError


class MissingModel(InputError):
    """A model's code or weights cannot be had. Unlike a bad clip, this will not go better with the next one."""


class OutsideModel(NamedTuple):
    title: str
    module: str
    install: str  # what follows `pip install`
    weights: str = ""  # a hub id; empty if it needs none, or they must be given as a file
    non_commercial: bool = False


MAP_ANYTHING = "git+https://github.com/facebookresearch/map-anything"
CATALOGUE = {
    "colmap": OutsideModel("COLMAP", "pycolmap", "pycolmap"),
    "pi3": OutsideModel("Pi3", "pi3", "git+https://github.com/yyfz/Pi3", "yyfz233/Pi3", True),
    "moge": OutsideModel("MoGe-2", "moge", "git+https://github.com/microsoft/MoGe", "Ruicheng/moge-2-vitl"),
    "mapanything": OutsideModel("MapAnything", "mapanything", MAP_ANYTHING, "facebook/map-anything-apache"),
    "vggt": OutsideModel("VGGT", "mapanything", MAP_ANYTHING, "facebook/VGGT-1B", True),
    "mediapipe": OutsideModel("MediaPipe Pose", "mediapipe", "mediapipe==0.10.14"),
    "internvl": OutsideModel("InternVL2.5", "torchvision", "torchvision", "OpenGVLab/InternVL2_5-2B-MPO-hf"),
    "qwen": OutsideModel("Qwen2-VL", "torchvision", "torchvision", "Qwen/Qwen2-VL-7B-Instruct"),
    "sam2": OutsideModel("SAM2", "transformers", "transformers", "facebook/sam2.1-hiera-tiny"),
    "cotracker": OutsideModel(
        "CoTracker", "cotracker", "git+https://github.com/facebookresearch/co-tracker", "facebook/cotracker3", True
    ),
    "inception": OutsideModel("Inception", "torch_fidelity", "torch-fidelity"),
    "i3d": OutsideModel("I3D", "torch", "torch"),
}


def is_installed(name: str) -> bool:
    return find_spec(CATALOGUE[name].module) is not None


def not_installed(entry: OutsideModel, cause: str) -> MissingModel:
    terms = " Its weights are for non-commercial use only." if entry.non_commercial else ""
    return MissingModel(f"{entry.title} cannot run: {cause}.{terms} Run: pip install {entry.install}")


def check_installed(name: str) -> None:
    if not is_installed(name):
        raise not_installed(CATALOGUE[name], f"{CATALOGUE[name].module} is not installed")
