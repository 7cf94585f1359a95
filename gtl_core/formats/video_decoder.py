"""The one place where video is decoded: to upright RGB with square pixels, whole frames and standard range."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, dropwhile
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import av
import av.filter
import cv2
import numpy as np

from ..errors import InputError
from .pixels import check_pixel_count

Frame = TypeVar("Frame", av.VideoFrame, av.AudioFrame)

DEFAULT_FPS = 25
SQUARE = 0.005  # pixels within this share of square are left alone
LARGEST_SD = (1279, 576)  # px; players take an untagged video for BT.601 up to this size, and for BT.709 beyond it
# FFmpeg's numbers, which are those of ITU-T H.273.
UNSPECIFIED = 2
HDR_TRANSFERS = {16: "PQ", 18: "HLG"}
WIDE_PRIMARIES = {9: "BT.2020"}
# Reference white becomes white, as in ITU-R BT.2408. FFmpeg's perceptual intent would darken the whole picture.
TO_STANDARD_RANGE = "out_transfer=bt709:out_primaries=bt709:intent=relative_colorimetric"
# Titles may be in any encoding, and are not used. PyAV 19 reads them all, and refuses the option.
ANY_TITLES: dict[str, Any] = {"metadata_errors": "replace"} if int(av.__version__.split(".")[0]) < 19 else {}


class Moment(NamedTuple):
    number: int  # of the frame in the file, from 0
    time: float  # s from the file's first frame
    picture: Callable[[], np.ndarray]  # (H, W, 3) uint8; converted only if it is wanted


@contextmanager
def open_container(path: Path) -> Iterator[av.container.InputContainer]:
    with path.open("rb") as file, av.open(file, "r", **ANY_TITLES) as container:
        yield container


@contextmanager
def _video_stream(path: Path) -> Iterator[av.VideoStream]:
    try:
        with open_container(path) as container:
            if not container.streams.video:
                raise InputError(f"{path.name} cannot be read as a video (it has no picture). Encode it again.")
            stream = container.streams.video[0]
            if stream.codec_context is None:
                raise InputError(f"{path.name} is in a codec that is not read. Encode it again, as H.264.")
            check_pixel_count(path.name, stream.codec_context.width, stream.codec_context.height)
            yield stream
    except (av.FFmpegError, OSError) as error:
        raise InputError(
            f"{path.name} cannot be read as a video ({error.strerror}). Check the path, or encode it again."
        ) from None


def _mean_rate(stream: av.VideoStream) -> float:
    return float(stream.average_rate or stream.guessed_rate or DEFAULT_FPS)


def frame_rate(path: Path) -> float:
    """The mean rate."""
    with _video_stream(path) as stream:
        return _mean_rate(stream)


def stored_size(path: Path) -> tuple[int, int]:
    """Before the picture is turned upright."""
    with _video_stream(path) as stream:
        return stream.codec_context.width, stream.codec_context.height


def start_time(path: Path) -> float:
    """Of the first picture, in seconds on the clock that the file's sound shares."""
    with _video_stream(path) as stream:
        first = next(_frames(stream), None)
        return 0.0 if first is None or first.pts is None else first.time or 0.0


def _frames(stream: av.VideoStream) -> Iterator[av.VideoFrame]:
    assert isinstance(stream.container, av.container.InputContainer)
    return stream.container.decode(stream)


def _filter_graph(like: av.VideoFrame, *filters: tuple[str, str]) -> av.filter.Graph:
    graph = av.filter.Graph()
    source = graph.add(
        "buffer",
        video_size=f"{like.width}x{like.height}",
        pix_fmt=like.format.name,
        time_base=str(like.time_base or 1),
        colorspace=str(like.colorspace),
        range=str(like.color_range),
    )
    steps = [graph.add(name, arguments) for name, arguments in filters]
    graph.link_nodes(source, *steps, graph.add("buffersink")).configure()
    return graph


def filtered(frames: Iterable[Frame], graph_for: Callable[[Frame], av.filter.Graph | None]) -> Iterator[Frame]:
    """Frames pass untouched until one gets a graph, and from then on through that."""
    graph: Any = None
    for frame in chain(frames, [None]):
        if graph is None and frame is not None:
            graph = graph_for(frame)
        if graph is None:
            yield from [] if frame is None else [frame]
            continue
        try:
            graph.push(frame)
            while True:
                yield graph.pull()
        except av.BlockingIOError:
            continue  # the filter waits for the next frame
        except av.EOFError:
            return


