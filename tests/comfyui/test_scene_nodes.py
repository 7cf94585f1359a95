"""Scenes of photos and videos in a real ComfyUI: the take, levelling, and shooting a video again."""

import numpy as np
import pytest
import torch
from comfy_server import NodeError, node
from directing import as_uint8
from shots import card

from gtl_core import Scene, Shot, moves, render_take
from gtl_core.geometry import poses

PHOTO, DEPTH = (values[::4, ::4] for values in card())
SIZE = {"width": 104, "height": 60, "frames": 3}
SOUND = {"waveform": torch.arange(8.0).view(1, 1, 8), "sample_rate": 8}


def depth_node(comfy, depth):
    images = comfy.given(torch.tensor(depth, dtype=torch.float32).reshape(-1, *depth.shape[-2:], 1))
    return node("GTLDepthFromImage", depth_image=images, scale="metres already")


def photo_scene(comfy, photo=PHOTO, depth=DEPTH, **widgets):
    return node("GTLScene", image=comfy.image(photo), depth=depth_node(comfy, depth), **widgets)


def warned(comfy, words):
    return any(words in warning for warning in comfy.warnings)


def test_render_take_is_the_cores_take(comfy):
    shot = node("GTLFocus", shot=node("GTLOrbit", shot=node("GTLShot", **SIZE), degrees=8), f_stop=0.3)
    take = node("GTLRenderTake", scene=photo_scene(comfy, thickness=0.2), shot=shot)
    video, fps = comfy.values(take, take[1])
    expected = moves.Focus(f_stop=0.3).apply(moves.Orbit(degrees=8).apply(Shot.still(104, 60, 3)))
    assert np.array_equal(as_uint8(video), render_take(Scene(PHOTO, DEPTH, thickness=0.2), expected)) and fps == 16


def test_a_levelled_scene_levels_the_orbit_whether_or_not_the_shot_is_connected_to_it(comfy):
    scene = node("GTLLevelFloor", scene=photo_scene(comfy), method="by hand", tilt=-15)
    cameras = comfy.value(node("GTLOrbit", shot=node("GTLShot", scene=scene, **SIZE)))["camera_to_world"].numpy()
    assert poses.to_pan_tilt_roll(cameras[:, :3, :3])[-1] == pytest.approx((-30, -15, 0))
    orbits = [node("GTLOrbit", shot=node("GTLShot", **SIZE, **wired)) for wired in ({"scene": scene}, {})]
    wired, unwired = comfy.values(*(node("GTLReproject", scene=scene, shot=orbit) for orbit in orbits))
    assert (wired - unwired).abs().mean() < 1e-4 and not comfy.warnings


def test_what_a_scene_leaves_out_is_named(comfy):
    portrait = np.stack([PHOTO.transpose(1, 0, 2)] * 2)
    scene, shot = photo_scene(comfy, portrait, DEPTH.T), node("GTLShot", **SIZE)
    comfy.values(node("GTLPickPoint", scene=scene, shot=shot, y=0.05), node("GTLReproject", scene=scene, shot=shot))
    for words in ("use GTL Scene From Video", "outside the first frame", "middle 33%"):
        assert words in " ".join(comfy.notes), words
    with pytest.raises(NodeError, match="2 masks for one photo"):
        comfy.value(node("GTLSubjectFromMask", scene=scene, shot=shot, mask=comfy.given(torch.ones(2, 64, 64))))
    with pytest.raises(NodeError, match="Open in MaskEditor"):
        comfy.value(node("GTLSubjectFromMask", scene=scene, shot=shot, mask=comfy.given(torch.zeros(1, 64, 64))))


def test_a_video_is_shot_again_and_its_sound_kept_only_while_its_time_is(comfy):
    video = np.stack([np.roll(PHOTO, 3 * frame, axis=1) for frame in range(5)])
    video[..., 1] = np.random.default_rng(0).integers(0, 256, PHOTO.shape[:2])  # a texture that stands still
    depth = np.stack([np.roll(DEPTH, 3 * frame, axis=1) for frame in range(5)])
    scene = node("GTLSceneFromVideo", video=comfy.image(video), depth=depth_node(comfy, depth), fps=25)
    backwards, sound = node("GTLRetime", shot=scene[1], speed=-1), comfy.given(SOUND)

    take = node("GTLRenderTake", scene=scene, shot=scene[1])
    same, fps, kept = comfy.values(take, take[1], node("GTLSourceAudio", scene=scene, shot=scene[1], audio=sound))
    assert np.array_equal(as_uint8(same), video) and fps == 25 and not comfy.warnings
    assert torch.equal(kept["waveform"], SOUND["waveform"])

    retimed, dropped = comfy.values(
        node("GTLReproject", scene=scene, shot=backwards),
        node("GTLSourceAudio", scene=scene, shot=backwards, audio=sound),
    )
    assert np.array_equal(as_uint8(retimed), video[::-1]) and dropped is None and warned(comfy, "sound no longer fits")

    with pytest.raises(NodeError, match="5 frames, but depth has 1"):
        comfy.value(node("GTLSceneFromVideo", video=comfy.image(video), depth=depth_node(comfy, DEPTH)))
    with pytest.raises(NodeError, match="the scene is a photo"):
        retimed = node("GTLRetime", shot=node("GTLShot", **SIZE))
        comfy.value(node("GTLReproject", scene=photo_scene(comfy), shot=retimed))


def test_a_video_past_the_longest_is_refused_at_once(comfy):
    huge = comfy.given(torch.zeros(1, 1, 1, 3).expand(100_001, 4320, 7680, 3))
    with pytest.raises(NodeError, match="from 1 to 100,000"):
        comfy.value(node("GTLSceneFromVideo", video=huge))
