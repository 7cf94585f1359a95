"""From the command's arguments to a model and its sampling settings."""

import argparse
import logging
import math
from collections.abc import Sequence
from pathlib import Path

import torch

from gtl_core import InputError
from gtl_core.devices import GB, device_name, emulates_bfloat16, inference_dtype, open_device, slow_device_warning
from gtl_core.guidance.encode.encoder import MASK_MARGIN
from gtl_core.notes import Note, WarningNote
from gtl_core.wan import sampling_defaults as defaults
from gtl_core.wan.adapter import load_adapter
from gtl_core.wan.backbone import PUBLISHED

from ...model.generation import VideoModel
from ...model.sampling import Sampling
from ...model.sources import ModelSource, SingleFiles, open_model
from ..options import tell

log = logging.getLogger(__name__)


def given_flags(arguments: argparse.Namespace, *names: str) -> str:
    """Those of these arguments that were given, as they are typed."""
    values = {name: getattr(arguments, name) for name in names}
    given = [name for name, value in values.items() if value is not False and value not in (None, "", [])]
    return ", ".join(f"--{name.replace('_', '-')}" for name in given)


def mask_margin(arguments: argparse.Namespace, has_mask: bool) -> float:
    if arguments.mask_margin is not None and not has_mask:
        raise InputError("--mask-margin needs a mask, which only a warp with --guide keep has. Drop the flag.")
    return MASK_MARGIN if arguments.mask_margin is None else arguments.mask_margin


def named_source(arguments: argparse.Namespace) -> ModelSource:
    if not arguments.model:
        raise InputError('No model is given. Give --model: "miniature", a diffusers folder, a hub id or a single file.')
    if not (arguments.vae or arguments.text_encoder or arguments.low_noise_model):
        return open_model(arguments.model)
    if not (arguments.vae and arguments.text_encoder):
        raise InputError("A model in single files needs all three. Give --model, --vae and --text-encoder.")
    return SingleFiles(Path(arguments.model), arguments.vae, arguments.text_encoder, arguments.low_noise_model)


def open_video_model(arguments: argparse.Namespace, source: ModelSource, adapters: Sequence[Path] = ()) -> VideoModel:
    """`adapters` stand in for --adapter, and the model's own for both."""
    device = open_device(arguments.device)
    if (
        not arguments.device
        and source.architecture.backbone in PUBLISHED.values()
        and (why := slow_device_warning(device))
    ):
        raise InputError(f"{why} To sample on the CPU, give --device cpu.")
    dtype = getattr(torch, arguments.dtype) if arguments.dtype else inference_dtype(device)
    paths = arguments.adapter or adapters or ([source.adapter] if source.adapter else [])
    memory = arguments.memory * GB if arguments.memory else None
    model = VideoModel(source, [load_adapter(path) for path in paths], device, dtype, memory)

    log.info("Running on %s, in %s.", device_name(device), str(dtype).removeprefix("torch."))
    if dtype == torch.bfloat16 and emulates_bfloat16(device):
        tell([Note("This card only emulates bfloat16, which is slow. Leave --dtype out.")])
    return model


def sampling_settings(arguments: argparse.Namespace, model: VideoModel) -> Sampling:
    usual = model.target.sampling
    cfg, shift = usual.cfg if arguments.cfg is None else arguments.cfg, arguments.shift or usual.shift
    if not (math.isfinite(cfg + shift + arguments.strength) and shift > 0):
        raise InputError("--cfg, --shift and --strength must be finite numbers, and --shift above 0. Correct them.")

    own_negative = arguments.negative not in (defaults.NEGATIVE_PROMPT, "")
    if not model.source.reads_prompts and (arguments.prompt or own_negative):
        tell([Note("The miniature knows no words, so the prompt is ignored.")])
    elif cfg == 1 and own_negative:
        tell([WarningNote("At --cfg 1 the negative prompt is not used. Raise --cfg for it to count.")])
    settings = Sampling(arguments.steps, cfg, shift, arguments.sampler, arguments.strength)
    model.check_schedule(settings)
    return settings
