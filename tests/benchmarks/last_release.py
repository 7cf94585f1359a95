"""This version against the first release at 832x480x81, and the memory that `gtl render` takes for a 4K photo.

GTL_RELEASE names a checkout of that release. Without it, one is made from the git history. Each version runs in its
own process, so that neither finds memory that the other has freed, and they take turns.
"""

import os
import subprocess
import sys
import tempfile
import zipfile
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np
from filmed import motorcycle
from measuring import resident_memory, row
from PIL import Image
from shots import directed
from staging import SIZE, orbit, rack_focus, street

from gtl_core import moves, save_shot

ROOT = Path(__file__).resolve().parents[2]
RELEASE = "c7084a8"
JOBS = "warp", "depth of field, three subjects", "bokeh, to 16 px", "cube grid", "a bokeh training example"
ROUNDS = 7
UHD = 3840, 2160


def release_checkout(folder):
    if named := os.environ.get("GTL_RELEASE"):
        return Path(named).resolve()
    archive = folder / "release.zip"
    subprocess.run(["git", "archive", "--output", archive, RELEASE, "gtl_core"], cwd=ROOT, check=True)
    with zipfile.ZipFile(archive) as files:
        files.extractall(folder / "release")
    return folder / "release"


def write_inputs(folder):
    photo, depth = motorcycle((SIZE["width"], SIZE["height"]))
    np.save(folder / "photo.npy", photo)
    np.save(folder / "depth.npy", depth)
    rack = rack_focus(depth)
    # As the trainer augments a clip: the far plane is blurred by three quarters of 2% of the width, on average.
    example = replace(street(), focus_distance=rack.focus_distance, bokeh_strength=rack.bokeh_strength * 12.5 / 16)
    for name, shot in {"orbit": orbit(), "street": street(), "rack": rack, "example": example}.items():
        save_shot(shot, folder / f"{name}.json")


@contextmanager
def timer(checkout, folder):
    """Yields a function that runs a job in this checkout, and gives its seconds on the clock and on the CPU."""
    command = [sys.executable, Path(__file__).with_name("release_jobs.py"), folder]
    environment = os.environ | {"PYTHONPATH": str(checkout), "PYTHONDONTWRITEBYTECODE": "1"}
    with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as worker:
        assert Path(worker.stdout.readline().strip()) == checkout, "another gtl_core was imported"

        def timed(job):
            print(job, file=worker.stdin, flush=True)
            return [float(seconds) for seconds in worker.stdout.readline().split()]

        yield timed


def compare(folder, jobs=JOBS):
    write_inputs(folder)
    row("work", "ours (s)", "the release (s)", "ratio", "ours (CPU s)", "the release (CPU s)", "ratio")
    with timer(ROOT, folder) as ours, timer(release_checkout(folder), folder) as theirs:
        for job in jobs:
            times = [[ours(job), theirs(job)] for _ in range(ROUNDS)]
            (our_clock, our_cpu), (their_clock, their_cpu) = np.median(times, axis=0)
            row(job, our_clock, their_clock, our_clock / their_clock, our_cpu, their_cpu, our_cpu / their_cpu)


def peak_memory(folder):
    photo, depth = motorcycle(UHD)
    Image.fromarray(photo).save(folder / "4k.png", compress_level=1)
    np.save(folder / "4k.npy", depth.astype(np.float32))
    row("gtl render, from a 4K photo", "peak memory (MB)")
    for name, shot in {
        "an orbit at 832x480x81": orbit(),
        "a 3x zoom at 832x480x81": directed(moves.Zoom(focal_length=105), **SIZE),
        "an orbit at 3840x2160x5": orbit(width=UHD[0], height=UHD[1], frames=5),
    }.items():
        save_shot(shot, folder / "shot.json")
        command = [sys.executable, "-m", "gtl_training", "render", "shot.json", "--out", name]
        command += ["--image", "4k.png", "--depth", "4k.npy", "--depth-units", "m"]
        with (
            subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process,
            resident_memory(process.pid) as sizes,
        ):
            assert process.wait() == 0
        row(name, round(max(sizes)))


def run():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        compare(folder)
        peak_memory(folder)
