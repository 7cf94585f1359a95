"""Sharing a schedule's steps between Wan 2.2's two experts."""

from dataclasses import dataclass
from typing import Any

import torch

from ...gtl_core import InputError
from ...gtl_core.notes import Note, WarningNote
from ...gtl_core.wan.experts import BOUNDARY, ExpertName, expert_in_file_name, model_title
from ..runtime.models import file_name
from .attachment import adapter_of

SOCKETS: dict[ExpertName, str] = {"high_noise": "model", "low_noise": "low_noise_model"}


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
