from dataclasses import replace

import numpy as np
import pytest
import torch
from comfy_server import NodeError, node
from filmed import backwards, errors, in_a_room, motorcycle, moved, reprojected
from gtl_command import gtl, write_config

from gtl_core import BoxTrack, Shot, moves, save_shot
from gtl_core.formats.video import write_video
from gtl_core.geometry import lens, poses
from gtl_core.geometry.pictures import fit_image
from gtl_core.metrics.camera import reach

FRAMES = 9
PATH = poses.pose(poses.from_pan_tilt_roll((200, 0, 0)), np.linspace((0, 0.3, 3), (0.4, 0.3, 3), FRAMES))
SHOT = replace(moved(moves.Orbit(degrees=15)), objects=(BoxTrack(PATH, (0.6, 0.8, 0.5)),))


def tensor(values):
    return torch.tensor(np.array(values), dtype=torch.float32)


def shot_of(comfy, output):
    def arrays(fields):
        return {name: value.numpy() if torch.is_tensor(value) else value for name, value in fields.items()}

    fields = arrays(comfy.value(output))
    return Shot(**fields | {"objects": [BoxTrack(**arrays(box)) for box in fields["objects"]]})


def loaded(comfy, shot, name):
    save_shot(shot, comfy.input / name)
    return node("GTLLoadCamera", file=name, width=shot.width, height=shot.height, frames=shot.frames)


def moge(depth, **more):
    normalised = lens.pinhole(1 / SHOT.width, 1 / SHOT.height, 0, 0) @ SHOT.intrinsics[: len(depth)]
    return {"depth": tensor(depth), "intrinsics": tensor(normalised), "normal": torch.zeros(1), **more}


@pytest.fixture(scope="module")
def room():
    return in_a_room(SHOT)


@pytest.fixture(scope="module")
def da3(room):
    """In a unit of its own, with lenses in the pixels of the 504x280 picture that the model sees."""
    return {
        "mode": "multiview",
        "depth": tensor(room.depth) / 6,
        "confidence": torch.ones(room.depth.shape),
        "extrinsics": tensor(poses.invert(SHOT.camera_to_world)[None, :, :3] / (1, 1, 1, 6)),
        "intrinsics": tensor(lens.pinhole(504 / SHOT.width, 280 / SHOT.height, 0, 0) @ SHOT.intrinsics[None]),
    }


def test_a_reprojection_obeys_its_own_shot_and_not_the_reversed_one(comfy):
    photo, depth = motorcycle()
    metres = node("GTLDepthFromGeometry", geometry=comfy.given(moge(depth[None])))
    scene, asked = node("GTLScene", image=comfy.image(photo), depth=metres), moved(moves.Orbit(degrees=15))
    own, reverse = loaded(comfy, asked, "own.json"), loaded(comfy, backwards(asked), "reversed.json")
    video = node("GTLReproject", scene=scene, shot=own)

    score = node("GTLScoreShot", video=video, shot=own, scene=scene)
    plot, rotation, translation = comfy.values(score[0], score[1], score[2])
    assert rotation < 1 and 0 <= translation < 3 and plot.shape[::3] == (1, 3)
    score = node("GTLScoreShot", video=video, shot=reverse, scene=scene)
    assert min(comfy.values(score[1], score[2])) > 10
    score = node("GTLScoreShot", video=video, shot=own)
    rotation, translation, report = comfy.values(score[1], score[2], score[4])
    assert rotation < 1 and translation == -1 and "Scale could not be measured" in report


def test_the_camera_is_copied_with_no_model_and_scaled_by_the_scenes_distance(comfy, room):
    options = {"focal_length": 28, "scene_distance": float(np.median(room.depth[0])), "width": 832, "height": 480}
    copied = node("GTLShotFromVideo", video=comfy.image(room.video), **options)
    shot = shot_of(comfy, copied)
    translation, rotation = errors(shot, SHOT)
    assert rotation < 1 and translation < 10 and shot.size == (832, 480)
    assert any("Scale could not be measured" in note for note in comfy.notes)
    assert comfy.value(copied[1]).shape == room.video.shape


def test_da3s_cameras_take_metres_from_moge_and_masks_become_a_box(comfy, room, da3):
    inputs = {"da3_geometry": da3, "moge_geometry": moge(room.depth[:1]), "masks": tensor(room.masks)}
    given = {name: comfy.given(value) for name, value in inputs.items()}
    shot = shot_of(comfy, node("GTLShotFromVideo", video=comfy.image(room.video), smoothing=0, **given))
    assert errors(shot, SHOT) == pytest.approx((0, 0), abs=0.1)
    assert shot.subject("subject").centres == pytest.approx(PATH[:, :3, 3], abs=0.12)


