"""A photo's layers as sheets and pictures that can be drawn.

The sheets are coarse, since only the fringe has fine outlines, and those are in its picture's alpha. The body's own
blocky edge lies a cell inside each outline, where the fringe is opaque and hides it.
"""

from __future__ import annotations

import math

import cv2
import numpy as np

from ...scene.layers.maps import grown, picked, square
from ...scene.layers.model import Layers
from ...scene.plate import PixelGrid, Plate
from .carriers import UNKNOWN, WORLD
from .photo_border import Border
from .sheet import Sheet
from .sides import Sides
from .surface import Surface, analysed

TEAR = 2.5  # steps of depth at which a sheet comes apart; a lower one would open cracks in a ragged outline
OUTLINE_TEAR = 1.0  # and at an outline itself
TWIN = 3  # steps of depth; past the frame, what is this much nearer than the border would be a thing's mirror image
HIDDEN = 1.2  # grey levels of misfit that go unseen in a grain of one; a coarser grain hides far more
UNLIKE = 12  # grey levels by which paint differs from what the photo showed
# A picture's fourth channel is the share of paint, of 255. Values below PAINT are instead a doubt of the depth.
PAINT, DOUBT_A_STEP = 80, 32

PHOTO, BODY, FRINGE, MIDDLE, BACKDROP = range(5)  # the pictures


