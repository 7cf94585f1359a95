"""A glTF file's tree of nodes, and the animations that drive them."""

from dataclasses import dataclass

import numpy as np
from scipy.interpolate import CubicHermiteSpline
from scipy.spatial.transform import Rotation, Slerp

from ....geometry import poses
from ..hierarchy import AnimationClip, choose_clips
from .document import Document
from .schema import Animation, GltfSampler, GltfTarget, item

FLOAT32_SLACK = 3e-7  # relative; a time this close to a key's is that key's

POINTER = "KHR_animation_pointer"
PROPERTIES = {"translation": 3, "rotation": 4, "scale": 3}
MAX_DEPTH = 256
HIDDEN = 1e-9  # glTF has no visibility of its own, so exporters scale a node to nothing


@dataclass(frozen=True)
class Curve:
    times: np.ndarray  # (K,) s
    values: np.ndarray  # (K, width); a width of 4 is a quaternion
    interpolation: str
    tangents: np.ndarray | None  # (K, 2, width), in and out

    @property
    def changes(self) -> bool:
        return bool(np.ptp(self.values, axis=0).max() > 1e-5)

    def at(self, seconds: np.ndarray) -> np.ndarray:
        if self.interpolation == "STEP" or len(self.times) == 1:
            keys = np.searchsorted(self.times, seconds + FLOAT32_SLACK * np.abs(seconds), side="right") - 1
            return self.values[np.maximum(keys, 0)]
        seconds = np.clip(seconds, self.times[0], self.times[-1])
        if self.tangents is not None:
            return self._cubic(seconds, self.tangents)
        if self.values.shape[1] == 4:
            return Slerp(self.times, Rotation.from_quat(self.values))(seconds).as_quat()
        return poses.interpolate(self.values, self.times, seconds)

    def _cubic(self, seconds: np.ndarray, tangents: np.ndarray) -> np.ndarray:
        """A key has one slope in and another out, so each span is its own Hermite curve, here over 0..1."""
        left = np.minimum(np.searchsorted(self.times, seconds, side="right") - 1, len(self.times) - 2)
        span = (self.times[left + 1] - self.times[left])[:, None]
        weights = HERMITE_BASIS((seconds - self.times[left]) / span[:, 0])
        controls = [self.values[left], self.values[left + 1], span * tangents[left, 1], span * tangents[left + 1, 0]]
        return np.einsum("tc,ctw->tw", weights, np.array(controls))


# The weights of the two end values and the two end slopes.
HERMITE_BASIS = CubicHermiteSpline([0, 1], np.eye(4)[:2], np.eye(4)[2:])


def read_curve(document: Document, sampler: GltfSampler, width: int) -> Curve:
    times, values = document.array(sampler.input, 1)[:, 0], document.array(sampler.output, width)
    rows = 3 if sampler.interpolation == "CUBICSPLINE" else 1
    if len(values) != rows * len(times):
        raise document.damaged(f"a {sampler.interpolation} curve has {len(times)} times for {len(values)} values")
    if (np.diff(times) < 0).any():
        raise document.damaged(f"the key times in accessor {sampler.input} do not rise")
    distinct = np.append(np.diff(times) > 0, True)
    keys = values.reshape(len(times), rows, width)[distinct]
    if width == 4 and (np.linalg.norm(keys[:, rows // 2], axis=1) < 1e-6).any():
        raise document.damaged(f"a rotation in accessor {sampler.output} is all zeros")
    return Curve(times[distinct], keys[:, rows // 2], sampler.interpolation, keys[:, ::2] if rows == 3 else None)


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
