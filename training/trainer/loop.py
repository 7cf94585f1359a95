"""The steps of one stage, from wherever its checkpoint left off."""

import json
import logging
import math
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

from torch.utils.data import DataLoader
from tqdm import tqdm

from gtl_core import InputError
from gtl_core.digest import digest

from ..cache.batches import schedule
from ..model.sources import Source
from .checkpoints import Checkpoint
from .config import Config, Stage
from .learner import Batch, Learner
from .optimizer import rate_factor
from .preparation import Data
from .validation import held_out_loss, write_videos

log = logging.getLogger(__name__)
STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)


class Stopped(Exception):
    """Training was asked to stop, and has saved."""


@contextmanager
def stop_requests() -> Iterator[threading.Event]:
    """Set by SIGTERM or Ctrl+C, which then no longer end the process."""
    asked = threading.Event()
    previous = {number: signal.signal(number, lambda *_: asked.set()) for number in STOP_SIGNALS}
    try:
        yield asked
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


def _ignore_stop_signals(worker: int) -> None:
    """A scheduler signals the whole process group, and a loader that died would cost the last checkpoint."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)


@dataclass(frozen=True)
class StageRun:
    config: Config
    stage: Stage
    learner: Learner
    source: Source
    data: Data

    @property
    def _data_digest(self) -> str:
        return digest(
            [[entry.latents, entry.caption] for name in self.stage.data for entry in self.data.training[name]]
        )

    def run(self) -> None:
        """Ends with the stage's result in its checkpoint."""
        step, steps = self._resume(), self.stage.steps
        peak = self.stage.learning_rate or self.config.optimizer.learning_rate
        main = self.learner.accelerator.is_main_process
        losses = []
        with (
            stop_requests() as stop,
            tqdm(desc=self.stage.name, total=steps, initial=step, disable=not main, mininterval=2) as bar,
        ):
            for batches in self._steps_from(step):
                rate = peak * rate_factor(step, steps, self.config.optimizer)
                loss, norm = self.learner.update(batches, rate)
                if not math.isfinite(loss + norm):
                    self._give_up(step, batches)
                step += 1
                losses.append(loss)
                bar.set_postfix(loss=f"{loss:.4f}", refresh=False)
                bar.update()
                if step % self.config.log_every == 0 or step == steps:
                    self._record(
                        step, {"loss": sum(losses) / len(losses), "gradient_norm": norm, "learning_rate": rate}
                    )
                    losses.clear()
                if step < steps:
                    self._save_if_due(step, stop.is_set())
                if step % self.config.validation.every == 0 and step < steps:
                    self._validate(step)
            self._save(steps)
        if steps:
            self._validate(steps)
        if self._anyone(stop.is_set()):
            raise Stopped(f"Stopped and saved at the end of {self.stage.name!r}.")

    def _resume(self) -> int:
        if (found := Checkpoint(self.config, self.stage).load()) is None:
            return 0
        progress, state = found
        self.learner.restore(state)
        log.info("Resuming %r at step %d.", self.stage.name, progress.step)
        if progress.data != self._data_digest:
            log.warning("The clips have changed since then, so their order will differ from an unbroken run's.")
        return progress.step

    def _steps_from(self, step: int) -> Iterator[list[Batch]]:
        """This process's micro-batches for each remaining step."""
        config, accelerator = self.config, self.learner.accelerator
        batches = schedule(
            self.data.training,
            self.stage.data,
            [config.seed, self.stage.name],
            config.batch_size,
            config.shift,
            config.prompt_dropout,
        )
        mine = (
            batch[accelerator.process_index :: accelerator.num_processes]
            for batch in islice(batches, step, self.stage.steps)
        )
        starts = range(0, config.batch_size // accelerator.num_processes, config.micro_batch_size)
        loaded = iter(
            DataLoader(
                self.data.tensors,  # type: ignore[arg-type]
                batch_sampler=(draws[start : start + config.micro_batch_size] for draws in mine for start in starts),
                num_workers=config.workers,
                worker_init_fn=_ignore_stop_signals,
                pin_memory=accelerator.device.type == "cuda",
            )
        )
        while micro_batches := list(islice(loaded, len(starts))):
            yield micro_batches

    def _anyone(self, flag: bool) -> bool:
        if flag:
            self.learner.accelerator.set_trigger()
        return self.learner.accelerator.check_trigger()

    def _save(self, step: int) -> None:
        tensors = self.learner.result() if step == self.stage.steps else self.learner.state()
        checkpoint, failure = Checkpoint(self.config, self.stage), None
        if self.learner.accelerator.is_main_process:
            try:
                checkpoint.save(step, tensors, self._data_digest)
            except OSError as error:
                failure = error
        if self._anyone(failure is not None):
            raise OSError(
                f"Step {step} could not be saved ({failure}). The last checkpoint is intact. Free some disk space."
            )

    def _save_if_due(self, step: int, stop_asked: bool) -> None:
        if self._anyone(stop_asked):
            self._save(step)
            raise Stopped(f"Stopped and saved at step {step} of {self.stage.name!r}.")
        if step % self.config.checkpoint_every == 0:
            with _survivable():
                self._save(step)

    def _give_up(self, step: int, batches: list[Batch]) -> None:
        self._save(step)
        clips = ", ".join(clip for batch in batches for clip in batch["clip"])
        raise InputError(
            f"The loss or its gradient is not finite at step {step + 1} of {self.stage.name!r}. "
            "That step was not applied, and the one before is saved. "
            f"Check these clips, or start again at a lower learning rate: {clips}"
        )

    def _record(self, step: int, values: dict[str, float]) -> None:
        accelerator = self.learner.accelerator
        before = sum(stage.steps for stage in self.config.stages[: self.config.stages.index(self.stage)])
        with _survivable():
            accelerator.log(values, before + step)
            if accelerator.is_main_process:
                with (self.config.output / "log.jsonl").open("a", encoding="utf-8") as file:
                    print(json.dumps({"stage": self.stage.name, "step": step, **values}), file=file)

    def _validate(self, step: int) -> None:
        if (loss := held_out_loss(self.learner, self.data, self.config, self.stage)) is not None:
            self._record(step, {"held_out_loss": loss})
        if self.stage.trains == "adapter":
            stem = self.config.output / "validation" / f"{self.stage.name}-{step:06d}"
            with _survivable():
                write_videos(self.learner, self.source, self.data, self.config, self.stage, stem)


@contextmanager
def _survivable() -> Iterator[None]:
    """A full disk must not end a run whose progress is in memory: there may be room by the next checkpoint."""
    try:
        yield
    except OSError as error:
        log.error("%s Training goes on.", error)
