from dataclasses import replace

import numpy as np
import pytest
import torch
from shots import directed, psnr, subject
from skimage import data

from gtl_core import InputError, Shot, apply_bokeh, moves, render_depth_of_field
from gtl_core.render.conditions.box_view import box_views
from gtl_core.render.lens import bokeh
from gtl_core.render.lens.bokeh import defocus, signed_radius, smooth_at_jumps


def scatter(image, radius):
    """The operator, one source pixel at a time: (H, W, C) light and an (H, W) signed radius."""
    reach = int(np.abs(radius).max()) + 1
    distance = np.hypot(*np.mgrid[-reach : reach + 1, -reach : reach + 1])
    radii = np.linspace(0.5, reach, 2000)
    areas = np.clip(radii[:, None, None] + 0.5 - distance, 0, 1).sum(axis=(1, 2))
    padded = np.pad(radius, reach)
    total = np.zeros((*padded.shape, image.shape[2] + 1))
    for y, x in np.ndindex(radius.shape):
        around = np.s_[y : y + 2 * reach + 1, x : x + 2 * reach + 1]
        nearer = np.abs(np.minimum(radius[y, x], padded[around])).clip(0.5)
        weight = np.clip(nearer + 0.5 - distance, 0, 1) / np.interp(nearer, radii, areas)
        total[around] += weight[..., None] * np.append(image[y, x], 1)
    total = total[reach:-reach, reach:-reach]
    return total[..., :-1] / total[..., -1:]


def focused(width, height, distance, strength, frames=1):
    return replace(Shot.still(width, height, frames), focus_distance=distance, bokeh_strength=strength)


Y, X = np.mgrid[:64, :80]
FIELDS = {
    "flat": np.full(X.shape, 5.3),
    "floor": (32 - Y) * 0.3,
    "sharp on blurred": np.where(np.hypot(X - 40, Y - 32) < 15, 0, 9),
    "blurred on sharp": np.where(X < 30, -8, 0),
    "three planes": np.select([X < 25, Y < 30], [-6.2, 2.7], 16),
}


@pytest.mark.parametrize(("stride", "least"), [(1, 46), (2, 43)])
@pytest.mark.parametrize("name", FIELDS)
def test_the_operator_is_a_plain_scatter_loop(name, stride, least):
    image, radius = data.astronaut()[::4, ::4][10:74, 20:100].astype(np.float32), FIELDS[name].astype(np.float32)
    ours = defocus(torch.from_numpy(image).permute(2, 0, 1), torch.from_numpy(radius), stride).permute(1, 2, 0).numpy()
    expected = scatter(image, radius)
    assert psnr(ours, expected) > least
    assert psnr(image, expected) < 25


@pytest.mark.parametrize(
    ("name", "value"), [("STRIP_PIXELS", 1), ("STRIP_PIXELS", 400), ("_transformed", bokeh._transformed_by_torch)]
)
def test_neither_strips_nor_the_gpus_transform_change_the_result(monkeypatch, name, value):
    image = torch.rand(3, *X.shape, generator=torch.Generator().manual_seed(0))
    radius = torch.tensor(np.hypot(X - 30, Y - 25) / 3 - 5, dtype=torch.float32)
    expected = defocus(image, radius, 2)
    monkeypatch.setattr(bokeh, name, value)
    assert torch.allclose(defocus(image, radius, 2), expected, atol=1e-5)


def test_what_is_in_focus_is_untouched():
    video = np.random.default_rng(0).integers(0, 256, (2, 30, 40, 3), np.uint8)
    assert np.array_equal(apply_bokeh(video, np.full((30, 40), 3.0), focused(40, 30, 3, 500, 2), highlights=1), video)
    assert np.array_equal(apply_bokeh(video, np.ones((2, 30, 40)), Shot.still(40, 30, 2)), video)


def test_a_light_opens_into_a_disc_of_the_lenss_radius_and_keeps_its_energy():
    video = np.zeros((1, 61, 61, 3), np.uint8)
    video[0, 30, 30] = 255
    shot, depth = focused(61, 61, 2, 24), np.full((61, 61), 6.0)
    plain, boosted = (apply_bokeh(video, depth, shot, highlights)[0, ..., 0] for highlights in (0, 1))
    assert np.sqrt((boosted > 0.73 * boosted.max()).sum() / np.pi) == pytest.approx(24 * (1 / 2 - 1 / 6), abs=0.25)
    assert plain.max() == pytest.approx(255 * (1.055 * (np.pi * 64) ** (-1 / 2.4) - 0.055), abs=1)
    assert boosted.max() > 4 * plain.max()


