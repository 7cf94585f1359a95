"""The meshes that move in a glTF scene, as boxes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ....shot.model import BoxTrack
from ..subjects import SUBJECT, bounds_of, box_track, check_subject_count
from .document import dequantized
from .schema import item
from .tree import NodeTree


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


def track(tree: NodeTree, subject: MovingMesh, seconds: np.ndarray) -> BoxTrack:
    matrices, shown = tree.place(subject.chain, seconds)
    return box_track(tree.document.source, subject.name, matrices, subject.bounds, shown)
