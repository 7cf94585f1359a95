"""Sky that a depth network put a few metres away.

It is a smooth, blue or pale region that reaches the top of the photo. A wall may look the same, but it is near, or its
depth is a plane, while a network makes a dome of the sky.
"""

import cv2
import numpy as np

from ..model import SKY
from .maps import grown, nearest_in, picked, resized, size_within, touching

SIDE = 512  # px, at which it is looked for
SMOOTH = 3.0  # grey levels a pixel
LEAST_SHARE = 0.005  # of the photo
LEAST_DISTANCE, NEAREST = 7.0, 4.5  # m: of most of it, and of any
LEAST_DOME = 0.04  # of its inverse depth: how far it departs from a plane
PALE, BLUE, WARM = 140, 12, 10  # grey levels: its brightness, or blue over red; and the most red or green over blue
LARGEST_ISLAND = 0.05  # of the longer side
SAME_COLOR = 20  # grey levels


def _is_sky(colors: np.ndarray, inverse: np.ndarray, region: np.ndarray) -> bool:
    red, green, blue = np.median(colors[region], axis=0)
    looks_it = (blue > PALE or blue - red > BLUE) and max(red, green) - blue < WARM
    if not looks_it or np.median(inverse[region]) > 1 / LEAST_DISTANCE:
        return False
    places = np.column_stack([*np.nonzero(region), np.ones(region.sum())])
    plane = places @ np.linalg.lstsq(places, inverse[region], rcond=None)[0]
    return bool(np.abs(plane - inverse[region]).mean() > LEAST_DOME * inverse[region].mean())


def find_sky(picture: np.ndarray, inverse: np.ndarray) -> np.ndarray:
    """(H, W) bool, of a picture and an inverse depth of one size."""
    size, full_size = size_within(picture.shape, SIDE), picture.shape[1::-1]
    colors, inverse = cv2.GaussianBlur(resized(picture, size).astype(np.float32), (0, 0), 0.8), picked(inverse, size)
    is_near = inverse > 1 / NEAREST
    slopes = np.hypot(*(cv2.Sobel(colors, -1, *order, scale=1 / 8) for order in ((1, 0), (0, 1))))
    rough = (np.maximum.reduce(cv2.split(slopes)) > SMOOTH) | is_near
    _, labels, boxes, _ = cv2.connectedComponentsWithStats((~grown(rough, 1)).view(np.uint8), connectivity=4)
    at_top = (boxes[:, cv2.CC_STAT_TOP] == 0) & (boxes[:, cv2.CC_STAT_AREA] > LEAST_SHARE * labels.size)
    sky = np.isin(labels, [k for k in np.flatnonzero(at_top) if k and _is_sky(colors, inverse, labels == k)])
    if not sky.any():
        return picked(sky, full_size)
    # The edges of clouds are rough but blue. They stay with it, as do birds.
    red, green, blue = cv2.split(colors)
    is_blue = (blue > PALE) & (blue - red > 2 * BLUE) & (blue > green) & ~is_near
    sky = touching(sky | is_blue & grown(sky, round(LARGEST_ISLAND * max(size))), sky)
    _, labels, boxes, _ = cv2.connectedComponentsWithStats((~sky).view(np.uint8))
    sky |= (boxes[:, 2:4].max(axis=1) < LARGEST_ISLAND * max(size))[labels]
    # It stops short of every edge, so it takes in what has its colour nearby.
    sky = picked(sky, full_size)
    distance, nearest = nearest_in(sky)
    rim = ~sky & ~picked(is_near, full_size) & (distance < 5 * max(full_size) / max(size))
    sky[rim] = np.abs(picture[rim].astype(int) - picture[sky][nearest[rim]]).max(axis=1) < SAME_COLOR
    return cv2.medianBlur(sky.view(np.uint8), 3).view(bool)


def with_sky(image: np.ndarray, depth: np.ndarray) -> np.ndarray:
    """A photo's depth in metres, with its sky where the warp puts it."""
    size = size_within(image.shape, SIDE)
    small = picked(depth.astype(np.float32), size)
    sky = find_sky(resized(image, size), np.divide(1, small, out=np.zeros_like(small), where=small > 0))
    return np.where(picked(sky, depth.shape[::-1]), SKY, depth)
