"""Memory and time at real size on a CUDA card, with random weights. A small card is imitated by a cap on torch."""

import gc
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
import torch
from accelerate import Accelerator, init_empty_weights
from diffusers import AutoencoderKLWan
from gtl_command import reset_accelerate
from measuring import DEVICE, ON_GPU, row
from training_step import random_data
from transformers import UMT5Config, UMT5EncoderModel

from gtl_core import Plan, moves, render_camera_grid
from gtl_core.devices import GB
from gtl_core.geometry.pictures import fit_image
from gtl_core.render.conditions.streams import STREAMS
from gtl_core.wan.adapter import Adapter, AdapterInfo
from gtl_core.wan.backbone import PUBLISHED
from gtl_core.wan.context import CHANNELS, as_float
from gtl_training.model.codec import wan_codec
from gtl_training.model.generation import VideoModel
from gtl_training.model.low_memory import FP8
from gtl_training.model.sampling import Sampling
from gtl_training.model.sources import ModelSource
from gtl_training.model.text import umt5_encoder
from gtl_training.model.transformer import Architecture, is_adapter, wan_weights
from gtl_training.photograph import motorcycle
from gtl_training.trainer import timing
from gtl_training.trainer.base_model import Base
from gtl_training.trainer.config import load_config
from gtl_training.trainer.learner import Learner
from gtl_training.trainer.loop import micro_batches
from gtl_training.trainer.memory import estimate_memory

CUDA_CONTEXT = 0.6 * GB  # of a card, which torch never gets
SHOT = Plan(moves=[moves.Orbit(degrees=20)]).bake()
PHOTO = fit_image(motorcycle().image, *SHOT.size)


def random_like(weights, dtype_of):
    """Weights of one shape share their values, so that 14B takes a moment to make. On the GPU each is its own."""
    made = {}

    def values(shape, dtype):
        if (shape, dtype) not in made:
            made[shape, dtype] = (torch.randn(shape, device=DEVICE) * 0.02).to(dtype).cpu()
        return made[shape, dtype]

    return {name: values(blank.shape, dtype_of(name, blank)) for name, blank in weights.items()}


class RandomWan(ModelSource):
    def __init__(self, name, fp8=False):
        self._backbone, self._fp8 = PUBLISHED[name], fp8

    @property
    def architecture(self):
        return Architecture(self._backbone, 4096, self._backbone.adapter_layers, has_vace=True)

    def transformers(self):
        return [self]

    def files(self, part):
        return []

    def weights(self, dtype):
        with torch.device("meta"):
            blanks = wan_weights(self.architecture.blank(CHANNELS))
        return random_like(
            blanks, lambda name, blank: FP8 if self._fp8 and name.startswith("blocks") and blank.ndim == 2 else dtype
        )

    def codec(self, device, dtype=torch.float32):
        torch.manual_seed(0)
        return wan_codec(AutoencoderKLWan(), device, dtype)

    def text_encoder(self, device, dtype, offloaded=False):
        with init_empty_weights():
            model = UMT5EncoderModel(
                UMT5Config(vocab_size=256384, d_model=4096, d_kv=64, d_ff=10240, num_layers=24, num_heads=64)
            )
        model.load_state_dict(random_like(model.state_dict(), lambda *_: dtype), assign=True)
        return umt5_encoder(model, lambda text: list(range(2, 500)), 1, device, offloaded)


@contextmanager
def card_of(gigabytes):
    gc.collect()
    torch.cuda.empty_cache()
    total = torch.cuda.get_device_properties(DEVICE).total_memory
    torch.cuda.set_per_process_memory_fraction(min((gigabytes * GB - CUDA_CONTEXT) / total, 1.0))
    try:
        yield
    except torch.OutOfMemoryError:
        row(f"out of memory within {gigabytes} GB", "", peak())
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)


def peak():
    return f"{torch.cuda.max_memory_allocated() / GB:.1f} GB"


def measured(title, job):
    torch.cuda.reset_peak_memory_stats()
    started = time.perf_counter()
    result = job()
    torch.cuda.synchronize()
    row(title, f"{time.perf_counter() - started:.1f} s", peak())
    return result


def training(name, model, gigabytes):
    """The second step of one clip, which finds the optimiser's state there, beside the dry run's forecasts."""
    reset_accelerate()
    config = load_config(name, ("batch_size=1", "workers=0"))
    source = RandomWan(model, config.fp8_backbone)
    with card_of(gigabytes), tempfile.TemporaryDirectory() as folder:
        forecast = timing.seconds_per_example(config, Base(config, source, source.architecture, None), DEVICE)
        row(
            f"{name}: the dry run's forecast",
            f"{forecast:.1f} s",
            f"{estimate_memory(config, source.architecture, 1).total / GB:.1f} GB",
        )
        gc.collect()
        stage, weights = config.stages[0], source.weights(torch.bfloat16)
        learner = Learner(Accelerator(mixed_precision="bf16"), config, stage, source.architecture, weights, STREAMS)
        steps = micro_batches(config, stage, learner, random_data(Path(folder), config), (0, 1), 0)
        for which in ("first", "second"):
            loss, _ = measured(f"{name} within {gigabytes} GB: {which} step", lambda: learner.update(next(steps), 5e-5))
            assert np.isfinite(loss)


def generation(gigabytes):
    source = RandomWan("Wan 1.3B")
    info = AdapterInfo(backbone=source.architecture.backbone, layers=source.architecture.adapter_layers)
    adapter = Adapter(info, {name: value for name, value in source.weights(torch.bfloat16).items() if is_adapter(name)})
    with card_of(gigabytes):
        model = VideoModel(source, [adapter], DEVICE, torch.bfloat16, gigabytes * GB - CUDA_CONTEXT)
        title = f"generate within {gigabytes} GB"
        measured(f"{title}: two prompts", lambda: model.read_prompts("ab"))
        context = measured(f"{title}: context", lambda: model.context(PHOTO, SHOT))
        latent = measured(f"{title}: two steps with CFG", lambda: model.sample(context, ("a", "b"), Sampling(2), 0))
        measured(f"{title}: decode", lambda: model.decode(latent))


def encoding():
    source, video = RandomWan("Wan 1.3B"), as_float(render_camera_grid(SHOT))
    for precision, dtype in (("fp32", torch.float32), ("fp16", torch.float16), ("bf16", torch.bfloat16)):
        config = load_config("wan-1.3b", (f"vae_precision={precision}",))
        forecast = timing.seconds_per_latent(config, Base(config, source, source.architecture, None), DEVICE)
        measured(f"VAE in {precision} (forecast {forecast:.1f} s)", partial(source.codec(DEVICE, dtype).encode, video))


PARTS = {
    "vae": encoding,
    "generate": lambda: generation(8),
    "1.3b": lambda: training("wan-1.3b", "Wan 1.3B", 24),
    "camera": lambda: training("recipe-camera", "Wan 1.3B", 16),
    "14b": lambda: training("wan-14b-low-memory", "Wan 14B", 24),
}


def run(parts=PARTS):
    if not ON_GPU:
        print("This needs a CUDA card.")
        return
    row("at 832x480x81", "time", "peak of tensors")
    for part in parts:
        PARTS[part]()


if __name__ == "__main__":
    run(sys.argv[1:] or PARTS)
