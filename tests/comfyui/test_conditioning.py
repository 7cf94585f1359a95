"""The conditioning beside stock nodes, on the wrong model, on two devices and on two experts."""

import json
import shutil
import uuid
from dataclasses import replace

import pytest
import torch
from comfy_server import NodeError, node
from directing import PHOTO, gap, shot_node
from shots import directed, subject

from gtl_core import moves
from gtl_core.wan.adapter import load_adapter, save_adapter
from gtl_core.wan.experts import Expert

SHOT = directed(moves.Truck(metres=0.2), subjects=[subject(size=(0.5, 1.75, 0.3))], width=48, height=32, frames=5)
SETTINGS = {"seed": 7, "steps": 4, "cfg": 3, "sampler_name": "euler", "scheduler": "simple"}


@pytest.fixture(scope="module")
def inputs(comfy, models):
    prompts = {"positive": models.prompt("a red block"), "negative": models.prompt("a lazy dog")}
    return {**prompts, "vae": models.vae, "image": comfy.image(PHOTO), "shot": shot_node(comfy, SHOT)}


@pytest.fixture(scope="module")
def adapted(comfy, models, trained_adapter):
    """A model with an adapter, whose metadata may be changed."""

    def apply(model=None, steps=3, **info):
        path = trained_adapter("vace", steps)
        adapter = load_adapter(path)
        path = path.with_name(f"{uuid.uuid4().hex}.safetensors")
        save_adapter(replace(adapter, info=adapter.info.model_copy(update={"person_box": None, **info})), path)
        loaded = node("GTLLoadAdapter", adapter_name=path.name)
        return node("GTLApplyAdapter", model=model or models.model("vace"), adapter=loaded)

    return apply


def after(conditioning):
    return {"positive": conditioning, "negative": conditioning[1]}


def sampled(model, conditioning, kind="KSampler", **changes):
    settings = SETTINGS | after(conditioning) | {"latent_image": conditioning[2]} | changes
    if kind == "KSamplerAdvanced":
        settings["noise_seed"] = settings.pop("seed")
    return node(kind, model=node("ModelSamplingSD3", model=model, shift=5), **settings)


def stock_vace(inputs, prompts, **more):
    size = {"width": 48, "height": 32, "length": 5}
    return node(
        "WanVaceToVideo", positive=prompts["positive"], negative=prompts["negative"], vae=inputs["vae"], **size | more
    )


def test_a_stock_sampler_refuses_a_model_that_would_ignore_the_shot(comfy, models, inputs):
    conditioning = node("GTLConditioning", **inputs)
    guided = node("GTLConditioning", **inputs, guide=node("GTLCameraGrid", shot=inputs["shot"]))
    for message, graph in {
        "Stock VACE cannot follow a shot by itself": sampled(models.model("vace"), conditioning),
        "T2V model can follow neither": sampled(models.model("t2v"), guided),
        "The model is Wan 2.1 image-to-video": sampled(models.model("i2v"), guided),
        "Add GTL Apply Adapter": node("GTLConditioning", **inputs, model=models.model("vace")),
    }.items():
        with pytest.raises(NodeError, match=message):
            comfy.value(graph)


def test_a_wrong_vae_is_named(comfy, adapted, inputs):
    with pytest.raises(NodeError, match=r"This VAE is not Wan 2\.1's"):
        comfy.value(node("GTLConditioning", **inputs | {"vae": node("VAELoader", vae_name="pixel_space")}))
    with pytest.raises(NodeError, match="work only with each other"):
        comfy.value(node("GTLConditioning", **inputs | {"vae": node("GTLLoadMiniature")[2]}, model=adapted())[2])