class PhotoSheets:
    """`intrinsics` is the lens whose pixels are the sheets' cells, unless the layers are coarser."""

    def __init__(self, plate: Plate, layers: Layers, intrinsics: np.ndarray, thickness: float | None) -> None:
        self._plate, self._layers = plate, layers
        self.step, self.backdrop_depth = layers.step, layers.background.backdrop_depth
        self.has_subjects = bool(layers.near_carrier.any())
        across = layers.alpha.shape[1]
        scale = min(intrinsics[0, 0] / plate.intrinsics[0, 0], across / plate.size[0])
        self._size = size = max(1, round(scale * plate.size[0])), max(1, round(scale * plate.size[1]))
        self.grid = plate.whole_grid(size)
        self.border = Border(plate.image_on(self.grid))
        cell, covers = math.ceil(across / size[0]), layers.alpha > 0
        self._cut = self._at_outlines(2 * cell)  # within it, the body's picture is of the far side
        self._rim = grown(self._cut, 2)  # and within this, the fringe draws the near side
        is_near = layers.alpha > 0.5
        own, own_carrier = self._cells(np.where(is_near, layers.near, layers.far)), self._carriers(is_near)
        self._at_border = np.pad(cv2.dilate(own, square(2)), self.border.margin, "edge")
        at_outline = self._at_outlines(cell)
        surface = self._surface(own, np.where(picked(at_outline, size), np.float32(OUTLINE_TEAR), np.float32(TEAR)))
        self.sides = Sides(surface, own_carrier, self.grid.intrinsics[0, 0], thickness)

        is_near &= ~at_outline
        # Away from the outlines nothing tears, since nothing is painted behind it.
        tears = np.where(picked(grown(self._rim, cell), size), np.float32(TEAR), np.float32(np.inf))
        # Its own edge always does, since it would stretch out from under the fringe in teeth.
        inner = picked(is_near, size)
        tears[grown(inner, 1) & grown(~inner, 1) & picked(self._rim, size)] = OUTLINE_TEAR
        self.body = self._sheet(self._cells(np.where(is_near, layers.near, layers.far)), self._carriers(is_near), tears)

        nearest = cv2.dilate(layers.near * (self._rim & covers), square(cell + 1))
        is_own = self._rim & covers | (np.abs(nearest - layers.near) < 2 * layers.step)
        carrier = np.where(is_own, layers.near_carrier, cv2.dilate(layers.near_carrier, square(cell + 1)))
        fringe = self._cells(np.where(is_own, layers.near, nearest) * (nearest > 0))
        self.fringe = self._sheet(fringe, picked(carrier, size).view(np.int8))
        self.middle = self._sheet(self._cells(layers.background.middle_depth), np.full(size[::-1], WORLD, np.int8))

    def _at_outlines(self, radius: int) -> np.ndarray:
        """The soft pixels, and those around them whose near side stands before them, as it does not across a seam."""
        layers = self._layers
        behind = cv2.erode(np.where(layers.soft, layers.far, np.float32(np.inf)), square(radius))
        return layers.soft | (behind < layers.near - layers.step)

    def _cells(self, inverse: np.ndarray) -> np.ndarray:
        nearest, blended = picked(inverse, self._size), cv2.resize(inverse, self._size)
        return np.where(np.abs(blended - nearest) < np.minimum(self._layers.step, nearest) / 8, blended, nearest)

    def _carriers(self, is_near: np.ndarray) -> np.ndarray:
        return picked(np.where(is_near, self._layers.near_carrier, self._layers.far_carrier), self._size).view(np.int8)

    def _surface(self, inverse: np.ndarray, tears: np.ndarray | float = TEAR) -> Surface:
        return analysed(inverse, self.grid.intrinsics.diagonal()[:2], tears * self._layers.step)

    def _sheet(self, inverse: np.ndarray, carrier: np.ndarray, tears: np.ndarray | None = None) -> Sheet:
        padded, margin = self.border.padded, self.border.margin
        usual = cv2.medianBlur(inverse, 3)  # a lone cell of another depth would fly off as a speck
        inverse = np.where((np.abs(usual - inverse) > self.step) & (usual * inverse > 0), usual, inverse)
        inverse, carrier = padded(inverse), padded(carrier.view(np.uint8)).view(np.int8)
        stays = inverse < self._at_border + TWIN * self._layers.step
        stays[margin:-margin, margin:-margin] = True
        surface = self._surface(inverse, TEAR if tears is None else padded(tears))
        surface.uncertainty[:] = 0  # the fringe has settled which side each pixel is on
        return Sheet(surface, np.where(stays & (inverse > 0), carrier, UNKNOWN), (-margin, -margin))

    def pictures_on(self, grid: PixelGrid) -> list[np.ndarray]:
        """All have four channels. The middle ground's last is an alpha, as is that of the premultiplied fringe."""
        layers, photo = self._layers, cv2.cvtColor(self._plate.image_on(grid), cv2.COLOR_RGB2RGBA)

        def shares(values: np.ndarray) -> np.ndarray:
            return grid.blended(cv2.convertScaleAbs(values.astype(np.float32), alpha=255))

        photo[..., 3] = grid.nearest(
            np.where(layers.unknown, 255, np.minimum(layers.doubt * (DOUBT_A_STEP / layers.step), PAINT - 1)).astype(
                np.uint8
            )
        )
        middle, backdrop = (
            grid.blended(layers.background.middle),
            grid.blended(cv2.cvtColor(layers.background.backdrop, cv2.COLOR_RGB2RGBA)),
        )
        places = np.flatnonzero(grid.nearest(layers.soft | self._rim & (layers.alpha > 0)))

        def at(picture: np.ndarray) -> np.ndarray:
            return picture.reshape(-1, *picture.shape[2:]).take(places, axis=0).astype(np.float32)

        alpha, own, between = at(shares(layers.alpha))[:, None] / 255, at(photo), at(middle)
        is_middle = grid.nearest(layers.far > layers.background.middle_depth - 2 * layers.step)
        far = at(backdrop) + at(is_middle)[:, None] * between[:, 3:] / 255 * (between - at(backdrop))
        near = at(grid.blended(cv2.cvtColor(layers.near_color, cv2.COLOR_RGB2RGBA)))
        # What the two guesses miss of the pixel is shared out by least squares.
        missed = (own - alpha * near - (1 - alpha) * far) / (alpha**2 + (1 - alpha) ** 2)
        near, missed = (near + alpha * missed).clip(0, 255), (1 - alpha) * missed
        # The far side keeps no more of it than its own grain hides, since a halo would trace the outline there.
        grey = cv2.cvtColor(layers.background.backdrop, cv2.COLOR_RGB2GRAY)
        grain = cv2.blur(cv2.absdiff(grey, cv2.blur(grey, (3, 3))).astype(np.float32), (9, 9))
        leeway = HIDDEN * at(grid.blended(grain))[:, None] ** 2 * (1 - alpha) ** 2
        far += (kept := missed.clip(-leeway, leeway))
        is_unlike = np.abs(missed - kept)[:, :3].max(axis=1) > UNLIKE
        near[:, 3], far[:, 3] = 255, np.maximum.reduce([own[:, 3], 255 * alpha[:, 0], (PAINT - 1) * is_unlike])
        far = np.where(at(grid.nearest(self._cut))[:, None] > 0, far, own)
        body, fringe = photo.copy(), np.zeros_like(photo)
        body.reshape(-1, 4)[places], fringe.reshape(-1, 4)[places] = far.clip(0, 255) + 0.5, alpha * near + 0.5
        return [photo, body, fringe, middle, backdrop]
