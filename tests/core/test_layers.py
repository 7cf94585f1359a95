"""A photo's layers, against scenes of cards whose true picture from any camera is known."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from filmed import stereo_motorcycle
from shots import directed, psnr, subject
from skimage import data

from gtl_core import Scene, moves, render_take, reproject
from gtl_core.guidance.drawing import draw
from gtl_core.guidance.encode.masks import generated
from gtl_core.render.warp.reprojection import Reprojector
from gtl_core.scene.layers.model import layers_of
from gtl_core.scene.layers.sky import with_sky
from gtl_core.shot.window import Window

FOCAL = 35 / 36 * 416  # px, of `directed`
NEAR, FAR = 2.0, 6.0  # m
SHIFT = 10  # px by which the wall moves; the figure moves three times as far
TRUCK = directed(moves.Truck(metres=SHIFT * FAR / FOCAL), frames=2)
ORANGE = np.array([250, 150, 20])
WALL = (cv2.resize(data.gravel(), (416, 416))[:240, :, None] * (0.2, 0.3, 0.6)).astype(np.uint8)


def figure():
    """The masks of a head, and of the same with hair."""
    head = cv2.circle(np.zeros((960, 1664), np.uint8), (900, 480), 240, 255, -1)
    hairy = head.copy()
    for angle in np.linspace(0, 2 * np.pi, 90):
        cv2.line(hairy, (900, 480), (int(900 + 258 * np.cos(angle)), int(480 + 258 * np.sin(angle))), 255, 4)
    return [cv2.resize(mask, (416, 240), interpolation=cv2.INTER_AREA) / 255 for mask in (head, hairy)]


HEAD, HAIRY = figure()
# As a network gives it: with no hair, a pixel out of place, and with a ramp.
DEPTH = 1 / (1 / FAR + (1 / NEAR - 1 / FAR) * cv2.GaussianBlur(np.roll(HEAD, 1, axis=1), (0, 0), 1.3))


def picture(wall_shift=0, figure_shift=0, wall=WALL):
    alpha = np.roll(HAIRY, -figure_shift, axis=1)[..., None]
    return np.uint8(alpha * ORANGE + (1 - alpha) * np.roll(wall, -wall_shift, axis=1) + 0.5)


def around(mask, radius):
    return cv2.dilate(mask.astype(np.uint8), np.ones((2 * radius + 1,) * 2, np.uint8)) > 0


SCENE = Scene(picture(), DEPTH)
MOVED, STOOD = np.roll(HAIRY, -3 * SHIFT, axis=1), np.roll(HAIRY, -SHIFT, axis=1)
OVER_SEEN_WALL = around((MOVED > 0) & (MOVED < 1), 1) & ~around(STOOD > 0, 4)
UNCOVERED = (STOOD == 1) & ~around(MOVED > 0, 3)


def test_hair_travels_with_the_head_and_leaves_nothing_behind():
    first, last = render_take(SCENE, TRUCK, shutter_angle=0)
    assert np.array_equal(first, SCENE.image)
    assert psnr(last[OVER_SEEN_WALL], picture(SHIFT, 3 * SHIFT)[OVER_SEEN_WALL]) > 27
    assert np.mean(last[around(STOOD > 0, 3) & ~around(MOVED > 0, 3), 0] > WALL[..., 0].max() + 10) < 0.002


def test_what_is_uncovered_has_the_walls_colour_and_its_texture():
    got, truth = (frame.astype(np.float32) for frame in (render_take(SCENE, TRUCK, 0)[1], picture(SHIFT, 3 * SHIFT)))
    assert got[UNCOVERED].mean(axis=0) == pytest.approx(truth[UNCOVERED].mean(axis=0), abs=6)
    detail, true_detail = (np.abs(frame - cv2.GaussianBlur(frame, (0, 0), 1.5))[UNCOVERED] for frame in (got, truth))
    assert 0.5 < detail.mean() / true_detail.mean() < 1.3


@pytest.mark.parametrize("way", [1, -1])
def test_little_cracks_or_comes_loose_where_three_depths_meet(way):
    y, x = np.indices((240, 416))
    cards = [(np.hypot(x - 200, y - 150) < 70, (40, 200, 90), 18), (np.hypot(x - 230, y - 70) < 50, ORANGE, 30)]

    def seen(share):
        """Each card's last number is its shift in pixels, to which its inverse depth is proportional."""
        photo, shifts = np.full((240, 416, 3), (0, 40, 200), np.uint8), np.full((240, 416), 3, np.float32)
        for mask, color, shift in cards:
            photo[moved := np.roll(mask, -share * shift, axis=1)], shifts[moved] = color, shift
        return photo, shifts

    (photo, shifts), (truth, _) = seen(0), seen(way)
    scene = Scene(photo, 0.2 * FOCAL / cv2.GaussianBlur(shifts, (0, 0), 1.8))
    last = render_take(scene, directed(moves.Truck(metres=0.2 * way), frames=2), shutter_angle=0)[1]
    was_seen = ~around(np.roll(cards[1][0], -18 * way, axis=1), 1) & ~around(np.roll(shifts > 3, -3 * way, axis=1), 1)
    was_seen |= np.roll(cards[0][0] & ~around(cards[1][0], 1), -18 * way, axis=1)
    wrong = (np.abs(last.astype(int) - truth).max(axis=-1) > 60) & was_seen
    assert wrong.sum() < 65  # px, at the two places where the outlines meet


