"""The meshes that move in a glTF scene, as boxes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .... import limits
from ....errors import InputError
from ....geometry import boxes, poses
from ....shot.model import BoxTrack
from .document import dequantized
from .scene import Scene, rigid
from .schema import item

SUBJECT = "gtl_subject"  # a custom property that makes a box of an object that stands still
FRONT = np.diag([-1.0, -1.0, 1.0, 1.0])  # an object's front is +z for glTF and for us, but its y is up there
THINNEST = 0.001  # m, for flat meshes


@dataclass(frozen=True)
class Subject:
    name: str
    chain: list[int]  # the nodes from the root to the one that carries the box
    centre: np.ndarray  # in that node's space
    extent: np.ndarray


def _corners(scene: Scene, mesh: int) -> np.ndarray:
    """(N, 3), from the bounds that glTF requires of positions; compressed meshes therefore need no decoding."""
    gltf, found = scene.document.gltf, [np.empty((0, 3))]
    for primitive in item(gltf.meshes, mesh, "mesh").primitives:
        if (index := primitive.attributes.get("POSITION")) is not None:
            accessor = item(gltf.accessors, index, "accessor")
            if len(accessor.min) == len(accessor.max) == 3:
                points = dequantized(np.array([accessor.min, accessor.max]), accessor)
            else:
                points = scene.document.array(index, 3)
            found.append((points.min(axis=0) + points.max(axis=0)) / 2 + boxes.CORNERS * np.ptp(points, axis=0))
    return np.concatenate(found)


def _root_bone(scene: Scene, index: int) -> tuple[list[int], np.ndarray]:
    """The lineage of a skin's highest bone that travels (the hips, as a rule), and its inverse bind matrix."""
    skin = item(scene.document.gltf.skins, index, "skin")

    def rank(joint: int) -> tuple[bool, int]:
        curve = scene.curve(f"/nodes/{joint}/translation", 3)
        return not (curve and curve.changes), len(scene.lineage(joint))

    bone = min(skin.joints, key=rank)
    if skin.inverseBindMatrices is None:
        return scene.lineage(bone), np.eye(4)
    binds = list(scene.document.array(skin.inverseBindMatrices, 16))
    return scene.lineage(bone), item(binds, skin.joints.index(bone), "bind matrix").reshape(4, 4).T


def _carrier(scene: Scene, chain: list[int], rig: list[int]) -> int | None:
    """How much of a mesh's chain moves as one subject: down to the highest moving node, so a car keeps its wheels."""
    for depth, node in enumerate(chain, 1):
        carries_only_camera = node in rig and scene.nodes[node].mesh is None
        moves = not carries_only_camera and any(curve.changes for curve in scene.curves([node]))
        if moves or scene.nodes[node].extra(SUBJECT):
            return depth
    return None


def _moving_meshes(scene: Scene, rig: list[int]) -> Iterator[tuple[int, list[int], np.ndarray]]:
    """For each: the node to name its box after, the chain that carries it, and its corners in that chain's space."""
    for index, node in enumerate(scene.nodes):
        if node.mesh is None:
            continue
        if node.skin is not None:  # a rigged character is a subject even when it stands still
            namesake, (chain, inner) = index, _root_bone(scene, node.skin)
        elif depth := _carrier(scene, lineage := scene.lineage(index), rig):
            namesake, chain = lineage[depth - 1], lineage[:depth]
            inner = scene.place(lineage[depth:], np.zeros(1))[0][0]
        else:
            scene.document.source.note("Meshes that do not move were left out.")
            continue
        if len(corners := _corners(scene, node.mesh)):
            yield namesake, chain, poses.transform(inner, corners)


def find_subjects(scene: Scene, rig: list[int]) -> list[Subject]:
    """`rig` is the camera's lineage."""
    names: dict[tuple[int, ...], str] = {}
    points = defaultdict(list)
    for namesake, chain, corners in _moving_meshes(scene, rig):
        if (key := tuple(chain)) not in names:
            name = scene.name(namesake)
            names[key] = f"{name} {namesake}" if name in names.values() else name
        points[key].append(corners)
        if len(names) > limits.MAX_SUBJECTS:
            raise InputError(
                f"{scene.document.source.name} has over {limits.MAX_SUBJECTS} moving objects. "
                "Export fewer, or turn boxes off."
            )
    clouds = {key: np.concatenate(parts) for key, parts in points.items()}
    return [
        Subject(names[key], list(key), (cloud.min(axis=0) + cloud.max(axis=0)) / 2, np.ptp(cloud, axis=0))
        for key, cloud in clouds.items()
    ]


def track(scene: Scene, subject: Subject, seconds: np.ndarray) -> BoxTrack:
    matrices, shown = scene.place(subject.chain, seconds)
    placed, scales = rigid(matrices)
    sizes = np.abs(scales[shown] if shown.any() else scales) * subject.extent
    size = np.maximum(np.median(sizes, axis=0), THINNEST)
    if (np.ptp(sizes, axis=0) > 0.01 * size).any():
        scene.document.source.note(f"{subject.name} changes size, which a box cannot; took its median size.")
    centred = poses.pose(placed[:, :3, :3], poses.transform(matrices, subject.centre))
    return BoxTrack(centred @ FRONT, size, subject.name, shown)
