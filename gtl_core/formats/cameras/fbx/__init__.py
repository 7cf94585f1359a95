"""FBX in, through the optional ufbx. The file's own unit and axes are converted to metres with y up."""

import re
from functools import reduce

import numpy as np
from scipy.spatial.transform import Rotation

from .... import limits
from ....errors import InputError
from ....geometry import boxes, poses
from ....shot.model import BoxTrack, Shot
from ..axes import OPENGL, is_unit, rigid
from ..source import CameraFile
from ..subjects import box_track, upright_axis
from ..take import Take, from_film_back, shot_from, with_focus
from .process import Camera, Node, Samples, Transform, read_contents, read_samples
from .tree import NodeTree

SIGNATURE = re.compile(rb"Kaydara FBX Binary|\W*FBX \d+\.\d+\.\d+ project file")
INCH = 25.4  # mm
VIEW_ANGLES = {"HORIZONTAL_AND_VERTICAL": "FieldOfViewX", "HORIZONTAL": "FieldOfView", "VERTICAL": "FieldOfView"}
BLENDER_FOCUS_FACTOR = 1000  # Blender writes the keys of a focus distance this much larger than its value at rest


def matches(source: CameraFile) -> bool:
    return bool(SIGNATURE.match(source.head)) or source.path.suffix.lower() == ".fbx"


def _frame_times(tree: NodeTree, stacks: dict[int, int | None], camera: Node, source: CameraFile) -> np.ndarray:
    """Seconds, over the range of the camera's own takes, else over that of the subjects'."""
    own = {stacks[element] for element in tree.camera_elements(camera)} - {None}
    ranges = []
    for stack in (tree.contents.stacks[index] for index in own or set(stacks.values()) if index is not None):
        keys = [time for element in stacks.keys() & stack.driven for time in stack.driven[element][:2]]
        ranges.append((stack.begin, stack.end) if stack.end > stack.begin else (min(keys), max(keys)))
    if not ranges:
        source.note("Nothing in the file is animated; the camera stands still.")
        return np.zeros(1)
    if len(set(ranges)) > 1:
        source.warn(
            "The camera and its parents have takes of different lengths, which may be out of step. "
            "In Blender, export with All Actions and NLA Strips off."
        )
    first, last = np.min(ranges), np.max(ranges)
    if not 0 <= (steps := (last - first) * tree.contents.fps) < limits.MAX_FRAMES - 1:
        raise InputError(f"{source.name} lasts over {limits.MAX_FRAMES:,} frames. Export a shorter range.")
    return np.linspace(first, last, round(steps) + 1)


def _matrices(transforms: list[Transform]) -> np.ndarray:
    position, xyzw, scale = (np.array(part) for part in zip(*transforms, strict=True))
    if not (np.isfinite(xyzw).all() and is_unit(xyzw).all()):
        raise InputError("A rotation in the FBX file is not a number. Export it again.")
    return poses.pose(Rotation.from_quat(xyzw).as_matrix() * scale[:, None], position)


def _product(chain: list[Node], samples: Samples, frames: int) -> np.ndarray:
    """(T, 4, 4), from the last node's space into that of the first one's parent."""
    start = np.tile(np.eye(4), (frames, 1, 1))
    return reduce(np.matmul, (_matrices(samples.transforms[node.id]) for node in chain), start)


def _box(tree: NodeTree, carrier: Node, meshes: list[Node], samples: Samples, frames: int) -> tuple[np.ndarray, ...]:
    """The carrier's (T, 4, 4) matrices, and the bounds of its meshes in its own space."""
    chain = tree.lineage(carrier)
    corners = []
    for mesh in meshes:
        extremes, own_transform = samples.meshes[mesh.id]
        low, high = np.array(extremes)
        inner = _product(tree.lineage(mesh)[len(chain) :], samples, frames)[0] @ _matrices([own_transform])[0]
        corners.append(poses.transform(inner, (low + high) / 2 + boxes.CORNERS * (high - low)))
    cloud = np.concatenate(corners)
    return _product(chain, samples, frames), np.array([cloud.min(axis=0), cloud.max(axis=0)])


def _boxes(
    tree: NodeTree, subjects: dict[int, list[Node]], samples: Samples, frames: int, source: CameraFile
) -> list[BoxTrack]:
    tracks: list[BoxTrack] = []
    for carrier, meshes in subjects.items():
        matrices, bounds = _box(tree, tree.nodes[carrier], meshes, samples, frames)
        name = tree.nodes[carrier].name[:190]
        name = f"{name} {len(tracks) + 1}" if any(track.name == name for track in tracks) else name
        up = upright_axis(matrices, "y")
        tracks.append(box_track(source, name, matrices, bounds, np.ones(frames, bool), up))
    if tracks:
        source.note(f"Made boxes of: {', '.join(track.name for track in tracks)}.")
    return tracks


def _lens_values(camera: Camera, samples: Samples, name: str, frames: int) -> np.ndarray:
    return np.broadcast_to(np.array(samples.lens.get(name, camera.properties[name]), float), frames)


def _lens(camera: Camera, samples: Samples, frames: int, source: CameraFile) -> tuple[np.ndarray, float]:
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


def _focused(shot: Shot, camera: Camera, tree: NodeTree, samples: Samples, source: CameraFile) -> Shot:
    if not camera.has_focus:
        return shot
    distance = _lens_values(camera, samples, "FocusDistance", shot.frames)
    if tree.contents.from_blender and distance.min() > camera.properties["FocusDistance"] * BLENDER_FOCUS_FACTOR**0.5:
        distance = distance / BLENDER_FOCUS_FACTOR
    source.warn("FBX holds the focus distance but no f-stop, so the shot is sharp. Add a focus, or export USD.")
    return with_focus(source, shot, distance * tree.contents.unit, np.zeros(shot.frames))


def read(source: CameraFile) -> Take:
    limits.check_file(source.path)
    tree = NodeTree(read_contents(source), source)
    node = tree.choose_camera()
    if tree.contents.has_constraints or any(link.is_aimed for link in tree.lineage(node)):
        source.warn("Aim targets and constraints are not evaluated. Bake the camera's animation when you export it.")
    subjects = tree.subjects(node) if source.options.boxes else {}
    meshes = [mesh for carried in subjects.values() for mesh in carried]
    stacks = {link.id: tree.stack_of(link.id) for end in (node, *meshes) for link in tree.lineage(end)}
    if node.camera:
        stacks[node.camera.id] = tree.stack_of(node.camera.id, preferred=stacks[node.id])
    seconds = _frame_times(tree, stacks, node, source)
    frames = len(seconds)
    samples = read_samples(source, seconds.tolist(), stacks, [mesh.id for mesh in meshes])
    cameras = rigid(_product(tree.lineage(node), samples, frames))[0] @ OPENGL
    tracks = _boxes(tree, subjects, samples, frames, source)
    if node.camera is None:
        shot = shot_from(source, cameras, None, tracks)
    else:
        intrinsics, sensor_width = _lens(node.camera, samples, frames, source)
        shot = shot_from(source, cameras, intrinsics, tracks, sensor_width)
        shot = _focused(shot, node.camera, tree, samples, source)
    return Take(shot, up="y", metric=True, fps=round(tree.contents.fps, 3), up_is_stated=True)
