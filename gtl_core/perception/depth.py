"""Depth from a network. `estimate_depth` is the one way to it, for a photo or a video and whatever the network."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from .. import memory
from ..deferred import torch
from ..errors import InputError, first_line
from ..geometry import lens
from ..geometry.pictures import as_rgb
from ..host import abandonable
from ..notes import Note
from ..scene.depth import Depth
from ..scene.video import Frames, Progress
from .keyed_depth import filled_in, key_frames, of_one_mind

PHOTO_PIXELS = 1536**2  # Depth Pro's own size; the others see less
VIDEO_PIXELS = 960 * 540  # 2 MB of depth a frame
LEAST_SIDE = 32  # px
NARROWEST = 8  # times longer than wide; networks enlarge a strip until it fills their memory
USUAL_DISTANCE = 3.0  # m
ALWAYS_METRIC = ("zoedepth", "depth_pro", "glpn")

Lens = np.ndarray | None  # (3, 3) for a picture that spans 0..1 both ways, if it is known


@dataclass(frozen=True)
class DepthNetwork:
    title: str
    metric: bool  # whether its unit is the metre
    run: Callable[[np.ndarray, Lens], tuple[np.ndarray, Lens]]  # a picture to its z-depth, on the host, and its lens

    def depth_of(self, picture: np.ndarray) -> np.ndarray:
        """(h, w), for a caller that fits the scale itself."""
        return self.run(_at_working_size(picture, PHOTO_PIXELS), None)[0]

    def in_metres(self, depth: Depth) -> tuple[Depth, list[Note]]:
        """For a caller to which any scale will do, with a note of which it is."""
        if self.metric:
            return depth, [Note(f"By {self.title}. {depth.summary()}")]
        taken = f"{self.title} does not measure in metres, so the scene is taken to be {USUAL_DISTANCE:g} m away."
        return depth.at_distance(USUAL_DISTANCE), [Note(taken)]


def _at_working_size(picture: np.ndarray, pixels: int) -> np.ndarray:
    height, width = picture.shape[:2]
    if max(width, height) > NARROWEST * min(width, height):
        raise InputError(f"A picture of {width}x{height} is too narrow for a depth model. Crop it to {NARROWEST}:1.")
    scale = max(min(1, math.sqrt(pixels / (width * height))), LEAST_SIDE / min(width, height))
    return as_rgb(cv2.resize(picture, (round(width * scale), round(height * scale)), interpolation=cv2.INTER_AREA))


def estimate_depth(
    network: DepthNetwork,
    pictures: Frames,
    intrinsics: Lens = None,
    progress: Progress = lambda items, count: items,
    store: Callable[[Iterator[np.ndarray]], Any] | None = None,
    keyed: bool = False,
) -> Depth:
    """In the network's unit. `intrinsics` may be one for each picture. `store` keeps the maps, in place of an array.

    If `keyed`, the network sees only a video's key frames, and their depth is carried to the others.

    The pictures go one at a time. So the device holds the same for any length, and no frame's depth depends on its
    batch, as ZoeDepth's would: a batch votes on whether it is indoors.
    """
    count, found = len(pictures), []
    known = [None] * count if intrinsics is None else np.broadcast_to(intrinsics, (count, 3, 3))
    pixels = PHOTO_PIXELS if count == 1 else VIDEO_PIXELS
    keys = key_frames(count) if keyed else range(count)

    def key_maps() -> Iterator[np.ndarray]:
        for number in progress(keys, len(keys)):
            depth, seen = network.run(_at_working_size(pictures[number], pixels), known[number])
            found.append(seen if intrinsics is None else known[number])
            yield depth

    maps = filled_in(of_one_mind(key_maps()) if keyed else key_maps(), keys, pictures)
    if store is None:
        shape = _at_working_size(pictures[0], pixels).shape[:2]
        memory.check_fits(4 * count * math.prod(shape), f"The depth of {count} frames", "Use fewer frames.")
        metres = np.fromiter(maps, np.dtype((np.float32, shape)), count)
    else:
        metres = store(maps)
    return Depth(metres, None if found[0] is None else np.median(np.array(found), axis=0))


def _zoedepth_map(values: np.ndarray, width: int, height: int, is_padded: bool) -> np.ndarray:
    """Without the mirrored border that its processor adds. The library's own way to undo that needs torchvision."""
    across, down = (int(3 * math.sqrt(side / 2)) * is_padded for side in (width, height))
    padded = cv2.resize(values, (width + 2 * across, height + 2 * down), interpolation=cv2.INTER_LINEAR)
    return padded[down : down + height, across : across + width]


def _run(model: Any, processor: Any, metric: bool, picture: np.ndarray) -> tuple[np.ndarray, Lens]:
    height, width = picture.shape[:2]
    with torch.inference_mode():
        outputs = model(**processor(images=picture, return_tensors="pt").to(model.device))
        if model.config.model_type == "zoedepth":
            return _zoedepth_map(outputs.predicted_depth[0].cpu().numpy(), width, height, processor.do_pad), None
        result = processor.post_process_depth_estimation(outputs, target_sizes=[(height, width)])[0]
    values, focal = result["predicted_depth"].clamp(min=0).cpu(), result.get("focal_length")
    intrinsics = None if focal is None else lens.pinhole(float(focal) / width, float(focal) / height, 0.5, 0.5)
    return (values if metric else 1 / values).numpy(), intrinsics


def load_network(source: str | Path, device: torch.device | str = "cpu") -> DepthNetwork:
    """A model of the transformers library, from safetensors. Text may be a hub id; nothing is fetched for a Path."""
    from transformers import AutoImageProcessor, AutoModelForDepthEstimation

    options = {"trust_remote_code": False, "local_files_only": isinstance(source, Path)}
    try:
        processor = AutoImageProcessor.from_pretrained(source, **options)
        model = AutoModelForDepthEstimation.from_pretrained(source, use_safetensors=True, **options)
    except Exception as error:  # the library has its own for each missing, damaged or foreign file
        raise InputError(
            f"The depth model {source} cannot be loaded ({first_line(error)}). It needs config.json, "
            "preprocessor_config.json and safetensors weights, as Intel/zoedepth-nyu-kitti has."
        ) from None
    metric = model.config.model_type in ALWAYS_METRIC or getattr(model.config, "depth_estimation_type", "") == "metric"
    # In half precision, a smooth floor comes out in steps.
    run = partial(_run, model.to(device, torch.float32), processor, metric)
    return DepthNetwork(Path(source).name, metric, lambda picture, _: abandonable(run, picture))
