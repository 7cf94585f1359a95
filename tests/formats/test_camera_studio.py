"""USD, FBX and After Effects' script. `test_blender.py` tries the first two against Blender itself."""

import io
import json
import re
import shutil
import subprocess
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from camera_writers import PATH, Y_UP
from garbling import garbled
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.transform import Rotation

from gtl_core import BoxTrack, InputError, Shot, limits, load_camera, save_camera
from gtl_core.formats import extras
from gtl_core.geometry import lens
from gtl_core.shot import optics

needs_usd = pytest.mark.skipif(not extras.is_installed("pxr"), reason="usd-core is not installed")
needs_fbx = pytest.mark.skipif(not extras.is_installed("ufbx"), reason="ufbx is not installed")

FOCALS = np.linspace(600, 1500, len(PATH))
WALKER = BoxTrack(PATH[::-1], (0.5, 1.7, 0.3), 'Zoë "); quit(); //', [False] * 3 + [True] * 9)
SHOT = optics.with_focus(
    Shot(832, 480, 23.976, PATH, lens.pinhole(FOCALS, FOCALS, 400, 251), [WALKER], sensor_width=24.89),
    np.linspace(2, 6, len(PATH)),
    [np.inf] * 2 + [2.8] * 10,
)


@needs_usd
@pytest.mark.parametrize("suffix", [".usda", ".usdc", ".USD"])
def test_usd_gives_back_the_whole_shot(tmp_path, suffix):
    assert len(save_camera(SHOT, tmp_path / f"a{suffix}")) == 1  # and no warning
    back = load_camera(tmp_path / f"a{suffix}")
    assert (back.fps, back.sensor_width) == pytest.approx((23.976, 24.89))
    for name in ("camera_to_world", "intrinsics", "focus_distance", "bokeh_strength"):
        assert_allclose(getattr(back, name), getattr(SHOT, name), rtol=1e-6, atol=1e-9)
    box = back.subject(WALKER.name)
    assert_allclose(box.object_to_world, WALKER.object_to_world, atol=1e-6)
    assert_allclose(box.size, WALKER.size, rtol=1e-6)
    assert_array_equal(box.present, WALKER.present)


@needs_usd
def test_usds_own_projection_puts_a_point_where_the_shot_does(tmp_path):
    from pxr import Usd, UsdGeom

    save_camera(SHOT, tmp_path / "a.usda")
    stage = Usd.Stage.Open(str(tmp_path / "a.usda"))
    frustum = UsdGeom.Camera(stage.GetPrimAtPath("/Shot/Camera")).GetCamera(8).frustum
    ours = np.array([0.4, -0.3, 5])
    world = Y_UP @ (PATH[7] @ (*ours, 1))[:3]
    x, y, _, w = np.array([*world, 1]) @ np.array(frustum.ComputeViewMatrix() * frustum.ComputeProjectionMatrix())
    assert_allclose(((1 + x / w) * 416, (1 - y / w) * 240), lens.project(SHOT.intrinsics[7], ours), atol=1e-3)


def usda(metres=1.0, up="Y", lens_unit=0.01, head="", more=""):
    """A 50 mm camera on a rig, 1.5 m up, that trucks 2 m to the right in a second."""
    tilt, height = (90, f"0, 0, {1.5 / metres}") if up == "Z" else (0, f"0, {1.5 / metres}, 0")
    return f"""#usda 1.0
(
    metersPerUnit = {metres}
    upAxis = "{up}"
    timeCodesPerSecond = 2400
    framesPerSecond = 24
    {head}
)
def Xform "rig" {more} {{
    double3 xformOp:translate.timeSamples = {{ 100: (0, 0, 0), 2500: ({2 / metres}, 0, 0) }}
    uniform token[] xformOpOrder = ["xformOp:translate"]
    def Camera "cam" {{
        float focalLength = {50 * lens_unit}
        float horizontalAperture = {36 * lens_unit}
        float verticalAperture = {24 * lens_unit}
        float focusDistance = {3 / metres}
        float fStop = 2
        double3 xformOp:translate = ({height})
        float xformOp:rotateX = {tilt}
        uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:rotateX"]
    }}
}}
"""


