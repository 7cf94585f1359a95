"""A training run's YAML file. Unknown keys are errors. Relative paths start at the working folder."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Literal

import yaml
from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from gtl_core import InputError, limits
from gtl_core.errors import validating
from gtl_core.files import read_text
from gtl_core.profiles import WAN
from gtl_core.records import Record
from gtl_core.render.spec import SPEC, ConditionSpec
from gtl_core.wan import sampling_defaults
from gtl_core.wan.controls import Control

SHIPPED = Path(__file__).parent.parent / "configs"

Share = Annotated[float, Field(ge=0, le=1)]
Side = Annotated[int, Field(gt=0, le=limits.MAX_SIDE, multiple_of=WAN.size_multiple)]
FileName = Annotated[str, Field(pattern=r"^\w[\w-]*$", max_length=64)]


class ModelFiles(Record):
    """The three files that ComfyUI loads."""

    transformer: Path
    vae: Path
    text_encoder: Path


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


class DataSource(Record):
    path: Path
    augment: tuple[Literal["zoom", "bokeh"], ...] = ()
    clips: PositiveInt | None = None  # use only this many
    max_zoom: float = Field(2.0, gt=1)
    max_blur: float = Field(0.02, gt=0, le=0.25)  # the radius, as a share of the width
    allow_non_metric: bool = False


class Stage(Record):
    name: FileName
    steps: NonNegativeInt
    data: dict[str, PositiveFloat] = Field(min_length=1)  # each source's share of the batches
    controls: tuple[Control, ...] = ("camera",)
    trains: Literal["adapter", "backbone"] = "adapter"
    learning_rate: PositiveFloat | None = None


class Optimizer(Record):
    kind: Literal["adamw", "muon"] = "adamw"
    learning_rate: PositiveFloat = 5e-5
    weight_decay: float = Field(0.0, ge=0)
    warmup_steps: NonNegativeInt = 100
    decay_share: Share = 0.0  # of each stage, over which the rate falls to 0
    clip_norm: PositiveFloat = 1.0


class Validation(Record):
    every: PositiveInt = 1000  # steps
    clips: NonNegativeInt = 16  # held out of each data folder
    videos: NonNegativeInt = 2
    sampling_steps: PositiveInt = sampling_defaults.STEPS


class Config(Record):
    version: Literal[1] = 1
    model: str | ModelFiles | NewMiniature
    adapter: Path | None = None  # to continue from
    output: Path
    cache: Path | None = None  # output/cache unless given
    data: dict[str, DataSource]
    stages: list[Stage] = Field(min_length=1)
    buckets: list[tuple[Side, Side]] = Field([(832, 480), (480, 832), (624, 624)], min_length=1)
    frames: int = Field(81, ge=1, le=limits.MAX_FRAMES)
    conditions: ConditionSpec = SPEC
    seed: NonNegativeInt = 0
    batch_size: PositiveInt = 8  # over all processes
    optimizer: Optimizer = Optimizer()
    shift: PositiveFloat = 5.0
    sampling_shift: PositiveFloat = sampling_defaults.SHIFT
    prompt_dropout: Share = 0.1
    lora_rank: PositiveInt | None = None  # the low-memory mode
    # What follows may change when a run is resumed.
    micro_batch_size: PositiveInt = 1  # in one forward pass of one process
    precision: Literal["bf16", "fp32"] = "bf16"
    gradient_checkpointing: bool = True
    offload_activations: bool = False  # what checkpointing keeps waits in main memory
    shard: bool = False  # FSDP2 in place of DDP
    workers: NonNegativeInt = 4
    checkpoint_every: PositiveInt = 250
    log_every: PositiveInt = 10
    trackers: tuple[Literal["tensorboard", "wandb"], ...] = ()
    validation: Validation = Validation()
    export_dtype: Literal["bfloat16", "float16", "float32"] = "bfloat16"

    @model_validator(mode="after")
    def _agrees_with_itself(self) -> Config:
        names = [stage.name.lower() for stage in self.stages]
        unknown = {name for stage in self.stages for name in stage.data} - self.data.keys()
        pretrains = [stage.trains == "backbone" for stage in self.stages]
        problems = {
            f"frames is {self.frames}; Wan needs 4n+1, such as 81": self.frames % WAN.latent.time_stride != 1,
            "two stages have the same name": len(set(names)) < len(names),
            f"a stage uses {', '.join(sorted(unknown))}, which is not under data": bool(unknown),
            "Wan's backbone stays frozen; only a new miniature's first stage trains a backbone": any(pretrains[1:])
            or (pretrains[0] and not isinstance(self.model, NewMiniature)),
            "muon needs whole matrices; use adamw with shard or lora_rank": self.optimizer.kind == "muon"
            and bool(self.shard or self.lora_rank),
            "under conditions, only camera and objects can be chosen": self.conditions.model_dump(
                exclude={"camera", "objects"}
            )
            != SPEC.model_dump(exclude={"camera", "objects"}),
        }
        for problem, found in problems.items():
            if found:
                raise ValueError(problem)
        return self

    @property
    def cache_folder(self) -> Path:
        return self.cache or self.output / "cache"

    def recipe(self, stage: Stage) -> dict[str, object]:
        """All that decides a stage's result, which therefore cannot change once the stage has begun."""
        fields = list(Config.model_fields)
        decisive = set(fields[fields.index("buckets") : fields.index("micro_batch_size")])
        data = {name: self.data[name].model_dump(mode="json", exclude={"path"}) for name in stage.data}
        earlier = [other.name for other in self.stages[: self.stages.index(stage)]]
        return self.model_dump(mode="json", include=decisive) | {
            "stage": stage.model_dump(mode="json"),
            "data": data,
            "earlier stages": earlier,
            "held-out clips": self.validation.clips,
        }


