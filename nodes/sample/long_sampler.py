"""A shot of any length, sampled in windows by Wan VACE or through an adapter, in one node."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import comfy.model_management
import comfy.utils
import numpy as np
import torch
from comfy_api.latest import io

from ...gtl_core import Scene, Shot
from ...gtl_core.long.guidance import guidance_notes, sampled_profile
from ...gtl_core.long.take import WindowGuide, film
from ...gtl_core.render.warp.view import View
from ..guide.long_inputs import long_inputs, started
from ..runtime.feedback import output
from ..runtime.sockets import CATEGORY, SceneSocket, ShotSocket, scene_input, shot_input, video_of
from .attachment import adapter_of
from .conditioning import Direction, prompt_inputs
from .miniature import MINIATURE
from .sampler import SAMPLING_SETTINGS, Sampling, expert_inputs, sampling_inputs


def _cancellable(views: Iterable[View], count: int) -> Iterator[View]:
    """With no bar of its own, since the node's bar counts the steps of all windows."""
    for view in views:
        comfy.model_management.throw_exception_if_processing_interrupted()
        yield view


class LongSampler(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id="GTLLongSampler",
            display_name="GTL Long Sampler",
            category=CATEGORY,
            description="A shot of any length, in windows that remember the scene. It also makes loops and end frames.",
            search_aliases=["long video", "extend video", "context windows", "seamless loop", "first last frame"],
            inputs=[
                io.Model.Input("model", tooltip="Wan VACE, or Wan with a GTL adapter. Of Wan 2.2, the first expert."),
                *(socket for socket in prompt_inputs() if socket.id != "image"),
                scene_input(),
                shot_input(),
                *sampling_inputs(),
                *long_inputs(),
                *expert_inputs(),
            ],
            outputs=[
                io.Image.Output(display_name="images"),
                io.Float.Output(display_name="fps"),
                ShotSocket.Output(
                    display_name="shot", tooltip="The shot as it was filmed, with a frame for each image."
                ),
                SceneSocket.Output(display_name="scene", tooltip="With all that was remembered, for another shot."),
            ],
        )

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
        steps = inputs["steps"]
        sampling = Sampling(model, **{name: inputs.pop(name) for name in SAMPLING_SETTINGS if name in inputs})
        adapter = adapter_of(model)
        sampling.check(replace(Direction(1, shot).request(vae, checked=True), guided=True))
        profile = sampled_profile(adapter, is_miniature=bool(model.get_attachment(MINIATURE)))
        take, notes = started(scene, shot, profile, **inputs)
        plan = take.plan
        notes += guidance_notes(adapter, plan)

        def paint(guide: WindowGuide) -> np.ndarray:
            direction = Direction(1, guide.window.shot, window_guide=guide.for_vace)
            image = torch.from_numpy(guide.start_image / np.float32(255))[None]
            part = guide.number, len(plan.windows)
            latent, own_notes = sampling(direction, positive, negative, vae, image, (seed + guide.number) % 2**64, part)
            notes.extend(own_notes)
            pictures = vae.decode(latent)
            return video_of(pictures.reshape(-1, *pictures.shape[-3:]))

        images, filled = torch.empty(plan.frames, plan.shot.height, plan.shot.width, 3), 0
        for so_far, frames in film(take, paint, _cancellable):
            np.divide(frames, np.float32(255), out=images[filled : filled + len(frames)].numpy())
            take, filled = so_far, filled + len(frames)
            # A depth model has a bar of its own, and leaves it full.
            comfy.utils.ProgressBar(steps * len(plan.windows)).update_absolute(steps * take.done)
        notes = list(dict.fromkeys([*notes, *take.notes]))
        return output(images, plan.shot.fps, plan.filmed, take.memory.known_scene, notes=notes)
