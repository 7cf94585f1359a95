"""SIGTERM and Ctrl+C. A launcher kills its workers 30 s after asking them to stop, which is less than a step can take.

So a step in progress is abandoned rather than finished. Nothing is lost by that: weights change only at a step's very
end, and the step is the same when it is taken again.
"""

import logging
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from accelerate import Accelerator

from ..cache.background import STOP_SIGNALS

log = logging.getLogger(__name__)
GRACE_VARIABLE, DEFAULT_GRACE = "TORCH_ELASTIC_SHUTDOWN_TIMEOUT", 30  # s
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


def warn_if_too_slow_to_save(seconds: float) -> None:
    """Only torch's launcher, which `accelerate launch` uses for several processes, has such a limit."""
    grace = int(os.environ.get(GRACE_VARIABLE, DEFAULT_GRACE))
    if "TORCHELASTIC_RUN_ID" in os.environ and os.environ.get("RANK") == "0" and seconds > grace * 2 / 3:
        log.warning(
            "Saving took %.0f s, and the launcher kills its workers %d s after a stop, which could lose the steps "
            "since the last checkpoint. Launch with %s=%d (torch 2.13 reads it), or save to a faster disk.",
            *(seconds, grace, GRACE_VARIABLE, 3 * seconds),
        )
