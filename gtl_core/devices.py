"""Which device to compute on, and in which precision."""

from __future__ import annotations

from .deferred import torch
from .errors import InputError, first_line

GB = 2**30
FIRST_WITH_BFLOAT16 = (8, 0)  # NVIDIA's compute capability: the RTX 30 series and the A100


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def open_device(name: str | None) -> torch.device:
    """The device that a person named, once it has been seen to work; without a name, the best there is."""
    if name is None:
        return best_device()
    try:
        device = torch.device(name)
        torch.zeros(1, device=device).item()
    except (RuntimeError, AssertionError, ImportError) as error:  # torch has one for each way to lack a device
        raise InputError(
            f"The device {name!r} cannot be used ({first_line(error)}). "
            f"Give one such as cpu or cuda:0, or none to use {best_device()}."
        ) from None
    return device


def device_name(device: torch.device) -> str:
    if device.type != "cuda":
        return "the CPU" if device.type == "cpu" else str(device)
    card = torch.cuda.get_device_properties(device)
    return f"{card.name} ({card.total_memory / GB:.0f} GB)"


def emulates_bfloat16(device: torch.device) -> bool:
    """True of older NVIDIA cards. Torch says that they support it, but it is slow, and takes far more memory."""
    is_nvidia = device.type == "cuda" and torch.version.hip is None
    return is_nvidia and torch.cuda.get_device_capability(device) < FIRST_WITH_BFLOAT16


def inference_dtype(device: torch.device) -> torch.dtype:
    """The half precision that a GPU computes natively, and fp32 on a CPU."""
    if device.type == "cpu":
        return torch.float32
    return torch.float16 if emulates_bfloat16(device) else torch.bfloat16


def has_flash_attention(device: torch.device) -> bool:
    """Torch's builds for Windows lack it, and so do cards without bf16."""
    return (
        device.type == "cuda" and not emulates_bfloat16(device) and torch.backends.cuda.is_flash_attention_available()
    )


def free_memory(device: torch.device) -> int | None:
    """Bytes, or None where the device has no memory of its own that torch reports."""
    return torch.cuda.mem_get_info(device)[0] if device.type == "cuda" else None


def slow_device_warning(device: torch.device) -> str | None:
    """For someone about to run a model of Wan's size."""
    if device.type != "cpu":
        return None
    slow = "On the CPU, one step of Wan takes many minutes."
    if torch.version.cuda or torch.version.hip:
        return f"{slow} If this machine has a GPU, check its driver, and that no setting hides it."
    return (
        f"{slow} This torch ({torch.__version__}) was built without CUDA, which is what pip installs on Windows. "
        "With an NVIDIA card, run `pip uninstall torch`, then the command for CUDA from pytorch.org/get-started."
    )
