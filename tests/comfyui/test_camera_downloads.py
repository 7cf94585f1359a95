"""What the camera nodes write, where they write it, and how it gets to and from a person."""

import urllib.parse
import urllib.request
import zipfile

import numpy as np
import pytest
from comfy_server import NodeError, node
from directing import PHOTO
from numpy.testing import assert_allclose
from PIL import Image
from test_camera_nodes import BUILD, BUTTON, COLMAP, truck

from gtl_core import Shot, save_camera, save_shot
from gtl_core.shot import optics


def ui(outputs, key):
    return [item for output in outputs.values() for item in output.get(key, ())]


def export(comfy, **inputs):
    return comfy.run(node("GTLExportCamera", shot=node("GTLShot", frames=2), **inputs))


def loaded(comfy, **inputs):
    """The shot, and the warnings as one string."""
    load = node("GTLLoadCamera", **inputs)
    warnings = ui(comfy.run(node("GTLSaveShot", shot=load)), "gtl_warnings")
    return comfy.value(load), " ".join(warnings)


@pytest.mark.parametrize("prefix", ["", "folder/", "folder\\", ".", "a/.."])
def test_no_prefix_overwrites_the_last_export_and_each_can_be_downloaded(comfy, prefix):
    files = [
        ui(export(comfy, filename_prefix=prefix, rotation_order=order), "gtl_files")[0] for order in ("XYZ", "YXZ")
    ]
    assert files[0] != files[1]
    for file in files:
        address = f"{comfy.url}/view?{urllib.parse.urlencode(file)}"
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as reply:
            assert reply.read(4) == b"glTF"


def test_neither_a_linked_combo_nor_a_link_leads_out_of_the_output_folder(comfy):
    (outside := comfy.base / "elsewhere").mkdir()
    text = node("PrimitiveString", value="/../../../elsewhere/mine")
    order = node("ComfySwitchNode", switch=True, on_true=text, on_false=text)
    with pytest.raises(NodeError, match="rotation_order"):
        export(comfy, format="chan", rotation_order=order)
    try:
        (comfy.output / "link").symlink_to(outside)
    except OSError:
        pytest.skip("this account may not make links")
    with pytest.raises(NodeError, match="lies outside"):
        export(comfy, filename_prefix="link/a")
    [file] = ui(export(comfy, filename_prefix="a\\b/../link/a"), "gtl_files")
    assert file["subfolder"] == "a/link"
    assert not list(outside.iterdir())


def test_a_saved_shot_is_listed_and_loaded_from_the_output_folder(comfy):
    zoom = optics.zoomed(optics.with_focus(Shot.still(frames=9, focal_length=24), 3, 2.8), np.geomspace(1, 4, 9))
    save_shot(zoom, comfy.output / "kept" / "zoom.json")
    listing = comfy.request("/object_info/GTLLoadCamera")["GTLLoadCamera"]["input"]["required"]["file"][1]
    assert "kept/zoom.json [output]" in listing["options"]
    shot, warnings = loaded(comfy, file="kept/zoom.json [output]", first_frame=4, frames=5)
    fields = {name: np.asarray(value) for name, value in shot.items() if value is not None}
    assert_allclose(optics.f_stops(Shot(**fields)), 2.8)
    assert not warnings
    with pytest.raises(NodeError, match="lies outside"):
        loaded(comfy, file="../comfyui.log [output]")


def test_a_files_rate_and_sensor_are_kept(comfy):
    save_camera(Shot.still(frames=9, fps=24, sensor_width=24), comfy.input / "film.json")
    shot, warnings = loaded(comfy, file="film.json", frames=9)
    assert (shot["fps"], shot["sensor_width"]) == (24, 24)
    assert not warnings
    shot, warnings = loaded(comfy, file="film.json", frames=9, fps=0, focal_length=72)
    assert (shot["fps"], float(shot["intrinsics"][0, 0, 0]), warnings) == (24, pytest.approx(2 * 832), "")


def flat_scene(comfy, **inputs):
    return node("GTLScene", image=comfy.image(PHOTO), plane_distance=3, **inputs)


def test_a_scene_lends_its_lens_and_tilt_and_a_note_names_the_lens_that_lost(comfy):
    (comfy.input / "lens.chan").write_text("1 0 0 0 0 0 0 40\n2 0 0 -1 0 0 0 40\n")
    scene = node("GTLLevelFloor", scene=flat_scene(comfy, focal_length=72), method="by hand", tilt=-30)
    shot, warnings = loaded(comfy, file="lens.chan", frames=2, width=48, height=32, scene=scene)
    assert shot["intrinsics"][0, 0, 0] == 96
    assert_allclose(np.asarray(shot["camera_to_world"])[1, :3, 3], (0, 0.5, 0.75**0.5), atol=1e-9)
    assert "Took the photo's lens instead: 72.0 mm" in " ".join(comfy.notes) and not warnings
    loaded(comfy, file="lens.chan", scene=scene, focal_length=20)
    assert "replaces the photo's" in " ".join(comfy.notes)


def test_the_passes_come_as_one_download(comfy):
    shot = node("GTLTruck", shot=node("GTLShot", width=48, height=32, frames=2, focal_length=36), metres=1)
    [file] = ui(comfy.run(node("GTLExportPasses", scene=flat_scene(comfy), shot=shot, sequences="png")), "gtl_files")
    with zipfile.ZipFile(comfy.output / file["subfolder"] / file["filename"]) as archive:
        depth = np.array(Image.open(archive.open("depth/depth.0002.png")))
        assert archive.read("scene.glb").startswith(b"glTF")
    assert (depth[:, :32] == 3000).all()  # a third of the wall has left the frame
    assert not depth[:, 32:].any()


def upload_one(page, name, text):
    with page.expect_file_chooser() as chooser:
        page.wait_for_timeout(500)  # or the canvas takes this click and the last for a double click
        page.mouse.click(*page.evaluate(BUTTON), delay=50)
    page.evaluate("() => { window.uploaded = false; loader.widgets[0].callback = () => window.uploaded = true }")
    chooser.value.set_files([{"name": name, "mimeType": "text/plain", "buffer": text.encode()}])
    page.wait_for_function("window.uploaded")
    return page.evaluate("loader.widgets[0].value")


def test_colmap_files_uploaded_one_at_a_time_find_each_other(page, comfy):
    page.evaluate(BUILD)
    for focal, names in ((416, ["images.txt", "cameras.txt"]), (832, ["cameras.txt", "images.txt"])):
        *_, chosen = [upload_one(page, name, COLMAP[name].format(focal=focal)) for name in names]
        assert chosen.endswith("/images.txt")
        assert comfy.value(node("GTLLoadCamera", file=chosen))["intrinsics"][0, 0, 0] == focal
    assert upload_one(page, "alone.chan", truck(1)) == "cameras/alone.chan"
    page.evaluate("app.queuePrompt(0)")
    page.wait_for_function("loader.widgets[0].options.values.some((name) => /^gtl.camera.*glb .output.$/.test(name))")
