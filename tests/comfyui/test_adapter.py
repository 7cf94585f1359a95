"""An adapter from the trainer on stock ComfyUI models, against diffusers and against stock VACE."""

import numpy as np
import pytest
import torch
from comfy_server import NodeError, node
from directing import PHOTO, gap, shot_node
from one_model import sample
from safetensors.torch import save_file
from shots import busy_shot, directed

from gtl_core import moves
from gtl_core.wan.adapter import load_adapter
from gtl_core.wan.context import as_float, build_context
from gtl_core.wan.weights import read_weights
from gtl_training.model.sampling import Sampling, noise_for
from gtl_training.model.sources import SingleFiles
from gtl_training.model.text import padded
from gtl_training.model.transformer import build

CPU = torch.device("cpu")
SHOT = busy_shot(width=48, height=32, frames=9)
PROMPTS = "a red block", "a lazy dog"
SETTINGS = {"seed": 7, "steps": 4, "cfg": 6, "sampler_name": "euler", "scheduler": "simple"}


@pytest.fixture(scope="module")
def inputs(comfy, models):
    positive, negative = map(models.prompt, PROMPTS)
    return {
        "positive": positive,
        "negative": negative,
        "vae": models.vae,
        "image": comfy.image(PHOTO),
        "shot": shot_node(comfy, SHOT),
    }


@pytest.fixture(scope="module")
def adapted(models, trained_adapter):
    def apply(model=None, kind="vace", steps=3, weight_dtype="default", **options):
        adapter = node("GTLLoadAdapter", adapter_name=trained_adapter(kind, steps).name, weight_dtype=weight_dtype)
        return node("GTLApplyAdapter", model=model or models.model(kind), adapter=adapter, **options)

    return apply


@pytest.fixture(scope="module")
def sampled(inputs):
    def sampler(model, **changes):
        values = {name: value for name, value in (SETTINGS | inputs | changes).items() if value is not None}
        return node("GTLSampler", model=model, **values)

    return sampler


def stock_sampler(model, conditioning):
    shifted = node("ModelSamplingSD3", model=model, shift=5)
    return node(
        "KSampler",
        model=shifted,
        positive=conditioning,
        negative=conditioning[1],
        latent_image=conditioning[2],
        **SETTINGS,
    )


def with_diffusers(files, adapter_path, change=lambda weights: weights):
    """The same sampling without ComfyUI, as a latent in ComfyUI's range."""
    source, adapter = SingleFiles(**files), load_adapter(adapter_path)
    codec, encode = source.codec(CPU), source.text_encoder(CPU, torch.float32)
    model = build(source.architecture, change(source.weights(torch.float32)) | adapter.weights, torch.float32)
    context, texts = (
        build_context(codec.encode, PHOTO, SHOT, adapter.info.spec)[None],
        (padded(encode(text), 512)[None] for text in PROMPTS),
    )
    latent = sample(model, noise_for(context, 7), context, *texts, Sampling(steps=4, sampler="euler"))
    mean, deviation = (
        torch.tensor(codec.module.config[name]).view(-1, 1, 1, 1) for name in ("latents_mean", "latents_std")
    )
    return latent * deviation + mean


@pytest.mark.parametrize(("kind", "more"), [("vace", {}), ("t2v", {}), ("vace", {"lora_rank": 2})], ids=str)
def test_comfyui_and_diffusers_agree(comfy, models, trained_adapter, sampled, record_property, kind, more):
    path = trained_adapter(kind, **more)
    model = node("GTLApplyAdapter", model=models.model(kind), adapter=node("GTLLoadAdapter", adapter_name=path.name))
    ours, other_shot = comfy.values(
        sampled(model), sampled(model, shot=shot_node(comfy, directed(width=48, height=32, frames=9)))
    )
    record_property("gap", difference := gap(ours, with_diffusers(models.files(kind), path)))
    assert difference < 1e-3
    assert gap(ours, other_shot) > 0.02


def test_a_stock_sampler_and_condition_videos_give_the_same(comfy, adapted, sampled, inputs):
    streams = {"camera": "GTLCameraGrid", "objects": "GTLObjectBoxes", "depth_of_field": "GTLDepthOfField"}
    videos = {name: node(kind, shot=inputs["shot"]) for name, kind in streams.items()}
    all_in_one, *others = comfy.values(
        sampled(adapted()),
        sampled(adapted(), shot=None, **videos),
        stock_sampler(adapted(), node("GTLConditioning", **inputs)),
    )
    assert max(gap(all_in_one, other) for other in others) < 1e-5


def stock_vace(inputs, video, masks):
    prompts = {name: inputs[name] for name in ("positive", "negative", "vae")}
    return node("WanVaceToVideo", **prompts, width=48, height=32, length=9, control_video=video, control_masks=masks)


