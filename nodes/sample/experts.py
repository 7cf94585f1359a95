"""Sharing a schedule's steps between Wan 2.2's two experts."""

from dataclasses import dataclass
from typing import Any

import torch

from ...gtl_core import InputError
from ...gtl_core.notes import Note, WarningNote
from ...gtl_core.wan.experts import BOUNDARY, ExpertName, expert_in_file_name, model_title
from ..guide.model_check import file_name
from .attachment import adapter_of

SOCKETS: dict[ExpertName, str] = {"high_noise": "model", "low_noise": "low_noise_model"}


@dataclass(frozen=True)
class Stage:
    """One model's run of steps."""

    model: Any
    sigmas: torch.Tensor
    first_step: int


def plan_stages(model: Any, low_noise: Any, sigmas: torch.Tensor, boundary: float) -> tuple[list[Stage], list[Note]]:
    """`low_noise` may be None, and a `boundary` of 0 is the adapters' own."""
    if low_noise is None:
        return [Stage(model, sigmas, 0)], _lone_model_notes(model, boundary)
    notes = [*_socket_notes(model, "high_noise"), *_socket_notes(low_noise, "low_noise")]
    trained = _trained_boundary(model, low_noise)
    if boundary and trained is not None and abs(boundary - trained) > 1e-6:
        notes.append(WarningNote(f"The adapters were trained to change over at {trained:g}. Set boundary to 0."))
    boundary = boundary or trained or BOUNDARY

    steps, high_steps = len(sigmas) - 1, int((sigmas[:-1] >= boundary).sum())
    stages = [Stage(model, sigmas[: high_steps + 1], 0), Stage(low_noise, sigmas[high_steps:], high_steps)]
    if 0 < high_steps < steps:
        notes.append(Note(f"The high-noise expert took {high_steps} of the {steps} steps."))
    else:
        idle = SOCKETS["low_noise" if high_steps else "high_noise"]
        notes.append(WarningNote(f"No step falls to {idle}, with the boundary at {boundary:g}. Use more steps."))
    return [stage for stage in stages if len(stage.sigmas) > 1], notes


def _expert_in_name(model: Any) -> ExpertName | None:
    return expert_in_file_name(file_name(model) or "")


def _lone_model_notes(model: Any, boundary: float) -> list[Note]:
    notes = []
    adapter = adapter_of(model)
    if expert := (adapter and adapter.expert_name) or _expert_in_name(model):
        notes.append(
            f"The model is {model_title(expert)}, which knows only some noise levels. "
            "Connect the high-noise expert to model, and the low-noise one to low_noise_model."
        )
    if boundary:
        notes.append("boundary is not used, because there is one model. Connect low_noise_model.")
    return [WarningNote(note) for note in notes]


def _socket_notes(model: Any, expert: ExpertName) -> list[Note]:
    """An adapter's record of its expert is certain, and a file's name is only likely."""
    socket, adapter = SOCKETS[expert], adapter_of(model)
    if adapter is not None and (mismatch := adapter.expert_mismatch(expert)):
        if adapter.expert is not None:
            raise InputError(f"The adapter on {socket} is for {model_title(adapter.expert_name)}. Swap the two models.")
        return [WarningNote(f"On {socket}: {mismatch}")]
    if _expert_in_name(model) not in (None, expert):
        return [WarningNote(f"{socket} takes {model_title(expert)}, but its file is {file_name(model)}. Swap the two.")]
    return []


def _trained_boundary(high_noise: Any, low_noise: Any) -> float | None:
    for model, end in ((high_noise, 0), (low_noise, 1)):
        if (adapter := adapter_of(model)) is not None and adapter.expert is not None:
            return adapter.noise_levels[end]
    return None
