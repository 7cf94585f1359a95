"""A Wan in scaled fp8, in each of ComfyUI's spellings."""

import json
from pathlib import Path

import torch
from comfy.ops import mixed_precision_ops
from comfy.quant_ops import QUANT_ALGOS, QuantizedTensor
from safetensors.torch import load_file, save_file

FORMAT = "float8_e4m3fn"


def quantised_copies(file):
    """Saves them beside the file."""
    path = Path(file)
    weights, layers = load_file(path), {}
    for name, value in list(weights.items()):
        if value.ndim == 2 and "blocks." in name:
            layer = mixed_precision_ops().Linear(*value.shape[::-1], bias=False)
            quantised = QuantizedTensor.from_float(
                value, QUANT_ALGOS[FORMAT]["comfy_tensor_layout"], scale="recalculate"
            )
            layer.weight, layer.quant_format = torch.nn.Parameter(quantised, requires_grad=False), FORMAT
            layer.input_scale = torch.nn.Parameter(torch.tensor(0.5), requires_grad=False)
            weights |= layer.state_dict(prefix=name.removesuffix("weight"))
            layers[name.removesuffix(".weight")] = {"format": FORMAT}

    bare = {name: value for name, value in weights.items() if not name.endswith("comfy_quant")}
    old = {k.replace("weight_scale", "scale_weight").replace("input_scale", "scale_input"): v for k, v in bare.items()}
    save_file(weights, path.with_stem("fp8-new"))
    save_file(bare, path.with_stem("fp8-header"), {"_quantization_metadata": json.dumps({"layers": layers})})
    save_file(old | {"scaled_fp8": torch.empty(0, dtype=torch.float8_e4m3fn)}, path.with_stem("fp8-old"))
