"""One animated property of a glTF file, between and beyond its keys."""

from dataclasses import dataclass

import numpy as np
from scipy.interpolate import CubicHermiteSpline
from scipy.spatial.transform import Rotation, Slerp

from ....geometry import poses
from .document import Document
from .schema import GltfSampler

FLOAT32_SLACK = 3e-7  # relative; a time this close to a key's is that key's


@dataclass(frozen=True)
class Curve:
    times: np.ndarray  # (K,) s
    values: np.ndarray  # (K, width); a width of 4 is a quaternion
    interpolation: str
    tangents: np.ndarray | None  # (K, 2, width), in and out

    @property
    def changes(self) -> bool:
        return bool(np.ptp(self.values, axis=0).max() > 1e-5)

    def at(self, seconds: np.ndarray) -> np.ndarray:
        if self.interpolation == "STEP" or len(self.times) == 1:
            keys = np.searchsorted(self.times, seconds + FLOAT32_SLACK * np.abs(seconds), side="right") - 1
            return self.values[np.maximum(keys, 0)]
        seconds = np.clip(seconds, self.times[0], self.times[-1])
        if self.tangents is not None:
            return self._cubic(seconds, self.tangents)
        if self.values.shape[1] == 4:
            return Slerp(self.times, Rotation.from_quat(self.values))(seconds).as_quat()
        return poses.interpolate(self.values, self.times, seconds)

    def _cubic(self, seconds: np.ndarray, tangents: np.ndarray) -> np.ndarray:
        """A key has one slope in and another out, so each span is its own Hermite curve, here over 0..1."""
        left = np.minimum(np.searchsorted(self.times, seconds, side="right") - 1, len(self.times) - 2)
        span = (self.times[left + 1] - self.times[left])[:, None]
        weights = HERMITE_BASIS((seconds - self.times[left]) / span[:, 0])
        controls = [self.values[left], self.values[left + 1], span * tangents[left, 1], span * tangents[left + 1, 0]]
        return np.einsum("tc,ctw->tw", weights, np.array(controls))


# The weights of the two end values and the two end slopes.
HERMITE_BASIS = CubicHermiteSpline([0, 1], np.eye(4)[:2], np.eye(4)[2:])


def read_curve(document: Document, sampler: GltfSampler, width: int) -> Curve:
    times, values = document.array(sampler.input, 1)[:, 0], document.array(sampler.output, width)
    rows = 3 if sampler.interpolation == "CUBICSPLINE" else 1
    if len(values) != rows * len(times):
        raise document.damaged(f"a {sampler.interpolation} curve has {len(times)} times for {len(values)} values")
    if (np.diff(times) < 0).any():
        raise document.damaged(f"the key times in accessor {sampler.input} do not rise")
    distinct = np.append(np.diff(times) > 0, True)
    keys = values.reshape(len(times), rows, width)[distinct]
    if width == 4 and (np.linalg.norm(keys[:, rows // 2], axis=1) < 1e-6).any():
        raise document.damaged(f"a rotation in accessor {sampler.output} is all zeros")
    return Curve(times[distinct], keys[:, rows // 2], sampler.interpolation, keys[:, ::2] if rows == 3 else None)
