"""Depth in metres from each model's payload, and from a sensor's map."""

import numpy as np
import pytest
import torch
from comfy_server import node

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
        ((108, 192), {"focal_length": 72, "da3_resolution": 1008}, 1134),
    ],
)
def test_da3_metric_is_scaled_by_its_focal_length_over_300(comfy, size, widgets, focal_in_pixels):
    geometry = da3(*size, sky=torch.zeros(1, *size[::-1]))
    depth = from_geometry(comfy, geometry, scale="metres already", **widgets)
    assert depth["metres"].numpy() == pytest.approx(2 * focal_in_pixels / 300)
    assert any("Set focal_length" in warning for warning in comfy.warnings) == (not widgets)
    if widgets:
        assert depth["intrinsics"][0, 0] == pytest.approx(2)


def test_relative_depth_called_metres_and_an_unused_distance_are_warned_of(comfy):
    from_geometry(comfy, da3(), scale="metres already", distance=7)
    assert [warning[:20] for warning in comfy.warnings] == ["distance is not used", "DA3-Small and DA3-Ba"]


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

    assert read(millimetres / 4000, near=1, far=4)[12, 22] == 1 and 'Set black to "unknown"' in comfy.warnings[0]
    assert read(millimetres / 4000, near=1, far=4, black="unknown")[12, 22] == 0 and not comfy.warnings
    assert read(np.tile(np.linspace(0, 1, 64), (48, 1)), near=0.01, far=60)[0, 0] == pytest.approx(0.01)
    assert not comfy.warnings


def test_the_log_says_how_to_run_moge_on_a_cpu(comfy):
    assert "--fp32-text-enc" in (comfy.base / "comfyui.log").read_text(errors="replace")
