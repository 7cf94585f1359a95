"""A tone as a video's sound, and the pitch that a video has."""

import av
import numpy as np

from gtl_core.formats.sound import AAC

RATE = 8000


def with_tone(silent, path, seconds):
    """440 Hz."""
    with av.open(str(path), "w") as output, av.open(str(silent)) as source:
        pictures = output.add_stream_from_template(source.streams.video[0], opaque=True)
        sound = output.add_stream("aac", RATE, AAC, layout="mono")
        for packet in source.demux(video=0):
            if packet.dts is not None:
                packet.stream = pictures
                output.mux(packet)
        wave = np.sin(2 * np.pi * 440 * np.arange(round(RATE * seconds)) / RATE).astype(np.float32)[None] / 2
        frame = av.AudioFrame.from_ndarray(wave, "fltp", "mono")
        frame.sample_rate = RATE
        output.mux([*sound.encode(frame), *sound.encode()])


def pitch_of(path):
    """In Hz."""
    with av.open(str(path)) as container:
        rate = container.streams.audio[0].codec_context.sample_rate
        wave = np.concatenate([frame.to_ndarray()[0] for frame in container.decode(audio=0)])
    return np.abs(np.fft.rfft(wave)).argmax() * rate / len(wave)
