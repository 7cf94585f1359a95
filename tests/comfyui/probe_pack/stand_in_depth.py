"""In place of MoGe, whose size is fixed in core. It answers core's MoGeInference."""

import torch


class StandInDepth:
    def infer(self, images, resolution_level, fov_x, force_projection, apply_mask):
        """A wall 7 units away, whose right eighth is twice as far."""
        count, _, height, width = images.shape
        depth = torch.full((count, height, width), 7.0)
        depth[..., -width // 8 :] = 14
        return {"depth": depth, "intrinsics": torch.eye(3).repeat(count, 1, 1)}


def stand_in_depth():
    return (StandInDepth(),)