def test_an_untrained_adapter_is_stock_vace_and_the_base_is_unchanged_afterwards(
    comfy, models, adapted, sampled, inputs
):
    masks = comfy.given(torch.arange(9).bool().float().view(9, 1, 1).expand(9, 32, 48))
    image_to_video = stock_vace(inputs, inputs["image"], masks)
    before = comfy.value(stock_sampler(models.model("vace"), image_to_video))
    trained = sampled(adapted(), seed=8)
    after = stock_sampler(node("ProbeAfter", value=models.model("vace"), after=trained), image_to_video)
    on_t2v = adapted(models.model("t2v"), steps=0)  # the two tiny models have the same backbone
    after, *untrained = comfy.values(after, sampled(adapted(steps=0)), sampled(on_t2v))
    assert gap(before, after) == 0
    assert max(gap(before, each) for each in untrained) < 1e-4


def test_without_an_adapter_a_guide_is_stock_vaces_inpainting(comfy, models, sampled, inputs):
    directed_scene = {"scene": node("GTLScene", image=inputs["image"]), "shot": inputs["shot"]}
    guide, bridge = (
        node("GTLReproject", **directed_scene),
        node("GTLGuide", **directed_scene, route="Wan 2.1 VACE: warp"),
    )
    ours, stock = comfy.values(
        sampled(models.model("vace"), guide=guide, guide_holes=guide[1]),
        stock_sampler(models.model("vace"), stock_vace(inputs, bridge, bridge[1])),
    )
    assert gap(ours, stock) < 0.05  # the bridge's holes are 128/255, and the sampler's exactly a half
    assert "The model will not follow the shot's depth of field. Apply Bokeh to the result." in comfy.notes
    assert gap(ours, comfy.value(sampled(models.model("vace"), guide=guide))) > 0.5


def test_a_guide_also_reaches_an_adapter(comfy, adapted, sampled, inputs):
    guide = node("GTLReproject", scene=node("GTLScene", image=inputs["image"]), shot=inputs["shot"])
    assert gap(*comfy.values(sampled(adapted(), guide=guide), sampled(adapted()))) > 0.1


def test_later_patches_offloading_and_a_second_apply_change_nothing(comfy, adapted, sampled):
    variants = (
        node("ProbeBlockPatch", model=adapted()),
        node("ProbeOffloaded", model=adapted()),
        adapted(adapted(steps=0)),
    )
    plain, *others = comfy.values(sampled(adapted()), *map(sampled, variants))
    assert max(gap(plain, other) for other in others) < 1e-4


def test_skip_layer_guidance_skips_the_block_and_keeps_the_hint(comfy, adapted, sampled):
    skipping = node("SkipLayerGuidanceDiTSimple", model=adapted(), double_layers="0, 2", single_layers="")
    other = shot_node(comfy, directed(moves.Pan(), width=48, height=32, frames=9))
    # At CFG 0 only the pass with skipped blocks counts.
    skipped, other_shot, whole = comfy.values(
        sampled(skipping, cfg=0), sampled(skipping, cfg=0, shot=other), sampled(adapted(), cfg=0)
    )
    assert gap(skipped, other_shot) > 0.02 and gap(skipped, whole) > 0.02


def test_a_lora_works_before_or_after_the_adapter(comfy, models, trained_adapter, adapted, sampled):
    up, down = torch.randn(2, 128, 2, generator=torch.Generator().manual_seed(0)) / 4
    (comfy.models / "loras").mkdir(exist_ok=True)
    name = "blocks.2.self_attn.v"
    lora = {
        f"diffusion_model.{name}.lora_up.weight": up.clone(),
        f"diffusion_model.{name}.lora_down.weight": down.T.contiguous(),
    }
    save_file(lora, comfy.models / "loras" / "style.safetensors")

    def styled(model):
        return node("LoraLoaderModelOnly", model=model, lora_name="style.safetensors")

    before, after, without = comfy.values(
        sampled(adapted(styled(models.model("vace")))), sampled(styled(adapted())), sampled(adapted())
    )
    merged = with_diffusers(
        models.files("vace"),
        trained_adapter("vace"),
        lambda w: w | {f"{name}.weight": w[f"{name}.weight"] + up @ down.T},
    )
    assert max(gap(before, merged), gap(after, merged)) < 1e-3 < gap(without, merged) / 20


def test_fp8_weights_stay_near_the_full_ones(comfy, models, adapted, sampled):
    fp8 = adapted(models.model("vace", weight_dtype="fp8_e4m3fn"), weight_dtype="fp8_e4m3fn")
    full, rounded, off = (
        v["samples"] for v in comfy.values(*(sampled(m, cfg=1) for m in (adapted(), fp8, adapted(strength=0))))
    )
    assert 0 < (full - rounded).norm() < 0.2 * (full - off).norm()


def scaled_fp8(path, target, suffix, chosen):
    weights, metadata = read_weights(path)
    for name in [name for name, value in weights.items() if value.ndim == 2 and chosen in name and "bias" not in name]:
        scale = weights[name].abs().max() / 400
        weights |= {name: (weights[name] / scale).to(torch.float8_e4m3fn), name.removesuffix("weight") + suffix: scale}
    save_file(weights | {"scaled_fp8": torch.empty(0, dtype=torch.float8_e4m3fn)}, target, metadata)
    return target


