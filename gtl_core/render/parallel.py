"""Frames are independent, so each core draws whole frames. That scales better than sharing each small operation."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from threading import Barrier
from typing import TypeVar

import cv2

from ..deferred import torch
from ..host import abandonable, cancellable, in_this_job
from ..shot.model import Shot
from ..shot.window import Window

Result = TypeVar("Result")

MOST_THREADS = 8  # more would queue for Python's lock
MOST_TEMPORARIES = 800 * 2**20  # bytes, of all threads together
LEAST_PIXELS = 2**16  # a smaller frame is mostly Python's overhead
QUICK_PIXELS = 2**21  # no single operation on such a frame keeps a cancelled job waiting


def drawing_device(device: torch.device | str) -> torch.device | str:
    """Bokeh scatters complex numbers, which only CUDA is trusted with beside the CPU."""
    return device if str(device).startswith("cuda") else "cpu"


def abandonable_if_large(draw: Callable[..., Result], shot: Shot) -> Callable[..., Result]:
    """A thread for each call would add a fifth to a small frame's time."""
    return draw if shot.width * shot.height <= QUICK_PIXELS else partial(abandonable, draw)


def _pool(threads: int, cores: int) -> ThreadPoolExecutor:
    """Threads that divide the cores between them. Torch keeps a count for each thread, and one for new threads."""
    if "torch" not in sys.modules:
        return ThreadPoolExecutor(threads, "gtl-render")
    all_started = Barrier(threads)

    def take_share(_: int) -> None:
        torch.get_num_threads()  # the first call in a thread resets its count
        torch.set_num_threads(cores // threads)
        all_started.wait()

    pool = ThreadPoolExecutor(threads, "gtl-render")
    list(pool.map(take_share, range(threads)))
    torch.set_num_threads(cores)
    return pool


def map_frames(
    draw: Callable[..., Result],
    arguments: Iterable[tuple[object, ...]],
    window: Shot | Window,
    bytes_a_pixel: int = 200,
) -> Iterator[Result]:
    """`itertools.starmap` on as many cores as torch, or else OpenCV, may use, only a few frames ahead of the reader."""
    window = Window.of(window)
    cores = torch.get_num_threads() if "torch" in sys.modules else cv2.getNumThreads()
    pixels = window.shot.width * window.shot.height
    threads = min(cores, MOST_THREADS, MOST_TEMPORARIES // (bytes_a_pixel * pixels))
    arguments = cancellable(arguments)
    if min(threads, len(window.frames)) < 2 or pixels < LEAST_PIXELS:
        yield from (draw(*values) for values in arguments)
        return
    with _pool(threads, cores) as pool:
        started = (pool.submit(in_this_job(draw), *values) for values in arguments)
        waiting = deque(islice(started, threads + 1))
        while waiting:
            result = waiting.popleft().result()
            waiting.extend(islice(started, 1))
            yield result
