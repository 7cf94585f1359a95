import json
import pickle
import shutil
from dataclasses import replace

import numpy as np
import pytest
from filmed import errors, in_a_room, motorcycle, moved
from gtl_command import gtl
from PIL import Image

from gtl_core import moves, save_camera
from gtl_core.formats.video import write_video
from gtl_core.geometry import lens, poses
from gtl_training.clips import find_clips
from gtl_training.label.ledger import Ledger


def still(frames, size=(64, 36)):
    return [motorcycle(size)[0]] * frames


def imported(kind, folder, *options):
    assert gtl("import", kind, folder / "in", "--out", folder / "out", *options) == 0
    return find_clips(folder / "out")


def last_pose(clip):
    pose = clip.shot().camera_to_world[-1:]
    return poses.to_pan_tilt_roll(pose[:, :3, :3])[0], pose[0, :3, 3]


def test_multicam_with_its_published_cameras(shared_samples, tmp_path):
    scene = tmp_path / "in" / "train" / "f24_aperture5" / "scene1"
    shutil.copytree(shared_samples / "cameras" / "multicam", scene / "cameras")
    for camera in ("cam01", "cam05"):
        write_video(still(81, (32, 32)), scene / "videos" / f"{camera}.mp4", 15)
    pan, dolly = imported("multicam", tmp_path)
    assert last_pose(pan)[0] == pytest.approx((19.9, 0, 0), abs=0.1)
    assert last_pose(dolly)[1] == pytest.approx((0, 0, 1.99), abs=0.01)
    assert pan.shot().fps == 15 and pan.shot().intrinsics[0, 0, 0] == pytest.approx(32 * 24 / 23.76)
    assert pan.info().metric and "Bai et al." in pan.info().source


def test_multicam_without_its_lens_folder_asks_for_the_lens(tmp_path, capsys):
    rows = {f"frame{n}": {"cam01": f"[1 0 0 0] [0 1 0 0] [0 0 1 0] [0 0 {50 * n} 1]"} for n in range(3)}
    write_video(still(3), tmp_path / "in" / "videos" / "cam01.mp4", 15)
    (tmp_path / "in" / "cameras").mkdir()
    (tmp_path / "in" / "cameras" / "camera_extrinsics.json").write_text(json.dumps(rows))
    assert gtl("import", "multicam", tmp_path / "in", "--out", tmp_path / "out", "--frames", 3) == 1
    assert "--focal-length" in capsys.readouterr().err
    [clip] = imported("multicam", tmp_path, "--frames", 3, "--focal-length", 50)
    assert last_pose(clip)[1] == pytest.approx((0, -1, 0)) and clip.shot().focal_length[0] == pytest.approx(50)


def write_bedlam(scene, folder, roll):
    """The camera rises a metre and pans 20° right, over 5 frames at 30 fps."""
    rows = [f"seq_000000_{n:04d}.png,0,0,{100 + 25 * n},{5 * n},0,{roll},27,36,20.25,67.4" for n in range(5)]
    (scene / "ground_truth" / folder).mkdir(parents=True)
    header = "name,x,y,z,yaw,pitch,roll,focal_length,sensor_width,sensor_height,hfov"
    (scene / "ground_truth" / folder / "seq_000000_camera.csv").write_text("\n".join([header, *rows]))


def test_bedlam_from_pictures_at_half_the_rate(tmp_path):
    write_bedlam(scene := tmp_path / "in" / "20221010_3_1000_batch01hand", "camera", roll=0)
    (scene / "png" / "seq_000000").mkdir(parents=True)
    for number, frame in enumerate(still(5)):
        Image.fromarray(frame).save(scene / "png" / "seq_000000" / f"seq_000000_{number:04d}.png")
    [clip] = imported("bedlam", tmp_path, "--frames", 3, "--fps", 15)
    assert np.hstack(last_pose(clip)) == pytest.approx((20, 0, 0, 0, -1, 0), abs=1e-6)
    assert clip.shot().focal_length[0] == pytest.approx(27)


