"""Undoing a model's drift in colour.

A window is compared with what it was shown of the same places: the frames before it, the photo and the plates. Whole
pictures are never compared, since a camera that turns from a red wall to a blue one has not drifted.
"""

import cv2
import numpy as np

CELLS_ACROSS = 48  # colours are compared as means of cells, which a guide's blur and small shifts do not change
SAME_THING = 40.0  # levels; a cell that differs by much more shows something else
SMOOTHING = 2.0  # frames
VARIANCE_FLOOR = 6.0**2  # levels²; a plain picture says nothing about contrast
MOST_GAIN = 1.4


def _cells(pictures: np.ndarray) -> np.ndarray:
    """(T, cells, channels) means."""
    step = max(2, round(max(pictures.shape[1:3]) / CELLS_ACROSS))
    size = (max(1, pictures.shape[2] // step), max(1, pictures.shape[1] // step))
    small = [cv2.resize(picture.astype(np.float32), size, interpolation=cv2.INTER_AREA) for picture in pictures]
    return np.stack(small).reshape(len(pictures), size[0] * size[1], -1).astype(float)


def _power(matrices: np.ndarray, exponent: float, limit: float = np.inf) -> np.ndarray:
    """Of symmetric positive matrices, with each eigenvalue kept between 1 / limit and limit."""
    values, vectors = np.linalg.eigh(matrices)
    return vectors * np.clip(values**exponent, 1 / limit, limit)[..., None, :] @ vectors.swapaxes(-1, -2)


def _moments(colors: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each frame's (T, 3) mean and (T, 3, 3) covariance. A frame with few known cells leans on its neighbours."""
    frames = np.arange(len(colors))
    nearness = np.exp(-np.abs(frames[:, None] - frames) / SMOOTHING)
    shares = nearness / (nearness @ weights.sum(axis=1))[:, None]
    mean = shares @ np.einsum("tn,tnc->tc", weights, colors)
    squares = np.einsum("st,tcd->scd", shares, (weights[..., None] * colors).swapaxes(1, 2) @ colors)
    return mean, squares - mean[:, :, None] * mean[:, None] + VARIANCE_FLOOR * np.eye(3)


def matched_colors(video: np.ndarray, reference: np.ndarray, known: np.ndarray) -> np.ndarray:
    """The (T, H, W, 3) video, with the colours that `reference` has where (T, H, W) `known` is set.

    Each frame gets the linear Monge-Kantorovich map between the two distributions of colour (Pitié and Kokaram, 2007).
    """
    own, wanted = _cells(video), _cells(reference)
    is_known = _cells(known)[..., 0] > 0.999
    if not is_known.any():
        return video
    weights = is_known / (1 + (np.abs(own - wanted).max(axis=-1) / SAME_THING) ** 4)
    (own_mean, own_spread), (wanted_mean, wanted_spread) = _moments(own, weights), _moments(wanted, weights)
    root, inverse_root = _power(own_spread, 0.5), _power(own_spread, -0.5)
    gains = _power(inverse_root @ _power(root @ wanted_spread @ root, 0.5) @ inverse_root, 1, MOST_GAIN)
    offsets = wanted_mean - np.einsum("tcd,td->tc", gains, own_mean)
    matched = np.empty_like(video)
    for frame, picture in enumerate(video):
        matched[frame] = cv2.transform(np.ascontiguousarray(picture), np.column_stack([gains[frame], offsets[frame]]))
    return matched
