"""Torch, imported at its first use. That takes seconds, and filming with no model never uses it."""

import importlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

__all__ = ["no_grad", "torch"]

if TYPE_CHECKING:
    import torch
else:

    class _Torch:
        def __getattr__(self, name: str) -> object:
            return getattr(importlib.import_module("torch"), name)

    torch = _Torch()


@contextmanager
def no_grad() -> Iterator[None]:
    """As a decorator, torch's own would be imported with the module."""
    with torch.no_grad():
        yield
