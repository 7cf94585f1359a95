"""Nodes for the tests alone: they carry any socket's value between the server and a test, as a file."""

import dataclasses
import json
from pathlib import Path

import comfy.model_management
import comfy.sd
import folder_paths
import torch


def _plain(value):
    if dataclasses.is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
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


def text_encoder(name, config):
    """Core's own loader, told the size of a tiny UMT5."""
    path = folder_paths.get_full_path_or_raise("text_encoders", name)
    options = {"umt5xxl_model_config": json.loads(config), "dtype": torch.float32}
    weights, metadata = comfy.utils.load_torch_file(path, return_metadata=True)
    weights, _ = comfy.utils.convert_old_quants(weights, "", metadata=metadata)
    return (comfy.sd.load_text_encoder_state_dicts([weights], clip_type=comfy.sd.CLIPType.WAN, model_options=options),)


def offloaded(model, after):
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


def waited(value, after):
    return (value,)


NODE_CLASS_MAPPINGS = {
    "ProbeSave": _node(save, {"value": "*", "name": "STRING"}, ()),
    "ProbeLoad": _node(load, {"name": "STRING"}, ("*",)),
    "ProbeTextEncoder": _node(text_encoder, {"name": "STRING", "config": "STRING"}, ("CLIP",)),
    "ProbeOffloaded": _node(offloaded, {"model": "MODEL", "after": "*"}, ("MODEL",)),
    "ProbeAfter": _node(waited, {"value": "*", "after": "*"}, ("*",)),
}
