"""A finished take by whole commands, against DepthFlow's, and how a take's cost grows with its pixels.

DEPTHFLOW names DepthFlow's command, in an environment of its own: `pip install depthflow`.
"""

import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
from filmed import motorcycle
from measuring import resident_memory, row, seconds

from gtl_core import Plan, Scene, moves, save_shot
from gtl_core.render.take import Take
from gtl_core.scene.layers.model import layers_of

FPS, SECONDS = 24, 5
PARALLAX = 0.05  # of the width, between the nearest and the farthest things


def inputs(size):
    photo, depth = motorcycle((640, 360))
    ramped = cv2.GaussianBlur(1 / depth, (0, 0), 1.2)  # as a network gives it
    return cv2.resize(photo, size, interpolation=cv2.INTER_CUBIC), 1 / cv2.resize(ramped, size)


def orbit(depth, size, frames, parallax=PARALLAX):
    far, near = np.percentile(1 / depth[::8, ::8], (2, 98))
    pivot = float(2 / (near + far))
    degrees = float(np.degrees(parallax * 36 / 35 / (near - far) / pivot))
    move = moves.Orbit(degrees=degrees, distance=pivot)
    return Plan(width=size[0], height=size[1], fps=FPS, frames=frames, moves=[move]).bake()


def timed(command, **environment):
    """Seconds, seconds of the processor, and peak MB of the command's own process."""
    start, before = time.perf_counter(), os.times()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(list(map(str, command)), env=os.environ | environment, **quiet)
    with resident_memory(process.pid) as sizes:
        if process.wait():
            raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4]), round(max(sizes))


def ours(folder, size):
    photo, depth = inputs(size)
    cv2.imwrite(str(folder / "photo.png"), photo[..., ::-1])
    cv2.imwrite(str(folder / "depth.png"), cv2.normalize(1 / depth, None, 0, 255, cv2.NORM_MINMAX, cv2.CV_8U))
    np.save(folder / "depth.npy", depth)
    save_shot(orbit(depth, size, FPS * SECONDS), folder / "shot.json")
    scene = ["--image", folder / "photo.png", "--depth", folder / "depth.npy", "--depth-units", "m"]
    return [
        sys.executable,
        "-m",
        "gtl_training",
        "render",
        folder / "shot.json",
        *scene,
        "--only",
        "take",
        "--out",
        folder / "take",
    ]


def commands(folder):
    row("five seconds at 24 fps", "seconds", "of the processor", "peak MB")
    row("gtl render, 1920x1080", *timed(ours(folder, (1920, 1080))))
    command = ours(folder, (1280, 720))
    row("gtl render, 1280x720, the middle of three", *(own := sorted(timed(command) for _ in range(3))[1]))
    if "DEPTHFLOW" not in os.environ:
        print("Set DEPTHFLOW to DepthFlow's command to compare with it.")
        return
    pictures = ["input", "-i", folder / "photo.png", "-d", folder / "depth.png"]
    parallax = ["state", "--offset", 0.64, 0]  # as much as our last frame's
    video = ["main", "-w", 1280, "-h", 720, "-f", FPS, "-t", SECONDS, "-o", folder / "theirs.mp4"]
    row(
        "DepthFlow, 1280x720",
        *(theirs := timed([os.environ["DEPTHFLOW"], *pictures, *parallax, *video], WINDOW_BACKEND="headless")),
    )
    row("DepthFlow over ours", theirs[0] / own[0], theirs[1] / own[1], "")


def milliseconds_a_frame(scene, shot, shutter_angle):
    """Of the processor, once the scene is prepared."""
    next(frames := iter(Take(scene, shot, shutter_angle)))
    start = time.process_time()
    count = sum(1 for _ in frames)
    return 1000 * (time.process_time() - start) / count


def run():
    with TemporaryDirectory() as folder:
        commands(Path(folder))
    row("a fast orbit: ms of the processor a frame", "sharp", "with motion blur")
    for size in ((832, 480), (1280, 720), (1920, 1080), (3840, 2160)):
        scene = Scene(*inputs(size))
        shot = orbit(scene.depth, size, 9, 2 * PARALLAX)
        row("{}x{}".format(*size), *(round(milliseconds_a_frame(scene, shot, angle)) for angle in (0, 180)))
    row("seconds to prepare a 12 MP photo", seconds(partial(layers_of, Scene(*inputs((4620, 2600))))))


if __name__ == "__main__":
    run()
