"""The meshes that move in a glTF scene, as boxes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ....geometry import boxes, poses
from ....shot.model import BoxTrack
from ..subjects import SUBJECT, box_track, check_subject_count
from .document import dequantized
from .schema import item
from .tree import NodeTree


@dataclass(frozen=True)
class Subject:
    name: str
    chain: list[int]  # the nodes from the root to the one that carries the box
    bounds: np.ndarray  # (2, 3), the lowest and the highest corner in that node's space


def _corners(tree: NodeTree, mesh: int) -> np.ndarray:
    """(N, 3), from the bounds that glTF requires of positions; compressed meshes therefore need no decoding."""
    gltf, found = tree.document.gltf, [np.empty((0, 3))]
    for primitive in item(gltf.meshes, mesh, "mesh").primitives:
        if (index := primitive.attributes.get("POSITION")) is not None:
            accessor = item(gltf.accessors, index, "accessor")
            if len(accessor.min) == len(accessor.max) == 3:
                points = dequantized(np.array([accessor.min, accessor.max]), accessor)
            else:
                points = tree.document.array(index, 3)
            found.append((points.min(axis=0) + points.max(axis=0)) / 2 + boxes.CORNERS * np.ptp(points, axis=0))
    return np.concatenate(found)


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


def _moving_meshes(tree: NodeTree, rig: list[int]) -> Iterator[tuple[int, list[int], np.ndarray]]:
    """For each: the node to name its box after, the chain that carries it, and its corners in that chain's space."""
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
        if len(corners := _corners(tree, node.mesh)):
            yield namesake, chain, poses.transform(inner, corners)


def find_subjects(tree: NodeTree, rig: list[int]) -> list[Subject]:
    """`rig` is the camera's lineage."""
    names: dict[tuple[int, ...], str] = {}
    points = defaultdict(list)
    for namesake, chain, corners in _moving_meshes(tree, rig):
        if (key := tuple(chain)) not in names:
            name = tree.name(namesake)
            names[key] = f"{name} {namesake}" if name in names.values() else name
        points[key].append(corners)
        check_subject_count(tree.document.source, len(names))
    clouds = {key: np.concatenate(parts) for key, parts in points.items()}
    return [
        Subject(names[key], list(key), np.array([cloud.min(axis=0), cloud.max(axis=0)]))
        for key, cloud in clouds.items()
    ]


def track(tree: NodeTree, subject: Subject, seconds: np.ndarray) -> BoxTrack:
    matrices, shown = tree.place(subject.chain, seconds)
    return box_track(tree.document.source, subject.name, matrices, subject.bounds, shown)
