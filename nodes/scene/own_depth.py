"""The scene of a node that finds a picture's depth by itself."""

from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

import torch

from ...gtl_core import InputError, Scene
from ...gtl_core.digest import digest
from ...gtl_core.direction.clips import PLANE, clip_scene
from ...gtl_core.formats.spool import Spool
from ...gtl_core.geometry import lens
from ...gtl_core.notes import Note
from ...gtl_core.perception.depth import estimate_depth
from ...gtl_core.scene.depth import Depth
from ...gtl_core.scene.framing import check_spans
from ...gtl_core.scene.video import VideoScene
from ..runtime.feedback import with_progress
from ..runtime.sockets import photo_of
from ..runtime.solving import solve_progress
from ..runtime.videos import reel_of
from .depth_models import named_network
from .sources import photo_focal_length

KEPT = 2

# ComfyUI runs a node again whenever one of its widgets changes, and the depth need not be found again for that.
_kept: dict[str, tuple[Scene, list[Note]]] = {}
_clips: WeakKeyDictionary[Any, dict[object, tuple[VideoScene, list[Note]]]] = WeakKeyDictionary()


def video_scene(video: Any, depth: Depth | None, depth_model: str | None) -> tuple[VideoScene, list[Note]]:
    """Of a VIDEO, or of a flat scene that this made of one. With neither depth nor a model, it is flat."""
    kept, key = _clips.setdefault(video, {}), depth or depth_model
    if key not in kept:
        found: list[Note] = []
        reel: Any = video.recording.pictures if isinstance(video, VideoScene) else reel_of(video)
        if depth is None and depth_model is not None:
            network = named_network(depth_model)
            depth, found = network.in_metres(
                estimate_depth(network, reel, None, with_progress, partial(Spool, name="The depth"), keyed=True)
            )
        with solve_progress():
            scene, notes = clip_scene(reel, depth or PLANE, progress=with_progress)
        kept[key] = scene, found + notes
        for old in list(kept)[:-KEPT]:
            del kept[old]
    return kept[key]


def photo_scene(node: Any, image: torch.Tensor, depth: Depth | None, depth_model: str) -> tuple[Scene, list[Note]]:
    """Of the node's `source`."""
    if len(image) > 1:
        raise InputError(f"There are {len(image)} pictures. Connect one photo, or join a video's with Create Video.")
    photo, (focal_length, notes) = photo_of(image), photo_focal_length(node, 0, "source")
    name = digest(photo, focal_length, depth_model if depth is None else [depth.metres[0], depth.intrinsics])
    if name not in _kept:
        if depth is None:
            network = named_network(depth_model)
            depth, found = network.in_metres(
                estimate_depth(network, [photo], lens.known(focal_length, *photo.shape[1::-1]))
            )
            notes += found
        scene = Scene.of(photo, depth, focal_length)
        check_spans(scene.depth.shape, scene.size, "The depth")
        _kept[name] = scene, notes
        for old in list(_kept)[:-KEPT]:
            del _kept[old]
    return _kept[name]
