"""A whole run. Each stage starts from the last one's result, with a new optimiser, and exports an adapter."""

import importlib.util
import logging
from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import torch
from accelerate import Accelerator, InitProcessGroupKwargs

from gtl_core import InputError
from gtl_core.wan import miniature
from gtl_core.wan.adapter import Adapter, AdapterInfo, TrainedStage, load_adapter, save_adapter
from gtl_core.wan.controls import STREAM_OF
from gtl_core.wan.weights import Weights

from ..model.sources import best_device
from ..model.transformer import Architecture, initial_adapter
from .checkpoints import Checkpoint
from .config import Config, Stage
from .learner import Learner, compute_dtype
from .loop import StageRun
from .preparation import architecture_of, prepare

log = logging.getLogger(__name__)
PATIENCE = timedelta(days=2)  # processes wait for each other while the cache fills


def check_processes(config: Config, processes: int) -> None:
    if config.batch_size % processes:
        raise InputError(
            f"batch_size is {config.batch_size}, which {processes} processes cannot share. Use a multiple."
        )
    for tracker in config.trackers:
        if importlib.util.find_spec(tracker) is None:
            raise InputError(f'The tracker {tracker} is not installed. Run `pip install ".[{tracker}]"`.')


def starting_point(config: Config) -> tuple[Architecture, AdapterInfo, Mapping[str, torch.Tensor]]:
    """The adapter to continue from, if any, checked against the model."""
    architecture = architecture_of(config)
    info = AdapterInfo(
        backbone=architecture.backbone,
        layers=architecture.adapter_layers,
        shift=config.sampling_shift,
        trained_size=(*config.buckets[0], config.frames),
        spec=config.conditions,
    )
    if config.adapter is None:
        return architecture, info, {}
    earlier = load_adapter(config.adapter)
    earlier.info.check_fits(architecture.backbone)
    info = info.model_copy(update={"layers": earlier.info.layers, "stages": earlier.info.stages})
    return replace(architecture, adapter_layers=info.layers), info, earlier.weights


def _result(config: Config, stage: Stage) -> Weights | None:
    found = Checkpoint(config, stage).load()
    return found[1] if found and found[0].step == stage.steps else None


def _export(config: Config, stage: Stage, info: AdapterInfo, result: Weights) -> None:
    weights = {name: value.to(getattr(torch, config.export_dtype)) for name, value in result.items()}
    if stage.trains == "backbone":
        miniature.save_backbone(weights, info.backbone.heads, config.output)
        return
    save_adapter(Adapter(info, weights), config.output / f"adapter-{stage.name}.safetensors")
    if stage == config.stages[-1]:
        save_adapter(Adapter(info, weights), config.output / miniature.ADAPTER_FILE)


def train(config: Config, cache_only: bool = False) -> Path:
    """Starts or resumes the run, and returns the path of its adapter."""
    check_processes(config, 1)
    accelerator = Accelerator(
        mixed_precision="bf16" if config.precision == "bf16" else "no",
        cpu=best_device().type == "cpu",
        log_with=list(config.trackers) or None,
        project_dir=config.output,
        kwargs_handlers=[InitProcessGroupKwargs(timeout=PATIENCE)],
    )
    check_processes(config, accelerator.num_processes)
    architecture, info, adapter = starting_point(config)
    for stage in config.stages:
        _result(config, stage)  # a changed recipe is refused before anything is spent
    config.output.mkdir(parents=True, exist_ok=True)
    source, data = prepare(config, accelerator)
    if cache_only:
        return config.cache_folder

    accelerator.init_trackers("gtl")
    with accelerator.main_process_first():
        weights = source.weights(compute_dtype(config))
    try:
        for stage in config.stages:
            if stage.trains == "adapter":
                adapter = adapter or initial_adapter(architecture, weights, config.seed)
                trained = TrainedStage(name=stage.name, steps=stage.steps, controls=stage.controls)
                info = info.model_copy(update={"stages": (*info.stages, trained)})
            if _result(config, stage) is None:
                streams = {STREAM_OF[control] for control in info.controls}
                learner = Learner(accelerator, config, stage, architecture, {**weights, **adapter}, streams)
                StageRun(config, stage, learner, source, data).run()
                del learner
                accelerator.free_memory()
            result = _result(config, stage)
            assert result is not None
            weights, adapter = (weights, result) if stage.trains == "adapter" else (result, adapter)
            if accelerator.is_main_process:
                _export(config, stage, info, result)
        accelerator.wait_for_everyone()
    finally:
        accelerator.end_training()
    return config.output / miniature.ADAPTER_FILE
