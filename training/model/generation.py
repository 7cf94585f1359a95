"""Photos and shots become videos, without ComfyUI. A model is loaded once, and then samples any number of contexts."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import torch

from gtl_core import InputError, Shot
from gtl_core.devices import GB, free_memory
from gtl_core.guidance.targets import Target, sampled
from gtl_core.notes import Note, WarningNote
from gtl_core.render.spec import SPEC
from gtl_core.wan.adapter import Adapter, AdapterInfo
from gtl_core.wan.backbone import PATCH
from gtl_core.wan.context import ContextEncoder, VaceControl, build_context
from gtl_core.wan.controls import check_followable
from gtl_core.wan.experts import model_title
from gtl_core.wan.person_boxes import with_person_boxes

from . import low_memory
from .codec import Codec
from .sampling import Phase, Sampling, Velocity, denoise, guided_velocity, noise_for
from .sources import ModelSource
from .text import padded
from .transformer import TIMESTEPS, build

CPU = torch.device("cpu")
ROOM_FOR_FULL_VAE = 14 * GB  # in fp32 and untiled, at 480p
# Bytes that a block needs while it runs, for each token: so many times its width, and so many times its FFN's.
WORKING_PER_WIDTH, WORKING_PER_FFN = 20, 4
SPARE_MEMORY = GB


@dataclass(frozen=True)
class Denoiser:
    """One transformer, with its adapter if it has one."""

    source: ModelSource
    adapter: Adapter | None

    @property
    def title(self) -> str:
        return model_title(self.source.expert.name if self.source.expert else None)

    @property
    def least_noise(self) -> float:
        return self.source.expert.noise_levels[0] if self.source.expert else 0

    def build(self, dtype: torch.dtype) -> Any:
        architecture, weights = self.source.architecture, self.source.weights(dtype)
        if self.adapter is None:
            return build(architecture, weights, dtype)
        architecture = replace(architecture, adapter_layers=self.adapter.info.layers)
        return build(architecture, {**weights, **self.adapter.weights}, dtype)


def _pair_up(source: ModelSource, adapters: Sequence[Adapter]) -> list[Denoiser]:
    """Each adapter goes to the expert that it was trained on."""
    transformers = source.transformers()
    experts = [transformer.expert.name if transformer.expert else None for transformer in transformers]
    if len(experts) == 1 and experts[0] is not None:
        raise InputError(
            f"This is {model_title(experts[0])}, which cannot make a video alone. "
            "Give the high-noise expert as --model, and the other as --low-noise-model."
        )
    paired: dict[int, Adapter] = {}
    for adapter in adapters:
        index = experts.index(adapter.info.expert_name) if adapter.info.expert_name in experts else 0
        adapter.info.check_fits(transformers[index].architecture.backbone)
        adapter.info.check_expert(experts[index])
        ablation = adapter.info.spec.model_dump(include={"camera", "objects"})
        adapter.info.check_conditions(SPEC.model_copy(update=ablation))
        if index in paired:
            raise InputError(f"Two of the adapters are for {model_title(experts[index])}. Give one.")
        if adapter.info.spec != adapters[0].info.spec:
            raise InputError("The two adapters were trained on different conditions. Give two that belong together.")
        paired[index] = adapter
    return [Denoiser(transformer, paired.get(index)) for index, transformer in enumerate(transformers)]


class VideoModel:
    """Each part is loaded when it is first needed. It stays in main memory, and is on the device only while it works.

    `memory` is how many bytes of the device may be used: what is free there, unless it is given.
    """

    def __init__(
        self,
        source: ModelSource,
        adapters: Sequence[Adapter],
        device: torch.device,
        dtype: torch.dtype,
        memory: float | None = None,
    ) -> None:
        self.source, self.device, self.dtype = source, device, dtype
        self.denoisers = _pair_up(source, adapters)
        self._memory = memory or free_memory(device) or math.inf
        self._embeddings: dict[str, torch.Tensor] = {}
        self._transformers: dict[int, Any] = {}
        self._context_encoder = ContextEncoder()

    def use(self, adapters: Sequence[Adapter]) -> None:
        """In place of those that it has."""
        if adapters or self.adapter_info:
            self._transformers.clear()
        self.denoisers = _pair_up(self.source, adapters)

    @property
    def adapter_info(self) -> AdapterInfo | None:
        """Of the adapter that acts first, which lays out the motion."""
        return next((denoiser.adapter.info for denoiser in self.denoisers if denoiser.adapter), None)

    @property
    def target(self) -> Target:
        return sampled(self.adapter_info, len(self.denoisers) > 1, is_miniature=self.source.adapter is not None)

    def check_can_follow(self, guided: bool) -> None:
        check_followable(
            self.adapter_info is not None,
            self.source.architecture.has_vace,
            guided,
            to_adapt="Give --adapter",
            to_guide="guide it with the photo's reprojection: --depth FILE, --depth-model ID or --plane METRES",
        )

    def notes(self, shot: Shot) -> list[Note]:
        """What the adapters make of this shot."""
        if self.adapter_info is None:
            return []
        unadapted = [
            WarningNote(f"{denoiser.title} has no adapter, so its steps do not see the shot. Give --adapter for each.")
            for denoiser in self.denoisers
            if denoiser.adapter is None
        ]
        boxes = with_person_boxes(shot, self.adapter_info.person_box)[1]
        return [*unadapted, *self.adapter_info.size_notes(*shot.size), *boxes]

    def check_schedule(self, settings: Sampling) -> None:
        if self.denoisers[1:] and settings.scheduler(CPU).timesteps[-1] >= self.denoisers[0].least_noise * TIMESTEPS:
            raise InputError(
                "No step is left for the low-noise expert, so the video would be blurred. Take more steps."
            )

    def read_prompts(self, prompts: Iterable[str]) -> None:
        """The text encoder is large and is not kept, so give all the prompts that will be used at once."""
        if unread := [prompt for prompt in dict.fromkeys(prompts) if prompt not in self._embeddings]:
            dtype = torch.float32 if self.dtype == torch.float32 else torch.bfloat16  # UMT5 overflows in fp16
            encode = self.source.text_encoder(self.device, dtype, offloaded=self.device.type != "cpu")
            self._embeddings |= {prompt: encode(prompt) for prompt in unread}

    def context(self, image: np.ndarray, shot: Shot, control: VaceControl | None = None) -> torch.Tensor:
        """(C, t, h, w), for a shot of a size that Wan takes."""
        info = self.adapter_info
        shot = with_person_boxes(shot, info.person_box)[0] if info else shot
        with low_memory.visiting(self._codec.module, self.device):
            # With neither, the model is an adapter's starting point, and reads the same context's first channels.
            spec = info.spec if info else None if control else SPEC
            return build_context(self._codec.encode, image, shot, spec, control, encoder=self._context_encoder)

    def sample(self, context: torch.Tensor, prompts: tuple[str, str], settings: Sampling, seed: int) -> torch.Tensor:
        """The (16, t, h, w) latent. `prompts` is the prompt and the negative one."""
        self.read_prompts(prompts)
        batch = context[None].to(self.device)
        text, negative = (
            padded(self._embeddings[key], self.source.text_length)[None].to(self.device) for key in prompts
        )

        @contextmanager
        def velocity_of(index: int) -> Iterator[Velocity]:
            model = self._transformer(index, tokens=context[0].numel() // math.prod(PATCH))
            with low_memory.visiting(model, self.device):
                yield guided_velocity(model, batch, text, negative, settings)

        phases = [Phase(denoiser.least_noise, velocity_of(index)) for index, denoiser in enumerate(self.denoisers)]
        return denoise(phases, noise_for(batch, seed).to(self.device), settings, progress=True)[0].cpu()

    def decode(self, latent: torch.Tensor) -> np.ndarray:
        """(T, H, W, 3) uint8."""
        with low_memory.visiting(self._codec.module, self.device):
            if self._memory >= ROOM_FOR_FULL_VAE:
                with suppress(torch.OutOfMemoryError):
                    return self._codec.decode(latent)
            return self._codec.decode(latent, tiled=True)

    @cached_property
    def _codec(self) -> Codec:
        return self.source.codec(CPU, torch.float32 if self._memory >= ROOM_FOR_FULL_VAE else self.dtype)

    def _transformer(self, index: int, tokens: int) -> Any:
        if index not in self._transformers:
            self._transformers[index] = self.denoisers[index].build(self.dtype)
        model = self._transformers[index]
        if self._memory_to_sample(model, index, tokens) > self._memory:
            low_memory.offload_blocks(model, self.device)
        return model

    def _memory_to_sample(self, model: Any, index: int, tokens: int) -> float:
        backbone = self.denoisers[index].source.architecture.backbone
        weights = sum(weight.nbytes for weight in model.parameters())
        hints = len(getattr(model, "vace_blocks", ())) * backbone.dim * self.dtype.itemsize
        working = WORKING_PER_WIDTH * backbone.dim + WORKING_PER_FFN * backbone.ffn_dim
        return weights + tokens * (hints + working) + SPARE_MEMORY
