"""One frame of a photo's layers, drawn from back to front.

What shows where is settled for cells of a few pixels. The body is then sampled for the whole frame at once, and only
the cells at its edges, in its holes and under the fringe are worked out pixel by pixel.
"""

import math
from collections.abc import Callable, Iterator

import cv2
import numpy as np

from ...host import cancellable
from ...scene.layers.maps import grown, picked, square
from .carriers import WORLD
from .photo_sheets import BACKDROP, BODY, DOUBT_A_STEP, FRINGE, MIDDLE, PAINT, PHOTO, PhotoSheets
from .pyramid import sampled
from .sheet import MOST_DRIFT, Camera, Sheet, Winners
from .view import View

APART = 0.1  # cells by which a place differs from the mean of those around it, where a sheet tears or folds
BULGE = 0.8  # px of background that a thing may cover beside its outline, at a parallax of 1 px in a step of depth
ASIDE = 0.5  # a thing that the camera has passed by this share of its distance loses its rim
RIM = 2 / 832  # of the longer side
PIXELS_AT_ONCE = 80_000  # their temporaries stay in the processor's cache
FADED = 0.15  # px of parallax in a step of depth, at which the photo itself has faded out
HALVINGS = 9  # of the search for the backdrop along a ray
LEAST_AHEAD = 0.05  # the backdrop goes on even behind the photo's camera
FARTHEST = 8  # photos to each side, over which it is mirrored


class _Cells:
    """Some cells of a frame. Values for their pixels are (pixels in a cell, cells, ...)."""

    def __init__(self, places: np.ndarray, cells_across: int, cell: int) -> None:
        self.places = places
        rows, columns = np.divmod(places, cells_across)
        down, across = np.divmod(np.arange(cell * cell)[:, None], cell)
        self.centres = columns.astype(np.float32) + 0.5, rows.astype(np.float32) + 0.5
        self.u = self.centres[0] + ((across + 0.5) / cell - 0.5).astype(np.float32)
        self.v = self.centres[1] + ((down + 0.5) / cell - 0.5).astype(np.float32)
        width = cells_across * cell
        self.pixels = (rows * width + columns) * cell + (down * width + across)

    def get(self, picture: np.ndarray) -> np.ndarray:
        """Of an RGBA picture."""
        return picture.view(np.uint32).take(self.pixels)[..., None].view(np.uint8)

    def put(self, picture: np.ndarray, colors: np.ndarray) -> None:
        picture.view(np.uint32).reshape(-1)[self.pixels] = colors.view(np.uint32)[..., 0]

    def fill(self, values: np.ndarray, of_cells: np.ndarray, where: np.ndarray | None = None) -> None:
        """Gives a map's pixels their cell's value."""
        own = of_cells if where is None else np.where(where, of_cells, values.take(self.pixels))
        values.reshape(-1)[self.pixels] = own


