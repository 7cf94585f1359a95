"""The pyrender back end: the same geometry, rasterised by OpenGL."""

import os
import sys

import numpy as np

from ...errors import InputError
from ...geometry import boxes
from ..spec import SPEC

if sys.platform == "linux":
    os.environ.setdefault("PYOPENGL_PLATFORM", "egl")  # needs no screen; read when OpenGL is imported

try:
    import pyrender
except (ImportError, OSError, AttributeError) as error:  # PyOpenGL raises the last two where a library is missing
    raise InputError(
        f"The pyrender back end cannot start ({error}). Use the numpy back end, which draws the same. For pyrender, "
        'run `pip install ".[gl]"` in an environment other than ComfyUI\'s; Linux also needs libEGL and libGLU.'
    ) from error

OPENCV_CAMERA = np.diag([1.0, -1.0, -1.0, 1.0])  # OpenGL's camera looks down -z, with y up
FAR_PLANE = 1e4  # m


class GLCanvas:
    """Draws what is given in the camera's own frame."""

    def __init__(self, width: int, height: int) -> None:
        self._renderer = pyrender.OffscreenRenderer(width, height)

    def close(self) -> None:
        self._renderer.delete()

    def boxes(self, corners: np.ndarray, colors: np.ndarray, intrinsics: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """`draw` for (N, 8, 3) boxes in (N, 3) flat uint8 colours."""
        faces = boxes.TRIANGLES + 8 * np.arange(len(corners))[:, None, None]
        return self.draw(corners.reshape(-1, 3), faces.reshape(-1, 3), np.repeat(colors / 255, 8, axis=0), intrinsics)

    def draw(
        self, vertices: np.ndarray, faces: np.ndarray, colors: np.ndarray, intrinsics: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Unlit triangles, with vertex colours from 0 to 1, to a picture and its z-depth, infinite beside them."""
        scene = pyrender.Scene(bg_color=(0.0, 0.0, 0.0, 1.0))
        if len(faces):
            white = pyrender.MetallicRoughnessMaterial(baseColorFactor=(1.0, 1.0, 1.0, 1.0), alphaMode="OPAQUE")
            scene.add(pyrender.Mesh([pyrender.Primitive(vertices, indices=faces, color_0=colors, material=white)]))
        camera = pyrender.IntrinsicsCamera(*intrinsics[(0, 1, 0, 1), (0, 1, 2, 2)], SPEC.near_plane, FAR_PLANE)
        scene.add(camera, pose=OPENCV_CAMERA)
        color, depth = self._renderer.render(scene, pyrender.RenderFlags.FLAT | pyrender.RenderFlags.SKIP_CULL_FACES)
        return color.copy(), np.where(depth > 0, depth, np.inf)
