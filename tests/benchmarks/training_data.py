"""The CPU's work before a run: drawing a bokeh example, and a dry run of 100,000 clips. Both in CPU time."""

import os
import tempfile
import time
from pathlib import Path
from statistics import median

import torch
from gtl_command import gtl
from measuring import row

from gtl_core.render.spec import SPEC
from gtl_training.cache.data_source import DataSource
from gtl_training.cache.examples import Example
from gtl_training.cache.store import Cache
from gtl_training.clips import find_clips

LINKS_TO_A_FILE = 50_000  # file systems have a limit


def cpu_seconds(job):
    started = time.process_time()
    job()
    return time.process_time() - started


def drawing(folder):
    example = Example(find_clips(folder)[0], DataSource(path=folder, augment=("bokeh",)), 81, ((832, 480),))
    empty = Cache(folder / "cache", "codec", "text", SPEC)
    row("drawing a bokeh example with two subjects", median(cpu_seconds(lambda: empty.draw(example)) for _ in range(3)))


def many_clips(clip, folder, count):
    """Hard links to one clip's files, ten clips to a recording."""
    for file in clip.iterdir():
        original = file
        for number in range(count):
            target = folder / f"recording{number // 10}" / f"{number % 10:06d}" / file.name
            target.parent.mkdir(parents=True, exist_ok=True)
            if number % LINKS_TO_A_FILE:
                os.link(original, target)
            else:
                original = target
                original.write_bytes(file.read_bytes())


def model_without_weights(folder):
    """All that a dry run reads of Wan 1.3B."""
    from diffusers import AutoencoderKLWan, WanVACETransformer3DModel

    sizes = {"num_attention_heads": 12, "ffn_dim": 8960, "num_layers": 30, "vace_layers": list(range(0, 30, 2))}
    with torch.device("meta"):
        WanVACETransformer3DModel(**sizes).save_config(folder / "transformer")
    AutoencoderKLWan().save_pretrained(folder / "vae")


def run():
    torch.set_num_threads(1)
    row("on one core", "CPU-seconds")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        gtl("synth", "--preset", "wan", "--clips", 1, "--subjects", 2, "--seed", 3, "--out", folder / "one")
        drawing(folder / "one")
        many_clips(folder / "one" / "000000", folder / "many", 100_000)
        model_without_weights(folder / "model")
        changes = f"model={folder / 'model'}", f"output={folder / 'run'}", f"data.clips.path={folder / 'many'}"
        arguments = "train", "wan-1.3b", "--dry-run", *(f"--set={change}" for change in changes)
        row("a dry run of 100,000 clips", cpu_seconds(lambda: gtl(*arguments)))
