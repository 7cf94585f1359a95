"""AdamW, or Muon on the blocks' matrices, and the learning rate through a stage."""

from collections.abc import Iterable, Mapping
from typing import Any

import torch

from .config import OptimizerSettings

MOMENTUM = 0.95
NEWTON_SCHULZ, NEWTON_SCHULZ_STEPS = (3.4445, -4.7750, 2.0315), 5
ADAMW_RMS = 0.2  # of a typical AdamW update; matching it lets both share a learning rate


class Muon(torch.optim.Optimizer):
    """`torch.optim.Muon` with `match_rms_adamw`, but in fp32: it insists on bf16, which most CPUs emulate slowly."""

    def __init__(self, parameters: Iterable[torch.Tensor], lr: float, weight_decay: float) -> None:
        super().__init__(parameters, {"lr": lr, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            for matrix in group["params"]:
                momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
                direction = matrix.grad.lerp(momentum.lerp_(matrix.grad, 1 - MOMENTUM), MOMENTUM)
                matrix.mul_(1 - group["lr"] * group["weight_decay"])
                matrix.sub_(_orthogonalised(direction), alpha=group["lr"] * ADAMW_RMS * max(matrix.shape) ** 0.5)


def _orthogonalised(matrix: torch.Tensor) -> torch.Tensor:
    if len(matrix) > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    linear, cubic, quintic = NEWTON_SCHULZ
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(NEWTON_SCHULZ_STEPS):
        gram = matrix @ matrix.T
        matrix = linear * matrix + (cubic * gram + quintic * gram @ gram) @ matrix
    return matrix


def make_optimizers(
    parameters: Mapping[str, torch.nn.Parameter], settings: OptimizerSettings
) -> list[torch.optim.Optimizer]:
    """Cross-attention stays with AdamW: few prompts give it gradients of low rank, which Muon would inflate."""

    def by_muon(name: str) -> bool:
        return settings.kind == "muon" and parameters[name].ndim == 2 and "blocks." in name and "attn2" not in name

    matrices = [value for name, value in parameters.items() if by_muon(name)]
    others = [value for name, value in parameters.items() if not by_muon(name)]
    # Fused, it needs no temporary copy of the weights.
    adamw = torch.optim.AdamW(others, settings.learning_rate, weight_decay=settings.weight_decay, fused=True)
    return [adamw, Muon(matrices, settings.learning_rate, settings.weight_decay)] if matrices else [adamw]


def rate_factor(step: int, steps: int, settings: OptimizerSettings) -> float:
    """For the step that follows `step` finished ones."""
    return min(1, (step + 1) / max(settings.warmup_steps, 1), (steps - step) / max(settings.decay_share * steps, 1))
