"""Conditioning and sampling in one node, with the paper's settings, by one model or Wan 2.2's two experts."""

import copy
from dataclasses import dataclass
from functools import partial
from typing import Any

import comfy.sample
import comfy.samplers
import comfy.utils
import latent_preview
import torch
from comfy_api.latest import io

from ...gtl_core import InputError, Shot
from ...gtl_core.guidance.targets import sampled
from ...gtl_core.notes import Note, WarningNote
from ...gtl_core.profiles import WAN
from ...gtl_core.wan import sampling_defaults as defaults
from ...gtl_core.wan.experts import BOUNDARY, ExpertName, expert_in_file_name, model_title
from ..guide.guide import added_afterwards
from ..runtime.feedback import output
from ..runtime.models import file_name
from ..runtime.node import Node, explained
from .attachment import adapter_of, idle_notes
from .conditioning import ConditionSettings, direction_inputs, filmed_outputs, prompt_inputs
from .following import Request

SOCKETS: dict[ExpertName, str] = {"high_noise": "model", "low_noise": "low_noise_model"}

SAMPLING_SETTINGS = ("steps", "cfg", "sampler_name", "scheduler", "shift", "low_noise_model", "boundary")


@dataclass(frozen=True)
class ExpertSteps:
    """One model's run of steps."""

    model: Any
    sigmas: torch.Tensor
    first_step: int


def plan_stages(
    model: Any, low_noise: Any, sigmas: torch.Tensor, boundary: float
) -> tuple[list[ExpertSteps], list[Note]]:
    """`low_noise` may be None, and a `boundary` of 0 is the adapters' own."""
    if low_noise is None:
        _check_alone(model, boundary)
        return [ExpertSteps(model, sigmas, 0)], []
    _check_socket(model, "high_noise")
    _check_socket(low_noise, "low_noise")
    notes: list[Note] = []
    trained = _trained_boundary(model, low_noise)
    if boundary and trained is not None and abs(boundary - trained) > 1e-6:
        notes.append(WarningNote(f"The adapters were trained to change over at {trained:g}. Set boundary to 0."))
    boundary = boundary or trained or BOUNDARY

    steps, high_steps = len(sigmas) - 1, int((sigmas[:-1] >= boundary).sum())
    stages = [ExpertSteps(model, sigmas[: high_steps + 1], 0), ExpertSteps(low_noise, sigmas[high_steps:], high_steps)]
    if not 0 < high_steps < steps:
        idle = SOCKETS["low_noise" if high_steps else "high_noise"]
        raise InputError(f"No step falls to {idle}, with the boundary at {boundary:g}. Use more steps.")
    return stages, [*notes, Note(f"The high-noise expert took {high_steps} of the {steps} steps.")]


def _expert_of(model: Any) -> ExpertName | None:
    """An adapter's record of its expert is certain, and a file's name is only likely."""
    adapter = adapter_of(model)
    return (adapter.expert_name if adapter else None) or expert_in_file_name(file_name(model) or "")


def _check_alone(model: Any, boundary: float) -> None:
    if expert := _expert_of(model):
        raise InputError(
            f"The model is {model_title(expert)}, which knows only some noise levels. "
            "Connect the high-noise expert to model, and the low-noise one to low_noise_model."
        )
    if boundary:
        raise InputError("boundary is set, but there is one model. Connect low_noise_model, or set it to 0.")


def _check_socket(model: Any, expert: ExpertName) -> None:
    if (found := _expert_of(model)) not in (None, expert):
        raise InputError(f"{SOCKETS[expert]} takes {model_title(expert)}, but has {model_title(found)}. Swap the two.")


def _trained_boundary(high_noise: Any, low_noise: Any) -> float | None:
    for model, end in ((high_noise, 0), (low_noise, 1)):
        if (adapter := adapter_of(model)) is not None and adapter.expert is not None:
            return adapter.noise_levels[end]
    return None


def _with_shift(model: Any, shift: float, two_experts: bool) -> Any:
    if not shift and "model_sampling" in model.object_patches:
        return model
    shifted, sampling = model.clone(), copy.deepcopy(model.get_model_object("model_sampling"))
    sampling.set_parameters(shift=shift or sampled(adapter_of(model), two_experts).sampling.shift)
    shifted.add_object_patch("model_sampling", sampling)
    return shifted


def _sigmas(model: Any, steps: int, cfg: float, sampler_name: str, scheduler: str) -> torch.Tensor:
    return comfy.samplers.KSampler(model, steps, model.load_device, sampler_name, scheduler).sigmas


def _report_step(preview: Any, first_step: int, steps: int, step: int, denoised: Any, latent: Any, _: int) -> None:
    preview(first_step + step, denoised, latent, steps)


def sampling_inputs() -> list[io.Input]:
    return [
        io.Int.Input("seed", min=0, max=2**64 - 1, default=0, control_after_generate=True, tooltip="Of the noise."),
        io.Int.Input("steps", default=defaults.STEPS, min=1, max=1000, tooltip="The paper uses 20."),
        io.Float.Input("cfg", default=defaults.CFG, min=0, max=100, step=0.1, tooltip="The paper uses 6."),
        io.Combo.Input(
            "sampler_name", options=comfy.samplers.KSampler.SAMPLERS, default="uni_pc", tooltip="The paper uses UniPC."
        ),
        io.Combo.Input(
            "scheduler", options=comfy.samplers.KSampler.SCHEDULERS, default="simple", tooltip="Spaces the steps."
        ),
        explained(
            io.Float.Input("shift", default=0, min=0, max=100, step=0.1),
            "Of the noise schedule. 0 takes an earlier ModelSamplingSD3's, else the model's own.",
        ),
    ]


