"""glTF and GLB: metres, y up, cameras that look down -z. Meshes that move become boxes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ....shot.model import DEFAULT_FPS, Shot
from ..axes import OPENGL, rigid
from ..hierarchy import SUBJECT, bounds_of, box_track, check_subject_count, choose_camera
from ..reading import Reading, frames_between, from_vertical_fov, shot_from
from ..source import CameraFile
from .document import MAGIC, Document, dequantized
from .schema import Perspective, item
from .tree import Curve, NodeTree

FRAME_RATE = "gtl_fps"  # in the asset's extras; glTF itself knows only seconds
BAKED_RATES = (7.5, 250.0)  # keys on a grid of this many a second are frames; others only shape a curve
BAKED_KEYS = 12  # as are this many evenly spaced keys, at any rate


@dataclass(frozen=True)
class MovingMesh:
    name: str
    chain: list[int]  # the nodes from the root to the one that carries the box
    bounds: np.ndarray  # (2, 3), the lowest and the highest corner in that node's space


def _extremes(tree: NodeTree, mesh: int) -> Iterator[np.ndarray]:
    """(2, 3) for each part, from the bounds that glTF requires of positions, so compressed meshes need no decoding."""
    gltf = tree.document.gltf
    for primitive in item(gltf.meshes, mesh, "mesh").primitives:
        if (index := primitive.attributes.get("POSITION")) is not None:
            accessor = item(gltf.accessors, index, "accessor")
            if len(accessor.min) == len(accessor.max) == 3:
                points = dequantized(np.array([accessor.min, accessor.max]), accessor)
            else:
                points = tree.document.array(index, 3)
            yield np.array([points.min(axis=0), points.max(axis=0)])


def _root_bone(tree: NodeTree, index: int) -> tuple[list[int], np.ndarray]:
    """The lineage of a skin's highest bone that travels (the hips, as a rule), and its inverse bind matrix."""
    skin = item(tree.document.gltf.skins, index, "skin")

    def rank(joint: int) -> tuple[bool, int]:
        curve = tree.curve(f"/nodes/{joint}/translation", 3)
        return not (curve and curve.changes), len(tree.lineage(joint))

    bone = min(skin.joints, key=rank)
    if skin.inverseBindMatrices is None:
        return tree.lineage(bone), np.eye(4)
    binds = list(tree.document.array(skin.inverseBindMatrices, 16))
    return tree.lineage(bone), item(binds, skin.joints.index(bone), "bind matrix").reshape(4, 4).T


def _carrier(tree: NodeTree, chain: list[int], rig: list[int]) -> int | None:
    """How much of a mesh's chain moves as one subject: down to the highest moving node, so a car keeps its wheels."""
    for depth, node in enumerate(chain, 1):
        carries_only_camera = node in rig and tree.nodes[node].mesh is None
        moves = not carries_only_camera and any(curve.changes for curve in tree.curves([node]))
        if moves or tree.nodes[node].extra(SUBJECT):
            return depth
    return None


def find_subjects(tree: NodeTree, rig: list[int]) -> list[MovingMesh]:
    """`rig` is the camera's lineage."""
    names: dict[tuple[int, ...], str] = {}
    parts = defaultdict(list)
    for index, node in enumerate(tree.nodes):
        if node.mesh is None:
            continue
        if node.skin is not None:  # a rigged character is a subject even when it stands still
            namesake, (chain, inner) = index, _root_bone(tree, node.skin)
        elif depth := _carrier(tree, lineage := tree.lineage(index), rig):
            namesake, chain = lineage[depth - 1], lineage[:depth]
            inner = tree.place(lineage[depth:], np.zeros(1))[0][0]
        else:
            tree.document.source.note("Meshes that do not move were left out.")
            continue
        for extremes in _extremes(tree, node.mesh):
            names.setdefault(tuple(chain), tree.name(namesake))
            parts[tuple(chain)].append((inner, extremes))
            check_subject_count(tree.document.source, len(names))
    return [MovingMesh(name, list(chain), bounds_of(parts[chain])) for chain, name in names.items()]


def matches(source: CameraFile) -> bool:
    return source.head.startswith(MAGIC) or (not source.is_binary and "asset" in source.json)


def _zoom(tree: NodeTree, node: int) -> Curve | None:
    return tree.curve(f"/cameras/{tree.nodes[node].camera}/perspective/yfov", 1)