def _deinterlacer(frame: av.VideoFrame) -> av.filter.Graph | None:
    """It gives one frame for each of the file's, and leaves those alone that are not marked as interlaced."""
    return _filter_graph(frame, ("bwdif", "mode=send_frame:deint=interlaced")) if frame.interlaced_frame else None


def _as_displayed(picture: np.ndarray, matrix: bytes) -> np.ndarray:
    """A display matrix takes a pixel (x, y) to (a x + c y, b x + d y), so it can mirror as well as turn."""
    if not matrix:
        return picture
    a, b, _, c, d = np.frombuffer(matrix, np.int32)[:5].tolist()
    if abs(b) > abs(a):
        picture, a, d = picture.swapaxes(0, 1), c, b
    return picture[:: -1 if d < 0 else 1, :: -1 if a < 0 else 1]


class _Converter:
    """From one stream's frames to pictures."""

    def __init__(self, name: str, pixel_aspect: float, first: av.VideoFrame) -> None:
        self._name = name
        self._pixel_aspect = pixel_aspect
        self._display_matrix = bytes(first.side_data.get("DISPLAYMATRIX") or b"")
        self._to_standard_range: av.filter.Graph | None = None  # takes seconds to build, so it is kept

    def picture(self, frame: av.VideoFrame) -> np.ndarray:
        picture = self._rgb(frame)
        if abs(self._pixel_aspect - 1) > SQUARE:
            size = round(frame.width * self._pixel_aspect), frame.height
            check_pixel_count(self._name, *size)
            picture = cv2.resize(picture, size, interpolation=cv2.INTER_CUBIC)
        return np.ascontiguousarray(_as_displayed(picture, self._display_matrix))

    def _rgb(self, frame: av.VideoFrame) -> np.ndarray:
        if frame.colorspace == UNSPECIFIED and (frame.width > LARGEST_SD[0] or frame.height > LARGEST_SD[1]):
            is_jpeg = frame.format.name.startswith("yuvj")  # JPEG's matrix is BT.601 at any size
            return frame.to_ndarray(format="rgb24", src_colorspace="ITU601" if is_jpeg else "ITU709")
        return frame.to_ndarray(format="rgb24")

    def standard_range_picture(self, frame: av.VideoFrame, encoding: str) -> np.ndarray:
        try:
            if self._to_standard_range is None:
                self._to_standard_range = _filter_graph(frame, ("scale", TO_STANDARD_RANGE), ("format", "rgb24"))
            self._to_standard_range.vpush(frame)
            return self.picture(self._to_standard_range.vpull())
        except av.FFmpegError:
            raise InputError(
                f"{self._name} is in {encoding}, which this version of PyAV cannot convert. "
                "Run `python -m pip install -U av`, or export the video as standard-range BT.709."
            ) from None


def _from_key_frame(stream: av.VideoStream, time: float) -> Iterator[av.VideoFrame]:
    """None if the file has no index to seek by."""
    assert isinstance(stream.container, av.container.InputContainer)
    with suppress(av.FFmpegError):
        stream.container.seek(round(time / (stream.time_base or 1)), stream=stream)
        yield from dropwhile(lambda frame: not frame.key_frame, _frames(stream))


def decode(path: Path, seek: float = 0.0) -> Iterator[Moment]:
    """With `seek`, in seconds, they begin and are numbered at a key frame, which as a rule is the last before then."""
    with _video_stream(path) as stream:
        tags, frames = stream.codec_context, _frames(stream)
        if (first := next(frames, None)) is None:
            return
        start = 0.0 if first.pts is None else first.time or 0.0
        converter = _Converter(path.name, float(stream.sample_aspect_ratio or 1), first)
        if seek and first.pts is None:
            return
        frames = _from_key_frame(stream, start + seek) if seek else chain([first], frames)
        for number, frame in enumerate(filtered(frames, _deinterlacer)):
            time = number / _mean_rate(stream) if frame.pts is None else (frame.time or 0.0) - start
            if encoding := HDR_TRANSFERS.get(tags.color_trc) or WIDE_PRIMARIES.get(tags.color_primaries):
                yield Moment(number, time, partial(converter.standard_range_picture, frame, encoding))
            else:
                yield Moment(number, time, partial(converter.picture, frame))
