"""Video as cameras record it. Each clip's samples are computed here from the standard that defines them."""

import os
import sys
from pathlib import Path

import av
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from gtl_core import InputError
from gtl_core.formats.footage import Footage
from gtl_core.formats.video import read_video, write_video

COLOUR = np.array([190, 120, 60])
BT709_TO_BT2020 = np.array([[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]])
LUMA = {"601": (0.299, 0.587, 0.114), "709": (0.2126, 0.7152, 0.0722), "2020": (0.2627, 0.6780, 0.0593)}
REFERENCE_WHITE = 203  # cd/m², of ITU-R BT.2408


def flat_frame(signal, standard, size, bits=8):
    """R'G'B' from 0 to 1, as limited-range Y'CbCr."""
    weights = LUMA[standard]
    luma = signal @ weights
    blue, red = (signal[2] - luma) / (2 - 2 * weights[2]), (signal[0] - luma) / (2 - 2 * weights[0])
    frame = av.VideoFrame(*size, "yuv420p" if bits == 8 else "yuv420p10le")
    for plane, value in zip(frame.planes, (16 + 219 * luma, 128 + 224 * blue, 128 + 224 * red), strict=True):
        kind = np.dtype(np.uint8 if bits == 8 else "<u2")
        plane.update(np.full(plane.buffer_size // kind.itemsize, round(value * 2 ** (bits - 8)), kind))
    return frame


def encode(path, frames, options=None, title="", **tags):
    with av.open(str(path), "w") as container:
        container.metadata["title"] = title
        stream = container.add_stream("libx264", 25, {"crf": "1", "preset": "ultrafast", **(options or {})})
        codec = stream.codec_context
        codec.width, codec.height, codec.pix_fmt = frames[0].width, frames[0].height, frames[0].format.name
        for name, value in tags.items():
            setattr(stream.codec_context, name, value)
        for frame in [*frames, None]:
            container.mux(stream.encode(frame))
    return path


def hlg(nits):
    """ITU-R BT.2100, for a display of 1000 cd/m²."""
    scene = nits / 1000 * (nits / 1000 @ LUMA["2020"]) ** (1 / 1.2 - 1)
    return np.where(scene <= 1 / 12, np.sqrt(3 * scene), 0.17883277 * np.log(abs(12 * scene - 0.28466892)) + 0.55991073)


def pq(nits):
    power = (nits / 10000) ** 0.1593017578125
    return ((0.8359375 + 18.8515625 * power) / (1 + 18.6875 * power)) ** 78.84375


@pytest.mark.parametrize(("curve", "tag"), [(hlg, 18), (pq, 16)])
def test_high_dynamic_range_comes_out_as_the_standard_picture(tmp_path, curve, tag):
    signal = curve(BT709_TO_BT2020 @ (COLOUR / 255) ** 2.4 * REFERENCE_WHITE)
    frames = [flat_frame(signal, "2020", (32, 32), bits=10)] * 2
    path = encode(tmp_path / "a.mp4", frames, colorspace=9, color_primaries=9, color_trc=tag)
    if av.library_versions["libswscale"] < (9,):
        with pytest.raises(InputError, match="this version of PyAV cannot convert"):
            read_video(path)
    else:
        assert_allclose(read_video(path)[:, 16, 16], [COLOUR] * 2, atol=8)


@pytest.mark.parametrize(
    ("size", "standard", "tags"),
    [
        ((1280, 720), "709", {}),
        ((720, 1280), "709", {}),
        ((720, 576), "601", {}),
        ((1280, 720), "601", {"colorspace": 6}),
    ],
)
def test_the_matrix_is_the_tags_or_else_that_of_the_size(tmp_path, size, standard, tags):
    path = encode(tmp_path / "a.mp4", [flat_frame(COLOUR / 255, standard, size)], **tags)
    assert_allclose(read_video(path)[0, 9, 9], COLOUR, atol=2)


def test_interlaced_frames_lose_their_combs(tmp_path):
    pictures = np.zeros((4, 64, 96, 3), np.uint8)
    for number, picture in enumerate(pictures):  # a bar that moves 8 px from each field to the next
        picture[0::2, 16 * number :][:, :24] = picture[1::2, 16 * number + 8 :][:, :24] = 255
    frames = [av.VideoFrame.from_ndarray(picture, "rgb24").reformat(format="yuv420p") for picture in pictures]
    path = encode(tmp_path / "a.m2ts", frames, {"flags": "+ildct+ilme", "x264-params": "tff=1"})
    moments = list(Footage(path).moments())
    assert [moment.time for moment in moments] == pytest.approx([0, 0.04, 0.08, 0.12])
    for moment in moments[1:-1]:
        rows = moment.picture()[8:-8].astype(int)
        assert np.abs(np.diff(rows, axis=0)).mean() < 2  # 42 with the combs
        assert (rows[:, 16 * moment.number + 12] > 200).all()


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a file's name be any bytes")
def test_a_title_and_a_name_in_latin_1(tmp_path):
    content = encode(tmp_path / "a.mp4", [flat_frame(COLOUR / 255, "601", (32, 32))], title="Cafe noir").read_bytes()
    (path := tmp_path / os.fsdecode(b"caf\xe9.mp4")).write_bytes(content.replace(b"Cafe", b"Caf\xe9"))
    assert Footage(path).fps == 25
    assert_allclose(read_video(path)[0, 9, 9], COLOUR, atol=2)


@pytest.mark.parametrize("lossless", [False, True])
def test_what_we_write_is_tagged_and_reads_back(tmp_path, lossless):
    write_video([np.full((720, 64, 3), COLOUR, np.uint8)] * 2, tmp_path / "a.mp4", 16, lossless)
    with av.open(tmp_path / "a.mp4") as container:
        tags = container.streams.video[0].codec_context
        assert (tags.color_primaries, tags.color_trc) == (1, 13)
    assert_allclose(read_video(tmp_path / "a.mp4")[1, 9, 9], COLOUR, atol=0 if lossless else 2)


def test_a_released_clip_is_decoded_as_it_always_was():
    path = Path(__file__).parents[1] / "samples" / "clip-v1" / "000000" / "video.mp4"
    with av.open(path) as container:
        assert_array_equal(read_video(path), [frame.to_ndarray(format="rgb24") for frame in container.decode(video=0)])
