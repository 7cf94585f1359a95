"""SIGTERM and Ctrl+C. A launcher kills its workers 30 s after asking them to stop, which is less than a step can take.

So a step in progress is abandoned rather than finished. Nothing is lost by that: weights change only at a step's very
end, and the step is the same when it is taken again. A checkpoint can take longer too, so it is written out of the
launcher's reach.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator
from filelock import FileLock

from ..cache.background import STOP_SIGNALS

BLOCKS_BETWEEN_CHECKS = 4  # a check makes all processes wait for each other


class Stopped(Exception):
    """Training was asked to stop, and has saved."""


class Interrupted(Exception):
    """Raised inside the model, in all processes at the same block."""


@contextmanager
def _handling(handler: Callable[..., Any]) -> Iterator[None]:
    previous = {number: signal.signal(number, handler) for number in STOP_SIGNALS}
    try:
        yield
    finally:
        for number, earlier in previous.items():
            signal.signal(number, earlier)


@contextmanager
def stopping_at_once() -> Iterator[None]:
    """For work that keeps its progress on disk as it goes, such as filling the cache."""
    try:
        with _handling(signal.default_int_handler):
            yield
    except KeyboardInterrupt:
        raise Stopped("Stopped. All that was encoded or trained so far is kept.") from None


def anyone(accelerator: Accelerator, flag: bool) -> bool:
    """Whether the flag is set in any process. All of them must call this."""
    if accelerator.num_processes == 1:
        return flag
    if flag:
        accelerator.set_trigger()
    return accelerator.check_trigger()


@contextmanager
def stop_requests(accelerator: Accelerator, model: Any) -> Iterator[Callable[[], bool]]:
    """Signals no longer end the process: they make the model raise `Interrupted` within a few blocks.

    Yields a function that says whether any process has had one.
    """
    signalled = threading.Event()

    def asked() -> bool:
        return anyone(accelerator, signalled.is_set())

    def check(*_: object) -> None:
        if asked():
            raise Interrupted

    blocks = [*getattr(model, "vace_blocks", ()), *model.blocks]
    with _handling(lambda *_: signalled.set()), ExitStack() as hooks:
        # Gradient checkpointing runs each block again, so these also check during the backward pass.
        for block in blocks[::BLOCKS_BETWEEN_CHECKS]:
            hooks.enter_context(block.register_forward_pre_hook(check, prepend=True))
        yield asked


def outliving_the_launcher(write: Callable[[], None], lock: Path) -> None:
    """Waits for `write`, which goes on, holding the lock, even if torch's launcher kills this process's group."""
    if "TORCHELASTIC_RUN_ID" not in os.environ or not hasattr(os, "fork"):
        return write()
    context = multiprocessing.get_context("fork")  # which shares the tensors without copying them
    errors = context.SimpleQueue()

    def in_a_group_of_its_own() -> None:
        os.setsid()
        torch.set_num_threads(1)  # a forked process would wait for ever on OpenMP's threads
        try:
            with FileLock(lock):
                write()
        except OSError as error:
            errors.put(error)

    writer = context.Process(target=in_a_group_of_its_own)
    writer.start()
    writer.join()
    if not errors.empty():
        raise errors.get()
    if writer.exitcode:
        raise OSError(f"its writer ended with status {writer.exitcode}")