def load_config(name: str, overrides: tuple[str, ...] = ()) -> Config:
    """A file, or the name of a shipped config. Each override reads `optimizer.learning_rate=1e-4`."""
    values = _read(name, ())
    for override in overrides:
        _override(values, override)
    with validating(Path(name).name):
        return Config.model_validate(values)


def _read(name: str, extended_by: tuple[Path, ...]) -> dict[str, object]:
    """With `extends: OTHER`, a config holds only the top-level keys in which it differs from another."""
    shipped = {path.stem: path for path in SHIPPED.glob("*.yaml")}
    path = Path(name) if Path(name).is_file() else shipped.get(name)
    if path is None:
        raise InputError(f"There is no config at {name}. Give a YAML file, or one of: {', '.join(sorted(shipped))}.")
    if path in extended_by:
        raise InputError(f"{path.name} extends itself. Remove that line.")
    values = _parse(read_text(path), path.name)
    if not isinstance(values, dict):
        raise InputError(f"{path.name} holds no settings. Write them as `key: value` lines.")
    parent = values.pop("extends", None)
    return (_read(str(parent), (*extended_by, path)) if parent else {}) | values


def _parse(text: str, name: str) -> object:
    try:
        return yaml.safe_load(text)
    except RecursionError:
        raise InputError(f"{name} is nested too deeply to be a config. Give another file.") from None
    except (yaml.YAMLError, ValueError) as error:  # the second for what looks like a date and is none
        raise InputError(f"{name} is not valid YAML. Correct this: {error}") from None


def _override(values: object, override: str) -> None:
    key, equals, text = override.partition("=")
    *parents, last = (int(part) if part.isdigit() else part for part in key.split("."))
    try:
        for part in parents:
            values = values.setdefault(part, {}) if isinstance(values, dict) else values[part]  # type: ignore[index]
        values[last] = _parse(text, override)  # type: ignore[index]
    except (TypeError, IndexError):
        equals = ""
    if not equals:
        raise InputError(f"--set {override} names no setting. Write it like --set stages.0.steps=100.")
