"""The figures in docs/labelling.md: python tests/benchmarks/labelling.py SAMPLES OUT

SAMPLES holds 7scenes/ (frame-N.color.jpg, .depth.png and .pose.txt, a fifth of a second apart) and juggle.mp4.
It needs the extras colmap and people.
"""

import sys
import time
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from gtl_core import metrics
from gtl_core.geometry import poses
from gtl_training.cli import main as gtl
from gtl_training.clips import find_clips


def labelled(source, out, *options):
    start = time.perf_counter()
    assert gtl(["label", str(source), "--out", str(out), *options]) == 0
    return find_clips(out), time.perf_counter() - start


def cameras(source, out):
    truth = np.stack([np.loadtxt(path) for path in sorted(source.glob("*.pose.txt"))])
    for route in ("geometric", "tracks"):
        [clip], seconds = labelled(
            source, out / route, "--source-fps=5", f"--frames={len(truth)}", f"--cameras={route}"
        )
        path = clip.shot().camera_to_world
        translation, rotation = (
            metrics.camera_translation_error(path, truth),
            metrics.camera_rotation_error(path, truth),
        )
        print(f"{route}: Eq. 3 = {translation:.2f}, Eq. 4 = {rotation:.2f}°, in {seconds:.0f} s")


def torsos(source, out):
    clips, seconds = labelled(source, out / "people", "--people")
    for clip in clips:
        [box] = clip.shot().objects
        seen = poses.invert(clip.shot().camera_to_world) @ box.object_to_world
        turns = Rotation.from_matrix(seen[:, :3, :3])
        turn = np.degrees((turns[1:] * turns[:-1].inv()).magnitude()).max()
        step = np.linalg.norm(np.diff(seen[:, :3, 3], axis=0), axis=1).max()
        print(
            f"{clip.folder.name}: {box.size.round(2)} m in {box.present.sum()} of {len(seen)} frames; at most "
            f"{turn:.1f}° and {100 * step:.1f} cm between frames; {seconds / len(clips):.0f} s"
        )


if __name__ == "__main__":
    samples, out = map(Path, sys.argv[1:])
    cameras(samples / "7scenes", out)
    torsos(samples / "juggle.mp4", out)