@pytest.mark.parametrize(("name", "folder"), [("handhair_closeup_suburb", "camera"), ("city_portrait", "meta_exr_csv")])
def test_bedlam_scenes_stored_on_their_side_are_stood_up(tmp_path, name, folder):
    # A camera rolled clockwise sees the sky on its left.
    write_bedlam(scene := tmp_path / "in" / name, folder, roll=90)
    sky_on_the_left = np.zeros((5, 36, 64, 3), np.uint8)
    sky_on_the_left[:, :, :16] = 255
    write_video(sky_on_the_left, scene / "mp4" / "seq_000000.mp4", 30)
    [clip] = imported("bedlam2", tmp_path, "--frames", 5, "--fps", 30)
    assert clip.video()[:, :14].min() > 200 and clip.shot().size == (36, 64)
    assert np.hstack(last_pose(clip)) == pytest.approx((20, 0, 0, 0, -1, 0), abs=1e-6)
    assert clip.shot().intrinsics[0] == pytest.approx(lens.pinhole(48, 48, 18, 32))


def test_dynpose_is_retimed_and_gets_metres_from_depth(tmp_path):
    room = in_a_room(replace(moved(moves.Truck(metres=0.6), frames=13), fps=24))
    numbers = np.array([0, 1, 2, 4, 5, 6])  # at 12 fps, with one unsolved
    views = poses.invert(room.shot.camera_to_world[2 * numbers])[:, :3] * (1, 1, 1, 37)
    saved = {"poses": views, "frame_idxs": numbers, "intrinsics": lens.pinhole(5, 5, 0, 0) @ room.shot.intrinsics[0]}
    (tmp_path / "in" / "cameras").mkdir(parents=True)
    for uid in ("scaled", "plain", "lost"):
        (tmp_path / "in" / "cameras" / f"{uid}.pkl").write_bytes(pickle.dumps(saved))
    for uid in ("scaled", "plain"):
        write_video(room.video, tmp_path / "videos" / "00000" / f"{uid}.mp4", 24)
    np.save(tmp_path / "videos" / "00000" / "scaled.depth.npy", room.depth)
    plain, scaled = imported("dynpose", tmp_path, "--videos", tmp_path / "videos", "--frames", 13, "--fps", 24)
    assert scaled.info().metric and not plain.info().metric
    assert errors(scaled.shot(), room.shot)[0] < 1.5
    assert scaled.shot().intrinsics == pytest.approx(room.shot.intrinsics)
    assert "no video named lost" in Ledger(tmp_path / "out").outcome("lost").skipped[0].reason


def test_realestate10k_is_found_in_the_whole_video_by_its_time_stamps(tmp_path):
    shot = replace(moved(moves.Pan(degrees=12), frames=5, size=(64, 36)), fps=10)
    save_camera(shot, path := tmp_path / "in" / "train" / "abc.txt")
    rows = [line.split(" ", 1) for line in path.read_text().splitlines()[1:]]
    path.write_text(
        "https://www.youtube.com/watch?v=Xy-1_z\n" + "".join(f"{int(t) + 700_000} {rest}\n" for t, rest in rows)
    )
    write_video([np.full((36, 64, 3), 100 + 3 * n, np.uint8) for n in range(20)], tmp_path / "in" / "Xy-1_z.mp4", 10)
    [clip] = imported("realestate10k", tmp_path, "--frames", 5)
    assert clip.folder.name == "000007" and clip.video()[0].mean() == pytest.approx(121, abs=1.5)
    assert errors(clip.shot(), shot) == pytest.approx((0, 0), abs=1e-4) and not clip.info().metric


def test_realestate10k_with_a_published_file_and_a_clip_cut_already(shared_samples, tmp_path):
    source = shared_samples / "cameras" / "re10k" / "0bf152ef84195293.txt"
    rows = np.loadtxt(source, skiprows=1)
    write_video(still(len(rows)), tmp_path / "in" / f"{source.stem}.mp4", 30)
    shutil.copy(source, tmp_path / "in")
    [clip] = imported("realestate10k", tmp_path, "--frames", len(rows), "--fps", 30)
    views = rows[:, 7:].reshape(-1, 3, 4)
    truth = poses.relative_to_first(poses.invert(poses.pose(views[..., :3], views[..., 3])))
    assert clip.shot().camera_to_world == pytest.approx(truth, abs=1e-4)
    assert clip.caption() == ""


def test_a_wrong_folder_is_told_the_layout(tmp_path, capsys):
    assert gtl("import", "dynpose", tmp_path, "--out", tmp_path / "out") == 1
    assert "lies inside the data set" in capsys.readouterr().err
    assert gtl("import", "dynpose", tmp_path, "--out", tmp_path.parent / "out") == 1
    assert "cameras/UID.pkl" in capsys.readouterr().err
