"""Ray-cast clips of known truth, made to mislead a camera solver: large moving subjects, long lenses, noisy depth."""

from dataclasses import dataclass, replace
from functools import partial

import cv2
import numpy as np

from gtl_core import Shot, moves
from gtl_training.synthesis.random_shots import PRESETS, random_camera, random_subject
from gtl_training.synthesis.synth import film

PRESET = replace(PRESETS["wan"], width=320, height=180, frames=17, max_turn=30, max_travel=1.5, waves=16)
KINDS = ("tripod", "pan", "long-lens pan", "zoom", "travel", "travel")
NOISE = 2  # grey levels
JPEG_QUALITY = 85
DEPTH_NOISE = 0.03  # of the depth; smooth over the picture
# ZoeDepth on 7-Scenes: its scale wanders by 7%, and it is bent by 5 to 12%. These are a little worse.
FLICKER, BEND, RELIEF = 0.08, 0.12, (0.7, 1.2)
BARREL, BARREL_CROP = (-0.07, 0.0), 1.06


@dataclass(frozen=True)
class KnownClip:
    kind: str
    shot: Shot
    video: np.ndarray
    distance: float  # m; the median depth of the first frame's scenery
    # What the solver is told.
    depth: np.ndarray | None
    moving: np.ndarray | None
    intrinsics: np.ndarray | None
    estimated: bool = False


def _either_way(random, largest):
    return random.choice([-1, 1]) * random.uniform(0.2, 1) * largest


def _camera(kind, random):
    if kind == "travel":
        return random_camera(random, PRESET)
    focal_length = random.uniform(70, 200) if kind == "long-lens pan" else random.uniform(*PRESET.focal_lengths)
    shot = Shot.still(PRESET.width, PRESET.height, PRESET.frames, focal_length=focal_length)
    if kind == "zoom":
        shot = moves.Zoom(focal_length=focal_length * 2 ** _either_way(random, 0.8)).apply(shot)
    if kind.endswith("pan") or (kind == "zoom" and random.random() < 0.5):
        largest = PRESET.max_turn * min(1, 35 / focal_length)
        shot = moves.Pan(degrees=_either_way(random, largest)).apply(shot)
        shot = moves.Tilt(degrees=_either_way(random, largest / 4)).apply(shot)
    return shot


def _with_subjects(shot, random, magnification):
    """One clip in three has a subject close enough to fill much of the picture."""
    close = random.random() < 1 / 3
    for number in range(1 if close else random.choice(PRESET.subject_counts)):
        preset = replace(PRESET, subject_depths=(1.6, 2.4)) if close else PRESET
        box = random_subject(random, preset, shot, f"subject {number + 1}")
        shot = shot.with_subject(replace(box, size=box.size / magnification))
    return shot


def _degraded(frame, random):
    noisy = (frame + random.normal(0, NOISE, (*frame.shape[:2], 1))).clip(0, 255).astype(np.uint8)
    return cv2.imdecode(cv2.imencode(".jpg", noisy, (cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY))[1], cv2.IMREAD_COLOR)


def _noisy(depth, random):
    halved = depth[:, ::2, ::2]
    errors = random.normal(1, DEPTH_NOISE, (len(depth), 4, 6))
    return (halved * [cv2.resize(error, halved.shape[:0:-1]) for error in errors]).astype(np.float16)


def known_clip(seed, index):
    """Half come with depth, a quarter with masks, and a quarter with their lens."""
    random = np.random.default_rng([seed, index])
    kind = KINDS[index % len(KINDS)]
    shot = _camera(kind, random)
    magnification = max(1, shot.focal_length.max() / 35)
    shot = _with_subjects(shot, random, magnification)
    filmed = film(shot, replace(PRESET, wavelengths=(0.25 / magnification, 2 / magnification)), random)
    has_depth, has_masks, has_lens = random.random(3) < (0.5, 0.25, 0.25)
    return KnownClip(
        kind,
        shot,
        np.stack([_degraded(frame, random) for frame in filmed.video]),
        float(np.median(filmed.depth[0][filmed.masks[0] == 0])),
        _noisy(filmed.depth, random) if has_depth else None,
        filmed.masks > 0 if has_masks else None,
        shot.intrinsics[0] if has_lens else None,
    )


def as_a_network_sees(depth, random):
    """Flickering, flattened or deepened, and bent in a way that changes slowly."""
    fields = np.linspace(*random.normal(0, BEND, (2, 3, 4)), len(depth)) + random.normal(0, FLICKER, (len(depth), 1, 1))
    middle = np.median(depth.astype(np.float32), axis=(1, 2), keepdims=True)
    bends = np.exp([cv2.resize(field, depth.shape[:0:-1]) for field in fields])
    return (middle * (depth / middle) ** random.uniform(*RELIEF) * bends).astype(np.float32)


def _through_a_real_lens(maps, shot, k, method):
    """Barrel distortion, cropped so that the corners stay filled."""
    rays = np.dstack(np.meshgrid(*(np.arange(side) + 0.5 - side / 2 for side in shot.size))) / BARREL_CROP
    bent = []
    for values, focal in zip(maps, shot.intrinsics[:, 0, 0], strict=True):
        source = rays / (1 + k * (rays**2).sum(axis=2, keepdims=True) / focal**2) + np.array(shot.size) / 2
        source = (source * values.shape[1] / shot.width - 0.5).astype(np.float32)
        whole = cv2.remap(values.astype(np.float32), source, None, method, borderMode=cv2.BORDER_REPLICATE)
        bent.append(whole.clip(0, 255).round() if values.dtype == np.uint8 else whole)
    return np.array(bent, maps.dtype)


def rough_clip(seed, index):
    """As `known_clip`, but half have a lens that distorts, and the depth of two in three is like a network's."""
    clip, random = known_clip(seed, index), np.random.default_rng([seed, index, 1])
    if random.random() < 0.5:
        bent = partial(_through_a_real_lens, shot=clip.shot, k=random.uniform(*BARREL))
        clip = replace(
            clip,
            video=bent(clip.video, method=cv2.INTER_CUBIC),
            depth=None if clip.depth is None else bent(clip.depth, method=cv2.INTER_NEAREST),
            moving=None if clip.moving is None else bent(clip.moving, method=cv2.INTER_NEAREST),
            intrinsics=None if clip.intrinsics is None else clip.intrinsics @ np.diag([BARREL_CROP, BARREL_CROP, 1]),
        )
    if clip.depth is not None and random.random() < 2 / 3:
        clip = replace(clip, depth=as_a_network_sees(clip.depth, random), estimated=True)
    return clip
