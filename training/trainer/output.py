"""A run's output folder: its lock, its adapters, its log, and going back. Nothing finished is ever deleted from it."""

import json
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import torch
import yaml
from filelock import FileLock, Timeout

from gtl_core import InputError
from gtl_core.files import clear_partials, input_at, replacing, set_aside
from gtl_core.wan import miniature
from gtl_core.wan.adapter import Adapter, AdapterInfo, load_adapter, save_adapter
from gtl_core.wan.weights import Weights

from .checkpoints import StageCheckpoints, numbered_files, numbered_path
from .config import Config, Stage

log = logging.getLogger(__name__)
LOCK_FILE, SAVING_FILE, LOG_FILE, SETTINGS_FILE = ".gtl-lock", ".gtl-saving", "log.jsonl", "settings.yaml"
SNAPSHOTS, VALIDATION = "adapters", "validation"
LOCK_PATIENCE = 6.0  # s; the loaders of a run that was killed can hold its lock for five


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system releases the lock when its process ends, however that happens."""
    folder.mkdir(parents=True, exist_ok=True)
    if (folder / SAVING_FILE).exists():
        with FileLock(folder / SAVING_FILE):  # a stopped run's last checkpoint may still be on its way
            pass
    lock = FileLock(folder / LOCK_FILE)
    try:
        lock.acquire(LOCK_PATIENCE)
    except Timeout:
        raise InputError(f"Another run is using {folder}. Stop it first, or choose another output folder.") from None
    try:
        yield
    finally:
        lock.release()


def begin(config: Config) -> None:
    """Clears up after a run that was killed, and records the settings, unless they were read from there."""
    for name in (".", "checkpoints", SNAPSHOTS, VALIDATION):
        clear_partials(config.output / name)
    if input_at(config.output / SETTINGS_FILE):
        return
    with replacing(config.output / SETTINGS_FILE) as partial:
        settings = yaml.safe_dump(config.model_dump(mode="json"), allow_unicode=True, sort_keys=False)
        partial.write_text(settings, encoding="utf-8")


def append_to_log(config: Config, stage: Stage, step: int, values: dict[str, object]) -> None:
    with (config.output / LOG_FILE).open("a", encoding="utf-8") as file:
        print(json.dumps({"stage": stage.name, "step": step, **values}), file=file)


def stage_adapter_path(config: Config, stage: Stage) -> Path:
    return config.output / f"adapter-{stage.name}.safetensors"


def final_adapter_path(config: Config) -> Path:
    return config.output / miniature.ADAPTER_FILE


def _in_export_dtype(config: Config, weights: Weights) -> Weights:
    return {name: value.to(getattr(torch, config.export_dtype)) for name, value in weights.items()}


def prove_export(config: Config, info: AdapterInfo, weights: Weights) -> None:
    """Writes the adapter that the run starts with, and reads it as ComfyUI will, before any hours depend on that."""
    path = config.output / ".export.0.partial.safetensors"
    try:
        save_adapter(Adapter(info, _in_export_dtype(config, weights)), path)
        finite = all(value.isfinite().all() for value in load_adapter(path).weights.values())
    except (InputError, OSError) as error:
        raise InputError(f"This run could not export its adapter, so it has not begun: {error}") from None
    finally:
        path.unlink(missing_ok=True)
    if not finite:
        raise InputError(
            f"The starting adapter is not finite in {config.export_dtype}, so the run has not begun. "
            "Set export_dtype to bfloat16; if it is that already, download the model again."
        )


def export_snapshot(config: Config, stage: Stage, step: int, info: AdapterInfo, weights: Weights) -> None:
    """An adapter from the middle of a stage. `info` is what the stage's finished adapter will have."""
    so_far = (*info.stages[:-1], info.stages[-1].model_copy(update={"steps": step}))
    adapter = Adapter(info.model_copy(update={"stages": so_far}), _in_export_dtype(config, weights))
    folder = config.output / SNAPSHOTS
    save_adapter(adapter, numbered_path(folder, stage, step))
    snapshots = [path for each in config.stages for path in numbered_files(folder, each).values()]
    for path in snapshots[: -config.keep_exports]:
        path.unlink()


def export_result(config: Config, stage: Stage, info: AdapterInfo, result: Weights) -> None:
    """An adapter that is there already stays. If it is another one, it is set aside first."""
    weights = _in_export_dtype(config, result)
    if stage.trains == "backbone":
        miniature.save_backbone(weights, info.backbone.heads, config.output)
        return
    is_last = stage == config.stages[-1]
    for path in [stage_adapter_path(config, stage)] + [final_adapter_path(config)] * is_last:
        if not _holds(path, weights):
            _set_aside(config, [path])
            save_adapter(Adapter(info, weights), path)


def _holds(path: Path, weights: Weights) -> bool:
    try:
        stored = load_adapter(path).weights
    except InputError:
        return False
    return stored.keys() == weights.keys() and all(
        stored[name].dtype == value.dtype and torch.equal(stored[name], value) for name, value in weights.items()
    )


def _set_aside(config: Config, paths: Iterable[Path]) -> None:
    if folder := set_aside(config.output, paths):
        log.info("Moved what this replaces to %s.", folder)


def go_back(config: Config, stage: Stage, step: int) -> None:
    """Sets aside all that came after this step, so that the run goes on from there. Step 0 is the stage's start."""
    checkpoints = StageCheckpoints(config, stage)
    kept = checkpoints.state_at(step)
    if kept is None and step != 0:
        steps = sorted({0, *(each.progress.step for each in checkpoints.whole() if not each.progress.finished)})
        choices = ", ".join(f"{stage.name}:{number}" for number in steps)
        raise InputError(f"{stage.name!r} has no checkpoint of step {step}. Go back to one of: {choices}.")

    later = [final_adapter_path(config)]
    # Later stages go first, so that an interrupted move still leaves a run that can go on.
    for each in reversed([stage, *config.stages_after(stage)]):
        last_kept = step if each == stage and kept else -1
        later += [stage_adapter_path(config, each), StageCheckpoints(config, each).newest_path]
        for folder in (checkpoints.folder, config.output / SNAPSHOTS):
            later += [path for number, path in numbered_files(folder, each).items() if number > last_kept]
    _set_aside(config, [path for path in later if kept is None or path != kept.path])
    append_to_log(config, stage, step, {"went_back": True})
