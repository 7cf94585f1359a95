import colorsys

import numpy as np
import pytest
from shots import busy_shot, directed, iou, on_screen, subject

from gtl_core import moves, render_object_boxes
from gtl_core.geometry import boxes
from gtl_core.render.conditions.box_depth import inverse_depth_plainly
from gtl_core.render.conditions.box_view import box_views
from gtl_core.render.rectangles import Rectangle


def picture(*subjects, steps=(), frames=1):
    return render_object_boxes(directed(*steps, subjects=subjects, width=832, height=480, frames=frames))


def grey(depth, near=1, far=10):
    return pytest.approx([255 - 230 * (depth - near) / (far - near)] * 3, abs=0.51)


def test_no_boxes_give_black():
    assert not picture(frames=2).any()


def test_the_fill_is_depth_from_255_at_1_m_to_25_at_10_m():
    frame = picture(subject(position=(0, 0, 4.5)))[0]
    assert frame[240, 416] == grey(4)
    assert not frame[:100].any()


def test_the_bounds_widen_for_the_whole_video():
    video = picture(subject(position=(0, 0, 1)), steps=[moves.MoveSubject(right=0, away=20, easing="linear")], frames=3)
    far = np.linalg.norm((0.5, 0.5, 21.5))
    for frame, depth in zip(video, (0.5, 10.5, 20.5), strict=True):
        assert frame[240, 416] == grey(depth, 0.5, far)


def test_all_twelve_edges_show_in_their_own_hues():
    shot = directed(subjects=[subject(position=(0, 0, 3), rotation=(25, 20, 0))], width=832, height=480, frames=1)
    frame, corners = render_object_boxes(shot)[0], boxes.corners(shot.objects[0].object_to_world[0], np.ones(3))
    for k, (one, other) in enumerate(corners[boxes.EDGES]):
        along = [on_screen(shot, one + t * (other - one))[0].astype(int) for t in np.linspace(0.1, 0.9, 15)]
        color = np.median([frame[y, x] for x, y in along], axis=0)
        assert color == pytest.approx(255 * np.array(colorsys.hsv_to_rgb(k / 12, 1, 1)), abs=1)


def test_a_nearer_box_hides_a_farther_one_in_either_order():
    near, far = subject("near", (0, 0, 3)), subject("far", (0, 0, 8))
    assert np.array_equal(picture(near, far), picture(near))
    assert np.array_equal(picture(far, near), picture(near))


def test_boxes_are_clipped_at_the_camera():
    assert not picture(subject(position=(0, 0, -3))).any()
    inside = picture(subject(position=(0, 0, 0), size=(4, 4, 12)))[0]
    assert inside.max(axis=-1).min() >= 25
    assert inside[240, 416] == grey(6, near=0)


def test_a_box_may_be_absent():
    assert picture(subject(enters=0.3, exits=0.6), frames=5).any(axis=(1, 2, 3)).tolist() == [0, 0, 1, 0, 0]


def test_pyrender_draws_the_same(opengl):
    beside = subject("passing", (0.9, 0, 0.5), (0.5, 0.6, 4)).bake(np.linspace(0, 1, 3))
    shot = busy_shot(width=832, height=480, frames=3).with_subject(beside)
    for ours, theirs in zip(render_object_boxes(shot), render_object_boxes(shot, backend="pyrender"), strict=True):
        assert iou(ours.any(axis=-1), theirs.any(axis=-1)) >= 0.99
        assert np.mean(np.abs(ours.astype(int) - theirs).max(axis=-1) > 2) < 0.005


@pytest.mark.parametrize("position", [(0.3, -0.2, 3), (0.7, 0, 0.4), (0, 0, 0)], ids=["ahead", "beside", "around"])
def test_a_boxs_depth_is_where_each_ray_meets_it(position):
    shot = directed(subjects=[subject(position=position, size=(1, 0.6, 3), rotation=(15, 20, 5))], frames=1)
    box, (view,) = shot.objects[0], next(box_views(shot))
    ours = view.inverse_depth(Rectangle.whole(*shot.size))
    expected = inverse_depth_plainly(box.object_to_world[0], box.size, shot.intrinsics[0], *shot.size)
    assert (expected > 0).mean() > 0.05
    assert np.mean(~np.isclose(ours, expected, rtol=1e-4)) < 1e-4
