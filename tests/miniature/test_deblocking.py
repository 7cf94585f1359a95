"""The codec's last step, which joins latent frames in time."""

import pytest
import torch

from gtl_core.wan.patch_codec import deblocked


def through_time(values):
    return deblocked(torch.tensor(values, dtype=torch.float32).view(1, 1, -1, 1, 1)).flatten().tolist()


def test_steady_change_and_a_single_frame_are_left_as_they_are():
    assert through_time(range(9)) == list(range(9)) and through_time([3]) == [3]


def test_latent_frames_that_hold_only_their_mean_become_a_steady_change():
    means = [0, *[2.5] * 4, *[6.5] * 4, *[10.5] * 4]
    assert through_time(means) == pytest.approx([*range(11), 10.5, 10.5])
