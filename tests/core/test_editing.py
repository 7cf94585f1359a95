"""What the editor asks of Python: things under clicks, presets, another photo, and a previz that is the guide's."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
from skimage import data

from gtl_core import PRESETS, InputError, Plan, Scene, Shot, direct, load_shot, moves, render_take, save_shot
from gtl_core.direction.director import plan_of
from gtl_core.editor.draft import bake, staged
from gtl_core.editor.filmer import Wired, filmer_of
from gtl_core.editor.outline import outline
from gtl_core.editor.picking import cut_out, preset_for
from gtl_core.editor.swapping import swap_notes
from gtl_core.editor.viewfinder import GUIDE, PREVIZ, Viewfinder
from gtl_core.geometry import lens, poses
from gtl_core.geometry.silhouettes import mask_of, traced
from gtl_core.guidance.drawing import draw
from gtl_core.render.warp.carriers import carriers_in_frame
from gtl_core.render.warp.reprojection import Reprojector
from gtl_core.scene.layers.maps import picked
from gtl_core.scene.video import video_scene
from gtl_core.shot.file import parse_shot, shot_json
from gtl_core.shot.keys import Key
from gtl_core.shot.plan import Subject

WIDTH, HEIGHT, FOCAL = 320, 192, 320 * 35 / 36
RED, YELLOW = (220, 20, 20), (240, 230, 10)
CHEST, BALL, WALL, FLOOR = (0.4, 0.45), (0.54, 0.86), (0.85, 0.2), (0.15, 0.93)


@pytest.fixture(scope="module")
def pitch():
    """A kicker with a ball under his leg, and their masks. As in a network's depth, his outline is a ramp."""
    kicker, ball = np.zeros((2, HEIGHT, WIDTH), np.uint8)
    cv2.ellipse(kicker, (128, 80), (17, 42), 0, 0, 360, 1, -1)
    for end, thickness in [((122, 172), 11), ((205, 135), 11), ((75, 60), 6)]:
        cv2.line(kicker, (128, 100), end, 1, thickness)
    cv2.circle(ball, (173, 166), 11, 1, -1)
    inverse = np.maximum((lens.pixel_centres(WIDTH, HEIGHT)[..., 1] - HEIGHT / 2) / FOCAL, 0.1).astype(np.float32)
    photo = cv2.resize(data.brick(), (WIDTH, HEIGHT))[..., None] // np.uint8((3, 2, 2))
    for mask, color in ((kicker > 0, RED), (ball > 0, YELLOW)):
        photo[mask], inverse[mask] = color, inverse[177, 0]
    return Scene(photo, 1 / cv2.GaussianBlur(inverse, (0, 0), 1)), kicker > 0, ball > 0


def planned(scene, **fields):
    return staged(Plan(**{"width": WIDTH, "height": HEIGHT, "frames": 5} | fields), scene)


def click(scene, place):
    return tuple(scene.point(bake(planned(scene), scene), *place)[0])


def showing(picture, color):
    return np.abs(picture.astype(int) - color).max(axis=-1) < 40


def iou(one, other):
    return (one & other).sum() / (one | other).sum()


def test_a_click_moves_the_whole_kicker_and_leaves_the_ball(pitch, tmp_path):
    scene, kicker, ball = pitch
    subject = cut_out(planned(scene), scene, "", click(scene, CHEST))
    shot = bake(planned(scene, subjects=[subject], moves=[moves.MoveSubject(right=-0.7)]), scene)
    assert (np.abs(click(scene, BALL) - shot.objects[0].centres[0])[:2] < shot.objects[0].size[:2] / 2).all()
    save_shot(shot, tmp_path / "baked.json")
    last = render_take(scene, load_shot(tmp_path / "baked.json"), shutter_angle=0)[-1]
    moved = np.roll(kicker, round(-0.7 * FOCAL / scene.depth[80, 128]), axis=1)
    assert iou(showing(last, RED), moved) > 0.85 and iou(showing(last, YELLOW), ball) > 0.9
    assert showing(last, RED)[kicker & ~cv2.dilate(moved.view(np.uint8), np.ones((5, 5))).view(bool)].mean() < 0.01
    assert shot.cut([1, 2]).objects[0].silhouette is None  # a later window starts on another picture

    both = cut_out(planned(scene), scene, subject.silhouette, click(scene, BALL))
    assert iou(picked(mask_of(both.silhouette), (WIDTH, HEIGHT)), kicker | ball) > 0.85


