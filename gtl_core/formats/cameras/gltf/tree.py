"""A glTF file's tree of nodes, and the animations that drive them."""

import numpy as np
from scipy.spatial.transform import Rotation

from ....geometry import poses
from ..clips import AnimationClip, choose_clips
from .curves import Curve, read_curve
from .document import Document
from .schema import Animation, GltfSampler, GltfTarget, item

POINTER = "KHR_animation_pointer"
PROPERTIES = {"translation": 3, "rotation": 4, "scale": 3}
MAX_DEPTH = 256
HIDDEN = 1e-9  # glTF has no visibility of its own, so exporters scale a node to nothing


def _pointer(target: GltfTarget) -> str:
    """What a channel animates, as a JSON pointer such as /nodes/2/rotation."""
    if target.path == "pointer":
        return str(target.extensions.get(POINTER, {}).get("pointer"))
    return f"/nodes/{target.node}/{target.path}"


def _clip(animation: Animation, number: int) -> AnimationClip:
    """Named animations of one object are separate takes. Nameless ones are so only if they drive one property."""
    pointers = [_pointer(channel.target) for channel in animation.channels]
    objects = ["/".join(pointer.split("/")[:3]) for pointer in pointers if not pointer.endswith("/weights")]
    targets = [*pointers, *objects] if animation.name else pointers
    return AnimationClip(animation.name[:190] or f"animation {number}", frozenset(targets))


class NodeTree:
    def __init__(self, document: Document) -> None:
        self.document, self.nodes = document, document.gltf.nodes
        self._parents = {child: index for index, node in enumerate(self.nodes) for child in node.children}
        self._samplers: dict[str, GltfSampler] = {}
        self._curves: dict[str, Curve] = {}
        animations = document.gltf.animations
        clips = [_clip(animation, number) for number, animation in enumerate(animations, 1)]
        for animation in (animations[index] for index in choose_clips(document.source, clips)):
            for channel in animation.channels:
                sampler = item(animation.samplers, channel.sampler, "sampler")
                if self._samplers.setdefault(_pointer(channel.target), sampler) is not sampler:
                    document.source.note("Where several of the clips drive one property, the first of them plays.")

    def name(self, node: int) -> str:
        return self.nodes[node].name[:190] or f"node {node}"

    def lineage(self, node: int) -> list[int]:
        """From the root down to `node`."""
        item(self.nodes, node, "node")
        chain = [node]
        while chain[-1] in self._parents:
            chain.append(self._parents[chain[-1]])
            if len(chain) > MAX_DEPTH:
                raise self.document.damaged(f"{self.name(node)} is its own ancestor, or has over {MAX_DEPTH}")
        return chain[::-1]

    def curve(self, pointer: str, width: int) -> Curve | None:
        if pointer in self._samplers and pointer not in self._curves:
            self._curves[pointer] = read_curve(self.document, self._samplers[pointer], width)
        return self._curves.get(pointer)

    def curves(self, nodes: list[int]) -> list[Curve]:
        found = (self.curve(f"/nodes/{node}/{name}", width) for node in nodes for name, width in PROPERTIES.items())
        return [curve for curve in found if curve]

    def place(self, chain: list[int], seconds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The (T, 4, 4) product of a chain of nodes, and (T,) whether its end is shown."""
        matrices, shown = np.tile(np.eye(4), (len(seconds), 1, 1)), np.ones(len(seconds), bool)
        for node in chain:
            local, visible = self._local(node, seconds)
            matrices, shown = matrices @ local, shown & visible
        return matrices, shown

    def _local(self, node: int, seconds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        own = self.nodes[node]
        if own.matrix and not self.curves([node]):
            return np.reshape(own.matrix, (4, 4)).T, np.array(True)
        position, xyzw, scale = (
            curve.at(seconds)
            if (curve := self.curve(f"/nodes/{node}/{name}", width))
            else np.array([getattr(own, name)])
            for name, width in PROPERTIES.items()
        )
        if not (np.abs(np.log(np.linalg.norm(xyzw, axis=1))) < 14).all():
            raise self.document.damaged(f"the rotation of {self.name(node)} is not a unit quaternion")
        flat = np.abs(scale) < HIDDEN
        scale = np.where(flat.all(axis=1, keepdims=True), 1, np.where(flat, HIDDEN, scale))
        return poses.pose(Rotation.from_quat(xyzw).as_matrix() * scale[:, None], position), ~flat.all(axis=1)
