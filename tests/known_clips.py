"""Ray-cast clips of known truth, made to mislead a camera solver: large moving subjects, long lenses, noisy depth."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from gtl_core import Shot, moves
from gtl_training.synthesis.random_shots import PRESETS, random_camera, random_subject
from gtl_training.synthesis.synth import film

PRESET = replace(PRESETS["wan"], width=320, height=180, frames=17, max_turn=30, max_travel=1.5, waves=16)
KINDS = ("tripod", "pan", "long-lens pan", "zoom", "travel", "travel")
NOISE = 2  # grey levels
JPEG_QUALITY = 85
DEPTH_NOISE = 0.03  # of the depth; smooth over the picture, as a network's error is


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


def _estimated(depth, random):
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
        _estimated(filmed.depth, random) if has_depth else None,
        filmed.masks > 0 if has_masks else None,
        shot.intrinsics[0] if has_lens else None,
    )
