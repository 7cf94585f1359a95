"""Videos whose true camera, depth and masks are known."""

from dataclasses import replace
from functools import cache

import numpy as np
import skimage.data

from gtl_core import Shot, metrics, reproject
from gtl_core.geometry import lens, poses
from gtl_core.geometry.pictures import fit_image, fit_map
from gtl_core.scene.depth import filled
from gtl_training.synthesis.random_shots import PRESETS
from gtl_training.synthesis.synth import film

SIZE = (256, 144)


def moved(*moves, frames=9, size=SIZE, focal_length=28):
    shot = Shot.still(*size, frames, focal_length=focal_length)
    for move in moves:
        shot = move.apply(shot)
    return shot


def in_a_room(shot, seed=0):
    """Ray-cast, so that what a move uncovers is really there."""
    return film(shot, replace(PRESETS["wan"], wavelengths=(0.25, 0.9), waves=12), np.random.default_rng(seed))


def stereo_motorcycle():
    """Middlebury 2014's stereo pair (Scharstein et al.): left photo, right photo, the left's depth, and a shot from
    the one camera to the other. The calibration is in scikit-image's documentation."""
    left, right, disparity = skimage.data.stereo_motorcycle()
    focal, baseline, offset = 994.978, 0.193001, 31.086
    intrinsics = lens.pinhole(focal, focal, [311.193 + 0.5, 311.193 + offset + 0.5], 254.877 + 0.5)
    shot = Shot(741, 500, 16, poses.pose(np.eye(3), [(0, 0, 0), (baseline, 0, 0)]), intrinsics)
    return left, right, focal * baseline / (disparity + offset), shot


@cache
def motorcycle(size=SIZE):
    """A photograph and its measured depth, from Middlebury's 2014 stereo set (Scharstein et al.)."""
    left, _, depth, _ = stereo_motorcycle()
    return fit_image(left, *size), fit_map(filled(np.nan_to_num(depth)), *size)


def reprojected(shot):
    return reproject(*motorcycle(shot.size), shot)[0]


def backwards(shot):
    return shot.at_frames(np.arange(shot.frames)[::-1]).from_first_camera()


def errors(predicted, truth):
    """Eq. 3 and Eq. 4, of shots or solves."""
    paths = predicted.camera_to_world, truth.camera_to_world
    return metrics.camera_translation_error(*paths), metrics.camera_rotation_error(*paths)
