from dataclasses import replace

import numpy as np
import pytest
from shots import directed, psnr, subject
from skimage import data

from gtl_core import InputError, Shot, apply_bokeh, moves, render_depth_of_field
from gtl_core.render.conditions import depth_of_field
from gtl_core.render.conditions.box_view import box_views
from gtl_core.render.conditions.depth_of_field import Board
from gtl_core.render.lens import large_discs
from gtl_core.render.lens.blur_radius import smooth_at_jumps
from gtl_core.render.lens.bokeh import defocus, defocus_plainly
from gtl_core.render.lens.planes import by_opencv
from gtl_core.render.rectangles import Rectangle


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


@pytest.mark.parametrize("name", FIELDS)
def test_the_operator_is_a_plain_scatter_loop(name):
    image = data.astronaut()[::4, ::4][10:74, 20:100].astype(np.float32).transpose(2, 0, 1)
    radius = FIELDS[name].astype(np.float32)
    expected = defocus_plainly(image, radius)
    assert psnr(defocus(image, radius, stride=1), expected) > 48
    assert psnr(defocus(image, radius, stride=2), expected) > 45
    assert psnr(image, expected) < 25


@pytest.mark.parametrize("size", [7.2, -12.4, 17])
def test_a_surface_keeps_its_layers_where_the_others_are_thinned(size):
    image = data.astronaut()[None, :128:2, 100:260:2, 0].astype(np.float32)
    radius = np.select([X < 8, X > 72], [-25, 25], size).astype(np.float32)
    assert psnr(defocus(image, radius, 2, surfaces=[(size, size)]), defocus(image, radius, 2)) > 80


def test_the_plain_loop_spreads_a_point_evenly_over_its_disc():
    image = np.zeros((1, 31, 31))
    image[0, 15, 15] = 1
    spread = defocus_plainly(image, np.full((31, 31), 5.0))[0]
    distance = np.hypot(*np.mgrid[-15:16, -15:16])
    assert spread[distance <= 4.5] == pytest.approx(1 / (np.pi * 25), rel=0.02)
    assert not spread[distance >= 5.5].any()


@pytest.mark.parametrize("strip_pixels", [1, 7, 400])
def test_strips_do_not_change_the_result(monkeypatch, strip_pixels):
    image = np.random.default_rng(0).random((3, *X.shape), np.float32)
    radius = (np.hypot(X - 30, Y - 25) / 3 - 5).astype(np.float32)
    expected = defocus(image, radius, 2)
    monkeypatch.setattr(by_opencv, "STRIP_PIXELS", strip_pixels)
    assert np.allclose(defocus(image, radius, 2), expected, atol=1e-5)


@pytest.mark.parametrize("stride", [1, 2])
@pytest.mark.parametrize(("subject", "background"), [(-9, 0), (-6, 12), (0, 9), (5, 14)])
@pytest.mark.parametrize("corner", [(0, 0), (71, 90)])
def test_summing_a_subject_in_its_own_rectangle_changes_nothing(monkeypatch, corner, subject, background, stride):
    image = np.random.default_rng(0).random((2, 180, 240), np.float32)
    radius = np.full((180, 240), background, np.float32) + np.linspace(0, 3, 240, dtype=np.float32)
    radius[corner[0] :, corner[1] :][:21, :30] = subject + np.linspace(0, 5, 30)
    find, found = large_discs._foreground, []
    monkeypatch.setattr(large_discs, "_foreground", lambda *values: found.append(find(*values)) or found[-1])
    in_rectangle = defocus(image, radius, stride)
    monkeypatch.setattr(large_discs, "_foreground", lambda *values: None)
    assert found[0] is not None
    assert np.allclose(in_rectangle, defocus(image, radius, stride), atol=1e-5)


@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (9, 1), (2, 2), (13, 7)])
def test_no_light_wraps_round_a_picture_of_any_shape(shape):
    image = np.random.default_rng(0).random((1, *shape), np.float32)
    radius = np.full(shape, 2.2, np.float32)
    assert np.allclose(defocus(image, radius, 2), defocus_plainly(image, radius), atol=3e-3)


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


@pytest.mark.parametrize("white", [235, 255])
def test_highlights_brighten_a_lamp_and_leave_a_white_card_alone(white):
    video = np.full((1, 240, 416, 3), 40, np.uint8)
    rows, columns = np.mgrid[:240, :416]
    video[0, np.abs(rows - 120) + np.abs(columns - 100) < 50] = white  # on its corner, since those look like spots
    video[0, 118:122, 300:304] = 255
    shot, depth = focused(416, 240, 2, 24), np.full((240, 416), 6.0)
    plain, boosted = (apply_bokeh(video, depth, shot, highlights)[0] for highlights in (0, 1))
    assert np.array_equal(boosted[:, :208], plain[:, :208])
    assert plain[120, 302, 0] < 110 and boosted[120, 302, 0] == 255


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
    plain = depth_of_field.draw_plainly(shot, 0, next(box_views(shot)))
    for ours, expected in zip(render_depth_of_field(shot)[0].T, plain.T, strict=True):
        assert psnr(ours, expected) > 43


def test_the_plain_condition_blurs_a_box_by_its_own_depth():
    box = subject(position=(0, 0, 2.5), size=(1, 0.5, 1))
    shot = replace(directed(subjects=[box], width=120, height=48, frames=1), focus_distance=5.0, bokeh_strength=10.0)
    plain = depth_of_field.draw_plainly(shot, 0, next(box_views(shot)))
    board, on_box, beside = Board.of(shot, 0), Rectangle(*np.s_[20:28, 45:75]), Rectangle(*np.s_[0:48, 0:20])
    assert np.abs(plain[on_box] - board.blurred(on_box, 10 * (1 / 2 - 1 / 5))[..., None]).max() < 1
    assert np.abs(plain[beside][..., 2] - board.blurred(beside, 10 * (1 / 5 - 1 / 25))).max() < 1


def test_overlapping_subjects_at_half_size_leave_no_seams(monkeypatch):
    monkeypatch.setattr(depth_of_field, "COST_OF_STARTING", -1000)  # so that even these small areas stay apart
    boxes = [subject("tall", (-0.5, 0, 3), (0.3, 0.3, 0.2)), subject("wide", (0.3, 0.05, 6), (3, 0.1, 1), (30, 0, 0))]
    shot = replace(directed(subjects=boxes, width=400, height=40, frames=1), focus_distance=6.0, bokeh_strength=27.0)
    ours, plain = render_depth_of_field(shot)[0], depth_of_field.draw_plainly(shot, 0, next(box_views(shot)))
    assert psnr(ours, plain) > 40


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
