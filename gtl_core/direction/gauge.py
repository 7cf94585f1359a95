"""What a shot would do to a picture, worked out from a few thousand of its points. No measure has a unit."""

from collections.abc import Callable
from functools import cache

import cv2
import numpy as np

from ..geometry import lens, poses
from ..render.warp.photo_warp import PhotoWarp
from ..scene.depth import filled
from ..scene.layers.background import opened
from ..scene.layers.maps import picked, resized, size_within, square
from ..scene.layers.sky import with_sky
from ..scene.model import SKY, Scene
from ..scene.plate import Plate
from ..shot.model import Shot

SIDE = 96  # samples along the longer side
OUTLINE = 2  # samples to each side, over which a network's depth spreads an outline
DEEPEST_OUTLINES = 0.97  # of the samples lie on a shallower step than those that set the parallax
WARP_SIDE = 160  # px
LOOP_TURNS = (0.3, 0.5, 0.7)  # the times at which a loop is far from its start
AHEAD = 1e-3  # of its first depth; a point nearer than this has passed the camera


def _length(steps: np.ndarray, shot: Shot) -> np.ndarray:
    """(T, N) shares of the frame's long side, from (T, 2, N) steps in which each side is 2 long."""
    return np.hypot(steps[:, 0] * shot.width, steps[:, 1] * shot.height) / (2 * max(shot.size))


class Gauge:
    def __init__(self, plate: Plate) -> None:
        depth = with_sky(plate.image, picked(plate.depth.astype(np.float32), size_within(plate.image.shape, 4 * SIDE)))
        size = size_within(plate.image.shape, SIDE)
        self.inverse = inverse = cv2.medianBlur(1 / np.minimum(filled(picked(depth, size)), SKY), 3)
        self._plate, self._lens = plate, plate.intrinsics_of(inverse)
        pixels = lens.pixel_centres(*size)
        small = plate.whole_grid(size_within(plate.image.shape, 2 * WARP_SIDE))
        self._small = Scene(resized(plate.image, small.size), small.nearest(depth), small.intrinsics)
        sides = (cv2.dilate(inverse, square(OUTLINE)), cv2.erode(inverse, square(OUTLINE)))
        self._near, self._far = (self._points(pixels[::2, ::2], side[::2, ::2]) for side in sides)
        pixels[0, :, 1], pixels[-1, :, 1], pixels[:, 0, 0], pixels[:, -1, 0] = 0, size[1], 0, size[0]
        rim = np.pad(np.zeros(np.maximum(np.subtract(inverse.shape, 2), 0), bool), 1, constant_values=True)
        rim = rim[: size[1], : size[0]]
        depths = (sides[0], opened(inverse))  # the backdrop shows where a thing at the border moves out
        self._border = np.hstack([self._points(pixels[rim], each[rim]) for each in depths])

    def _points(self, pixels: np.ndarray, inverse: np.ndarray) -> np.ndarray:
        """(4, N) in the plate's camera, each divided by its depth."""
        return np.vstack([lens.unproject(self._lens, pixels).reshape(-1, 3).T, inverse.ravel()]).astype(np.float32)

    def _seen(self, shot: Shot, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """(T, 2, N) from -1 to 1 across each frame, and (T, N) depths as shares of those in the plate."""
        to_frame = lens.pinhole(2 / shot.width, 2 / shot.height, -1, -1) @ shot.intrinsics
        cameras = to_frame @ (poses.invert(shot.camera_to_world) @ self._plate.camera_to_world)[:, :3]
        moved = cameras.astype(np.float32) @ points
        return moved[:, :2] / np.maximum(moved[:, 2:], AHEAD), moved[:, 2]

    def parallax(self, shot: Shot) -> float:
        """How far the two sides of the deepest outlines come apart, as a share of the frame's long side."""
        (near, _), (far, _) = self._seen(shot, self._near), self._seen(shot, self._far)
        apart = _length(near - far, shot)
        return float(np.quantile(apart * (np.abs(far).max(axis=1) < 1), DEEPEST_OUTLINES, axis=1).max())

    def motion(self, shot: Shot) -> float:
        """How far a quarter of the picture travels at least, as a share of the frame's long side."""
        places, _ = self._seen(shot, self._far)
        return float(np.quantile(_length(places - places[0], shot).max(axis=0), 0.75))

    def crop(self, shot: Shot) -> float:
        """The least by which every frame must be enlarged for the picture's border to stay out of it."""
        places, depths = self._seen(shot, self._border)
        return 1 / max(float(np.abs(places).max(axis=1).min(initial=1, where=depths > AHEAD)), AHEAD)

    def unseen(self, shots: list[Shot]) -> Callable[[int], float]:
        """For one of these sizes of a move, the most of a frame that a guide leaves open. One warp serves them all."""
        cameras, lenses = (
            np.stack([getattr(shot, name) for shot in shots]) for name in ("camera_to_world", "intrinsics")
        )
        is_loop = np.allclose(cameras[:, 0], cameras[:, -1], atol=1e-3 / self.inverse.max()) and not shots[-1].has_zoom
        count = shots[0].frames
        farthest = np.round(np.multiply(LOOP_TURNS if is_loop else (1,), count - 1)).astype(int)
        every = Shot(*shots[0].size, 1, cameras.reshape(-1, 4, 4), lenses.reshape(-1, 3, 3))
        warp = PhotoWarp(self._small, every.resized(*size_within(every.size[::-1], WARP_SIDE)))
        return cache(lambda number: max(float(warp.view(number * count + frame).holes.mean()) for frame in farthest))