def test_a_take_of_measured_depth_is_the_stereo_partner_in_its_paint_too():
    left, right, depth, shot = stereo_motorcycle()
    assert psnr(render_take(Scene(left, depth), shot, shutter_angle=0)[1, :, :-70], right[:, :-70]) > 23.8


def test_a_guide_keeps_a_thin_subject_through_an_orbit():
    pole = np.abs(np.arange(416) - 207.5) < 10
    scene = Scene(np.uint8(np.where(pole[:, None], ORANGE, WALL)), np.where(pole, NEAR, 50)[None].repeat(240, 0))
    guide = draw(scene, Window.of(directed(moves.Orbit(degrees=20, distance=NEAR), frames=2)))
    assert (guide.pictures[1, 120, ~generated(guide, 0.6)[1, 120], 0] > 200).sum() >= 0.9 * 20 * np.cos(np.radians(20))


def test_nothing_jumps_as_the_camera_leaves_the_photo():
    video, holes = reproject(SCENE.image, DEPTH, directed(moves.Truck(metres=1e-4), frames=2))
    assert np.abs(video[1].astype(int) - SCENE.image).max() < 8 and not holes.any()


def test_a_guide_calls_all_paint_unknown_and_its_margin_spares_the_subject():
    guide = draw(SCENE, Window.of(TRUCK))
    unknown, mask = guide.unknown[1], generated(guide, margin=2)[1]
    assert unknown[UNCOVERED].all() and unknown[:, -SHIFT:].all() and (guide.pictures[1][unknown] == 128).all()
    assert guide.depth[1][UNCOVERED] == pytest.approx(FAR, rel=0.05)
    assert mask[around(unknown, 5) & ~around(MOVED > 0, 2)].all()
    assert mask[np.roll(HEAD, -3 * SHIFT, axis=1) == 1].mean() < 0.02


@pytest.mark.parametrize("inverted", [False, True])
def test_a_matte_decides_where_colour_cannot(inverted):
    alike = Scene(picture(wall=np.broadcast_to(ORANGE, WALL.shape)), DEPTH)
    matte = np.float32(1 - HAIRY if inverted else HAIRY)
    hair = (HAIRY > 0) & (HEAD == 0)
    errors = [np.abs(layers_of(scene).alpha - HAIRY)[hair].mean() for scene in (alike, replace(alike, matte=matte))]
    assert errors[0] > 0.2 and errors[1] < 0.03


def test_an_inpainters_picture_is_what_a_move_uncovers():
    hidden = layers_of(SCENE).background.hidden
    assert hidden[HAIRY > 0.2].all() and not hidden[~around(HAIRY > 0, 8)].any()
    last = render_take(replace(SCENE, background=WALL), TRUCK, shutter_angle=0)[1]
    assert psnr(last[UNCOVERED], picture(SHIFT, 3 * SHIFT)[UNCOVERED]) > 40