def test_single_files_load_as_in_comfyui_even_in_scaled_fp8(comfy, models, trained_adapter, adapted, sampled):
    files = models.files("vace")
    for part, chosen in (("transformer", "blocks."), ("text_encoder", ".block.")):
        files[part] = scaled_fp8(files[part], files[part].with_name("scaled.safetensors"), "scale_weight", chosen)
    clip = node("ProbeTextEncoder", **models.clip.inputs | {"name": "scaled.safetensors"})
    positive, negative = (node("CLIPTextEncode", clip=clip, text=text) for text in PROMPTS)
    video = np.stack([np.roll(PHOTO, shift, axis=1) for shift in range(5)])
    encoded = node("VAEEncode", pixels=comfy.image(video), vae=models.vae)
    model = adapted(node("UNETLoader", unet_name="scaled.safetensors"))
    text, decoded, latent = comfy.values(
        positive,
        node("VAEDecode", samples=encoded, vae=models.vae),
        sampled(model, positive=positive, negative=negative),
    )
    source = SingleFiles(**files)
    assert gap(text[0][0][0], padded(source.text_encoder(CPU, torch.float32)(PROMPTS[0]), 512)) < 1e-3
    assert gap(decoded * 255, torch.tensor((codec := source.codec(CPU)).decode(codec.encode(as_float(video))))) < 0.6
    assert gap(latent, with_diffusers(files, trained_adapter("vace"))) < 2e-3


def test_strength_and_percentages_schedule_the_hints(comfy, adapted, sampled):
    options = [
        {},
        {"strength": 0},
        {"end_percent": 0.4},
        {"start_percent": 0.4},
        {"strength": 0.5},
        {"start_percent": 0.9},
    ]
    *different, never_reached = comfy.values(*(sampled(adapted(**each)) for each in options))
    assert min(gap(one, other) for n, one in enumerate(different) for other in different[:n]) > 0.05
    assert gap(never_reached, different[1]) == 0


def test_batches_and_context_windows(comfy, adapted, sampled):
    windowed = node("WanContextWindowsManual", model=adapted(), context_length=5, context_overlap=0)
    one, two, windows = (
        v["samples"] for v in comfy.values(sampled(adapted()), sampled(adapted(), batch_size=2), sampled(windowed))
    )
    assert two.shape[0] == 2 and gap(one, two[:1]) < 1e-3
    assert windows.shape == one.shape and 0 < gap(one, windows) < float("inf")


def test_rgba_and_odd_sizes_just_work(comfy, adapted, sampled, inputs):
    rgba = comfy.image(np.dstack([PHOTO, PHOTO[..., 0]]))
    odd = shot_node(comfy, busy_shot(width=45, height=35, frames=7))
    plain, with_alpha, *fitted = comfy.values(
        sampled(adapted()),
        sampled(adapted(), image=rgba),
        sampled(adapted(), shot=odd, image=comfy.image(PHOTO[:29, :41])),
        sampled(adapted(), shot=None, camera=node("GTLCameraGrid", shot=odd)),
    )
    assert gap(plain, with_alpha) == 0
    assert [each["samples"].shape for each in fitted] == [(1, 16, 3, 4, 6)] * 2


def test_mistakes_name_their_cause_and_remedy(comfy, models, adapted, sampled, inputs):
    conditioning, miniature = node("GTLConditioning", **inputs), node("GTLLoadMiniature")
    short = node("GTLCameraGrid", shot=node("GTLShot", width=48, height=32, frames=5))
    (comfy.models / "gtl_adapters" / "a model.safetensors").write_bytes(models.file("vace").read_bytes())

    def ksampler(**changes):
        return node("KSampler", **stock_sampler(adapted(), conditioning).inputs | changes)

    mistakes = {
        "This adapter is for a Wan of width 128 .*3 layers.*Load": node(
            "GTLApplyAdapter", model=models.model("vace"), adapter=miniature[1]
        ),
        "The model is Wan 2.1 image-to-video. Load Wan 2.1 T2V or VACE": adapted(models.model("i2v")),
        "not a GTL adapter.*stock VACE": node("GTLLoadAdapter", adapter_name="a model.safetensors"),
        "not_in_list": node("GTLLoadAdapter", adapter_name="../diffusion_models/vace.safetensors"),
        "has no shot in it. Pass both positive and negative": ksampler(negative=inputs["negative"]),
        "9 frames of 48x32, but the latent has 5 frames of 64x32": ksampler(
            latent_image=node("EmptyHunyuanLatentVideo", width=64, height=32, length=5)
        ),
        "camera has 5 frames of 48x32; the shot has 9.*one shot": sampled(adapted(), camera=short),
        "nothing to follow. Connect a shot": sampled(adapted(), shot=None),
        "Stock VACE cannot follow a shot by itself. Add GTL Apply Adapter": sampled(models.model("vace")),
        "T2V model can follow neither": sampled(models.model("t2v"), guide=short),
        "Swap them": adapted(start_percent=0.8, end_percent=0.2),
    }
    for message, graph in mistakes.items():
        with pytest.raises(NodeError, match=message):
            comfy.value(graph)
