"""Nodes for the tests alone: they carry any socket's value between the server and a test, as a file."""

import dataclasses
import gc
import json
import time
from pathlib import Path
from types import SimpleNamespace

import comfy.sd
import comfy.utils
import folder_paths
import torch

from . import random_h3, random_ltx, random_models, random_weights, small_vaes
from .quantise import quantised_copies
from .stand_in_depth import choose_moge_inference, moge, random_da3, stand_in_depth
from .stand_in_text import stand_in_text
from .time_to_move import time_to_move

MAKERS = {
    "transformer": random_models.transformer,
    "vae": random_models.vae,
    "text_encoder": random_models.text_encoder,
    "uni3c": random_models.uni3c,
    "ltx_checkpoint": random_ltx.ltx_checkpoint,
    "ltx_upscaler": random_ltx.ltx_upscaler,
    "h3_transformer": random_h3.h3_transformer,
    "small_vae": small_vaes.small_vae,
    "moge": moge,
    "quantised": quantised_copies,
    "lora": random_weights.lora,
}

# ComfyUI collects garbage every ten seconds. Without all that its start has made to look through, that takes no time.
gc.freeze()


def _plain(value):
    if dataclasses.is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if getattr(value, "is_nested", False):
        return list(value.unbind())
    if hasattr(value, "cond"):
        return value.cond
    return torch.tensor(value) if type(value).__module__ == "numpy" else value


def _node(function, inputs, outputs):
    members = {
        "INPUT_TYPES": classmethod(lambda cls: {"required": {name: (kind, {}) for name, kind in inputs.items()}}),
        "RETURN_TYPES": outputs,
        "OUTPUT_NODE": not outputs,
        "FUNCTION": "run",
        "CATEGORY": "probe",
        "run": staticmethod(function),
    }
    return type(function.__name__, (), members)


def save(value, name):
    torch.save(_plain(value), Path(folder_paths.get_output_directory()) / name)
    return ()


def load(name):
    return (torch.load(Path(folder_paths.get_input_directory()) / name, weights_only=True),)


def make(what, options):
    MAKERS[what](**json.loads(options))
    return ()


def text_encoder(name, config):
    """Core's own loader, told the size of a tiny UMT5."""
    path = folder_paths.get_full_path_or_raise("text_encoders", name)
    options = {"umt5xxl_model_config": json.loads(config), "dtype": torch.float32}
    weights, metadata = comfy.utils.load_torch_file(path, return_metadata=True)
    weights, _ = comfy.utils.convert_old_quants(weights, "", metadata=metadata)
    return (comfy.sd.load_text_encoder_state_dicts([weights], clip_type=comfy.sd.CLIPType.WAN, model_options=options),)


def offloaded(model):
    """Loads the model and its companions as on a GPU with no room: every weight is cast as it is used."""

    def starve(executor, patcher, *args, **kwargs):
        result = executor(patcher, *args, **kwargs)
        for each in [patcher, *patcher.get_nested_additional_models()]:
            each.partially_unload(each.offload_device, 1e30)
            assert each.model.model_lowvram
        return result

    clone = model.clone()
    clone.add_wrapper("prepare_sampling", starve)
    return (clone,)


def image_features(image):
    """In the shape of CLIP vision's, which cannot be built small."""
    return (
        SimpleNamespace(
            penultimate_hidden_states=torch.randn(1, 257, 1280, generator=torch.Generator().manual_seed(0))
        ),
    )


def block_patch(model):
    """Claims every block, as caching nodes do, and changes nothing."""
    clone = model.clone()
    for block in range(len(model.model.diffusion_model.blocks)):
        clone.set_model_patch_replace(lambda args, extra: extra["original_block"](args), "dit", "double_block", block)
    return (clone,)


def timed(model, name):
    """Writes a line for each call of the model."""

    def measure(executor, *args, **kwargs):
        start = time.perf_counter()
        (result := executor(*args, **kwargs)).sum().item()  # waits for a GPU
        record = {"seconds": time.perf_counter() - start, "gpu_mb": 0}
        if torch.cuda.is_available():
            record["gpu_mb"] = torch.cuda.max_memory_allocated() / 2**20
            torch.cuda.reset_peak_memory_stats()
        record["weights_mb"] = sum(each.model_size() for each in [model, *model.get_nested_additional_models()]) / 2**20
        with (Path(folder_paths.get_output_directory()) / name).open("a") as file:
            print(json.dumps(record), file=file)
        return result

    clone = model.clone()
    clone.add_wrapper("apply_model", measure)
    return (clone,)


def waited(value, after):
    return (value,)


NODE_CLASS_MAPPINGS = {
    "ProbeSave": _node(save, {"value": "*", "name": "STRING"}, ()),
    "ProbeLoad": _node(load, {"name": "STRING"}, ("*",)),
    "ProbeTextEncoder": _node(text_encoder, {"name": "STRING", "config": "STRING"}, ("CLIP",)),
    "ProbeStandInText": _node(stand_in_text, {}, ("CLIP",)),
    "ProbeStandInDepth": _node(stand_in_depth, {}, ("MOGE_MODEL",)),
    "ProbeRandomDA3": _node(random_da3, {}, ("DA3_MODEL",)),
    "ProbeNamedDA3": _node(random_da3, {"file_name": "STRING"}, ("DA3_MODEL",)),
    "ProbeMoGeInference": _node(choose_moge_inference, {"newer": "BOOLEAN"}, ()),
    "ProbeSmallVAE": _node(small_vaes.load_small_vae, {"vae_name": "STRING", "kind": "STRING"}, ("VAE",)),
    "ProbeTimeToMove": _node(
        time_to_move,
        {"guide": "LATENT", "mask": "*", "video_frames": "INT", "tweak": "INT", "strong": "INT"},
        ("SAMPLER",),
    ),
    "ProbeOffloaded": _node(offloaded, {"model": "MODEL"}, ("MODEL",)),
    "ProbeMakeModel": _node(make, {"what": "STRING", "options": "STRING"}, ()),
    "ProbeImageFeatures": _node(image_features, {"image": "IMAGE"}, ("CLIP_VISION_OUTPUT",)),
    "ProbeBlockPatch": _node(block_patch, {"model": "MODEL"}, ("MODEL",)),
    "ProbeTimed": _node(timed, {"model": "MODEL", "name": "STRING"}, ("MODEL",)),
    "ProbeDiscard": _node(lambda value: (), {"value": "*"}, ()),
    "ProbeAfter": _node(waited, {"value": "*", "after": "*"}, ("*",)),
}
