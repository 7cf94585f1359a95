"""Whatever a Shot accepts is drawn without a numeric warning."""

from dataclasses import replace

import numpy as np
import pytest
from shots import busy_shot

from gtl_core import InputError, apply_bokeh, render_camera_grid, render_depth_of_field, render_object_boxes

SHOT = busy_shot(width=24, height=6, frames=2)
SIZES = [1e-320, 1e-200, 1e-30, 1e-7, 1e7, 1e30, 1e200, 1e308]


def with_entry(array, index, value):
    changed = array.copy()
    changed[index] = value
    return changed


def with_lens_entry(index):
    return lambda value: replace(SHOT, intrinsics=with_entry(SHOT.intrinsics, index, value))


def with_box(**changes):
    return replace(SHOT, objects=[replace(SHOT.objects[0], **changes)])


CHANGES = {
    "focal length": with_lens_entry(np.s_[:, (0, 1), (0, 1)]),
    "last focal length": with_lens_entry(np.s_[1, (0, 1), (0, 1)]),
    "vertical focal length": with_lens_entry(np.s_[:, 1, 1]),
    "principal point": with_lens_entry(np.s_[:, 0, 2]),
    "sensor": lambda value: replace(SHOT, sensor_width=value),
    "focus": lambda value: replace(SHOT, focus_distance=value),
    "strength": lambda value: replace(SHOT, bokeh_strength=value),
    "camera": lambda value: replace(SHOT, camera_to_world=with_entry(SHOT.camera_to_world, np.s_[1, 2, 3], -value)),
    "box": lambda value: with_box(size=[value] * 3),
    "box's depth": lambda value: with_box(size=[1, 1, value]),
    "box's place": lambda value: with_box(
        object_to_world=with_entry(SHOT.objects[0].object_to_world, np.s_[:, 2, 3], value)
    ),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", CHANGES)
def test_a_value_of_any_size_is_refused_or_drawn(name):
    drawn = 0
    for value in SIZES:
        try:
            shot = CHANGES[name](value)
        except InputError:
            continue
        for render in (render_camera_grid, render_object_boxes, render_depth_of_field):
            assert render(shot).shape == (2, 6, 24, 3)
        grey = np.full((2, 6, 24, 3), 100, np.uint8)
        assert np.abs(apply_bokeh(grey, np.full((6, 24), 3.0), shot) - 100.0).max() <= 1
        drawn += 1
    assert drawn
