"""The steps of one stage, from wherever its checkpoint left off."""

import errno
import logging
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from statistics import fmean

from torch.utils.data import DataLoader
from tqdm import tqdm

from gtl_core import InputError
from gtl_core.wan.adapter import AdapterInfo
from gtl_core.wan.weights import Weights

from ..cache.background import ignore_stop_signals
from ..cache.batches import TrainingData, schedule
from . import output
from .checkpoints import Progress, StageCheckpoints
from .config import Config, Stage
from .learner import Batch, Learner
from .optimizer import rate_factor
from .recipe import changes_since
from .stopping import Interrupted, Stopped, anyone, outliving_the_launcher, stop_requests
from .validation import Validator

log = logging.getLogger(__name__)


def micro_batches(
    config: Config, stage: Stage, learner: Learner, data: TrainingData, noise_levels: tuple[float, float], step: int
) -> Iterator[list[Batch]]:
    """This process's, for each step after `step`."""
    accelerator = learner.accelerator
    seed = [config.seed, stage.name]
    batches = schedule(
        data.training,
        stage.data,
        seed,
        config.batch_size,
        config.shift,
        config.prompt_dropout,
        noise_levels,
        config.guide_dropout,
    )
    mine = (
        batch[accelerator.process_index :: accelerator.num_processes] for batch in islice(batches, step, stage.steps)
    )
    starts = range(0, config.batch_size // accelerator.num_processes, config.micro_batch_size)
    loader: DataLoader = DataLoader(
        data.tensors,  # type: ignore[arg-type]
        batch_sampler=(draws[start : start + config.micro_batch_size] for draws in mine for start in starts),
        num_workers=config.workers,
        worker_init_fn=ignore_stop_signals,
        pin_memory=accelerator.device.type == "cuda",
    )
    loaded = iter(loader)
    while of_one_step := list(islice(loaded, len(starts))):
        yield of_one_step


@dataclass
class StageRun:
    config: Config
    stage: Stage
    learner: Learner
    data: TrainingData
    validator: Validator
    info: AdapterInfo  # of the adapter that the stage ends with
    progress: Progress  # what its checkpoints record, but for the step
    step: int = 0  # how many are done
    _saved_step: int | None = None
    _unlogged: list[tuple[float, float]] = field(default_factory=list)  # each step's loss and seconds

    def run(self) -> None:
        """Ends with the stage's result in its checkpoint, and its adapter exported."""
        self._resume()
        with stop_requests(self.learner.accelerator, self.learner.model) as stop_asked:
            try:
                self._take_steps(stop_asked)
            except Interrupted:
                self._save_state()
                raise Stopped(f"Stopped and saved at step {self.step} of {self.stage.name!r}.") from None
            self._finish()
            try:
                if self.step and not stop_asked():
                    self._validate()
            except Interrupted:
                log.info("The last validation of %r was cut short.", self.stage.name)
            if stop_asked():
                raise Stopped(f"Stopped and saved at the end of {self.stage.name!r}.")

    def _resume(self) -> None:
        if (checkpoint := StageCheckpoints(self.config, self.stage).newest()) is None:
            return
        self.learner.restore(checkpoint.tensors())
        self.step = self._saved_step = checkpoint.progress.step
        log.info("Resuming %r at step %d.", self.stage.name, self.step)
        if checkpoint.progress.clips not in ({}, self.progress.clips):
            log.info("The clips have changed since then, and the stage goes on with those that are there now.")
        if changes := changes_since(checkpoint.progress.recipe, self.config, self.stage):
            log.info("Changed since then: %s.", "; ".join(map(str, changes)))
            self._log({"changed": {change.setting: [change.old, change.new] for change in changes}})

    def _take_steps(self, stop_asked: Callable[[], bool]) -> None:
        config, stage = self.config, self.stage
        shown = self.learner.accelerator.is_main_process
        with tqdm(desc=stage.name, total=stage.steps, initial=self.step, disable=not shown, mininterval=2) as bar:
            started = time.perf_counter()
            for batches in micro_batches(config, stage, self.learner, self.data, self.info.noise_levels, self.step):
                loss = self._take_step(batches, started)
                bar.set_postfix(loss=f"{loss:.4f}", refresh=False)
                bar.update()
                if self.step < stage.steps:
                    if stop_asked():
                        raise Interrupted
                    self._do_what_is_due()
                started = time.perf_counter()

    def _take_step(self, batches: list[Batch], started: float) -> float:
        config, stage = self.config, self.stage
        peak_rate = stage.learning_rate or config.optimizer.learning_rate
        rate = peak_rate * rate_factor(self.step, stage.steps, config.optimizer)
        loss, norm = self.learner.update(batches, rate)
        if not math.isfinite(loss + norm):
            self._give_up(batches)
        self.step += 1
        self._unlogged.append((loss, time.perf_counter() - started))
        if self.step % config.log_every == 0 or self.step == stage.steps:
            mean_loss, seconds = map(fmean, zip(*self._unlogged, strict=True))
            self._unlogged.clear()
            steps_left = stage.steps - self.step + sum(later.steps for later in config.stages_after(stage))
            timing = {"seconds_per_step": seconds, "hours_left": steps_left * seconds / 3600}
            self._record(self.step, {"loss": mean_loss, "gradient_norm": norm, "learning_rate": rate, **timing})
        return loss

    def _do_what_is_due(self) -> None:
        validates = self.step % self.config.validation.every == 0
        # A report can take longer than a launcher waits after it asks for a stop.
        if self.step % self.config.checkpoint_every == 0 or (validates and self.validator.compared):
            with _survivable():
                self._save_state()
        if self.step % self.config.export_every == 0 and self.stage.trains == "adapter":
            weights = self.learner.result()
            with _survivable():
                self._on_main(lambda: output.export_snapshot(self.config, self.stage, self.step, self.info, weights))
        if validates:
            self._validate()

    def _on_main(self, write: Callable[[], None]) -> None:
        """If it fails, it does so in all processes."""
        failure = None
        if self.learner.accelerator.is_main_process:
            try:
                write()
            except OSError as error:
                failure = error
        if anyone(self.learner.accelerator, failure is not None):
            full = failure is None or failure.errno in (None, errno.ENOSPC, errno.EFBIG, errno.EDQUOT)
            remedy = "Free some disk space." if full else "Check that the output folder can be written to."
            raise OSError(f"Step {self.step} could not be saved ({failure}). The last checkpoint is intact. {remedy}")

    def _save(self, tensors: Weights, finished: bool) -> None:
        progress = self.progress.model_copy(update={"step": self.step, "finished": finished})
        write = partial(StageCheckpoints(self.config, self.stage).save, progress, tensors)
        self._on_main(lambda: outliving_the_launcher(write, self.config.output / output.SAVING_FILE))

    def _save_state(self) -> None:
        if self._saved_step != self.step:
            self._save(self.learner.state(), finished=False)
            self._saved_step = self.step

    def _finish(self) -> None:
        with _survivable():  # the state is needed only to make the stage longer
            self._save_state()
        result = self.learner.result()
        self._save(result, finished=True)
        self._on_main(lambda: output.export_result(self.config, self.stage, self.info, result))

    def _give_up(self, batches: list[Batch]) -> None:
        self._save_state()
        clips = ", ".join(clip for batch in batches for clip in batch["clip"])
        raise InputError(
            f"The loss or its gradient is not finite at step {self.step + 1} of {self.stage.name!r}. "
            "That step was not applied, and the one before is saved. "
            f"Check these clips, or go on at a lower learning rate: {clips}"
        )

    def _validate(self) -> None:
        if (loss := self.validator.held_out_loss()) is not None:
            self._record(self.step, {"held_out_loss": loss})
        if self.stage.trains == "adapter":
            stem = self.config.output / output.VALIDATION / f"{self.stage.name}-{self.step:06d}"
            if verdict := self.validator.write_videos(stem):
                self._log({"verdict": verdict})

    def _record(self, step: int, values: dict[str, float]) -> None:
        steps_before = sum(stage.steps for stage in self.config.stages_before(self.stage))
        with _survivable():
            self.learner.accelerator.log(values, steps_before + step)
        self._log({**values})

    def _log(self, values: dict[str, object]) -> None:
        if self.learner.accelerator.is_main_process:
            with _survivable():
                output.append_to_log(self.config, self.stage, self.step, values)


@contextmanager
def _survivable() -> Iterator[None]:
    """A full disk must not end a run whose progress is in memory: there may be room by the next checkpoint."""
    try:
        yield
    except OSError as error:
        log.error("%s Training goes on.", error)
