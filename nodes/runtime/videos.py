"""ComfyUI's VIDEO, read and written a frame at a time."""

import math
import uuid
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import folder_paths
import numpy as np
import torch
from comfy_api.latest import Input, InputImpl
from comfy_execution.utils import get_executing_context
from server import PromptServer

from ...gtl_core.formats.footage import Footage
from ...gtl_core.formats.reel import Reel
from ...gtl_core.formats.sound import copy_sound, write_sound
from ...gtl_core.formats.video import write_video
from ...gtl_core.formats.video_decoder import frame_rate, stored_size
from ...gtl_core.notes import Note
from ...gtl_core.scene.video import Sound


def temporary_file(suffix: str) -> Path:
    """In ComfyUI's own folder, which it empties as it starts. A cached result may need the file until then."""
    (folder := Path(folder_paths.get_temp_directory())).mkdir(parents=True, exist_ok=True)
    return folder / f"gtl-{uuid.uuid4().hex}{suffix}"


def reel_of(video: Input.Video | torch.Tensor, fps: float = 24.0) -> Reel:
    """A VIDEO, with its own rate and sound, or an IMAGE batch at `fps`. A file is decoded only as it is read."""
    if isinstance(video, torch.Tensor):
        return Reel.of(video.float().cpu().numpy(), fps)
    if not isinstance(video, InputImpl.VideoFromComponents):
        return Reel.open(_footage_of(video))
    parts, sound = video.get_components(), None
    if parts.audio:
        sound = Sound(temporary_file(".wav"))
        write_sound(parts.audio["waveform"][0].float().cpu().numpy(), parts.audio["sample_rate"], sound.path)
    return Reel.of(parts.images.float().cpu().numpy(), float(parts.frame_rate), sound)


def _footage_of(video: Input.Video) -> Footage:
    """One that is cropped, joined or held in memory is saved first. Only its own class knows how it plays."""
    source = video.get_stream_source() if type(video) is InputImpl.VideoFromFile else None
    if not isinstance(source, str) or sorted(stored_size(Path(source))) != sorted(video.get_dimensions()):
        video.save_to(str(saved := temporary_file(".mp4")))
        return Footage(saved)
    start, seconds = video.get_active_trim_window()
    half = 0.499 / frame_rate(Path(source))  # a span has the frames nearest to its ends, and a trim those within it
    return Footage(Path(source), span=(start + half, start + seconds - 1.005 * half if seconds else math.inf))


def video_from(frames: Iterable[np.ndarray], fps: float, sound: Sound | None = None) -> tuple[Input.Video, list[Note]]:
    """uint8 frames as a VIDEO, encoded as they come. Save Video copies it without encoding it again."""
    write_video(frames, path := temporary_file(".mp4"), fps)
    return InputImpl.VideoFromFile(str(path)), copy_sound(sound, path) if sound else []


def wired_outputs() -> list[int] | None:
    """The numbers of the running node's outputs that lead somewhere. None if another node made it as the graph ran.

    A node that leaves the others out gives this from `fingerprint_inputs`, so that a new wire runs it again.
    """
    running = get_executing_context()
    queued: Any = PromptServer.instance.prompt_queue.get_current_queue_volatile()[0]
    prompt: Any = next((item[2] for item in queued if running and item[1] == running.prompt_id), {})
    if not running or running.node_id not in prompt:
        return None
    values = (value for node in prompt.values() for value in node.get("inputs", {}).values())
    return sorted({value[1] for value in values if isinstance(value, list) and value[:-1] == [running.node_id]})
