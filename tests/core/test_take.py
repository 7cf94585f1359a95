"""A finished move with no video model."""

import cv2
import numpy as np
import pytest
from filmed import motorcycle
from shots import BLUE, card, directed, psnr

from gtl_core import InputError, Scene, apply_bokeh, fill_holes, moves, render_take, reproject
from gtl_core.render.take import Take
from gtl_core.render.warp.fill import filled_views
from gtl_core.render.warp.reprojection import Reprojector

FOCAL = 35 / 36 * 416


@pytest.mark.parametrize("with_depth", [False, True])
@pytest.mark.parametrize(
    "move", [moves.Truck(metres=0.4), moves.Orbit(degrees=-15, distance=2)], ids=["truck", "orbit"]
)
def test_holes_take_the_background_and_not_the_card(move, with_depth):
    views = list(Reprojector(Scene(*card()), directed(move)))
    video, holes, depth = (np.stack([getattr(view, name) for view in views]) for name in ("color", "holes", "depth"))
    filled = fill_holes(video, holes, depth if with_depth else None)
    assert np.array_equal(filled[~holes], video[~holes])
    assert np.mean(np.abs(filled[holes].astype(int) - BLUE).max(axis=1) < 25) > 0.98


def test_the_filled_depth_is_the_backgrounds():
    views = list(Reprojector(Scene(*card()), directed(moves.Truck(metres=0.4), frames=2)))
    filled = list(filled_views(views))[1]
    assert np.quantile(filled.depth[views[1].holes & (filled.color[..., 0] < 128)], (0.02, 1)) == pytest.approx(
        6, rel=0.1
    )


def test_a_fill_is_steadier_than_the_photo_and_than_inpainting_each_frame():
    video, holes = reproject(
        *motorcycle(), directed(moves.Orbit(degrees=12, distance=2.6), width=256, height=144, frames=17)
    )
    each_alone = np.stack(
        [cv2.inpaint(v, h.astype(np.uint8), 3, cv2.INPAINT_TELEA) for v, h in zip(video, holes, strict=True)]
    )
    filled, alone = (np.abs(np.diff(v.astype(int), axis=0)) for v in (fill_holes(video, holes), each_alone))
    in_hole = holes[1:] & holes[:-1]
    assert filled[in_hole].mean() < 0.6 * alone[in_hole].mean()
    assert filled[in_hole].mean() < filled[~holes[1:] & ~holes[:-1]].mean()


def test_frames_with_nothing_in_them_and_wrong_shapes():
    video = np.full((3, 9, 1, 3), 40, np.uint8)
    holes = np.zeros((3, 9, 1), bool)
    holes[0], holes[1, 4:], holes[2] = True, True, True
    assert fill_holes(video, holes)[:, 8, 0, 0].tolist() == [128, 40, 40]
    with pytest.raises(InputError, match="`holes` has shape"):
        fill_holes(video, holes[0])


@pytest.mark.parametrize("shutter_angle", [0, 90, 360])
def test_an_edge_is_smeared_over_the_distance_that_it_moves_while_the_shutter_is_open(shutter_angle):
    photo = np.zeros((240, 416), np.uint8)
    photo[:, 208:] = 255
    shot = directed(moves.Truck(metres=48 * 4 / FOCAL, easing="linear"), frames=3)
    video = render_take(Scene.of(photo, 4.0), shot, shutter_angle)
    light = ((video[1, 120, :300, 0] / 255 + 0.055) / 1.055) ** 2.4
    streak = max(24 * shutter_angle / 360, 1e-6)
    assert light == pytest.approx(np.clip((np.arange(300) + 0.5 - 184) / streak + 0.5, 0, 1), abs=0.06)
    assert np.array_equal(video[0, ..., 0], photo)


def test_a_take_follows_the_shots_focus():
    photo, depth = motorcycle()
    shot = directed(moves.Focus(distance=2.2, f_stop=0.3), moves.RackFocus(distance=5), width=256, height=144, frames=3)
    expected = apply_bokeh(np.stack([photo] * 3), depth, shot)
    assert psnr(render_take(Scene(photo, depth), shot), expected) > 37 and psnr(expected[2], photo) < 30


def test_a_take_that_is_mostly_fill_says_so():
    take = Take(Scene(*card()), directed(moves.Pan(degrees=30), frames=2), shutter_angle=0)
    assert len(list(take)) == 2 and "Up to 56% of a frame was never seen" in take.notes[0]
    with pytest.raises(InputError, match="shutter angle"):
        Take(Scene(*card()), directed(), shutter_angle=400)
