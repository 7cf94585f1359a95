"""Small operations on (H, W) maps."""

import cv2
import numpy as np

SWEEPS = 4  # of smoothing at each size, which take a continuation from the coarser one's blocks to a membrane


def square(radius: int) -> np.ndarray:
    return np.ones((2 * radius + 1, 2 * radius + 1), np.uint8)


def grown(mask: np.ndarray, radius: int) -> np.ndarray:
    return cv2.dilate(mask.view(np.uint8), square(radius)).view(bool)


def size_within(shape: tuple[int, ...], side: int) -> tuple[int, int]:
    """The width and height of a map of this shape, once it is reduced to at most `side`."""
    scale = min(1, side / max(shape[:2]))
    return max(1, round(shape[1] * scale)), max(1, round(shape[0] * scale))


def resized(values: np.ndarray, size: tuple[int, ...]) -> np.ndarray:
    return cv2.resize(values, size, interpolation=cv2.INTER_AREA if size[0] < values.shape[1] else cv2.INTER_LINEAR)


def picked(values: np.ndarray, size: tuple[int, ...]) -> np.ndarray:
    """Resized with no two values blended."""
    if values.dtype == bool:
        return picked(values.view(np.uint8), size).view(bool)
    return cv2.resize(values, size, interpolation=cv2.INTER_NEAREST_EXACT)


def nearest_in(mask: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each pixel, how far the mask's nearest pixel is, and which that is among those of `np.nonzero(mask)`."""
    distance, labels = cv2.distanceTransformWithLabels(
        (~mask).view(np.uint8), cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
    )
    return distance, labels - 1


def touching(mask: np.ndarray, seeds: np.ndarray) -> np.ndarray:
    """The connected parts of a mask that hold a seed."""
    count, labels = cv2.connectedComponents(mask.view(np.uint8))
    return (np.bincount(labels[seeds & mask], minlength=count) > 0)[labels]


def continued(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """(H, W) or (H, W, C) values, which stay where their weight is 1, and are continued smoothly to where it is 0."""

    def filled(sums: np.ndarray) -> np.ndarray:
        if max(sums.shape[:2]) <= 2:
            return np.broadcast_to(sums.sum(axis=(0, 1)) / (sums[..., -1].sum() + 1e-9), sums.shape).copy()
        coarse = cv2.pyrDown(sums)
        coarse *= 1 / np.maximum(coarse[..., -1:], 0.5)
        missing = cv2.merge([1 - sums[..., -1]] * sums.shape[2])
        result = sums + missing * cv2.pyrUp(filled(coarse), dstsize=sums.shape[1::-1])
        for _ in range(SWEEPS):
            result = sums + missing * cv2.blur(result, (3, 3))
        return result

    weights = weights.astype(np.float32)[..., None]
    sums = filled(np.concatenate([np.atleast_3d(values) * weights, weights], axis=-1))
    return np.ascontiguousarray(sums[..., :-1]).reshape(values.shape)
