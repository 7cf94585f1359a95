"""The adapter file: safetensors with Wan's original key names, and metadata that says what they were trained on."""

from __future__ import annotations

import math
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import Field, PositiveFloat

from ..deferred import torch
from ..errors import InputError, validating
from ..notes import Note, WarningNote
from ..records import Header, Record
from ..render.conditions.streams import STREAMS
from ..render.spec import SPEC, ConditionSpec
from .backbone import Backbone, adapter_shapes
from .context import CHANNELS
from .controls import Control
from .experts import ALL_NOISE_LEVELS, Expert, ExpertName, model_title
from .person_boxes import PersonBox
from .sampling_defaults import SHIFT
from .weights import read_weights, write_weights

METADATA_KEY, VERSION = "gtl_adapter", 1
FAR_OFF_AREA = 3.0  # times the trained one; 720p is 2.3 times 480p

# What an adapter can be given besides the photo and the shot: known frames after the photo, and a warp.
Guidance = Literal["leading_frames", "guide"]


class TrainedStage(Record):
    name: str
    steps: int
    controls: tuple[Control, ...]
    guidance: tuple[Guidance, ...] | None = None  # stored only if it saw any


class AdapterInfo(Record):
    version: Literal[1] = 1
    backbone: Backbone
    layers: tuple[int, ...] = Field(min_length=1, max_length=1000)  # the backbone's layers that receive a hint
    streams: tuple[str, ...] = tuple(STREAMS)
    stages: tuple[TrainedStage, ...] = ()
    shift: PositiveFloat = SHIFT  # to sample with
    trained_size: tuple[int, int, int] | None = None  # width, height, frames
    spec: ConditionSpec = SPEC
    # These two are stored only where they apply.
    expert: Expert | None = None  # of Wan 2.2; None is Wan 2.1
    person_box: PersonBox | None = None  # how its clips boxed people; None if it saw no boxes or did not record it

    @property
    def expert_name(self) -> ExpertName | None:
        return self.expert.name if self.expert else None

    @property
    def noise_levels(self) -> tuple[float, float]:
        """The least and the greatest sigma that it was trained on."""
        return self.expert.noise_levels if self.expert else ALL_NOISE_LEVELS

    @property
    def controls(self) -> set[Control]:
        return {control for stage in self.stages if stage.steps for control in stage.controls}

    @property
    def guidance(self) -> set[Guidance]:
        return {kind for stage in self.stages if stage.steps for kind in stage.guidance or ()}

    def check_fits(self, backbone: Backbone) -> None:
        if backbone != self.backbone:
            raise InputError(
                f"This adapter is for {self.backbone.name}, but the model is {backbone.name}. "
                f"Load {self.backbone.name} (T2V or VACE), or an adapter that was trained for this model."
            )

    def expert_mismatch(self, expert: ExpertName | None) -> str | None:
        """What to say if the model, which is this expert of Wan 2.2 or for None is Wan 2.1, is not the adapter's."""
        if expert == self.expert_name:
            return None
        return (
            f"This adapter was trained on {model_title(self.expert_name)}, but the model is {model_title(expert)}. "
            "Load the model that it was trained on, or an adapter that was trained for this one."
        )

    def check_expert(self, expert: ExpertName | None) -> None:
        if mismatch := self.expert_mismatch(expert):
            raise InputError(mismatch)

    def size_notes(self, width: int, height: int) -> list[Note]:
        if (
            self.trained_size is None
            or 1 / FAR_OFF_AREA < width * height / math.prod(self.trained_size[:2]) < FAR_OFF_AREA
        ):
            return []
        size = "{}x{} with {} frames".format(*self.trained_size)
        return [WarningNote(f"This adapter was trained at {size}. Use a shot near that size.")]

    def check_conditions(self, drawn: ConditionSpec = SPEC) -> None:
        changed = [name for name, value in self.spec if value != getattr(drawn, name)]
        if changed or self.streams != tuple(STREAMS):
            raise InputError(
                f"This adapter was trained on other conditions than are drawn here ({', '.join(changed) or 'streams'} "
                "differ). Update the pack, or if it is an ablation, sample it with `gtl generate`."
            )


@dataclass(frozen=True)
class Adapter:
    info: AdapterInfo
    weights: Mapping[str, torch.Tensor]

    def __post_init__(self) -> None:
        layers = self.info.layers
        if layers[0] != 0 or list(layers) != sorted(set(layers)) or layers[-1] >= self.info.backbone.layers:
            raise InputError(f"The adapter's layers {layers} do not rise from 0 within its backbone. Export it again.")
        expected = adapter_shapes(self.info.backbone, len(layers), CHANNELS)
        found = {name: tuple(weight.shape) for name, weight in self.weights.items()}
        if wrong := sorted(name for name in expected | found if expected.get(name) != found.get(name)):
            raise InputError(
                f"The adapter's weight {wrong[0]} is {found.get(wrong[0], 'missing')}, where its metadata calls for "
                f"{expected.get(wrong[0], 'none')} ({len(wrong)} such). Download or export the file again."
            )


def load_adapter(path: str | os.PathLike[str]) -> Adapter:
    path = Path(path)
    weights, metadata = read_weights(path)
    if METADATA_KEY not in metadata:
        is_vace = any("vace_blocks" in name for name in weights)
        raise InputError(
            f"{path.name} is not a GTL adapter: it has no adapter metadata. "
            + ("It holds stock VACE, which loads as a diffusion model. " if is_vace else "")
            + "Choose the adapter.safetensors that `gtl train` writes."
        )
    with validating(f"The metadata of {path.name}"):
        if (version := Header.model_validate_json(metadata[METADATA_KEY]).version) > VERSION:
            raise InputError(f"{path.name} has version {version}, and this pack reads up to {VERSION}. Update it.")
        return Adapter(AdapterInfo.model_validate_json(metadata[METADATA_KEY]), weights)


def save_adapter(adapter: Adapter, path: str | os.PathLike[str]) -> None:
    write_weights(adapter.weights, Path(path), {METADATA_KEY: adapter.info.model_dump_json(exclude_none=True)})
