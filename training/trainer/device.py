"""A run's settings, suited to the device that it has."""

import torch
from accelerate.utils import parse_flag_from_env

from gtl_core.devices import GB, device_name, emulates_bfloat16, slow_device_warning
from gtl_core.notes import Note, WarningNote
from gtl_core.wan.backbone import PUBLISHED

from ..model.transformer import Architecture
from .config import Config
from .memory import estimate_memory

OFFLOADS = ("offload_activations", "offload_blocks")  # they cost time and change no result; the cheaper comes first
LEAST_TRUE_SHARE = 0.9  # of an estimate; traced peaks were 93% to 99% of theirs


def in_native_precision(config: Config, device: torch.device) -> tuple[Config, list[Note]]:
    if config.precision != "bf16" or not emulates_bfloat16(device):
        return config, []
    emulated = f"{device_name(device)} only emulates bf16"
    if "precision" in config.model_fields_set:
        return config, [WarningNote(f"{emulated}, which is slow and takes more memory. Set precision to fp32.")]
    return config.model_copy(update={"precision": "fp32"}), [Note(f"{emulated}, so training is in fp32.")]


def within_memory(
    config: Config, architecture: Architecture, device: torch.device, gpus: int
) -> tuple[Config, list[Note], list[str]]:
    """With as much offloaded as the card calls for, of what the config leaves open. Also gives notes and refusals."""
    if device.type != "cuda":
        return config, [], []
    memory, notes = torch.cuda.get_device_properties(device).total_memory, []
    for name in OFFLOADS[: 1 if config.shard else 2] if config.gradient_checkpointing else ():
        if name not in config.model_fields_set and estimate_memory(config, architecture, gpus).total > memory:
            config = config.model_copy(update={name: True})
            notes.append(Note(f"{name} is on, so that the run fits on {device_name(device)}."))
    need = estimate_memory(config, architecture, gpus).total
    refusal = (
        f"The run needs about {need / GB:.0f} GB on each GPU, and has {device_name(device)}. "
        "Start from one of the low-memory configs, or use smaller buckets, fewer frames or a larger card."
    )
    return config, notes, [refusal] * (need * LEAST_TRUE_SHARE > memory)


def missing_gpu(architecture: Architecture, device: torch.device) -> str | None:
    """Why a Wan of real size would get no GPU, unless the CPU was asked for."""
    is_large = architecture.backbone in PUBLISHED.values()
    return slow_device_warning(device) if is_large and not parse_flag_from_env("ACCELERATE_USE_CPU") else None
