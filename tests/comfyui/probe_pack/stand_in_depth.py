"""Depth models with no download."""

import comfy.model_patcher
import comfy.ops
import torch
from comfy.ldm.depth_anything_3.model import DepthAnything3Net


class StandInDepth:
    """In place of MoGe, whose size is fixed in core. It answers core's MoGeInference."""

    def infer(self, images, resolution_level, fov_x, force_projection, apply_mask):
        """A wall 7 units away, whose right eighth is twice as far."""
        count, _, height, width = images.shape
        depth = torch.full((count, height, width), 7.0)
        depth[..., -width // 8 :] = 14
        return {"depth": depth, "intrinsics": torch.eye(3).repeat(count, 1, 1)}


def stand_in_depth():
    return (StandInDepth(),)


def random_da3():
    """Core's own class, with its smallest backbone."""
    holder, cpu = torch.nn.Module(), torch.device("cpu")
    head = {"head_dim_in": 384, "head_features": 8, "head_out_channels": (8,) * 4, "head_use_sky_head": False}
    holder.diffusion_model = DepthAnything3Net(
        "vits", (0, 1, 2, 3), **head, dtype=torch.float32, operations=comfy.ops.disable_weight_init
    )
    random = torch.Generator().manual_seed(0)
    for weight in holder.parameters():
        weight.data.normal_(0, 0.1, generator=random)
    return (comfy.model_patcher.ModelPatcher(holder, cpu, cpu),)