@pytest.mark.parametrize("with_reference", [False, True])
def test_it_adds_up_with_wan_vace_to_video_in_either_order(comfy, models, adapted, inputs, with_reference):
    """An untrained adapter is stock VACE, so two stock nodes are the oracle with and without one."""
    reference = {"reference_image": comfy.image(PHOTO[::-1].copy())} if with_reference else {}
    control = {"control_video": node("GTLCameraGrid", shot=inputs["shot"]), "strength": 0.7, **reference}
    masks = comfy.given(torch.arange(5).bool().float().view(5, 1, 1).expand(5, 32, 48))
    theirs = stock_vace(inputs, inputs, **control)
    two_stock = stock_vace(inputs, after(theirs), control_video=inputs["image"], control_masks=masks, **reference)
    ours_last = node("GTLConditioning", **inputs | after(theirs))
    ours_first = stock_vace(inputs, after(node("GTLConditioning", **inputs)), **control)
    model = adapted(steps=0)
    expected, alone, last, first, whole, trim = comfy.values(
        sampled(models.model("vace"), two_stock),
        sampled(models.model("vace"), theirs),
        sampled(model, ours_last),
        sampled(model, ours_first),
        node("GTLSampler", model=model, **SETTINGS, **inputs | after(theirs)),
        ours_last[3],
    )
    assert max(gap(expected, last), gap(expected, first)) < 1e-3 < gap(expected, alone) / 50
    assert trim == with_reference and gap(whole, expected["samples"][:, :, trim:]) < 1e-3

    guide = {"guide": control["control_video"]}
    guided_first = stock_vace(inputs, after(node("GTLConditioning", **inputs, **guide)), **control)
    guided_last = node("GTLConditioning", **inputs | after(theirs), **guide)
    assert gap(*comfy.values(*(sampled(models.model("vace"), each) for each in (guided_first, guided_last)))) < 1e-3


def test_a_wan_vace_to_video_that_cannot_add_up_is_named(comfy, models, adapted, inputs):
    ours = node("GTLConditioning", **inputs)
    with_reference = stock_vace(inputs, after(ours), reference_image=inputs["image"])
    for message, graph in {
        "5 frames of 48x32, but WanVaceToVideo has 9": sampled(adapted(), stock_vace(inputs, after(ours), length=9)),
        "no room for the reference image": sampled(adapted(), with_reference, latent_image=ours[2]),
        "would ignore WanVaceToVideo": sampled(adapted(models.model("t2v")), with_reference),
    }.items():
        with pytest.raises(NodeError, match=message):
            comfy.value(graph)


def watched(comfy, model, inputs):
    name = uuid.uuid4().hex
    latent = comfy.value(node("GTLSampler", model=node("ProbeWatched", model=model, name=name), **SETTINGS, **inputs))
    return latent, [json.loads(line) for line in (comfy.output / name).read_text().splitlines()]


def test_each_device_of_a_cfg_split_runs_its_own_copy_of_the_adapter(comfy, models, adapted, inputs):
    plain, _ = watched(comfy, adapted(), inputs)
    for model in (
        node("ProbeTwoDevices", model=adapted()),
        adapted(node("ProbeTwoDevices", model=models.model("vace"))),
    ):
        split, records = watched(comfy, model, inputs)
        assert gap(plain, split) < 1e-4
        assert {record["adapter_of"] for record in records[1:]} == {"cpu", "cpu:1"}


def test_a_t2v_base_sets_aside_as_much_memory_as_vace_every_time(comfy, models, adapted, inputs):
    memory = [watched(comfy, adapted(models.model(kind)), inputs)[1][0]["memory"] for kind in ("vace", "t2v", "t2v")]
    assert memory[1:] == pytest.approx(memory[:1] * 2)


