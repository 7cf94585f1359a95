"""Long shots: how much of the scene is remembered, how the miniature follows one, and the memory that they take."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import miniature_pan
from measuring import resident_memory, row
from painted_room import filmed, orbit_and_back, pan_and_back, remembered_share
from PIL import Image
from skimage import data

from gtl_core import save_shot
from gtl_core.formats.video import read_video

SIZE, FRAMES = (320, 192), 193
PHOTO = data.astronaut()[:301, :415]


def remembering():
    row("Shot", "With a depth model", "With none", "With no memory")
    for name, make, shift_in in (
        ("90° pan and back", pan_and_back, "depth"),
        ("120° orbit and back", orbit_and_back, "inverse depth"),
    ):
        shot = make(SIZE, FRAMES)
        ways = {"shift_in": shift_in}, {"depth_model": False}, {"guide": "none"}
        row(name, *(f"{remembered_share(shot, filmed(shot, **way)[0]):.1%}" for way in ways))


def generate(folder, shot, *flags):
    """Runs `gtl generate` on the miniature, and returns its peak memory in MB."""
    Image.fromarray(PHOTO).save(folder / "photo.png")
    save_shot(shot, folder / "shot.json")
    files = "--image", folder / "photo.png", "--shot", folder / "shot.json", "--out", folder / "take.mp4"
    command = sys.executable, "-m", "gtl_training", "generate", "--model", "miniature", "--plane", 4, *files, *flags
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    with resident_memory(process.pid) as sizes:
        assert process.wait() == 0
    return max(sizes)


def following(folder):
    generate(folder, miniature_pan.SHOT, "--frames", miniature_pan.SHOT.frames)
    row("Steps with the right sign", "Last frame over the middle one, dB", "Seams over other steps")
    row(*miniature_pan.measured(read_video(folder / "take.mp4"), PHOTO))


def streaming(folder):
    row("Frames", "Peak memory, MB", "The frames alone, MB")
    for frames in (201, 1001):
        flags = "--width", SIZE[0], "--height", SIZE[1], "--frames", frames, "--window", 81, "--steps", 1, "--cfg", 1
        peak = generate(folder, pan_and_back(SIZE, frames), *flags)
        row(frames, round(peak), round(frames * SIZE[0] * SIZE[1] * 3 / 2**20))


def run():
    remembering()
    with TemporaryDirectory() as folder:
        following(Path(folder))
        streaming(Path(folder))
