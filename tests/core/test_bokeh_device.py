"""Bokeh's path for a GPU. Its arithmetic is checked on the CPU, and its queueing on CUDA where there is one."""

import threading
from dataclasses import replace

import numpy as np
import pytest
import torch
from shots import psnr
from skimage import data

from gtl_core import Shot, apply_bokeh
from gtl_core.render.lens import lens_blur
from gtl_core.render.lens.blur_radius import FrameFocus, smooth_at_jumps
from gtl_core.render.lens.lens_blur import blur_on_device, blur_on_host, bokeh_frames, prepare_frame

needs_cuda = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no CUDA device")


def rack_focus(width=415, height=241, frames=6):
    """A photograph with a lamp in it, over a floor and a near card. The depth has holes, and a size of its own."""
    photo = data.astronaut()[:height, :width].copy()
    photo[200:204, 20:24] = 255
    depth = np.repeat(1 / np.linspace(0.1, 0.4, 120)[:, None], 208, axis=1)
    depth[30:80, 60:120] = 1.5
    depth[50:55, 150:160] = 0
    shot = replace(Shot.still(width, height, frames), focus_distance=np.geomspace(1.5, 10, frames), bokeh_strength=25)
    return np.stack([photo] * frames), np.stack([depth] * frames), shot


@pytest.mark.parametrize("number", [0, 2, 5])
@pytest.mark.parametrize("width", [120, 415])
def test_torch_draws_what_opencv_draws(number, width):
    video, depth, shot = rack_focus(width)
    frame = prepare_frame(shot, number, video[number], depth[number])
    on_host = blur_on_host(frame, highlights=0.5)
    assert psnr(blur_on_device(frame, 0.5, torch.device("cpu")).numpy(), on_host) > 55
    assert psnr(video[number], on_host) < 30


def test_a_frame_is_drawn_without_reading_any_value_back():
    """Tensors on the meta device have no values, so whatever would make the host wait for a GPU raises."""
    video, depth, shot = rack_focus()
    picture = blur_on_device(prepare_frame(shot, 2, video[2], depth[2]), 0.5, torch.device("meta"))
    assert (picture.shape, picture.dtype, picture.is_meta) == (video.shape[1:], torch.uint8, True)


@pytest.mark.parametrize("distance", [0.5, 1.05, 1.3, 4, 50])
def test_the_bounds_that_the_host_works_out_hold_every_radius(distance):
    depth = np.random.default_rng(0).choice(np.float32([1, 1.2, 3, 10]), (8, 8)).repeat(5, 0).repeat(5, 1)
    focus = FrameFocus(1 / distance, 30, 2)
    radius = smooth_at_jumps(focus.radius(1 / depth), focus.smoothing_reach)
    least, greatest = focus.radius_bounds(1, 10)
    assert least - 1e-4 <= radius.min() and radius.max() <= greatest + 1e-4


def test_depth_for_a_gpu_is_prepared_on_other_threads(monkeypatch):
    preparing = set()

    def watched(*arguments):
        preparing.add(threading.current_thread())
        return prepare_frame(*arguments)

    monkeypatch.setattr(lens_blur, "prepare_frame", watched)
    monkeypatch.setattr(lens_blur, "drawing_device", lambda device: torch.device("cuda"))
    monkeypatch.setattr(lens_blur, "blur_on_device", lambda frame, *_: torch.tensor(frame.focus.inverse_distance))
    video, depth, shot = rack_focus()
    torch.set_num_threads(3)
    try:
        assert list(bokeh_frames(video, depth, shot, device="cuda")) == pytest.approx(1 / shot.focus_distance)
    finally:
        torch.set_num_threads(1)
    assert len(preparing) > 1 and threading.current_thread() not in preparing


@needs_cuda
def test_cuda_draws_what_the_cpu_draws():
    video, depth, shot = rack_focus()
    on_cpu, on_cuda = (apply_bokeh(video, depth, shot, 0.5, device) for device in ("cpu", "cuda"))
    assert min(map(psnr, on_cpu, on_cuda)) > 55
    assert np.array_equal(on_cuda[0, 70:150, 130:230], video[0, 70:150, 130:230])  # the card is in focus


@needs_cuda
def test_the_host_never_stops_cudas_queue():
    video, depth, shot = rack_focus()
    expected = apply_bokeh(video, depth, shot, 0.5, "cuda")
    torch.cuda.set_sync_debug_mode("error")
    try:
        result = apply_bokeh(video, depth, shot, 0.5, "cuda")
        with pytest.raises(RuntimeError, match="synchronizing"):
            torch.ones(1, device="cuda").item()
    finally:
        torch.cuda.set_sync_debug_mode("default")
    assert np.array_equal(result, expected)