def test_two_experts_sample_as_two_stock_samplers_do(comfy, models, adapted, inputs):
    high = adapted(expert=Expert.named("high_noise"))
    low = adapted(models.model("t2v"), steps=0, expert=Expert.named("low_noise"))
    conditioning = node("GTLConditioning", **inputs)
    first = sampled(high, conditioning, "KSamplerAdvanced", end_at_step=2, return_with_leftover_noise="enable")
    second = sampled(low, conditioning, "KSamplerAdvanced", start_at_step=2, add_noise="disable", latent_image=first)
    both = {"model": high, "low_noise_model": low, **SETTINGS, **inputs}
    ours, stock = comfy.values(node("GTLSampler", **both), second)
    assert gap(ours, stock) < 1e-4 and "The high-noise expert took 2 of the 4 steps." in comfy.notes

    with pytest.raises(NodeError, match="knows only some noise levels"):
        comfy.value(node("GTLSampler", model=high, **SETTINGS, **inputs))
    with pytest.raises(NodeError, match="Swap the two"):
        comfy.value(node("GTLSampler", **both | {"model": low, "low_noise_model": high}))


def test_an_adapter_on_the_file_of_another_expert_is_warned_of(comfy, models, adapted):
    name = "wan2.2_fun_vace_low_noise_tiny.safetensors"
    shutil.copy(models.file("vace"), models.file("vace").with_name(name))
    for expert, trained_on in ((None, "Wan 2.1"), ("high_noise", "Wan 2.2's high-noise expert"), ("low_noise", None)):
        model = adapted(node("UNETLoader", unet_name=name), expert=expert and Expert.named(expert))
        comfy.run(node("ProbeDiscard", value=model))
        assert [f"trained on {trained_on}, but" in warning for warning in comfy.warnings] == [True] * bool(trained_on)


def test_an_adapter_that_learned_torsos_gets_torsos(comfy, adapted, inputs):
    torso = subject(position=(0, -0.17 * 1.75, 4), size=(0.38, 0.6, 0.25))
    torso_shot = shot_node(comfy, directed(moves.Truck(metres=0.2), subjects=[torso], width=48, height=32, frames=5))
    model = adapted(person_box="torso")
    expected, whole, one_node, two_nodes = comfy.values(
        node("GTLSampler", model=adapted(), **SETTINGS, **inputs | {"shot": torso_shot}),
        node("GTLSampler", model=adapted(), **SETTINGS, **inputs),
        node("GTLSampler", model=model, **SETTINGS, **inputs),
        sampled(model, node("GTLConditioning", **inputs, model=model)),
    )
    assert max(gap(expected, one_node), gap(expected, two_nodes)) < 1e-5 < gap(expected, whole) / 10
    with pytest.raises(NodeError, match="learned people by torso boxes, but gets"):
        comfy.value(sampled(model, node("GTLConditioning", **inputs)))


def test_a_shot_at_another_rate_keeps_its_seconds_and_says_what_changed(comfy, inputs):
    fitted = node("GTLConditioning", **inputs | {"shot": node("GTLShot", width=50, height=32, frames=13, fps=24)})
    latent, fps = comfy.values(fitted[2], fitted[4])
    assert (latent["samples"].shape[2:], fps) == ((3, 4, 6), 16)  # 9 frames
    assert "50x32 became 48x32, for Wan 2.1." in comfy.notes and comfy.warnings == []
    comfy.value(node("GTLConditioning", **inputs | {"image": comfy.image(PHOTO[:, :16])})[2])
    assert "shows only the middle 33%" in " ".join(comfy.notes)


def test_an_adapter_that_no_step_uses_is_warned_of(comfy, adapted, inputs):
    late = node("GTLApplyAdapter", **adapted().inputs, start_percent=0.9)
    comfy.value(node("GTLSampler", model=late, **SETTINGS, **inputs))
    assert sum("off in every step" in warning for warning in comfy.warnings) == 1


def test_a_shot_of_no_chosen_size_takes_an_upright_photos_shape(comfy, inputs):
    upright = {"image": comfy.image(PHOTO[:1, :1].repeat(208, axis=0).repeat(120, axis=1))}
    shot = comfy.value(node("GTLConditioning", **inputs | upright | {"shot": node("GTLShot", frames=1)})[5])
    assert (shot["width"], shot["height"]) == (480, 832) and comfy.warnings == []
