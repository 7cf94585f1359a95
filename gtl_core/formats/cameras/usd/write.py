"""A shot as a USD stage in metres with y up: the camera with its whole lens, and a cube for each box."""

import errno
from collections.abc import Sequence
from typing import Any

import numpy as np
from pxr import Gf, Sdf, Tf, Usd, UsdGeom, UsdShade

from ....geometry import boxes
from ....host import cancellable
from ....scratch import scratch_folder
from ....shot import optics
from ....shot.model import BoxTrack, Shot
from ..axes import OPENGL, continuous_quaternions
from ..gltf.write import CLIP_PLANES
from ..hierarchy import FRONTS, SUBJECT
from .layers import complaint

ROOT = "/Shot"
SUBJECTS = f"{ROOT}/Subjects"
FIRST_FRAME = 1
MILLIMETRE = 0.01  # in the lens's unit, which is a tenth of the stage's


def _animate(attribute: Usd.Attribute, values: Sequence[Any]) -> None:
    if all(value == values[0] for value in values):
        attribute.Set(values[0])
        return
    for frame, value in enumerate(cancellable(values), FIRST_FRAME):
        attribute.Set(value, frame)


def place(prim: UsdGeom.Xformable, matrices: np.ndarray) -> None:
    """Key (T, 4, 4) poses, in USD's world, on every frame."""
    positions = [Gf.Vec3d(*position) for position in matrices[:, :3, 3].tolist()]
    turns = [Gf.Quatd(w, x, y, z) for x, y, z, w in continuous_quaternions(matrices).tolist()]
    _animate(prim.AddTranslateOp().GetAttr(), positions)
    _animate(prim.AddOrientOp(UsdGeom.XformOp.PrecisionDouble).GetAttr(), turns)


def _add_camera(stage: Usd.Stage, shot: Shot) -> None:
    camera = UsdGeom.Camera.Define(stage, f"{ROOT}/Camera")
    place(camera, OPENGL @ shot.camera_to_world @ OPENGL)
    pixel = shot.sensor_width * MILLIMETRE / shot.width
    centre_x, centre_y = shot.intrinsics[:, :2, 2].T
    camera.CreateClippingRangeAttr(Gf.Vec2f(*CLIP_PLANES.values()))
    camera.CreateHorizontalApertureAttr(shot.width * pixel)
    camera.CreateVerticalApertureAttr(shot.height * pixel)
    _animate(camera.CreateFocalLengthAttr(), (shot.intrinsics[:, 0, 0] * pixel).tolist())
    # An offset moves the film, so the lens's centre goes the other way; and the film's y is up.
    _animate(camera.CreateHorizontalApertureOffsetAttr(), ((shot.width / 2 - centre_x) * pixel).tolist())
    _animate(camera.CreateVerticalApertureOffsetAttr(), ((centre_y - shot.height / 2) * pixel).tolist())
    if shot.focus_distance is not None:
        _animate(camera.CreateFocusDistanceAttr(), shot.focus_distance.tolist())
        _animate(camera.CreateFStopAttr(), np.nan_to_num(optics.f_stops(shot), posinf=0).tolist())  # 0 is sharp


def add_subject(stage: Usd.Stage, box: BoxTrack, number: int) -> str:
    """An empty that moves with the box, and is hidden where the subject is absent. Returns its path."""
    UsdGeom.Xform.Define(stage, SUBJECTS)  # Blender does not look inside a prim that has no type
    subject = UsdGeom.Xform.Define(stage, f"{SUBJECTS}/{Tf.MakeValidIdentifier(box.name or 'subject')}_{number}")
    place(subject, OPENGL @ box.object_to_world @ FRONTS["y"])
    subject.GetPrim().SetMetadata("displayName", box.name)
    subject.GetPrim().CreateAttribute(f"userProperties:{SUBJECT}", Sdf.ValueTypeNames.Int).Set(1)
    states = [UsdGeom.Tokens.inherited if present else UsdGeom.Tokens.invisible for present in box.present]
    _animate(subject.CreateVisibilityAttr(), states)
    return str(subject.GetPath())


