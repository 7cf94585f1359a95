"""Times and memory, taken so that a busy machine treats all contestants alike."""

import os
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

import psutil
import torch

from gtl_core.devices import best_device

DEVICE = best_device()
ON_GPU = DEVICE.type == "cuda"
MB = 2**20
SAMPLES = Path(os.environ.get("GTL_SAMPLES", Path(__file__).parents[3] / "shared" / "samples"))


def seconds(job):
    start = time.perf_counter()
    job()
    if ON_GPU:
        torch.cuda.synchronize()
    return time.perf_counter() - start


def in_turns(*jobs, rounds=3):
    """Each job's median time, after one round to warm up."""
    times = [list(map(seconds, jobs)) for _ in range(rounds + 1)]
    return [median(column) for column in zip(*times[1:], strict=True)]


@contextmanager
def resident_memory(pid):
    """Yields a list that gets the process's size in MB every few milliseconds."""
    process, done = psutil.Process(pid), threading.Event()
    sizes = [process.memory_info().rss / MB]

    def watch():
        with suppress(psutil.NoSuchProcess):
            while not done.wait(0.005):
                sizes.append(process.memory_info().rss / MB)

    (watcher := threading.Thread(target=watch)).start()
    try:
        yield sizes
    finally:
        done.set()
        watcher.join()


def row(*cells):
    print("|", " | ".join(f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)
