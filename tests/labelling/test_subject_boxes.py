from dataclasses import replace

import joblib
import numpy as np
import pytest
import torch
from filmed import in_a_room, moved
from scipy.spatial.transform import Rotation

from gtl_core import BoxTrack, InputError, moves
from gtl_core.formats.video import video_frames
from gtl_core.geometry import lens, poses
from gtl_core.perception.models import Models
from gtl_core.perception.subjects.linking import torso_boxes
from gtl_core.perception.subjects.mhr import mhr_bodies
from gtl_core.perception.subjects.objects import boxes_from_masks
from gtl_core.perception.subjects.people import find_bodies
from gtl_core.perception.subjects.smpl import TORSO_JOINTS, SmplTorso
from gtl_core.perception.subjects.tokenhmr import TokenHmrTracks
from gtl_core.perception.subjects.torso import Body

# Left and right shoulder, left and right hip, of someone who faces +z with y down.
JOINTS = np.array([[-0.18, -0.25, 0], [0.18, -0.25, 0], [-0.1, 0.25, 0], [0.1, 0.25, 0]])
FRAMES = 24
SHOT = moved(moves.Pan(degrees=10), frames=FRAMES, size=(640, 360))


def walk(start, end, pan=(180, 180)):
    angles = np.outer(np.linspace(*pan, FRAMES), (1, 0, 0))
    return poses.pose(poses.from_pan_tilt_roll(angles), np.linspace(start, end, FRAMES))


def as_a_crop_sees(path, frame):
    """The joints about their own centre, as from a camera that looks straight at them; and their pixels."""
    points = poses.transform(poses.invert(SHOT.camera_to_world[frame]) @ path[frame], JOINTS)
    turn = Rotation.align_vectors((0, 0, 1), points.mean(axis=0))[0]
    return turn.apply(points - points.mean(axis=0)), lens.project(SHOT.intrinsics[frame], points)


def assert_follows(box, path, metres=0.02, degrees=1):
    turns = Rotation.from_matrix(box.object_to_world[:, :3, :3] @ path[:, :3, :3].transpose(0, 2, 1))
    assert np.linalg.norm(box.centres - path[:, :3, 3], axis=1).max() < metres
    assert np.degrees(turns.magnitude()).max() < degrees


def test_the_box_turns_with_the_body_through_a_half_turn():
    path = walk((-1.5, 0, 4), (1.5, 0.1, 3), pan=(180, 0))
    [box] = torso_boxes([[Body(*as_a_crop_sees(path, frame))] for frame in range(FRAMES)], SHOT)
    assert_follows(box, path)


def test_two_who_cross_keep_their_identities_in_any_order():
    near, far = walk((-1, 0, 3), (1, 0, 3)), walk((1, 0, 3.4), (-1, 0, 3.4))
    bodies = [[Body(*as_a_crop_sees(path, frame)) for path in (near, far)][:: (-1) ** frame] for frame in range(FRAMES)]
    first, second = torso_boxes(bodies, SHOT)
    assert_follows(first, near)
    assert_follows(second, far)


def test_flips_and_short_losses_are_bridged_and_long_ones_are_absence():
    path = walk((-0.5, 0, 3), (0.5, 0, 3))
    bodies = [[Body(*as_a_crop_sees(path, frame))] for frame in range(FRAMES)]
    for frame in (5, 6):
        bodies[frame] = [Body(*(part[[1, 0, 3, 2]] for part in as_a_crop_sees(path, frame)))]
    bodies[12] = [Body(np.zeros((4, 3)), np.zeros((4, 2)))]
    bodies[3].append(Body(*as_a_crop_sees(walk((2, 0, 6), (2, 0, 6)), 3)))  # seen once: a false detection
    [box] = torso_boxes(bodies, SHOT)
    assert box.present.all()
    assert_follows(box, path)
    bodies[9:19] = [[]] * 10
    assert np.flatnonzero(~torso_boxes(bodies, SHOT)[0].present).tolist() == list(range(9, 19))


def phalp_frame(path, frame):
    """As PHALP saves it for 1280x720 footage, with a focal length of 25,000 px."""
    joints, pixels = as_a_crop_sees(path, frame)
    distance = (poses.invert(SHOT.camera_to_world[frame]) @ path[frame])[2, 3] * 25_000 / (2 * SHOT.intrinsics[0, 0, 0])
    camera = np.append((2 * pixels.mean(axis=0) - (640, 360)) * distance / 25_000, distance)
    everything = np.zeros((45, 3), np.float32)
    everything[[5, 2, 12, 9]] = joints
    people = {"tid": [7, 8], "tracked_time": [0, 3], "size": [[720, 1280]] * 2, "conf": [np.float32(0.9)] * 2}
    return {"time": frame, "3d_joints": [everything] * 2, "camera": [camera] * 2, **people}


def test_tokenhmrs_distance_is_recomputed_for_the_true_lens(tmp_path):
    path = walk((-0.6, 0, 4), (0.9, 0, 5), pan=(180, 130))
    joblib.dump(
        {f"img/{frame + 1:06d}.jpg": phalp_frame(path, frame) for frame in range(FRAMES)},
        tmp_path / "a.pkl",
        compress=3,
    )
    saved = TokenHmrTracks(tmp_path / "a.pkl")
    [box] = torso_boxes([saved.bodies(frame, SHOT.size) for frame in range(FRAMES)], SHOT)
    assert_follows(box, path, metres=0.08)
    with pytest.raises(InputError, match="has no frame 99"):
        saved.bodies(99, SHOT.size)
    joblib.dump([1, 2], tmp_path / "b.pkl")
    with pytest.raises(InputError, match="not a result of TokenHMR"):
        TokenHmrTracks(tmp_path / "b.pkl")


