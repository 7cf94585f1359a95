"""A stored plan keeps its camera, its lens and its subject.

The sample holds every move alone, every pair (together, written out of time, and about a point) and 200 longer plans,
with the frames that they were released with. A failure here means that people's saved shots would change.
"""

from pathlib import Path

import numpy as np

from gtl_core.shot.file import parse_shot

SAMPLE = Path(__file__).parents[1] / "samples" / "shot-plans-baked-v1.npz"


def numbers_of(shot):
    focus = [np.zeros(shot.frames) if each is None else each for each in (shot.focus_distance, shot.bokeh_strength)]
    cameras = shot.camera_to_world[:, :3].reshape(-1, 12)
    return np.column_stack([cameras, shot.focal_length, *focus, shot.objects[0].centres])


def test_stored_plans_bake_to_the_frames_that_they_were_released_with():
    with np.load(SAMPLE) as sample:
        stored = dict(zip(sample["plans"].astype(str).tolist(), sample["frames"], strict=True))
    changed = [
        text
        for text, frames in stored.items()
        if not np.allclose(numbers_of(parse_shot(text).bake()), frames, rtol=1e-5, atol=1e-5)
    ]
    assert len(stored) == 801 and changed == []
