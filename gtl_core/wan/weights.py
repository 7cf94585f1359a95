"""Safetensors files. No other kind of weights is opened, since pickles can run code."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open

from ..deferred import torch
from ..errors import InputError
from ..files import replacing

Weights = dict[str, "torch.Tensor"]


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    if not path.is_file():
        raise InputError(f"There is no file at {path}. Check the path.")
    try:
        with safe_open(path, "pt") as file:
            yield file
    except SafetensorError as error:
        raise InputError(
            f"{path.name} is not a whole safetensors file ({error}). Download it again, as .safetensors."
        ) from None


def read_weights(path: Path) -> tuple[Weights, dict[str, str]]:
    """The tensors, mapped rather than read, and the metadata."""
    with _opened(path) as file:
        return {name: file.get_tensor(name) for name in list(file.keys())}, file.metadata() or {}


def metadata_if_whole(path: Path) -> dict[str, str] | None:
    """None if the file is missing, empty or cut short. Only its header is read."""
    try:
        with _opened(path) as file:
            return file.metadata() or {}
    except InputError:
        return None


def write_weights(
    weights: Mapping[str, torch.Tensor],
    path: Path,
    metadata: dict[str, str] | None = None,
    durable: bool = False,
    keep_as: Path | None = None,
) -> None:
    """`durable` waits for the disk before the old file goes, so that not even a power cut loses both."""
    from safetensors.torch import save_file

    with replacing(path, keep_as) as partial:
        partial.touch()
        usual_mode = partial.stat().st_mode  # safetensors would leave a file that no other user can read
        try:
            save_file({name: weight.contiguous() for name, weight in weights.items()}, partial, metadata)
        except SafetensorError as error:  # which is how it reports a full disk
            raise OSError(f"{path} could not be written: {error}") from None
        partial.chmod(usual_mode)
        if durable:
            with partial.open("r+b") as file:
                os.fsync(file.fileno())
