import json

import numpy as np
import pytest
from guides import guide_from, shown
from shots import card, directed, on_screen, subject

from gtl_core import Scene, moves
from gtl_core.geometry import lens
from gtl_core.guidance.encode import tracks, vace
from gtl_core.render.warp.carriers import carriers_in_frame
from gtl_core.render.warp.reprojection import Reprojector

SCENE = Scene(*card())


def follow(shot, count):
    reprojector = Reprojector(SCENE, shot)
    found = tracks.follow_points(
        carriers_in_frame(reprojector.scene, shot), (view.depth for view in reprojector), shot, count
    )
    x, y = found.pixels[0].astype(int).T
    return found, lens.unproject(shot.intrinsics[0], found.pixels[0], SCENE.depth[y, x])


def test_tracks_are_the_projected_points_and_hidden_behind_the_card():
    shot = directed(moves.Truck(metres=0.8), moves.Zoom(focal_length=40), frames=9)
    found, points = follow(shot, 400)
    assert found.pixels == pytest.approx(np.stack([on_screen(shot, point) for point in points], axis=1), abs=1e-3)

    cameras = shot.camera_to_world[:, None, :3, 3]
    at_card = np.abs(cameras + (points - cameras) * 2 / points[:, 2:])[..., :2].max(axis=-1) / (
        80 / shot.intrinsics[0, 0, 0]
    )
    hidden = (points[:, 2] > 2) & (at_card < 1)
    in_frame = ((found.pixels >= 0) & (found.pixels < shot.size)).all(axis=-1)
    clear = np.abs(at_card - 1) > 0.06
    assert np.array_equal(found.visible[clear], (in_frame & ~hidden)[clear])
    assert (hidden & in_frame).sum() > 20 and found.visible[0].all()


def test_a_moving_subject_gets_its_share_of_tracks():
    found, points = follow(directed(moves.MoveSubject(right=0.5), subjects=[subject(position=(0, 0, 2))]), 12)
    travel = (found.pixels[-1] - found.pixels[0])[:, 0]
    assert travel == pytest.approx(np.where(points[:, 2] == 2, 35 / 36 * 416 * 0.5 / 2, 0), abs=1e-3)
    assert np.count_nonzero(points[:, 2] == 2) == 4


def test_an_ati_track_has_121_samples_or_ends_where_it_is_lost():
    pixels = np.stack([np.linspace((0, 5), (80, 5), 81)] * 2, axis=1)
    whole, cut = json.loads(tracks.ati_json(tracks.PointTracks(pixels, np.arange(81)[:, None] != (-1, 41))))
    assert (len(whole), whole[3], whole[-1]) == (121, {"x": 2, "y": 5}, {"x": 80, "y": 5})
    assert cut == whole[:61]


def test_vace_holes_are_grown_united_over_four_frames_and_grey():
    holes = np.zeros((9, 480, 832), bool)
    holes[2, 100, 100] = holes[5, 300, 300] = True
    guide = vace.kept(guide_from(np.zeros((*holes.shape, 3), np.uint8), holes))
    assert guide.mask[:, 100, 105].tolist() == [0, 1, 1, 1, 1, 0, 0, 0, 0]
    assert guide.mask[:, 295, 300].tolist() == [0, 0, 0, 0, 0, 1, 1, 1, 1]
    assert not guide.mask[:, 100, 106].any()
    assert np.array_equal(guide.video[..., 0], 128 * guide.mask)


@pytest.mark.parametrize(("degrees", "noted"), [(5, False), (60, True)])
def test_a_move_that_leaves_mostly_holes_gets_a_note(degrees, noted):
    shot = directed(moves.Pan(degrees=degrees))
    assert any("mostly holes" in note for note in shown("Wan 2.1 Uni3C", SCENE, shot).notes) == noted
