"""Windows, memory, stills and colour, with a stand-in for the video model."""

from itertools import pairwise

import numpy as np
import pytest
from painted_room import (
    Painter,
    filmed,
    orbit_and_back,
    pan_and_back,
    pattern,
    remembered_share,
    room_scene,
    true_depth,
)
from shots import directed, psnr, subject

from gtl_core import InputError, Scene, Shot, moves, reproject
from gtl_core.long import memory
from gtl_core.long.alignment import aligned_depth
from gtl_core.long.plan import LongSettings, Still, Windowing, plan_long_shot
from gtl_core.long.take import LongTake, film
from gtl_core.profiles import PROFILES, WAN
from gtl_core.render.warp.reprojection import Reprojector
from gtl_core.scene.video import video_scene

SIZE = (96, 64)


def panning(degrees=60, frames=25):
    return moves.Pan(degrees=degrees, easing="linear").apply(Shot.still(*SIZE, frames, focal_length=28))


def planned(shot, stills=(), scene=None, **settings):
    return plan_long_shot(scene or room_scene(shot), shot, WAN, LongSettings(**settings), stills)[0]


def whole(take, paint):
    steps = list(film(take, paint))
    return np.concatenate([frames for _, frames in steps]), steps[-1][0]


def true_video(shot):
    return np.stack([pattern(-1, shot, frame) for frame in range(shot.frames)])


@pytest.mark.parametrize("profile", PROFILES.values(), ids=PROFILES)
def test_windows_cover_the_shot_at_lengths_that_the_model_takes(profile):
    windowing = Windowing.of(profile)
    for frames in {profile.frames_from(count) for count in range(1, 1200, 7)}:
        windows = windowing.split(frames)
        assert (windows[0].start, windows[-1].stop) == (0, frames)
        assert all(len(each) == profile.frames_from(len(each)) <= profile.usual_frames for each in windows)
        assert all(one.stop - other.start == windowing.overlap for one, other in pairwise(windows))
        assert max(map(len, windows)) - min(map(len, windows)) <= profile.frame_step
        assert (
            len(windows) == 1 or windowing.overlap + (len(windows) - 1) * windowing.most_steps * windowing.step < frames
        )


@pytest.mark.parametrize(("make", "shift_in"), [(pan_and_back, "depth"), (orbit_and_back, "inverse depth")])
def test_a_camera_that_turns_back_finds_what_was_first_painted(make, shift_in):
    shot = make((160, 96), 65)
    assert remembered_share(shot, filmed(shot, shift_in=shift_in, window=17)[0]) >= 0.9


def test_a_pure_turn_is_remembered_with_no_depth_model_and_not_with_no_memory():
    shot = pan_and_back(SIZE, 41)
    assert remembered_share(shot, filmed(shot, depth_model=False, window=13)[0]) >= 0.9
    assert remembered_share(shot, filmed(shot, guide="none", window=13)[0]) < 0.3
    assert "only turns" in memory.guessed_depth_note(shot, "")
    assert "will look flat" in memory.guessed_depth_note(orbit_and_back(SIZE, 9), "")


@pytest.mark.parametrize("distort", [lambda z: 0.3 * z, lambda z: 2 * z + 3, lambda z: 1 / (4 / z + 0.5)])
def test_depth_is_aligned_by_the_known_half_in_spite_of_outliers(distort):
    truth = true_depth(panning(), 0)
    known = truth.copy()
    known[:, 48:], known[:12, :20] = 0, 1.0
    assert np.abs(aligned_depth(distort(truth), known) / truth - 1).max() < 0.01


def test_a_flat_wall_gives_a_scale_and_no_shift():
    truth = np.where(np.arange(96) < 48, 5, 2).astype(np.float32) * np.ones((64, 1), np.float32)
    noisy = 3 * truth * np.random.default_rng(0).normal(1, 0.005, truth.shape)
    assert np.median(aligned_depth(noisy, np.where(truth == 5, truth, 0))[:, 60:]) == pytest.approx(2, rel=0.02)


def test_drift_is_undone_though_the_camera_turns_to_other_colours():
    shot, results = panning(), {}
    truth = true_video(shot)

    def drifting(guide):
        """It continues the look that it is given, and adds contrast and a red cast."""
        own = truth[plan.windows[guide.number]].astype(float)
        design = np.column_stack([own[0].reshape(-1, 3), np.ones(own[0, ..., 0].size)])
        look = np.linalg.lstsq(design, guide.control.video[0].reshape(-1, 3), rcond=None)[0]
        return ((own @ look[:3] + look[3] - 128) * 1.05 + (134, 128, 124)).clip(0, 255).round().astype(np.uint8)

    for match_color in (True, False):
        plan = planned(shot, window=9, match_color=match_color)
        results[match_color] = psnr(whole(LongTake.start(plan), drifting)[0][-1], truth[-1])
    assert results[True] > 35 and results[False] < 23


