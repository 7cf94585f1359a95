"""Bokeh on CUDA against the CPU. It needs only what `gtl_core` needs, and scikit-image."""

import time

import numpy as np
import skimage.data
import torch
from shots import psnr
from staging import SIZE, rack_focus

from gtl_core import apply_bokeh
from gtl_core.geometry.pictures import fit_image, fit_map
from gtl_core.scene.depth import filled


def run():
    if not torch.cuda.is_available():
        print("There is no CUDA device.")
        return
    left, _, disparity = skimage.data.stereo_motorcycle()
    size, frames = (SIZE["width"], SIZE["height"]), SIZE["frames"]
    with_holes = fit_map(994.978 * 0.193001 / (disparity + 31.086), *size)
    whole = filled(with_holes)
    video, shot = np.stack([fit_image(left, *size)] * frames), rack_focus(whole)
    print(f"{torch.cuda.get_device_name()}, {torch.get_num_threads()} threads")
    for name, depth in (("whole depth", whole), ("depth with holes", with_holes)):
        depths, results = np.stack([depth] * frames), []
        for device in ("cpu", "cuda"):
            apply_bokeh(video, depths, shot, device=device)  # to warm up
            start = time.perf_counter()
            results.append(apply_bokeh(video, depths, shot, device=device))
            print(f"{name} on {device}: {time.perf_counter() - start:.2f} s")
        print(f"They agree to {min(map(psnr, *results)):.1f} dB in the worst frame.")


if __name__ == "__main__":
    run()
