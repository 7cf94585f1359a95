"""Copies to and from a GPU that join its queue, so that the host can go on to queue the next frame."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator

import numpy as np

from ...deferred import torch

FRAMES_AHEAD = 2


def uploaded(values: np.ndarray, device: torch.device) -> torch.Tensor:
    """A copy on the device. CUDA queues a copy only from pinned memory."""
    tensor = torch.from_numpy(np.array(values, order="C"))
    if device.type == "cuda":
        tensor = tensor.pin_memory()
    return tensor.to(device, non_blocking=True)


def downloaded(frames: Iterable[torch.Tensor]) -> Iterator[np.ndarray]:
    """Each frame as an array. A GPU's frame is awaited only when later ones are queued behind it."""
    on_the_way: deque[tuple[torch.Tensor, torch.cuda.Event]] = deque()

    def oldest() -> np.ndarray:
        pinned, arrival = on_the_way.popleft()
        arrival.synchronize()
        return pinned.numpy().copy()  # pinned memory is scarce, so the reader does not keep it

    for frame in frames:
        if not frame.is_cuda:
            yield frame.numpy()
            continue
        pinned = frame.to("cpu", non_blocking=True)
        on_the_way.append((pinned, torch.cuda.current_stream(frame.device).record_event()))
        if len(on_the_way) > FRAMES_AHEAD:
            yield oldest()
    while on_the_way:
        yield oldest()
