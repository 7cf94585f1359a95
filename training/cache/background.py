"""Work on the CPU that goes on while the GPU is busy."""

import signal
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from torch.utils.data import DataLoader

Item = TypeVar("Item")
Result = TypeVar("Result")

STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)


def ignore_stop_signals(worker: int) -> None:
    """A terminal or a scheduler signals the whole process group. The main process alone decides how to stop."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)


def map_ahead(function: Callable[[Item], Result], items: Sequence[Item], workers: int) -> Generator[Result, None, None]:
    """`map` in so many processes. While a result is in use, a thread fetches the next (or, with none, makes it)."""
    if not items:
        return
    results = _in_processes(function, items, workers) if workers else map(function, items)
    with ThreadPoolExecutor(1, "gtl-draw") as thread:
        upcoming = thread.submit(next, results)
        for _ in items[1:]:
            result = upcoming.result()
            upcoming = thread.submit(next, results)
            yield result
        yield upcoming.result()


def _in_processes(function: Callable[[Item], Result], items: Sequence[Item], workers: int) -> Iterator[Result]:
    loader: Any = DataLoader(
        items,  # type: ignore[arg-type]
        batch_size=None,
        collate_fn=function,  # type: ignore[arg-type]
        num_workers=workers,
        worker_init_fn=ignore_stop_signals,
        multiprocessing_context="spawn",  # a forked worker would wait for ever on FFmpeg's threads
    )
    # Workers import for seconds before `worker_init_fn` runs. Until then they ignore what their parent ignored.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        return iter(loader)
    finally:
        signal.signal(signal.SIGINT, handler)
