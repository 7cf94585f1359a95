"""In place of MoGe, whose size is fixed in core. It answers core's MoGeInference, and sees a flat wall 7 units away."""

import torch


class StandInDepth:
    def infer(self, images, resolution_level, fov_x, force_projection, apply_mask):
        count, _, height, width = images.shape
        return {"depth": torch.full((count, height, width), 7.0), "intrinsics": torch.eye(3).repeat(count, 1, 1)}


def stand_in_depth():
    return (StandInDepth(),)
