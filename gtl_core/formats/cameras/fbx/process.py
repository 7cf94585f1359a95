"""Asking the worker process about an FBX file, and the records in which it answers."""

from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel

from ....errors import InputError, validating
from ...extras import require
from ..child import ask_child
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
    require("ufbx")
    work = source.path.stat().st_size + SAMPLE_BYTES * len(request.get("times", ())) * len(request.get("stacks", ()))
    reply = ask_child(WORKER, {"path": str(source.path), **request}, source.name, work)
    if "error" in reply:
        raise InputError(f"{source.name} cannot be read as FBX ({reply['error'][:200]}). Export it again.")
    with validating(source.name):
        return kind.model_validate(reply)
