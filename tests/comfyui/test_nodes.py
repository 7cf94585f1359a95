"""The nodes that make shots, conditions, scenes and guides."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch
from comfy_server import ROOT, NodeError, node
from directing import as_uint8, gap, shot_node
from shots import busy_shot, card, directed, on_screen, subject

import gtl_core
from gtl_core import Shot, moves
from gtl_core.geometry import lens, poses

SOCKETS = Path(__file__).parent.parent / "samples" / "sockets.json"
PHOTO, DEPTH = card()


@pytest.fixture(scope="module")
def ours(comfy):
    return {name: info for name, info in comfy.request("/object_info").items() if name.startswith("GTL")}


def inputs_of(info):
    return [
        (name, *info["input"][group][name])
        for group, names in info["input_order"].items()
        if group != "hidden"
        for name in names
    ]


def sockets(info):
    """Widgets are stored by position and links by name, so the two are listed apart."""
    kinds = {"widgets": [], "links": [], "outputs": list(info["output"])}
    for name, kind, options in inputs_of(info):
        is_widget = kind in ("INT", "FLOAT", "STRING", "BOOLEAN", "COMBO") or "default" in options
        kinds["widgets" if is_widget else "links"].append(f"{name}: {kind}")
    return kinds


def test_no_released_node_socket_or_widget_position_is_lost(ours, tmp_path):
    now, released = {name: sockets(info) for name, info in sorted(ours.items())}, json.loads(SOCKETS.read_text())
    (tmp_path / SOCKETS.name).write_text(json.dumps(now, indent=1) + "\n")
    for name, old in released.items():
        assert set(old["links"]) <= set(now[name]["links"]), name
        for kind in ("widgets", "outputs"):
            assert now[name][kind][: len(old[kind])] == old[kind], name
    assert now == released, f"Record what is new: copy {tmp_path / SOCKETS.name} to {SOCKETS}"


def test_every_node_is_in_one_category_with_tooltips_and_a_help_page(ours):
    for name, info in ours.items():
        assert info["category"] == "GTL" and info["description"], name
        assert [input_name for input_name, _, options in inputs_of(info) if not options.get("tooltip")] == [], name
        assert (ROOT / "web" / "docs" / f"{name}.md").is_file(), name


def test_a_chain_of_nodes_draws_what_the_same_plan_does(comfy):
    steps = [
        moves.MoveSubject(subject="Ann", right=0.5, turn=40),
        moves.Orbit(degrees=15, subject="Ann", easing="linear"),
        moves.Handheld(pattern=3),
        moves.Zoom(focal_length=45, start=0.5),
        moves.Focus(subject="Ann", f_stop=0.3),
        moves.RackFocus(distance=9),
    ]
    expected = directed(
        *steps, subjects=[subject("Ann", (0.3, 0.2, 4), (0.5, 1.75, 0.3), (180, 0, 0))], sensor_width=24.89
    )
    shot = node(
        "GTLSubject", shot=node("GTLShot", width=416, height=240, frames=5, sensor="Super 35"), name="Ann", right=0.3
    )
    for step in steps:
        shot = node(f"GTL{type(step).__name__}", shot=shot, **step.model_dump(exclude={"kind", "point"}))
    videos = comfy.values(*(node(kind, shot=shot) for kind in ("GTLCameraGrid", "GTLObjectBoxes", "GTLDepthOfField")))
    for video, render in zip(
        videos, (gtl_core.render_camera_grid, gtl_core.render_object_boxes, gtl_core.render_depth_of_field), strict=True
    ):
        assert video.dtype == torch.float32 and np.abs(as_uint8(video).astype(int) - render(expected)).max() <= 1

    comfy.run(node("GTLSaveShot", shot=shot, filename_prefix="shots/mine"))
    assert gtl_core.load_shot(comfy.output / "shots" / "mine_00001_.json").camera_to_world == pytest.approx(
        expected.camera_to_world
    )


def test_every_move_has_a_node_with_all_its_fields(ours):
    for name in set(moves.__all__) - {"AnyMove", "Move"}:
        assert {entry[0] for entry in inputs_of(ours[f"GTL{name}"])} == getattr(moves, name).model_fields.keys() ^ {
            "kind",
            "shot",
        }


@pytest.mark.parametrize("prefix", ["../escape", "..\\escape", "/escape", "C:\\escape"])
def test_a_workflow_cannot_write_outside_the_output_folder(comfy, prefix):
    with pytest.raises(NodeError, match="outside ComfyUI's output folder"):
        comfy.run(node("GTLSaveShot", shot=node("GTLShot"), filename_prefix=prefix))


def test_bad_poses_and_timings_are_named(comfy):
    gtl_core.save_shot(Shot.still(frames=2), comfy.input / "bad.json")
    good = json.loads((comfy.input / "bad.json").read_text())
    for value, message in ((2, "frame 1 is not a rotation"), (float("nan"), r"camera_to_world\.1\.0\.0.*finite")):
        good["baked"]["camera_to_world"][1][0][0] = value
        (comfy.input / f"bad{value}.json").write_text(json.dumps(good))
        with pytest.raises(NodeError, match=message):
            comfy.value(node("GTLLoadCamera", file=f"bad{value}.json"))
    with pytest.raises(NodeError, match="end it after its start"):
        comfy.value(node("GTLPan", shot=node("GTLShot"), start=0.8, end=0.2))


def test_a_long_render_reports_progress_can_be_cancelled_and_runs_again(comfy, cancel_at_first_progress):
    slow = node("GTLCameraGrid", shot=node("GTLShot", width=64, height=64, frames=20_000))
    assert cancel_at_first_progress(slow)["max"] == 20_000
    assert len(comfy.value(node("GTLCameraGrid", shot=node("GTLShot", width=64, height=64, frames=2)))) == 2


def test_zoom_crop_takes_factors_or_a_shots_zoom(comfy):
    video = gtl_core.render_camera_grid(busy_shot(frames=3))
    zoom = shot_node(comfy, directed(moves.Zoom(focal_length=140, easing="linear"), frames=9))
    for result in comfy.values(
        *(node("GTLZoomCrop", images=comfy.image(video), **how) for how in ({"last": 4}, {"shot": zoom}))
    ):
        assert np.abs(as_uint8(result).astype(int) - gtl_core.zoom_crop(video, [1, 2, 4])).max() <= 1


def geometry(**fields):
    return {"depth": torch.tensor(DEPTH[None]).float(), "image": torch.tensor(PHOTO[None]) / 255, **fields}


MOGE_LENS = torch.tensor(lens.pinhole(300 / 416, 300 / 240, 0.5, 0.5)[None]).float()
MOGE_2 = geometry(intrinsics=MOGE_LENS, normal=torch.zeros(1, 240, 416, 3), mask=torch.ones(1, 240, 416, dtype=bool))
RELATIVE = {
    "MoGe-1": geometry(intrinsics=MOGE_LENS),
    "Depth Anything 3": geometry(
        mode="multiview", intrinsics=torch.tensor(lens.pinhole(300, 300, 208, 120)[None, None])
    ),
}


@pytest.fixture(scope="module")
def scene(comfy):
    return node("GTLScene", image=comfy.image(PHOTO), depth=node("GTLDepthFromGeometry", geometry=comfy.given(MOGE_2)))


@pytest.fixture(scope="module")
def lensless(comfy):
    """A scene that leaves a shot its own lens."""
    depth = node(
        "GTLDepthFromImage", depth_image=comfy.given(torch.tensor(DEPTH)[None, ..., None]), scale="metres already"
    )
    return node("GTLScene", image=comfy.image(PHOTO), depth=depth)


@pytest.mark.parametrize("model", RELATIVE)
def test_geometry_that_may_be_relative_needs_a_scale(comfy, model):
    given = comfy.given(RELATIVE[model])
    with pytest.raises(NodeError, match="not measure in metres"):
        comfy.value(node("GTLDepthFromGeometry", geometry=given))
    scaled = comfy.value(node("GTLDepthFromGeometry", geometry=given, scale="known distance", distance=5))
    assert scaled["metres"][0].numpy() == pytest.approx(DEPTH * 2.5)
    assert scaled["intrinsics"].numpy() == pytest.approx(MOGE_LENS[0].numpy())


def test_a_depth_image_needs_a_range_and_may_be_of_another_size(comfy):
    image = comfy.image(np.repeat(np.where(DEPTH[::2, ::2, None] == 2, 255, 0), 3, axis=-1).astype(np.uint8))
    assert comfy.value(node("GTLDepthFromImage", depth_image=image, near=2, far=6))["metres"][
        0
    ].numpy() == pytest.approx(DEPTH[::2, ::2])
    for graph, message in (
        ({"depth_image": image, "scale": "metres already"}, "looks relative"),
        ({"depth_image": comfy.image(PHOTO)}, "in colour"),
    ):
        with pytest.raises(NodeError, match=message):
            comfy.value(node("GTLDepthFromImage", **graph))


def test_a_scene_lends_its_lens_its_points_and_its_subjects(comfy, scene):
    shot = node("GTLShot", width=208, height=120, frames=3, scene=scene)
    point = node("GTLPickPoint", scene=scene, shot=shot, x=0.25, y=0.5)
    masked = node("GTLSubjectFromMask", scene=scene, shot=shot, mask=comfy.given(torch.tensor(DEPTH == 2).float()))
    moved = node("GTLFocus", shot=node("GTLMoveSubject", shot=masked[1], right=0.8), point=point)
    place, distance, result, video, holes = comfy.values(
        point, point[1], moved, *((r := node("GTLReproject", scene=masked, shot=moved)), r[1])
    )
    assert (distance, result["intrinsics"][0, 0, 0], result["focus_distance"][0]) == pytest.approx((6, 150, 6))
    assert np.array(place) == pytest.approx((-104 / 300 * 6, 0, 6))
    assert result["objects"][0]["size"][:2].numpy() == pytest.approx([80 / 300 * 2] * 2, abs=0.02)
    assert holes[-1, 40:80, 84:124].all() and video[-1, 60, 164].tolist() == [1, 0, 0]


def test_bokeh_takes_a_depth_or_a_scene(comfy, lensless):
    shot = replace(directed(frames=2), focus_distance=[2.0, 6.0], bokeh_strength=20.0)
    common = {"images": comfy.image(PHOTO), "shot": shot_node(comfy, shot), "highlights": 0}
    expected = gtl_core.apply_bokeh(np.stack([PHOTO] * 2), DEPTH, shot)
    for result in comfy.values(
        node("GTLApplyBokeh", **common, depth=lensless.inputs["depth"]), node("GTLApplyBokeh", **common, scene=lensless)
    ):
        assert np.abs(as_uint8(result).astype(int) - expected).max() <= 1
    with pytest.raises(NodeError, match="Connect depth or a scene"):
        comfy.value(node("GTLApplyBokeh", **common))


@pytest.mark.parametrize(
    ("motion", "travel", "roll"),
    [("Zoom In", (0, 0, 3), 0), ("Pan Left", (-1.5, 0, 0), 0), ("ClockWise (CW)", (0, 0, 0), 60)],
)
def test_the_camera_embedding_is_cores(comfy, lensless, motion, travel, roll):
    progress = np.arange(9) / 9
    cameras = poses.pose(poses.from_pan_tilt_roll(np.outer(progress, (0, 0, roll))), np.outer(progress, travel))
    # Core takes its intrinsics as shares of a 16:9 frame.
    shot = Shot(256, 144, 16, cameras, lens.pinhole(0.6 * 256, 0.9 * 144, 0.45 * 256, 0.55 * 144))
    elsewhere = shot.transformed(poses.pose(poses.from_pan_tilt_roll((40, 20, 10)), (5, 6, 7)))
    cores = node(
        "WanCameraEmbedding", camera_pose=motion, width=256, height=144, length=9, fx=0.6, fy=0.9, cx=0.45, cy=0.55
    )
    guide = node("GTLGuide", scene=lensless, shot=shot_node(comfy, elsewhere), route="Wan 2.1 Fun-Camera")
    ours, theirs = comfy.values(guide[3], cores)
    assert ours.shape == theirs.shape == (1, 24, 3, 144, 256)
    assert gap(ours, theirs) < 1e-5


def test_tracks_are_the_projected_points(comfy, lensless):
    shot = directed(moves.Truck(metres=0.3), frames=9)
    directed_scene = {"scene": lensless, "shot": shot_node(comfy, shot), "points": 20}
    wanmove, ati = (node("GTLGuide", **directed_scene, route=f"Wan 2.1 {name}") for name in ("WanMove", "ATI"))
    tracks, text = comfy.values(wanmove[11], ati[12])
    start = tracks["track_path"][0].numpy()
    points = lens.unproject(shot.intrinsics[0], start, DEPTH[tuple(start.astype(int).T[::-1])])
    assert tracks["track_path"].numpy() == pytest.approx(
        np.stack([on_screen(shot, point) for point in points], 1), abs=1e-3
    )
    assert (tracks["track_visibility"].shape, tracks["track_visibility"].dtype) == ((9, 20), torch.bool)
    for track, path, visible in zip(
        json.loads(text), tracks["track_path"].unbind(1), tracks["track_visibility"].T, strict=True
    ):
        assert (len(track) == 121) == visible.all()
        assert list(track[0].values()) == pytest.approx(path[0].tolist(), abs=0.01)


@pytest.mark.parametrize("route", ["Uni3C", "VACE: warp", "VACE: depth", "VACE: box layout"])
def test_a_guide_starts_with_the_photo_at_a_size_that_wan_takes(comfy, scene, route):
    shot = directed(moves.Pan(degrees=50), subjects=[subject()], width=205, height=125, frames=4)
    guide = node("GTLGuide", scene=scene, shot=shot_node(comfy, shot), route=f"Wan 2.1 {route}")
    video, start_image, *size = comfy.values(guide, *(guide[4 + n] for n in range(4)))
    assert size == [208, 128, 5] and video.shape == (5, 128, 208, 3) and torch.equal(video[:1], start_image)
    assert any("mostly holes" in note for note in comfy.notes) == (route != "VACE: box layout")
    if route in ("Uni3C", "VACE: warp"):
        assert torch.all(video[-1, :, 150:] == 128 / 255)
    if route != "Uni3C":
        masks = comfy.value(guide[1])
        assert masks.shape == (5, 128, 208) and not masks[0].any() and masks[1:, :, 150:].all()