@pytest.mark.parametrize("place", [WALL, FLOOR])
def test_a_click_on_the_background_takes_nothing(pitch, place):
    with pytest.raises(InputError, match="Nothing stands out"):
        cut_out(planned(pitch[0]), pitch[0], "", click(pitch[0], place))


def test_a_silhouette_keeps_holes_and_stays_small_for_any_mask():
    ring = cv2.circle(np.zeros((300, 500), np.uint8), (400, 150), 140, 1, 30) > 0
    assert iou(picked(mask_of(traced(ring)), (500, 300)), ring) > 0.96
    noise = cv2.GaussianBlur(np.random.default_rng(0).random((400, 400)), (0, 0), 2) > 0.5
    assert Subject(keys=[Key()], silhouette=traced(noise)).silhouette


def test_a_masked_subject_takes_its_pixels_along_in_the_shot(pitch):
    scene, kicker, ball = pitch
    still = bake(planned(scene), scene)
    shot = moves.MoveSubject(right=-0.7).apply(still.with_subject(scene.subject(still, kicker, "subject")[1]))
    moved = carriers_in_frame(scene, shot).carrier == 1  # of the scene that was not told of the mask
    assert iou(moved, kicker) > 0.9 and not moved[ball].any()


def test_a_clip_s_presets_are_the_directors(pitch):
    scene = video_scene(np.stack([pitch[0].image] * 3), np.stack([pitch[0].depth] * 3), Shot.still(WIDTH, HEIGHT, 3))[0]
    plan = planned(scene, frames=3)
    for name in ("from the left", "push in"):
        ours = bake(Plan(**dict(plan) | preset_for(plan, scene, None, name, None)), scene)
        theirs = direct(scene, name)
        assert ours.camera_to_world == pytest.approx(theirs.camera_to_world, abs=1e-3)
        assert ours.intrinsics == pytest.approx(theirs.intrinsics, rel=2e-3)


def test_stored_silhouettes_open(pitch):
    masks = pitch[0].plate(load_shot(Path(__file__).parents[1] / "samples" / "shot-picked-v2.json")).masks
    assert {name: mask.mean() for name, mask in masks.items()} == pytest.approx({"cut": 0.25, "new": 0}, abs=0.002)


def test_a_new_subject_leaves_the_wall_whole(pitch):
    scene = pitch[0]
    new = Subject(size=(2, 2, 2), keys=[Key(position=click(scene, WALL))], silhouette="")
    warp = Reprojector(scene, bake(planned(scene, subjects=[new], moves=[moves.MoveSubject()]), scene))
    assert not warp.view(4).holes.any() and [note.kind for note in warp.notes] == ["note"]


def test_presets_are_the_directors(pitch):
    scene = pitch[0]
    plan = planned(scene, frames=25, fps=24)
    for name in ("push in", "arc left", "rack focus"):
        ours = bake(Plan(**dict(plan) | preset_for(plan, scene, None, name, click(scene, CHEST))), scene)
        theirs = direct(scene, name, at=CHEST, seconds=1)
        assert ours.camera_to_world == pytest.approx(theirs.camera_to_world, abs=1e-3)
        assert ours.intrinsics == pytest.approx(theirs.intrinsics, rel=2e-3) and ours.has_bokeh == theirs.has_bokeh


def test_every_directed_shot_opens_whole(pitch):
    scene = replace(pitch[0], attitude=(-6, 2))
    for name in [name for name, preset in PRESETS.items() if not preset.for_clips][::6]:
        shot = direct(scene, name, focus=WALL, seconds=0.5, model=None if PRESETS[name].alone else "wan2.2")
        opened = bake(staged(parse_shot(shot_json(plan_of(shot))), scene), scene)
        for part in ("crop", "camera_to_world", "intrinsics", "focus_distance", "bokeh_strength"):
            assert getattr(opened, part) == pytest.approx(getattr(shot, part), abs=1e-6), (name, part)