def test_da3_alone_gives_the_lens_and_body_poses_become_a_torso(comfy, room, da3):
    keypoints = np.zeros((70, 3))
    keypoints[[5, 6, 9, 10], :2] = [[0.18, -0.25], [-0.18, -0.25], [0.1, 0.25], [-0.1, 0.25]]
    person = {
        "pred_keypoints_3d": tensor(keypoints),
        "pred_cam_t": tensor((0.5, 0, 4)),
        "focal_length": tensor(SHOT.intrinsics[0, 0, 0]),
    }
    bodies = comfy.given({"frames": [[person]] * FRAMES, "image_size": SHOT.size[::-1]})
    shot = shot_of(
        comfy, node("GTLShotFromVideo", video=comfy.image(room.video), da3_geometry=comfy.given(da3), bodies=bodies)
    )
    assert shot.intrinsics == pytest.approx(SHOT.intrinsics, abs=0.01)
    assert (
        pytest.approx(np.array([(0, 0, -1), (0.5, 0, 4)]), abs=1e-3)
        == shot.subject("person 1").object_to_world[0, :3, 2:].T
    )


def test_mistakes_name_their_cause(comfy, room, da3):
    relative = {key: value for key, value in moge(room.depth).items() if key != "normal"}
    for message, name, value in (
        ("has no cameras", "da3_geometry", da3 | {"intrinsics": torch.eye(3).expand(1, FRAMES, 3, 3)}),
        ("not certain to be in metres", "moge_geometry", relative),
        ("9 frames, but the depth has 4", "moge_geometry", moge(room.depth[:4])),
        ("lies on its side", "masks", tensor(room.masks).transpose(1, 2)),
        ("hold nobody", "bodies", {"frames": [[]] * FRAMES}),
        ("9 frames, but the mask batch has 1", "masks", tensor(room.masks[0])),
    ):
        with pytest.raises(NodeError, match=message):
            comfy.value(node("GTLShotFromVideo", video=comfy.image(room.video), **{name: comfy.given(value)}))


def test_real_video_is_labelled_and_trained_into_an_adapter_that_comfyui_samples_with(comfy, shared_samples, tmp_path):
    size = ("--width", 64, "--height", 64, "--frames", 9, "--fps", 4)
    assert gtl("label", shared_samples / "clips" / "juggle.mp4", "--out", tmp_path / "clips", *size) == 0
    stage = {"name": "lens", "steps": 3, "controls": ["zoom"], "data": {"zoomed": 1}}  # the clip is from a tripod
    data = {"zoomed": {"path": str(tmp_path / "clips"), "augment": ["zoom"]}}
    settings = {"data": data, "stages": [stage], "buckets": [[64, 64]], "frames": 9}
    assert gtl("train", write_config(tmp_path / "run", "miniature", tmp_path / "clips", **settings)) == 0
    (comfy.models / "gtl_adapters").mkdir(exist_ok=True)
    (comfy.models / "gtl_adapters" / "juggle.safetensors").write_bytes(
        (tmp_path / "run" / "adapter.safetensors").read_bytes()
    )

    miniature, adapter = node("GTLLoadMiniature"), node("GTLLoadAdapter", adapter_name="juggle.safetensors")
    inputs = {"positive": miniature[3], "negative": miniature[3], "vae": miniature[2], "steps": 2, "cfg": 1}
    inputs |= {"image": comfy.image(motorcycle((64, 64))[0]), "shot": node("GTLShot", width=64, height=64, frames=9)}
    models = (node("GTLApplyAdapter", model=miniature, adapter=adapter, strength=strength) for strength in (1, 0))
    adapted, plain = (
        latent["samples"] for latent in comfy.values(*(node("GTLSampler", model=model, **inputs) for model in models))
    )
    assert adapted.shape == (1, 16, 3, 8, 8) and adapted.isfinite().all() and (adapted - plain).abs().max() > 1e-4


def warnings_of(comfy, end):
    outputs = comfy.run(node("ProbeSave", value=end, name="unused.pt"))
    return " ".join(warning for output in outputs.values() for warning in output.get("gtl_warnings", ()))


def test_score_shot_returns_the_take_that_obeyed(comfy, room):
    takes = np.concatenate([[room.video[0]] * FRAMES, room.video])
    score = node("GTLScoreShot", video=comfy.image(takes), shot=loaded(comfy, SHOT, "asked.json"))
    best, number, verdict, obeyed = comfy.values(score[5], score[6], score[7], score[8])
    assert torch.equal(best, torch.tensor(room.video) / 255) and number == 2
    assert not obeyed and verdict.startswith("Distance not measured. Its path has the right shape")


def test_score_shot_decodes_a_video_and_gives_its_frames_once_they_are_wired(comfy, room):
    write_video(np.concatenate([[room.video[0]] * FRAMES, room.video]), comfy.input / "takes.mp4", 16, lossless=True)
    score = node("GTLScoreShot", video=node("LoadVideo", file="takes.mp4"), shot=loaded(comfy, SHOT, "asked.json"))
    assert comfy.value(score[6]) == 2
    assert torch.equal(comfy.value(score[5]), torch.tensor(room.video) / 255)


