"""A photo and a shot become a video, without ComfyUI."""

from dataclasses import replace

import numpy as np
import torch

from gtl_core import InputError, Shot
from gtl_core.render.spec import SPEC, ConditionSpec
from gtl_core.render.streams import STREAMS
from gtl_core.wan.adapter import Adapter
from gtl_core.wan.context import ContextEncoder, Guide, slot_channels, unused_stream

from .codec import Codec
from .conditions import condition
from .sampling import Sampling, noise_for, sample
from .sources import Source
from .text import padded
from .transformer import build


def shot_context(
    codec: Codec, image: np.ndarray, shot: Shot, spec: ConditionSpec | None, guide: Guide | None = None
) -> torch.Tensor:
    """For a shot of a size that Wan takes. Without a spec there is no adapter, and the context is stock VACE's."""
    drawn = {} if spec is None else {name: condition(name, shot, spec) for name in STREAMS}
    videos = {
        name: value if isinstance(value, np.ndarray) else unused_stream(name, *shot.size, shot.frames)
        for name, value in drawn.items()
    }
    context = ContextEncoder()(codec.encode, image, videos, guide, conditions=spec is not None)
    for name, value in drawn.items():
        if isinstance(value, torch.Tensor):
            context[slot_channels(name)] = value
    return context


def check_can_follow(source: Source, adapter: Adapter | None, guided: bool) -> None:
    if adapter is not None:
        adapter.info.check_fits(source.architecture.backbone)
        adapter.info.check_conditions(
            SPEC.model_copy(update=adapter.info.spec.model_dump(include={"camera", "objects"}))
        )
    elif not source.architecture.has_vace:
        raise InputError("This T2V model can follow neither a shot nor a guide. Give --adapter, or use Wan 2.1 VACE.")
    elif not guided:
        raise InputError(
            "Stock VACE cannot follow a shot by itself. Give --adapter, or guide it with the photo's reprojection: "
            "--depth FILE, --depth-model ID or --plane METRES."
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
    context = shot_context(codec, image, shot, adapter.info.spec if adapter else None, guide)[None]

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
