"""Shooting a video again, against ray-cast truth and real footage."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest
from filmed import in_a_room
from seven_scenes import seven_scenes
from shots import directed, psnr, subject

from gtl_core import InputError, moves, render_take, reproject, reshoot
from gtl_core.geometry import lens
from gtl_core.guidance.drawing import start_image
from gtl_core.render.warp.plate_warp import PlateWarp
from gtl_core.render.warp.reprojection import Reprojector
from gtl_core.scene.outlined import outlined
from gtl_core.scene.plate import Plate
from gtl_core.scene.video import video_scene
from gtl_core.shot.moves.source import Retime, Stabilise

FRAMES = 9
SOURCE = directed(
    moves.Truck(metres=1.2, easing="linear"),
    moves.MoveSubject(right=-1.4, easing="linear"),
    subjects=[subject(position=(1.3, 0.2, 2.8), size=(0.5, 1.2, 0.4))],
    width=256,
    height=144,
    frames=FRAMES,
    focal_length=28,
)
CAMERA = replace(SOURCE, objects=())


@cache
def filmed():
    clip = in_a_room(SOURCE)
    return clip.video, clip.depth.astype(np.float32), clip.masks > 0


def test_the_source_camera_gives_the_video_back():
    video, depth, _ = filmed()
    again, holes = reshoot(video, depth, CAMERA, CAMERA)
    assert not holes.any() and np.array_equal(again, video)


def test_what_moves_is_found_and_what_stands_still_is_not():
    video, depth, masks = filmed()
    recording = video_scene(video, depth, CAMERA)[0].recording
    for number in (0, 4, 8):
        moving = cv2.resize(recording.moving(number).view(np.uint8), (256, 144), interpolation=cv2.INTER_NEAREST) > 0
        near_subject = cv2.dilate(masks[number].view(np.uint8), np.ones((13, 13), np.uint8)) > 0
        assert moving[masks[number]].mean() > 0.99 and moving[~near_subject].mean() < 0.01


@pytest.mark.parametrize("given_masks", [False, True])
def test_frames_fill_each_others_holes_and_leave_no_ghost(given_masks):
    video, depth, masks = filmed()
    locked = Stabilise(mode="lock off", crop=0).apply(SOURCE)
    truth = replace(locked, objects=())
    scene = video_scene(video, depth, CAMERA, masks if given_masks else None)[0]
    views = list(Reprojector(scene, truth))
    assert np.array_equal(views[4].color, video[4])
    for frame in (0, 8):
        pair = replace(CAMERA.cut([frame, 4]))
        alone = reproject(video[frame], depth[frame], pair)[1][1]
        assert views[frame].holes.mean() < 0.6 * alone.mean()
        # The middle frame has this very camera. Only where the subject is, in either, may the two differ.
        x = lens.project(CAMERA.intrinsics[0], SOURCE.objects[0].centres[frame] - (0.6, 0, 0))[0]
        background = ~views[frame].holes & ~masks[4] & (np.abs(np.arange(256) - x) > 32)
        assert np.mean(np.abs(views[frame].depth / depth[4] - 1)[background] > 0.1) < 0.01
        assert psnr(views[frame].color[background], video[4][background]) > 28
        assert np.mean(views[frame].depth[masks[4] & ~views[frame].holes] > 3.2) > 0.98


def test_a_thing_that_only_sways_is_not_lent_to_other_frames():
    """Its middle is alike in all frames, and its depth wanders as a network's does."""
    wall = np.random.default_rng(0).integers(120, 255, (9, 16, 3), np.uint8).repeat(16, 0).repeat(16, 1)
    video, depth = np.stack([wall] * FRAMES), np.full((FRAMES, 144, 256), 8, np.float32)
    for frame, left in enumerate(100 + 3 * np.abs(np.arange(FRAMES) - 4)):
        video[frame, 20:120, left : left + 60], depth[frame, 20:120, left : left + 60] = 10, 2 + 0.1 * (frame % 2)
    tripod = CAMERA.cut([0] * FRAMES)
    again, holes = reshoot(video, depth, tripod, moves.Truck(metres=0.4, end=0).apply(tripod), thickness=0)
    assert (again[:, 70].max(axis=-1) < 60).sum(axis=1) == pytest.approx([60] * FRAMES, abs=2) and holes.any()


