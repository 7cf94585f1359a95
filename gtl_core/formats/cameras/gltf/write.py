"""A shot as a GLB: the camera with its zoom, and a cube for each box, keyed on every frame."""

import json
from collections import defaultdict
from typing import Any

import numpy as np

from ....geometry import boxes
from ....shot.model import BoxTrack, Shot
from ..axes import OPENGL, continuous_quaternions
from ..hierarchy import FRONTS, SUBJECT
from ..reading import vertical_fov
from . import FRAME_RATE
from .document import BINARY_CHUNK, CHUNK_HEADER, HEADER, JSON_CHUNK, MAGIC, TYPES, WIDTHS
from .tree import POINTER

FLOAT, UNSIGNED_SHORT, UNSIGNED_INT = 5126, 5123, 5125
CLIP_PLANES = {"znear": 0.01, "zfar": 10_000.0}  # m


class Builder:
    """A GLB of one shot, put together part by part. A 3D package shows its first key on `first_frame`."""

    def __init__(self, shot: Shot, first_frame: int = 0) -> None:
        self.shot = shot
        self.lists: dict[str, list[dict[str, Any]]] = defaultdict(list)
        self.data = bytearray()
        self.extensions: list[str] = []
        seconds = (first_frame + np.arange(shot.frames)) / shot.fps
        self.times = self.accessor(seconds[:, None])

    def add(self, kind: str, **entry: Any) -> int:
        self.lists[kind].append(entry)
        return len(self.lists[kind]) - 1

    def view(self, content: bytes) -> int:
        view = self.add("bufferViews", buffer=0, byteOffset=len(self.data), byteLength=len(content))
        self.data += content + bytes(-len(content) % 4)
        return view

    def accessor(self, rows: np.ndarray, component: int = FLOAT) -> int:
        values = rows.astype(TYPES[component])
        view = self.view(values.tobytes())
        kind = next(name for name, width in WIDTHS.items() if width == rows.shape[1])
        bounds = {"min": values.min(axis=0).tolist(), "max": values.max(axis=0).tolist()}
        return self.add("accessors", bufferView=view, componentType=component, count=len(rows), type=kind, **bounds)

    def animate(self, target: dict[str, Any], rows: np.ndarray, interpolation: str = "LINEAR") -> None:
        sampler = self.add("samplers", input=self.times, output=self.accessor(rows), interpolation=interpolation)
        self.add("channels", sampler=sampler, target=target)

    def moving_node(self, matrices: np.ndarray, **entry: Any) -> int:
        positions, xyzw = matrices[:, :3, 3], continuous_quaternions(matrices)
        node = self.add("nodes", translation=positions[0].tolist(), rotation=xyzw[0].tolist(), **entry)
        self.animate({"node": node, "path": "translation"}, positions)
        self.animate({"node": node, "path": "rotation"}, xyzw)
        return node

    def add_camera(self) -> None:
        shot = self.shot
        fov = vertical_fov(shot)
        perspective = {"yfov": float(fov[0]), "aspectRatio": shot.width / shot.height, **CLIP_PLANES}
        camera = self.add("cameras", name="Camera", type="perspective", perspective=perspective)
        self.moving_node(OPENGL @ shot.camera_to_world @ OPENGL, name="Camera", camera=camera)
        if np.ptp(fov) >= 1e-9:
            pointer = {POINTER: {"pointer": f"/cameras/{camera}/perspective/yfov"}}
            self.animate({"path": "pointer", "extensions": pointer}, fov[:, None])
            self.extensions.append(POINTER)

    def add_subject(self, box: BoxTrack, name: str, mesh: int) -> None:
        """A mesh that moves with the box, and is scaled to nothing where the subject is absent."""
        node = self.moving_node(OPENGL @ box.object_to_world @ FRONTS["y"], name=name, mesh=mesh, extras={SUBJECT: 1})
        if not box.present.all():
            self.animate({"node": node, "path": "scale"}, np.outer(box.present, np.ones(3)), "STEP")

    def encode(self) -> bytes:
        """Call it once, last."""
        lists = self.lists
        self.add("animations", name="Shot", samplers=lists.pop("samplers"), channels=lists.pop("channels"))
        self.add("buffers", byteLength=len(self.data))
        scene = self.add("scenes", nodes=list(range(len(lists["nodes"]))))
        asset = {"version": "2.0", "generator": "Gen Through the Lens", "extras": {FRAME_RATE: self.shot.fps}}
        declarations = {"extensionsUsed": self.extensions} if self.extensions else {}
        text = json.dumps({"asset": asset, "scene": scene, **declarations, **lists}).encode()
        chunks = ((JSON_CHUNK, text + b" " * (-len(text) % 4)), (BINARY_CHUNK, bytes(self.data)))
        body = b"".join(CHUNK_HEADER.pack(len(content), kind) + content for kind, content in chunks)
        return HEADER.pack(MAGIC, 2, HEADER.size + len(body)) + body


def encode(shot: Shot) -> bytes:
    builder = Builder(shot)
    builder.add_camera()
    for number, box in enumerate(shot.objects, 1):
        name, corners = box.name or f"subject {number}", builder.accessor(boxes.CORNERS * box.size)
        triangles = builder.accessor(boxes.TRIANGLES.reshape(-1, 1), UNSIGNED_SHORT)
        primitive = {"attributes": {"POSITION": corners}, "indices": triangles}
        builder.add_subject(box, name, builder.add("meshes", name=name, primitives=[primitive]))
    return builder.encode()
