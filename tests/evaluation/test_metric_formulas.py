from dataclasses import replace

import numpy as np
import pytest
import scipy.linalg

from gtl_core import BoxTrack, InputError, Shot, metrics
from gtl_core.geometry import lens, poses


def path(pans=0.0, rights=0.0, frames=5):
    return poses.pose(
        poses.from_pan_tilt_roll(np.outer(np.broadcast_to(pans, frames), (1, 0, 0))),
        np.outer(np.broadcast_to(rights, frames), (1, 0, 0)),
    )


def test_eq_3_is_percent_of_a_long_move_and_centimetres_of_a_short_one():
    assert metrics.camera_translation_error(path(rights=np.arange(5) / 2), path(rights=np.arange(5))) == pytest.approx(
        25
    )
    assert metrics.camera_translation_error(path(), path(rights=np.arange(5) / 10)) == pytest.approx(20)


def test_eq_4_is_the_mean_angle_in_any_world():
    elsewhere = poses.pose(poses.from_pan_tilt_roll((40, 20, 10)), (1, 2, 3))
    assert metrics.camera_rotation_error(elsewhere @ path(np.arange(5) * 10), path(np.arange(5) * 4)) == pytest.approx(
        12
    )


def test_the_shape_error_forgives_scale_but_not_direction():
    truth = path(rights=np.arange(5))
    assert metrics.path_shape_error(path(rights=np.arange(5) / 9), truth) == pytest.approx(0, abs=1e-9)
    assert metrics.path_shape_error(path(rights=-np.arange(5) / 9), truth) == pytest.approx(100)
    assert metrics.path_shape_error(path(), truth) == pytest.approx(50)


def test_eq_5_is_a_mean_over_frames():
    predicted, truth = np.zeros((2, 3, 4, 8), np.uint8)
    predicted[0, :, :4], truth[0, :, 2:6] = 1, 2
    truth[1, 0, 0] = 1
    assert metrics.mean_iou(predicted, truth) == pytest.approx((1 / 3 + 0 + 1) / 3)


def with_boxes(*boxes):
    """300x400, so the diagonal is 500 px; a metre to the side is 100 px."""
    tracks = [
        BoxTrack(poses.pose(np.eye(3), (0, 0, 4)) @ path(pan, x), (1, 1, 1), present=there) for x, pan, there in boxes
    ]
    return Shot(300, 400, 16, path(), lens.pinhole(400, 400, 150, 200), tracks)


def test_eq_6_and_7_match_greedily_and_count_only_common_frames():
    truth = with_boxes((0, 0, True), (1, 0, True))
    # The closest pair is taken first, though crossing over would cost less in all.
    predicted = with_boxes(([2.2, 2.2, 2.2, 2.2, 2.9], 30, True), (0.9, 10, [1, 1, 1, 1, 0]), (9, 0, True))
    assert metrics.box_errors(predicted, truth) == pytest.approx((100 * (10 + 220) / 2 / 500, 20, 2, 4))


def test_boxes_are_compared_as_each_camera_sees_them():
    truth = with_boxes((0.5, 20, True))
    moved = truth.transformed(poses.pose(poses.from_pan_tilt_roll((70, 5, 0)), (3, 0, 1)))
    assert metrics.box_errors(moved, truth)[:2] == pytest.approx((0, 0), abs=1e-6)
    with pytest.raises(InputError, match="no frame in which"):
        metrics.box_errors(with_boxes((0, 0, False)), truth)
    with pytest.raises(InputError, match="0 subjects"):
        metrics.box_errors(replace(truth, objects=()), truth)


def test_eq_8_is_percent_of_the_diagonal():
    truth = np.random.default_rng(0).uniform(0, 300, (5, 7, 2))
    predicted = truth + np.arange(5)[:, None, None] * (3, 4)
    assert metrics.trajectory_error(predicted, truth, 300, 400) == pytest.approx(2)
    predicted[3:] = np.nan
    assert metrics.trajectory_error(predicted, truth, 300, 400) == pytest.approx(1)


def test_the_frechet_distance_of_a_scaled_and_shifted_copy():
    rows = np.random.default_rng(0).normal(size=(6, 40))  # fewer samples than features
    rows -= rows.mean(axis=0)
    distance = metrics.frechet_distance(metrics.Moments().add(rows), metrics.Moments().add(3 * rows + 0.5))
    assert distance == pytest.approx(40 * 0.25 + 4 * rows.var(axis=0, ddof=1).sum())


def test_the_frechet_distance_in_batches_equals_the_textbook_formula():
    random = np.random.default_rng(0)
    one, other = (random.normal(size=(200, 6)) @ random.normal(size=(6, 6)) + shift for shift in (0, 1))
    a, b = np.cov(one.T), np.cov(other.T)
    expected = ((one.mean(axis=0) - other.mean(axis=0)) ** 2).sum() + np.trace(a + b - 2 * scipy.linalg.sqrtm(a @ b))
    batched = metrics.Moments().add(one[:1]).add(one[1:70]).add(one[70:])
    assert metrics.frechet_distance(batched, metrics.Moments().add(other)) == pytest.approx(expected)