def assert_is_the_truck(shot):
    expected = np.tile(np.eye(4), (25, 1, 1))
    expected[:, 0, 3], expected[:, 1, 3] = np.linspace(0, 2, 25), -1.5
    assert_allclose(shot.camera_to_world, expected, atol=1e-6)
    assert shot.fps == 24


@needs_usd
@pytest.mark.parametrize(
    ("metres", "up", "lens_unit"), [(1, "Y", 0.01), (0.01, "Z", 1), (0.0254, "Y", 1 / 2.54), (1, "Z", 1)]
)
def test_usd_in_any_unit_and_up_axis(read, metres, up, lens_unit):
    shot, _ = read("\ufeff" + usda(metres, up, lens_unit).replace("\n", "\r\n"))
    assert_is_the_truck(shot)
    assert_allclose((shot.focal_length[0], shot.sensor_width), (50, 36), rtol=1e-6)
    assert_allclose((shot.focus_distance[0], optics.f_stops(shot)[0]), (3, 2), rtol=1e-6)


@needs_usd
def test_usd_layers_are_read_inside_the_folder_only_and_afresh(read, tmp_path):
    (tmp_path / "set" / "parts").mkdir(parents=True)
    root = "#usda 1.0\n(\nmetersPerUnit = 1\ntimeCodesPerSecond = 2400\nframesPerSecond = 24\nsubLayers = [@{}@]\n)\n"
    for metres in (0.5, 1):
        (tmp_path / "set" / "parts" / "rig.usda").write_text(usda(metres))
        shot, _ = read(root.format("./parts/rig.usda"), "set/shot.usda")
    assert_is_the_truck(shot)
    (tmp_path / "outside.usda").write_text(usda())
    for name in ("../outside.usda", (tmp_path / "outside.usda").as_posix()):
        with pytest.raises(InputError, match="has no camera"):
            read(root.format(name), "set/shot.usda")
    clips = "clips = { dictionary default = { asset[] assetPaths = [@../outside.usda@] } }"
    shot, notes = read(usda(more=f"(references = @../outside.usda@</rig>\n{clips})"), "set/shot.usda")
    assert_is_the_truck(shot)
    assert "Left out '../outside.usda'" in notes
    assert "Left out the value clips" in notes
    still_rig = usda(more="(payload = @missing.usda@)").replace("2500: (2.0,", "2500: (0,")
    with pytest.raises(InputError, match=r"may depend on 'missing\.usda'"):
        read(still_rig, "set/shot.usda")


@needs_usd
@pytest.mark.filterwarnings("error")
def test_garbled_usd_loads_or_is_refused(read):
    refused = 0
    for data in garbled(usda().encode(), "usd", 24):
        try:
            assert read(data, "a.usda", frames=5)[0].frames == 5
        except InputError:
            refused += 1
    assert 0 < refused < 24


@needs_usd
@pytest.mark.parametrize("metres", [0.0254, 0.001])
def test_a_lens_in_millimetres_on_a_stage_in_another_unit(read, metres):
    shot, _ = read(usda(metres, "Z", lens_unit=1), width=720, height=480)
    assert_allclose((shot.focal_length[0], shot.sensor_width), (50, 36), rtol=1e-6)
    assert shot.bokeh_strength[0] == pytest.approx(50**2 / (2 * 2 * (3000 - 50)) * 720 / 36 * 3, rel=1e-5)


def splined(kind, name, attribute, first, last):
    order = f'uniform token[] xformOpOrder = ["{attribute}"]' if attribute.startswith("xformOp") else ""
    knots = f"1: {first}; post linear, 25: {last}; post linear,"
    return f'def {kind} "{name}" {{\n{"double" if order else "float"} {attribute}.spline = {{ {knots} }}\n{order}\n}}\n'


