"""The warp tells the truth: it uses the whole photo, things have sides, and what it cannot know is a hole."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from guides import guide_from
from PIL import Image
from shots import BLUE, RED, card, directed, iou, psnr, subject
from skimage import data

from gtl_core import InputError, Scene, moves, reproject
from gtl_core.geometry import lens, poses
from gtl_core.geometry.pictures import fit_image
from gtl_core.guidance.encode import vace
from gtl_core.notes import WarningNote
from gtl_core.render.warp.carriers import carriers_in_frame
from gtl_core.render.warp.plain import plain_warp
from gtl_core.render.warp.plate_warp import PlateWarp
from gtl_core.render.warp.reprojection import Reprojector
from gtl_core.scene.depth import Depth
from gtl_training.synthesis.random_shots import PRESETS
from gtl_training.synthesis.synth import film

FLAT = np.full((1, 1), 4.0)
FOCAL = 35 / 36 * 416  # px, of `directed`


def floor_seen_from(tilt, roll=0, height=1.5):
    """The depth of a level floor, for the lens of `directed`."""
    rays = lens.unproject(lens.from_focal_length(35, 416, 240), lens.pixel_centres(416, 240))
    falls = (rays @ poses.from_pan_tilt_roll((0, tilt, roll)).T)[..., 1]
    return np.where(falls > 0.05, height / np.maximum(falls, 0.05), np.inf)


@pytest.mark.parametrize("shape", [(512, 301), (97, 512), (60, 83)], ids=["portrait", "panorama", "small"])
def test_the_first_frame_is_the_photos_centre_crop(shape):
    photo = data.astronaut()[: shape[0], : shape[1]]
    video, holes = reproject(photo, FLAT, directed(width=128, height=72, frames=1))
    assert not holes.any() and psnr(video[0], fit_image(photo, 128, 72)) > 50


def test_rising_over_a_portrait_photo_shows_the_rest_of_it():
    photo = data.astronaut()[:, :416]
    video, holes = reproject(photo, FLAT, directed(moves.Pedestal(metres=100 * 4 / FOCAL), frames=2))
    assert not holes.any() and psnr(video[1], photo[36:276]) > 50
    assert not reproject(photo, FLAT, directed(moves.Tilt(degrees=15), frames=2))[1][1, :, 50:-50].any()


@pytest.mark.parametrize("move", [moves.Zoom(focal_length=105), moves.Dolly(metres=8 / 3)], ids=["zoom", "dolly"])
def test_closing_in_three_times_shows_the_photos_own_pixels(move):
    photo = data.astronaut()[:288, :504]
    video, _ = reproject(photo, FLAT, directed(move, width=168, height=96, frames=2))
    assert psnr(video[1], photo[96:192, 168:336]) > 50


def test_between_two_levels_a_zoom_is_still_the_photos_crop():
    photo = data.astronaut()[:288, :504]
    video, _ = reproject(photo, FLAT, directed(moves.Zoom(focal_length=52.5), width=168, height=96, frames=2))
    assert psnr(video[1], np.array(Image.fromarray(photo).resize((168, 96), Image.LANCZOS, (84, 48, 420, 240)))) > 35


def test_pulling_back_does_not_alias():
    stripes = np.tile(np.uint8([0, 255]), (240, 208))
    video, holes = reproject(stripes, FLAT, directed(moves.Dolly(metres=-9), frames=2))
    assert video[1][~holes[1]].std() < 8


@pytest.mark.parametrize("thickness", [0, 0.3, 0.8])
def test_a_things_side_is_a_hole_as_long_as_its_thickness(thickness):
    """The camera passes 1 m to the card's right. The far end of its side lies on the photo's ray through its edge."""
    shot = directed(moves.Truck(metres=1), frames=2)
    photo, depth = card()
    holes = reproject(photo, np.where(depth == 2, 2, 4), shot, thickness=thickness)[1][1, 120]
    edge, side_end, shadow = (248 - FOCAL / z for z in (2, 2 + thickness, 4))
    shadow_start = 168 - FOCAL / 4
    assert holes[round(edge) + 2 : round(side_end) - 2].all() and holes[round(shadow_start) : round(shadow)].all()
    assert not holes[round(side_end) + 3 : round(shadow_start) - 4].any()
    assert holes[round(edge) + 6] == (thickness > 0)


@pytest.mark.parametrize("in_layers", [False, True])
@pytest.mark.parametrize("thickness", [0, 0.5])
def test_the_fast_warp_is_the_plain_one(thickness, in_layers):
    shot = directed(moves.Orbit(degrees=35, distance=2.5), moves.Crane(metres=0.3), width=208, height=120, frames=2)
    photo, depth = cv2.GaussianBlur(data.astronaut()[:120, 100:308], (0, 0), 2), np.full((120, 208), 3.5)
    depth[30:90, 60:100], depth[10:110, 130:150] = 2.2, 1.8
    if in_layers:  # their outlines follow the picture's
        photo = photo // 2 + np.uint8(np.where(depth[..., None] < 3, (120, 0, 0), (0, 0, 120)))
    scene = Scene(photo, depth, thickness=thickness)
    view = (Reprojector(scene, shot) if in_layers else PlateWarp(scene.plate(shot), shot, thickness)).view(1)
    picture, holes = plain_warp(scene.plate(shot), shot, 1, thickness, np.linspace(1.2, 5.5, 300))
    both = ~holes & ~view.holes
    well_seen = cv2.erode((~holes).astype(np.uint8), np.ones((7, 7), np.uint8)) > 0  # the fast one drops fringes
    most = 0.03 if in_layers else 0.02  # a soft outline's pixels are a mix, where the plain warp's are of one side
    assert holes[~view.holes].mean() < 0.02 and view.holes[well_seen].mean() < most
    assert np.mean(np.abs(picture[both].astype(int) - view.color[both]).max(axis=1) > 20) < most


def test_a_pole_is_taken_to_be_thinner_than_a_cupboard():
    shot, hidden = directed(moves.Truck(metres=1), frames=2), []
    for width in (8, 60):
        depth = np.full((240, 416), 30.0)
        depth[:, 300 - width : 300] = 3
        holes = reproject(card()[0], depth, shot)[1][1, 120]
        edge = round(300 - FOCAL / 3)
        hidden.append(np.argmin(holes[edge + 2 :]) + 2)
    as_deep_as_wide = [FOCAL / 3 - FOCAL / (3 + 3 * width / FOCAL) for width in (8, 60)]
    assert all(least <= found <= 1.5 * least + 1 for found, least in zip(hidden, as_deep_as_wide, strict=True))


def test_a_wide_orbit_of_a_ray_cast_room_keeps_few_wrong_pixels():
    shot = directed(
        moves.Orbit(degrees=40, distance=3.5),
        subjects=[subject(str(x), (x, 0.2, 3.3 + x / 3), (0.6, 1.4, 0.5)) for x in (-1, 0, 1)],
        frames=2,
    )
    truth = film(shot, replace(PRESETS["wan"], props=0), np.random.default_rng(0))
    ramped = 1 / cv2.GaussianBlur(1 / truth.depth[0].astype(np.float32), (0, 0), 0.7)
    wrong = {}
    for thickness in (0, None):
        view = Reprojector(Scene(truth.video[0], ramped, thickness=thickness), shot).view(1)
        wrong[thickness] = np.mean(np.abs(view.depth / truth.depth[1] - 1)[~view.holes] > 0.1)
        assert view.holes.mean() < 0.75
    assert wrong[None] < wrong[0] / 3


def test_a_slope_that_is_stretched_into_a_streak_is_a_hole():
    depth = np.tile(1 / np.interp(np.arange(416), (200, 208), (1 / 2, 1 / 3)), (240, 1))
    holes = reproject(card()[0], depth, directed(moves.Truck(metres=0.6), frames=2), thickness=0)[1][1, 120]
    assert holes[round(201 - FOCAL * 0.3) + 5 : round(208 - FOCAL * 0.2) - 5].all()


def test_pinholes_in_measured_depth_leave_a_still_camera_nothing_to_generate(motorcycle):
    left, _, depth, shot = motorcycle
    assert np.mean(~(depth > 0)) > 0.07
    video, holes = reproject(left, depth, shot.cut([0] * 5))
    assert np.array_equal(video[4], left) and not vace.kept(guide_from(video, holes)).mask.any()


def test_a_standing_subject_leaves_the_floor_where_it_is():
    depth = np.minimum(floor_seen_from(0, height=1), 12)
    person = np.zeros((240, 416), bool)
    person[70 : round(120 + FOCAL / 4), 190:226] = True
    actor = subject(position=(0, 0.25, 4), size=(0.8, 1.6, 0.8))
    carried = carriers_in_frame(
        Scene(card()[0], np.where(person, 4, depth)), directed(moves.MoveSubject(), subjects=[actor])
    )
    assert not (carried.carrier == 1)[~person].any() and iou(carried.carrier == 1, person) > 0.96


def test_a_box_that_moves_no_pixels_is_named():
    boxes = [subject("card", (0, 0, 2)), subject("air", (0, 0, 4), (0.5, 0.5, 0.5))]
    shot = directed(moves.MoveSubject(subject="card"), moves.MoveSubject(subject="air"), subjects=boxes)
    (note,) = Reprojector(Scene(*card()), shot).notes
    assert isinstance(note, WarningNote) and "'air' holds none" in note


def test_levelled_an_orbit_of_a_photo_that_looks_down_keeps_its_horizon():
    scene = Scene.of(card()[0], Depth(floor_seen_from(-15, 3)[None]), 35).levelled()
    assert scene.attitude == pytest.approx((-15, 3), abs=0.1)
    true_attitude = poses.from_pan_tilt_roll((0, -15, 3))
    rolls = []
    for start in (directed(), scene.lend_attitude(directed())):
        shot = moves.Orbit(degrees=40).apply(start)
        turned = poses.relative_to_first(shot.camera_to_world)[:, :3, :3]
        rolls.append(poses.to_pan_tilt_roll(true_attitude @ turned)[-1, 2] - 3)
    assert abs(rolls[0]) > 9 and abs(rolls[1]) < 0.1
    with pytest.raises(InputError, match="No floor"):
        Scene.of(card()[0], 4.0).levelled()


def test_the_card_keeps_its_colours_to_its_outline():
    video, holes = reproject(*card(1.0), directed(moves.Orbit(degrees=30, distance=2), frames=2))
    kept = video[1][~holes[1]]
    assert np.mean((kept == RED).all(axis=1) | (kept == BLUE).all(axis=1)) > 0.995
