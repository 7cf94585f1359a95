"""Tracked points, each held to the patch in which it was first seen (Shi and Tomasi 1994).

Following a point from frame to frame adds up small errors, and a passing outline drags it along. An affine fit of its
first patch takes out the drift, and shows when the point is no longer the same. The fit is inverse compositional
(Baker and Matthews 2004), so each patch's least squares problem is solved only once.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2
import numpy as np

RADIUS = 7  # working px
BLUR = 0.7  # working px; takes out noise, which would hide a mismatch
STEPS = 4
# Added to the normal equations of a warp's row: its two slopes, then its shift. A faint or smooth patch cannot tell
# these apart, so it keeps its shape and stays near where it was followed to.
DAMPING = (1e4, 1e4, 3e2)
FAINT = 10.0  # grey levels; added to a patch's contrast, so that noise on a plain wall is no mismatch
# A patch is lost if it mismatches by more than this share of its contrast, and by this many times what most do.
MISMATCH, UNUSUAL = 0.1, 2.5
FARTHEST = 1.0  # working px from where the point was followed to

_ROWS, _COLUMNS = np.mgrid[-RADIUS : RADIUS + 1, -RADIUS : RADIUS + 1].reshape(2, -1)
_OFFSETS = np.stack([_COLUMNS, _ROWS, np.ones_like(_ROWS)]).astype(np.float32)  # (3, P)


def _smoothed(grey: np.ndarray) -> np.ndarray:
    return cv2.GaussianBlur(grey.astype(np.float32), (0, 0), BLUR)


def _sampled(picture: np.ndarray, warps: np.ndarray) -> np.ndarray:
    """(N, P): the patch that each warp covers."""
    x, y = (warps.astype(np.float32) @ _OFFSETS).transpose(1, 0, 2)
    return cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE) if len(warps) else x


def _centred(values: np.ndarray) -> np.ndarray:
    return values - values.mean(axis=-1, keepdims=True)


@dataclass(frozen=True)
class TrackedPatches:
    values: np.ndarray  # (N, P) grey levels as first seen, less their mean
    solvers: np.ndarray  # (N, 6, P): from a patch's differences to the change of warp that explains them
    warps: np.ndarray  # (N, 2, 3): from offsets in the patch to pixels of the latest frame

    @classmethod
    def around(cls, grey: np.ndarray, points: np.ndarray) -> TrackedPatches:
        picture = _smoothed(grey)
        warps = np.tile(np.eye(2, 3), (len(points), 1, 1))
        warps[..., 2] = points
        slopes = [_sampled(slope, warps) for slope in np.gradient(picture, axis=(1, 0))]
        jacobian = _centred(np.concatenate([slope[:, None] * _OFFSETS for slope in slopes], axis=1))
        normal = jacobian @ jacobian.transpose(0, 2, 1) + np.diag(np.tile(DAMPING, 2))
        solvers = np.linalg.inv(normal) @ jacobian
        return cls(_centred(_sampled(picture, warps)), solvers.astype(np.float32), warps)

    @property
    def points(self) -> np.ndarray:
        """(N, 2), with whole-numbered pixel centres."""
        return self.warps[..., 2].astype(np.float32)

    def where(self, kept: np.ndarray) -> TrackedPatches:
        return TrackedPatches(self.values[kept], self.solvers[kept], self.warps[kept])

    def joined(self, other: TrackedPatches) -> TrackedPatches:
        return TrackedPatches(*map(np.concatenate, zip(vars(self).values(), vars(other).values(), strict=True)))

    def _differences(self, picture: np.ndarray, warps: np.ndarray) -> np.ndarray:
        """(N, P), with any change of brightness and contrast taken out."""
        seen = _centred(_sampled(picture, warps))
        gain = (self.values.std(axis=1) + 1) / (seen.std(axis=1) + 1)
        return seen * gain[:, None] - self.values

    def fitted(self, grey: np.ndarray, followed: np.ndarray) -> tuple[TrackedPatches, np.ndarray]:
        """The patches in a new frame, sought from the (N, 2) points that they were followed to, and which are there."""
        if not len(followed):
            return self, np.zeros(0, bool)
        picture = _smoothed(grey)
        warps = self.warps.copy()
        warps[..., 2] = followed
        for _ in range(STEPS):
            step = np.tile(np.eye(3), (len(warps), 1, 1))
            step[:, :2] += (self.solvers @ self._differences(picture, warps)[..., None]).reshape(-1, 2, 3)
            warps = warps @ np.linalg.inv(step)

        mismatch = self._differences(picture, warps).std(axis=1) / (self.values.std(axis=1) + FAINT)
        is_alike = mismatch < max(MISMATCH, UNUSUAL * np.median(mismatch))
        is_near = np.linalg.norm(warps[..., 2] - followed, axis=1) < FARTHEST
        return replace(self, warps=warps), is_alike & is_near
