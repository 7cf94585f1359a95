"""Where a person would likely click: on what stands out from its background, in depth and colour, near the middle."""

import cv2
import numpy as np

from ..geometry import lens
from ..scene.layers.maps import resized, square
from ..scene.model import SKY
from ..scene.things import standing_out

Place = tuple[float, float]  # x and y, from 0 to 1 across the whole picture

MIDDLE, SPREAD = (0.5, 0.42), 0.2  # of the picture: where subjects are framed
OUTLINE = 0.25  # of the range of inverse depth: a drop that ends a thing
LEAST_INTEREST = 0.1  # so that the middle wins where nothing stands out


def _normalised(values: np.ndarray) -> np.ndarray:
    return np.minimum(values / (np.quantile(values, 0.95) + 1e-9), 1)


def _best(scores: np.ndarray, inverse: np.ndarray, spread: float) -> Place:
    """Of a whole region and not a speck, and away from outlines, where a point could lie on either side."""
    places = lens.pixel_centres(*inverse.shape[::-1]) / inverse.shape[::-1]
    central = np.exp(-(((places - MIDDLE) / spread) ** 2).sum(axis=-1) / 2)
    central *= (np.abs(places - 0.5) < 0.42).all(axis=-1) + 1e-6  # a crop may take the rest
    steps = cv2.morphologyEx(inverse, cv2.MORPH_GRADIENT, square(1)) / (np.ptp(inverse) + 1e-9)
    scores = (cv2.GaussianBlur(scores, (0, 0), 3) + scores / 2) * central / (1 + 5 * steps)
    x, y = places.reshape(-1, 2)[scores.argmax()].round(3).tolist()
    return x, y


def likely_subject(image: np.ndarray, inverse: np.ndarray) -> Place:
    """`inverse` is a small map of inverse depth."""
    colors = cv2.cvtColor(resized(image, inverse.shape[::-1]), cv2.COLOR_RGB2Lab).astype(np.float32)
    unusual = np.linalg.norm(colors - np.median(colors, axis=1, keepdims=True), axis=-1)
    scores = LEAST_INTEREST + _normalised(standing_out(inverse)) + _normalised(unusual) / 3
    x, y = _best(scores * (inverse > 2 / SKY), inverse, SPREAD)
    # A face is near a person's top, and a move toward it keeps the head in the frame.
    above = inverse[int(y * len(inverse)) :: -1, int(x * inverse.shape[1])]
    rises_to = np.argmax(above < above[0] - OUTLINE * np.ptp(inverse)) / len(inverse)
    return x, round(y - float(rises_to) / 2, 3)


def likely_focus(image: np.ndarray, inverse: np.ndarray, subject_inverse: float) -> Place:
    """Where a pull from the subject shows most: something with detail, as far from it in focus as there is."""
    grey = cv2.cvtColor(resized(image, inverse.shape[::-1]), cv2.COLOR_RGB2GRAY)
    detail = _normalised(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, square(1)).astype(np.float32))
    scores = _normalised(np.abs(inverse - subject_inverse)) ** 2 * (LEAST_INTEREST + detail)
    return _best(scores * np.where(inverse > 2 / SKY, 1, LEAST_INTEREST), inverse, 2 * SPREAD)
