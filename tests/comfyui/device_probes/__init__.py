"""Nodes for the tests alone, which show on a CPU what ComfyUI does with devices and their memory."""

import json
from pathlib import Path
from unittest.mock import patch

import comfy.model_management
import comfy.multigpu
import folder_paths
import torch


class ModelProbe:
    RETURN_TYPES = ("MODEL",)
    FUNCTION = "run"
    CATEGORY = "probe"

    @classmethod
    def INPUT_TYPES(cls):
        return {"required": {"model": ("MODEL", {})}, "optional": {"name": ("STRING", {})}}


class TwoDevices(ModelProbe):
    """Core's MultiGPU CFG Split, where the second device is the CPU under another name."""

    def run(self, model):
        devices = [model.load_device, torch.device("cpu", 1)]
        with patch.object(comfy.model_management, "get_all_torch_devices", lambda exclude_current: devices):
            return (comfy.multigpu.create_multigpu_deepclones(model, 2),)


class Watched(ModelProbe):
    """Writes the memory that is set aside for sampling, and the adapter that runs in each call of the transformer."""

    def run(self, model, name):
        def write(**record):
            with (Path(folder_paths.get_output_directory()) / name).open("a") as file:
                print(json.dumps(record), file=file)

        def prepare(executor, patcher, noise_shape, *args, **kwargs):
            write(memory=patcher.model.memory_required(noise_shape))
            result = executor(patcher, noise_shape, *args, **kwargs)
            for each in [patcher, *patcher.get_additional_models_with_key("multigpu")]:
                for adapter in each.get_additional_models_with_key("gtl_adapter"):
                    watch(adapter, str(each.load_device))
            return result

        def watch(adapter, device):
            def ran(*_):
                write(adapter_of=device)
                handle.remove()

            handle = adapter.model.vace_patch_embedding.register_forward_hook(ran)

        clone = model.clone()
        clone.add_wrapper("prepare_sampling", prepare)
        return (clone,)


NODE_CLASS_MAPPINGS = {"ProbeTwoDevices": TwoDevices, "ProbeWatched": Watched}