def test_a_networks_ramps_are_snapped_to_the_pictures_edges():
    picture, inverse = np.full((200, 400, 3), 200, np.uint8), np.full((200, 400), 1 / 8, np.float32)
    picture[40:160, 150:250], inverse[38:162, 148:252] = 30, 1 / 2
    depth = outlined(Plate(picture, 1 / cv2.GaussianBlur(inverse, (0, 0), 2), CAMERA.intrinsics[0], np.eye(4))).depth
    assert depth[100] == pytest.approx(np.where(picture[100, :, 0] < 100, 2, 8), rel=0.15)


def test_flickering_depth_is_aligned_and_its_scale_comes_from_the_parallax():
    video, depth, _ = filmed()
    flicker = 1.12 * np.random.default_rng(0).uniform(0.9, 1.1, FRAMES)
    scene, notes = video_scene(video, depth * flicker[:, None, None], CAMERA)
    assert scene.recording.depth_scales * flicker == pytest.approx(1, abs=0.012)
    assert len(notes) == 1 and "Scaled the frames' depth" in notes[0]


def test_a_wrong_source_camera_is_flagged():
    with pytest.warns(UserWarning, match="doubtful.*check its lens, frames and units"):
        reshoot(*filmed()[:2], CAMERA.cut([0] * FRAMES), CAMERA.cut([0]))


@pytest.mark.parametrize("unit", [0.5, 3])
def test_depth_is_scaled_to_a_source_camera_in_other_units(unit):
    scene, notes = video_scene(*filmed()[:2], CAMERA.scaled(unit))
    assert scene.recording.depth_scales == pytest.approx(unit, rel=0.02) and len(notes) == 1


def test_frozen_the_subject_stands_still_while_the_camera_goes_on():
    video, depth, _ = filmed()
    scene = video_scene(video, depth, CAMERA)[0]
    frozen = Retime(speed=0, camera="goes on").apply(CAMERA)
    assert all(np.array_equal(frame, video[0]) for frame in scene.source_pictures(frozen))
    view, alone = Reprojector(scene, frozen).view(4), PlateWarp(scene.recording.plate(0), CAMERA).view(4)
    assert np.array_equal(view.color[~alone.holes], alone.color[~alone.holes]) and not scene.keeps_time(frozen)

    backwards = Retime(speed=-1).apply(CAMERA)
    assert np.array_equal(start_image(scene, backwards), video[-1])
    assert np.array_equal(render_take(scene, backwards, shutter_angle=0), video[::-1])


def test_a_shot_of_another_length_and_maps_that_do_not_fit_are_named():
    video, depth, _ = filmed()
    scene = video_scene(video, depth, CAMERA)[0]
    assert scene.notes_for(CAMERA) == [] and "are spread over" in scene.notes_for(CAMERA.resampled(30))[0]
    with pytest.raises(InputError, match="9 frames, but depth has 1"):
        reshoot(video, depth[:1], CAMERA, CAMERA)


def test_held_out_kinect_frames_come_out_better_than_from_their_nearest_frame(shared_samples):
    photos, depth, whole = seven_scenes(shared_samples, range(0, 72, 6))
    photos, depth, whole = photos[:, ::2, ::2], depth[:, ::2, ::2], whole.resized(320, 240)
    video, holes = reshoot(photos[::2], depth[::2], whole.cut(range(0, 12, 2)), whole.cut(range(1, 12, 2)))
    gains = []
    for frame, truth in enumerate(photos[1:-1:2]):
        alone, its_holes = (
            each[1] for each in reproject(photos[2 * frame], depth[2 * frame], whole.cut([2 * frame, 2 * frame + 1]))
        )
        assert holes[frame].mean() < its_holes.mean()
        gains.append(
            psnr(video[frame][~holes[frame]], truth[~holes[frame]]) - psnr(alone[~its_holes], truth[~its_holes])
        )
    assert np.mean(gains) > 0


def test_a_clip_is_read_in_its_order_however_many_frames_lend_to_each(monkeypatch):
    """A file gives a frame out of its turn only by decoding up to hundreds of others."""
    monkeypatch.setattr("gtl_core.render.warp.shared.KEPT_PLATES", 2)
    video, depth, _ = filmed()
    read = []

    class Watched(list):
        def __getitem__(self, number):
            read.append(number)
            return super().__getitem__(number)

    scene = video_scene(Watched(video), depth, CAMERA)[0]
    views = iter(Reprojector(scene, moves.Orbit(degrees=15, start=0, end=0).apply(CAMERA)))
    next(views)
    for frame in range(1, FRAMES):
        read.clear()
        next(views)
        assert read and np.abs(np.array(read) - frame).max() <= 1
