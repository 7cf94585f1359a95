"""`gtl render` on a photo."""

import numpy as np
import pytest
from gtl_command import gtl
from PIL import Image
from shots import card, directed, on_screen

from gtl_core import Plan, Scene, load_shot, moves, render_take, reproject, save_shot
from gtl_core.formats.video import read_video
from gtl_core.geometry import poses

PLAN = Plan(
    width=104, height=60, frames=3, moves=[moves.Orbit(degrees=25, point=(0.1, 0.2, 2)), moves.Focus(f_stop=0.3)]
)


@pytest.fixture
def render(tmp_path):
    photo, depth = card()
    Image.fromarray(photo).save(tmp_path / "photo.png")
    np.save(tmp_path / "depth.npy", depth)
    save_shot(PLAN, tmp_path / "plan.json")
    scene = "--image", tmp_path / "photo.png", "--depth", tmp_path / "depth.npy", "--depth-units", "m"
    return lambda *more, shot="plan.json": gtl(
        "render", tmp_path / shot, "--out", tmp_path / "out", "--lossless", *scene, *more
    )


def test_it_can_write_just_the_take(render, tmp_path):
    assert render("--only", "take", "--shutter-angle", 90) == 0
    assert {path.name for path in (tmp_path / "out").iterdir()} == {"take.mp4", "filmed.json"}
    assert np.array_equal(read_video(tmp_path / "out" / "take.mp4"), render_take(Scene(*card()), PLAN.bake(), 90))


def test_it_saves_the_shot_that_it_filmed_with_the_photos_lens(render, tmp_path):
    assert render("--only", "previz", "--focal-length", 50, "--thickness", 1) == 0
    filmed = load_shot(tmp_path / "out" / "filmed.json")
    assert filmed.focal_length == pytest.approx(50)
    assert np.array_equal(read_video(tmp_path / "out" / "previz.mp4"), reproject(*card(), filmed, thickness=1)[0])
    assert render(shot="out/filmed.json") == 1


def test_levelled_the_orbit_is_level_and_its_target_is_still_where_it_was_picked(render, tmp_path, capsys):
    assert render("--only", "previz", "--attitude", -15, 0) == 0
    filmed = load_shot(tmp_path / "out" / "filmed.json")
    assert poses.to_pan_tilt_roll(filmed.camera_to_world[:, :3, :3])[-1] == pytest.approx((-25, -15, 0))
    target = poses.transform(filmed.camera_to_world[0], np.array([0.1, 0.2, 2]))
    assert on_screen(filmed, target) == pytest.approx(on_screen(PLAN.bake(), (0.1, 0.2, 2)))

    save_shot(directed(), tmp_path / "baked.json")
    assert render("--attitude", -15, 0, shot="baked.json") == 1 and "finished frames" in capsys.readouterr().err


def test_a_depth_map_on_its_side_and_flags_that_do_nothing_are_refused(render, tmp_path, capsys):
    np.save(tmp_path / "depth.npy", card()[1].T)
    assert render("--only", "previz") == 1 and "It lies on its side" in capsys.readouterr().err
    assert render("--shutter-angle", 90) == 1 and "Add --take" in capsys.readouterr().err
    assert gtl("render", tmp_path / "plan.json", "--out", tmp_path, "--thickness", 0) == 1
    assert "--thickness cannot be used, because no depth is given" in capsys.readouterr().err


def test_the_passes_hold_the_previzs_holes(render, tmp_path):
    assert render("--only", "previz", "--passes", "png", "--geometry", "points") == 0
    mattes = sorted((tmp_path / "out" / "passes").rglob("*hole*.png"))
    assert np.array_equal(
        np.stack([np.array(Image.open(path)) for path in mattes]) > 0, reproject(*card(), PLAN.bake())[1]
    )
