"""Tracks through a real photograph that is warped in known ways."""

import cv2
import numpy as np
import pytest
from filmed import motorcycle

from gtl_core.perception.tracks import track_corners

FRAMES = 25


def filmed(warps):
    """Each (2, 3) warp takes the photo's whole-numbered pixel centres to a frame's."""
    photo = motorcycle()[0]
    size = photo.shape[1::-1]
    return np.stack([cv2.warpAffine(photo, warp, size, None, cv2.INTER_CUBIC, cv2.BORDER_REFLECT) for warp in warps])


def last_misses(video, warp):
    """px, of the points that are seen from the first frame to the last."""
    tracks = track_corners(video)
    first, last = tracks[0].also_in(tracks[-1]).pixels - 0.5, tracks[-1].also_in(tracks[0]).pixels - 0.5
    return np.linalg.norm(cv2.transform(first[None], warp)[0] - last, axis=1)


def test_points_do_not_drift_while_the_picture_slowly_turns_and_grows():
    warps = [cv2.getRotationMatrix2D((128, 72), 0.3 * frame, 1.006**frame) for frame in range(FRAMES)]
    misses = last_misses(filmed(warps), warps[-1])
    assert len(misses) > 200 and np.quantile(misses, 0.9) < 0.15


def test_a_passing_outline_does_not_drag_points_along():
    video = filmed([np.eye(2, 3)] * FRAMES)
    for index, frame in enumerate(video):
        frame[:, : 1 + index] = 255
    tracks = track_corners(video)
    first = tracks[0].where(tracks[0].pixels[:, 0] > 10)
    assert len(first.numbers) > 300
    for seen in tracks:
        assert np.linalg.norm(seen.also_in(first).pixels - first.also_in(seen).pixels, axis=1).max() < 0.5


def test_points_outlast_a_change_of_exposure():
    warps = [np.array([(1, 0, 0.3 * frame), (0, 1, 0)]) for frame in range(FRAMES)]
    video = filmed(warps)
    faded = (video * np.linspace(1, 0.5, FRAMES)[:, None, None, None]).round().astype(np.uint8)
    misses = last_misses(faded, warps[-1])
    assert len(misses) > 0.8 * len(last_misses(video, warps[-1])) and np.quantile(misses, 0.9) < 0.15


@pytest.mark.parametrize("blank", [0, 2, 4])
def test_no_point_is_seen_in_a_blank_frame(blank):
    video = filmed([np.eye(2, 3)] * 5)
    video[blank] = 128
    counts = [len(seen.numbers) for seen in track_corners(video)]
    assert counts[blank] == 0 and np.delete(counts, blank).min() > 300
