"""The VAEs whose sizes core's loader does not read from the file. It loads them while their classes are made small."""

from contextlib import ExitStack, contextmanager
from functools import partialmethod
from pkgutil import resolve_name
from unittest import mock

import nodes

from .random_weights import random_weights, save

WAN22 = {"dim": 4, "dec_dim": 4, "z_dim": 48, "temperal_downsample": [False, True, True]}
# The VAE's own class comes first, then any class that it builds.
SIZES = {
    "wan22": {"comfy.ldm.wan.vae2_2:WanVAE": WAN22},
    "h3": {
        "comfy.ldm.minimax.vae:MiniMaxH3VideoVAE": {"ch": 32, "ch_mult": [1] * 6, "num_res_blocks": 1},
        "comfy.ldm.minimax.vae:ViT3DDecoder": {"num_layers": 1, "heads": 1},
    },
    "h3_audio": {
        "comfy.ldm.minimax.audio_vae:MiniMaxH3AudioVAE": {"encoder_dim": 2, "latent_dim": 64, "decoder_dim": 128}
    },
}


def _overriding(self, initialise, sizes, **options):
    initialise(self, **options | sizes)


@contextmanager
def _small(kind):
    with ExitStack() as patches:
        for path, sizes in SIZES[kind].items():
            model_class = resolve_name(path)
            initialise = partialmethod(_overriding, model_class.__init__, sizes)
            patches.enter_context(mock.patch.object(model_class, "__init__", initialise))
        yield


def small_vae(name, kind):
    with _small(kind):
        model = resolve_name(next(iter(SIZES[kind])))()
    save(random_weights(model), "vae", name)


def load_small_vae(vae_name, kind):
    with _small(kind):
        return nodes.VAELoader().load_vae(vae_name)