def test_a_blurred_foreground_spreads_but_a_blurred_background_does_not():
    video = np.where((X < 40)[None, ..., None], (255, 0, 0), (0, 0, 255)).astype(np.uint8)
    depth = np.where(X < 40, 2.0, 10.0)
    on_foreground, on_background = (apply_bokeh(video, depth, focused(80, 64, z, 20))[0, 32] for z in (2, 10))
    assert np.array_equal(on_foreground, video[0, 32])
    assert on_background[44, 0] > 80 and on_background[50, 0] == 0
    assert np.all(np.diff(on_background[:, 0].astype(int)) <= 0)


def test_the_radius_is_smoothed_behind_jumps_and_nowhere_else():
    slope = (X * 0.2).astype(np.float32)
    assert np.array_equal(smooth_at_jumps(slope, 3), slope)
    row = smooth_at_jumps(np.where(X < 40, 0, 12).astype(np.float32), 3)[32]
    assert not row[:40].any() and 0 < row[40] < row[41] < row[42] < 12 == row[43:].min()
    assert np.abs(smooth_at_jumps(np.where(X < 40, -9, 9).astype(np.float32), 3)).min() == pytest.approx(9)


def test_holey_depth_of_another_size_works():
    video, shot = data.astronaut()[None, ::8, ::8], focused(64, 64, 1, 5)
    holey = np.full((20, 20), 1e6)
    holey[3], holey[7], holey[11] = np.nan, 0, np.inf
    assert psnr(apply_bokeh(video, holey, shot), apply_bokeh(video, np.full((64, 64), 1e6), shot)) > 55


@pytest.mark.parametrize(
    ("frames", "depth", "message"),
    [
        (3, np.ones((8, 8)), "2 frames and the shot 3"),
        (2, np.ones((3, 8, 8)), "each of the 2"),
        (2, np.zeros((8, 8)), "everywhere"),
    ],
)
def test_mismatched_input_is_refused(frames, depth, message):
    with pytest.raises(InputError, match=message):
        apply_bokeh(np.zeros((2, 8, 8, 3), np.uint8), depth, focused(8, 8, 1, 1, frames))


def test_without_bokeh_the_condition_is_a_sharp_board_of_30_near_square_cells():
    frame = render_depth_of_field(directed(subjects=[subject()], width=832, height=480, frames=1))[0]
    assert set(np.unique(frame)) == {0, 255} and np.ptp(frame, axis=-1).max() == 0
    assert (np.count_nonzero(np.diff(frame[0, :, 0])), np.count_nonzero(np.diff(frame[:, 0, 0]))) == (29, 16)


@pytest.mark.parametrize(("channel", "distance"), [(0, 5), (1, 15), (2, 25)])
def test_each_channel_is_sharp_when_focus_is_on_its_plane(channel, distance):
    sharp, frame = (render_depth_of_field(focused(416, 240, distance, strength))[0] for strength in (0, 100))
    assert [np.array_equal(frame[..., c], sharp[..., c]) for c in range(3)] == [c == channel for c in range(3)]


def test_the_condition_is_the_scatter_loop_on_the_board_with_the_boxs_depth():
    box = subject(position=(0, 0, 2), size=(0.6, 0.5, 0.6), rotation=(30, 0, 0))
    shot = replace(directed(subjects=[box], width=180, height=96, frames=1), focus_distance=4.0, bokeh_strength=14.0)
    board, frame = render_depth_of_field(Shot.still(180, 96, 1))[0, ..., :1], render_depth_of_field(shot)[0]
    nearness = next(box_views(shot))[0].nearness(np.s_[0:96, 0:180])
    for channel, background in ((0, 5), (2, 25)):
        radius = smooth_at_jumps(signed_radius(shot, 0, 1 / np.where(nearness > 0, nearness, 1 / background)), 1)
        assert psnr(frame[5:-5, 5:-5, channel], scatter(board, radius)[5:-5, 5:-5, 0]) > 38


def test_subjects_far_apart_are_drawn_as_each_would_be_alone():
    pair = [subject(name, (x, 0, 3), (0.3, 1, 0.3)) for name, x in (("left", -1.2), ("right", 1.2))]
    both, left, right, neither = (
        render_depth_of_field(directed(moves.Focus(distance=3, f_stop=0.5), subjects=which, frames=1, width=832))[0]
        for which in (pair, pair[:1], pair[1:], [])
    )
    for alone, half in ((left, np.s_[:, :416]), (right, np.s_[:, 416:])):
        assert np.array_equal(both[half], alone[half]) and psnr(both[half], neither[half]) < 35


def test_a_subject_in_focus_is_sharp_in_every_channel():
    shot = directed(moves.Focus(distance=2, f_stop=0.3), subjects=[subject(position=(0, 0, 2.5))], frames=1)
    frame, sharp = render_depth_of_field(shot)[0], render_depth_of_field(Shot.still(416, 240, 1))[0]
    assert np.array_equal(frame[30:210, 120:300], sharp[30:210, 120:300])
    assert psnr(frame[:, :80], sharp[:, :80]) < 15
