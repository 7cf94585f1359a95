"""Apply Bokeh and Zoom Crop, wired in the ways that people wire them."""

from dataclasses import replace

import numpy as np
import pytest
from comfy_server import NodeError, node
from directing import as_uint8, shot_node
from shots import directed, psnr

import gtl_core
from gtl_core import moves
from gtl_core.geometry.pictures import fit_image

WIDTH, HEIGHT = 128, 72
ROWS, COLUMNS = np.mgrid[:HEIGHT, :WIDTH]
# A chequered card 2 m away, before a chequered wall at 6 m.
PHOTO = np.repeat(np.where((ROWS // 4 + COLUMNS // 4) % 2, 200, 30)[..., None], 3, axis=2).astype(np.uint8)
DEPTH = np.where((np.abs(ROWS - 35.5) < 20) & (np.abs(COLUMNS - 63.5) < 16), 2.0, 6.0)
CARD, WALL = np.s_[26:46, 54:74], np.s_[4:12, 4:24]


def focused(*steps, distance=2.0, strength=12.0, frames=2, width=WIDTH, height=HEIGHT):
    shot = directed(*steps, width=width, height=height, frames=frames)
    return replace(shot, focus_distance=distance, bokeh_strength=strength)


def depth_node(comfy, depth=DEPTH):
    """From a map, or maps, of the card and the wall."""
    greys = np.repeat(((depth - 1) * 51)[..., None], 3, axis=-1).astype(np.uint8)
    return node("GTLDepthFromImage", depth_image=comfy.image(greys), encoding="linear", near=1, far=6)


def scene_node(comfy):
    return node("GTLScene", image=comfy.image(PHOTO), depth=depth_node(comfy))


def blurred(comfy, pictures, shot, **inputs):
    bokeh = node("GTLApplyBokeh", images=comfy.image(pictures), shot=shot_node(comfy, shot), **inputs)
    return as_uint8(comfy.value(bokeh))


def warned(comfy, words):
    return any(words in warning for warning in comfy.warnings)


def noted(comfy, words):
    return any(words in note for note in comfy.notes) and not comfy.warnings


def test_the_photos_depth_follows_a_moving_camera_and_the_point_in_focus_stays_sharp(comfy):
    shot = focused(moves.Dolly(metres=0.8), distance=[2.0, 1.2])
    video = gtl_core.reproject(PHOTO, DEPTH, shot)[0]
    last = blurred(comfy, video, shot, depth=depth_node(comfy))[-1]
    assert np.array_equal(last[CARD], video[-1][CARD])
    assert psnr(last[WALL], video[-1][WALL]) < 15
    assert any("carried along" in note for note in comfy.notes) and not comfy.warnings


def test_on_a_portrait_shot_the_depth_is_cropped_as_the_photo_was(comfy):
    shot = focused(width=40, height=HEIGHT)
    video = np.stack([fit_image(PHOTO, 40, HEIGHT)] * 2)
    expected = gtl_core.apply_bokeh(video, DEPTH[:, 44:84], shot)
    for depth in (DEPTH, np.stack([DEPTH] * 2)):
        assert psnr(blurred(comfy, video, shot, depth=depth_node(comfy, depth)), expected) > 50
        assert any("cropped about its centre" in note for note in comfy.notes)


def test_a_photo_that_the_shot_crops_is_blurred_as_the_shot_would_blur_it(comfy):
    whole = blurred(comfy, PHOTO, focused(width=40, height=HEIGHT), depth=depth_node(comfy))
    assert psnr(whole, gtl_core.apply_bokeh(np.stack([PHOTO] * 2), DEPTH, focused())) > 50


def test_by_default_white_things_do_not_glow(comfy):
    photo = np.full_like(PHOTO, 30)
    photo[20:50, 4:34] = photo[30:33, 100:103] = 250
    expected = gtl_core.apply_bokeh(np.stack([photo] * 2), DEPTH, focused(), highlights=0)
    assert psnr(blurred(comfy, photo, focused(), depth=depth_node(comfy)), expected) > 50
    assert not comfy.warnings


def test_one_photo_with_a_moving_shot_keeps_its_own_depth_and_says_that_it_is_held(comfy):
    video = blurred(comfy, PHOTO, focused(moves.Truck(metres=0.6)), scene=scene_node(comfy))
    assert np.array_equal(video[-1], video[0]) and np.array_equal(video[-1][CARD], PHOTO[CARD])
    assert warned(comfy, "held still")


TWO = np.stack([PHOTO] * 2)


@pytest.mark.parametrize(
    ("pictures", "shot", "words"),
    [
        (TWO, focused(frames=5), "5 frames and the video 2"),
        (TWO, focused(width=HEIGHT), "middle of the shot"),
        (TWO, focused(strength=0.5), "blurs nothing"),
        (TWO[:, ::4, ::4], focused(strength=5000.0), "held at its limit"),
    ],
    ids=["length", "shape", "too little", "too much"],
)
def test_what_bokeh_bends_or_drops_is_named(comfy, pictures, shot, words):
    blurred(comfy, pictures, shot, depth=depth_node(comfy))
    assert noted(comfy, words)


def test_transparency_stops_the_blur_and_an_opaque_alpha_does_not(comfy):
    with pytest.raises(NodeError, match="have transparency"):
        blurred(comfy, np.concatenate([TWO, 0 * TWO[..., :1]], axis=-1), focused(), depth=depth_node(comfy))
    blurred(comfy, np.concatenate([TWO, np.full_like(TWO[..., :1], 255)], axis=-1), focused(), depth=depth_node(comfy))


def test_of_depth_and_a_scene_the_one_that_is_not_used_is_named(comfy):
    both = {"depth": depth_node(comfy), "scene": scene_node(comfy)}
    blurred(comfy, TWO, focused(), **both)
    assert noted(comfy, "scene was not used")
    blurred(comfy, TWO, focused(moves.Truck(metres=0.1)), **both)
    assert noted(comfy, "depth was not used")


def test_depth_that_cannot_belong_to_the_pictures_is_refused(comfy):
    with pytest.raises(NodeError, match="The depth has 2 frames and the pictures 1"):
        blurred(comfy, PHOTO, focused(), depth=depth_node(comfy, np.stack([DEPTH] * 2)))
    walker = gtl_core.BoxTrack(directed(moves.Truck(metres=1), frames=2).camera_to_world, (1, 1, 1))
    with pytest.raises(NodeError, match="One depth map cannot follow"):
        blurred(comfy, TWO, focused().with_subject(walker), depth=depth_node(comfy))


def test_a_shot_without_focus_leaves_the_video_as_it_is(comfy):
    assert np.array_equal(blurred(comfy, TWO, focused(strength=None)), TWO)
    assert any("no focus" in note for note in comfy.notes) and not comfy.warnings


def test_zoom_crop_names_what_it_does_not_use(comfy):
    def zoomed(pictures, shot=None, **widgets):
        links = {"shot": shot_node(comfy, shot)} if shot else {}
        return as_uint8(comfy.value(node("GTLZoomCrop", images=comfy.image(pictures), **links, **widgets)))

    zoom = directed(moves.Zoom(focal_length=70), frames=2)
    assert psnr(zoomed(PHOTO, zoom), gtl_core.zoom_crop(TWO, [1, 2])) > 45 and not comfy.warnings
    zoomed(TWO, zoom, last=3)
    assert warned(comfy, "last is not used, because the shot gives the zoom")
    zoomed(TWO, directed(frames=2))
    assert noted(comfy, "no zoom")
    assert psnr(zoomed(PHOTO, last=3), gtl_core.zoom_crop(PHOTO[None], 3)) > 45 and noted(comfy, "3 times")


def test_a_search_for_blur_finds_apply_bokeh(comfy):
    assert "blur" in comfy.request("/object_info/GTLApplyBokeh")["GTLApplyBokeh"]["search_aliases"]


def test_without_pyrender_its_back_end_says_what_to_do(comfy):
    shot = shot_node(comfy, directed(width=16, height=16, frames=1))
    try:
        comfy.value(node("GTLCameraGrid", shot=shot, backend="pyrender"))
    except NodeError as error:
        assert "Use the numpy back end" in str(error)
    else:
        pytest.skip("this ComfyUI has pyrender")