def test_another_photo_gets_its_own_targets_and_tilt(pitch):
    old = replace(pitch[0], attitude=(-20, 3))
    subject = cut_out(planned(old), old, "", click(old, CHEST))
    arc = [moves.Orbit(point=click(old, BALL)), moves.Dolly(metres=1), moves.Focus(f_stop=4)]
    plan = planned(old).model_copy(update={"subjects": [subject], "moves": arc})
    written = parse_shot(shot_json(plan))
    saved_again = cv2.imdecode(cv2.imencode(".jpg", cv2.resize(old.image, (480, 288)))[1], cv2.IMREAD_COLOR)
    assert staged(written, replace(old, image=saved_again)) == written
    larger = replace(old, depth=3 * old.depth)  # as another network would give it
    shot, same = bake(staged(written, larger), larger), bake(written, old).scaled(3)
    assert shot.camera_to_world == pytest.approx(same.camera_to_world, abs=0.01)
    assert shot.bokeh_strength == pytest.approx(same.bokeh_strength, rel=0.02)
    assert shot.objects[0].centres == pytest.approx(same.objects[0].centres, abs=0.01)

    depth = np.full((HEIGHT, WIDTH), 60.0)
    depth[50:150, 180:240] = 20
    new = Scene(cv2.resize(data.coffee(), (WIDTH, HEIGHT)), depth)
    shot = bake(swapped := staged(written, new), new)
    assert swapped.camera[0].rotation == (0, 0, 0) and swapped.subjects[0].silhouette == ""
    target = poses.transform(poses.invert(shot.camera_to_world[0]), np.array(swapped.moves[0].point))
    column, row = lens.project(shot.intrinsics[0], target).astype(int)
    assert target[2] == pytest.approx(20) and depth[row, column] == 20
    upright = staged(written, Scene(new.image[:, 100:220], depth[:, 100:220]))
    assert (upright.width, upright.height) == (HEIGHT, WIDTH)
    (note,) = swap_notes(written, swapped)
    assert all(words in note for words in ("tilt", "Targets", "'subject'", "times"))


@pytest.mark.parametrize("route", ["Wan 2.1 VACE: warp", "MiniMax H3 ControlNet: depth and warp", "Wan 2.1 Uni3C"])
def test_the_previz_has_the_holes_of_the_wired_guide(pitch, route):
    scene, wired = pitch[0], [Wired(kind="GTLRenderTake"), Wired(kind="GTLGuide", route=route, mask_margin=2)]
    filmer = filmer_of(wired)
    shot = bake(planned(scene, frames=9, fps=filmer.model.fps, moves=[moves.Orbit(degrees=30, distance=4)]), scene)
    given = filmer.target.encoder.encode(draw(scene, shot, filmer.target), scene, filmer.tuning)
    finder = Viewfinder(shot, scene, 1280, filmer)
    for frame in (0, 2, 8):
        picture, unseen = finder.picture(PREVIZ, frame)
        assert unseen == pytest.approx(given.invented[frame])
        assert np.array_equal(picture, (given.video if given.source is None else given.source)[frame])
        assert np.abs(finder.picture(GUIDE, frame)[0].astype(int) - given.video[frame]).mean() < 3
    if given.mask is not None:
        assert given.invented[2] > Viewfinder(shot, scene, 1280).picture(PREVIZ, 2)[1] + 0.02


@pytest.mark.parametrize("photo", [(300, 500), (500, 500), (2000, 300), (100, 900)])
@pytest.mark.parametrize("size", [(832, 480), (704, 1280), (128, 64), (210, 118)])
def test_the_size_warning_goes_with_its_own_button(photo, size):
    scene = Scene(np.zeros((*photo[::-1], 3), np.uint8), np.ones((1, 1)))
    plan = planned(scene, width=size[0], height=size[1], frames=1)
    matching = outline(plan, scene, filmer_of([]))["format"]["matching"]
    assert not outline(staged(plan.model_copy(update=matching), scene), scene, filmer_of([]))["warnings"]
