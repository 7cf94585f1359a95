"""Conditioning and sampling in one node, with the paper's settings."""

import copy
from functools import partial
from typing import Any

import comfy.sample
import comfy.samplers
import comfy.utils
import latent_preview
import torch
from comfy_api.latest import io

from ..gtl_core.wan import sampling_defaults as defaults
from .attachment import adapter_of, idle_notes
from .conditioning import Direction, direction_inputs, prompt_inputs
from .experts import plan_stages
from .feedback import output
from .sockets import CATEGORY


def _with_shift(model: Any, shift: float) -> Any:
    adapter = adapter_of(model)
    if not shift and "model_sampling" in model.object_patches:
        return model
    shifted, sampling = model.clone(), copy.deepcopy(model.get_model_object("model_sampling"))
    sampling.set_parameters(shift=shift or (adapter.shift if adapter else defaults.SHIFT))
    shifted.add_object_patch("model_sampling", sampling)
    return shifted


def _sigmas(model: Any, steps: int, cfg: float, sampler_name: str, scheduler: str) -> torch.Tensor:
    return comfy.samplers.KSampler(model, steps, model.load_device, sampler_name, scheduler).sigmas


def _report_step(preview: Any, first_step: int, steps: int, step: int, denoised: Any, latent: Any, _: int) -> None:
    preview(first_step + step, denoised, latent, steps)


class Sampler(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id="GTLSampler",
            display_name="GTL Sampler",
            category=CATEGORY,
            description="A photo and a shot become a latent video, through an adapter, a reprojection guide, or both.",
            search_aliases=["generate video", "image to video", "ksampler", "wan 2.2"],
            inputs=[
                io.Model.Input(
                    "model",
                    tooltip="Wan with a GTL adapter, or stock VACE with a guide. Of Wan 2.2, the first expert.",
                ),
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
                io.Model.Input(
                    "low_noise_model", optional=True, tooltip="Wan 2.2's second expert, with its own adapter if any."
                ),
                io.Float.Input(
                    "boundary",
                    default=0,
                    min=0,
                    max=1,
                    step=0.005,
                    optional=True,
                    advanced=True,
                    tooltip="The noise level below which the second expert samples. 0 takes the adapter's, else 0.875.",
                ),
            ],
            outputs=[io.Latent.Output(display_name="latent")],
        )

    @classmethod
    def execute(
        cls,
        model: Any,
        positive: list[Any],
        negative: list[Any],
        vae: Any,
        image: torch.Tensor,
        seed: int,
        shift: float,
        low_noise_model: Any = None,
        boundary: float = 0,
        **inputs: Any,
    ) -> io.NodeOutput:
        settings = {name: inputs.pop(name) for name in ("steps", "cfg", "sampler_name", "scheduler")}
        direction = Direction(**inputs)
        # Both experts follow one schedule, which is the first's.
        model = _with_shift(model, shift)
        stages, notes = plan_stages(model, low_noise_model, _sigmas(model, **settings), boundary)
        for stage in stages:
            direction.request(vae, checked=True).check(stage.model)
            notes += idle_notes(stage.model, stage.sigmas)

        # A VAE's recent latents are remembered, so a second expert costs no second encoding.
        encodings = [direction.encode(vae, image, stage.model) for stage in stages]
        prompts = [encoded.prompts(positive, negative) for encoded in encodings]
        latent = prompts[0].empty_latent(direction.batch_size)
        noise = comfy.sample.prepare_noise(latent, seed)
        preview = latent_preview.prepare_callback(model, settings["steps"])
        for stage, prompt in zip(stages, prompts, strict=True):
            latent = comfy.sample.sample(
                stage.model,
                noise,
                positive=prompt.positive,
                negative=prompt.negative,
                latent_image=latent,
                sigmas=stage.sigmas,
                callback=partial(_report_step, preview, stage.first_step, settings["steps"]),
                disable_pbar=not comfy.utils.PROGRESS_BAR_ENABLED,
                seed=seed,
                **settings,
            )
            noise = torch.zeros_like(noise)  # the next expert takes over the noise that is left
        notes += [note for encoded in encodings for note in encoded.notes]
        notes += prompts[0].notes
        return output({"samples": latent[:, :, prompts[0].references :]}, notes=list(dict.fromkeys(notes)))


NODES = [Sampler]