def test_shot_from_video_bridges_a_black_frame(comfy):
    pan = moved(moves.Pan(degrees=8), frames=17)
    video = reprojected(pan)
    video[8] = 0
    copied = shot_of(comfy, node("GTLShotFromVideo", video=comfy.image(video), focal_length=28))
    assert errors(copied, pan)[1] < 0.1 and any("unusable in frame 8" in note for note in comfy.notes)


def test_masks_of_the_scenery_give_the_camera_that_masks_of_the_subject_do(comfy, room):
    video, subject = comfy.image(room.video), tensor(room.masks > 0)
    own, inverse = (node("GTLShotFromVideo", video=video, masks=comfy.given(each)) for each in (subject, 1 - subject))
    assert shot_of(comfy, own).camera_to_world == pytest.approx(shot_of(comfy, inverse).camera_to_world, abs=1e-3)
    assert any("masks surround the picture" in note for note in comfy.notes)


def test_a_change_of_pace_is_announced_and_can_be_avoided(comfy):
    clip = {"video": comfy.image(np.stack([motorcycle()[0]] * 7)), "fps": 30, "shot_fps": 15}
    spread = node("GTLShotFromVideo", frames=7, width=144, scene_distance=5, **clip)
    assert warnings_of(comfy, spread) == ""
    notes = " ".join(comfy.notes)
    assert "plays at 0.50 times its speed; with frames at 0 or 4" in notes and "crops 44%" in notes
    kept = node("GTLShotFromVideo", **clip)
    assert warnings_of(comfy, kept) == ""
    assert (shot_of(comfy, kept).frames, shot_of(comfy, kept).fps) == (4, 15)


def test_the_shot_takes_the_scenes_lens_and_masks_need_no_depth(comfy, room):
    scene = node("GTLScene", image=comfy.image(motorcycle()[0]), focal_length=60)
    copied = node("GTLShotFromVideo", video=comfy.image(room.video), scene=scene, masks=comfy.given(tensor(room.masks)))
    assert shot_of(comfy, copied).focal_length == pytest.approx(60)
    assert any("a box needs every frame's depth" in note for note in comfy.notes)


def test_a_video_file_is_copied_at_its_own_size_and_rate_and_its_travel_is_sized_for_the_photo(comfy, room):
    write_video((fit_image(frame, 1024, 576) for frame in room.video), comfy.input / "room.mp4", 30)
    clip = {"video": node("LoadVideo", file="room.mp4"), "focal_length": 28}
    alone = node("GTLShotFromVideo", **clip)
    shot, overlay = shot_of(comfy, alone), comfy.value(node("GetVideoComponents", video=alone[3]))
    assert (shot.size, shot.fps, overlay.shape) == ((1024, 576), 30, (FRAMES, 360, 640, 3))
    street = comfy.given(moge(10 * room.depth[:1]))
    scene = node("GTLScene", image=comfy.image(room.video[0]), depth=node("GTLDepthFromGeometry", geometry=street))
    copied = shot_of(comfy, node("GTLShotFromVideo", scene=scene, **clip))
    assert reach(copied.camera_to_world) == pytest.approx(10 * reach(SHOT.camera_to_world), rel=0.15)
    in_metres = shot_of(comfy, node("GTLShotFromVideo", scene=scene, keep_parallax=False, **clip))
    assert in_metres.camera_to_world == pytest.approx(shot.camera_to_world)


def test_a_copied_move_takes_an_upright_photos_shape_unless_a_size_is_asked_for(comfy):
    scene = node("GTLScene", image=comfy.image(motorcycle((96, 160))[0]))
    clip = {"video": comfy.image(np.stack([motorcycle()[0]] * 2)), "scene": scene, "focal_length": 24}
    upright, asked = (
        shot_of(comfy, node("GTLShotFromVideo", width=w, height=h, **clip)) for w, h in [(832, 480), (64, 48)]
    )
    assert (upright.size, asked.size) == ((480, 832), (64, 48))
    assert upright.intrinsics[0, 0, 0] == pytest.approx(832 * 24 / 36)


def test_cameras_that_the_picture_contradicts_get_a_warning(comfy, room, da3):
    wrong = da3 | {"extrinsics": da3["extrinsics"].flip(1)}
    copied = node("GTLShotFromVideo", video=comfy.image(room.video), da3_geometry=comfy.given(wrong))
    assert "The camera is doubtful" in warnings_of(comfy, copied) and comfy.value(copied[2]) < 0.1


@pytest.mark.parametrize("kind", ["GTLScoreShot", "GTLShotFromVideo"])
def test_a_solve_shows_progress_and_can_be_cancelled(comfy, cancel_at_first_progress, room, kind):
    video = node("RepeatImageBatch", image=comfy.image(room.video[0]), amount=600)
    slow = node(kind, video=video, **({"shot": node("GTLShot")} if kind == "GTLScoreShot" else {}))
    progress = cancel_at_first_progress(slow)
    assert progress["max"] == 100 and progress["value"] < 50
