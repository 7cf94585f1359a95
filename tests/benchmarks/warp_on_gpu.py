"""The warp on CUDA against the CPU at 832x480x81, and how often it makes the host wait for the card."""

import warnings
from functools import partial

import numpy as np
import torch
from filmed import motorcycle
from measuring import ON_GPU, in_turns, row
from shots import psnr
from staging import orbit

from gtl_core import reproject


def waits(job):
    """How many of the job's operations block the host until the card has caught up."""
    torch.cuda.set_sync_debug_mode("warn")
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            job()
    finally:
        torch.cuda.set_sync_debug_mode("default")
    return sum("synchronizing" in str(warning.message) for warning in caught)


def run():
    if not ON_GPU:
        print("This needs a CUDA card.")
        return
    photo, depth = motorcycle((832, 480))
    on_cpu, on_cuda = (partial(reproject, photo, depth, orbit(), device) for device in ("cpu", "cuda"))
    row(f"seconds on {torch.get_num_threads()} threads, and on CUDA", *in_turns(on_cpu, on_cuda))
    (expected, expected_holes), (video, holes) = on_cpu(), on_cuda()
    row("dB between them in the worst frame", min(map(psnr, expected, video)))
    row("share of pixels that are a hole in only one", float(np.mean(holes != expected_holes)))
    for frames in (9, 81):
        row(f"waits in {frames} frames", waits(partial(reproject, photo, depth, orbit(frames=frames), "cuda")))


if __name__ == "__main__":
    run()
