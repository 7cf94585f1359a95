"""A VIDEO goes into a scene and comes out of a take, with its rate, its trim and its sound."""

import numpy as np
import pytest
from comfy_server import node
from flash_and_beep import FLASH, flash_and_beep, record

from gtl_core.formats.video import read_video


def saved(comfy, video):
    [file] = comfy.run(save := node("SaveVideo", video=video, codec="auto"))[save.id]["images"]
    return comfy.output / file["subfolder"] / file["filename"]


def take_of(video):
    scene = node("GTLSceneFromVideo", video=video)
    return node("GTLRenderTake", scene=scene, shot=scene[1])


@pytest.fixture(scope="module")
def clip(comfy):
    return node("LoadVideo", file=record(comfy.input / "flash.mp4").name)


@pytest.mark.parametrize("kind", ["file", "trimmed", "components"])
def test_a_video_keeps_its_frames_and_its_sound(comfy, clip, kind):
    parts = node("GetVideoComponents", video=clip)
    video, start, frames = {
        "file": (clip, 0, 40),
        "trimmed": (node("Video Slice", video=clip, start_time=0.5, duration=1.0), 0.5, 20),
        "components": (node("CreateVideo", images=parts, audio=parts[1], fps=parts[2]), 0, 40),
    }[kind]
    path = saved(comfy, take_of(video)[2])
    assert len(read_video(path)) == frames and not comfy.warnings
    assert flash_and_beep(path) == pytest.approx((FLASH - start,) * 2, abs=0.02)


def test_the_director_steadies_a_video_with_no_depth_model(comfy, clip):
    director = node("GTLDirector", source=clip, move="stabilise")
    path = saved(comfy, node("GTLRenderTake", scene=director, shot=director[1])[2])
    assert len(read_video(path)) == 40 and not comfy.warnings
    assert flash_and_beep(path) == pytest.approx((FLASH, FLASH), abs=0.02)


def test_frames_that_were_not_kept_are_drawn_once_they_are_wired(comfy, clip):
    take = take_of(clip)
    video = read_video(saved(comfy, take[2]))
    assert np.abs(comfy.value(take).numpy() * 255 - video).max() < 4


def test_a_models_frames_get_the_scenes_own_sound_and_a_photos_the_other(comfy, clip):
    scene, other = node("GTLSceneFromVideo", video=clip), node("EmptyAudio", duration=0.25, sample_rate=8000)
    audio = node("GTLSourceAudio", scene=scene, shot=scene[1], otherwise=other)
    path = saved(comfy, node("CreateVideo", images=take_of(clip), audio=audio, fps=20))
    assert flash_and_beep(path) == pytest.approx((FLASH, FLASH), abs=0.02)
    photo = node("GTLScene", image=node("EmptyImage", width=64, height=48))
    audio = node("GTLSourceAudio", scene=photo, shot=node("GTLShot", scene=photo), otherwise=other)
    assert comfy.value(audio)["sample_rate"] == 8000
