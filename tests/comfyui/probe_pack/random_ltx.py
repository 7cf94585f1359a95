"""LTX-2.3's parts, built small. Core reads their sizes from the files' metadata."""

import inspect
import json

import comfy.ops
from comfy.ldm.lightricks.av_model import LTXAVModel
from comfy.ldm.lightricks.latent_upsampler import LatentUpsampler
from comfy.ldm.lightricks.vae.audio_vae import AudioVAE
from comfy.ldm.lightricks.vae.causal_video_autoencoder import VideoVAE

from .random_models import ON_META
from .random_weights import random_weights, save

TRANSFORMER = {
    "num_layers": 2,
    "num_attention_heads": 2,
    "attention_head_dim": 32,
    "cross_attention_dim": 64,
    "audio_num_attention_heads": 2,
    "audio_attention_head_dim": 16,
    "audio_cross_attention_dim": 32,
    "connector_num_attention_heads": 2,
    "connector_attention_head_dim": 32,
    "audio_connector_attention_head_dim": 16,
    "connector_num_layers": 1,
    "caption_proj_before_connector": True,
    "caption_projection_first_linear": False,
    "cross_attention_adaln": True,
    "apply_gated_attention": True,
    "causal_temporal_positioning": True,
    "use_middle_indices_grid": True,
    "rope_type": "split",
}
BLOCKS = [["compress_all", {}]] * 3 + [["res_x", 1]]
VIDEO_VAE = {
    "dims": 3,
    "latent_channels": 128,
    "blocks": BLOCKS,
    "encoder_base_channels": 16,
    "decoder_base_channels": 8,
    "patch_size": 4,
    "norm_layer": "pixel_norm",
    "latent_log_var": "uniform",
    "spatial_padding_mode": "zeros",
}
SPECTROGRAM_CODER = {
    "double_z": True,
    "mel_bins": 64,
    "z_channels": 8,
    "resolution": 256,
    "in_channels": 2,
    "out_ch": 2,
    "ch": 4,
    "ch_mult": [1, 1, 1],
    "num_res_blocks": 1,
    "attn_resolutions": [],
    "mid_block_add_attention": False,
    "norm_type": "pixel",
    "causality_axis": "height",
}
CONFIG = {
    "transformer": TRANSFORMER,
    "vae": VIDEO_VAE,
    "audio_vae": {"model": {"params": {"ddconfig": SPECTROGRAM_CODER}}},
    "vocoder": {"upsample_initial_channel": 32, "resblock_kernel_sizes": [3], "output_sample_rate": 16000},
}
UPSCALER = {"in_channels": 128, "mid_channels": 32, "num_blocks_per_stage": 1, "dims": 3}


def ltx_checkpoint(name):
    """The transformer and both VAEs in one file, as Lightricks ships them."""
    metadata = {"config": json.dumps(CONFIG)}
    audio = AudioVAE(metadata)
    weights = random_weights(LTXAVModel(**TRANSFORMER, **ON_META), "model.diffusion_model.")
    weights |= random_weights(VideoVAE(config=VIDEO_VAE), "vae.")
    weights |= random_weights(audio.autoencoder, "audio_vae.")
    weights |= random_weights(audio.vocoder, "vocoder.")
    save(weights, "checkpoints", name, metadata)


def ltx_upscaler(name):
    takes_operations = "operations" in inspect.signature(LatentUpsampler).parameters  # not in ComfyUI 0.28
    operations = {"operations": comfy.ops.disable_weight_init} if takes_operations else {}
    model = LatentUpsampler(**UPSCALER, **operations)
    save(random_weights(model), "latent_upscale_models", name, {"config": json.dumps(UPSCALER)})
