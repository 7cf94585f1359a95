"""A training run's settings. Unknown keys are errors. Relative paths start at the working folder."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from gtl_core import limits
from gtl_core.errors import validating
from gtl_core.profiles import WAN
from gtl_core.records import Record
from gtl_core.render.spec import SPEC, ConditionSpec
from gtl_core.wan import sampling_defaults
from gtl_core.wan.adapter import Guidance
from gtl_core.wan.controls import Control
from gtl_core.wan.experts import ExpertName
from gtl_core.wan.person_boxes import PersonBox

from ..cache.data_source import DataSource, Share, UserPath
from ..cache.examples import Example
from ..cache.survey import SurveyedClip
from .config_file import read_settings

Side = Annotated[int, Field(gt=0, le=limits.MAX_SIDE, multiple_of=WAN.size_multiple)]
FileName = Annotated[str, Field(pattern=r"^\w[\w-]*$", max_length=64)]
Precision = Literal["bf16", "fp32"]


class ModelFiles(Record):
    """The three files that ComfyUI loads."""

    transformer: UserPath
    vae: UserPath
    text_encoder: UserPath


class NewMiniature(Record):
    """A backbone with random weights, and a codec fitted to the data."""

    dim: PositiveInt
    ffn_dim: PositiveInt
    heads: PositiveInt
    layers: PositiveInt

    @model_validator(mode="after")
    def _heads_share_the_width(self) -> NewMiniature:
        if self.dim % (2 * self.heads):
            raise ValueError(f"dim is {self.dim}; make it a multiple of twice the {self.heads} heads")
        return self


class Stage(Record):
    name: FileName
    steps: NonNegativeInt
    data: dict[str, PositiveFloat] = Field(min_length=1)  # each source's share of the batches
    controls: tuple[Control, ...] = ("camera",)
    trains: Literal["adapter", "backbone"] = "adapter"
    learning_rate: PositiveFloat | None = None


class OptimizerSettings(Record):
    kind: Literal["adamw", "muon"] = "adamw"
    learning_rate: PositiveFloat = 5e-5
    weight_decay: float = Field(0.0, ge=0)
    warmup_steps: NonNegativeInt = 100
    decay_share: Share = 0.0  # of each stage, over which the rate falls to 0
    clip_norm: PositiveFloat = 1.0


class OwnSample(Record):
    """A person's own photo and shot, to be sampled at each validation."""

    image: UserPath
    shot: UserPath
    prompt: str = ""


class Validation(Record):
    every: PositiveInt = 1000  # steps
    clips: NonNegativeInt = 16  # held out of each data folder
    videos: NonNegativeInt = 2
    scored: NonNegativeInt = 16  # held-out clips, at the run's end; with 0 its card has no scores and no sample
    samples: tuple[OwnSample, ...] = ()
    sampling_steps: PositiveInt = sampling_defaults.STEPS


class Config(Record):
    """`recipe.py` says which of these a resumed run may change."""

    version: Literal[1] = 1
    model: str | ModelFiles | NewMiniature
    expert: ExpertName | None = None  # of Wan 2.2
    adapter: UserPath | None = None  # to continue from
    output: UserPath
    cache: UserPath | None = None  # output/cache unless given

    data: dict[str, DataSource]
    stages: list[Stage] = Field(min_length=1)
    buckets: list[tuple[Side, Side]] = Field([(832, 480), (480, 832), (624, 624)], min_length=1)
    frames: int = Field(81, ge=1, le=limits.MAX_FRAMES)
    conditions: ConditionSpec = SPEC
    person_box: PersonBox | None = None  # what the adapter records; told from the data unless given

    seed: NonNegativeInt = 0
    batch_size: PositiveInt = 8  # over all processes
    optimizer: OptimizerSettings = OptimizerSettings()
    shift: PositiveFloat = 5.0
    sampling_shift: PositiveFloat = sampling_defaults.SHIFT
    prompt_dropout: Share = 0.1
    guide_dropout: Share = 0.1  # how often an example with leading frames or a guide comes without
    lora_rank: PositiveInt | None = None
    vae_precision: Precision | Literal["fp16"] = "fp32"

    micro_batch_size: PositiveInt = 1  # in one forward pass of one process
    precision: Precision = "bf16"
    gradient_checkpointing: bool = True
    offload_activations: bool = False  # what checkpointing keeps waits in main memory
    fp8_backbone: bool = False
    offload_blocks: bool = False  # frozen weights wait in main memory
    shard: bool = False  # FSDP2 in place of DDP
    workers: NonNegativeInt = 4

    checkpoint_every: PositiveInt = 250
    keep_checkpoints: PositiveInt = 3
    export_every: PositiveInt = 1000
    keep_exports: PositiveInt = 10
    export_dtype: Literal["bfloat16", "float16", "float32"] = "bfloat16"
    log_every: PositiveInt = 10
    trackers: tuple[Literal["tensorboard", "wandb"], ...] = ()
    validation: Validation = Validation()

    @model_validator(mode="after")
    def _agrees_with_itself(self) -> Config:
        names = [stage.name.lower() for stage in self.stages]
        unknown = set(self.used_sources) - self.data.keys()
        pretrains = [stage.trains == "backbone" for stage in self.stages]
        misplaced_pretraining = any(pretrains[1:]) or (pretrains[0] and not isinstance(self.model, NewMiniature))
        chosen = {"camera", "objects"}
        other_constants = self.conditions.model_dump(exclude=chosen) != SPEC.model_dump(exclude=chosen)
        split_matrices = self.optimizer.kind == "muon" and bool(self.shard or self.lora_rank)
        streams_weights = self.fp8_backbone or self.offload_blocks
        problems = {
            f"frames is {self.frames}; Wan needs 4n+1, such as 81": WAN.frames_from(self.frames) != self.frames,
            "two stages have the same name": len(set(names)) < len(names),
            f"a stage uses {', '.join(sorted(unknown))}, which is not under data": bool(unknown),
            "Wan's backbone stays frozen; only a new miniature's first stage trains a backbone": misplaced_pretraining,
            "muon needs whole matrices; use adamw with shard or lora_rank": split_matrices,
            "under conditions, only camera and objects can be chosen": other_constants,
            "fp8_backbone and offload_blocks take the place of shard; use either": streams_weights and self.shard,
            "fp8_backbone and offload_blocks save nothing without gradient_checkpointing; turn that on": (
                streams_weights and not self.gradient_checkpointing
            ),
        }
        for problem, found in problems.items():
            if found:
                raise ValueError(problem)
        return self

    @property
    def cache_folder(self) -> Path:
        return self.cache or self.output / "cache"

    @property
    def used_sources(self) -> list[str]:
        return sorted({name for stage in self.stages for name in stage.data})

    def examples(self, source: str, clips: Iterable[SurveyedClip]) -> list[Example]:
        return [Example(item.clip, self.data[source], self.frames, tuple(self.buckets)) for item in clips]

    def guidance_in(self, stage: Stage) -> tuple[Guidance, ...]:
        return tuple(dict.fromkeys(kind for name in stage.data for kind in self.data[name].guidance))

    def stages_before(self, stage: Stage) -> list[Stage]:
        return self.stages[: self.stages.index(stage)]

    def stages_after(self, stage: Stage) -> list[Stage]:
        return self.stages[self.stages.index(stage) + 1 :]


def load_config(name: str, overrides: tuple[str, ...] = ()) -> Config:
    """A file, or the name of a shipped config. Each override reads `optimizer.learning_rate=1e-4`."""
    values = read_settings(name, overrides)
    with validating(Path(name).name):
        return Config.model_validate(values)
