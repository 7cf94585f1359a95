"""A person's own meshes as the subjects of synthetic clips, through trimesh and pyrender."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from gtl_core import InputError, Shot
from gtl_core.geometry import poses

from .raycast import CastFrame

Y_UP_TO_Y_DOWN = np.array([-1.0, -1.0, 1.0])  # half a turn about z, which keeps a glTF model's front at +z
LIGHT = np.array([0.4, -0.8, 0.45])


@dataclass(frozen=True)
class SubjectMesh:
    name: str
    vertices: np.ndarray  # (V, 3) about the centre of its box, whose longest side is 1
    faces: np.ndarray  # (F, 3)
    colors: np.ndarray  # (V, 3) from 0 to 1, lit

    @property
    def size(self) -> np.ndarray:
        return np.maximum(np.ptp(self.vertices, axis=0), 1e-3)


def load_model(path: Path) -> SubjectMesh:
    """Any mesh that trimesh reads, with y up. Textures are sampled at the vertices."""
    import trimesh  # slow to load, and every command imports this file

    try:
        mesh = trimesh.load(path, force="mesh")
    except (ValueError, OSError, NotImplementedError, IndexError, KeyError) as error:
        raise InputError(f"{path} cannot be read as a mesh ({error}). Give a GLB, OBJ, PLY or STL file.") from None
    if not len(mesh.faces):
        raise InputError(f"{path} holds no triangles. Give a GLB, OBJ, PLY or STL file with a surface.")
    visual = mesh.visual.to_color() if mesh.visual.kind == "texture" else mesh.visual
    lit = 0.75 + 0.25 * (mesh.vertex_normals * Y_UP_TO_Y_DOWN) @ LIGHT
    vertices = (mesh.vertices - mesh.bounds.mean(axis=0)) / mesh.extents.max() * Y_UP_TO_Y_DOWN
    return SubjectMesh(path.stem, vertices, np.asarray(mesh.faces), visual.vertex_colors[..., :3] / 255 * lit[:, None])


def film_models(frames: Iterable[CastFrame], shot: Shot, models: Sequence[SubjectMesh]) -> Iterator[CastFrame]:
    """Each frame with each subject's model drawn in its box."""
    from gtl_core.render.conditions.gl import GLCanvas

    with closing(GLCanvas(*shot.size)) as canvas:
        for index, frame in enumerate(frames):
            for label, (box, model) in enumerate(zip(shot.objects, models, strict=True), start=1):
                to_camera = poses.invert(shot.camera_to_world[index]) @ box.object_to_world[index]
                vertices = poses.transform(to_camera, model.vertices * box.size.max())
                color, depth = canvas.draw(vertices, model.faces, model.colors, shot.intrinsics[index])
                nearer = depth < frame.depth
                frame.cover(nearer, color[nearer] / 255, depth[nearer], label)
            yield frame
