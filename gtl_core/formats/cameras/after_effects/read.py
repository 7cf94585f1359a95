"""A camera from After Effects' keyframe text."""

import numpy as np
from scipy.spatial.transform import Rotation

from ....errors import InputError
from ....geometry import poses
from ....shot.model import Shot
from ..reading import Reading, centred, frames_between, shot_from, with_focus, with_opening
from ..source import HEAD_BYTES, CameraFile
from . import PIXELS_PER_METRE, ROTATION_ORDER, origin
from .keyframes import START, Keyframes, parse_keyframes

NULL_SIZE = 100  # px; a null layer's own size, which says nothing of its composition's


def matches(source: CameraFile) -> bool:
    return bool(START.search(source.text[:HEAD_BYTES]))


class _Layer:
    """A layer's properties on every frame from its first key to its last."""

    def __init__(self, keyframes: Keyframes, source: CameraFile) -> None:
        self.properties = keyframes.properties
        keyed = [keys.frames for keys in self.properties.values() if keys.frames] or [[0.0]]
        first, last = min(frames[0] for frames in keyed), max(frames[-1] for frames in keyed)
        self.frames = frames_between(source, first, last, 1)
        if any(np.diff(frames).max(initial=0) > 1.5 for frames in keyed):
            source.note("Some keys are several frames apart. The text holds no easing, so straight lines join them.")

    def values(self, name: str) -> np.ndarray | None:
        """(T, width), if the property was copied."""
        keys = self.properties.get(name)
        return None if keys is None else poses.interpolate(np.array(keys.values), keys.times, self.frames)

    def axes(self, kind: str, defaults: np.ndarray) -> np.ndarray:
        """(T, 3), of the separate properties X, Y and Z Position or Rotation."""
        result = np.array(np.broadcast_to(defaults, (len(self.frames), 3)), float)
        for column, axis in enumerate("xyz"):
            if (values := self.values(f"{axis} {kind}")) is not None:
                result[:, column] = values[:, 0]
        return result

    def orientation(self) -> np.ndarray:
        """(T, 3, 3). Unlike the three rotations, it takes the shortest way from key to key."""
        if (keys := self.properties.get("orientation")) is None:
            return np.eye(3)
        turns = poses.pose(_rotations(np.array(keys.values)), np.zeros(3))
        return poses.interpolate_poses(turns, keys.times, self.frames)[:, :3, :3]


def _rotations(degrees: np.ndarray) -> np.ndarray:
    return Rotation.from_euler(ROTATION_ORDER, degrees % 360, degrees=True).as_matrix()


def _composition_size(keyframes: Keyframes, source: CameraFile) -> tuple[float, float]:
    width, height = (keyframes.settings.get(f"source {side}", 0) for side in ("width", "height"))
    if keyframes.settings.get("comp pixel aspect ratio", 1) != 1:
        raise InputError(
            f"The composition in {source.name} has pixels that are not square. "
            "Paste the camera into one whose pixels are, and copy it from there."
        )
    if min(width, height) > 0 and (width, height) != (NULL_SIZE, NULL_SIZE):
        return width, height
    source.note("The text does not give the composition's size; took the shot's. Set width and height to match it.")
    return source.size


def _cameras(layer: _Layer, size: tuple[float, float]) -> np.ndarray:
    joined = layer.values("position")
    positions = layer.axes("position", origin(size) if joined is None else joined)
    target = layer.values("point of interest")
    aim = np.eye(3) if target is None else poses.facing(target - positions)
    rotations = aim @ layer.orientation() @ _rotations(layer.axes("rotation", np.zeros(3)))
    return poses.pose(rotations, (positions - origin(size)) / PIXELS_PER_METRE)


def _focused(shot: Shot, layer: _Layer, source: CameraFile) -> Shot:
    """The aperture is the opening's diameter, in the same pixels as positions."""
    distance, aperture, switch = (layer.values(name) for name in ("focus distance", "aperture", "depth of field"))
    if distance is None:
        return shot
    metres = distance[:, 0] / PIXELS_PER_METRE
    if aperture is None or (switch is not None and not switch.any()):
        return with_focus(source, shot, metres, np.zeros(shot.frames))
    return with_opening(source, shot, metres, aperture[:, 0] / PIXELS_PER_METRE / 2)


def read(source: CameraFile) -> Reading:
    keyframes = parse_keyframes(source)
    if not keyframes.properties:
        raise InputError(
            f"{source.name} holds no camera property under its English name. "
            "Select the camera's Position, Orientation, rotations and Zoom, and copy them."
        )
    layer, size = _Layer(keyframes, source), _composition_size(keyframes, source)
    source.note(
        f"Read {', '.join(keyframes.properties)}, with {PIXELS_PER_METRE:g} pixels to a metre. "
        "Properties that were not copied, and any parent layer, count as unset."
    )
    intrinsics = None
    if (zoom := layer.values("zoom")) is not None:
        intrinsics = centred(source, zoom[:, 0], zoom[:, 0], size)
    shot = _focused(shot_from(source, _cameras(layer, size), intrinsics), layer, source)
    return Reading(shot, up="-y", metric=False, fps=keyframes.settings.get("units per second"))
