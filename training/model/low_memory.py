"""Ways to fit a frozen model on a small card: Accelerate's offloading, and diffusers' fp8 storage."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any

import torch
from accelerate.hooks import AlignDevicesHook, add_hook_to_module
from diffusers.hooks import apply_layerwise_casting

FP8 = torch.float8_e4m3fn


def frozen_linears(blocks: torch.nn.Module) -> list[torch.nn.Linear]:
    """Those that are not offloaded yet. They hold all but a thousandth of a block's weights."""
    linears = (module for module in blocks.modules() if isinstance(module, torch.nn.Linear))
    return [linear for linear in linears if not (linear.weight.requires_grad or linear.weight.is_meta)]


def store_in_fp8(blocks: torch.nn.Module, compute_dtype: torch.dtype) -> None:
    """Each layer's weights are widened only while it runs."""
    for linear in frozen_linears(blocks):
        apply_layerwise_casting(linear, FP8, compute_dtype, skip_modules_pattern=None)


def offload(blocks: torch.nn.Module, device: torch.device) -> None:
    """Frozen layers stay in main memory, and each is copied to the device only while it runs.

    Accelerate gives the layer new tensors each time, so those that a backward pass has kept stay valid. diffusers'
    group offloading changes them in place, and copies them back.
    """
    if device.type == "cpu":  # several processes are each given "cpu:0", which Accelerate's hook fails on
        device = torch.device("cpu")
    for linear in frozen_linears(blocks):
        add_hook_to_module(linear, AlignDevicesHook(device, offload=True, weights_map=linear.state_dict()))


def offload_blocks(transformer: Any, device: torch.device) -> None:
    for blocks in (transformer.blocks, getattr(transformer, "vace_blocks", torch.nn.ModuleList())):
        offload(blocks, device)


def _resident(module: torch.nn.Module) -> list[torch.Tensor]:
    return [tensor for tensor in chain(module.parameters(), module.buffers()) if not tensor.is_meta]


def move_resident(module: torch.nn.Module, device: torch.device) -> None:
    """`module.to(device)`, for a module of which parts may be offloaded."""
    for tensor in _resident(module):
        tensor.data = tensor.data.to(device)


@contextmanager
def visiting(module: Any, device: torch.device) -> Iterator[None]:
    """The module is on the device only inside the block. Its weights must not change there: none is copied back."""
    homes = [(tensor, tensor.data) for tensor in _resident(module)]
    try:
        move_resident(module, device)
        yield
    finally:
        for tensor, data in homes:
            tensor.data = data
