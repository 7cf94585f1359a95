"""The camera of a video that is taken as a flat picture, from how that picture moves between frames. It is quick.

A turn and a step sideways both slide the picture, and only a turn also tapers it. One share for the whole video says
how much of its sliding is steps, which absorbs a wrong lens too. Left free in each frame, that would wobble.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise

import cv2
import numpy as np

from ..geometry import lens
from ..perception.tracks import follow, new_corners, working_grey
from ..render.parallel import map_frames
from ..scene.video import Frames, Progress
from ..shot.model import Shot
from ..shot.steadying import as_poses, picture_flow

POINTS, FEWEST_POINTS = 300, 10
FRESH_EVERY = 10  # frames, after which new points are chosen
FINEST = 0.05  # working px; the tracker's own error
FITS = 5
STEP_SHARES = np.linspace(-1.5, 1, 51)  # from a lens of 0.63 times the one assumed, to an endless one
STILL = 0.25  # working px; a picture that never strays farther was filmed from a tripod


def _matches(
    pictures: Frames, tripod: Shot, progress: Progress
) -> Iterator[tuple[np.ndarray, np.ndarray, tuple[int, ...]]]:
    """For each frame after the first: (N, 2) working pixels in the one before, the same in it, and the working size."""
    points, chosen = np.empty((0, 2), np.float32), 0
    greys = map_frames(
        lambda number: working_grey(pictures[number]), zip(range(tripod.frames)), tripod, bytes_a_pixel=8
    )
    for number, (before, after) in enumerate(pairwise(progress(greys, tripod.frames))):
        if number % FRESH_EVERY == 0 or len(points) < max(0.8 * chosen, FEWEST_POINTS):
            chosen = len(points := new_corners(before, points[:0], None)[:POINTS])
        there, kept = follow(before, after, points)
        yield points[kept] + 0.5, there[kept] + 0.5, before.shape[::-1]
        points = there[kept]


def _motion(before: np.ndarray, after: np.ndarray, pixel: float) -> tuple[np.ndarray, np.ndarray]:
    """The six numbers of the camera's move, for a picture one unit away, and the (6, 6) weight of evidence for them.

    Points are (N, 2) on that picture. What moves by itself counts for less the farther it strays from the rest.
    """
    rough = cv2.estimateAffinePartial2D(after, before, method=cv2.LMEDS)[0] if len(after) >= FEWEST_POINTS else None
    if rough is None:
        return np.zeros(6), np.zeros((6, 6))
    motion, flow, rays = np.zeros(6), picture_flow(after, 1), np.c_[after, np.ones(len(after))]
    error, missed = before - after, before - rays @ rough.T
    for _ in range(FITS):
        distances = np.hypot(*missed.T)
        weights = (1 + (distances / (2.5 * max(np.median(distances), FINEST * pixel))) ** 2) ** -2.0
        weighted = (flow * weights[:, None, None]).reshape(-1, 6).T
        evidence = weighted @ flow.reshape(-1, 6)
        motion += np.linalg.solve(evidence + 1e-6 * np.eye(6), weighted @ error.ravel())
        turned = rays @ as_poses(motion[None])[0, :3, :3].T
        error = missed = before - motion[3:5] - turned[:, :2] * (1 - motion[5]) / turned[:, 2:]
    return motion, evidence


def _tied(motions: np.ndarray, evidence: np.ndarray, share: float) -> tuple[np.ndarray, np.ndarray]:
    """The likeliest (T, 6) motions with this share of their sliding as steps, and how badly each fits."""
    basis = np.zeros((6, 4))
    basis[(1, 3, 0, 4, 2, 5), (0, 0, 1, 1, 2, 3)] = 1 - share, share, share - 1, share, 1, 1
    weighted = basis.T @ evidence
    tied = (basis @ np.linalg.solve(weighted @ basis + 1e-9 * np.eye(4), weighted @ motions[..., None]))[..., 0]
    return tied, np.einsum("ti,tij,tj->t", tied - motions, evidence, tied - motions)


def flat_camera(pictures: Frames, tripod: Shot, distance: float, progress: Progress) -> Shot:
    """`tripod` with the moves that explain the pictures, if they stand `distance` metres before it. Or itself."""
    fits, pixel = [], 0.0
    for before, after, size in _matches(pictures, tripod, progress):
        intrinsics = lens.pinhole(size[0] / tripod.width, size[1] / tripod.height, 0, 0) @ tripod.intrinsics[0]
        pixel = 1 / intrinsics[0, 0]
        centre = intrinsics[:2, 2]
        fits.append(_motion((before - centre) * pixel, (after - centre) * pixel, pixel))
    if not fits:
        return tripod
    motions, evidence = map(np.array, zip(*fits, strict=True))
    shake = np.diff(motions, axis=0, prepend=0)  # the share must suit the shake, and not a steady walk
    share = min(STEP_SHARES, key=lambda share: np.sqrt(_tied(shake, evidence, share)[1].clip(0)).sum())
    motions = _tied(motions, evidence, share)[0]
    if np.abs(picture_flow(np.array([(-0.3, -0.2), (0.3, 0.2)]), 1) @ motions.cumsum(axis=0).T).max() < STILL * pixel:
        return tripod
    steps = as_poses(motions * [1, 1, 1, distance, distance, distance])
    return replace(tripod, camera_to_world=np.array(list(accumulate(steps, np.matmul, initial=np.eye(4)))))
