"""A whole run. Each stage starts from the last one's result, with a new optimiser, and exports an adapter."""

import logging
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

import torch
from accelerate import Accelerator, InitProcessGroupKwargs

from gtl_core import InputError
from gtl_core.devices import best_device, device_name
from gtl_core.notes import WarningNote
from gtl_core.wan.adapter import AdapterInfo, TrainedStage
from gtl_core.wan.controls import STREAM_OF
from gtl_core.wan.weights import Weights

from ..cache.batches import TrainingData
from ..model.transformer import initial_adapter
from . import output
from .base_model import DTYPES
from .checkpoints import Progress, StageCheckpoints
from .config import Config, NewMiniature, Stage
from .device import in_native_precision, missing_gpu
from .learner import Learner
from .loop import StageRun
from .preflight import Preflight, check_trackers
from .preparation import prepare
from .recipe import recipe_of
from .run_data import RunData
from .scoring import Scoring
from .stopping import stopping_at_once
from .validation import Validator, watched

log = logging.getLogger(__name__)
PATIENCE = timedelta(days=2)  # processes wait for each other while the cache fills


def train(config: Config, cache_only: bool = False, overwrite: bool = False) -> Path:
    """Starts or resumes the run, and returns the path of its adapter, or with `cache_only` of its cache."""
    check_trackers(config)
    config, notes = in_native_precision(config, best_device())
    accelerator = Accelerator(
        mixed_precision="bf16" if config.precision == "bf16" else "no",
        cpu=best_device().type == "cpu",
        log_with=list(config.trackers) or None,
        project_dir=config.output,
        kwargs_handlers=[InitProcessGroupKwargs(timeout=PATIENCE)],
    )
    if accelerator.is_main_process:
        processes = f", in {accelerator.num_processes} processes" * (accelerator.num_processes > 1)
        log.info("Running on %s%s.", device_name(accelerator.device), processes)
    writes_output = accelerator.is_main_process and not cache_only
    try:
        with stopping_at_once(), output.locked(config.output) if writes_output else nullcontext():
            with accelerator.main_process_first():
                checks = Preflight.of(config, accelerator.num_processes, overwrite or cache_only)
            checks.notes += notes
            if not cache_only:
                checks.fit_on(accelerator.device, accelerator.num_processes)
            if not (cache_only or checks.all_finished) and (
                why := missing_gpu(checks.base.architecture, best_device())
            ):
                checks.refusals.append(f"{why} To train on the CPU, use `accelerate launch --cpu`.")
            if accelerator.is_main_process:
                _report(checks)
            if checks.refusals:
                raise InputError("\n".join(checks.refusals))
            if cache_only:
                prepare(checks, accelerator)
                return config.cache_folder
            if writes_output:
                output.begin(checks.config)
            Curriculum(checks, accelerator).run()
            return output.final_adapter_path(config)
    finally:
        accelerator.end_training()


def _report(checks: Preflight) -> None:
    for line in (*checks.data.summary(), *(f"Skipping {fault}" for fault in checks.data.faults()), *checks.notes):
        log.log(logging.WARNING if isinstance(line, WarningNote) else logging.INFO, "%s", line)


@dataclass
class Curriculum:
    checks: Preflight
    accelerator: Accelerator

    def run(self) -> None:
        checks, config, base = self.checks, self.checks.config, self.checks.base
        if checks.all_finished:
            log.info("Every stage in %s is finished, so there is nothing to train.", config.output)
            clips, data, weights = checks.data, None, {}
        else:
            if self.accelerator.is_main_process and not isinstance(config.model, NewMiniature):  # it has no files yet
                output.prove_export(config, base.info, base.first_adapter())
            clips, data = prepare(checks, self.accelerator)
            self.accelerator.init_trackers("gtl")
            with self.accelerator.main_process_first():
                weights = base.source.weights(DTYPES[config.precision])

        info, adapter = base.info, base.adapter.weights if base.adapter else {}
        for stage in config.stages:
            if stage.trains == "adapter":
                info = self._info_after(stage, info, clips)
            if data is not None and not checks.is_finished(stage):
                if stage.trains == "adapter" and not adapter:
                    adapter = initial_adapter(base.architecture, weights, config.seed)
                self._train(stage, info, {**weights, **adapter}, clips, data)
            result = self._result(stage)
            if checks.is_finished(stage) and self.accelerator.is_main_process:
                output.export_result(config, stage, info, result)
            weights, adapter = (weights, result) if stage.trains == "adapter" else (result, adapter)
        self.accelerator.wait_for_everyone()
        del weights, adapter, result  # scoring loads its own
        if config.stages[-1].trains == "adapter":
            Scoring(base, self.accelerator).finish(clips)
        self.accelerator.wait_for_everyone()

    def _result(self, stage: Stage) -> Weights:
        checkpoint = StageCheckpoints(self.checks.config, stage).newest()
        assert checkpoint is not None and checkpoint.progress.finished
        return checkpoint.tensors()

    def _info_after(self, stage: Stage, info: AdapterInfo, clips: RunData) -> AdapterInfo:
        """A finished stage keeps what it saw, whatever has become of its clips since."""
        audit = clips.audits[stage.name]
        controls, person_box = audit.controls, audit.person_box
        if self.checks.is_finished(stage) and (recorded := self.checks.progress[stage.name]).controls:
            controls, person_box = recorded.controls, recorded.person_box
        guidance = self.checks.config.guidance_in(stage) or None
        stages = (*info.stages, TrainedStage(name=stage.name, steps=stage.steps, controls=controls, guidance=guidance))
        person_box = self.checks.config.person_box or person_box or info.person_box
        return info.model_copy(update={"stages": stages, "person_box": person_box})

    def _train(
        self, stage: Stage, info: AdapterInfo, weights: Mapping[str, torch.Tensor], clips: RunData, data: TrainingData
    ) -> None:
        config, base, begun = self.checks.config, self.checks.base, self.checks.progress.get(stage.name)
        if begun and begun.finished:  # it has been made longer
            if self.accelerator.is_main_process:
                output.go_back(config, stage, begun.step)
            self.accelerator.wait_for_everyone()
        audit = clips.audits[stage.name]
        progress = Progress(
            step=0,
            recipe=recipe_of(config, stage),
            base=base.fingerprints,
            clips={name: clips.selections[name].hashes() for name in stage.data},
            held_out=dict(clips.held_out),
            pinned=clips.pinned,
            controls=audit.controls,
            person_box=audit.person_box,
        )
        so_far = [each for each in (*config.stages_before(stage), stage) if each.trains == "adapter" and each.steps]
        controls = base.info.controls.union(*(each.controls for each in so_far))
        streams = {STREAM_OF[control] for control in controls}
        scoring, shown, takes = Scoring(base, self.accelerator), watched(config, stage, data), None
        if shown and stage.trains == "adapter" and stage.steps and scoring.is_possible:
            takes = scoring.film(f"stage-{stage.name}", shown)  # now, since the learner is about to fill the device
        learner = Learner(self.accelerator, config, stage, base.architecture, weights, streams)
        validator = Validator(config, stage, learner, scoring, data, info, self.checks.own_samples, takes)
        StageRun(config, stage, learner, data, validator, info, progress).run()
        if config.stages_after(stage) or config.validation.scored:
            del learner, validator
            self.accelerator.free_memory()
