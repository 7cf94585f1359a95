"""A USD stage's camera and moving objects, on every frame, in any unit and with either up axis."""

import numpy as np
from pxr import Tf, Usd, UsdGeom

from .... import limits
from ....errors import InputError
from ....geometry import poses
from ....geometry.boxes import CORNERS
from ....shot.model import BoxTrack, Shot
from ..axes import OPENGL, rigid
from ..source import CameraFile, index_of, listed
from ..subjects import SUBJECT, box_track, check_subject_count, upright_axis
from ..take import Take, from_film_back, shot_from, with_focus
from .stage import Layers, complaint

SENSOR_WIDTHS = (2.0, 150.0)  # mm; those of real cameras
LENS = ("focalLength", "horizontalAperture", "verticalAperture", "horizontalApertureOffset", "verticalApertureOffset")
FOCUS = ("focusDistance", "fStop")


def _lineage(prim: Usd.Prim) -> list[Usd.Prim]:
    """From the root down to `prim`."""
    return [prim.GetStage().GetPrimAtPath(path) for path in prim.GetPath().GetPrefixes()]


def _moves(prim: Usd.Prim) -> bool:
    """Whether its own transform changes. Exporters also key objects that stand still."""
    operations = UsdGeom.Xformable(prim).GetOrderedXformOps() if prim.IsA(UsdGeom.Xformable) else []
    return any(op.Get(time) != op.Get(Usd.TimeCode.EarliestTime()) for op in operations for time in op.GetTimeSamples())


def _is_marked(prim: Usd.Prim) -> bool:
    return prim.HasAttribute(SUBJECT) or prim.HasAttribute(f"userProperties:{SUBJECT}")


def _key_times(prim: Usd.Prim) -> list[float]:
    """Of everything that places a prim, and of its lens."""
    parts = [UsdGeom.Xformable(link) for link in _lineage(prim) if link.IsA(UsdGeom.Xformable)]
    parts += [prim.GetAttribute(name) for name in (*LENS, *FOCUS) if prim.HasAttribute(name)]
    return [time for part in parts for time in part.GetTimeSamples()]


def _choose_camera(prims: list[Usd.Prim], source: CameraFile) -> Usd.Prim:
    """By default the first camera that is animated. Any other object may be named in a camera's place."""
    cameras = [prim for prim in prims if prim.IsA(UsdGeom.Camera)]
    short = [prim.GetName() for prim in cameras]
    names = short if len(set(short)) == len(short) else [str(prim.GetPath()) for prim in cameras]
    wanted = source.options.camera
    if wanted is not None and index_of(wanted, names) is None:
        for prim in prims:
            if str(wanted).strip() in (prim.GetName(), str(prim.GetPath())) and prim.IsA(UsdGeom.Xformable):
                return next((camera for camera in cameras if camera.GetParent() == prim), prim)
    if not cameras:
        moving = listed([prim.GetName() for prim in prims if _moves(prim)])
        remedy = f", or set camera to an object that stands for one: {moving}" if moving else ""
        raise InputError(f"{source.name} has no camera. Export it with cameras{remedy}.")
    animated = next((index for index, prim in enumerate(cameras) if len(set(_key_times(prim))) > 1), 0)
    camera = cameras[source.pick_camera(names, animated)]
    if UsdGeom.Camera(camera).GetProjectionAttr().Get() == UsdGeom.Tokens.orthographic:
        raise InputError(f"The camera {camera.GetName()} in {source.name} is orthographic. Use a perspective one.")
    return camera


def _carriers(prims: list[Usd.Prim], camera: Usd.Prim, source: CameraFile) -> list[Usd.Prim]:
    """For each mesh that moves, its highest moving ancestor, so that a car keeps its wheels."""
    rig = set(_lineage(camera))
    carrying = {prim for prim in prims if prim not in rig and (_is_marked(prim) or _moves(prim))}
    carriers = []
    for mesh in (prim for prim in prims if prim.IsA(UsdGeom.Gprim)):
        carrier = next((link for link in _lineage(mesh) if link in carrying), None)
        if carrier is None:
            source.note("Meshes that do not move, or move only by a skeleton, were left out.")
        elif carrier not in carriers:
            carriers.append(carrier)
            check_subject_count(source, len(carriers))
    return carriers


def _bounds(carrier: Usd.Prim, time: float) -> np.ndarray | None:
    """(2, 3), the lowest and the highest corner of the meshes under a prim, in that prim's own space."""
    transforms = UsdGeom.XformCache(time)
    corners = []
    for prim in Usd.PrimRange(carrier, Usd.TraverseInstanceProxies()):
        if prim.IsA(UsdGeom.Gprim) and (extent := UsdGeom.Boundable(prim).ComputeExtent(time)):
            low, high = np.array(extent, float)
            inner = np.array(transforms.ComputeRelativeTransform(prim, carrier)[0]).T
            corners.append(poses.transform(inner, (low + high) / 2 + CORNERS * (high - low)))
    return np.array([np.min(corners, axis=(0, 1)), np.max(corners, axis=(0, 1))]) if corners else None


