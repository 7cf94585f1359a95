"""What a run starts from: the model that its config names, and perhaps an adapter."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import torch

from gtl_core import InputError
from gtl_core.digest import digest
from gtl_core.wan import miniature
from gtl_core.wan.adapter import Adapter, AdapterInfo, load_adapter
from gtl_core.wan.backbone import Backbone
from gtl_core.wan.experts import Expert, model_title
from gtl_core.wan.weights import Weights

from ..cache.store import Cache
from ..model.sources import Miniature, ModelSource, SingleFiles, open_model, weights_fingerprint
from ..model.transformer import Architecture, initial_adapter
from .config import Config, ModelFiles, NewMiniature

DTYPES = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}


def model_source(config: Config) -> ModelSource:
    if isinstance(config.model, NewMiniature):
        return Miniature(config.output)
    return SingleFiles(**dict(config.model)) if isinstance(config.model, ModelFiles) else open_model(config.model)


def open_cache(config: Config, source: ModelSource) -> Cache:
    codec = source.fingerprint("vae")
    if config.vae_precision != "fp32":
        codec = digest(codec, config.vae_precision)
    return Cache(config.cache_folder, codec, source.fingerprint("text_encoder"), config.conditions)


def _chosen_transformer(config: Config, source: ModelSource) -> ModelSource:
    transformers = {each.expert.name if each.expert else None: each for each in source.transformers()}
    if config.expert in transformers:
        return transformers[config.expert]
    if config.expert is None:
        raise InputError(
            "The model is Wan 2.2, whose experts each need an adapter of their own. "
            f"Say which this run trains: set expert to {' or '.join(map(str, transformers))}."
        )
    if None in transformers and isinstance(config.model, ModelFiles) and isinstance(source, SingleFiles):
        return source.as_expert(Expert.named(config.expert))  # its name does not tell, so the config's word holds
    raise InputError(
        f"expert is {config.expert}, but the model is {model_title(next(iter(transformers)))}. "
        "Give that expert of Wan 2.2 A14B as the model, or correct the setting."
    )


@dataclass(frozen=True)
class Base:
    config: Config
    source: ModelSource
    architecture: Architecture
    adapter: Adapter | None

    @classmethod
    def of(cls, config: Config, has_begun: bool = False) -> Base:
        """A run that has begun has made its choice of transformer, which its recipe holds it to."""
        source = model_source(config)
        if config.expert or not has_begun:
            source = _chosen_transformer(config, source)
        if isinstance(config.model, NewMiniature):
            backbone = Backbone(**dict(config.model))
            architecture = Architecture(backbone, miniature.TEXT_DIM, backbone.adapter_layers)
        else:
            architecture = source.architecture
        if config.adapter is None:
            return cls(config, source, architecture, None)
        # An adapter of Wan 2.1, or of the other expert, is a fair start: training fits it to this one.
        adapter = load_adapter(config.adapter)
        adapter.info.check_fits(architecture.backbone)
        return cls(config, source, replace(architecture, adapter_layers=adapter.info.layers), adapter)

    @property
    def info(self) -> AdapterInfo:
        """Before this run's first stage."""
        return AdapterInfo(
            backbone=self.architecture.backbone,
            layers=self.architecture.adapter_layers,
            stages=self.adapter.info.stages if self.adapter else (),
            shift=self.config.sampling_shift,
            trained_size=(*self.config.buckets[0], self.config.frames),
            spec=self.config.conditions,
            expert=self.source.expert,
            person_box=self.adapter.info.person_box if self.adapter else None,
        )

    def first_adapter(self) -> Weights:
        if self.adapter:
            return dict(self.adapter.weights)
        return initial_adapter(self.architecture, self.source.weights(DTYPES[self.config.precision]), self.config.seed)

    @cached_property
    def fingerprints(self) -> dict[str, str]:
        """By what each is called in a message. A model on the hub is downloaded for this."""
        start = {"starting adapter": weights_fingerprint(dict(self.adapter.weights)) if self.adapter else ""}
        if isinstance(self.config.model, NewMiniature):  # its files are this run's own work
            return start | {"base model": digest(self.config.model.model_dump())}
        return start | {
            "base model": self.source.fingerprint("transformer"),
            "VAE": self.source.fingerprint("vae"),
            "text encoder": self.source.fingerprint("text_encoder"),
        }
