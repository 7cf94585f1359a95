"""Asking the worker process about an FBX file, and the records in which it answers."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from ....errors import InputError, validating
from ...extras import require
from ..source import CameraFile

WORKER = Path(__file__).with_name("worker.py")
PATIENCE = 120  # s

Vector = tuple[float, float, float]
Transform = tuple[Vector, tuple[float, float, float, float], Vector]  # a position, x y z w, and a scale


class Camera(BaseModel):
    id: int
    perspective: bool
    aperture_mode: str  # which property sets the field of view
    half_view: tuple[float, float]  # the tangents of half the field of view, across and down, at rest
    film_inches: float  # the width of the film that the picture fills
    has_focus: bool
    properties: dict[str, float]  # at rest


class Node(BaseModel):
    id: int
    name: str
    parent: int | None
    camera: Camera | None
    has_mesh: bool
    is_marked: bool  # as a subject
    is_aimed: bool  # at a target, which ufbx does not evaluate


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
    has_constraints: bool
    nodes: list[Node]
    stacks: list[Stack]


class Samples(BaseModel):
    transforms: dict[int, list[Transform]]  # by node: into its parent, at each time or once for all
    lens: dict[str, list[float]]  # those properties that are animated
    meshes: dict[int, tuple[list[Vector], Transform]]  # by node: its mesh's two extreme corners and own transform


def _ask(source: CameraFile, **request: Any) -> Any:
    require("ufbx")
    text = json.dumps({"path": str(source.path), **request})
    try:
        result = subprocess.run([sys.executable, WORKER], input=text.encode(), capture_output=True, timeout=PATIENCE)
    except subprocess.TimeoutExpired:
        raise InputError(f"{source.name} took over {PATIENCE} s to read. Export the camera alone.") from None
    reply = {"error": "the reader crashed"} if result.returncode else json.loads(result.stdout)
    if "error" in reply:
        raise InputError(f"{source.name} cannot be read as FBX ({reply['error'][:200]}). Export it again.")
    return reply


def read_contents(source: CameraFile) -> Contents:
    with validating(source.name):
        return Contents.model_validate(_ask(source))


def read_samples(source: CameraFile, times: list[float], stacks: dict[int, int | None], meshes: list[int]) -> Samples:
    with validating(source.name):
        return Samples.model_validate(_ask(source, times=times, stacks=list(stacks.items()), meshes=meshes))
