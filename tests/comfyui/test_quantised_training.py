"""Training from the fp8_scaled files that ComfyUI's users have."""

import json
import shutil

import pytest
from comfy_server import node
from directing import PHOTO, gap, shot_node
from gtl_command import gtl, write_config
from test_adapter import PROMPTS, SETTINGS, SHOT, with_diffusers

from gtl_core.wan.weights import read_weights


@pytest.fixture(scope="module")
def quantised(comfy, models):
    comfy.run(node("ProbeMakeModel", what="quantised", options=json.dumps({"file": str(models.file("vace"))})))
    return lambda spelling: models.file("vace").with_stem(f"fp8-{spelling}")


@pytest.mark.parametrize(
    ("spelling", "mark"), [("old", "scale_input"), ("new", "comfy_quant"), ("header", "input_scale")]
)
def test_it_trains_exports_and_samples_in_comfyui(comfy, models, clips, quantised, tmp_path, spelling, mark):
    files = models.files("vace") | {"transformer": quantised(spelling)}
    assert f"vace_blocks.0.after_proj.{mark}" in read_weights(files["transformer"])[0]
    model = {part: str(path) for part, path in files.items()}
    assert (
        gtl("train", write_config(tmp_path, model, clips, batch_size=2, cache=str(tmp_path.parent / "tiny-cache"))) == 0
    )
    (comfy.models / "gtl_adapters").mkdir(exist_ok=True)
    path = shutil.copy(tmp_path / "adapter.safetensors", comfy.models / "gtl_adapters" / f"fp8-{spelling}.safetensors")

    adapter = node("GTLLoadAdapter", adapter_name=path.name)
    adapted = node("GTLApplyAdapter", model=node("UNETLoader", unet_name=files["transformer"].name), adapter=adapter)
    positive, negative = map(models.prompt, PROMPTS)
    given = {"positive": positive, "negative": negative, "image": comfy.image(PHOTO), "shot": shot_node(comfy, SHOT)}
    latent = comfy.value(node("GTLSampler", model=adapted, vae=models.vae, **given, **SETTINGS))
    assert gap(latent, with_diffusers(files, path)) < 2e-3
