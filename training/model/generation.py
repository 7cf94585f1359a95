"""A photo and a shot become a video, without ComfyUI."""

from dataclasses import replace

import numpy as np
import torch

from gtl_core import Shot
from gtl_core.render.spec import SPEC
from gtl_core.wan.adapter import Adapter
from gtl_core.wan.context import Guide, build_context
from gtl_core.wan.controls import check_followable

from .sampling import Sampling, noise_for, sample
from .sources import Source
from .text import padded
from .transformer import build


def check_can_follow(source: Source, adapter: Adapter | None, guided: bool) -> None:
    if adapter is not None:
        adapter.info.check_fits(source.architecture.backbone)
        adapter.info.check_conditions(
            SPEC.model_copy(update=adapter.info.spec.model_dump(include={"camera", "objects"}))
        )
    check_followable(
        adapter is not None,
        source.architecture.has_vace,
        guided,
        to_adapt="Give --adapter",
        to_guide="guide it with the photo's reprojection: --depth FILE, --depth-model ID or --plane METRES",
    )


def generate(
    source: Source,
    adapter: Adapter | None,
    image: np.ndarray,
    shot: Shot,
    *,
    prompts: tuple[str, str],
    settings: Sampling,
    seed: int,
    device: torch.device,
    dtype: torch.dtype,
    guide: Guide | None = None,
) -> np.ndarray:
    """`prompts` is the prompt and the negative one. The text encoder leaves the device before the transformer comes."""
    check_can_follow(source, adapter, guide is not None)
    text, negative = (
        padded(embedding, source.text_length)[None].to(device)
        for embedding in list(map(source.text_encoder(device, dtype), prompts))
    )
    codec = source.codec(device)
    context = build_context(codec.encode, image, shot, adapter.info.spec if adapter else None, guide)[None]

    architecture, weights = source.architecture, source.weights(dtype)
    if adapter is not None:
        architecture, weights = (
            replace(architecture, adapter_layers=adapter.info.layers),
            {**weights, **adapter.weights},
        )
    model = build(architecture, weights, dtype).to(device)
    latent = sample(model, noise_for(context, seed).to(device), context.to(device), text, negative, settings, True)
    del model
    return codec.decode(latent[0])
