"""The figures in docs/editor.md: OMP_NUM_THREADS=1 python tests/benchmarks/editor_previews.py"""

import time
from functools import partial

import numpy as np
from skimage import data

from gtl_core import Plan, Scene
from gtl_core.editor.draft import bake
from gtl_core.editor.outline import outline
from gtl_core.editor.viewfinder import PREVIZ, Viewfinder
from gtl_core.render.streams import STREAMS

PLAN = Plan(
    subjects=[{"keys": [{"position": (-0.6, 0, 3.3)}]}],
    moves=[{"kind": "orbit", "degrees": 14}, {"kind": "focus", "distance": 4.4}, {"kind": "rack_focus", "distance": 2}],
)


def median_milliseconds(jobs):
    marks = [time.process_time()]
    for job in jobs:
        job()
        marks.append(time.process_time())
    return 1000 * np.median(np.diff(marks))


if __name__ == "__main__":
    photo, _, disparity = data.stereo_motorcycle()
    scene = Scene(photo, 192.03 / (disparity + 31.086))  # by Middlebury's calibration
    print(f"evaluating an edit: {median_milliseconds([partial(outline, PLAN, scene)] * 11):.0f} ms")
    for side in (416, 832):
        viewfinder = Viewfinder(bake(PLAN, scene), scene, side)
        for view in (PREVIZ, *STREAMS):
            jobs = [partial(viewfinder.picture, view, frame) for frame in range(0, PLAN.frames, 8)]
            print(f"{view} at {side} px: {median_milliseconds(jobs):.0f} ms")