def add_faces(stage: Usd.Stage, path: str, points: np.ndarray, faces: np.ndarray) -> UsdGeom.Mesh:
    """`faces` (N, corners) run anticlockwise from the front."""
    mesh = UsdGeom.Mesh.Define(stage, path)
    mesh.CreatePointsAttr(points.astype(np.float32))
    mesh.CreateExtentAttr(np.array([points.min(axis=0), points.max(axis=0)], np.float32))
    mesh.CreateFaceVertexCountsAttr(np.full(len(faces), faces.shape[1], np.int32))
    mesh.CreateFaceVertexIndicesAttr(faces.ravel().astype(np.int32))
    mesh.CreateSubdivisionSchemeAttr(UsdGeom.Tokens.none)
    return mesh


def add_unlit_material(stage: Usd.Stage, picture: str) -> UsdShade.Material:
    """A material that gives off this picture, and reflects nothing."""
    types = Sdf.ValueTypeNames
    material = UsdShade.Material.Define(stage, f"{ROOT}/PhotoMaterial")

    def shader(name: str, kind: str) -> UsdShade.Shader:
        result = UsdShade.Shader.Define(stage, material.GetPath().AppendChild(name))
        result.CreateIdAttr(kind)
        return result

    coordinates = shader("Coordinates", "UsdPrimvarReader_float2")
    coordinates.CreateInput("varname", types.String).Set("st")
    texture = shader("Texture", "UsdUVTexture")
    texture.CreateInput("file", types.Asset).Set(picture)
    texture.CreateInput("sourceColorSpace", types.Token).Set("sRGB")
    for axis in "ST":
        texture.CreateInput(f"wrap{axis}", types.Token).Set("clamp")
    texture.CreateInput("st", types.Float2).ConnectToSource(coordinates.CreateOutput("result", types.Float2))
    surface = shader("Surface", "UsdPreviewSurface")
    surface.CreateInput("diffuseColor", types.Color3f).Set((0, 0, 0))
    surface.CreateInput("ior", types.Float).Set(1)
    surface.CreateInput("emissiveColor", types.Color3f).ConnectToSource(texture.CreateOutput("rgb", types.Float3))
    material.CreateSurfaceOutput().ConnectToSource(surface.CreateOutput("surface", types.Token))
    return material


def apply_texture(mesh: UsdGeom.Mesh, material: UsdShade.Material, uv: np.ndarray) -> None:
    """`uv` (N, 2) counts from the picture's top left, and USD from its bottom left."""
    st = UsdGeom.PrimvarsAPI(mesh).CreatePrimvar("st", Sdf.ValueTypeNames.TexCoord2fArray, UsdGeom.Tokens.vertex)
    st.Set(np.column_stack([uv[:, 0], 1 - uv[:, 1]]).astype(np.float32))
    UsdShade.MaterialBindingAPI.Apply(mesh.GetPrim()).Bind(material)


def stage_of(shot: Shot, with_boxes: bool = True) -> Usd.Stage:
    stage = Usd.Stage.CreateInMemory()
    UsdGeom.SetStageMetersPerUnit(stage, 1)
    UsdGeom.SetStageUpAxis(stage, UsdGeom.Tokens.y)
    stage.SetStartTimeCode(FIRST_FRAME)
    stage.SetEndTimeCode(FIRST_FRAME + shot.frames - 1)
    stage.SetTimeCodesPerSecond(shot.fps)
    stage.SetFramesPerSecond(shot.fps)
    stage.SetDefaultPrim(UsdGeom.Xform.Define(stage, ROOT).GetPrim())
    _add_camera(stage, shot)
    for number, box in enumerate(shot.objects if with_boxes else (), 1):
        add_faces(stage, f"{add_subject(stage, box, number)}/Box", boxes.CORNERS * box.size, boxes.SIDES)
    return stage


def stage_bytes(stage: Usd.Stage, binary: bool) -> bytes:
    if not binary:
        return stage.GetRootLayer().ExportToString().encode()
    with scratch_folder("a USD file") as folder:
        try:
            stage.GetRootLayer().Export(str(path := folder / "stage.usdc"))
        except Tf.ErrorException as error:  # USD does not pass on the system's number for it
            raise OSError(errno.ENOSPC, complaint(error)) from None
        return path.read_bytes()
