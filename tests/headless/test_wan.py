"""The adapter's shape, its file and its context, against diffusers."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
import torch
from diffusers.loaders.single_file_utils import convert_wan_transformer_to_diffusers
from PIL import Image
from safetensors.torch import save_file
from shots import busy_shot, directed
from skimage import data

from gtl_core import InputError, moves, render_camera_grid, render_depth_of_field, render_object_boxes
from gtl_core.render.spec import SPEC
from gtl_core.wan.adapter import Adapter, AdapterInfo, load_adapter, save_adapter
from gtl_core.wan.backbone import PUBLISHED, Backbone, adapter_shapes
from gtl_core.wan.context import ContextEncoder, VaceControl, as_float
from gtl_training.model.generation import VideoModel
from gtl_training.model.sampling import Sampling
from gtl_training.model.sources import open_model
from gtl_training.model.transformer import Architecture, initial_adapter, is_adapter, wan_weights

CPU = torch.device("cpu")
PHOTO = np.ascontiguousarray(data.astronaut()[:256:8, :384:8])
SAMPLE = Path(__file__).parent.parent / "samples" / "adapter-v1.safetensors"


@pytest.mark.parametrize(
    ("name", "base", "vace", "layers"),
    [
        ("Wan 1.3B", 1_418_996_800, 734_975_232, range(0, 30, 2)),
        ("Wan 14B", 14_288_491_584, 3_049_101_312, range(0, 40, 5)),
    ],
)
def test_keys_and_shapes_at_the_published_sizes(name, base, vace, layers):
    backbone = PUBLISHED[name]
    with torch.device("meta"):
        model = Architecture(backbone, 4096, backbone.adapter_layers).blank(144)
    weights = wan_weights(model)
    shapes = adapter_shapes(backbone, len(layers), 144)
    assert backbone.adapter_layers == tuple(layers)
    assert {key: tuple(value.shape) for key, value in weights.items() if is_adapter(key)} == shapes
    assert sum(map(math.prod, shapes.values())) == vace + backbone.dim * 48 * 4
    assert sum(value.numel() for key, value in weights.items() if not is_adapter(key)) == base
    assert convert_wan_transformer_to_diffusers(dict(weights)).keys() == model.state_dict().keys()
    assert Architecture.of(weights, name).backbone == backbone


def test_an_untrained_adapter_gives_the_stock_vace_pipelines_video(pipeline, vace_folder):
    source, shot = open_model(str(vace_folder)), busy_shot(width=48, height=32, frames=9)
    architecture = source.architecture
    info = AdapterInfo(backbone=architecture.backbone, layers=architecture.adapter_layers)
    adapter = Adapter(info, initial_adapter(architecture, source.weights(torch.float32)))
    model = VideoModel(source, [adapter], CPU, torch.float32)

    def generate(photo, prompt):
        return model.decode(model.sample(model.context(photo, shot), (prompt, "walls"), Sampling(steps=4), seed=3))

    ours = generate(PHOTO, "a red  block")

    frames = [Image.fromarray(PHOTO), *[Image.new("RGB", (48, 32), "#808080")] * 8]
    masks = [Image.new("L", (48, 32), 255 * bool(frame)) for frame in range(9)]
    noise = torch.randn(1, 16, 3, 4, 6, generator=torch.Generator().manual_seed(3))
    size = {"width": 48, "height": 32, "num_frames": 9, "num_inference_steps": 4, "guidance_scale": 6}
    theirs = pipeline("a red block", "walls", video=frames, mask=masks, latents=noise, **size).frames[0] * 255
    assert np.abs(ours - theirs).max() < 1
    other_photo = generate(255 - PHOTO, "a red block")
    assert np.abs(other_photo - theirs).max() > 5


def pooled(video):
    """A transparent stand-in for a VAE's encoder."""
    return torch.nn.functional.avg_pool2d(video[::4].permute(3, 0, 1, 2), 8)[torch.arange(16) % 3]


