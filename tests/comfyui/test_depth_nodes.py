"""Depth in metres from each model's payload, and from a sensor's map."""

import json

import numpy as np
import pytest
import torch
from comfy_server import NodeError, node
from photos import with_exif
from PIL import Image
from skimage import data

from gtl_core import payloads
from gtl_core.geometry import lens

FOCAL = 35 / 36  # as a share of the width


def da3(width=192, height=108, **fields):
    return {"depth": torch.full((1, height, width), 2.0), "mode": "mono", **fields}


def from_geometry(comfy, geometry, **widgets):
    return comfy.value(node("GTLDepthFromGeometry", geometry=comfy.given(geometry), **widgets))


def test_multiview_lenses_are_in_pixels_of_what_the_model_saw(comfy):
    seen = torch.tensor(lens.pinhole(FOCAL * 504, FOCAL * 280 * 16 / 9, 252, 140))[None, None]
    depth = from_geometry(comfy, da3(mode="multiview", intrinsics=seen), scale="known distance")
    assert depth["intrinsics"].numpy() == pytest.approx(lens.pinhole(FOCAL, FOCAL * 16 / 9, 0.5, 0.5))
    no_camera_head = da3(mode="multiview", intrinsics=torch.eye(3)[None, None])
    assert from_geometry(comfy, no_camera_head, scale="known distance")["intrinsics"] is None


@pytest.mark.parametrize(
    ("size", "widgets", "focal_in_pixels"),
    [
        ((192, 108), {}, 490),
        ((192, 108), {"focal_length": 72}, 1008),
        ((108, 192), {"focal_length": 72, "da3_resolution": 1008}, 2016),
    ],
)
def test_da3_metric_is_scaled_by_its_focal_length_over_300(comfy, size, widgets, focal_in_pixels):
    geometry = da3(*size, sky=torch.zeros(1, *size[::-1]))
    depth = from_geometry(comfy, geometry, scale="metres already", **widgets)
    assert depth["metres"].numpy() == pytest.approx(2 * focal_in_pixels / 300)
    assert any(f"for a {widgets.get('focal_length', 35)} mm lens" in note for note in comfy.notes)
    if widgets:
        assert depth["intrinsics"].diagonal()[:2].min() == pytest.approx(2)


def test_relative_depth_is_not_called_metres_and_a_typed_distance_is_used(comfy):
    with pytest.raises(NodeError, match="does not measure in metres"):
        from_geometry(comfy, da3(), scale="metres already")
    assert from_geometry(comfy, da3(), distance=7)["metres"].numpy() == pytest.approx(7) and not comfy.warnings


class WithoutFloat64(torch.Tensor):
    """Refuses float64 until it is moved to the CPU, as a tensor on a Mac's GPU does."""

    def double(self):
        raise TypeError("Cannot convert a MPS Tensor to float64")

    def cpu(self):
        return self.as_subclass(torch.Tensor)


def test_a_payload_is_read_from_a_device_without_float64():
    intrinsics = torch.tensor(lens.pinhole(1, 2, 0.5, 0.5)[None]).float().as_subclass(WithoutFloat64)
    geometry = {"depth": torch.ones(1, 2, 4), "intrinsics": intrinsics, "normal": torch.zeros(1, 2, 4, 3)}
    assert payloads.lens_of(geometry)[1, 1] == payloads.moge_depth(geometry).intrinsics[1, 1] == 2


def test_a_sensors_zeros_are_unknown_and_a_smooth_maps_black_is_near(comfy):
    def read(values, **widgets):
        image = comfy.given(torch.tensor(values).float()[None, ..., None].repeat(1, 1, 1, 3))
        return comfy.value(node("GTLDepthFromImage", depth_image=image, encoding="linear", **widgets))["metres"][0]

    millimetres = np.tile(np.linspace(2000, 3890, 64), (48, 1))
    millimetres[10:18, 20:28] = 0
    metres = read(millimetres / 65535, near=0.01, far=65.535).numpy()
    assert metres == pytest.approx(millimetres / 1000, abs=0.01) and metres[12, 22] == 0
    assert "2.1% of the map is black, and was taken as unknown." in comfy.notes

    with pytest.raises(NodeError, match='Set black to "unknown" or "nearest"'):
        read(millimetres / 4000, near=1, far=4)
    assert read(millimetres / 4000, near=1, far=4, black="nearest")[12, 22] == 1
    assert read(millimetres / 4000, near=1, far=4, black="unknown")[12, 22] == 0 and not comfy.warnings
    assert read(np.tile(np.linspace(0, 1, 64), (48, 1)), near=0.01, far=60)[0, 0] == pytest.approx(0.01)
    assert not comfy.warnings


