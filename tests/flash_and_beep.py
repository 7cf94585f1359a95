"""A video with a flash and a beep that belong together."""

from fractions import Fraction

import av
import numpy as np

from gtl_core.formats.sound import AAC

RATE = 16_000
EVEN = np.arange(40) / 20
FLASH = 1.0  # s after the first picture


def record(path, times=EVEN, first_picture=0.0, tracks=(((0, 2),),)):
    """Each track is a list of the spans that it has sound for, on the file's clock. The last has the beep."""
    with av.open(str(path), "w") as container:
        video = container.add_stream("libx264", 20, {"bf": "0"})
        video.codec_context.width, video.codec_context.height, video.time_base = 64, 48, Fraction(1, 1000)
        sounds = [container.add_stream("aac", RATE, AAC, layout="mono") for _ in tracks]
        for time in times:
            frame = av.VideoFrame.from_ndarray(np.full((48, 64, 3), 255 if time == FLASH else 30, np.uint8), "rgb24")
            frame.pts, frame.time_base = round((first_picture + time) * 1000), Fraction(1, 1000)
            container.mux(video.encode(frame))
        container.mux(video.encode())
        for sound, spans in zip(sounds, tracks, strict=True):
            for start in (start for begin, end in spans for start in range(int(begin * RATE), int(end * RATE), 1024)):
                late = (start + np.arange(1024)) / RATE - first_picture - FLASH
                wave = np.sin(2 * np.pi * 880 * late) * (late >= 0) * (late < 0.1) * (sound is sounds[-1])
                frame = av.AudioFrame.from_ndarray(wave[None].astype(np.float32), "fltp", "mono")
                frame.sample_rate, frame.pts, frame.time_base = RATE, start, Fraction(1, RATE)
                container.mux(sound.encode(frame))
            container.mux(sound.encode())
    return path


def flash_and_beep(path):
    """In seconds, as a player that follows the time stamps gives them."""
    with av.open(str(path)) as container:
        flash = next(frame.time for frame in container.decode(video=0) if frame.to_ndarray(format="gray").mean() > 150)
    return flash, beep_of(path)


def beep_of(path):
    with av.open(str(path)) as container:
        frame = next(frame for frame in container.decode(audio=0) if np.abs(frame.to_ndarray()).max() > 0.3)
        return frame.time + np.argmax(np.abs(frame.to_ndarray()[0]) > 0.3) / frame.rate
