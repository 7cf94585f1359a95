"""Cameras that used to be misread, and cameras that are wrong and must say so."""

import gzip
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
import torch
from filmed import errors, in_a_room, motorcycle, moved, reprojected
from known_clips import known_clip, rough_clip
from PIL import Image

from gtl_core import BoxTrack, Shot, metrics, moves
from gtl_core.formats.video import video_frames
from gtl_core.geometry import lens, poses
from gtl_core.geometry.pictures import fit_image
from gtl_core.notes import WarningNote
from gtl_core.perception import progress
from gtl_core.perception.cameras import colmap, networks, solvers
from gtl_core.perception.cameras.bundle import Bundle, Observations
from gtl_core.perception.cameras.solvers import solve_camera
from gtl_core.perception.cameras.tracked import Priors
from gtl_core.perception.models import Models

OPENCV_CLIPS = Path("/usr/share/doc/opencv-doc/opencv4/html")


def solved(video, solver="tracks", **priors):
    return solve_camera(video, solver, Priors(**priors), Models())


def warnings_of(solve):
    return " ".join(note.text for note in solve.notes if isinstance(note, WarningNote))


def test_the_jacobians_match_finite_differences():
    random = np.random.default_rng(0)
    cameras = poses.pose(poses.from_pan_tilt_roll(random.normal(0, 5, (2, 3))), random.normal(0, 0.2, (2, 3)))
    bundle = Bundle(cameras, np.array([300.0, 340.0]), cameras[[0, 0, 1]], random.uniform(0.1, 0.4, (3, 3)), -0.1)
    observed = Observations(np.repeat([0, 1], 3), np.tile([0, 1, 2], 2), np.zeros((6, 3)), np.ones(6), np.ones(6))
    observed = replace(observed, measured=bundle.predicted(observed))  # so that every robust weight is 1
    _, by_camera, by_point = bundle.linearised(observed, 1)

    def slope(camera_step, point_step):
        stepped = bundle.stepped(1e-7 * np.tile(camera_step, (2, 1)), 1e-7 * point_step)
        return (stepped.predicted(observed) - observed.measured) / 1e-7

    assert np.dstack([slope(step, 0) for step in np.eye(8)]) == pytest.approx(by_camera, abs=1e-3)
    assert np.dstack([slope(np.zeros(8), step) for step in np.eye(3)]) == pytest.approx(by_point, abs=1e-3)


@pytest.mark.parametrize("move", [moves.Pan(degrees=0), moves.Pan(degrees=8)], ids=["tripod", "pan"])
def test_a_large_subject_that_slides_past_is_not_camera_travel(move):
    path = poses.pose(np.eye(3), np.linspace((-0.2, 0, 2.2), (0.3, 0, 2.2), 9))
    shot = replace(moved(move), objects=(BoxTrack(path, (1.1, 0.9, 0.6)),))
    translation, rotation = errors(solved(in_a_room(shot).video), shot)
    assert translation == 0 and rotation < 0.3


def test_a_trucking_camera_does_not_bend_its_path_to_take_in_a_subject():
    clip = known_clip(3, 10)
    cameras = solved(clip.video, intrinsics=clip.intrinsics).camera_to_world
    assert metrics.path_shape_error(cameras, clip.shot.camera_to_world) < 4


def test_a_dolly_before_a_wall_that_passes_for_a_zoom_is_doubtful():
    solve = solved(known_clip(3, 23).video)
    assert solve.is_doubtful and "a dolly would explain the picture better" in warnings_of(solve)


@pytest.mark.parametrize(
    ("index", "advice"), [(521, "Give masks of what moves, or depth."), (394, "Give masks of what moves.")]
)
def test_a_path_that_a_subject_has_bent_is_doubtful_and_the_warning_asks_only_for_what_is_missing(index, advice):
    clip = known_clip(3, index)
    solve = solved(clip.video, depth=clip.depth)
    assert metrics.path_shape_error(solve.camera_to_world, clip.shot.camera_to_world) > 8
    assert solve.is_doubtful and f"a few near points, which may be a subject. {advice}" in warnings_of(solve)


def test_depth_that_flickers_and_bends_does_not_hide_the_travel():
    clip = rough_clip(5, 10)
    solve = solved(clip.video, depth=clip.depth, intrinsics=clip.intrinsics)
    assert clip.estimated and solve.metric and not solve.is_doubtful
    assert metrics.path_shape_error(solve.camera_to_world, clip.shot.camera_to_world) < 10


def test_a_handheld_move_before_a_wall_does_not_run_backwards(shared_samples):
    kitchen = shared_samples / "clips" / "7scenes"
    pictures, truth = (sorted(kitchen.glob(pattern))[8:25] for pattern in ("*.color.jpg", "*.pose.txt"))
    cameras = solved([fit_image(np.array(Image.open(path)), 416, 240) for path in pictures]).camera_to_world
    assert metrics.path_shape_error(cameras, list(map(np.loadtxt, truth))) < 10


def test_a_narrow_crop_of_a_pan_is_a_pan_with_a_long_lens():
    shot = moved(moves.Pan(degrees=14), frames=13, size=(800, 96), focal_length=28)
    solve = solved(np.ascontiguousarray(in_a_room(shot).video[:, :, 304:496]))
    translation, rotation = errors(solve, shot)
    assert translation == 0 and rotation < 0.5
    assert solve.lenses[0, 0, 0] == pytest.approx(shot.intrinsics[0, 0, 0], rel=0.07)


