"""Copying one video's sound into another."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import av
import av.filter
import numpy as np
from scipy.io import wavfile

from ..errors import InputError, first_line
from ..files import replacing
from ..notes import Note
from ..scene.video import Sound
from .video_decoder import filtered, open_container, start_time

RATE = 48_000
AAC = {"aac_coder": "fast", "b": "192k"}  # in FFmpeg 9, the other coders may never return from a tone after silence
# Adds silence and drops samples until each lies at its own time stamp, starting from 0, to within 10 ms.
IN_STEP = f"{RATE}:async=1:first_pts=0:min_hard_comp=0.01"


def _track(container: av.container.InputContainer) -> av.AudioStream | None:
    """The one that a player would choose, of those that have a decoder. An iPhone's spatial sound has none."""
    tracks = [track for track in container.streams.audio if track.codec_context is not None]
    return max(tracks, key=lambda track: av.stream.Disposition.default in track.disposition, default=None)


def has_sound(path: Path) -> bool:
    with open_container(path) as container:
        return bool(container.streams.audio)


def _in_step(original: av.container.InputContainer, sound: Sound, seconds: float) -> Iterator[av.AudioFrame]:
    """So many seconds of an open file's sound, as mono or stereo floats."""
    if (track := _track(original)) is None:
        raise InputError("it is in a codec that is not read")
    start = sound.start + (start_time(sound.path) if original.streams.video else 0)
    form = "aformat", f"fltp:channel_layouts={'mono' if track.codec_context.channels == 1 else 'stereo'}"
    shifted = ("atrim", f"start={start:f}"), ("asetpts", f"PTS-({start:f})/TB")
    steps = *shifted, ("aresample", IN_STEP), ("atrim", f"end={seconds:f}"), form

    def graph_for(frame: av.AudioFrame) -> av.filter.Graph:
        graph = av.filter.Graph()
        source = graph.add_abuffer(None, frame.rate, frame.format, frame.layout.name, time_base=frame.time_base)
        graph.link_nodes(source, *(graph.add(*step) for step in steps), graph.add("abuffersink")).configure()
        return graph

    return filtered(original.decode(track), graph_for)


def read_sound(sound: Sound, seconds: float) -> tuple[np.ndarray | None, list[Note]]:
    """(channels, N) floats at `RATE`, with silence wherever the file has no sound."""
    try:
        with open_container(sound.path) as original:
            parts = [frame.to_ndarray() for frame in _in_step(original, sound, seconds)]
    except (av.FFmpegError, InputError) as error:
        return None, _unread(sound, error)
    samples = np.hstack(parts or [np.zeros((1, 0), np.float32)])
    return np.pad(samples, ((0, 0), (0, max(0, round(seconds * RATE) - samples.shape[1])))), []


def _unread(sound: Sound, error: Exception) -> list[Note]:
    return [Note(f"The sound of {sound.path.name} cannot be copied ({first_line(error)}), so the take is silent.")]


def write_sound(samples: np.ndarray, rate: int, path: Path) -> None:
    """(channels, N) floats from -1 to 1, as a WAV file."""
    wavfile.write(path, rate, samples.T)


def copy_sound(sound: Sound, video: Path) -> list[Note]:
    """Puts the sound into an MP4 that has none, as AAC. The pictures are not encoded again.

    They were slow to make, so a sound that cannot be read leaves them silent, with a note.
    """
    try:
        with (
            replacing(video) as partial,
            av.open(str(partial), "w") as output,
            open_container(video) as pictures,
            open_container(sound.path) as original,
        ):
            frames = _in_step(original, sound, (pictures.duration or 0) / av.time_base)
            if (first := next(frames, None)) is None:
                raise InputError("it ends before the pictures begin")
            picture_stream = output.add_stream_from_template(pictures.streams.video[0], opaque=True)
            sound_stream = output.add_stream("aac", RATE, AAC, layout=first.layout.name)
            for packet in pictures.demux(video=0):
                if packet.dts is not None:  # the last one only marks the end
                    packet.stream = picture_stream
                    output.mux(packet)
            for frame in chain([first], frames):
                output.mux(sound_stream.encode(frame))
            output.mux(sound_stream.encode())
    except (av.FFmpegError, InputError) as error:
        return _unread(sound, error)
    return []
