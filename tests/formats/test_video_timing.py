"""A flash and a beep that belong together stay together, however the file keeps its time and its tracks."""

import struct
from fractions import Fraction

import av
import numpy as np
import pytest
from numpy.testing import assert_array_equal

from gtl_core.formats.footage import Clock, Footage
from gtl_core.formats.sound import copy_sound
from gtl_core.formats.spool import Chosen
from gtl_core.formats.video import read_video, write_video

RATE = 16_000
EVEN = np.arange(40) / 20
SLOWING = np.concatenate([np.arange(23) / 20, [1.25, 1.5, 1.75, 1.95]])
FLASH = 1.0  # s after the first picture


def record(path, times=EVEN, first_picture=0.0, tracks=(((0, 2),),)):
    """Each track is a list of the spans that it has sound for, on the file's clock. The last has the beep."""
    with av.open(str(path), "w") as container:
        video = container.add_stream("libx264", 20, {"bf": "0"})
        video.width, video.height, video.time_base = 64, 48, Fraction(1, 1000)
        sounds = [container.add_stream("aac", RATE, layout="mono") for _ in tracks]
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


def without_decoder(path):
    """Renames the first track's codec to that of an iPhone's spatial sound."""
    path.write_bytes(path.read_bytes().replace(b"mp4a", b"apac", 1).replace(b"esds", b"free", 1))
    return path


def flash_and_beep(path):
    """In seconds, as a player that follows the time stamps gives them."""
    with av.open(str(path)) as container:
        flash = next(frame.time for frame in container.decode(video=0) if frame.to_ndarray(format="gray").mean() > 150)
    with av.open(str(path)) as container:
        frame = next(frame for frame in container.decode(audio=0) if np.abs(frame.to_ndarray()).max() > 0.3)
        return flash, frame.time + np.argmax(np.abs(frame.to_ndarray()[0]) > 0.3) / frame.rate


def copied(source):
    pictures, clock = Footage(source).spooled()
    write_video(Chosen(pictures, clock.numbers), take := source.with_name("take.mp4"), clock.fps)
    return take, copy_sound(source, take)


RECORDINGS = {
    "plain": lambda folder: record(folder / "a.mp4"),
    "late sound": lambda folder: record(folder / "a.mp4", tracks=[[(0.5, 2)]]),
    "early sound": lambda folder: record(folder / "a.mkv", first_picture=0.7, tracks=[[(0, 4)]]),
    "a clock that starts late": lambda folder: record(folder / "a.ts", first_picture=10, tracks=[[(10.3, 12)]]),
    "a gap in the sound": lambda folder: record(folder / "a.mkv", tracks=[[(0, 0.3), (0.7, 2)]]),
    "a rate that falls": lambda folder: record(folder / "a.mp4", SLOWING),
    "a rate that rises": lambda folder: record(folder / "a.mkv", np.concatenate([[0, 0.25, 0.5], EVEN[15:]])),
    "two tracks": lambda folder: without_decoder(record(folder / "a.mp4", tracks=[[(0, 2)]] * 2)),
}


@pytest.mark.parametrize("kind", RECORDINGS)
def test_the_flash_and_the_beep_stay_together(tmp_path, kind):
    take, notes = copied(RECORDINGS[kind](tmp_path))
    assert not notes and flash_and_beep(take) == pytest.approx((FLASH, FLASH), abs=0.012)
    with av.open(str(take)) as container:
        assert container.duration / av.time_base == pytest.approx(2, abs=0.03)


def test_a_sound_with_no_decoder_leaves_the_pictures_and_says_so(tmp_path):
    take, [note] = copied(without_decoder(record(tmp_path / "a.mp4")))
    assert "codec that is not read" in note and len(read_video(take)) == len(EVEN)


def test_a_clock_that_only_jitters_keeps_each_frame_once():
    times = np.arange(300) / 29.97 + np.random.default_rng(0).uniform(-0.012, 0.012, 300)
    clock = Clock.of(times - times[0], 29.97)
    assert clock.fps == 29.97
    assert_array_equal(clock.numbers, np.arange(300))


def test_an_uneven_clock_in_whole_milliseconds_loses_no_frame():
    frames = np.concatenate([np.arange(200), np.arange(200, 300, 4)])
    clock = Clock.of((frames / 30).round(3), 22.7)
    assert clock.fps == pytest.approx(30, abs=0.01)
    assert_array_equal(clock.numbers[frames], np.arange(len(frames)))


@pytest.mark.parametrize("swapped", [False, True])
@pytest.mark.parametrize("signs", [(1, 1), (-1, 1), (1, -1), (-1, -1)])
def test_each_display_matrix_puts_the_pixels_where_the_mp4_standard_says(tmp_path, signs, swapped):
    picture = np.random.default_rng(0).integers(0, 256, (16, 24, 3), np.uint8)
    write_video([picture] * 2, path := tmp_path / "a.mp4", 16, lossless=True)
    matrix = np.diag(signs)[:: -1 if swapped else 1]  # a pixel (x, y), as a row, is multiplied by it
    (a, b), (c, d) = matrix << 16
    content = bytearray(path.read_bytes())
    struct.pack_into(">5i", content, content.rindex(b"tkhd") + 44, a, b, 0, c, d)
    path.write_bytes(content)
    rows, columns = np.indices(picture.shape[:2]).reshape(2, -1)
    shown = np.column_stack([columns, rows]) @ matrix
    x, y = (shown - shown.min(axis=0)).T
    video = read_video(path)
    assert video.shape == ((2, 24, 16, 3) if swapped else (2, 16, 24, 3))
    assert_array_equal(video[1, y, x], picture[rows, columns])
