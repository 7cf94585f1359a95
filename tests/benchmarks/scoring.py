"""The figures in docs/evaluation.md.

Scores reprojections of a photograph with measured depth, whose true camera is known, at 832x480 and 81 frames.
`PYTHONPATH=tests python tests/benchmarks/scoring.py OUT` instead downloads SAM2 tiny, and scores its masks against the
true ones of a ray-cast clip.
"""

import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from filmed import backwards, in_a_room, motorcycle, moved, reprojected

from gtl_core import BoxTrack, moves
from gtl_core.formats.video import write_video
from gtl_core.geometry import poses
from gtl_core.scoring.score import score_camera
from gtl_training.cli import main as gtl
from gtl_training.clips import ClipInfo, write_clip
from gtl_training.synthesis.random_shots import PRESETS
from gtl_training.synthesis.synth import random_footage

SIZE, FRAMES = (832, 480), 81
MOVES = {"orbit": moves.Orbit(degrees=20), "pan": moves.Pan(degrees=20), "dolly": moves.Dolly(metres=1)}


def cameras():
    for name, move in MOVES.items():
        shot = moved(move, frames=FRAMES, size=SIZE, focal_length=35)
        video, depth = reprojected(shot), motorcycle(SIZE)[1][None]
        start = time.process_time()
        score = score_camera(video, shot, depth)
        print(f"{name}: {score.verdict}", *score.summary()[:2], f"{time.process_time() - start:.0f} s", flush=True)
        reverse = replace(score, asked=backwards(shot))
        print(f"  against the reversed shot: {reverse.verdict.grade}.", *reverse.summary()[:2])


def rooms():
    """True videos with random moves and subjects, so all their error is the scorer's own."""
    for preset in (PRESETS["miniature"], replace(PRESETS["wan"], width=320, height=184, frames=25)):
        clips = (random_footage(preset, 5, index) for index in range(12))
        scores = [score_camera(clip.video, clip.shot, clip.depth[:1]) for clip in clips]
        errors = np.array([(score.rotation_error, score.translation_error) for score in scores])
        print(f"{preset.width}x{preset.height}: median {np.median(errors, 0).round(2)}, worst {errors.max(0).round(2)}")
        for score, error in zip(scores, errors.round(2), strict=True):
            if not score.verdict.obeyed:
                print(f"  {score.verdict.grade}: {error}")


def masks(out):
    def block_going(to):
        path = poses.pose(poses.from_pan_tilt_roll((200, 0, 0)), np.linspace((0, 0.2, 3), (to, 0.2, 3), 3))
        return in_a_room(replace(moved(frames=3, size=(512, 288)), objects=(BoxTrack(path, (0.8, 1, 0.6)),)))

    truth = block_going(0.5)
    write_clip(out / "clip", truth.video, truth.shot, ClipInfo(), masks=truth.masks)
    for name, take in (("obeys", truth), ("opposite", block_going(-0.5))):
        write_video(take.video, out / "takes" / f"{name}.mp4", 16)
        both, either = ((join(take.masks, truth.masks)).sum(axis=(1, 2)) for join in (np.minimum, np.maximum))
        print(f"{name}: the true masks give {(both / either).mean():.3f}")
    gtl(["eval", str(out / "takes"), str(out / "clip"), "--out", str(out / "report"), "--use", "sam2"])


def run():
    cameras()
    rooms()


if __name__ == "__main__":
    masks(Path(sys.argv[1]))
