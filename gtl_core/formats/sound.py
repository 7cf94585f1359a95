"""Copying one video's sound into another."""

from collections.abc import Iterator
from pathlib import Path

import av
import av.filter

from ..errors import InputError, first_line
from ..files import replacing
from ..notes import Note
from .video_decoder import filtered, open_container, start_time

RATE = 48_000
# Adds silence and drops samples until each lies at its own time stamp, starting from 0, to within 10 ms.
IN_STEP = f"{RATE}:async=1:first_pts=0:min_hard_comp=0.01"


def _track(container: av.container.InputContainer) -> av.AudioStream | None:
    """The one that a player would choose, of those that have a decoder. An iPhone's spatial sound has none."""
    tracks = [track for track in container.streams.audio if track.codec_context is not None]
    return max(tracks, key=lambda track: av.stream.Disposition.default in track.disposition, default=None)


def has_sound(path: Path) -> bool:
    with open_container(path) as container:
        return bool(container.streams.audio)


def _in_step(frames: Iterator[av.AudioFrame], start: float, seconds: float) -> Iterator[av.AudioFrame]:
    """The sound that plays for `seconds` from the time `start` of its file."""
    steps = ("asetpts", f"PTS-({start:f})/TB"), ("aresample", IN_STEP), ("atrim", f"end={seconds:f}")

    def graph_for(frame: av.AudioFrame) -> av.filter.Graph:
        graph = av.filter.Graph()
        source = graph.add_abuffer(None, frame.rate, frame.format, frame.layout.name, time_base=frame.time_base)
        graph.link_nodes(source, *(graph.add(*step) for step in steps), graph.add("abuffersink")).configure()
        return graph

    return filtered(frames, graph_for)


def copy_sound(source: Path, video: Path) -> list[Note]:
    """Puts the source's sound into an MP4 that has none, as AAC. The pictures are not encoded again.

    They were slow to make, so a sound that cannot be read leaves them silent, with a note.
    """
    try:
        with (
            replacing(video) as partial,
            av.open(str(partial), "w") as output,
            open_container(video) as pictures,
            open_container(source) as original,
        ):
            if (track := _track(original)) is None:
                raise InputError("it is in a codec that is not read")
            picture_stream = output.add_stream_from_template(pictures.streams.video[0], opaque=True)
            sound_stream = output.add_stream("aac", rate=RATE, layout="mono" if track.channels == 1 else "stereo")
            for packet in pictures.demux(video=0):
                if packet.dts is not None:  # the last one only marks the end
                    packet.stream = picture_stream
                    output.mux(packet)
            seconds = (pictures.duration or 0) / av.time_base
            for frame in _in_step(original.decode(track), start_time(source), seconds):
                output.mux(sound_stream.encode(frame))
            output.mux(sound_stream.encode())
    except (av.FFmpegError, InputError) as error:
        return [Note(f"The sound of {source.name} cannot be copied ({first_line(error)}), so {video.name} is silent.")]
    return []
