"""Times whichever `gtl_core` is on the path. `last_release.py` runs one of these for each version.

It reads a job's name from each line of its input, and answers with the seconds on the clock and on the CPU.
It uses only the public functions, which both versions have.
"""

import sys
import time
from pathlib import Path

import numpy as np

import gtl_core


def jobs_in(folder):
    photo, depth = np.load(folder / "photo.npy"), np.load(folder / "depth.npy")
    orbit, street, rack, example = (
        gtl_core.load_shot(folder / f"{name}.json") for name in ("orbit", "street", "rack", "example")
    )
    video, depths = np.stack([photo] * rack.frames), np.stack([depth] * rack.frames)

    def training_example():
        gtl_core.apply_bokeh(video, depths, example)
        gtl_core.render_camera_grid(example)
        gtl_core.render_object_boxes(example)
        gtl_core.render_depth_of_field(example)

    return {
        "warp": lambda: gtl_core.reproject(photo, depth, orbit),
        "depth of field, three subjects": lambda: gtl_core.render_depth_of_field(street),
        "bokeh, to 16 px": lambda: gtl_core.apply_bokeh(video, depths, rack),
        "cube grid": lambda: gtl_core.render_camera_grid(street),
        "a bokeh training example": training_example,
    }


if __name__ == "__main__":
    jobs = jobs_in(Path(sys.argv[1]))
    print(Path(gtl_core.__file__).resolve().parents[1], flush=True)
    for line in sys.stdin:
        clock, cpu = time.perf_counter(), time.process_time()
        jobs[line.strip()]()
        print(time.perf_counter() - clock, time.process_time() - cpu, flush=True)
