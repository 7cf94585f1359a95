"""An FBX file's tree of nodes as the worker process reports it, and the take that drives each."""

from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel

from ....errors import InputError, left_out, validating
from ...extras import require
from ..hierarchy import AnimationClip, carried_meshes, choose_camera, choose_clips
from ..source import CameraFile

WORKER = Path(__file__).with_name("worker.py")
SAMPLE_BYTES = 40  # one node at one time is as much work as this much file

Reply = TypeVar("Reply", bound=BaseModel)
Vector = tuple[float, float, float]
Transform = tuple[Vector, tuple[float, float, float, float], Vector]  # a position, x y z w, and a scale


class FbxCamera(BaseModel):
    id: int
    perspective: bool
    aperture_mode: str  # which property sets the field of view
    half_view: tuple[float, float]  # the tangents of half the field of view, across and down, at rest
    film_inches: float  # the width of the film that the picture fills
    has_focus: bool
    properties: dict[str, float]  # at rest


class FbxNode(BaseModel):
    id: int
    name: str
    parent: int | None
    camera: FbxCamera | None
    has_mesh: bool
    is_marked: bool  # as a subject
    target: int | None  # the node that it is aimed at, which ufbx does not evaluate
    is_constrained: bool


class Stack(BaseModel):
    """FBX's word for a take."""

    name: str
    begin: float
    end: float
    driven: dict[int, tuple[float, float, bool]]  # by element: its first and last key, and whether it changes


class Contents(BaseModel):
    fps: float
    unit: float  # m
    from_blender: bool
    nodes: list[FbxNode]
    stacks: list[Stack]


class Samples(BaseModel):
    transforms: dict[int, list[Transform]]  # by node: into its parent, at each time or once for all
    lens: dict[str, list[float]]  # those properties that are animated
    meshes: dict[int, tuple[list[Vector], Transform]]  # by node: its mesh's two extreme corners and own transform


def ask_worker(source: CameraFile, kind: type[Reply], **request: Any) -> Reply:
    with left_out("Reading FBX", "export the camera as glTF"):
        from ..child import ask_child
    require("ufbx")
    work = source.path.stat().st_size + SAMPLE_BYTES * len(request.get("times", ())) * len(request.get("stacks", ()))
    reply = ask_child(WORKER, {"path": str(source.path), **request}, source.name, work)
    if "error" in reply:
        raise InputError(f"{source.name} cannot be read as FBX ({reply['error'][:200]}). Export it again.")
    with validating(source.name):
        return kind.model_validate(reply)


def _is_own_action(stack: Stack) -> bool:
    """Blender's All Actions plays each action on each object, as Object|Action, and names actions after objects."""
    owner, _, action = stack.name.partition("|")
    return action.startswith(f"{owner}Action")


class FbxTree:
    def __init__(self, contents: Contents, source: CameraFile) -> None:
        self.contents, self._source = contents, source
        self.nodes = {node.id: node for node in contents.nodes}
        stacks = contents.stacks
        order = sorted(range(len(stacks)), key=lambda index: not _is_own_action(stacks[index]))
        clips = [
            AnimationClip(stacks[index].name, frozenset(stacks[index].driven.keys() & self.nodes)) for index in order
        ]
        self.playing = [order[index] for index in choose_clips(source, clips)]

    def stack_of(self, element: int, preferred: int | None = None) -> int | None:
        candidates = self.playing if preferred is None else [preferred, *self.playing]
        return next((index for index in candidates if element in self.contents.stacks[index].driven), None)

    def moves(self, element: int) -> bool:
        stack = self.stack_of(element)
        return stack is not None and self.contents.stacks[stack].driven[element][2]

    def lineage(self, node: FbxNode) -> list[FbxNode]:
        """From the root down to `node`."""
        return [node] if node.parent is None else [*self.lineage(self.nodes[node.parent]), node]

    def camera_elements(self, node: FbxNode) -> list[int]:
        return [link.id for link in self.lineage(node)] + ([node.camera.id] if node.camera else [])

    def target_of(self, camera: FbxNode) -> FbxNode | None:
        """What the camera is aimed at. Other rules that place it are refused, unless they were baked to keys."""
        target = self.nodes.get(camera.target) if camera.camera and camera.target is not None else None
        for link in [*self.lineage(camera), *(self.lineage(target) if target else ())]:
            is_ruled = link.is_constrained or (link.target is not None and not (link is camera and target))
            if is_ruled and not self.moves(link.id):
                raise InputError(
                    f"{link.name} in {self._source.name} is placed by a constraint, which only its own program can "
                    "evaluate. Bake the animation when you export it."
                )
        return target

    def choose_camera(self) -> FbxNode:
        names = {node.id: node.name for node in self.contents.nodes}
        cameras = {node.id: node.camera.perspective for node in self.contents.nodes if node.camera}

        def is_animated(node: int) -> bool:
            return any(map(self.moves, self.camera_elements(self.nodes[node])))

        return self.nodes[choose_camera(self._source, names, cameras, is_animated)]

    def subjects(self, camera: FbxNode) -> dict[int, list[int]]:
        rig = self.camera_elements(camera)
        meshes = ([link.id for link in self.lineage(node)] for node in self.contents.nodes if node.has_mesh)
        return carried_meshes(
            self._source, meshes, lambda node: node not in rig and (self.nodes[node].is_marked or self.moves(node))
        )
