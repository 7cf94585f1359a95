from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image
from shots import directed, on_screen, subject

from gtl_core import InputError, Scene, Shot, moves
from gtl_core.formats.depth import read_depth
from gtl_core.geometry import lens, poses
from gtl_core.render.warp.reprojection import Reprojector
from gtl_core.scene.depth import Depth, by_known_distance, fit_depth, from_range
from gtl_training.synthesis.random_shots import PRESETS
from gtl_training.synthesis.synth import film

METRES = np.linspace(2, 10, 60 * 80).reshape(1, 60, 80)
GREY = np.full((300, 400, 3), 100, np.uint8)


@pytest.mark.parametrize(
    ("encoding", "values"),
    [("inverse", (1 / METRES - 0.1) / 0.4), ("linear", (METRES - 2) / 8), ("linear, near is white", (10 - METRES) / 8)],
)
def test_a_range_gives_a_depth_image_its_metres(encoding, values):
    assert from_range(values, encoding, 2, 10) == pytest.approx(METRES)


@pytest.mark.parametrize(("encoding", "values"), [("inverse", 1.7 / METRES), ("linear", METRES / 31)])
def test_one_known_distance_does_too(encoding, values):
    assert by_known_distance(values[0], encoding, METRES[0, 15, 40], 0.5, 0.25)(values) == pytest.approx(METRES)


def test_metres_are_not_taken_for_a_picture():
    with pytest.raises(InputError, match="not 0 to 1"):
        from_range(METRES, "inverse", 1, 5)


def test_coarse_depth_is_smooth_on_a_plane_and_crisp_at_an_edge():
    def depth(width, height):
        x, y = (lens.pixel_centres(width, height) / (width, height)).transpose(2, 0, 1)
        return np.where(x < 0.5, 1 / (0.3 + 0.2 * y), 20)

    assert fit_depth(depth(40, 50), 400, 300, GREY.shape)[5:-5] == pytest.approx(depth(400, 300)[5:-5], rel=0.05)
    assert fit_depth(depth(40, 50), 400, 300, GREY.shape)[5:-5, :190] == pytest.approx(
        depth(400, 300)[5:-5, :190], rel=1e-3
    )


def test_a_shot_adopts_the_photos_lens_through_a_crop_and_keeps_its_zoom():
    scene = Scene.of(GREY, Depth(METRES, lens.pinhole(0.75, 1.0, 0.5, 0.5)))
    shot = scene.lend_lens(directed(moves.Zoom(focal_length=70), width=200, height=200))
    assert shot.intrinsics[[0, -1]] == pytest.approx(lens.pinhole([200, 400], [200, 400], 100, 100))


def test_a_picked_point_is_where_it_was_picked_and_an_orbit_holds_it():
    scene, shot = Scene.of(GREY, Depth(METRES)), directed(width=200, height=100)
    point, distance = scene.point(shot, 0.7, 0.4)
    assert distance == point[2] == pytest.approx(METRES[0, 24, 56])
    assert on_screen(moves.Orbit(point=tuple(point)).apply(shot), point) == pytest.approx(np.tile((140, 35), (5, 1)))


def test_sky_is_a_backdrop_and_cannot_be_a_subject():
    scene = Scene.of(GREY, Depth(np.where(METRES < 4, np.inf, METRES)))
    assert not list(Reprojector(scene, directed(moves.Dolly(), frames=2)))[1].holes[:20].any()
    with pytest.raises(InputError, match="covers nothing"):
        scene.subject(directed(width=400, height=300), METRES[0] < 3.5, "cloud")


def test_a_sloppy_mask_becomes_the_subjects_box():
    shot = directed(subjects=[subject(position=(0.6, 0.2, 4), size=(1.0, 1.5, 0.8), rotation=(150, 0, 0))], frames=1)
    truth = film(shot, replace(PRESETS["wan"], props=0), np.random.default_rng(0))
    mask = cv2.dilate(truth.masks[0], np.ones((5, 5), np.uint8)) > 0
    box = Scene.of(truth.video[0], Depth(truth.depth.astype(np.float32))).subject(shot, mask, "found")[1]
    assert box.centres[0] == pytest.approx((0.6, 0.2, 4), abs=0.08)
    assert box.size == pytest.approx((1.0, 1.5, 0.8), abs=0.12)
    assert poses.to_pan_tilt_roll(box.object_to_world[:, :3, :3])[0] == pytest.approx((150, 0, 0), abs=4)


def test_a_subject_can_be_cut_from_a_flat_photo_and_slid_over_it():
    photo, mask = GREY.copy(), np.zeros((300, 400), bool)
    mask[100:200, 100:150], photo[100:200, 100:150] = True, 255
    still = Shot.still(400, 300, 2, focal_length=36)
    scene, box = Scene.of(photo, 4.0).subject(still, mask, "card")
    last = list(Reprojector(scene, moves.MoveSubject(subject="card", right=1).apply(still.with_subject(box))))[1]
    assert np.array_equal(last.holes, mask) and np.array_equal(last.color[..., 0] == 255, np.roll(mask, 100, axis=1))


def test_depth_files(tmp_path):
    millimetres = (METRES[0] * 1000).astype(np.uint16)
    Image.fromarray(millimetres).save(tmp_path / "a.PNG")
    Image.fromarray(METRES[0].astype(np.float32)).save(tmp_path / "b.tiff")
    np.save(tmp_path / "c.npy", METRES[..., None])
    np.savez(tmp_path / "d.npz", depth=METRES[0], other=np.zeros(2))
    values, white = read_depth(tmp_path / "a.PNG")
    assert np.array_equal(values, millimetres) and white == 65535
    for name in ("b.tiff", "c.npy", "d.npz"):
        assert read_depth(tmp_path / name) == (pytest.approx(METRES[0]), None)

    cv2.imwrite(
        str(tmp_path / "turbo.png"), cv2.applyColorMap((millimetres // 40).astype(np.uint8), cv2.COLORMAP_TURBO)
    )
    np.save(tmp_path / "pickle.npy", np.array([{}]))
    for name, message in (("turbo.png", "in colour"), ("pickle.npy", "plain array"), ("absent.npy", "no file")):
        with pytest.raises(InputError, match=message):
            read_depth(tmp_path / name)