def test_a_picture_that_only_slides_is_doubtful_until_the_lens_is_given():
    video = np.stack([motorcycle()[0][:, 8 * frame : 192 + 8 * frame] for frame in range(5)])
    assert "Give the focal length" in warnings_of(solved(video))
    cameras = solved(video, intrinsics=lens.pinhole(160, 160, 96, 72), depth=np.full((1, 1, 1), 2.0)).camera_to_world
    assert cameras[-1] == pytest.approx(poses.pose(np.eye(3), (32 / 160 * 2, 0, 0)), abs=0.01)


@pytest.mark.parametrize(
    ("name", "frames", "size"), [("box", (60, 160, 4), (320, 240)), ("cup", (132, 166, 2), (640, 368))]
)
def test_a_hand_that_moves_a_thing_before_a_tripod_is_not_camera_travel(tmp_path, name, frames, size):
    packed, unpacked = OPENCV_CLIPS / f"{name}.mp4.gz", tmp_path / f"{name}.mp4"
    if not packed.exists():
        pytest.skip("Debian's opencv-doc is not installed")
    unpacked.write_bytes(gzip.decompress(packed.read_bytes()))
    video = np.stack([fit_image(frame, *size) for frame in islice(video_frames(unpacked), *frames)])
    translation, rotation = errors(solve := solved(video), Shot.still(*size, len(video)))
    assert translation == 0 and rotation < 0.3 and not solve.is_doubtful


def test_a_picture_that_is_no_rigid_scene_is_doubtful():
    photo, rows = motorcycle()[0], np.arange(144)[:, None]
    columns = [(np.arange(256) + frame * 2.5 * np.sin(rows / 9 + np.arange(256) / 31)) for frame in range(9)]
    solve = solved(np.stack([photo[rows, each.round().astype(int).clip(0, 255)] for each in columns]))
    assert solve.is_doubtful and "doubtful" in warnings_of(solve)


@pytest.fixture(scope="module")
def truck():
    shot = moved(moves.Truck(metres=0.5), moves.Pan(degrees=-8))
    video, depth = reprojected(shot), motorcycle()[1][None]
    return shot, video, depth, replace(solved(video, depth=depth), method="COLMAP", confidence=None, notes=())


def test_an_outside_answer_is_judged_by_the_tracks_and_the_depth(truck, monkeypatch):
    shot, video, depth, right = truck

    def judged(answer):
        monkeypatch.setattr(colmap, "solve_colmap", lambda *_: answer)
        return solved(video, "colmap", depth=depth)

    assert judged(right).confidence > 0.8
    turns = poses.pose(poses.from_pan_tilt_roll(np.linspace(0, (9, 0, 0), 9)), (0, 0, 0))
    turned = judged(replace(right, camera_to_world=right.camera_to_world @ turns))
    assert turned.confidence < 0.1 and "COLMAP differs by 4." in warnings_of(turned)
    fisheye = judged(replace(right, intrinsics=lens.from_focal_length(3, *shot.size)))
    assert fisheye.confidence == 0 and "3 mm" in warnings_of(fisheye)


def test_the_default_solver_asks_colmap_only_in_doubt_and_does_not_take_a_worse_answer(truck, monkeypatch):
    shot, video, depth, right = truck
    asked = []
    wrong = replace(right.scaled(-1), landmarks=right.landmarks, intrinsics=lens.from_focal_length(83, *shot.size))
    monkeypatch.setattr(solvers, "is_installed", lambda name: True)
    monkeypatch.setattr(colmap, "solve_colmap", lambda *_: asked.append(True) or wrong)
    assert solved(video, "geometric", depth=depth).method == "tracked points" and not asked

    monkeypatch.setattr("gtl_core.perception.cameras.solve.MIN_CONFIDENCE", 1.1)
    solve = solved(video, "geometric", depth=depth)
    assert asked and errors(solve, shot)[0] < 3 and solve.shot(16).focal_length[0] == pytest.approx(28, rel=0.1)


class Cancelled(Exception):
    pass


def test_progress_rises_through_a_solve_and_a_watcher_can_stop_it(truck):
    shares = []

    def watch(share):
        shares.append(share)
        if share > 0.6:
            raise Cancelled

    with pytest.raises(Cancelled), progress.watched_by(watch):
        solved(truck[1])
    assert shares == sorted(shares) and len(set(shares)) > 9 and shares[-2] <= 0.6


def test_a_cancel_ends_colmaps_process(monkeypatch):
    started, popen = [], colmap.subprocess.Popen
    monkeypatch.setattr(colmap, "check_installed", lambda name: None)
    monkeypatch.setattr(colmap.subprocess, "Popen", lambda *a, **k: started.append(popen(*a, **k)) or started[0])

    def watch(share):
        if started:
            raise Cancelled

    with pytest.raises(Cancelled), progress.watched_by(watch):
        colmap.solve_colmap(np.stack([motorcycle()[0]] * 3))
    assert started[0].returncode not in (None, 0)


@pytest.mark.parametrize(
    ("capability", "flash", "pi3", "others"),
    [
        ((8, 6), True, torch.bfloat16, torch.bfloat16),
        ((8, 6), False, torch.float16, torch.bfloat16),
        ((7, 5), True, torch.float16, torch.float16),
    ],
    ids=["Linux", "Windows", "a card that emulates bf16"],
)
def test_networks_take_a_half_precision_that_the_card_can_run(monkeypatch, capability, flash, pi3, others):
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda device: capability)
    monkeypatch.setattr(torch.backends.cuda, "is_flash_attention_available", lambda: flash)
    card = torch.device("cuda")
    assert (networks.half_type(card, needs_flash_attention=True), networks.half_type(card)) == (pi3, others)
