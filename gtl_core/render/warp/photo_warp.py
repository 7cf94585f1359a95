"""A photo, in its layers, as each camera of a shot would see it."""

from collections import deque
from functools import partial

import numpy as np

from ...digest import digest
from ...geometry import lens
from ...scene.layers.maps import size_within
from ...scene.layers.model import SIDE, layers_of
from ...scene.model import Scene
from ...shot.model import Shot
from .carriers import WORLD, carrier_map
from .photo_frame import PhotoFrame
from .photo_sheets import PhotoSheets
from .plate_warp import PlateCameras
from .pyramid import Pyramid
from .view import View

CELLS_ACROSS = 480  # of a frame, roughly
MOST_CROP = 2.0  # a first frame that enlarges the photo more than this is sampled as any later frame is

# Each step of a drag is another shot of one photo. The sheets hold the layers and the image, so their ids stay theirs.
_recent: deque[tuple[str, tuple[PhotoSheets, Pyramid]]] = deque(maxlen=2)


class PhotoWarp:
    """Prepares a photo once, for any number of frames."""

    def __init__(self, scene: Scene, shot: Shot) -> None:
        plate, self._shot = scene.plate(shot), shot
        self._cameras = cameras = PlateCameras(plate, shot)
        self.changes = cameras.changes()
        self.layers = layers_of(scene, self._carriers())
        self._cell = max(1, round(max(shot.size) / CELLS_ACROSS))
        cell_lens = lens.pinhole(1 / self._cell, 1 / self._cell, 0, 0) @ cameras.own_lens
        is_close = shot.intrinsics[0, 0, 0] > MOST_CROP * cameras.own_lens[0, 0]
        self._lens = cameras.own_lens if is_close else shot.intrinsics[0]
        name = digest(id(self.layers), id(plate.image), scene.thickness, plate.intrinsics, cell_lens, self._lens)
        if (prepared := next((kept for own, kept in list(_recent) if own == name), None)) is None:
            sheets = PhotoSheets(plate, self.layers, cell_lens, scene.thickness)
            prepared = sheets, Pyramid(plate, self._lens, sheets.pictures_on)
            if max(shot.size) <= SIDE:
                _recent.append((name, prepared))
        self._sheets, self._pyramid = prepared

    def _carriers(self) -> np.ndarray | None:
        plate, subjects = self._cameras.plate, self._cameras.subjects
        if not subjects:
            return None
        grid = plate.whole_grid(size_within(plate.image.shape, SIDE))
        depth = grid.nearest(plate.depth)
        inverse = np.divide(1, depth, out=np.zeros(depth.shape, np.float32), where=depth > 0)
        return carrier_map(plate, grid, inverse, subjects).clip(WORLD).view(np.uint8)

    def empty_subjects(self) -> list[str]:
        """The names of those that move, but carry none of the photo's pixels."""
        carried = {*self._sheets.body.spans, *self._sheets.fringe.spans}
        return [box.name for number, box in enumerate(self._cameras.subjects, start=1) if number not in carried]

    def view(self, frame: int) -> View:
        grid, motions = self._sheets.grid, self._cameras.motions[:, frame]
        camera = self._cameras.camera(frame, grid, self._cell)
        subjects_rest = len(camera.motions) == len(motions) and np.allclose(motions, motions[WORLD])
        colors = partial(self._pyramid.colors, grid, self._cameras.magnification(frame, self._lens))
        return PhotoFrame(self._sheets, camera, self._cell, colors, subjects_rest).view(*self._shot.size)
