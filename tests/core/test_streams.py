"""What holds for all three conditions."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from shots import busy_shot, on_screen, psnr

from gtl_core import InputError, Shot, render_camera_grid, render_depth_of_field, render_object_boxes, zoom_crop
from gtl_core.digest import digest
from gtl_core.geometry import lens, poses
from gtl_core.render.conditions.streams import STREAMS, stream_inputs

RENDERERS = [render_camera_grid, render_object_boxes, render_depth_of_field]


@pytest.mark.parametrize("render", RENDERERS)
def test_a_rigid_change_of_world_changes_no_pixel(render):
    shot = busy_shot(frames=3)
    elsewhere = shot.transformed(poses.pose(poses.from_pan_tilt_roll((70, -30, 110)), (1000, -3, 250)))
    assert np.array_equal(render(shot), render(elsewhere))


@pytest.mark.parametrize("render", RENDERERS)
def test_a_zoomed_shot_is_the_crop_of_the_plain_one(render):
    plain, factors = busy_shot(width=832, height=480, frames=3), np.array([1.6, 1, 2])
    zoomed = replace(plain, intrinsics=lens.magnify(plain.intrinsics, factors, plain.size, plain.size))
    unzoomed = render(plain)
    # The direct drawing is the sharper, so both are softened to compare what they show.
    direct, cropped = (
        np.stack([cv2.blur(f, (5, 5)) for f in v]) for v in (render(zoomed), zoom_crop(unzoomed, factors))
    )
    assert psnr(direct, cropped) > 34
    assert psnr(unzoomed, cropped) < 20


def test_zoom_crop_moves_a_point_as_a_longer_lens_does():
    point, shot = (0.2, -0.1, 3), Shot.still(201, 120, 1)
    blob = 255 * np.exp(-np.square(lens.pixel_centres(201, 120) - on_screen(shot, point)).sum(axis=-1) / 20)
    zoomed = zoom_crop(np.repeat(blob[None, ..., None], 3, -1).round().astype(np.uint8), [2.5])[0, ..., :1].astype(
        float
    )
    centre = (lens.pixel_centres(201, 120) * zoomed).sum(axis=(0, 1)) / zoomed.sum()
    assert centre == pytest.approx(on_screen(Shot.still(201, 120, 1, focal_length=87.5), point)[0], abs=0.05)


@pytest.mark.parametrize(("factors", "message"), [([1, 0.5], "only magnify"), ([1, 1, 1], "3 zoom factors for 2")])
def test_zoom_crop_refuses_what_it_cannot_do(factors, message):
    with pytest.raises(InputError, match=message):
        zoom_crop(np.zeros((2, 8, 8, 3), np.uint8), factors)


@pytest.mark.parametrize("render", RENDERERS)
def test_any_size_renders_and_an_endless_one_is_refused(render):
    for width, height, frames in ((1, 1, 1), (37, 91, 2)):
        video = render(busy_shot(width=width, height=height, frames=frames))
        assert (video.shape, video.dtype) == ((frames, height, width, 3), np.uint8)
    with pytest.raises(InputError, match="GB of memory"):
        render(Shot.still(8192, 8192, 50_000))


@pytest.mark.parametrize("name", STREAMS)
def test_shots_share_a_cache_name_exactly_when_they_share_a_video(name):
    shot = busy_shot(width=96, height=64, frames=3)
    still = replace(shot, camera_to_world=np.tile(np.eye(4), (3, 1, 1)))
    shots = [
        shot,
        still,
        replace(shot, objects=()),
        replace(shot, focus_distance=2.0),
        replace(shot, bokeh_strength=None),
    ]
    shots += [replace(each, objects=(), bokeh_strength=None) for each in (shot, still)]
    keys, videos = [digest(stream_inputs(name, s)) for s in shots], [digest(list(STREAMS[name](s))) for s in shots]
    assert [keys.index(key) for key in keys] == [videos.index(video) for video in videos]
