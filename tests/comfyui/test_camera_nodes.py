import numpy as np
import pytest
from comfy_server import NodeError, node
from numpy.testing import assert_allclose

from gtl_core import Plan, load_camera, moves, save_camera, save_shot

COLMAP = {
    "cameras.txt": "1 SIMPLE_PINHOLE 832 480 {focal} 416 240\n",
    "images.txt": "2 1 0 0 0 0 0 -3 1 b.jpg\n\n1 1 0 0 0 0 0 0 1 a.jpg\n\n",
}


def truck(metres):
    return "".join(f"{frame + 1} {metres * frame / 4} 0 0 0 0 0\n" for frame in range(5))


def positions(shot):
    return np.asarray(shot["camera_to_world"])[:, :3, 3]


def test_the_widgets_reach_the_reader_and_its_assumptions_come_back(comfy):
    (comfy.input / "truck.chan").write_text(truck(4))
    shot = comfy.value(node("GTLLoadCamera", file="truck.chan", frames=3, first_frame=2, travel=1, reverse=True))
    assert_allclose(positions(shot)[:, 0], (2, 1.5, 1))
    notes = " ".join(comfy.notes)
    assert all(words in notes for words in ("assumed 35 mm", "ends 1 m left"))


def test_by_default_a_saved_shot_comes_back_as_it_was_and_another_file_keeps_its_seconds(comfy):
    saved = Plan(width=48, height=81, frames=7, fps=24, moves=[moves.Truck(metres=1)]).bake()
    save_shot(saved, comfy.input / "saved.json")
    shot = comfy.value(node("GTLLoadCamera", file="saved.json"))
    assert (shot["width"], shot["height"], shot["fps"]) == (48, 81, 24) and not comfy.warnings
    assert_allclose(shot["camera_to_world"], saved.camera_to_world, atol=1e-9)
    save_camera(saved.resized(90, 160), comfy.input / "upright.glb")
    shot = comfy.value(node("GTLLoadCamera", file="upright.glb"))
    assert (shot["width"], shot["height"], shot["fps"], len(shot["intrinsics"])) == (480, 854, 24, 7)
    assert comfy.value(node("GTLLoadCamera", file="upright.glb", width=91))["width"] == 92


def test_a_file_exported_again_is_read_again(comfy):
    for metres in (4, 12):
        (comfy.input / "again.chan").write_text(truck(metres))
        assert positions(comfy.value(node("GTLLoadCamera", file="again.chan")))[-1, 0] == metres


@pytest.mark.parametrize(("format", "suffix"), [("glb", ".glb"), ("chan", ".xyz.chan"), ("realestate10k", ".txt")])
def test_an_export_holds_the_shots_camera(comfy, format, suffix):
    (comfy.input / "turn.zxy.chan").write_text("1 0 1 0 0 0 0 40\n2 2 1 -1 20 30 10 30\n")
    loaded = node("GTLLoadCamera", file="turn.zxy.chan", frames=9)
    comfy.run(
        node("GTLExportCamera", shot=loaded, filename_prefix=f"out/{format}", format=format, rotation_order="XYZ")
    )
    back = load_camera(comfy.output / "out" / f"{format}_00001_{suffix}")
    original = load_camera(comfy.input / "turn.zxy.chan", frames=9)
    assert_allclose(back.camera_to_world, original.camera_to_world, atol=1e-5)
    assert_allclose(back.intrinsics, original.intrinsics, atol=1e-3)


def test_both_nodes_stay_inside_their_folders(comfy):
    (outside := comfy.base / "outside.chan").write_text(truck(1))
    for name, cause in (("../outside.chan", "lies outside"), (str(outside), "lies outside"), ("no.glb", "Upload a")):
        with pytest.raises(NodeError, match=cause):
            comfy.value(node("GTLLoadCamera", file=name))
    with pytest.raises(NodeError, match="lies outside"):
        comfy.run(node("GTLExportCamera", shot=node("GTLShot"), filename_prefix="../escaped"))
    assert not list(comfy.base.glob("escaped*"))


BUILD = """() => {
  app.graph.clear();
  const [load, save] = ["GTLLoadCamera", "GTLExportCamera"].map((kind) => LiteGraph.createNode(kind));
  load.pos = [300, 160];
  save.pos = [800, 160];
  app.graph.add(load);
  app.graph.add(save);
  load.connect(0, save, 0);
  app.canvas.ds.scale = 1;
  app.canvas.ds.offset = [0, 0];
  app.canvas.draw(true, true);
  window.loader = load;
}"""
BUTTON = """() => {
  app.canvas.draw(true, true);
  const { left, top } = app.canvas.canvas.getBoundingClientRect();
  return [left + loader.pos[0] + loader.size[0] / 2, top + loader.pos[1] + loader.widgets.at(-1).last_y + 10];
}"""
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  const [clientX, clientY] = [loader.pos[0] + 60, loader.pos[1] + 60];
  for (const kind of ["dragover", "drop"]) {
    const event = new DragEvent(kind, { dataTransfer, clientX, clientY, bubbles: true, cancelable: true });
    document.elementFromPoint(clientX, clientY).dispatchEvent(event);
  }
}"""


def upload(page, files):
    before = page.evaluate("String(loader.widgets[0].value)")
    with page.expect_file_chooser() as chooser:
        page.wait_for_timeout(500)  # or the canvas takes this click and the last for a double click
        page.mouse.click(*page.evaluate(BUTTON), delay=50)
    chooser.value.set_files([{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in files])
    page.wait_for_function("(before) => String(loader.widgets[0].value) !== before", arg=before)


def test_uploads_in_a_browser(page, comfy):
    page.evaluate(BUILD)
    for focal in (416, 832):  # the second model must not be read with the first one's lens
        upload(page, [(name, text.format(focal=focal)) for name, text in COLMAP.items()])
    page.evaluate("app.queuePrompt(0)")
    notes = page.locator(".gtl-notes", has_text="as COLMAP")
    assert "36.0 mm on a 36 mm sensor" in notes.text_content()
    assert "ends 3 m forward" in notes.text_content()
    page.evaluate(DROP, ["dropped.chan", truck(1)])
    page.wait_for_function("(name) => loader.widgets[0].value === name", arg="cameras/dropped.chan")
    assert (comfy.input / "cameras" / "dropped.chan").read_text() == truck(1)
