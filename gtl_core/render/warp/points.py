"""A scene as a bare point cloud, for the controls that were trained on such renders.

Each pixel of the plate lands on one pixel of the screen. Nothing closes the cracks between them, drops the points that
fly off an outline, or hides the background behind a thing's unseen side, as the warp proper does.
"""

from dataclasses import replace

import numpy as np

from ...deferred import torch
from ...geometry import lens
from ...scene.depth import is_known
from ...scene.layers.sky import with_sky
from ...scene.model import Scene
from ...scene.plate import Plate
from ...shot.model import BoxTrack, Shot
from ..spec import SPEC
from .carriers import carrier_map, carrier_motions, carrier_presence, moving_subjects
from .reprojection import Reprojector, View
from .view import HOLE_GREY


class _PointCloud:
    """One plate's points, as many as the shot has pixels for, grouped by what carries them."""

    def __init__(self, plate: Plate, shot: Shot, subjects: tuple[BoxTrack, ...]) -> None:
        self.shot = shot
        grid = plate.grid_for(lens.fit(plate.intrinsics, plate.size, shot.size))
        depth = grid.nearest(plate.depth)
        known = is_known(depth)
        depth = np.where(known, depth, np.inf)
        carriers = carrier_map(plate, grid, 1 / depth, subjects)[known]
        points = lens.unproject(grid.intrinsics, lens.pixel_centres(*grid.size)[known], depth[known])
        colors = plate.image_on(grid)[known]
        self._clouds = [(points[carriers == k], colors[carriers == k]) for k in range(len(subjects) + 1)]
        self._motions = carrier_motions(plate, shot, subjects)
        self._presence = carrier_presence(shot, subjects)

    def _in_view(self, carrier: int, frame: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each of a carrier's points that is on screen: the pixel's number, the depth and the colour."""
        points, colors = self._clouds[carrier]
        to_screen = self.shot.intrinsics[frame] @ self._motions[carrier, frame, :3]
        x, y, depth = to_screen[:, :3] @ points.T + to_screen[:, 3:]
        width, height = self.shot.size
        seen = (depth > SPEC.near_plane) & (x >= 0) & (x < width * depth) & (y >= 0) & (y < height * depth)
        depth = depth[seen]
        columns = np.minimum(x[seen] / depth, width - 1).astype(int)
        rows = np.minimum(y[seen] / depth, height - 1).astype(int)
        return rows * width + columns, depth.astype(np.float32), colors[seen]

    def view(self, frame: int) -> View:
        width, height = self.shot.size
        clouds = [self._in_view(carrier, frame) for carrier in np.flatnonzero(self._presence[:, frame]).tolist()]
        pixels, depths, colors = (np.concatenate(values) for values in zip(*clouds, strict=True))
        buffer = torch.zeros(height * width)
        buffer.scatter_reduce_(0, torch.from_numpy(pixels), torch.from_numpy(depths), "amin", include_self=False)
        nearest = buffer.numpy()
        wins = depths == nearest[pixels]
        picture = np.full((height * width, 3), HOLE_GREY, np.uint8)
        picture[pixels[wins]] = colors[wins]
        return View(picture.reshape(height, width, 3), nearest.reshape(height, width))


class PointReprojector(Reprojector):
    """It draws on the CPU. Of a video, each frame shows its own points alone. What is remembered fills the holes."""

    def __init__(self, scene: Scene, shot: Shot) -> None:
        super().__init__(scene, shot)
        self._cloud = None
        if scene.source is None:
            plate = replace(scene.plate(shot), depth=with_sky(scene.image, scene.depth))
            self._cloud = _PointCloud(plate, shot, moving_subjects(plate, shot))

    def view(self, frame: int) -> View:
        plate = self.scene.plate(self.shot, frame)
        return self._with_memory((self._cloud or _PointCloud(plate, self.shot, ())).view(frame), frame)
