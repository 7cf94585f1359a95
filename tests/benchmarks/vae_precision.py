"""What half precision costs Wan's VAE, at its real size but with random weights. A CPU encodes a small video."""

from contextlib import nullcontext

import numpy as np
import torch
from diffusers import AutoencoderKLWan
from measuring import DEVICE, ON_GPU, row
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_map_only

from gtl_core import Plan, moves, render_camera_grid, zoom_crop
from gtl_core.geometry.pictures import fit_image
from gtl_core.wan.context import as_float
from gtl_training.model.codec import wan_codec
from gtl_training.photograph import motorcycle

WIDTH, HEIGHT, FRAMES = (832, 480, 81) if ON_GPU else (64, 48, 5)


class WideConvolutions(TorchFunctionMode):
    """Sums in fp32 and rounds the result, as a GPU does. A CPU's own half-precision convolutions can take hours."""

    def __torch_function__(self, function, types, args=(), kwargs=None):
        if function not in (torch.conv2d, torch.conv3d):
            return function(*args, **kwargs or {})
        return function(*tree_map_only(torch.Tensor, torch.Tensor.float, args), **kwargs or {}).to(args[0].dtype)


def latents(videos, dtype):
    torch.manual_seed(0)
    codec = wan_codec(AutoencoderKLWan(), DEVICE, dtype)
    with nullcontext() if ON_GPU else WideConvolutions():
        return [codec.encode(as_float(video)) for video in videos]


def error(latent, exact):
    """The root mean square difference, over how much the exact latent varies within a channel."""
    return ((latent - exact).square().mean() / exact.flatten(1).var(dim=1).mean()).sqrt().item()


def run():
    shot = Plan(moves=[moves.Orbit(degrees=20)]).bake().resampled(FRAMES).resized(WIDTH, HEIGHT)
    photo = fit_image(motorcycle().image, WIDTH, HEIGHT)
    videos = zoom_crop(np.repeat(photo[None], FRAMES, 0), 1 + shot.times), render_camera_grid(shot)
    exact = latents(videos, torch.float32)
    row(f"error at {WIDTH}x{HEIGHT}x{FRAMES}", "a zoom into a photograph", "the cube grid")
    for dtype in (torch.float16, torch.bfloat16):
        row(dtype, *(f"{share:.2%}" for share in map(error, latents(videos, dtype), exact)))


if __name__ == "__main__":
    run()
