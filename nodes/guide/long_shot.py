"""Stills, loops, and a long shot's windows one at a time, for any sampler and any family of models."""

from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
import torch
from comfy_api.latest import io
from comfy_execution.graph_utils import ExecutionBlocker

from ...gtl_core import InputError, Scene, Shot
from ...gtl_core.limits import MAX_FRAMES
from ...gtl_core.long.plan import Still
from ...gtl_core.long.take import EncodedWindow, LongTake
from ...gtl_core.notes import Note
from ...gtl_core.profiles import PROFILES, profile_named
from ...gtl_core.shot.loop import closed_loop
from ..runtime.feedback import output, with_progress
from ..runtime.node import Node, explained
from ..runtime.sockets import (
    SceneSocket,
    ShotSocket,
    image_batch,
    mask_batch,
    photo_of,
    scene_input,
    shot_input,
    video_of,
)
from .long_inputs import StillsSocket, long_inputs, started

LongShotSocket = io.Custom("GTL_LONG_SHOT")  # TakeSoFar
WindowSocket = io.Custom("GTL_WINDOW")  # (TakeSoFar, EncodedWindow)


@dataclass(frozen=True, eq=False)
class TakeSoFar:
    take: LongTake
    finished: tuple[np.ndarray, ...] = ()  # each window's final frames, as uint8


class PinStill(Node):
    """A picture that a long shot must end on, or pass through at a frame."""

    title = "Pin Still"
    aliases = ("end image", "end frame", "last frame", "keyframe image", "first last frame")
    inputs = (
        io.Image.Input("image", tooltip="What the shot's camera sees at that frame."),
        explained(
            io.Int.Input("frame", default=-1, min=-MAX_FRAMES, max=MAX_FRAMES),
            "Of the shot, where 0 is the photo. -1 is the last frame, and -2 the one before it.",
        ),
        StillsSocket.Input("stills", optional=True, tooltip="From another GTL Pin Still, to pin several."),
    )
    outputs = (StillsSocket.Output(display_name="stills"),)

    @classmethod
    def execute(cls, image: torch.Tensor, frame: int, stills: tuple[Still, ...] = ()) -> io.NodeOutput:
        if len(image) > 1:
            raise InputError(
                f"A still is one picture, but {len(image)} are connected. Choose one with Image From Batch."
            )
        return output((*stills, Still(photo_of(image), frame)))


class CloseLoop(Node):
    """End the shot as it begins, in pose and speed. A move that does not return goes out and back."""

    title = "Close Loop"
    aliases = ("loop", "seamless", "boomerang", "ping pong", "there and back")
    inputs = (shot_input("With all of its moves."),)
    outputs = (ShotSocket.Output(display_name="shot", tooltip="Its last frame is its first again."),)

    @classmethod
    def execute(cls, shot: Shot) -> io.NodeOutput:
        closed, notes = closed_loop(shot)
        return output(closed, notes=notes)


class LongShotNode(Node):
    """Split a shot into windows, to sample one at a time with a sampler of your own."""

    title = "Long Shot"
    aliases = ("long video", "extend video", "windows", "chunks")
    inputs = (
        scene_input(),
        shot_input(),
        io.Combo.Input("model", options=list(PROFILES), tooltip="The family, whose rate and sizes the shot takes."),
        *long_inputs(),
    )
    outputs = (
        LongShotSocket.Output(display_name="long_shot", tooltip="For the first GTL Window Guide."),
        io.Int.Output(display_name="windows", tooltip="How many there are to sample."),
        io.Float.Output(display_name="fps"),
        ShotSocket.Output(display_name="shot", tooltip="The whole shot as it will be filmed."),
    )

    @classmethod
    def execute(cls, scene: Scene, shot: Shot, model: str, **inputs: Any) -> io.NodeOutput:
        take, notes = started(scene, shot, profile_named(model), **inputs)
        plan = take.plan
        return output(TakeSoFar(take), len(plan.windows), plan.shot.fps, plan.filmed, notes=[*notes, *take.notes])


class WindowGuideNode(Node):
    """What a model is shown of a long shot's next window."""

    title = "Window Guide"
    aliases = ("long video", "next chunk", "continue video")
    inputs = (LongShotSocket.Input("long_shot", tooltip="From GTL Long Shot, or the last GTL Window Result."),)
    outputs = (
        WindowSocket.Output(display_name="window", tooltip="For GTL Window Result."),
        io.Image.Output(display_name="guide", tooltip="The known frames and the warp, as VACE takes them."),
        io.Mask.Output(display_name="mask", tooltip="White where the model generates."),
        io.Image.Output(display_name="start_frames", tooltip="The known frames that the window begins with."),
        SceneSocket.Output(display_name="scene", tooltip="All that is known, for GTL Guide or GTL Steer."),
        ShotSocket.Output(display_name="shot", tooltip="This window's part of the shot."),
        *(io.Int.Output(display_name=name) for name in ("width", "height", "length")),
    )

    @classmethod
    def execute(cls, long_shot: TakeSoFar) -> io.NodeOutput:
        take, count = long_shot.take, len(long_shot.take.plan.windows)
        if not take.remaining:
            raise InputError(
                f"The shot is finished after window {count}, so there is no next one. "
                "Take the images of the GTL Window Result before this node, or lengthen the shot."
            )
        window = take.next_window(with_progress)
        shot, (video, mask) = window.guide.shot, window.control
        leading = video[: take.plan.overlap] if take.done else window.guide.start_image[None]
        return output(
            (long_shot, window),
            image_batch(video, shot.frames),
            mask_batch(mask),
            image_batch(leading, len(leading)),
            take.window_scene(),
            shot,
            shot.width,
            shot.height,
            shot.frames,
            notes=[Note(f"Window {take.done + 1} of {count}: frames {take.frames[0]} to {take.frames[-1]}.")],
        )


class WindowResult(Node):
    """Take a sampled window back: match its colour, join it on, and remember what it shows."""

    title = "Window Result"
    aliases = ("long video", "join chunks", "stitch video")
    inputs = (
        WindowSocket.Input("window", tooltip="From this window's GTL Window Guide."),
        io.Image.Input("images", tooltip="The whole decoded window, with the frames that it began with."),
    )
    outputs = (
        LongShotSocket.Output(display_name="long_shot", tooltip="For the next GTL Window Guide."),
        io.Image.Output(display_name="images", tooltip="The whole video, after the last window."),
        io.Int.Output(display_name="remaining", tooltip="How many windows are still to sample."),
    )

    @classmethod
    def execute(cls, window: tuple[TakeSoFar, EncodedWindow], images: torch.Tensor) -> io.NodeOutput:
        before, shown = window
        take, frames = before.take.advanced(shown, video_of(images))
        after = TakeSoFar(take, (*before.finished, frames))
        state = f"{take.done} of {len(take.plan.windows)} windows are sampled."
        video = (
            ExecutionBlocker(f"{state} Pass long_shot to another GTL Window Guide, and take the last result's images.")
            if take.remaining
            else image_batch(chain.from_iterable(after.finished), take.plan.frames)
        )
        new_notes = [note for note in take.notes if note not in before.take.notes]
        return output(after, video, take.remaining, notes=[Note(state), *new_notes])
