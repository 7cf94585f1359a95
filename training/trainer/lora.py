"""The low-memory mode: LoRA on the adapter's blocks, folded back in so that the file is an ordinary adapter."""

from collections.abc import Mapping

import torch

from gtl_core.wan.weights import Weights

from ..model.names import to_wan

DOWN, UP = ".lora_A.default.weight", ".lora_B.default.weight"


def inject(model: torch.nn.Module, rank: int, seed: int) -> None:
    from peft import LoraConfig, inject_adapter_in_model

    trained = {name for name, value in model.named_parameters() if value.requires_grad}
    linears = [
        name for name, module in model.named_modules() if isinstance(module, torch.nn.Linear) and "vace_blocks" in name
    ]
    torch.manual_seed(seed)
    inject_adapter_in_model(LoraConfig(r=rank, lora_alpha=rank, target_modules="|".join(linears)), model)
    for name, value in model.named_parameters():
        if name in trained or name.endswith((DOWN, UP)):
            value.data = value.data.float()
            value.requires_grad_(True)


def merged(start: Mapping[str, torch.Tensor], trained: Mapping[str, torch.Tensor]) -> Weights:
    """`start`, by Wan's names, with `trained`, by diffusers', put in its place or, for LoRA pairs, added."""
    weights = dict(start)
    for name, value in trained.items():
        if name.endswith(UP):
            target = to_wan(name.replace(UP, ".weight"))
            weights[target] = start[target].float() + value @ trained[name.replace(UP, DOWN)]
        elif not name.endswith(DOWN):
            weights[to_wan(name)] = value
    return weights