@needs_usd
def test_splines_choose_the_camera_its_frames_and_the_boxes(read):
    parked = splined("Camera", "Parked", "xformOp:translateX", 7, 7)
    crate = splined("Cube", "Crate", "xformOp:translateZ", -400, -200)
    shot, _ = read(f"#usda 1.0\n{parked}{splined('Camera', 'Lens', 'xformOp:translateX', 0, 100)}{crate}")
    assert_allclose(shot.camera_to_world[:, 0, 3], np.linspace(0, 1, 25), atol=1e-9)
    assert_allclose(shot.subject("Crate").centres[:, 2], np.linspace(4, 2, 25))
    zoom, _ = read(f"#usda 1.0\n{parked}{splined('Camera', 'Lens', 'focalLength', 20, 68)}")
    assert_allclose(zoom.focal_length, np.linspace(20, 68, 25), rtol=1e-6)


@needs_usd
def test_cameras_of_one_name_are_chosen_by_path_by_number_or_by_their_parent(read):
    text = usda() + usda().split(")\n", 1)[1].replace('"rig"', '"other"').replace("2500: (2.0", "2500: (5.0")
    for camera, travel in ((None, 2), ("/other/cam", 5), (2, 5), ("other", 5)):
        assert read(text, camera=camera)[0].camera_to_world[-1, 0, 3] == pytest.approx(travel)


@needs_usd
def test_the_layers_inside_a_usdz_are_read(read):
    head = "metersPerUnit = 1\ntimeCodesPerSecond = 2400\nframesPerSecond = 24\nsubLayers = [@parts/rig.usda@]"
    with zipfile.ZipFile(file := io.BytesIO(), "w") as package:
        package.writestr("root.usda", f"#usda 1.0\n(\n{head}\n)\n")
        package.writestr("parts/rig.usda", usda())
    assert_is_the_truck(read(file.getvalue(), "a.usdz")[0])


