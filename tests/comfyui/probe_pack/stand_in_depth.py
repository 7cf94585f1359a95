"""Depth models with no download."""

import comfy.model_patcher
import comfy.ops
import torch
from comfy.ldm.depth_anything_3.model import DepthAnything3Net
from comfy.ldm.moge.model import MoGeModelV2
from comfy_api.latest import io
from comfy_extras import nodes_moge

from .random_weights import random_weights, save

RELEASED_INFERENCE = nodes_moge.MoGeInference


class StandInDepth:
    """In place of MoGe, where a test must know the depth. It answers core's MoGeInference."""

    version = "v2"

    def infer(self, images, **settings):
        """A wall 7 units away, whose right eighth is twice as far, through a 35 mm lens."""
        count, _, height, width = images.shape
        depth = torch.full((count, height, width), 7.0)
        depth[..., -width // 8 :] = 14
        focal = max(width, height) * 35 / 36
        intrinsics = torch.tensor([[focal / width, 0, 0.5], [0, focal / height, 0.5], [0, 0, 1]])
        return {"depth": depth, "intrinsics": intrinsics.repeat(count, 1, 1)}


class NewerInference(RELEASED_INFERENCE):
    """From ComfyUI 0.37, the node has one more input, for which only its schema has a default."""

    @classmethod
    def define_schema(cls):
        schema = RELEASED_INFERENCE.define_schema()
        schema.inputs.append(io.Int.Input("refine_steps", default=3))
        return schema

    @classmethod
    def execute(cls, refine_steps, **inputs):
        result = RELEASED_INFERENCE.execute(**inputs)
        result.args[0]["depth"] *= refine_steps  # so that a test sees the value
        return result


def choose_moge_inference(newer):
    nodes_moge.MoGeInference = NewerInference if newer else RELEASED_INFERENCE
    return ()


def moge(name):
    """A file for core's own loader: MoGe-2 with its narrowest layers, in half precision as it is published."""
    stack = {"dim_res_blocks": [4] * 5, "num_res_blocks": [0] * 5, "resamplers": ["bilinear"] * 4}
    backbone = {"hidden_size": 64, "num_attention_heads": 1, "num_hidden_layers": 4}
    backbone |= {"layer_norm_eps": 1e-6, "use_swiglu_ffn": False}
    network = MoGeModelV2(
        {"backbone": backbone, "intermediate_layers": [0, 1, 2, 3], "dim_out": 4},
        {"dim_in": [6, 2, 2, 2, 2], "dim_out": [None] * 5, **stack},
        *({"dim_in": [4] * 5, "dim_out": [None] * 4 + [channels], **stack} for channels in (3, 1)),
        {"dims": [64, 4, 1]},
    )
    weights = random_weights(network, dtype=torch.float16)
    weights["mask_head.output_blocks.4.bias"].fill_(9)  # nothing is sky
    save(weights, "geometry_estimation", name)


def stand_in_depth():
    return (StandInDepth(),)


def random_da3(file_name="depth_anything_3_small.safetensors"):
    """Core's own class, with its smallest backbone."""
    holder, cpu = torch.nn.Module(), torch.device("cpu")
    head = {"head_dim_in": 384, "head_features": 8, "head_out_channels": (8,) * 4, "head_use_sky_head": False}
    holder.diffusion_model = DepthAnything3Net(
        "vits", (0, 1, 2, 3), **head, dtype=torch.float32, operations=comfy.ops.disable_weight_init
    )
    random = torch.Generator().manual_seed(0)
    for weight in holder.parameters():
        weight.data.normal_(0, 0.1, generator=random)
    patcher = comfy.model_patcher.ModelPatcher(holder, cpu, cpu)
    patcher.cached_patcher_init = (None, (file_name, {}))  # as core's loader leaves it
    return (patcher,)
