"""The image-to-video graphs that ComfyUI ships, on tiny models. `patch(model, vae)` changes the model of each."""

import pytest
import torch
from comfy_server import node

LTX_SIGMAS = "1.0, 0.99375, 0.9875, 0.98125, 0.975, 0.909375, 0.725, 0.421875, 0.0"
LTX_REFINING_SIGMAS = "0.85, 0.725, 0.4219, 0.0"


def unchanged(model, vae):
    return model


def needs(comfy, kind):
    if not comfy.request(f"/object_info/{kind}"):
        pytest.skip(f"this ComfyUI has no {kind}")


def custom_sampler(model, positive, latent, sigmas, sampler="euler"):
    """`sigmas` is a node or their text, and `sampler` is a node or a name."""
    return node(
        "SamplerCustomAdvanced",
        noise=node("RandomNoise", noise_seed=0),
        guider=node("BasicGuider", model=model, conditioning=positive),
        sampler=node("KSamplerSelect", sampler_name=sampler) if isinstance(sampler, str) else sampler,
        sigmas=node("ManualSigmas", sigmas=sigmas) if isinstance(sigmas, str) else sigmas,
        latent_image=latent,
    )


def wan_text(models):
    """Even the tiny UMT5 takes seconds to load."""
    embedding = torch.randn(1, 8, models.text["d_model"], generator=torch.Generator().manual_seed(0))
    return models.comfy.given([[embedding, {}]])


def wan22_conditioning(models, image, width, height, length):
    text = wan_text(models)
    size = {"width": width, "height": height, "length": length}
    return node("WanImageToVideo", positive=text, negative=text, vae=models.vae, start_image=image, **size)


def wan22(models, image, size, patch=unchanged, patch_low=unchanged, steps=4, split=2, sampler="euler"):
    start = wan22_conditioning(models, image, *size)
    high = patch(node("ModelSamplingSD3", model=models.model("wan22_i2v"), shift=5), models.vae)
    low = patch_low(node("ModelSamplingSD3", model=models.model("wan22_i2v_low"), shift=5), models.vae)
    shared = {"positive": start[0], "negative": start[1], "steps": steps, "cfg": 1, "sampler_name": sampler}
    first = {"noise_seed": 1, "end_at_step": split, "return_with_leftover_noise": "enable"}
    noisy = node("KSamplerAdvanced", model=high, latent_image=start[2], **shared, **first)
    return node("KSamplerAdvanced", model=low, latent_image=noisy, add_noise="disable", start_at_step=split, **shared)


def wan22_5b(models, image, size, patch=unchanged, sampler="uni_pc"):
    width, height, length = size
    vae, text = models.small_vae("wan22"), wan_text(models)
    latent = node("Wan22ImageToVideoLatent", vae=vae, start_image=image, width=width, height=height, length=length)
    model = patch(node("ModelSamplingSD3", model=models.model("wan22_5b"), shift=8), vae)
    settings = {"steps": 6, "cfg": 1, "sampler_name": sampler}
    return node("KSampler", model=model, positive=text, negative=text, latent_image=latent, **settings)


def ltx(models, image, size, patch=unchanged, sigmas=LTX_SIGMAS, sampler="euler", refine=False, guide=None):
    """With `refine`, a second stage doubles the size. `guide` is a picture that is appended as the last frame's."""
    width, height, length = size
    checkpoint = models.ltx()
    vae = checkpoint[2]
    model = patch(checkpoint, vae)
    text = node("CLIPTextEncode", clip=models.stand_in_clip, text="a room")
    video = node("EmptyLTXVLatentVideo", width=width, height=height, length=length)
    video = node("LTXVImgToVideoInplace", vae=vae, image=image, latent=video)
    if guide is not None:
        guided = node("LTXVAddGuide", positive=text, negative=text, vae=vae, latent=video, image=guide, frame_idx=-1)
        text, video = guided[0], guided[2]
    audio = node("LTXVEmptyLatentAudio", audio_vae=models.ltx_audio_vae(), frames_number=length)
    latent = node("LTXVConcatAVLatent", video_latent=video, audio_latent=audio)
    take = custom_sampler(model, text, latent, sigmas, sampler)
    if not refine:
        return take
    parts = node("LTXVSeparateAVLatent", av_latent=take)
    video = node("LTXVLatentUpsampler", samples=parts[0], upscale_model=models.ltx_upscaler(), vae=vae)
    video = node("LTXVImgToVideoInplace", vae=vae, image=image, latent=video)
    latent = node("LTXVConcatAVLatent", video_latent=video, audio_latent=parts[1])
    return custom_sampler(model, text, latent, LTX_REFINING_SIGMAS)


def h3(models, image, size, patch=unchanged, sigmas=None, sampler="res_multistep"):
    needs(models.comfy, "MiniMaxH3ImageToVideo")
    width, height, length = size
    vae = models.small_vae("h3")
    model = patch(models.model("h3"), vae)
    size = {"width": width, "height": height, "length": length}
    start = node("MiniMaxH3ImageToVideo", clip=models.stand_in_clip, vae=vae, prompt="a", first_frame=image, **size)
    sigmas = sigmas or node("BasicScheduler", model=model, steps=8)
    return custom_sampler(model, start[0], start[1], sigmas, sampler)