def test_the_context_has_its_slots_in_order_and_encodes_what_is_unused():
    shot = directed(moves.Pan(), width=48, height=32)
    context = ContextEncoder()(pooled, PHOTO, {"camera": render_camera_grid(shot)})
    assert context.shape == (144, 2, 4, 6)
    assert torch.allclose(context[:16, :1], pooled(as_float(PHOTO[None])))
    assert torch.all(context[:16, 1] == 0.5) and torch.all(context[16:32] == 0.5) and torch.all(context[32:96] == 1)
    for start, render in ((96, render_camera_grid), (112, render_object_boxes), (128, render_depth_of_field)):
        assert torch.allclose(context[start : start + 16], pooled(as_float(render(shot))))


def test_a_guide_without_holes_goes_into_the_reactive_slot():
    white = np.full((5, 32, 48, 3), 255, np.uint8)
    context = ContextEncoder()(
        pooled, PHOTO, {}, VaceControl(white, np.arange(5)[:, None, None] > np.zeros((32, 48))), conditions=False
    )
    assert context.shape[0] == 96
    assert context[[0, 16, 32], 1, 0, 0].tolist() == [0.5, 1, 1]


def test_only_what_changed_is_encoded_again():
    encoder, calls = ContextEncoder(), []

    def count(photo, degrees):
        calls.clear()
        grid = render_camera_grid(directed(moves.Pan(degrees=degrees), width=48, height=32))
        encoder(lambda video: calls.append(1) or pooled(video), photo, {"camera": grid})
        return len(calls)

    assert [count(PHOTO, 5), count(PHOTO, 5), count(PHOTO, 9), count(PHOTO[::-1], 7)] == [5, 0, 1, 2]


def test_a_version_1_adapter_still_opens_and_is_written_back_the_same(tmp_path):
    adapter = load_adapter(SAMPLE)
    assert adapter.info.backbone == Backbone(dim=4, ffn_dim=8, heads=1, layers=2)
    assert (adapter.info.layers, adapter.info.shift, adapter.info.controls) == ((0,), 3, {"camera", "zoom"})
    assert (adapter.info.streams, adapter.info.spec) == (("camera", "objects", "depth_of_field"), SPEC)
    save_adapter(adapter, tmp_path / "again.safetensors")
    again = load_adapter(tmp_path / "again.safetensors")
    assert again.info == adapter.info
    assert all(torch.equal(value, again.weights[key]) for key, value in adapter.weights.items())


def test_what_is_no_adapter_is_named(tmp_path):
    adapter, path = load_adapter(SAMPLE), tmp_path / "file.safetensors"
    metadata = json.loads(adapter.info.model_dump_json())
    cases = {
        "not a whole safetensors": lambda: path.write_bytes(SAMPLE.read_bytes()[:-9]),
        "Download it again, as .safetensors": lambda: torch.save({}, path),
        "not a GTL adapter.*gtl train": lambda: save_file({"lora_up": torch.zeros(1)}, path),
        "stock VACE": lambda: save_file(adapter.weights, path),
        "version 2.*Update": lambda: save_file(
            adapter.weights, path, {"gtl_adapter": json.dumps(metadata | {"version": 2})}
        ),
        "vace_blocks.1.* is missing": lambda: save_file(
            adapter.weights, path, {"gtl_adapter": json.dumps(metadata | {"layers": [0, 1]})}
        ),
    }
    for message, write in cases.items():
        path.unlink(missing_ok=True)
        write()
        with pytest.raises(InputError, match=message):
            load_adapter(path)


def test_a_wrong_backbone_or_other_conditions_are_named():
    info = AdapterInfo(backbone=PUBLISHED["Wan 1.3B"], layers=(0,), spec=SPEC.model_copy(update={"cube_edge": 0.2}))
    with pytest.raises(InputError, match=r"for Wan 1\.3B, but the model is Wan 14B\. Load"):
        info.check_fits(PUBLISHED["Wan 14B"])
    with pytest.raises(InputError, match="cube_edge"):
        info.check_conditions()


def test_an_adapter_file_is_as_readable_as_any_other(tmp_path):
    save_adapter(load_adapter(SAMPLE), tmp_path / "adapter.safetensors")
    (tmp_path / "other").touch()
    assert len({path.stat().st_mode for path in tmp_path.iterdir()}) == 1
