"""Copying one video's sound into another."""

from pathlib import Path

import av

from ..errors import InputError, first_line
from ..files import replacing


def has_sound(path: Path) -> bool:
    with path.open("rb") as file, av.open(file, "r") as container:
        return bool(container.streams.audio)


def copy_sound(source: Path, video: Path) -> None:
    """Puts the source's first sound track into an MP4 that has none, as AAC. The pictures are not encoded again."""
    try:
        with (
            replacing(video) as partial,
            av.open(str(partial), "w") as output,
            video.open("rb") as video_file,
            av.open(video_file, "r") as pictures,
            source.open("rb") as source_file,
            av.open(source_file, "r") as original,
        ):
            picture_stream = output.add_stream_from_template(pictures.streams.video[0], opaque=True)
            track = original.streams.audio[0]
            sound_stream = output.add_stream("aac", rate=48_000, layout="mono" if track.channels == 1 else "stereo")
            for packet in pictures.demux(video=0):
                if packet.dts is not None:  # the last one only marks the end
                    packet.stream = picture_stream
                    output.mux(packet)
            for frame in original.decode(track):
                frame.pts = None  # it starts with the first picture, whatever clock the source had
                output.mux(sound_stream.encode(frame))
            output.mux(sound_stream.encode())
    except av.FFmpegError as error:
        raise InputError(
            f"The sound of {source.name} cannot be copied ({first_line(error)}). {video.name} is silent."
        ) from None
