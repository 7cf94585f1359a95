"""A run's own take sets: a small one for each stage's validations, and a last one, whose scores go on the card."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from accelerate import Accelerator

from gtl_core import InputError
from gtl_core.digest import digest
from gtl_core.files import set_aside
from gtl_core.perception.models import Models
from gtl_core.wan.adapter import Adapter, load_adapter

from ..cache.content import content_hash
from ..cache.examples import Example
from ..card.card import FOLDER, Card
from ..evaluation.measures import Judge
from ..evaluation.report import PAGE, Report
from ..evaluation.run import evaluate
from ..evaluation.take_set import REFERENCE, REPORT, TakeSet
from ..model.generation import VideoModel
from ..model.sampling import Sampling
from ..model.sources import weights_fingerprint
from . import output
from .base_model import DTYPES, Base
from .config import Config
from .device import missing_gpu
from .held_out import chosen_for_scoring
from .run_data import RunData
from .stopping import anyone

log = logging.getLogger(__name__)


@contextmanager
def dispensable(what: str) -> Iterator[None]:
    """A take or a report must not cost the run."""
    try:
        yield
    except (InputError, OSError, torch.OutOfMemoryError) as error:
        log.error("%s is skipped: %s The run goes on.", what, error)


def sampling_of(config: Config) -> Sampling:
    return Sampling(config.validation.sampling_steps, shift=config.sampling_shift)


@dataclass(frozen=True)
class Scoring:
    """All processes must call each method."""

    base: Base
    accelerator: Accelerator

    @property
    def is_possible(self) -> bool:
        """One of Wan 2.2's experts makes no video alone."""
        return self.base.source.expert is None

    def model(self, adapters: Sequence[Adapter] = ()) -> VideoModel:
        return VideoModel(self.base.source, adapters, self.accelerator.device, DTYPES[self.base.config.precision])

    def film(self, name: str, examples: Mapping[str, Example], adapter: Adapter | None = None) -> TakeSet:
        """The baselines' takes, and the adapter's if one is given. The device must be free."""
        base, accelerator = self.base, self.accelerator
        takes = TakeSet(base.config.output / output.VALIDATION / name, examples, sampling_of(base.config))
        with accelerator.main_process_first():
            if accelerator.is_main_process:
                clips = [[name, content_hash(each.clip), each.settings()] for name, each in examples.items()]
                # A new miniature's backbone is not among the base's fingerprints.
                start = base.fingerprints, base.source.fingerprint("transformer")
                self._renew(takes.folder / ".gtl-baselines", digest(start, clips, takes.settings), [takes.folder])
                if adapter:
                    key = weights_fingerprint(dict(adapter.weights))
                    self._renew(takes.folder / ".gtl-adapter", key, map(takes.take, examples))
        share = list(examples.items())[accelerator.process_index :: accelerator.num_processes]
        with dispensable("Filming the held-out clips"):
            mine, model = replace(takes, examples=dict(share)), self.model([adapter] if adapter else [])
            mine.write_references()
            if adapter:
                mine.film(model)
            mine.film_baselines(model, base.config.adapter)
        return takes

    def _renew(self, stamp: Path, key: str, stale: Iterable[Path]) -> None:
        """What was filmed under another key is of other weights, clips or settings."""
        if not (stamp.exists() and stamp.read_text(encoding="utf-8") == key):
            set_aside(self.base.config.output, stale)
            stamp.parent.mkdir(parents=True, exist_ok=True)
            stamp.write_text(key, encoding="utf-8")

    def report(self, takes: TakeSet) -> Report | None:
        """Only the main process gets one."""
        self.accelerator.wait_for_everyone()
        if self.accelerator.is_main_process:
            with dispensable("The report"):
                judge = Judge(Models({}, self.accelerator.device), (), "tracks")
                report = evaluate(takes.folder, takes.folder / REFERENCE, judge, takes.folder / REPORT)
                log.info("%s See %s.", report.comparison or "There is no baseline.", takes.folder / REPORT / PAGE)
                return report
        return None

    def finish(self, data: RunData) -> None:
        """Scores the exported adapter, and writes its card. A run that has its card is left as it is."""
        base, config, is_main = self.base, self.base.config, self.accelerator.is_main_process
        adapter = load_adapter(output.final_adapter_path(config))
        card = Card(adapter, base.source, config.buckets, sampling_of(config), continues=base.adapter is not None)
        if anyone(self.accelerator, card.is_in(config.output)):
            return
        report = sample = None
        if config.validation.scored and self.is_possible:
            if why := missing_gpu(base.architecture, self.accelerator.device):
                log.info("The adapter is not scored, and has no card yet. %s", why)
                return
            examples = dict(list(chosen_for_scoring(config, data).items())[: config.validation.scored])
            report = self.report(self.film("final", examples, adapter)) if examples else None
            with dispensable("The card's sample"):
                sample = card.sample(self.model([adapter])) if is_main else None
        if is_main:
            with dispensable(f"Writing {config.output / FOLDER}"):
                if report:
                    last = config.stages[-1]
                    output.append_to_log(config, last, last.steps, {"verdict": report.comparison})
                trained_on = {
                    item.clip.folder.resolve(): item.info for each in data.selections.values() for item in each.training
                }
                log.info("To share the adapter, upload %s.", card.write(config.output, trained_on, report, sample))
