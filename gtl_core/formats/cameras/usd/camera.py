"""A USD stage's camera and moving objects, on every frame, in any unit and with either up axis."""

from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from pxr import Tf, Usd, UsdGeom

from .... import limits
from ....errors import InputError
from ....host import cancellable
from ....scratch import scratch_folder
from ....shot.model import BoxTrack, Shot
from ..axes import OPENGL, rigid
from ..child import ask_child
from ..hierarchy import SUBJECT, bounds_of, box_track, carried_meshes, choose_camera, upright_axis
from ..reading import Reading, frames_between, from_film_back, shot_from, with_focus
from ..source import MOST_NAMES_SHOWN, CameraFile, listed
from .layers import LEFT_OUT, StageLayers, complaint

TRIAL = Path(__file__).with_name("layers.py")
SENSOR_WIDTHS = (2.0, 150.0)  # mm; those of real cameras
USUAL_SENSOR = 30.0  # mm, between Super 35 and full frame
LENS = ("focalLength", "horizontalAperture", "verticalAperture", "horizontalApertureOffset", "verticalApertureOffset")
FOCUS = ("focusDistance", "fStop")


def _lineage(prim: Usd.Prim) -> list[Usd.Prim]:
    """From the root down to `prim`."""
    return [prim.GetStage().GetPrimAtPath(path) for path in prim.GetPath().GetPrefixes()]


def _keys(attribute: Usd.Attribute) -> list[float]:
    """The times of its samples, or of its spline's knots."""
    return attribute.GetTimeSamples() or (
        list(attribute.GetSpline().GetKnots().keys()) if attribute.HasSpline() else []
    )


def _placing(prim: Usd.Prim) -> list[Usd.Attribute]:
    return (
        [step.GetAttr() for step in UsdGeom.Xformable(prim).GetOrderedXformOps()] if prim.IsA(UsdGeom.Xformable) else []
    )


def _changes(attribute: Usd.Attribute) -> bool:
    """Exporters also key what stands still. A spline may swing out between two equal knots."""
    times = _keys(attribute)
    if attribute.HasSpline():
        times += [(2 * early + late) / 3 for early, late in pairwise(times)]
    first = attribute.Get(times[0]) if times else None
    return any(attribute.Get(time) != first for time in cancellable(times))


def _moves(prim: Usd.Prim) -> bool:
    return any(map(_changes, _placing(prim)))


def _is_marked(prim: Usd.Prim) -> bool:
    return prim.HasAttribute(SUBJECT) or prim.HasAttribute(f"userProperties:{SUBJECT}")


def _attributes(prim: Usd.Prim) -> list[Usd.Attribute]:
    """All that place a prim, and those of its lens."""
    lens = [prim.GetAttribute(name) for name in (*LENS, *FOCUS) if prim.HasAttribute(name)]
    return [attribute for link in _lineage(prim) for attribute in _placing(link)] + lens


def _key_times(prim: Usd.Prim) -> list[float]:
    return [time for attribute in _attributes(prim) for time in _keys(attribute)]


def _choose_camera(prims: list[Usd.Prim], source: CameraFile) -> Usd.Prim:
    """Prims go by their paths where cameras share a name. Blender names a camera's parent as it does the object."""
    cameras = {
        prim: UsdGeom.Camera(prim).GetProjectionAttr().Get() != "orthographic"
        for prim in prims
        if prim.IsA(UsdGeom.Camera)
    }
    names = {prim: prim.GetName() for prim in prims if prim.IsA(UsdGeom.Xformable)}
    counts, wanted = Counter(names[prim] for prim in cameras), str(source.options.camera).strip()
    for prim, name in names.items():
        if wanted.startswith("/") or (counts[name] > 1 and name != wanted):
            names[prim] = str(prim.GetPath())
    chosen = choose_camera(source, names, cameras, lambda prim: any(map(_changes, _attributes(prim))))
    return chosen if chosen in cameras else next((prim for prim in cameras if prim.GetParent() == chosen), chosen)


def _check_whole(camera: Usd.Prim, left_out: list[str], source: CameraFile) -> None:
    """Stops if the camera seems to have had its move or its lens from something that was left out."""
    if not left_out:
        return
    needed = [name for link in _lineage(camera) if (name := link.GetCustomDataByKey(LEFT_OUT)) and not _moves(link)]
    has_lens = not camera.IsA(UsdGeom.Camera) or camera.GetAttribute(LENS[0]).HasAuthoredValue()
    if needed or not (has_lens and any(map(_moves, _lineage(camera)))):
        raise InputError(
            f"The camera in {source.name} may depend on {listed(needed or left_out)}. Only layers in the file's own "
            "folder are read, and no value clips. Flatten the stage when you export it."
        )
    for name in left_out[:MOST_NAMES_SHOWN]:
        source.note(f"Left out {name}. The camera has its move and its lens without it.")


def _bounds(carrier: Usd.Prim, time: float) -> np.ndarray | None:
    """(2, 3), the lowest and the highest corner of the meshes under a prim, in that prim's own space."""
    transforms = UsdGeom.XformCache(time)
    meshes = [
        (np.array(transforms.ComputeRelativeTransform(prim, carrier)[0]).T, np.array(extent, float))
        for prim in cancellable(Usd.PrimRange(carrier, Usd.TraverseInstanceProxies()))
        if prim.IsA(UsdGeom.Gprim) and (extent := UsdGeom.Boundable(prim).ComputeExtent(time))
    ]
    return bounds_of(meshes) if meshes else None


