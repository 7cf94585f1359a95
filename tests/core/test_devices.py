from types import SimpleNamespace

import pytest
import torch

from gtl_core import InputError, devices

CUDA = torch.device("cuda")


@pytest.mark.parametrize("name", ["gpu", "cuda:99", "cuda:x", "meta", "xpu:99", ""])
def test_a_device_that_cannot_be_used_is_named(name):
    with pytest.raises(InputError, match=f"The device '{name}' cannot be used"):
        devices.open_device(name)


@pytest.mark.parametrize(("capability", "dtype"), [((7, 5), torch.float16), ((8, 6), torch.bfloat16)])
def test_bfloat16_is_chosen_only_where_it_is_native(monkeypatch, capability, dtype):
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda device: capability)
    assert devices.inference_dtype(CUDA) == dtype
    assert devices.inference_dtype(torch.device("cpu")) == torch.float32


def test_a_torch_without_cuda_is_named_as_the_cause(monkeypatch):
    monkeypatch.setattr(torch, "version", SimpleNamespace(cuda=None, hip=None))
    assert "built without CUDA" in devices.slow_device_warning(torch.device("cpu"))
    assert devices.slow_device_warning(CUDA) is None