def _time_codes(camera: Usd.Prim, carriers: list[Usd.Prim], source: CameraFile) -> tuple[np.ndarray, float]:
    """The frames of the stage's own range, else of the camera's keys, else of the subjects'; and their rate."""
    stage = camera.GetStage()
    keys = _key_times(camera) or [time for prim in carriers for time in _key_times(prim)]
    first, last = min(keys, default=0), max(keys, default=0)
    if stage.HasAuthoredTimeCodeRange() and stage.GetEndTimeCode() > stage.GetStartTimeCode():
        first, last = stage.GetStartTimeCode(), stage.GetEndTimeCode()
    codes_a_second = stage.GetTimeCodesPerSecond()
    fps = stage.GetFramesPerSecond() if stage.GetRootLayer().HasFramesPerSecond() else codes_a_second
    if not (min(fps, codes_a_second) > 0 and (steps := (last - first) / codes_a_second * fps) < limits.MAX_FRAMES - 1):
        raise InputError(f"{source.name} has no valid frame rate, or lasts over {limits.MAX_FRAMES:,} frames.")
    if first == last:
        source.note("Nothing in the file is animated; the camera stands still.")
    return np.linspace(first, last, round(steps) + 1), fps


class _Sampler:
    """The shot at any time codes."""

    def __init__(self, layers: Layers, source: CameraFile) -> None:
        self._layers, self._source = layers, source
        prims = list(layers.stage.Traverse(Usd.TraverseInstanceProxies()))
        self.camera = _choose_camera(prims, source)
        self.carriers = _carriers(prims, self.camera, source) if source.options.boxes else []
        self.metres = UsdGeom.GetStageMetersPerUnit(layers.stage)
        self.up = "z" if UsdGeom.GetStageUpAxis(layers.stage) == UsdGeom.Tokens.z else "y"

    def _matrices(self, prim: Usd.Prim, times: np.ndarray) -> np.ndarray:
        """(T, 4, 4) into the world, in metres. USD's matrices multiply row vectors."""
        placed = [UsdGeom.Xformable(prim).ComputeLocalToWorldTransform(time) for time in times]
        return np.diag([self.metres] * 3 + [1]) @ np.array(placed).transpose(0, 2, 1)

    def _values(self, name: str, times: np.ndarray) -> np.ndarray:
        attribute = self.camera.GetAttribute(name)
        values = [attribute.Get(time) for time in times]
        if not all(isinstance(value, int | float) for value in values):
            raise InputError(f"The camera's {name} in {self._source.name} is not a number. Export it again.")
        return np.array(values, float)

    def _millimetres(self, film_width: float) -> float:
        """In one of the lens's units. USD says a tenth of the stage's unit, but many exporters always write mm."""
        by_the_rule = self.metres * 100
        return by_the_rule if SENSOR_WIDTHS[0] <= film_width * by_the_rule <= SENSOR_WIDTHS[1] else 1.0

    def _boxes(self, times: np.ndarray) -> list[BoxTrack]:
        boxes: list[BoxTrack] = []
        for prim in self.carriers:
            imageable = UsdGeom.Imageable(prim)
            shown = np.array([imageable.ComputeVisibility(time) != UsdGeom.Tokens.invisible for time in times])
            if (bounds := _bounds(prim, times[shown.argmax()])) is not None:
                name = (prim.GetMetadata("displayName") or prim.GetName())[:190]
                name = f"{name} {len(boxes) + 1}" if any(box.name == name for box in boxes) else name
                matrices = self._matrices(prim, times)
                up = self.up if _is_marked(prim) else upright_axis(matrices, self.up)
                boxes.append(box_track(self._source, name, matrices, bounds, shown, up))
        return boxes

    def shot_at(self, times: np.ndarray) -> Shot:
        source = self._source
        cameras = rigid(self._matrices(self.camera, times))[0] @ OPENGL
        if not self.camera.IsA(UsdGeom.Camera):
            return shot_from(source, cameras, None, self._boxes(times))
        lengths = np.array([self._values(name, times) for name in LENS])
        lengths *= self._millimetres(lengths[1, 0])
        intrinsics, sensor_width = from_film_back(source, lengths[0], lengths[1:3].T, lengths[3:].T)
        shot = shot_from(source, cameras, intrinsics, self._boxes(times), sensor_width)
        distance, f_stop = (self._values(name, times) for name in FOCUS)
        return with_focus(source, shot, distance * self.metres, f_stop)


def read_take(source: CameraFile) -> Take:
    try:
        layers = Layers(source)
        sampler = _Sampler(layers, source)
        times, fps = _time_codes(sampler.camera, sampler.carriers, source)
        shot = sampler.shot_at(times)
    except Tf.ErrorException as error:
        raise InputError(f"{source.name} cannot be read as USD ({complaint(error)}). Export it again.") from None
    if not UsdGeom.StageHasAuthoredMetersPerUnit(layers.stage):
        source.note("The stage states no unit; took USD's default, the centimetre. For metres, set scale to 100.")
    if shot.objects:
        source.note(f"Made boxes of: {', '.join(box.name for box in shot.objects)}.")
    return Take(shot, up=sampler.up, metric=True, fps=fps, stamps=times, evaluate=sampler.shot_at, up_is_stated=True)
