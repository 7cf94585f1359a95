from dataclasses import replace

import cv2
import numpy as np
import pytest
import torch
from seven_scenes import seven_scenes
from shots import BLUE, RED, card, directed, iou, on_screen, psnr, subject
from skimage import data

from gtl_core import apply_bokeh, moves, reproject
from gtl_core.geometry import lens
from gtl_core.render.warp import sheet
from gtl_training.synthesis.random_shots import PRESETS
from gtl_training.synthesis.synth import film

PHOTO = cv2.GaussianBlur(data.astronaut()[:240, :416], (0, 0), 1)
WALL = np.full((240, 416), 4.0)


def test_the_motorcycle_moved_by_its_baseline_is_the_right_hand_photo(motorcycle):
    left, right, depth, shot = motorcycle
    video, holes = reproject(left, depth, shot)
    assert np.array_equal(video[0][~holes[0]], left[~holes[0]])
    assert np.mean(~holes[1]) >= 0.75
    assert psnr(video[1][~holes[1]], right[~holes[1]]) >= 28


def test_a_kinect_frame_lands_on_its_later_frames(shared_samples):
    photos, depth, shot = seven_scenes(shared_samples, (0, 30, 60, 90))
    video, holes = reproject(photos[0], depth[0], shot)
    for photo, warped, seen in zip(photos[1:], video[1:], ~holes[1:], strict=True):
        assert psnr(warped[seen], photo[seen]) > psnr(photos[0][seen], photo[seen]) + 2
    assert psnr(video[2][~holes[2]], photos[2][~holes[2]]) > psnr(photos[0], photos[2]) + 5


def test_a_plane_moves_by_its_homography():
    shot = directed(moves.Orbit(degrees=35, distance=4), moves.Roll(degrees=20), moves.Dolly(metres=1), frames=2)
    video, holes = reproject(PHOTO, WALL, shot)
    corners = np.array([(-1, -1, 4), (1, -1, 4), (1, 1, 4), (-1, 1, 4)])
    before, after = np.stack([on_screen(shot, corner) - 0.5 for corner in corners], axis=1).astype(np.float32)
    expected = cv2.warpPerspective(
        np.dstack([PHOTO, np.full_like(WALL, 255, np.uint8)]), cv2.getPerspectiveTransform(before, after), (416, 240)
    )
    covered = expected[..., 3] == 255
    assert not holes[1][covered].any() and iou(~holes[1], covered) > 0.98
    assert psnr(video[1][covered], expected[..., :3][covered]) > 45
    assert np.all(video[holes] == 128)


@pytest.mark.parametrize("move", [moves.Dolly(metres=3), moves.Zoom(focal_length=400)], ids=str)
def test_closing_in_on_a_room_opens_no_crack(move):
    empty = replace(PRESETS["wan"], props=0, wavelengths=(1, 4))
    shot = directed(move, frames=3, focal_length=20)
    truth = film(shot, empty, np.random.default_rng(0))
    video, holes = reproject(truth.video[0], truth.depth[0], shot)
    assert not holes.any()
    assert psnr(video, truth.video) > 35


def test_a_floor_stays_whole_when_the_camera_rises_over_it():
    shot = directed(moves.Crane(metres=2, distance=8), frames=2)
    below_horizon = lens.pixel_centres(416, 240)[..., 1] - 120
    holes = reproject(PHOTO, np.where(below_horizon > 0, shot.intrinsics[0, 0, 0] / below_horizon, 0), shot)[1][1]
    seen = np.flatnonzero(~holes[:, 208])
    assert len(seen) > 150 and np.all(np.diff(seen) == 1)


@pytest.mark.parametrize("smear", [0, 1.0])
def test_nothing_flies_in_the_gap_behind_an_edge_and_near_hides_far(smear):
    shot = directed(moves.Truck(metres=0.4), frames=2)
    video, holes = reproject(*card(smear), shot)
    near_shift, far_shift = (round(shot.intrinsics[0, 0, 0] * 0.4 / depth) for depth in (2, 6))
    assert holes[1, 85:155, 248 - near_shift + 2 : 248 - far_shift - 2].all()
    assert np.all(video[1, 85:155, 168 - near_shift + 5 : 248 - near_shift - 5] == RED)


def test_a_boxed_subject_moves_and_turns_with_its_box_and_leaves_a_hole():
    actor = subject(position=(0, 0, 2), size=(0.5, 0.5, 0.2))
    shot = directed(moves.MoveSubject(right=0.6, turn=50, bank=30), subjects=[actor], frames=2)
    video, holes = reproject(*card(), shot)
    half = 40 * 2 / shot.intrinsics[0, 0, 0]
    corners = [
        shot.objects[0].object_to_world[1] @ (x, y, 0, 1)
        for x, y in half * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    ]
    outline = np.array([on_screen(shot, corner[:3])[1] - 0.5 for corner in corners])
    expected = cv2.fillConvexPoly(np.zeros((240, 416), np.uint8), (outline * 16).round().astype(np.int32), 1, shift=4)
    assert iou(video[1, ..., 0] > 150, expected > 0) > 0.93
    assert holes[1, 80:160, 168:248].all() and np.all(video[1, :70, :160] == BLUE)


def test_the_back_of_a_photo_is_unknown():
    assert reproject(PHOTO, WALL, directed(moves.Orbit(degrees=180, distance=4), frames=2))[1][1].all()


def test_unknown_depth_is_holes_and_sizes_need_not_match():
    depth = np.full((60, 104), 4.0)
    depth[:10], depth[20:30], depth[40:50] = -1, np.nan, 0
    video, holes = reproject(np.dstack([PHOTO, PHOTO[..., 0]]), depth, directed(frames=1))
    assert np.array_equal(holes[0, :, 0], np.repeat(np.arange(6) % 2 == 0, 40))
    assert np.array_equal(video[0][~holes[0]], PHOTO[~holes[0]])
    assert reproject(PHOTO, np.zeros((4, 4)), directed(frames=1))[1].all()


def test_batches_change_nothing(monkeypatch):
    shot = directed(moves.Orbit(), moves.MoveSubject(), subjects=[subject(position=(0, 0, 2))], frames=2)
    results = []
    for patches in (5000, 10**7):
        monkeypatch.setattr(sheet, "PATCHES_AT_ONCE", patches)
        results.append(reproject(*card(), shot))
    assert all(map(np.array_equal, *results))


def test_a_long_shot_one_pixel_wide_is_drawn():
    photo = np.random.default_rng(0).integers(0, 256, (400, 1, 3), np.uint8)
    assert (reproject(photo, np.ones((400, 1)), directed(width=1, height=400, frames=100))[0] == photo).all()


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")
def test_a_gpu_gives_what_the_cpu_gives(motorcycle):
    left, _, depth, shot = motorcycle
    shot = replace(shot, focus_distance=2.5, bokeh_strength=50.0)
    previz, _ = reproject(left, depth, shot)
    assert psnr(*(apply_bokeh(previz, depth, shot, device=device) for device in ("cpu", "cuda"))) > 50


def test_a_panorama_that_is_longer_than_opencv_takes_is_drawn():
    photo = np.random.default_rng(0).integers(0, 256, (4, 33_000, 3), np.uint8)
    video, holes = reproject(photo, np.ones((1, 1)), directed(width=40, height=4, frames=1))
    assert psnr(video[0], photo[:, 16_480:16_520]) > 50 and not holes.any()
