"""One camera path, written out in each format from the format's own description and not by the product."""

import base64
import json
import struct

import numpy as np
from scipy.spatial.transform import Rotation

FRAMES = 12
_t = np.linspace(0, 1, FRAMES)
ROTATIONS = Rotation.from_rotvec(np.stack([0.3 * np.sin(3 * _t), 0.2 + _t, -0.2 * _t], axis=1)).as_matrix()
POSITIONS = np.stack([1 + 2 * _t, -1.5 - _t**2, 3 * np.sin(_t)], axis=1)
PATH = np.tile(np.eye(4), (FRAMES, 1, 1))
PATH[:, :3, :3], PATH[:, :3, 3] = ROTATIONS, POSITIONS
FOCAL = 600.0  # px, at 832x480
FOV = 2 * np.arctan(240 / FOCAL)

# Our axes (right, down, forward) in each other world's coordinates, as columns.
Y_UP = np.diag([1.0, -1, -1])
Z_UP = np.array([[1.0, 0, 0], [0, 0, 1], [0, -1, 0]])
UNREAL = np.array([[0.0, 0, 1], [1, 0, 0], [0, -1, 0]])


def line(*values):
    return " ".join(f"{value:.10f}" for value in np.concatenate([np.ravel(value) for value in values]))


def realestate():
    lens = (FOCAL / 832, FOCAL / 480, 0.5, 0.5, 0, 0)
    rows = [f"{40_000 * i} {line(lens, np.linalg.inv(pose)[:3])}" for i, pose in enumerate(PATH)]
    return "\n".join(["clip", *rows, ""])


def tum():
    rows = [
        line(100 + i / 25, pose[:3, 3], Rotation.from_matrix(pose[:3, :3]).as_quat()) for i, pose in enumerate(PATH)
    ]
    return "\n".join(["# timestamp tx ty tz qx qy qz qw", *rows, ""])


def chan():
    """Nuke's order: the matrix is Ry Rx Rz, whose angles have a closed form."""
    rows = []
    for frame, (rotation, position) in enumerate(zip(Y_UP @ ROTATIONS @ Y_UP, POSITIONS @ Y_UP, strict=True), 1):
        angles = -np.arcsin(rotation[1, 2]), np.arctan2(*rotation[(0, 2), 2]), np.arctan2(*rotation[1, :2])
        rows.append(f"{frame} {line(position, np.degrees(angles), np.degrees(FOV))}\n")
    return "".join(rows)


def multicam():
    def entry(pose):
        right, down, forward, position = (UNREAL @ pose[:3]).T
        rows = ((forward, 0), (right, 0), (-down, 0), (100 * position, 1))
        return " ".join(f"[{line(*row)}]" for row in rows)

    frames = {f"frame{i}": {"cam01": entry(pose), "cam02": entry(PATH[0])} for i, pose in enumerate(PATH)}
    return json.dumps(frames, sort_keys=True, indent=1)


def bedlam():
    rows = ["name,x,y,z,yaw,pitch,roll,focal_length,sensor_width,sensor_height,hfov"]
    for i, pose in enumerate(PATH):
        right, down, forward, position = (UNREAL @ pose[:3]).T
        angles = np.arctan2(forward[1], forward[0]), np.arcsin(forward[2]), np.arctan2(-right[2], -down[2])
        rows.append(f"seq_{i}.png {line(100 * position, np.degrees(angles), 30, 41.6, 24, 69.5)}".replace(" ", ","))
    return "\n".join([*rows, ""])


def opengl_in_z_up():
    matrices = PATH.copy()
    matrices[:, :3] = Z_UP @ PATH[:, :3] * (1, -1, -1, 1)
    return matrices


def transforms():
    frames = [{"file_path": f"r_{i}.png", "transform_matrix": m.tolist()} for i, m in enumerate(opengl_in_z_up())]
    return json.dumps({"fl_x": 2 * FOCAL, "w": 1664, "h": 960, "frames": frames[::-1]}, indent=1)


