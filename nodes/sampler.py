"""Conditioning and sampling in one node, with the paper's settings."""

import copy
from typing import Any

import comfy.sample
import comfy.samplers
import comfy.utils
import latent_preview
import torch
from comfy_api.latest import io

from ..gtl_core.profiles import WAN
from ..gtl_core.wan import sampling_defaults as defaults
from ..gtl_core.wan.adapter import AdapterInfo
from ..gtl_core.wan.controls import Control, check_followable, controls_of, followed, unfollowed
from .attachment import KEY, wan_config
from .conditioning import Direction, direction_inputs, prompt_inputs, with_context
from .feedback import output
from .sockets import CATEGORY


def _check_can_follow(model: Any, adapter: AdapterInfo | None, direction: Direction) -> None:
    check_followable(
        adapter is not None,
        wan_config(model)["model_type"] == "vace",
        direction.guide is not None,
        to_adapt="Add GTL Apply Adapter",
        to_guide="connect GTL Reproject to guide",
    )


def _notes(adapter: AdapterInfo | None, direction: Direction) -> list[str]:
    asked: set[Control] = set() if direction.shot is None else controls_of(direction.shot)
    videos: dict[Control, object] = {
        "camera": direction.camera,
        "objects": direction.objects,
        "bokeh": direction.depth_of_field,
    }
    asked |= {control for control, video in videos.items() if video is not None}
    return unfollowed(asked, followed(adapter.controls if adapter else (), direction.guide is not None))


def _with_shift(model: Any, shift: float, adapter: AdapterInfo | None) -> Any:
    if not shift and "model_sampling" in model.object_patches:
        return model
    shifted, sampling = model.clone(), copy.deepcopy(model.get_model_object("model_sampling"))
    sampling.set_parameters(shift=shift or (adapter.shift if adapter else defaults.SHIFT))
    shifted.add_object_patch("model_sampling", sampling)
    return shifted


class Sampler(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id="GTLSampler",
            display_name="GTL Sampler",
            category=CATEGORY,
            description="A photo and a shot become a latent video, through an adapter, a reprojection guide, or both.",
            inputs=[
                io.Model.Input("model", tooltip="Wan 2.1 with a GTL adapter, or stock VACE if there is a guide."),
                *prompt_inputs(),
                io.Int.Input(
                    "seed", min=0, max=2**64 - 1, default=0, control_after_generate=True, tooltip="Of the noise."
                ),
                io.Int.Input("steps", default=defaults.STEPS, min=1, max=1000, tooltip="The paper uses 20."),
                io.Float.Input("cfg", default=defaults.CFG, min=0, max=100, step=0.1, tooltip="The paper uses 6."),
                io.Combo.Input(
                    "sampler_name",
                    options=comfy.samplers.KSampler.SAMPLERS,
                    default="uni_pc",
                    tooltip="The paper uses UniPC.",
                ),
                io.Combo.Input(
                    "scheduler",
                    options=comfy.samplers.KSampler.SCHEDULERS,
                    default="simple",
                    tooltip="Spaces the steps.",
                ),
                io.Float.Input(
                    "shift",
                    default=0,
                    min=0,
                    max=100,
                    step=0.1,
                    tooltip="Of the noise schedule. 0 takes an earlier ModelSamplingSD3's, else the adapter's, else 5.",
                ),
                *direction_inputs(),
            ],
            outputs=[io.Latent.Output(display_name="latent")],
        )

    @classmethod
    def execute(
        cls, model: Any, positive: list[Any], negative: list[Any], vae: Any, image: torch.Tensor, **inputs: Any
    ) -> io.NodeOutput:
        seed, shift = inputs.pop("seed"), inputs.pop("shift")
        settings = {name: inputs.pop(name) for name in ("steps", "cfg", "sampler_name", "scheduler")}
        direction, adapter = Direction(**inputs), model.get_attachment(KEY)
        _check_can_follow(model, adapter, direction)
        context = direction.encode(vae, image, conditions=adapter is not None)
        model, latent = _with_shift(model, shift, adapter), direction.empty_latent(context)["samples"]
        samples = comfy.sample.sample(
            model,
            comfy.sample.prepare_noise(latent, seed),
            positive=with_context(positive, context),
            negative=with_context(negative, context),
            latent_image=latent,
            callback=latent_preview.prepare_callback(model, settings["steps"]),
            disable_pbar=not comfy.utils.PROGRESS_BAR_ENABLED,
            seed=seed,
            **settings,
        )
        size_notes = (
            adapter.size_notes(*(side * WAN.latent.space_stride for side in context.shape[3:][::-1])) if adapter else []
        )
        return output({"samples": samples}, notes=_notes(adapter, direction) + size_notes)


NODES = [Sampler]
