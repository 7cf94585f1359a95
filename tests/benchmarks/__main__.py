"""The figures in docs/performance.md: `make benchmark`, or `make benchmark ONLY="rendering training_step"`."""

import importlib
import os
import platform
import sys

import torch
from measuring import ON_GPU

BENCHMARKS = (
    "rendering",
    "last_release",
    "warp",
    "takes",
    "director",
    "reshooting",
    "stabilising",
    "long_shots",
    "bokeh_on_gpu",
    "doors",
    "labelling",
    "scoring",
    "training_data",
    "training_step",
    "real_size",
    "traced_memory",
    "vae_precision",
    "on_a_gpu",
)

if __name__ == "__main__":
    card = torch.cuda.get_device_name() if ON_GPU else "no GPU"
    print(f"{platform.machine()}, {os.cpu_count()} CPUs, {card}, torch {torch.__version__}")
    for name in sys.argv[1:] or BENCHMARKS:
        print(f"\n{name}")
        importlib.import_module(name).run()
