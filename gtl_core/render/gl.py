"""The pyrender back end: the same geometry, rasterised by OpenGL."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from typing import Any

import numpy as np
import trimesh

from ..errors import InputError
from ..geometry import boxes
from .spec import SPEC

if sys.platform == "linux":
    os.environ.setdefault("PYOPENGL_PLATFORM", "egl")  # needs no screen; read when OpenGL is imported

try:
    import pyrender
except ImportError as error:
    raise InputError(
        f"The pyrender back end cannot start ({error}). Use the numpy back end, or run "
        '`pip install ".[gl]"` in an environment other than ComfyUI\'s; Linux also needs libEGL and libGLU.'
    ) from error

OPENCV_CAMERA = np.diag([1.0, -1.0, -1.0, 1.0])  # OpenGL's camera looks down -z, with y up
TRIANGLES = trimesh.convex.convex_hull(boxes.CORNERS)
FAR_PLANE = 1e4  # m


class GLCanvas:
    """Draws what is given in the camera's own frame."""

    def __init__(self, width: int, height: int) -> None:
        self._renderer = pyrender.OffscreenRenderer(width, height)
        corner_of_vertex = np.abs(TRIANGLES.vertices[:, None] - boxes.CORNERS).sum(axis=-1).argmin(axis=1)
        self._faces = corner_of_vertex[TRIANGLES.faces]

    def __enter__(self) -> GLCanvas:
        return self

    def __exit__(self, *exception: object) -> None:
        self._renderer.delete()

    def colors(self, corners: np.ndarray, colors: np.ndarray, intrinsics: np.ndarray) -> np.ndarray:
        """(N, 8, 3) boxes in (N, 3) flat colours to an (H, W, 3) picture."""
        return self.render([self._mesh(corners, colors)] if len(corners) else [], intrinsics)[0]

    def depth(self, corners: np.ndarray, intrinsics: np.ndarray) -> np.ndarray:
        """An (8, 3) box to its (H, W) z-depth, infinite beside it."""
        depth = self.render([self._mesh(corners[None], np.zeros((1, 3)))], intrinsics)[1]
        return np.where(depth > 0, depth, np.inf)

    def _mesh(self, corners: np.ndarray, colors: np.ndarray) -> Any:
        faces = self._faces + 8 * np.arange(len(corners))[:, None, None]
        white = pyrender.MetallicRoughnessMaterial(baseColorFactor=(1.0, 1.0, 1.0, 1.0), alphaMode="OPAQUE")
        vertex_colors = np.repeat(colors / 255, 8, axis=0)
        primitive = pyrender.Primitive(
            corners.reshape(-1, 3), indices=faces.reshape(-1, 3), color_0=vertex_colors, material=white
        )
        return pyrender.Mesh([primitive])

    def render(self, meshes: Iterable[Any], intrinsics: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Unlit pyrender meshes to a picture and its z-depth, which is 0 where there is nothing."""
        scene = pyrender.Scene(bg_color=(0.0, 0.0, 0.0, 1.0))
        for mesh in meshes:
            scene.add(mesh)
        camera = pyrender.IntrinsicsCamera(*intrinsics[(0, 1, 0, 1), (0, 1, 2, 2)], SPEC.near_plane, FAR_PLANE)
        scene.add(camera, pose=OPENCV_CAMERA)
        color, depth = self._renderer.render(scene, pyrender.RenderFlags.FLAT | pyrender.RenderFlags.SKIP_CULL_FACES)
        return color.copy(), depth
