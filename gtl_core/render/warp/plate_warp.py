"""One plate as each camera of a shot would see it."""

import math
from threading import Lock

import numpy as np

from ...geometry import lens
from ...scene.plate import PixelGrid, Plate
from ...shot.model import Shot
from ..spec import SPEC
from .carriers import WORLD, carrier_map, carrier_motions, carrier_presence, moving_subjects
from .pyramid import Pyramid
from .sheet import Camera, Sheet
from .sides import Sides
from .surface import Surface
from .view import View

PROBES_ACROSS = 32  # points of the plate by which a frame's magnification is judged
MOST_PATCHES = 6_000_000  # in one sheet, which takes about 100 bytes a patch to prepare


class PlateCameras:
    """Where a shot's cameras, and its subjects, stand to a plate."""

    def __init__(self, plate: Plate, shot: Shot) -> None:
        self.plate, self.shot = plate, shot
        self.subjects = moving_subjects(plate, shot)
        self.motions = carrier_motions(plate, shot, self.subjects)
        self._presence = carrier_presence(shot, self.subjects)
        self.own_lens = lens.fit(plate.intrinsics, plate.size, shot.size)  # with which the plate fills a frame
        self._probes = plate.sample_points(PROBES_ACROSS)

    def changes(self) -> np.ndarray:
        """(T,) bool: the frames that see the plate otherwise than the one before does."""
        by_frame = self.motions.swapaxes(0, 1), self._presence.T, self.shot.intrinsics
        states = np.hstack([values.reshape(self.shot.frames, -1) for values in by_frame])
        return np.count_nonzero(np.diff(states, axis=0, prepend=np.nan), axis=1) > 0

    def magnification(self, frame: int, intrinsics: np.ndarray) -> float:
        """How much larger than this lens in the plate's place a frame shows it, in the parts that it enlarges most."""
        motion, screen = self.motions[WORLD, frame], self.shot.intrinsics[frame]
        moved = self._probes @ motion[:3, :3].T + motion[:3, 3]
        ahead = moved[:, 2] > SPEC.near_plane
        pixels = lens.project(screen, moved[ahead])
        on_screen = ((pixels >= 0) & (pixels <= self.shot.size)).all(axis=1)
        closer = (self._probes[ahead, 2] / moved[ahead, 2])[on_screen]
        return float(screen[0, 0] / intrinsics[0, 0] * (np.quantile(closer, 0.75) if len(closer) else 1))

    def camera(self, frame: int, grid: PixelGrid, cell: int = 1) -> Camera:
        """Its pixels are cells of this many of the frame's each way."""
        screen, from_grid = lens.pinhole(1 / cell, 1 / cell, 0, 0) @ self.shot.intrinsics[frame], np.eye(4)
        from_grid[:3, :3] = np.linalg.inv(grid.intrinsics)
        present = np.flatnonzero(self._presence[:, frame]).tolist()
        motions = {carrier: screen @ self.motions[carrier, frame, :3] @ from_grid for carrier in present}
        size = -(-self.shot.width // cell), -(-self.shot.height // cell)
        return Camera(motions, size, float(screen[0, 0] / grid.intrinsics[0, 0]))


class PlateWarp:
    """A plate as one bare sheet, which is quick to prepare: a video's frame, or a remembered picture.

    `thickness` is in metres; None guesses it from the outlines.
    """

    def __init__(self, plate: Plate, shot: Shot, thickness: float | None = None) -> None:
        self.plate, self._thickness, self._cameras = plate, thickness, PlateCameras(plate, shot)
        self._pyramid = Pyramid(plate, self._cameras.own_lens, lambda grid: [plate.image_on(grid)])
        self._sheets: dict[int, tuple[PixelGrid, Sheet, Sides]] = {}
        self._lock = Lock()
        width, height = self._pyramid.grid(0).size
        useful_patches = min(plate.depth.size, plate.size[0] * plate.size[1], MOST_PATCHES)
        self._finest = max(0, math.floor(math.log(useful_patches / (width * height), 4) + 1e-6))

    def _prepared(self, magnification: float) -> tuple[PixelGrid, Sheet, Sides]:
        """With patches of one or two pixels on screen, as far as the depth has that much detail."""
        level = min(max(0, math.floor(math.log2(magnification) + 1e-6)), self._finest)
        with self._lock:
            if level not in self._sheets:
                surface = Surface.of(self.plate, grid := self._pyramid.grid(level))
                carrier = carrier_map(self.plate, grid, surface.inverse_depth, self._cameras.subjects)
                sides = Sides(surface, carrier, grid.intrinsics[0, 0], self._thickness)
                self._sheets[level] = grid, Sheet(surface, carrier), sides
            return self._sheets[level]

    def view(self, frame: int) -> View:
        magnification = self._cameras.magnification(frame, self._cameras.own_lens)
        x, y, depth, cover = self.locate(frame, magnification)
        color = self._pyramid.colors(self._prepared(magnification)[0], magnification, x, y)
        return View.of(color, depth, depth > 0, cover)

    def locate(self, frame: int, magnification: float = 1) -> list[np.ndarray]:
        """(H, W) each: the x and y on the sheet's grid that each pixel shows, and a view's depth and cover."""
        grid, sheet, sides = self._prepared(magnification)
        camera = self._cameras.camera(frame, grid)
        inverse_depth, numbers, streaked = sheet.winners(camera)
        x, y, is_front = sheet.trace(camera, numbers, *camera.centres)
        side = sides.nearest(camera, magnification * self._cameras.own_lens[0, 0] / grid.intrinsics[0, 0])
        seen = (numbers > 0) & is_front & ~streaked & ~sides.hide(side, inverse_depth)
        return [x, y, seen / np.maximum(inverse_depth, 1e-30), np.maximum(inverse_depth, side)]