def _time_codes(camera: Usd.Prim, carriers: list[Usd.Prim], source: CameraFile) -> tuple[np.ndarray, float]:
    """The frames of the stage's own range, else of the camera's keys, else of the subjects'; and their rate."""
    stage = camera.GetStage()
    keys = _key_times(camera) or [time for prim in carriers for time in _key_times(prim)]
    first, last = min(keys, default=0), max(keys, default=0)
    if stage.HasAuthoredTimeCodeRange() and stage.GetEndTimeCode() > stage.GetStartTimeCode():
        first, last = stage.GetStartTimeCode(), stage.GetEndTimeCode()
    codes_a_second = stage.GetTimeCodesPerSecond()
    fps = stage.GetFramesPerSecond() if stage.GetRootLayer().HasFramesPerSecond() else codes_a_second
    return frames_between(source, first, last, fps / codes_a_second if codes_a_second > 0 else 0), fps


class _Sampler:
    """The shot at any time codes."""

    def __init__(self, layers: StageLayers, source: CameraFile) -> None:
        self._layers, self._source = layers, source
        prims = list(layers.stage.Traverse(Usd.TraverseInstanceProxies()))
        self.camera = _choose_camera(prims, source)
        _check_whole(self.camera, layers.left_out, source)
        rig, meshes = _lineage(self.camera), (_lineage(prim) for prim in prims if prim.IsA(UsdGeom.Gprim))
        carries = cache(lambda prim: prim not in rig and (_is_marked(prim) or _moves(prim)))
        self.carriers = list(carried_meshes(source, meshes, carries))
        self.metres = UsdGeom.GetStageMetersPerUnit(layers.stage)
        self.up = "z" if UsdGeom.GetStageUpAxis(layers.stage) == UsdGeom.Tokens.z else "y"

    def _matrices(self, prim: Usd.Prim, times: np.ndarray) -> np.ndarray:
        """(T, 4, 4) into the world, in metres. USD's matrices multiply row vectors."""
        place = UsdGeom.Xformable(prim).ComputeLocalToWorldTransform
        placed = np.array([np.array(place(time)) for time in cancellable(times)])
        return np.diag([self.metres] * 3 + [1]) @ placed.transpose(0, 2, 1)

    def _values(self, name: str, times: np.ndarray) -> np.ndarray:
        attribute = self.camera.GetAttribute(name)
        values = [attribute.Get(time) for time in cancellable(times)]
        if not all(isinstance(value, int | float) for value in values):
            raise InputError(f"The camera's {name} in {self._source.name} is not a number. Export it again.")
        return np.array(values, float)

    def _millimetres(self, film_width: float) -> float:
        """In one of the lens's units. USD says a tenth of the stage's unit, but many exporters always write mm."""
        by_the_rule = self.metres * 100
        is_real = SENSOR_WIDTHS[0] <= film_width * by_the_rule <= SENSOR_WIDTHS[1]
        if is_real and np.argmin(np.abs(np.log(np.array([by_the_rule, 1]) * film_width / USUAL_SENSOR))) == 0:
            return by_the_rule
        if not np.isclose(by_the_rule, 1):
            self._source.note(f"Took the lens to be in millimetres, on a {film_width:.4g} mm sensor.")
        return 1.0

    def _boxes(self, times: np.ndarray) -> list[BoxTrack]:
        boxes: list[BoxTrack] = []
        for prim in self.carriers:
            imageable = UsdGeom.Imageable(prim)
            shown = np.array([imageable.ComputeVisibility(time) != "invisible" for time in cancellable(times)])
            if (bounds := _bounds(prim, times[shown.argmax()])) is not None:
                name = prim.GetMetadata("displayName") or prim.GetName()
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


def _unreadable(source: CameraFile, cause: str) -> InputError:
    return InputError(f"{source.name} cannot be read as USD ({cause}). Export the camera and subjects again.")


def _opened(source: CameraFile) -> StageLayers:
    limits.check_file(source.path)
    with scratch_folder(f"a copy of {source.name}") as scratch:
        request: dict = {"path": str(source.path), "scratch": str(scratch), "most_bytes": limits.MAX_FILE_BYTES}
        reply = ask_child(TRIAL, request, source.name)
        if "errno" in reply:
            raise OSError(reply["errno"], reply["error"])
        if "error" in reply:
            raise _unreadable(source, reply["error"])
        layers = StageLayers(**request)
    source.parts += layers.files
    return layers


def read_stage(source: CameraFile) -> Reading:
    try:
        layers = _opened(source)
        sampler = _Sampler(layers, source)
        times, fps = _time_codes(sampler.camera, sampler.carriers, source)
        shot = sampler.shot_at(times)
    except Tf.ErrorException as error:
        raise _unreadable(source, complaint(error)) from None
    if not UsdGeom.StageHasAuthoredMetersPerUnit(layers.stage):
        source.note("The stage states no unit; took USD's default, the centimetre. For metres, set scale to 100.")
    return Reading(shot, up=sampler.up, metric=True, fps=fps, stamps=times, evaluate=sampler.shot_at, up_is_stated=True)