def expert_inputs() -> list[io.Input]:
    return [
        io.Model.Input(
            "low_noise_model", optional=True, tooltip="Wan 2.2's second expert, with its own adapter if any."
        ),
        explained(
            io.Float.Input("boundary", default=0, min=0, max=1, step=0.005, optional=True, advanced=True),
            "The noise level below which the second expert samples. 0 takes the adapter's, else 0.875.",
        ),
    ]


class Experts:
    """A model, or Wan 2.2's two, with the values of `SAMPLING_SETTINGS`."""

    def __init__(
        self, model: Any, shift: float, low_noise_model: Any = None, boundary: float = 0, **settings: Any
    ) -> None:
        # Both experts follow one schedule, which is the first's. Speed LoRAs, with no guidance, keep Wan's usual shift.
        is_guided_pair = low_noise_model is not None and settings["cfg"] != 1
        self._model, self._settings = _with_shift(model, shift, is_guided_pair), settings
        sigmas = _sigmas(self._model, **settings)
        self._stages, self.notes = plan_stages(self._model, low_noise_model, sigmas, boundary)
        for stage in self._stages:
            self.notes += idle_notes(stage.model, stage.sigmas)
        self.show_bar()

    def show_bar(self, passes: int = 1) -> None:
        """One progress bar, which spans so many calls."""
        self._passes = passes
        self._preview = latent_preview.prepare_callback(self._model, self._settings["steps"] * passes)

    def check(self, request: Request, shot: Shot | None = None) -> list[Note]:
        """Stops if a model cannot follow the request at all. Given the shot, says what it will not follow."""
        for stage in self._stages:
            request.check(stage.model)
        shape = None if shot is None else WAN.latent.shape(*shot.size, shot.frames)
        return [note for stage in self._stages if shape for note in request.warnings(stage.model, shape)]

    def __call__(
        self,
        direction: ConditionSettings,
        positive: list[Any],
        negative: list[Any],
        vae: Any,
        image: torch.Tensor,
        seed: int,
        part: int = 0,
    ) -> tuple[torch.Tensor, Shot, list[Note]]:
        """The latent, the shot as it is filmed, and notes. `part` is which of the bar's passes this is."""
        # A VAE's recent latents are remembered, so a second expert costs no second encoding.
        encodings = [direction.encode(vae, image, stage.model) for stage in self._stages]
        prompts = [encoded.prompts(positive, negative) for encoded in encodings]
        latent = prompts[0].empty_latent(direction.batch_size)
        noise = comfy.sample.prepare_noise(latent, seed)
        steps_before, all_steps = self._settings["steps"] * part, self._settings["steps"] * self._passes
        for stage, prompt in zip(self._stages, prompts, strict=True):
            latent = comfy.sample.sample(
                stage.model,
                noise,
                positive=prompt.positive,
                negative=prompt.negative,
                latent_image=latent,
                sigmas=stage.sigmas,
                callback=partial(_report_step, self._preview, steps_before + stage.first_step, all_steps),
                disable_pbar=not comfy.utils.PROGRESS_BAR_ENABLED,
                seed=seed,
                **self._settings,
            )
            noise = torch.zeros_like(noise)  # the next expert takes over the noise that is left
        notes = [*self.notes, *(note for encoded in encodings for note in encoded.notes)]
        return latent[:, :, prompts[0].references :], encodings[0].shot, list(dict.fromkeys(notes))


class Sampler(Node):
    """A photo and a shot become a latent video, through an adapter, a reprojection guide, or both."""

    title = "Sampler"
    aliases = ("generate video", "image to video", "ksampler", "wan 2.2")
    outputs = (io.Latent.Output(display_name="latent"), *filmed_outputs())

    @staticmethod
    def inputs() -> list[io.Input]:
        return [
            io.Model.Input(
                "model", tooltip="Wan with a GTL adapter, or stock VACE with a guide. Of Wan 2.2, the first expert."
            ),
            *prompt_inputs(),
            *sampling_inputs(),
            *direction_inputs(),
            *expert_inputs(),
        ]

    @classmethod
    def execute(
        cls,
        model: Any,
        positive: list[Any],
        negative: list[Any],
        vae: Any,
        image: torch.Tensor,
        seed: int,
        **inputs: Any,
    ) -> io.NodeOutput:
        settings = {name: inputs.pop(name) for name in SAMPLING_SETTINGS if name in inputs}
        direction, sampling = (
            ConditionSettings(**inputs, added_afterwards=added_afterwards(cls)),
            Experts(model, **settings),
        )
        sampling.check(direction.request(vae, checked=True))
        latent, filmed, notes = sampling(direction, positive, negative, vae, image, seed)
        return output({"samples": latent}, filmed.fps, filmed, notes=notes)