@pytest.fixture
def smpl(tmp_path):
    """A body with SMPL's skeleton and random flesh."""
    random = np.random.default_rng(0)
    parents = [2**32 - 1, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 12, 13, 14, 16, 17, 18, 19, 20, 21]
    arrays = {
        "v_template": random.normal(size=(90, 3)),
        "shapedirs": random.normal(size=(90, 3, 10)),
        "posedirs": random.normal(0, 0.01, (90, 3, 207)),
        "J_regressor": random.dirichlet(np.ones(90), 24),
        "weights": random.dirichlet(np.ones(24) / 9, 90),
        "kintree_table": np.array([parents, range(24)]),
    }
    np.savez(tmp_path / "smpl.npz", **arrays)
    return arrays, SmplTorso.load(tmp_path / "smpl.npz"), np.isin(arrays["weights"].argmax(axis=1), TORSO_JOINTS)


def test_smpl_turns_rigidly_about_its_pelvis(smpl):
    arrays, model, torso = smpl
    turn, betas = Rotation.from_rotvec((0.3, 2, 0)), np.linspace(-1, 1, 10)
    rest = arrays["v_template"] + arrays["shapedirs"] @ betas
    pelvis = arrays["J_regressor"][0] @ rest
    vertices = model.vertices(np.stack([turn.as_matrix(), *[np.eye(3)] * 23]), betas)
    assert vertices == pytest.approx(turn.apply(rest[torso] - pelvis) + pelvis)


def test_smpl_matches_its_makers_skinning(smpl):
    lbs = pytest.importorskip("smplx.lbs").lbs
    (arrays, model, torso), rotations, betas = smpl, Rotation.random(24, 0).as_matrix(), np.linspace(-1, 1, 10)
    parts = [
        betas[None],
        rotations[None],
        arrays["v_template"],
        arrays["shapedirs"],
        arrays["posedirs"].reshape(-1, 207).T,
    ]
    parts += [arrays["J_regressor"], arrays["kintree_table"][0], arrays["weights"]]
    assert model.vertices(rotations, betas) == pytest.approx(lbs(*map(torch.tensor, parts), False)[0][0, torso].numpy())


def test_sam_3d_bodys_box_fits_the_torso_and_leaves_out_the_arms():
    path, size = walk((-0.5, 0, 3), (0.5, 0, 3), pan=(180, 120)), np.array([0.3, 0.56, 0.22])
    keypoints = np.zeros((70, 3))
    keypoints[[5, 6, 9, 10]] = JOINTS
    keypoints[[7, 8, 62, 41]] = [[-0.22, 0, 0.15], [0.22, 0, 0.15], [-0.1, 0, 0.19], [0.1, 0, 0.19]]  # folded
    trunk = np.random.default_rng(0).uniform(-0.5, 0.5, (3000, 3)) * size
    vertices = np.vstack([trunk, np.linspace(keypoints[7], keypoints[62], 20), [[0, -0.5, 0], [0.1, 1, 0]]])

    def person(to_camera):
        turned = {"pred_keypoints_3d": keypoints @ to_camera[:3, :3].T, "pred_vertices": vertices @ to_camera[:3, :3].T}
        return {"pred_cam_t": to_camera[:3, 3], "focal_length": 2 * SHOT.intrinsics[0, 0, 0], **turned}

    data = {"image_size": (720, 1280), "frames": [[person(each)] for each in poses.invert(SHOT.camera_to_world) @ path]}
    [box] = torso_boxes(mhr_bodies(data, SHOT.size), SHOT)
    assert box.size == pytest.approx(size, abs=0.01)
    assert_follows(box, path)


def test_masks_and_depth_give_a_box_that_travels_and_turns():
    shot = moved(moves.Truck(metres=0.3), frames=12, size=(320, 180))
    path = poses.pose(
        poses.from_pan_tilt_roll(np.outer(np.linspace(195, 225, 12), (1, 0, 0))),
        np.linspace((-0.4, 0.1, 3), (0.5, 0.1, 2.7), 12),
    )
    footage = in_a_room(replace(shot, objects=(BoxTrack(path, (0.9, 1.1, 0.7)),)))
    [box], masks = boxes_from_masks(footage.video, footage.masks * 5, footage.depth, shot)
    assert (masks == footage.masks).all()
    assert np.linalg.norm(box.centres - path[:, :3, 3], axis=1).max() < 0.12
    assert sorted(box.size) == pytest.approx([0.7, 0.9, 1.1], abs=0.12)
    turned = poses.to_pan_tilt_roll(box.object_to_world[:, :3, :3] @ box.object_to_world[0, :3, :3].T)
    assert turned[-1] == pytest.approx((30, 0, 0), abs=4)


def test_mediapipe_follows_two_real_people_without_a_flip(shared_samples):
    pytest.importorskip("mediapipe")
    frames = zip(range(16), video_frames(shared_samples / "clips" / "juggle.mp4"), strict=False)
    video = np.stack([np.hstack([frame[::2, 400:1040:2], frame[::2, 1040:400:-2]]) for _, frame in frames])
    shot = moved(frames=16, size=(640, 360), focal_length=35)
    boxes = torso_boxes(find_bodies(Models()["mediapipe"], video, 2), shot)
    assert sorted(np.sign(box.centres[:, 0]).sum() for box in boxes) == [-16, 16]
    for box in boxes:
        assert (box.object_to_world[:, 2, 2] < -0.8).all()  # he faces the camera
        assert box.size == pytest.approx((0.39, 0.61, 0.24), abs=0.05)
