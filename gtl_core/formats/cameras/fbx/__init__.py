"""FBX in, through the optional ufbx. The file's own unit and axes are converted to metres with y up."""

import re
from functools import reduce

import numpy as np
from scipy.spatial.transform import Rotation

from .... import limits
from ....errors import InputError
from ....geometry import poses
from ....shot.model import BoxTrack, Shot
from ..axes import OPENGL, is_unit, rigid
from ..hierarchy import bounds_of, box_track, upright_axis
from ..reading import Reading, frames_between, from_film_back, shot_from, with_focus
from ..source import CameraFile
from .tree import Contents, FbxCamera, FbxNode, FbxTree, Samples, Transform, ask_worker

SIGNATURE = re.compile(rb"Kaydara FBX Binary|\W*FBX \d+\.\d+\.\d+ project file")
INCH = 25.4  # mm
AIMED = np.cos(np.radians(0.05))
VIEW_ANGLES = {"HORIZONTAL_AND_VERTICAL": "FieldOfViewX", "HORIZONTAL": "FieldOfView", "VERTICAL": "FieldOfView"}
BLENDER_FOCUS_FACTOR = 1000  # Blender writes the keys of a focus distance this much larger than its value at rest


def matches(source: CameraFile) -> bool:
    return bool(SIGNATURE.match(source.head)) or source.path.suffix.lower() == ".fbx"


def _frame_times(tree: FbxTree, stacks: dict[int, int | None], rig: list[int], source: CameraFile) -> np.ndarray:
    """Seconds, over the range of the takes of the camera's `rig`, else over that of the subjects'."""
    own = {stacks[element] for element in rig} - {None}
    ranges = []
    for stack in (tree.contents.stacks[index] for index in own or set(stacks.values()) if index is not None):
        keys = [time for element in stacks.keys() & stack.driven for time in stack.driven[element][:2]]
        ranges.append((stack.begin, stack.end) if stack.end > stack.begin else (min(keys), max(keys)))
    if own and len(set(ranges)) > 1 and source.options.clip is None:
        raise InputError(
            f"The camera and its parents in {source.name} have animations of unequal length, so may be out of step. "
            "In Blender, export with All Actions and NLA Strips off. To start them together, name one of them in clip."
        )
    return frames_between(source, np.min(ranges or 0), np.max(ranges or 0), tree.contents.fps)


def _matrices(transforms: list[Transform]) -> np.ndarray:
    position, xyzw, scale = (np.array(part) for part in zip(*transforms, strict=True))
    if not (np.isfinite(xyzw).all() and is_unit(xyzw).all()):
        raise InputError("A rotation in the FBX file is not a number. Export it again.")
    return poses.pose(Rotation.from_quat(xyzw).as_matrix() * scale[:, None], position)


def _product(chain: list[FbxNode], samples: Samples, frames: int) -> np.ndarray:
    """(T, 4, 4), from the last node's space into that of the first one's parent."""
    start = np.tile(np.eye(4), (frames, 1, 1))
    return reduce(np.matmul, (_matrices(samples.transforms[node.id]) for node in chain), start)


def _box(tree: FbxTree, carrier: int, meshes: list[int], samples: Samples, frames: int, source: CameraFile) -> BoxTrack:
    chain = tree.lineage(tree.nodes[carrier])
    parts = []
    for mesh in meshes:
        extremes, own_transform = samples.meshes[mesh]
        inner = (
            _product(tree.lineage(tree.nodes[mesh])[len(chain) :], samples, frames)[0] @ _matrices([own_transform])[0]
        )
        parts.append((inner, np.array(extremes)))
    matrices, shown = _product(chain, samples, frames), np.ones(frames, bool)
    return box_track(source, chain[-1].name, matrices, bounds_of(parts), shown, upright_axis(matrices, "y"))


