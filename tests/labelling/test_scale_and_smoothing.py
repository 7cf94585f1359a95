import numpy as np
import pytest
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.transform import Rotation

from gtl_core.geometry import poses
from gtl_core.perception.cameras.scale import pair_ratio_scale
from gtl_core.perception.smoothing import smooth_poses, smooth_values


def frames_at_scale(scale, spoil, seed, noise=0.01):
    random = np.random.default_rng(seed)
    for frame in range(20):
        points = random.uniform((-2, -1, 2), (2, 1, 6), (500, 3))
        metric = points * scale * random.normal(1, noise, (500, 1))
        yield points, spoil(metric, frame, random)


def points_too_far(metric, frame, random):
    return metric * np.where(np.arange(500) < 75, random.uniform(3, 30, 500), 1)[:, None]


def points_too_near(metric, frame, random):
    return metric * np.where(np.arange(500) < 75, random.uniform(0.02, 0.3, 500), 1)[:, None]


def whole_frames_wrong(metric, frame, random):
    return metric * (5 if frame < 3 else 1)


@pytest.mark.parametrize("spoil", [points_too_far, points_too_near, whole_frames_wrong])
@pytest.mark.parametrize("scale", [0.04, 2.7])
def test_scale_is_within_2_percent_with_15_percent_gross_outliers(spoil, scale):
    assert pair_ratio_scale(frames_at_scale(scale, spoil, seed=1)) == pytest.approx(scale, rel=0.02)


def test_too_few_or_coincident_points_give_no_scale():
    assert pair_ratio_scale([(np.eye(3), np.eye(3)), (np.ones((20, 3)), np.ones((20, 3)))]) is None
    assert pair_ratio_scale([]) is None


def test_away_from_the_ends_the_filter_is_a_gaussian_half_a_second_wide():
    values = np.random.default_rng(0).normal(size=60)
    assert smooth_values(values, fps=24)[6:-6] == pytest.approx(gaussian_filter1d(values, 2, truncate=3)[6:-6])


def test_a_steady_move_through_a_half_turn_is_unchanged_to_its_last_frame():
    steps = np.arange(40)[:, None]
    path = poses.pose(Rotation.from_rotvec(steps * (0.02, 0.15, 0.01)).as_matrix(), steps * (0.1, 0, 0.05))
    assert smooth_poses(path, fps=30) == pytest.approx(path, abs=1e-9)


def test_jitter_is_removed_and_rotations_stay_rotations():
    jitter = Rotation.from_rotvec(np.random.default_rng(0).normal(0, 0.02, (60, 3)))
    smooth = smooth_poses(poses.pose(jitter.as_matrix(), np.zeros(3)), fps=30)
    poses.check_rigid(smooth, "The smoothed path")
    assert Rotation.from_matrix(smooth[:, :3, :3]).magnitude().mean() < jitter.magnitude().mean() / 2
