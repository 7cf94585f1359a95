"""A scene's photo in 3D, in a shot's world: as a textured mesh, or as coloured points."""

from dataclasses import dataclass, replace

import numpy as np

from ...geometry import lens, poses
from ...render.warp.carriers import UNKNOWN, WORLD, carrier_map, moving_subjects
from ...render.warp.photo_warp import PhotoWarp
from ...render.warp.surface import Surface
from ...scene.model import Scene
from ...scene.plate import PixelGrid, Plate
from ...shot.model import BoxTrack, Shot
from ..cameras.axes import OPENGL
from ..cameras.hierarchy import FRONTS

MAX_PIXELS = 1_000_000
# The four pixels that meet at a corner, as rows and columns from the one above and to the left of it.
AROUND_A_CORNER = ((0, 0), (0, 1), (1, 0), (1, 1))
ROUNDING = 1e-4  # of an inverse depth


@dataclass(frozen=True)
class Mesh:
    """In the axes of glTF and USD, with y up. A subject's mesh is in the space of its box."""

    points: np.ndarray  # (N, 3) m
    uv: np.ndarray  # (N, 2) shares of the photo's width and height, from its top left
    triangles: np.ndarray  # (M, 3), anticlockwise as the photo sees them
    subject: BoxTrack | None  # the box that it moves with


def _pixel_grid(plate: Plate, shot: Shot) -> PixelGrid:
    """The first frame's pixels, continued over the whole photo, or coarser ones if those are too many."""
    width, height = plate.grid_for(shot.intrinsics[0]).size
    scale = min(1, (MAX_PIXELS / (width * height)) ** 0.5)
    return plate.grid_for(lens.pinhole(scale, scale, 0, 0) @ shot.intrinsics[0])


def _around_corners(values: np.ndarray, outside: float = 0) -> np.ndarray:
    """(H, W) to (4, H + 1, W + 1): at each corner, the values of the pixels in `AROUND_A_CORNER`."""
    height, width = values.shape
    padded = np.pad(values, 1, constant_values=outside)
    return np.stack([padded[row : row + height + 1, column : column + width + 1] for row, column in AROUND_A_CORNER])


def _corner_vertices(surface: Surface, carrier: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Gives each pixel a vertex at each of its corners, which it shares with its neighbours on the same surface.

    Returns (4, H + 1, W + 1) vertex numbers for the pixels around each corner, and each number's inverse depth.
    Vertex `n` lies at the corner `n // 4`, counted along the rows.
    """
    inverse, spread = _around_corners(surface.inverse_depth), _around_corners(surface.spread)
    carriers = _around_corners(carrier, UNKNOWN)
    corners = np.arange(inverse[0].size).reshape(inverse[0].shape)
    vertices = 4 * corners + np.arange(4)[:, None, None]
    for later in range(1, 4):
        for earlier in reversed(range(later)):
            # Two connected patches differ by no more than their spreads.
            allowed = spread[earlier] + spread[later] + ROUNDING * inverse[later]
            joined = (carriers[earlier] == carriers[later]) & (np.abs(inverse[earlier] - inverse[later]) <= allowed)
            vertices[later][joined] = vertices[earlier][joined]

    to_corner_y, to_corner_x = (0.5 - np.array(AROUND_A_CORNER)).T[..., None, None]
    along_plane = _around_corners(surface.slope_x) * to_corner_x + _around_corners(surface.slope_y) * to_corner_y
    at_corner = np.maximum(inverse + along_plane, inverse / 2)  # a floor's plane must not pass its horizon
    # The nearest of those that share it, so that at a small step the near side keeps its outline.
    inverse_depths = np.zeros(vertices.size)
    np.maximum.at(inverse_depths, vertices.ravel(), at_corner.ravel())
    return vertices, inverse_depths


class PlateGeometry:
    """The same surface that the warp draws, so that a render of it falls on the previz."""

    def __init__(self, scene: Scene, shot: Shot) -> None:
        self._plate = plate = scene.plate(shot)
        self._grid = _pixel_grid(plate, shot)
        self.subjects = moving_subjects(plate, shot)
        if scene.source is None:  # a photo is drawn from its layers, whose outlines follow the picture's
            layers = PhotoWarp(scene, shot).layers
            is_near = layers.alpha > 0.5
            depth = np.where(layers.unknown, 0, 1 / np.where(is_near, layers.near, layers.far))
            self._surface = Surface.of(replace(plate, depth=depth), self._grid)
            carrier = self._grid.nearest(np.where(is_near, layers.near_carrier, layers.far_carrier)).astype(np.int8)
            self._carrier = np.where(self._surface.inverse_depth > 0, carrier, UNKNOWN)
        else:
            self._surface = Surface.of(plate, self._grid)
            self._carrier = carrier_map(plate, self._grid, self._surface.inverse_depth, self.subjects)

    def _in_world(self, pixels: np.ndarray, inverse_depth: np.ndarray) -> np.ndarray:
        in_camera = lens.unproject(self._grid.intrinsics, pixels, 1 / inverse_depth)
        return poses.transform(self._plate.camera_to_world, in_camera)

    def meshes(self) -> list[Mesh]:
        """One for what stands still and one for each subject that moves, with two triangles for each pixel."""
        vertices, inverse_depths = _corner_vertices(self._surface, self._carrier)
        top_left, top_right = vertices[3, :-1, :-1], vertices[2, :-1, 1:]
        bottom_left, bottom_right = vertices[1, 1:, :-1], vertices[0, 1:, 1:]
        triangles = np.stack([top_left, bottom_left, top_right, top_right, bottom_left, bottom_right], axis=-1)
        start, end = np.reshape(self._grid.bounds, (2, 2))
        meshes = []
        for carrier, subject in enumerate((None, *self.subjects), start=WORLD):
            used, renumbered = np.unique(triangles[self._carrier == carrier], return_inverse=True)
            if len(used):
                rows, columns = np.divmod(used // 4, self._grid.size[0] + 1)
                pixels = np.column_stack([columns, rows])
                points = poses.transform(self._into_space_of(subject), self._in_world(pixels, inverse_depths[used]))
                uv = start + pixels / self._grid.size * (end - start)
                meshes.append(Mesh(points, uv, renumbered.reshape(-1, 3), subject))
        return meshes

    def _into_space_of(self, subject: BoxTrack | None) -> np.ndarray:
        if subject is None:
            return OPENGL
        return poses.invert(subject.object_to_world[self._plate.frame] @ FRONTS["y"])

    def cloud(self) -> tuple[np.ndarray, np.ndarray]:
        """(N, 3) points with y up, where the photo saw them, and their (N, 3) uint8 colours."""
        known = self._carrier != UNKNOWN
        points = self._in_world(lens.pixel_centres(*self._grid.size)[known], self._surface.inverse_depth[known])
        return poses.transform(OPENGL, points), self._plate.image_on(self._grid)[known]