class PhotoFrame:
    """`colors(x, y, which, enlarged)` samples one of the sheets' pictures.

    The layers leave out the halos around outlines, so they do not quite add up to the photo. While nothing has moved
    far, the photo itself is therefore faded in. That needs `subjects_rest`.
    """

    def __init__(
        self, sheets: PhotoSheets, camera: Camera, cell: int, colors: Callable[..., np.ndarray], subjects_rest: bool
    ) -> None:
        self._sheets, self._camera, self._cell, self._colors = sheets, camera, cell, colors
        self._drift = cell * camera.parallax * sheets.step  # px of parallax in a step of depth
        body = sheets.body.winners(camera)
        photo_share = subjects_rest * max(1 - self._drift / FADED, 0)
        self._color, *photo = self._draw_body(body, [BODY, PHOTO] if photo_share else [BODY])
        if (is_open := body.numbers == 0).any():
            for cells in self._cells(is_open):
                self._draw_backdrop(cells)
            self._draw_middle(is_open)
        if sheets.fringe.spans:
            self._draw_fringes(body.inverse_depth * ~is_open)
        if photo:
            faded = cv2.addWeighted(photo[0], photo_share, self._color, 1 - photo_share, 0)
            cv2.copyTo(faded, picked(~(is_open | self._is_past), faded.shape[1::-1]).view(np.uint8), self._color)

    def _cells(self, chosen: np.ndarray) -> Iterator[_Cells]:
        places, count = np.flatnonzero(chosen), PIXELS_AT_ONCE // self._cell**2 + 1
        for start in cancellable(range(0, len(places), count)):
            yield _Cells(places[start : start + count], chosen.shape[1], self._cell)

    def _traced(self, sheet: Sheet, winners: Winners, cells: _Cells) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each pixel's x and y on the sheet, and whether its picture there is only a guess."""
        x, y, is_front = sheet.trace(self._camera, winners.numbers.take(cells.places), cells.u, cells.v)
        self._sheets.border.shear(x, y, is_past := self._sheets.border.is_past(x, y))
        return x, y, is_past | ~is_front | winners.streaked.take(cells.places)

    def _draw_body(self, winners: Winners, which: list[int]) -> list[np.ndarray]:
        """With each of these pictures. Patches that are seen from behind are taken out of the winners."""
        sheet, cell = self._sheets.body, self._cell
        x, y, is_front = sheet.trace(self._camera, winners.numbers, *self._camera.centres)
        winners.numbers[~is_front] = 0
        size = x.shape[1] * cell, x.shape[0] * cell
        pictures = [self._colors(x, y, number, cell) for number in which]
        self._inverse_depth = cv2.resize(winners.inverse_depth, size)
        self._carrier = None
        if self._sheets.has_subjects:
            self._carrier = picked(sheet.carriers.take(winners.numbers).clip(WORLD).view(np.uint8), size)

        # Between two cells that show places far apart, no place in between may be sampled.
        edges = np.maximum(*(cv2.absdiff(cv2.blur(values, (3, 3)), values) for values in (x, y))) > APART
        edges |= cv2.morphologyEx(winners.inverse_depth, cv2.MORPH_GRADIENT, square(1)) > self._sheets.step
        self._is_past = self._sheets.border.is_past(x, y)
        edges |= grown(winners.streaked | self._is_past | (winners.numbers == 0), 1)
        edges[[0, -1]] = edges[:, [0, -1]] = True
        for cells in self._cells(edges & (winners.numbers > 0)):
            x, y, is_guess = self._traced(sheet, winners, cells)
            for number, picture in zip(which, pictures, strict=True):
                colors = self._colors(x, y, number)
                colors[..., 3] |= is_guess * np.uint8(255)
                cells.put(picture, colors)
            cells.fill(self._inverse_depth, winners.inverse_depth.take(cells.places))
        return pictures

    def _draw_backdrop(self, cells: _Cells) -> None:
        """It is smooth and has no holes, so each ray's point on it is found by halving."""
        depths, (width, height) = self._sheets.backdrop_depth, self._sheets.grid.size

        def line(u: np.ndarray, v: np.ndarray) -> tuple[np.ndarray, ...]:
            """A ray's point of inverse depth w is at x + w dx, y + w dy, and is w k / (1 + w b) on screen."""
            d, b = self._camera.rays(WORLD, u, v)
            k = np.maximum(d[2], LEAST_AHEAD)
            x, y = d[0] / k, d[1] / k
            return x, y, x * b[2] - b[0], y * b[2] - b[1], k, np.array(b[2], np.float32)

        x, y, dx, dy, k, b = line(*cells.centres)
        across, down = depths.shape[1] / width, depths.shape[0] / height
        x, y, dx, dy = x * across - 0.5, y * down - 0.5, dx * across, dy * down
        step = float(np.ptp(depths)) / 2
        w = np.full_like(x, depths.min() + step)
        for _ in range(HALVINGS):
            step /= 2
            w += np.copysign(step, sampled(depths, x + w * dx, y + w * dy, cv2.BORDER_REPLICATE) - w)
        x, y, dx, dy, *_ = line(cells.u, cells.v)
        reach = FARTHEST * max(width, height)
        x, y = (x + w * dx).clip(-reach, reach), (y + w * dy).clip(-reach, reach)
        self._sheets.border.shear(x, y, self._sheets.border.is_past(x, y))
        cells.put(self._color, self._colors(x, y, BACKDROP))
        cells.fill(self._inverse_depth, w * k / np.maximum(1 + w * b, LEAST_AHEAD))

    def _draw_middle(self, is_open: np.ndarray) -> None:
        sheet = self._sheets.middle
        if not sheet.spans:
            return
        winners = sheet.winners(self._camera)
        for cells in self._cells(is_open & (winners.numbers > 0)):
            colors = self._colors(*self._traced(sheet, winners, cells)[:2], MIDDLE)
            alpha = colors[..., 3] * np.float32(1 / 255)
            colors[..., 3] = 255
            cells.put(self._color, cv2.blendLinear(colors, cells.get(self._color), alpha, 1 - alpha))
            cells.fill(self._inverse_depth, winners.inverse_depth.take(cells.places), alpha > 0.5)

    def _draw_fringes(self, body: np.ndarray) -> None:
        """Over a body of this inverse depth. Where two outlines cross, the farther fringe is drawn first."""
        sheet, step = self._sheets.fringe, self._sheets.step
        nearest = sheet.winners(self._camera)
        second = sheet.winners(self._camera, behind=cv2.dilate(nearest.inverse_depth, square(1)) - step)
        second.numbers[second.inverse_depth > nearest.inverse_depth - step / 2] = 0
        for winners in (second, nearest):
            for cells in self._cells((winners.numbers > 0) & (winners.inverse_depth + 2 * step > body)):
                self._draw_fringe(winners, cells)

    def _draw_fringe(self, winners: Winners, cells: _Cells) -> None:
        sheet = self._sheets.fringe
        x, y, is_guess = self._traced(sheet, winners, cells)
        colors = self._colors(x, y, FRINGE)
        alpha = cv2.extractChannel(colors, 3)
        cells.fill(self._inverse_depth, winners.inverse_depth.take(cells.places), alpha > 127)
        if self._carrier is not None:
            cells.fill(self._carrier, sheet.carriers.take(winners.numbers.take(cells.places)), alpha > 127)
        under = cells.get(self._color)
        mixed = cv2.add(colors, cv2.multiply(under, cv2.merge([~alpha] * 4), scale=1 / 255))
        # Paint is hidden as far as the fringe covers it as it did in the photo.
        paint = np.maximum(cv2.extractChannel(under, 3), alpha)
        # What little shows through a nearly opaque fringe must not be read as a doubt of the fringe's own depth.
        mixed[..., 3] = (paint - alpha * ~is_guess) * (is_guess | (alpha < 255 - PAINT))
        cells.put(self._color, mixed)

    def _round_off(self, seen: np.ndarray) -> None:
        """Seen from aside, a solid thing no longer ends where its outline did."""
        inverse, jump = self._inverse_depth, 2 * self._sheets.step
        if bulge := int(BULGE * math.sqrt(self._drift)):
            seen &= cv2.dilate(inverse, square(bulge)) - inverse < jump
        travel = self._camera.parallax / (self._camera.zoom * float(self._sheets.grid.intrinsics[0, 0]))  # m
        if (is_aside := travel * inverse > ASIDE).any():
            seen &= ~is_aside | (inverse - cv2.erode(inverse, square(max(1, round(RIM * max(inverse.shape))))) < jump)

    def view(self, width: int, height: int) -> View:
        """A pixel is a hole if it is paint, behind a thing's unseen side, or so doubtful that it may be misplaced."""
        in_frame = np.s_[:height, :width]
        most_paint = min(PAINT, DOUBT_A_STEP * MOST_DRIFT / max(self._drift, 1e-9))
        seen = cv2.extractChannel(self._color, 3) <= int(most_paint)
        if self._sheets.sides:
            side = self._sheets.sides.nearest(self._camera, self._camera.zoom)
            seen &= ~self._sheets.sides.hide(picked(side, seen.shape[::-1]), self._inverse_depth)
            self._round_off(seen)
        color, depth = cv2.cvtColor(self._color[in_frame], cv2.COLOR_RGBA2RGB), 1 / self._inverse_depth[in_frame]
        painted = View(color, depth, carrier=None if self._carrier is None else self._carrier[in_frame])
        return View.of(color, depth, seen[in_frame], painted=painted)
