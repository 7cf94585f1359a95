"""A shot of any length, sampled in windows by Wan VACE or through an adapter, in one node."""

from dataclasses import replace
from typing import Any

import numpy as np
import torch
from comfy_api.latest import io

from ...gtl_core import Scene, Shot
from ...gtl_core.guidance.targets import sampled
from ...gtl_core.long.take import EncodedWindow, film
from ...gtl_core.shot.chain import warnings_of
from ..guide.guide import added_afterwards
from ..guide.long_inputs import long_inputs, started
from ..runtime.feedback import no_progress_bars, output, show_now, with_progress
from ..runtime.node import Node
from ..runtime.sockets import SceneSocket, ShotSocket, scene_input, shot_input, video_of
from .attachment import adapter_of
from .conditioning import ConditionSettings, prompt_inputs
from .sampler import SAMPLING_SETTINGS, Experts, expert_inputs, sampling_inputs


class LongSampler(Node):
    """A shot of any length, in windows that remember the scene. It also makes loops and end frames."""

    title = "Long Sampler"
    aliases = ("long video", "extend video", "context windows", "seamless loop", "first last frame")
    outputs = (
        io.Image.Output(display_name="images"),
        io.Float.Output(display_name="fps"),
        ShotSocket.Output(display_name="shot", tooltip="The shot as it was filmed, with a frame for each image."),
        SceneSocket.Output(display_name="scene", tooltip="With all that was remembered, for another shot."),
    )

    @staticmethod
    def inputs() -> list[io.Input]:
        return [
            io.Model.Input("model", tooltip="Wan VACE, or Wan with a GTL adapter. Of Wan 2.2, the first expert."),
            *(socket for socket in prompt_inputs() if socket.id != "image"),
            scene_input(),
            shot_input(),
            *sampling_inputs(),
            *long_inputs(),
            *expert_inputs(),
        ]

    @classmethod
    def execute(
        cls,
        model: Any,
        positive: list[Any],
        negative: list[Any],
        vae: Any,
        scene: Scene,
        shot: Shot,
        seed: int,
        **inputs: Any,
    ) -> io.NodeOutput:
        sampling = Experts(model, **{name: inputs.pop(name) for name in SAMPLING_SETTINGS if name in inputs})
        adapter, whole = adapter_of(model), ConditionSettings(1, shot, added_afterwards=added_afterwards(cls))
        request = replace(whole.request(vae, checked=True), guided=True)
        notes = sampling.check(request, shot)
        profile = sampled(adapter, is_miniature=request.miniature_vae).at_rate_of(scene).profile
        with no_progress_bars():
            take, plan_notes = started(scene, shot, profile, **inputs)
        plan = take.plan
        notes += [*plan_notes, *plan.adapter_notes(adapter), *take.notes, *sampling.notes, *warnings_of(shot)]
        show_now(notes)
        sampling.show_bar(len(plan.windows))

        def paint(window: EncodedWindow) -> np.ndarray:
            number, guide, control = window
            direction = replace(whole, shot=guide.shot, control=control)
            image = torch.from_numpy(guide.start_image / np.float32(255))[None]
            latent, _, own_notes = sampling(direction, positive, negative, vae, image, (seed + number) % 2**64, number)
            notes.extend(own_notes)
            pictures = vae.decode(latent)
            return video_of(pictures.reshape(-1, *pictures.shape[-3:]))

        images, filled = torch.empty(plan.frames, plan.shot.height, plan.shot.width, 3), 0
        with no_progress_bars():
            for so_far, frames in film(take, paint, with_progress):
                np.divide(frames, np.float32(255), out=images[filled : filled + len(frames)].numpy())
                take, filled = so_far, filled + len(frames)
        notes = list(dict.fromkeys([*notes, *take.notes]))
        return output(images, plan.shot.fps, plan.filmed, take.memory.known_scene, notes=notes)