def test_a_jump_in_light_is_spread_over_the_overlap():
    plan = planned(panning(0, 21), window=13, match_color=False)
    video, _ = whole(LongTake.start(plan), lambda guide: np.full_like(guide.control.video, 100 + 60 * guide.number))
    assert video[:, 0, 0, 0].tolist() == [100] * 8 + [110, 120, 130, 140, 150] + [160] * 8


def test_stills_are_pinned_and_the_guide_leads_into_them():
    shot = panning(100, 24)  # whose end is held up to 25 frames
    middle, end = pattern(7, shot, 12), pattern(8, shot, 23)
    plan = planned(shot, [Still(middle, 12), Still(end)], window=13, match_color=False)
    painter = Painter(plan)
    video, _ = whole(LongTake.start(plan), painter.paint)
    assert plan.stills == [12, 24] and np.array_equal(video[12], middle) and np.array_equal(video[24], end)
    right = np.s_[8:-8, 60:90]  # which only the end image has seen
    assert psnr(video[22][right], pattern(8, plan.shot, 22)[right]) > 25


@pytest.mark.parametrize(
    ("frames", "settings", "message"),
    [
        ([0], {}, "frame 0 is the photo"),
        ([25], {}, "the last is 24"),
        ([24, -1], {}, "Two stills"),
        ([-1], {"loop": True}, "no end image"),
        ([], {"window": 9, "overlap": 9}, "at most 5"),
        ([], {"window": 2}, "at least 5 frames"),
    ],
)
def test_what_cannot_be_done_is_refused(frames, settings, message):
    with pytest.raises(InputError, match=message):
        planned(panning(), [Still(np.zeros((64, 96, 3), np.uint8), frame) for frame in frames], **settings)


def test_a_loop_runs_into_its_opening_frames_and_doubles_none():
    shot = moves.Pan(degrees=360, easing="linear").apply(Shot.still(*SIZE, 49, focal_length=28))
    video, take, painter = filmed(shot, depth_model=False, window=21, overlap=5, loop=True, match_color=False)
    last = painter.guides[-1]
    assert len(video) == take.plan.filmed.frames == 48
    assert np.array_equal(last.video[-5:], video[:5]) and not last.mask[-5:].any()


def test_a_subject_that_moves_is_not_left_behind_in_a_plate():
    walker = subject(position=(0, 0, 3), size=(0.5, 0.5, 0.5))
    shot = directed(
        moves.MoveSubject(subject=walker.name, right=1.2), subjects=[walker], width=96, height=64, frames=17
    )
    photo, depth = np.full((64, 96, 3), 60, np.uint8), np.full((64, 96), 8, np.float32)
    photo[26:38, 42:54], depth[26:38, 42:54] = 250, 3
    plan = planned(shot, scene=Scene(photo, depth), window=9, match_color=False)
    video, take = whole(
        LongTake.start(plan), lambda guide: np.where(guide.control.mask[..., None], np.uint8(60), guide.control.video)
    )
    assert take.memory.plates and all((plate.image[plate.depth > 0] < 100).all() for plate in take.memory.plates)
    assert (video[-1, :, :70] < 100).all() and (video[-1, :, 70:] > 200).any()


def test_plates_stop_growing_and_a_note_says_so(monkeypatch):
    monkeypatch.setattr(memory, "MOST_PLATES", 3)
    _, take, _ = filmed(panning(120), depth_model=False, window=9)
    assert len(take.memory.plates) == 3 and memory.FORGETS in take.notes


def test_a_windows_scene_warps_as_the_memory_does():
    plan = planned(panning(), window=13)
    take, _ = next(film(LongTake.start(plan), Painter(plan).paint))
    _, drawn, guide = take.next_window()
    view = Reprojector(take.window_scene(), drawn.shot).view(6)
    both = ~view.holes & ~guide.mask[6]
    assert both.mean() > 0.7 and psnr(view.color[both], guide.video[6][both]) > 25


def test_a_video_keeps_its_own_time_in_every_window():
    source = Shot.still(*SIZE, 17, focal_length=28)
    footage = np.stack([np.full((64, 96, 3), 40 + 10 * frame, np.uint8) for frame in range(17)])
    scene, _ = video_scene(footage, np.full((17, 8, 12), 4, np.float32), source, np.ones((17, 8, 12), bool))
    plan = planned(panning(20, 17), scene=scene, window=9, match_color=False)
    video, _ = whole(
        LongTake.start(plan),
        lambda guide: np.where(guide.control.mask[..., None], np.uint8(guide.number), guide.control.video),
    )
    assert np.array_equal(video[:, 32, 20], footage[:, 32, 20])
    assert video[-1, 32, 68, 0] < 2  # an early window painted this, and it was kept


def test_the_first_window_is_the_photos_own_reprojection():
    shot = panning(20, 9)
    scene = room_scene(shot)
    guide, (warp, holes) = (
        LongTake.start(planned(shot)).next_window().control,
        reproject(scene.image, scene.depth, shot),
    )
    assert np.array_equal(guide.video[1:][~guide.mask[1:]], warp[1:][~guide.mask[1:]]) and guide.mask[holes].all()