def test_distances_are_not_read_as_inverse_depth(comfy):
    metres = torch.linspace(10, 2, 48)[None, :, None, None].repeat(1, 1, 64, 3)
    known = {"depth_image": comfy.given(metres), "scale": "known distance", "distance": 2, "y": 1}
    with pytest.raises(NodeError, match='Set encoding to "linear"'):
        comfy.value(node("GTLDepthFromImage", **known))
    known["depth_image"] = comfy.given(30 / metres)
    assert comfy.value(node("GTLDepthFromImage", **known))["metres"].numpy() == pytest.approx(metres[..., 0].numpy())


def test_what_is_transparent_in_a_loaded_depth_image_is_unknown(comfy):
    pixels = np.full((48, 64, 4), 255, np.uint8)
    pixels[10:20, 30:40, 3] = 0
    Image.fromarray(pixels).save(comfy.input / "depth with a hole.png")
    loaded = node("LoadImage", image="depth with a hole.png")
    metres = comfy.value(node("GTLDepthFromImage", depth_image=loaded))["metres"][0].numpy()
    assert np.array_equal(np.isnan(metres), pixels[..., 3] == 0) and np.nanmax(metres) == pytest.approx(1)


def estimated(comfy, pictures, model="ProbeStandInDepth", **widgets):
    model = node(model) if isinstance(model, str) else model
    return comfy.value(node("GTLDepth", image=comfy.image(pictures), depth_model=model, **widgets))


def test_moge_itself_runs_on_a_cpu_and_is_told_the_photos_lens(comfy):
    comfy.run(node("ProbeMakeModel", what="moge", options=json.dumps({"name": "small_moge.safetensors"})))
    with_exif(data.astronaut()[:96, :64], comfy.input / "upright at 24 mm.jpg", FocalLengthIn35mmFilm=24)
    model = node("LoadMoGeModel", model_name="small_moge.safetensors")
    depth = comfy.value(node("GTLDepth", image=node("LoadImage", image="upright at 24 mm.jpg"), depth_model=model))
    assert depth["metres"].shape == (1, 96, 64) and depth["metres"].dtype == torch.float32
    assert depth["metres"].isfinite().any() and "By MoGe-2" in comfy.notes[0]
    assert depth["intrinsics"].numpy() == pytest.approx(lens.pinhole(1, 2 / 3, 0.5, 0.5))


def test_a_newer_comfyuis_inputs_take_their_own_defaults(comfy):
    comfy.run(node("ProbeMoGeInference", newer=True))
    try:
        assert estimated(comfy, np.zeros((48, 64, 3), np.uint8))["metres"].min() == 7 * 3
    finally:
        comfy.run(node("ProbeMoGeInference", newer=False))


def test_a_large_video_is_estimated_small_and_gets_one_lens(comfy):
    depth = comfy.value(
        node(
            "GTLDepth",
            image=node("EmptyImage", width=1920, height=1080, batch_size=3),
            depth_model=node("ProbeStandInDepth"),
        )
    )
    assert depth["metres"].shape == (3, 540, 960)
    assert depth["intrinsics"].numpy() == pytest.approx(lens.pinhole(FOCAL, FOCAL * 16 / 9, 0.5, 0.5))


def test_only_the_metric_depth_anything_3_needs_no_distance(comfy):
    photo = data.astronaut()[:32, :256]
    with pytest.raises(NodeError, match="depth_anything_3_small does not measure in metres"):
        estimated(comfy, photo, "ProbeRandomDA3")
    assert estimated(comfy, photo, "ProbeRandomDA3", distance=4)["metres"].median() == pytest.approx(4, rel=0.01)
    metric = node("ProbeNamedDA3", file_name="depth_anything_3_metric_large.safetensors")
    raw = comfy.value(node("DA3Inference", da3_model=metric, image=comfy.image(photo), mode="mono"))["depth"]
    assert estimated(comfy, photo, metric, focal_length=72)["metres"] == pytest.approx(raw * 1008 / 300, rel=1e-4)


def test_a_workflow_cannot_name_a_model_outside_the_list(comfy):
    photo = comfy.image(np.zeros((48, 64, 3), np.uint8))
    for name in ("Intel/zoedepth-nyu-kitti", "../../input"):
        with pytest.raises(NodeError, match="not in its list"):
            comfy.value(node("GTLDepth", image=photo, model_name=comfy.given(name)))
