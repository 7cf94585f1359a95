"""A flash and a beep that belong together stay together, however the file keeps its time and its tracks."""

import struct

import av
import numpy as np
import pytest
from flash_and_beep import EVEN, FLASH, flash_and_beep, record
from numpy.testing import assert_array_equal

from gtl_core.formats.footage import Clock, Footage
from gtl_core.formats.reel import Reel
from gtl_core.formats.sound import copy_sound
from gtl_core.formats.video import read_video, write_video

SLOWING = np.concatenate([np.arange(23) / 20, [1.25, 1.5, 1.75, 1.95]])


def without_decoder(path):
    """Renames the first track's codec to that of an iPhone's spatial sound."""
    path.write_bytes(path.read_bytes().replace(b"mp4a", b"apac", 1).replace(b"esds", b"free", 1))
    return path


def copied(source):
    reel = Reel.open(Footage(source))
    write_video(reel, take := source.with_name("take.mp4"), reel.fps)
    return take, copy_sound(reel.sound, take)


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


@pytest.mark.parametrize("kind", RECORDINGS)
def test_a_trimmed_video_has_the_sound_of_its_own_part(tmp_path, kind):
    reel = Reel.open(Footage(RECORDINGS[kind](tmp_path), span=(0.8, 2)))
    write_video(reel, take := tmp_path / "take.mp4", reel.fps)
    assert not copy_sound(reel.sound, take)
    flash, beep = flash_and_beep(take)
    assert beep == pytest.approx(FLASH - 0.8, abs=0.012) and flash == pytest.approx(beep, abs=0.5 / reel.fps)


@pytest.mark.parametrize(
    ("name", "codec"),
    [("a.mp4", "libx264"), ("a.mkv", "libx264"), ("a.ts", "mpeg2video"), ("a.avi", "mpeg4"), ("a.h264", "libx264")],
)
@pytest.mark.parametrize("first", [0, 40])
def test_a_reel_gives_the_same_frames_in_any_order(tmp_path, name, codec, first):
    texture = np.random.default_rng(0).integers(0, 256, (48, 264, 3), np.uint8)
    with av.open(str(tmp_path / name), "w") as container:
        stream = container.add_stream(codec, 25, {"g": "30", "bf": "2"}, width=64, height=48)
        for left in range(200):
            container.mux(stream.encode(av.VideoFrame.from_ndarray(texture[:, left : left + 64].copy(), "rgb24")))
        container.mux(stream.encode())
    whole, reel = read_video(tmp_path / name)[first:], Reel.open(Footage(tmp_path / name, span=(first / 25, 99)))
    assert len(reel) == len(whole) == 200 - first
    for number in [*np.random.default_rng(1).permutation(len(reel))[:20], *range(len(reel))[::-1]]:
        assert_array_equal(reel[number], whole[number])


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