def camera_path():
    frames = [{"camera_to_world": m.ravel().tolist(), "fov": np.degrees(FOV)} for m in opengl_in_z_up()]
    return json.dumps({"render_width": 1920, "render_height": 1080, "fps": 24, "camera_path": frames}, indent=1)


def colmap_images():
    """Id, pose and name, in an order that is neither time's nor the ids'."""
    for i in np.random.default_rng(0).permutation(FRAMES):
        inverse = np.linalg.inv(PATH[i])
        yield (
            7 * i % FRAMES + 1,
            (*np.roll(Rotation.from_matrix(inverse[:3, :3]).as_quat(), 1), *inverse[:3, 3]),
            f"{i}.jpg",
        )


def colmap_text():
    rows = [f"{id} {line(pose)} 1 {name}\n{'1.5 2.5 -1 ' * (id % 5)}\n" for id, pose, name in colmap_images()]
    return f"# Image list with two lines of data per image:\n# Number of images: {FRAMES}\n{''.join(rows)}"


COLMAP_CAMERAS = f"1 SIMPLE_RADIAL 1664 1248 {2 * FOCAL} 832 624 0.1\n"


def colmap_binary():
    images = b"".join(
        struct.pack("<I7dI", id, *pose, 1) + name.encode() + b"\0" + struct.pack("<Qddq", 1, 1.5, 2.5, -1)
        for id, pose, name in colmap_images()
    )
    camera = struct.pack("<QIiQQ4d", 1, 1, 1, 1664, 1248, 2 * FOCAL, 2 * FOCAL, 832, 624)
    return {"images.bin": struct.pack("<Q", FRAMES) + images, "cameras.bin": camera}


class Gltf:
    """A glTF file with one camera, at node 0."""

    def __init__(self, **camera_node):
        self.data = b""
        self.json = {
            "asset": {"version": "2.0"},
            "nodes": [{"name": "Camera", "camera": 0, **camera_node}],
            "cameras": [{"type": "perspective", "perspective": {"yfov": FOV, "znear": 0.1}}],
        }

    def add(self, kind, **entry):
        self.json.setdefault(kind, []).append(entry)
        return len(self.json[kind]) - 1

    def view(self, content):
        self.data += content
        return self.add("bufferViews", buffer=0, byteOffset=len(self.data) - len(content), byteLength=len(content))

    def accessor(self, values):
        values = np.array(values, "<f4").reshape(len(values), -1)
        kind = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[values.shape[1]]
        return self.add(
            "accessors", bufferView=self.view(values.tobytes()), componentType=5126, count=len(values), type=kind
        )

    def mesh(self, low, high):
        bounds = self.add("accessors", componentType=5126, count=8, type="VEC3", min=low, max=high)
        return self.add("meshes", primitives=[{"attributes": {"POSITION": bounds}}])

    def animate(self, node, path, times, values, interpolation="LINEAR"):
        """Each call adds an animation of its own, as Blender does for each object."""
        pointer = {"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": path}}}
        sampler = {"input": self.accessor(times), "output": self.accessor(values), "interpolation": interpolation}
        target = pointer if node is None else {"node": node, "path": path}
        self.add("animations", samplers=[sampler], channels=[{"sampler": 0, "target": target}])
        return self

    def text(self, uri=None):
        uri = uri or "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        return json.dumps({**self.json, "buffers": [{"uri": uri, "byteLength": len(self.data)}]}, indent=1)


def moving_gltf():
    times, xyzw = (1 + np.arange(FRAMES)) / 24, Rotation.from_matrix(Y_UP @ ROTATIONS @ Y_UP).as_quat()
    return Gltf().animate(0, "translation", times, POSITIONS @ Y_UP).animate(0, "rotation", times, xyzw)


TABLES = {"realestate": realestate, "tum": tum, "chan": chan, "colmap": colmap_text}
TEXTS = TABLES | {
    "multicam": multicam,
    "bedlam": bedlam,
    "transforms": transforms,
    "camera_path": camera_path,
    "gltf": lambda: moving_gltf().text(),
}
