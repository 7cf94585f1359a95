"""`gtl film --move stabilise` and its template's nodes, against FFmpeg's vidstab. Both encode alike.

The first clips are juggle.mp4, enlarged to 1080p and shaken. `GTL_HANDHELD` may name a folder of real hand-held clips.
"""

import os
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
from comfy_server import find_comfyui, node, running
from flash_and_beep import beep_of
from measuring import SAMPLES, resident_memory, row
from shaken import enlargement, shake_of, shaken, sharpness_of, tremor

from gtl_core.formats.sound import RATE, copy_sound, has_sound, write_sound
from gtl_core.formats.video import video_frames, write_video
from gtl_core.scene.video import Sound

FRAMES, FPS, SEEDS = 240, 24, (7201, 7202, 7203)
FFMPEG = "ffmpeg", "-y", "-v", "error"
ENCODING = "-c:v", "libx264", "-crf", "14", "-mbtree", "0", "-preset", "veryfast", "-pix_fmt", "yuv420p", "-c:a", "aac"
HEADS = "shake (px)", "of its quarters", "enlarged by", "sharpness", "frames", "sound late (ms)", "s", "CPU s", "MB"


def shaken_clip(path, seed):
    pictures = islice(video_frames(SAMPLES / "clips" / "juggle.mp4"), FRAMES)
    write_video(shaken(pictures, tremor(FRAMES, FPS, seed) * 0.008, (1920, 1080), 0.8), path, FPS)
    times = np.arange(FRAMES * RATE // FPS) / RATE
    write_sound(np.float32([np.sin(5500 * times) * (np.abs(times - 9) < 0.05)]), RATE, path.with_suffix(".wav"))
    copy_sound(Sound(path.with_suffix(".wav")), path)
    return path


def cost_of(*commands, folder=None):
    """Seconds, CPU seconds and the most memory."""
    start, before, most = time.perf_counter(), sum(os.times()[2:4]), 0
    for command in commands:
        with (
            subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process,
            resident_memory(process.pid) as sizes,
        ):
            assert process.wait() == 0
        most = max(most, *sizes)
    return time.perf_counter() - start, sum(os.times()[2:4]) - before, round(most)


def by_vidstab(clip, folder):
    detect = *FFMPEG, "-i", clip, "-vf", "vidstabdetect", "-f", "null", "-"
    transform = *FFMPEG, "-i", clip, "-vf", "vidstabtransform", *ENCODING, "vidstab.mp4"
    return folder / "vidstab.mp4", cost_of(detect, transform, folder=folder)


def smear_of_vidstab(clip, folder):
    """In how many frames it repeats the clip's border, and the further enlargement that would hide that."""
    outlined = "lutyuv=y=235:u=128:v=128,drawbox=t=1:c=black,vidstabtransform"
    cost_of((*FFMPEG, "-i", clip, "-vf", outlined, *ENCODING, "outlined.mp4"), folder=folder)
    needed = []
    for frame in video_frames(folder / "outlined.mp4"):
        middle = (np.array(frame.shape[:2]) - 1) / 2
        from_middle = np.abs(np.argwhere(frame[..., 0] < 128) - middle) / (middle - 1)  # less the outline itself
        needed.append(1 / from_middle.max(axis=1).min(initial=1) - 1)
    return np.count_nonzero(needed), max(needed)


def by_command(clip, folder):
    command = Path(sys.executable).with_name("gtl"), "film", clip, "--move", "stabilise", "--out", folder / "out"
    return folder / "out" / f"{clip.stem}.mp4", cost_of(command)


def by_template(clip, folder):
    """Its memory is the server's rise."""
    (base := folder / "server").mkdir()
    with running(find_comfyui(), base) as comfy, resident_memory(comfy.pid) as sizes:
        os.link(clip, comfy.input / clip.name)
        director = node("GTLDirector", source=node("LoadVideo", file=clip.name), move="stabilise")
        save = node("SaveVideo", video=node("GTLRenderTake", scene=director, shot=director[1])[2], codec="auto")
        server, start = psutil.Process(comfy.pid), time.perf_counter()
        before = sum(server.cpu_times()[:2])
        [file] = comfy.run(save)[save.id]["images"]
        cost = time.perf_counter() - start, sum(server.cpu_times()[:2]) - before, round(max(sizes) - sizes[0])
    return comfy.output / file["subfolder"] / file["filename"], cost


def looked_at(path):
    """Its shake, its length, and every 30th frame."""
    kept = []

    def frames():
        for number, frame in enumerate(video_frames(path)):
            kept.append(frame if number % 30 == 15 else None)
            yield frame

    return shake_of(frames()), len(kept), [frame for frame in kept if frame is not None]


def compare(clip, folder, *ways, beeps=False):
    shake, count, originals = looked_at(clip)
    row(clip.name, *shake, "", "", count)
    for way in ways:
        path, cost = way(clip, folder)
        shake, count, frames = looked_at(path)
        assert has_sound(path) == has_sound(clip)
        pairs = list(zip(frames, originals, strict=False))
        larger = np.median([enlargement(*pair) for pair in pairs]) - 1
        sharpness = np.median([sharpness_of(frame) / sharpness_of(original) for frame, original in pairs])
        late = round(1000 * (beep_of(path) - beep_of(clip))) if beeps else ""
        row(way.__name__.replace("_", " "), *shake, f"{larger:.1%}", f"{sharpness:.0%}", count, late, *cost)
        if way is by_vidstab:
            smeared, more = smear_of_vidstab(clip, folder)
            row(f"without the smear of {smeared} frames", "", "", f"{(1 + larger) * (1 + more) - 1:.1%}")


def ten_times(clip, folder):
    cost_of((*FFMPEG, "-i", clip, "-vf", "scale=640:360", *ENCODING, short := folder / "short.mp4"))
    cost_of((*FFMPEG, "-stream_loop", "9", "-i", short, "-c", "copy", long := folder / "long.mp4"))
    for name, each in (("640x360, by command", short), ("ten times as long", long)):
        row(name, *[""] * 6, *by_command(each, folder)[1])


def run():
    row("", *HEADS)
    with TemporaryDirectory() as name:
        folder = Path(name)
        if SAMPLES.is_dir():
            for seed in SEEDS:
                ways = by_vidstab, by_command, *([by_template] if seed == SEEDS[0] else [])
                compare(clip := shaken_clip(folder / f"shaken-{seed}.mp4", seed), folder, *ways, beeps=True)
            ten_times(clip, folder)
        for clip in sorted(Path(os.environ["GTL_HANDHELD"]).iterdir()) if "GTL_HANDHELD" in os.environ else ():
            compare(clip.resolve(), folder, by_vidstab, by_command)
