import camera_writers as write
import numpy as np
import pytest
from camera_writers import PATH
from numpy.testing import assert_allclose, assert_array_equal

from gtl_core import BoxTrack, InputError, Shot
from gtl_core.shot.file import shot_json

# One metre a second along x, logged at uneven times.
WALK = "".join(f"{1e9 + t} {t} 0 0 0 0 0 1\n" for t in (0, 0.1, 0.5, 0.6, 2))


def xs(shot):
    return shot.camera_to_world[:, 0, 3]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, (0, 0.1, 0.5, 0.6, 2)),
        ({"frames": 5}, (0, 0.1, 0.5, 0.6, 2)),
        ({"frames": 3}, (0, 1, 2)),
        ({"frames": 1}, (0,)),
        ({"first_frame": 1, "last_frame": -2}, (0.1, 0.5, 0.6)),
        ({"first_frame": 2, "frames": 4}, (0.5, 1, 1.5, 2)),
        ({"first_frame": -1, "frames": 2}, (2, 2)),
        ({"frames": 3, "reverse": True}, (2, 1, 0)),
        ({"speed": 1, "fps": 2}, (0, 0.5, 1, 1.5, 2)),
        ({"speed": 0.5, "fps": 2, "frames": 3}, (0, 0.25, 0.5)),
        ({"speed": 0.5, "fps": 2, "frames": 3, "reverse": True}, (2, 1.75, 1.5)),
        ({"speed": 3, "fps": 2, "frames": 4}, (0, 1.5, 2, 2)),
        ({"scale": 0.01, "frames": 3}, (0, 0.01, 0.02)),
        ({"travel": 3, "first_frame": 2, "frames": 2}, (1, 4)),
    ],
)
def test_range_timing_and_scale(read, options, expected):
    assert_allclose(xs(read(WALK, **options)[0]), expected, atol=1e-6)


def test_stamps_that_do_not_rise_give_even_spacing(read):
    shot, notes = read("".join(f"0 {x} 0 0 0 0 0 1\n" for x in (0, 1, 4)), frames=5)
    assert_allclose(xs(shot), (0, 0.5, 1, 2.5, 4))
    assert "evenly spaced" in notes


def test_rotations_are_resampled_along_the_shorter_arc(read):
    shot, _ = read("1 0 0 0 0 170 0 40\n2 0 0 0 0 -170 0 40\n", frames=3)
    assert_allclose(shot.camera_to_world[1, :3, 2], (0, 0, -1), atol=1e-9)


@pytest.mark.parametrize("up", ["x", "y", "z", "-x", "-y", "-z"])
def test_the_named_axis_becomes_up(read, up):
    position = np.eye(3)["xyz".index(up[-1])] * (-1 if "-" in up else 1)
    assert_allclose(read(f"0 {write.line(position)} 0 0 0 1", up=up)[0].camera_to_world[0, :3, 3], (0, -1, 0))


def test_a_focal_length_replaces_the_assumption_and_keeps_a_zoom(read):
    shot, notes = read(WALK, focal_length=50, sensor_width=25)
    assert_allclose(shot.intrinsics[:, 0, 0], 2 * 832)
    assert "assumed 35" not in notes
    shot, _ = read("1 0 0 0 0 0 0 120\n2 0 0 0 0 0 0 60\n", focal_length=20)
    assert_allclose(shot.focal_length, (20, 60))


def test_a_shot_file_keeps_everything_and_scales_as_a_whole(read):
    box = BoxTrack(PATH[::-1], (1, 2, 3), "a")
    original = Shot(64, 48, 30, PATH, [[50, 0, 32], [0, 50, 24], [0, 0, 1]], [box], 4.0, 9.0)
    same, _ = read(shot_json(original), width=None, height=None)
    assert shot_json(same) == shot_json(original)
    double, _ = read(shot_json(original), width=64, height=48, scale=2)
    assert_array_equal(double.objects[0].size, (2, 4, 6))
    assert_array_equal(double.objects[0].centres, 2 * box.centres)
    assert (double.focus_distance[0], double.bokeh_strength[0]) == (8, 18)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"frames": 10**9}, "frames: .* 100000"),
        ({"width": 0}, "width"),
        ({"first_frame": 5}, "has frames 0 to 4"),
        ({"scale": 2, "travel": 1}, "either scale or travel"),
        ({"scale": float("nan")}, "scale"),
        ({"travel": 1, "last_frame": 0}, "stays in place"),
        ({"speed": 1e-9}, "over 100,000 frames"),
        ({"rotation_order": "XXY"}, "rotation_order"),
        ({"format": "abc"}, "no camera format 'abc'"),
        ({"format": "realestate10k"}, "line 1 has 8 numbers"),
        ({"fram": 3}, "fram"),
    ],
)
def test_a_bad_option_is_named(read, options, cause):
    with pytest.raises(InputError, match=cause):
        read(WALK, **options)
