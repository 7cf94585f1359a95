"""FSDP2. It is applied here, not by Accelerate's plugin, which refuses CPUs: so the code that is tested is the code
that runs on GPUs."""

from typing import Any

import torch


def shard(model: Any, device: torch.device, dtype: torch.dtype) -> Any:
    from torch.distributed.device_mesh import init_device_mesh
    from torch.distributed.fsdp import MixedPrecisionPolicy, fully_shard

    mesh = init_device_mesh(device.type, (torch.distributed.get_world_size(),))
    # Inputs keep their type: bf16 would blur the timestep and the rotary embedding.
    policy = MixedPrecisionPolicy(dtype, torch.float32, cast_forward_inputs=False)
    for block in (*getattr(model, "vace_blocks", ()), *model.blocks):
        fully_shard(block, mesh=mesh, mp_policy=policy)
    return fully_shard(model, mesh=mesh, mp_policy=MixedPrecisionPolicy(reduce_dtype=torch.float32))


# Torch's sharded tensors are told by their methods, since builds without torch.distributed cannot import their class.
def whole(tensor: Any) -> torch.Tensor:
    return tensor.full_tensor() if hasattr(tensor, "full_tensor") else tensor


def local(tensor: Any) -> torch.Tensor:
    return tensor.to_local() if hasattr(tensor, "to_local") else tensor


def placed_like(parameter: Any, value: torch.Tensor) -> torch.Tensor:
    """A copy of a whole tensor on the parameter's device, sharded as it is."""
    value = value.to(parameter.device, copy=True)
    if not hasattr(parameter, "device_mesh") or not value.ndim:
        return value
    from torch.distributed.tensor import distribute_tensor

    return distribute_tensor(value, parameter.device_mesh, parameter.placements, src_data_rank=None)