@pytest.mark.parametrize("depth", [DEPTH, np.full((1, 1), NEAR)], ids=["a network's depth", "flat"])
def test_a_moved_subject_takes_its_hair_along_and_leaves_the_wall(depth):
    step = moves.MoveSubject(right=-140 * NEAR / FOCAL)
    shot = directed(step, subjects=[subject(position=(0, 0, NEAR))], frames=2)
    scene = Scene(SCENE.image, depth, masks={"subject": cv2.dilate(HEAD, None) > 0.5})
    last, arrived = render_take(scene, shot, shutter_angle=0)[1], np.roll(HAIRY, -140, axis=1)
    hair = (arrived > 0) & (arrived < 1)
    assert psnr(last[hair], picture(0, 140)[hair]) > 20
    assert np.mean(last[around(HAIRY > 0, 3) & ~around(arrived > 0, 3), 0] > WALL[..., 0].max() + 10) < 0.01


def street(sky_depth):
    """A dark house 12 m away under a pale sky with one soft cloud."""
    y, x = np.indices((240, 416))
    house = y > 110 + np.abs(x - 208) / 3
    sky = (150, 180, 220) + 35 * np.exp(-((x - 100) ** 2 + (y - 50) ** 2) / 800)[..., None]
    return np.uint8(np.where(house[..., None], WALL, sky)), np.where(house, 12, sky_depth(x, y)), house


def test_a_networks_sky_shows_no_parallax():
    photo, depth, house = street(lambda x, y: 20 - ((x - 208) / 70) ** 2 - (110 - y) / 40)
    assert np.mean((with_sky(photo, depth) > 500) != ~house) < 0.01
    last = render_take(Scene(photo, depth), directed(moves.Truck(metres=24 * 12 / FOCAL), frames=2), 0)[1]
    assert psnr(last[:100], photo[:100]) > 48 and psnr(last[190:, :380], photo[190:, 24:404]) > 45


@pytest.mark.parametrize("distance", [lambda x, y: 1 / (0.05 + x / 2e4), lambda x, y: 3 + ((x - 208) / 150) ** 2])
def test_a_pale_wall_that_is_flat_or_near_is_no_sky(distance):
    photo, depth, _ = street(distance)
    assert np.array_equal(with_sky(photo, depth), depth)


def test_a_subject_that_the_camera_follows_stays_sharp_before_a_blurred_wall():
    shot = directed(moves.Orbit(degrees=16, distance=NEAR, easing="linear"), frames=3)
    sharp, blurred = (render_take(SCENE, shot, angle)[1] for angle in (0, 180))
    instants = shot.at_frames(np.array([0, *np.linspace(0.76, 1.24, 21)]))
    light = (render_take(SCENE, instants, shutter_angle=0)[1:] / 255) ** 2.2
    truth, outline = 255 * light.mean(axis=0) ** (1 / 2.2), around((HAIRY > 0) & (HAIRY < 1), 8)
    assert psnr(blurred[outline], truth[outline]) > max(33, psnr(sharp[outline], truth[outline]) + 3)


def test_a_first_frame_with_a_longer_lens_is_a_crop_whose_move_hides_the_borders():
    scene = Scene.of(WALL, 4.0, focal_length=35)
    shot = directed(moves.Truck(metres=0.4), frames=2, focal_length=70, width=208, height=120)
    guide = draw(scene, Window.of(shot))
    assert psnr(guide.pictures[0], WALL[60:180, 104:312]) > 50 and np.array_equal(guide.known[0], guide.pictures[0])
    assert not guide.unknown.any()


def test_a_wide_thing_is_taken_to_be_no_deeper_than_a_fifth_of_its_distance():
    depth = np.full((240, 416), 300.0)
    depth[:, 116:316] = 3
    holes = reproject(WALL, depth, directed(moves.Truck(metres=2), frames=2))[1][1, 120]
    side = np.argmin(holes[round(316 - 2 * FOCAL / 3) + 2 :]) + 2
    assert side == pytest.approx(2 * FOCAL * (1 / 3 - 1 / 3.6), abs=3)


def test_a_held_camera_is_drawn_once_and_each_frame_is_still_its_own():
    shot = directed(moves.Truck(metres=0.2, start=0.25, end=0.5), moves.Zoom(focal_length=50, start=0.75), frames=9)
    warp = Reprojector(Scene(picture(), DEPTH), shot)
    views = list(warp)
    assert len(set(map(id, views))) == 5
    assert all(np.array_equal(view.color, warp.view(frame).color) for frame, view in enumerate(views))
