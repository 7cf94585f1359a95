import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from shots import busy_shot, on_screen, subject

from gtl_core import BoxTrack, InputError, Plan, Shot, load_shot, moves, save_shot
from gtl_core.geometry import lens, poses
from gtl_core.geometry.pictures import as_rgb, fit_image
from gtl_core.guidance.fitting import fit
from gtl_core.profiles import WAN

SAMPLES = Path(__file__).parent.parent / "samples"
angles = st.floats(-80, 80)


def with_pose(matrix):
    cameras = np.tile(np.eye(4), (3, 1, 1))
    cameras[1] = matrix
    return {"camera_to_world": cameras}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (with_pose(np.full((4, 4), np.nan)), "frame 1 holds NaN.*Remove"),
        (with_pose(np.diag([2, 2, 2, 1])), "frame 1 is not a rotation.*length 1"),
        (with_pose(np.diag([1, -1, 1, 1])), "frame 1 .*mirror.*right-handed"),
        (with_pose(poses.pose(np.eye(3), (1, 2, 3)).T), "transpose"),
        ({"camera_to_world": np.eye(4)}, r"\(frames, 4, 4\)"),
        ({"intrinsics": np.zeros((3, 3))}, "fx and fy above 0"),
        ({"intrinsics": np.tile(np.eye(3), (2, 1, 1))}, "there are 3 frames"),
        ({"focus_distance": [1, 0, 1]}, "focus_distance"),
        ({"bokeh_strength": 5}, "no focus_distance"),
        ({"fps": 0}, "fps"),
        ({"width": 10**6}, "from 1 to 8192"),
        ({"objects": [BoxTrack(np.eye(4)[None], (1, 1, 1))]}, "has 1 frames, but the camera has 3"),
    ],
)
def test_a_bad_shot_is_refused_with_cause_and_remedy(change, message):
    with pytest.raises(InputError, match=message):
        replace(Shot.still(frames=3), **change)


def test_a_shot_cannot_be_changed_through_its_arrays():
    cameras = np.eye(4)[None].copy()
    shot = Shot(width=8, height=8, fps=16, camera_to_world=cameras, intrinsics=np.eye(3)[None])
    cameras[0, 0, 3] = 5
    assert shot.camera_to_world[0, 0, 3] == 0
    with pytest.raises(ValueError, match="read-only"):
        shot.camera_to_world[0, 0, 3] = 5


@given(st.tuples(angles, angles, angles))
def test_pan_tilt_roll_round_trips(degrees):
    assert poses.to_pan_tilt_roll(poses.from_pan_tilt_roll([degrees]))[0] == pytest.approx(degrees, abs=1e-6)


@given(st.integers(120, 400), st.integers(120, 400), st.integers(100, 300), st.integers(100, 300))
def test_a_fitted_photo_and_its_fitted_intrinsics_agree(width, height, new_width, new_height):
    shot, point = Shot.still(width, height, 1), np.array([0.05, -0.04, 2])
    blob = np.exp(-np.square(lens.pixel_centres(width, height) - on_screen(shot, point)).sum(axis=-1) / 18)
    fitted = fit_image(blob, new_width, new_height)[..., 0].astype(float)
    centre = (lens.pixel_centres(new_width, new_height) * fitted[..., None]).sum(axis=(0, 1)) / fitted.sum()
    assert centre == pytest.approx(on_screen(shot.resized(new_width, new_height), point)[0], abs=0.06)


def test_fitting_to_wan_keeps_the_move_and_the_lens():
    shot = busy_shot(width=333, height=201, frames=80)
    fitted = fit(shot, WAN)[0]
    assert (fitted.width, fitted.height, fitted.frames) == (336, 208, 81)
    assert fitted.camera_to_world[[0, -1]] == pytest.approx(shot.camera_to_world[[0, -1]])
    assert fitted.focal_length[0] == pytest.approx(shot.focal_length[0])
    assert fitted.bokeh_strength[0] == pytest.approx(shot.bokeh_strength[0] * 208 / 201)


def test_every_kind_of_picture_becomes_rgb():
    rgb = np.random.default_rng(0).integers(0, 256, (4, 5, 3), np.uint8)
    for variant in (rgb, np.dstack([rgb, rgb[..., 0]]), rgb / 255, rgb.astype(np.uint16) * 257):
        assert np.array_equal(as_rgb(variant), rgb)
    assert np.array_equal(as_rgb(rgb[..., 0]), rgb[..., [0, 0, 0]])


def test_a_baked_file_holds_the_shot_exactly(tmp_path):
    shot = busy_shot().with_subject(subject("ünï <b>", enters=0.5).bake(np.linspace(0, 1, 5)))
    save_shot(shot, tmp_path / "shot.json")
    loaded = load_shot(tmp_path / "shot.json")
    for old, new in [(shot, loaded), *zip(shot.objects, loaded.objects, strict=True)]:
        for name in old.__dataclass_fields__.keys() - {"objects"}:
            assert np.array_equal(getattr(old, name), getattr(new, name)), name


def test_a_plan_stays_editable_and_survives_notepad(tmp_path):
    path = tmp_path / "plan.json"
    save_shot(Plan(frames=3, moves=[moves.Dolly(metres=2)]), path)
    assert json.loads(path.read_text())["plan"]["moves"][0]["metres"] == 2
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert load_shot(path).camera_to_world[:, 2, 3] == pytest.approx([0, 1, 2])


def test_version_1_files_still_open_and_mean_the_same():
    plan, baked = load_shot(SAMPLES / "shot-plan-v1.json"), load_shot(SAMPLES / "shot-baked-v1.json")
    assert [box.name for box in plan.objects] == [box.name for box in baked.objects] == ["actor", "passenger"]
    for name in ("camera_to_world", "intrinsics", "focus_distance", "bokeh_strength"):
        assert getattr(plan, name) == pytest.approx(getattr(baked, name)), name
    for one, other in zip(plan.objects, baked.objects, strict=True):
        assert one.object_to_world == pytest.approx(other.object_to_world)
        assert np.array_equal(one.present, other.present)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": "gtl-shot", "version": 1, "plan": {', "line 1"),
        ('{"frames": []}', "not a shot file"),
        ('{"format": "gtl-shot", "version": 3, "news": 1}', "version 3.*Update"),
        ('{"format": "gtl-shot", "version": 1}', 'either "plan" or "baked"'),
        ('{"format": "gtl-shot", "version": 1, "plan": {"frame": 9}}', "plan.frame: Extra"),
        ('{"format": "gtl-shot", "version": 1, "plan": {"fps": NaN}}', "plan.fps"),
        ('{"format": "gtl-shot", "version": 1, "plan": {"frames": 1000000000}}', "1000000000 frames"),
        ('{"format": "gtl-shot", "version": 1, "plan": {"camera": [{}, {}]}}', "two keys are at time 0"),
        ('{"a":' * 5000, "recursion"),
    ],
    ids=lambda value: value[:60],
)
def test_a_bad_file_names_its_fault(tmp_path, text, message):
    (tmp_path / "shot.json").write_text(text)
    with pytest.raises(InputError, match=message):
        load_shot(tmp_path / "shot.json")
