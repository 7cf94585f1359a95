"""Every path to a model gives the same guide for the same request."""

import numpy as np
import pytest
from painted_room import Painter, room_scene
from shots import card, directed

from gtl_core import Scene, Shot, moves
from gtl_core.guidance.drawing import draw
from gtl_core.guidance.encode import vace
from gtl_core.guidance.encode.encoder import Tuning
from gtl_core.guidance.encode.point_cloud import MAGENTA
from gtl_core.guidance.targets import ADAPTER, CONTROLS, NO_MODEL, ROUTES, STEERED
from gtl_core.long.plan import LongSettings, plan_long_shot
from gtl_core.long.take import LongTake, film
from gtl_core.profiles import WAN
from gtl_core.scene.video import video_scene
from gtl_core.shot.window import Window
from gtl_core.wan.context import vace_video
from gtl_training.cache import guides

VACE = ROUTES["Wan 2.1 VACE: warp"]
PHOTO, DEPTH = (values[::2, ::2][:112] for values in card())
SHOT = directed(moves.Orbit(degrees=15, distance=2), width=208, height=112, frames=9)


def given_to(target, scene, shot):
    return target.encoder.encode(draw(scene, Window.of(shot), target), scene, Tuning())


@pytest.fixture(scope="module", params=["photo", "video"])
def request_of(request):
    """A photo along an orbit, or a video from a camera that starts elsewhere."""
    if request.param == "photo":
        return Scene(PHOTO, DEPTH), SHOT
    scene, _ = video_scene(np.stack([PHOTO] * 9), np.stack([DEPTH] * 9), Shot.still(*SHOT.size, 9))
    return scene, SHOT.cut(range(8, -1, -1))


@pytest.mark.parametrize("use", ["keep", "hint"])
def test_a_long_shots_first_window_is_the_one_pass_guide(request_of, use):
    scene, shot = request_of
    one_pass = given_to(VACE if use == "keep" else ADAPTER, scene, shot)
    video, mask = LongTake.start(plan_long_shot(scene, shot, WAN, LongSettings(guide=use))[0]).next_window().control
    assert np.array_equal(video, one_pass.video) and np.array_equal(mask, one_pass.mask)


def test_the_trainers_cache_holds_the_guide_that_sampling_gives(monkeypatch):
    for name in ("HINTED", "FROM_LAST_FRAME"):
        monkeypatch.setattr(guides, name, 0)
    video, mask = guides.random_guide(np.stack([PHOTO] * 9), SHOT, np.random.default_rng(0), False, lambda _: DEPTH)
    one_pass = given_to(VACE, Scene(PHOTO, DEPTH), SHOT)
    assert np.array_equal(video, one_pass.video) and np.array_equal(mask, one_pass.mask)


def test_every_target_that_draws_the_warp_sees_the_same_pixels_and_the_same_holes(request_of):
    scene, shot = request_of
    previz = draw(scene, Window.of(shot), NO_MODEL)
    alike = [each for each in (ADAPTER, *CONTROLS, *STEERED) if each.encoder.warp == "surfaces"]
    for target in {each.encoder: each for each in alike if each.encoder.thickness is None}.values():
        guide = draw(scene, Window.of(shot), target)
        assert np.array_equal(guide.unknown, previz.unknown)
        assert np.array_equal(guide.pictures[~guide.unknown], previz.pictures[~guide.unknown])


@pytest.mark.parametrize("encode", [vace.kept, vace.hinted])
def test_no_hole_of_the_first_frame_is_kept_as_picture(request_of, encode):
    scene, shot = request_of
    guide = draw(scene, shot)
    kept = vace_video("inactive", guide.start_image, shot.frames, control := encode(guide))[0].numpy()
    assert guide.unknown[0].any() == (scene.source is not None)
    assert control.mask[0][guide.unknown[0]].all() and (kept[guide.unknown[0]] == 0.5).all()
    assert control.mask[0].mean() < 0.5


def test_crossview_sees_what_a_long_shot_remembers():
    shot = moves.Pan(degrees=60, easing="linear").apply(Shot.still(96, 64, 25, focal_length=28))
    plan, _ = plan_long_shot(scene := room_scene(shot), shot, WAN, LongSettings(window=13))
    *_, (take, _) = film(LongTake.start(plan), Painter(plan).paint)
    alone, remembering = (
        (given_to(ROUTES["LTX-2.3 CrossView-Warp"], each, shot).video[-1] == MAGENTA).all(axis=-1).mean()
        for each in (scene, take.memory.known_scene)
    )
    assert alone > 0.7 and remembering < 0.02