def _aimed(cameras: np.ndarray, targets: np.ndarray, roll: np.ndarray, source: CameraFile) -> np.ndarray:
    """The cameras, turned level towards their (T, 3) targets unless their keys have turned them already."""
    towards = targets - cameras[:, :3, 3]
    if (np.linalg.norm(towards, axis=1) * AIMED <= (towards * cameras[:, :3, 2]).sum(axis=1)).all():
        return cameras
    if roll.any():
        raise InputError(f"The camera in {source.name} has a target and a roll. Bake its animation when you export it.")
    source.note("Aimed the camera at its target, with a level horizon.")
    return poses.pose(OPENGL[:3, :3] @ poses.facing(poses.rotate(OPENGL[:3, :3], towards)), cameras[:, :3, 3])


def _lens_values(camera: FbxCamera, samples: Samples, name: str, frames: int) -> np.ndarray:
    return np.broadcast_to(np.array(samples.lens.get(name, camera.properties[name]), float), frames)


def _lens(camera: FbxCamera, samples: Samples, frames: int, source: CameraFile) -> tuple[np.ndarray, float]:
    """The intrinsics and the sensor's width. ufbx settles the field of view at rest, and the keys scale it."""
    half_view = np.array(camera.half_view)
    focal_at_rest = camera.film_inches * INCH / 2 / half_view[0]
    if angle := VIEW_ANGLES.get(camera.aperture_mode):
        halves = np.radians([camera.properties[angle], *_lens_values(camera, samples, angle, frames)]) / 2
        zoom = np.tan(halves[0]) / np.tan(halves[1:])
    else:
        zoom = _lens_values(camera, samples, "FocalLength", frames) / camera.properties["FocalLength"]
    offsets = np.stack([_lens_values(camera, samples, f"FilmOffset{axis}", frames) for axis in "XY"], axis=1)
    film = np.tile(2 * half_view * focal_at_rest, (frames, 1))
    return from_film_back(source, focal_at_rest * zoom, film, offsets * INCH)


def _focused(shot: Shot, camera: FbxCamera, tree: FbxTree, samples: Samples, source: CameraFile) -> Shot:
    if not camera.has_focus:
        return shot
    distance = _lens_values(camera, samples, "FocusDistance", shot.frames)
    if tree.contents.from_blender and distance.min() > camera.properties["FocusDistance"] * BLENDER_FOCUS_FACTOR**0.5:
        distance = distance / BLENDER_FOCUS_FACTOR
    source.note("FBX holds the focus distance but no f-stop, so the shot is sharp. Add a focus, or export USD.")
    return with_focus(source, shot, distance * tree.contents.unit, np.zeros(shot.frames))


def read(source: CameraFile) -> Reading:
    limits.check_file(source.path)
    tree = FbxTree(ask_worker(source, Contents), source)
    node = tree.choose_camera()
    target = tree.target_of(node)
    ends = [node, target] if target else [node]
    subjects = tree.subjects(node)
    meshes = [tree.nodes[mesh] for carried in subjects.values() for mesh in carried]
    stacks = {link.id: tree.stack_of(link.id) for end in (*ends, *meshes) for link in tree.lineage(end)}
    if node.camera:
        stacks[node.camera.id] = tree.stack_of(node.camera.id, preferred=stacks[node.id])
    rig = [element for end in ends for element in tree.camera_elements(end) if element in stacks]
    seconds = _frame_times(tree, stacks, rig, source)
    frames = len(seconds)
    samples = ask_worker(
        source, Samples, times=seconds.tolist(), stacks=list(stacks.items()), meshes=[mesh.id for mesh in meshes]
    )
    cameras = rigid(_product(tree.lineage(node), samples, frames))[0] @ OPENGL
    if target and node.camera:
        roll = _lens_values(node.camera, samples, "Roll", frames)
        cameras = _aimed(cameras, _product(tree.lineage(target), samples, frames)[:, :3, 3], roll, source)
    tracks = [_box(tree, carrier, carried, samples, frames, source) for carrier, carried in subjects.items()]
    if node.camera is None:
        shot = shot_from(source, cameras, None, tracks)
    else:
        intrinsics, sensor_width = _lens(node.camera, samples, frames, source)
        shot = shot_from(source, cameras, intrinsics, tracks, sensor_width)
        shot = _focused(shot, node.camera, tree, samples, source)
    return Reading(shot, up="y", metric=True, fps=round(tree.contents.fps, 3), up_is_stated=True)