@needs_usd
def test_a_stage_of_exactly_the_most_frames_is_read(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FRAMES", 25)
    assert_is_the_truck(read(usda())[0])
    with pytest.raises(InputError, match="lasts over 25 frames"):
        read(usda().replace("2500:", "2600:"))


SECOND = 46186158000  # FBX's ticks
# In centimetres with z up. An FBX camera looks down its +x, so it is turned to look down the world's +y.
FBX = f"""; FBX 7.4.0 project file
FBXHeaderExtension:  {{
  FBXVersion: 7400
}}
GlobalSettings:  {{
  Properties70:  {{
    P: "UpAxis", "int", "Integer", "",2
    P: "UpAxisSign", "int", "Integer", "",1
    P: "FrontAxis", "int", "Integer", "",1
    P: "FrontAxisSign", "int", "Integer", "",-1
    P: "CoordAxis", "int", "Integer", "",0
    P: "CoordAxisSign", "int", "Integer", "",1
    P: "UnitScaleFactor", "double", "Number", "",1
    P: "TimeMode", "enum", "", "",11
  }}
}}
Objects:  {{
  Model: 1, "Model::rig", "Null" {{
  }}
  Model: 2, "Model::cam", "Camera" {{
    Properties70:  {{
      P: "Lcl Translation", "Lcl Translation", "", "A",0,0,150
      P: "Lcl Rotation", "Lcl Rotation", "", "A",90,0,90
    }}
  }}
  NodeAttribute: 3, "NodeAttribute::cam", "Camera" {{
    Properties70:  {{
      P: "ApertureMode", "enum", "", "",3
      P: "FilmWidth", "double", "Number", "",{36 / 25.4}
      P: "FilmHeight", "double", "Number", "",{24 / 25.4}
      P: "FocalLength", "Number", "", "A",50
    }}
  }}
  AnimationStack: 4, "AnimStack::truck", "" {{
  }}
  AnimationLayer: 5, "AnimLayer::base", "" {{
  }}
  AnimationCurveNode: 6, "AnimCurveNode::T", "" {{
  }}
  AnimationCurveNode: 7, "AnimCurveNode::FocalLength", "" {{
  }}
  {
    "".join(
        f'''AnimationCurve: {number}, "AnimCurve::", "" {{
    KeyTime: *2 {{ a: 0,{SECOND} }}
    KeyValueFloat: *2 {{ a: {values} }}
    KeyAttrFlags: *1 {{ a: 4 }}
    KeyAttrDataFloat: *4 {{ a: 0,0,0,0 }}
    KeyAttrRefCount: *1 {{ a: 2 }}
  }}
  '''
        for number, values in ((8, "0,200"), (9, "50,98"))
    )
}
}}
Connections:  {{
  C: "OO",1,0
  C: "OO",2,1
  C: "OO",3,2
  C: "OO",5,4
  C: "OO",6,5
  C: "OO",7,5
  C: "OP",6,1, "Lcl Translation"
  C: "OP",8,6, "d|X"
  C: "OP",7,3, "FocalLength"
  C: "OP",9,7, "d|FocalLength"
}}
"""


@needs_fbx
def test_fbx_in_centimetres_with_z_up_a_parent_and_a_zoom(read):
    shot, _ = read(FBX)
    assert_is_the_truck(shot)
    assert_allclose(shot.intrinsics[:, 0, 0], np.linspace(50, 98, 25) / 36 * 832, rtol=1e-6)
    assert "no lens" in read(FBX, camera="rig")[1]


def fbx_with(lens, objects="", links=""):
    """The truck, with these numbers in place of its lens, and more objects and connections."""
    lines = "".join(f'P: "{name}", "double", "Number", "",{value}\n' for name, value in lens.items())
    text = re.sub(r'P: "ApertureMode".*?"A",50\n', lines, FBX, flags=re.DOTALL)
    return text.replace("Objects:  {", f"Objects:  {{\n{objects}").replace('C: "OP",7,3, "FocalLength"', links)


WIDE_FILM = {"FilmWidth": 1.6, "FilmHeight": 0.9, "AspectWidth": 320, "AspectHeight": 200}
HALF_OF_60 = np.tan(np.pi / 6)


@needs_fbx
@pytest.mark.parametrize(
    "lens",
    [
        {"ApertureMode": 2, "FieldOfView": 60},
        {"ApertureMode": 1, "FieldOfView": np.degrees(2 * np.arctan(HALF_OF_60 * 16 / 9))},
        {"ApertureMode": 3, "FocalLength": 0.45 * 25.4 / HALF_OF_60, "GateFit": 1},
    ],
    ids=["vertical", "horizontal", "focal length"],
)
def test_fbxs_unset_picture_size_leaves_the_film_back_whole(read, lens):
    shot, notes = read(fbx_with(WIDE_FILM | lens), width=1280, height=720)
    assert_allclose(shot.intrinsics[:, (0, 1), (0, 1)], 360 / HALF_OF_60, rtol=1e-5)
    assert shot.focal_length[0] == pytest.approx(19.797, abs=1e-3) and "cropped" not in notes


@needs_fbx
def test_an_fbx_camera_looks_at_its_target_and_a_constraint_must_be_baked(read):
    lens = WIDE_FILM | {"ApertureMode": 2, "FieldOfView": 60}
    place = 'Properties70:  {\nP: "Lcl Translation", "Lcl Translation", "", "A",100,400,0\n}'
    target = f'Model: 20, "Model::aim", "Null" {{\n{place}\n}}\n'
    shot, _ = read(fbx_with(lens, target, 'C: "OO",20,0\nC: "OP",20,2, "LookAtProperty"'))
    seen = np.linalg.inv(shot.camera_to_world) @ (1, 0, 4, 1)
    assert_allclose(seen[:, :2], 0, atol=1e-6)
    assert shot.frames == 25 and (seen[:, 2] > 4).all() and not shot.camera_to_world[:, 1, 0].round(9).any()
    rule = 'Constraint: 21, "Constraint::follow", "Position From Positions" {\nType: "Position From Positions"\n}\n'
    links = 'C: "OO",20,0\nC: "OP",20,21, "Source"\nC: "OP",{},21, "Constrained Object"'
    with pytest.raises(InputError, match=r"cam in .* is placed by a constraint"):
        read(fbx_with(lens, target + rule, links.format(2)))
    assert_is_the_truck(read(fbx_with(lens, target + rule, links.format(20)))[0])


@needs_fbx
def test_a_damaged_fbx_is_refused(read):
    with pytest.raises(InputError, match="cannot be read as FBX"):
        read(b"Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0")


@pytest.mark.parametrize(("content", "line"), [(FBX, "ufbx==0.0.5"), (usda(), "usd-core")], ids=["fbx", "usd"])
def test_a_missing_library_gets_its_install_line(read, monkeypatch, content, line):
    monkeypatch.setattr(extras, "is_installed", lambda module: False)
    with pytest.raises(InputError, match=f"pip install {line}"):
        read(content)


# Records what a script sets, by layer and by property. It checks the script's logic, not After Effects' own behaviour.
RECORDER = """
const layers = [], AutoOrientType = {NO_AUTO_ORIENT: "off"};
const add = (name) => {
  const layer = {name, keys: {}}, property = (key) => ({property,
    setValue: (value) => layer.keys[key] = value,
    setValuesAtTimes: (times, values) => layer.keys[key] = {times, values}});
  layers.push(Object.assign(layer, {property}));
  return layer;
};
const comp = {layers: {addNull: add, addCamera: add}, openInViewer() {}};
const app = {beginUndoGroup() {}, endUndoGroup() { console.log(JSON.stringify(layers)) },
  project: {items: {addComp: () => comp}}};
"""


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not on the PATH")
def test_the_after_effects_script_keys_a_camera_that_sees_the_subject_where_the_shot_does(tmp_path):
    shot = replace(SHOT, intrinsics=lens.pinhole(FOCALS, FOCALS, 416, 240))
    save_camera(shot, tmp_path / "a.jsx")
    script = RECORDER.encode() + (tmp_path / "a.jsx").read_bytes()
    subject, camera = json.loads(subprocess.run(["node"], input=script, capture_output=True, check=True).stdout)
    assert (subject["name"], camera["autoOrient"], camera["keys"]["ADBE Camera Depth of Field"]) == (
        WALKER.name,
        "off",
        1,
    )

    def values(layer, name):
        assert_allclose(layer["keys"][name]["times"], np.arange(12) / 23.976)
        return np.array(layer["keys"][name]["values"])

    x, y, z = (
        Rotation.from_rotvec(np.outer(angle, axis), degrees=True)
        for angle, axis in zip(values(camera, "ADBE Orientation").T, np.eye(3), strict=True)
    )
    seen = (x * y * z).inv().apply(values(subject, "ADBE Position") - values(camera, "ADBE Position"))
    assert_allclose(seen / 100, (np.linalg.inv(PATH) @ WALKER.object_to_world)[:, :3, 3], atol=1e-6)
    assert_allclose(values(camera, "ADBE Position")[0], (516, 90, 0))
    assert_allclose(values(camera, "ADBE Camera Zoom"), FOCALS)
    assert_allclose(values(camera, "ADBE Camera Focus Distance"), 100 * shot.focus_distance)
    focal = shot.focal_length[-1] / 1000
    assert values(camera, "ADBE Camera Aperture")[-1] == pytest.approx(100 * focal / 2.8, rel=0.01)
