"""Scenes that an editor has been given, kept in ComfyUI's temp folder as its previews are. The page holds a name."""

import re
from functools import lru_cache
from pathlib import Path

import folder_paths
import numpy as np

from ..gtl_core import Scene
from ..gtl_core.digest import digest
from ..gtl_core.editor.cloud import size_within
from ..gtl_core.files import replacing

LONGEST_SIDE = 2048  # px; ample for a preview, even one cropped from the photo


def _path(name: str) -> Path:
    return Path(folder_paths.get_temp_directory()) / "gtl_scenes" / f"{name}.npz"


def keep_scene(scene: Scene) -> str:
    if max(*scene.size, *scene.depth.shape) > LONGEST_SIDE:
        scene = scene.fitted(*size_within(scene.size, LONGEST_SIDE))
    lens = np.empty(0) if scene.intrinsics is None else scene.intrinsics
    arrays = [scene.image, scene.depth, lens, np.array(list(scene.masks), str), *scene.masks.values()]
    path = _path(name := digest(*arrays[:3], list(scene.masks), *arrays[4:]))
    if not path.is_file():
        with replacing(path) as partial, partial.open("wb") as file:
            np.savez(file, *arrays)
    return name


def find_scene(name: str) -> Scene | None:
    """None for a name from another machine, or from before a restart."""
    return _read(_path(name)) if re.fullmatch("[0-9a-f]{32}", name) and _path(name).is_file() else None


@lru_cache(maxsize=4)
def _read(path: Path) -> Scene:
    with np.load(path) as file:
        image, depth, lens, names, *masks = file.values()
    return Scene(image, depth, lens if lens.size else None, dict(zip(names.tolist(), masks, strict=True)))
