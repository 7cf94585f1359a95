"""The shot file: versioned JSON that holds either an editable plan or baked frames."""

from __future__ import annotations

import os
from dataclasses import fields
from pathlib import Path
from typing import Any, Literal, cast

import numpy as np
from pydantic import Field, model_validator

from .. import limits
from ..errors import InputError, validating
from ..files import read_text, write_text
from ..geometry import lens
from ..geometry.silhouettes import Silhouette
from ..records import Header, Name, Record, Vector
from .model import BoxTrack, Shot
from .plan import Plan

FORMAT, VERSION = "gtl-shot", 2  # which adds crop, photo and silhouette; a shot with none is written as version 1
FROM_THE_SCENE = {"width", "height", "frames", "sensor_width"}  # a plan that leaves these out lets its scene choose

Matrices = list[list[list[float]]]


class BakedBox(Record):
    name: Name = ""
    size: Vector
    object_to_world: Matrices
    present: list[bool] | bool = True
    silhouette: Silhouette | None = None


class Baked(Record):
    width: int
    height: int
    fps: float
    sensor_width: float = lens.FULL_FRAME
    camera_to_world: Matrices
    intrinsics: Matrices
    objects: list[BakedBox] = Field([], max_length=limits.MAX_SUBJECTS)
    focus_distance: list[float] | None = None
    bokeh_strength: list[float] | None = None
    source_time: list[float] | None = None
    crop: float | None = None

    def bake(self) -> Shot:
        return Shot(
            **{**dict(self), "objects": [BoxTrack(**dict(box)) for box in self.objects], "crop": self.crop or 1}
        )


class ShotFile(Record):
    format: Literal["gtl-shot"] = "gtl-shot"
    version: Literal[1, 2] = 1
    plan: Plan | None = None
    baked: Baked | None = None

    @model_validator(mode="after")
    def _holds_one(self) -> ShotFile:
        if (self.plan is None) == (self.baked is None):
            raise ValueError('give either "plan" or "baked"')
        return self


def parse_shot(text: str, name: str = "The shot") -> Plan | Baked:
    """What a shot file's text holds; either has `bake()`."""
    limits.check_json(text, name)
    with validating(name):
        header = Header.model_validate_json(text)
        if header.format != FORMAT:
            raise InputError(f'{name} is not a shot file: it lacks "format": "{FORMAT}". Load it as a camera file.')
        if header.version > VERSION:
            raise InputError(f"{name} has version {header.version}, and this pack reads up to {VERSION}. Update it.")
        file = ShotFile.model_validate_json(text)
    return cast(Plan | Baked, file.plan or file.baked)


def shot_json(shot: Shot | Plan) -> str:
    boxes, photo = (shot.subjects, shot.photo) if isinstance(shot, Plan) else (shot.objects, None)
    is_plain = shot.crop in (None, 1) and photo is None and all(box.silhouette is None for box in boxes)
    steadies = isinstance(shot, Plan) and any(move.kind == "stabilise" for move in shot.moves)  # it has a crop too
    version: Literal[1, 2] = 1 if is_plain and not steadies else 2
    if isinstance(shot, Plan):
        left_open = {"plan": FROM_THE_SCENE - shot.model_fields_set}
        return ShotFile(version=version, plan=shot).model_dump_json(exclude=left_open, exclude_none=True, indent=2)
    objects = [_as_lists(box) for box in shot.objects]
    baked = Baked(**{**_as_lists(shot), "objects": objects, "crop": None if shot.crop == 1 else shot.crop})
    return ShotFile(version=version, baked=baked).model_dump_json(exclude_none=True)


def _as_lists(record: Shot | BoxTrack) -> dict[str, Any]:
    values = {field.name: getattr(record, field.name) for field in fields(record)}
    return {name: value.tolist() if isinstance(value, np.ndarray) else value for name, value in values.items()}


def load_shot(path: str | os.PathLike[str]) -> Shot:
    return parse_shot(read_text(Path(path)), Path(path).name).bake()


def save_shot(shot: Shot | Plan, path: str | os.PathLike[str]) -> None:
    """A Shot is stored as baked frames, exactly; a Plan stays editable."""
    write_text(Path(path), shot_json(shot) + "\n")
