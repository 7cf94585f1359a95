"""The Fréchet distance between two sets of features, which is FID or FVD according to the features."""

import numpy as np

from ..errors import InputError


class Moments:
    """The mean and covariance of rows that come a batch at a time, in memory that does not grow."""

    def __init__(self) -> None:
        self.count = 0
        self.mean = self._scatter = np.zeros(())

    def add(self, rows: np.ndarray) -> "Moments":
        own_mean, total = rows.mean(axis=0, dtype=float), self.count + len(rows)
        shift, centred = own_mean - self.mean, rows - own_mean
        self._scatter = self._scatter + centred.T @ centred + np.outer(shift, shift) * self.count * len(rows) / total
        self.mean, self.count = self.mean + shift * len(rows) / total, total
        return self

    @property
    def covariance(self) -> np.ndarray:
        if self.count < 2:
            raise InputError(f"A covariance needs 2 samples or more, and there is {self.count}. Score more clips.")
        return self._scatter / (self.count - 1)


def _root(covariance: np.ndarray) -> np.ndarray:
    values, vectors = np.linalg.eigh(covariance)
    return vectors * np.sqrt(values.clip(0))


def frechet_distance(one: Moments, other: Moments) -> float:
    """The trace of √(AB) is taken from singular values, which stay real when there are fewer samples than features."""
    overlap = np.linalg.svd(_root(one.covariance).T @ _root(other.covariance), compute_uv=False).sum()
    return max(
        0.0, float(((one.mean - other.mean) ** 2).sum() + np.trace(one.covariance + other.covariance) - 2 * overlap)
    )
