"""Shooting a video again: how true it is on ray-cast rooms and on 7-Scenes, and its time against a photo's warp."""

from dataclasses import replace
from functools import partial

import cv2
import numpy as np
from filmed import motorcycle
from measuring import SAMPLES, in_turns, row
from seven_scenes import seven_scenes
from shots import directed, psnr, subject

from gtl_core import Scene, Shot, moves, reproject, reshoot
from gtl_core.render.warp.fill import filled_views
from gtl_core.render.warp.reprojection import Reprojector
from gtl_training.synthesis.random_shots import PRESETS
from gtl_training.synthesis.synth import film

ROOMS, FRAMES = 4, 17


def room(seed):
    """A truck of 1.6 m past three things that stand and one that walks, and the same from 15° further round."""
    side = (-1) ** seed
    standing = [subject(str(x), (x, 0.4, 4 + x / 2), (0.6, 1.2, 0.6)) for x in (-1.2, 0.1, 1.3)]
    both = directed(
        moves.Truck(metres=1.6 * side, easing="linear"),
        moves.MoveSubject(right=-1.2 * side, easing="linear"),
        subjects=[subject(position=(1.2 * side, 0.2, 2.8), size=(0.5, 1.5, 0.4)), *standing],
        frames=FRAMES,
        focal_length=28,
    )
    new = moves.Orbit(degrees=15 * side, distance=3.5).apply(Shot.still(416, 240, 2)).camera_to_world[1]
    # One clip holds both cameras, so that they film the same room.
    both = both.cut(np.tile(np.arange(FRAMES), 2))
    both = replace(
        both, camera_to_world=np.concatenate([both.camera_to_world[:FRAMES], both.camera_to_world[:FRAMES] @ new])
    )
    clip = film(both, replace(PRESETS["wan"], props=0, wavelengths=(0.25, 0.9), waves=12), np.random.default_rng(seed))
    cameras = replace(both, objects=())
    source, shot = cameras.cut(range(FRAMES)), cameras.cut(range(FRAMES, 2 * FRAMES))
    return (
        clip.video[:FRAMES],
        clip.depth[:FRAMES].astype(np.float32),
        source,
        shot,
        clip.video[FRAMES:],
        clip.masks[FRAMES:],
    )


def alone(photo, depth, source, frame, shot, its_frame):
    pair = replace(
        source.cut([frame, frame]), camera_to_world=[source.camera_to_world[frame], shot.camera_to_world[its_frame]]
    )
    return [each[1] for each in reproject(photo, depth, pair)]


def flow_between(one, other):
    greys = (cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY) for picture in (one, other))
    return cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM).calc(*greys, None)


def rooms():
    row(
        "room",
        "kept pixels wrong",
        "holes, of each frame's alone",
        "background's slide with ±10% depth, worst frame (px)",
    )
    for seed in range(ROOMS):
        video, depth, source, shot, truth, masks = room(seed)
        again, holes = reshoot(video, depth, source, shot)
        wrong = np.abs(again.astype(int) - truth).max(axis=-1) > 40
        holes_alone = np.mean([alone(video[t], depth[t], source, t, shot, t)[1] for t in range(FRAMES)])

        flicker = np.random.default_rng(seed).uniform(0.9, 1.1, (FRAMES, 1, 1))
        again, flicker_holes = reshoot(video, depth * flicker, source, shot)
        slides = [
            np.median(
                np.linalg.norm(flow_between(true, np.where(hole[..., None], true, ours)), axis=-1)[~hole & (mask != 1)]
            )
            for true, ours, hole, mask in zip(truth, again, flicker_holes, masks, strict=True)
        ]
        row(seed, f"{wrong[~holes].mean():.1%}", f"{holes.mean() / holes_alone:.0%}", float(max(slides)))


def held_out_frames(photos, depth, whole):
    source, held_out, truth = whole.cut(range(0, 40, 2)), whole.cut(range(1, 41, 2)), photos[1::2]
    together = zip(*reshoot(photos[:-1:2], depth[:-1:2], source, held_out), strict=True)
    each_alone = [alone(photos[2 * t], depth[2 * t], source, t, held_out, t) for t in range(20)]
    row("7-Scenes, every other frame held out", "dB", "coverage")
    for name, frames in (("from the frame before it", each_alone), ("from all", together)):
        scores = [
            (psnr(ours[~holes], true[~holes]), 1 - holes.mean())
            for (ours, holes), true in zip(frames, truth, strict=True)
        ]
        row(name, *np.mean(scores, axis=0).tolist())


def speed():
    """The motorcycle, filmed by a truck, is shot again with an orbit on top."""
    photo, depth = motorcycle((832, 480))
    source = directed(moves.Truck(metres=0.2), width=832, height=480, frames=81)
    views = list(filled_views(Reprojector(Scene(photo, depth, thickness=0), source)))
    video, depths = np.stack([view.color for view in views]), np.stack([view.depth for view in views])
    shot = moves.Orbit(degrees=20, distance=3).apply(source)
    again, photo_only = in_turns(
        partial(reshoot, video, depths, source, shot), partial(reproject, photo, depth, shot), rounds=2
    )
    row("832x480x81: a video, and a photo (s)", again, photo_only, f"{again / photo_only:.1f} times")


def run():
    rooms()
    if SAMPLES.is_dir():
        photos, depth, shot = seven_scenes(SAMPLES)
        held_out_frames(photos, depth, shot)
    speed()