def _camera_curves(tree: NodeTree, node: int) -> list[Curve]:
    return tree.curves(tree.lineage(node)) + ([zoom] if (zoom := _zoom(tree, node)) else [])


def _choose_camera(tree: NodeTree, source: CameraFile) -> tuple[int, Perspective | None]:
    lenses = {
        index: item(tree.document.gltf.cameras, node.camera, "camera").perspective
        for index, node in enumerate(tree.nodes)
        if node.camera is not None
    }
    names = {node: tree.name(node) for node in range(len(tree.nodes))}
    cameras = {node: lens is not None for node, lens in lenses.items()}
    node = choose_camera(source, names, cameras, lambda at: any(curve.changes for curve in _camera_curves(tree, at)))
    return node, lenses.get(node)


def _baked_rate(keys: np.ndarray) -> float | None:
    """The frame rate, if all keys fall on frames. Exporters drop the keys of frames in which nothing changes."""
    steps = np.diff(keys)
    if not len(steps := steps[steps > 1e-4]):
        return None
    frames = np.round(steps / steps.min())
    rate = frames.sum() / (keys[-1] - keys[0])
    dense = rate >= BAKED_RATES[0] or (len(steps) + 1 >= BAKED_KEYS and frames.max() == 1)
    return float(rate) if dense and rate <= BAKED_RATES[1] and np.abs(steps * rate - frames).max() < 0.05 else None


def _frame_times(curves: list[Curve], tree: NodeTree, source: CameraFile) -> tuple[np.ndarray, float | None]:
    """When each of the file's frames is, from its first key to its last, and their rate."""
    stated = tree.document.gltf.asset.extra(FRAME_RATE)
    rate = float(stated) if isinstance(stated, int | float) and 0 < stated < 1e6 else None
    keys = np.unique(np.concatenate([curve.times for curve in curves])) if curves else np.zeros(1)
    if not (rate := rate or _baked_rate(keys)) and len(keys) > 1:
        rate = source.options.fps or DEFAULT_FPS
        source.note(f"The file holds keys, not frames; counted its frames at {rate:g} fps.")
    return frames_between(source, keys[0], keys[-1], rate or 1), rate and (round(rate, 3) or rate)


def _timing_curves(own: list[Curve], others: list[Curve], source: CameraFile) -> list[Curve]:
    """The curves that set the shot's length: the camera's if it has any that last, since a prop may loop for long."""
    if not any(len(curve.times) > 1 for curve in own):
        return own + others
    first, last = min(curve.times[0] for curve in own), max(curve.times[-1] for curve in own)
    within = [curve for curve in others if first <= curve.times[0] and curve.times[-1] <= last]
    if len(within) < len(others):
        source.note(f"Took the camera's own {last - first:.3g} s; some objects are animated before or after that.")
    return own + within


def read(source: CameraFile) -> Reading:
    tree = NodeTree(Document(source))
    node, perspective = _choose_camera(tree, source)
    rig, zoom = tree.lineage(node), _zoom(tree, node)
    subjects = find_subjects(tree, rig) if source.options.boxes else []

    def intrinsics_at(seconds: np.ndarray) -> np.ndarray | None:
        if perspective is None:
            return None
        fov = zoom.at(seconds)[:, 0] if zoom else np.array(perspective.yfov)
        if not ((fov > 0) & (fov < np.pi)).all():
            raise tree.document.damaged("its zoom leaves the range of 0 to π radians")
        return from_vertical_fov(source, fov, perspective.aspectRatio)

    def shot_at(seconds: np.ndarray) -> Shot:
        cameras = rigid(tree.place(rig, seconds)[0])[0] @ OPENGL
        placed = ((subject, *tree.place(subject.chain, seconds)) for subject in subjects)
        boxes = [box_track(source, mesh.name, matrices, mesh.bounds, shown) for mesh, matrices, shown in placed]
        return shot_from(source, cameras, intrinsics_at(seconds), boxes)

    subject_curves = [curve for subject in subjects for curve in tree.curves(subject.chain)]
    curves = _timing_curves(_camera_curves(tree, node), subject_curves, source)
    seconds, fps = _frame_times(curves, tree, source)
    return Reading(shot_at(seconds), up="y", metric=True, fps=fps, stamps=seconds, evaluate=shot_at, up_is_stated=True)
