"""A Shot: where the camera is, what the lens does and where the subjects are, frame by frame."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import limits
from ..errors import InputError
from ..geometry import lens, poses
from ..host import cancellable
from ..profiles import WAN

DEFAULT_WIDTH, DEFAULT_HEIGHT, DEFAULT_FRAMES, DEFAULT_FPS = *WAN.native_size, WAN.trained_frames, float(WAN.fps)


def _frozen(values: ArrayLike, name: str, dtype: type = float) -> np.ndarray:
    try:
        array: np.ndarray = np.array(values, dtype=dtype)
    except (TypeError, ValueError):
        raise InputError(f"{name} is not a regular array of numbers. Give every frame the same shape.") from None
    array.flags.writeable = False
    return array


def _per_frame(values: ArrayLike, name: str, shape: tuple[int, ...], dtype: type = float) -> np.ndarray:
    """One value a frame; a single value serves for all."""
    array = _frozen(values, name, dtype)
    if array.shape not in (shape, shape[1:]):
        raise InputError(f"{name} has shape {array.shape}, but there are {shape[0]} frames. Give it shape {shape}.")
    return _frozen(np.broadcast_to(array, shape), name, dtype)


def _times(values: np.ndarray | None, factor: float) -> Any:
    return None if values is None else values * factor


class _ReadOnlyArrays:
    def __setstate__(self, state: dict[str, Any]) -> None:
        """A deep copy or a pickle would make them writeable, and frames must not part from the moves that made them."""
        for value in state.values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False
        vars(self).update(state)


@dataclass(frozen=True, eq=False, init=False)
class BoxTrack(_ReadOnlyArrays):
    """A subject's box through time."""

    object_to_world: np.ndarray  # (T, 4, 4), of the box's centre
    size: np.ndarray  # (3,) m, along the box's own x, y and z
    name: str
    present: np.ndarray  # (T,) bool
    silhouette: str | None  # its pixels in the photo, which may be none; with None, they are all that lie in the box

    def __init__(
        self,
        object_to_world: ArrayLike,
        size: ArrayLike,
        name: str = "",
        present: ArrayLike = True,
        silhouette: str | None = None,
    ) -> None:
        label = f"The box {name!r}" if name else "A box"
        matrices, sides = _frozen(object_to_world, f"{label}'s pose"), _frozen(size, f"{label}'s size")
        poses.check_rigid(matrices, f"{label}'s object_to_world")
        if sides.shape != (3,) or not ((sides > 0) & (sides <= limits.MAX_COORDINATE)).all():
            raise InputError(f"{label} has size {sides.tolist()}. Give three lengths above 0, in metres.")
        flags = _per_frame(present, f"{label}'s presence", (len(matrices),), bool)
        vars(self).update(object_to_world=matrices, size=sides, name=name, present=flags, silhouette=silhouette)

    @property
    def centres(self) -> np.ndarray:
        return self.object_to_world[:, :3, 3]


@dataclass(frozen=True, eq=False, init=False)
class Shot(_ReadOnlyArrays):
    """OpenCV axes, metres and pixels. Immutable: `dataclasses.replace` makes a changed, checked copy.

    The blur radius on screen is `zoom * bokeh_strength * |1/z - 1/focus_distance|`: the strength is
    stated at the shot's widest focal length, and a zoom magnifies blur as it does everything else.
    """

    width: int
    height: int
    fps: float
    camera_to_world: np.ndarray  # (T, 4, 4)
    intrinsics: np.ndarray  # (T, 3, 3) px
    objects: tuple[BoxTrack, ...]
    focus_distance: np.ndarray | None  # (T,) m, along the lens's axis
    bokeh_strength: np.ndarray | None  # (T,) px·m
    sensor_width: float  # mm; relates pixels to focal lengths and f-stops
    source_time: np.ndarray | None  # (T,) from 0 to 1: the moment of a re-shot video that each frame shows, if retimed
    crop: float  # how many times the first frame enlarges a photo, whether or not the photo's lens is known

    # The `Chain` of moves that made these frames, if any did. It is no field: a copy keeps it, and `replace` drops it.
    chain = None

    def __init__(
        self,
        width: int,
        height: int,
        fps: float,
        camera_to_world: ArrayLike,
        intrinsics: ArrayLike,
        objects: Sequence[BoxTrack] = (),
        focus_distance: ArrayLike | None = None,
        bokeh_strength: ArrayLike | None = None,
        sensor_width: float = lens.FULL_FRAME,
        source_time: ArrayLike | None = None,
        crop: float = 1.0,
    ) -> None:
        if not 1 <= crop <= limits.MAX_CROP:
            raise InputError(f"crop is {crop:g}. Give 1 for the whole photo, or up to {limits.MAX_CROP}.")
        cameras = _frozen(camera_to_world, "camera_to_world")
        poses.check_rigid(cameras, "camera_to_world")
        limits.check_size(width, height, frames := len(cameras))
        vars(self).update(
            width=int(width),
            height=int(height),
            fps=float(fps),
            camera_to_world=cameras,
            intrinsics=_per_frame(intrinsics, "intrinsics", (frames, 3, 3)),
            objects=tuple(objects),
            sensor_width=float(sensor_width),
            crop=float(crop),
        )
        for name, values in (
            ("focus_distance", focus_distance),
            ("bokeh_strength", bokeh_strength),
            ("source_time", source_time),
        ):
            vars(self)[name] = None if values is None else _per_frame(values, name, (frames,))
        if self.source_time is not None and not np.all((self.source_time >= 0) & (self.source_time <= 1)):
            raise InputError("source_time is outside 0 to 1. Give 0 for the video's first frame and 1 for its last.")
        self._check_lens()
        self._check_objects()

    def _check_lens(self) -> None:
        lens.check_intrinsics(self.intrinsics)
        for name in ("fps", "sensor_width", "focus_distance"):
            if (values := getattr(self, name)) is not None and not np.all(np.isfinite(values) & (values > 0)):
                raise InputError(f"{name} is zero, negative, infinite or NaN. Give it finite values above 0.")
        self._check_magnitudes()
        if self.bokeh_strength is None:
            return
        if not np.all(np.isfinite(self.bokeh_strength) & (self.bokeh_strength >= 0)):
            raise InputError("bokeh_strength is negative, infinite or NaN. Give it finite values from 0 up.")
        if self.focus_distance is None:
            raise InputError("The shot has a bokeh_strength but no focus_distance. Say how far away the focus is.")

    def _check_magnitudes(self) -> None:
        """Past these, products of the lens's numbers overflow."""
        most = limits.MAX_COORDINATE
        scales = np.append(self.intrinsics[:, (0, 1), (0, 1)], self.sensor_width)
        if scales.min() < 1 / most or scales.max() > most or np.abs(self.intrinsics).max() > most:
            raise InputError(
                f"The lens has a number past {most:.0e} or below {1 / most:.0e}. Give pixels and millimetres."
            )
        if self.bokeh_strength is not None and (self.bokeh_strength[np.isfinite(self.bokeh_strength)] > most).any():
            raise InputError(f"bokeh_strength is past {most:.0e}. Give it in pixel metres.")

    def _check_objects(self) -> None:
        if len(self.objects) > limits.MAX_SUBJECTS:
            raise InputError(f"The shot has {len(self.objects)} subjects. Keep at most {limits.MAX_SUBJECTS}.")
        for box in self.objects:
            if len(box.object_to_world) != self.frames:
                raise InputError(
                    f"The box {box.name!r} has {len(box.object_to_world)} frames, but the camera has {self.frames}. "
                    "Give it a pose in every frame, and mark with `present` those it is not in."
                )

    @classmethod
    def still(
        cls,
        width: int = DEFAULT_WIDTH,
        height: int = DEFAULT_HEIGHT,
        frames: int = DEFAULT_FRAMES,
        fps: float = DEFAULT_FPS,
        focal_length: float = lens.DEFAULT_FOCAL_LENGTH,
        sensor_width: float = lens.FULL_FRAME,
    ) -> Shot:
        """A locked-off camera at the origin, for moves to start from. Lengths in mm."""
        limits.check_size(width, height, frames)
        intrinsics = lens.from_focal_length(focal_length, width, height, sensor_width)
        return cls(width, height, fps, np.tile(np.eye(4), (frames, 1, 1)), intrinsics, sensor_width=sensor_width)

    @property
    def frames(self) -> int:
        return len(self.camera_to_world)

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def times(self) -> np.ndarray:
        """(T,) from 0 at the first frame to 1 at the last."""
        return np.linspace(0, 1, self.frames)

    @property
    def source_times(self) -> np.ndarray:
        """(T,) `source_time`, which runs evenly through the whole video unless the shot is retimed."""
        return self.times if self.source_time is None else self.source_time

    @property
    def focal_length(self) -> np.ndarray:
        """(T,) mm."""
        return self.intrinsics[:, 0, 0] * self.sensor_width / self.width

    @cached_property
    def zoom(self) -> np.ndarray:
        """(T,) magnification over the shot's widest focal length."""
        return self.intrinsics[:, 0, 0] / self.intrinsics[:, 0, 0].min()

    def carrying(self, chain: object) -> Shot:
        carrier = copy(self)
        vars(carrier)["chain"] = chain
        return carrier

    @property
    def has_zoom(self) -> bool:
        return bool(self.zoom.max() > 1 + 1e-6)

    @property
    def has_bokeh(self) -> bool:
        return self.bokeh_strength is not None and bool(self.bokeh_strength.any())

    def check_fits_in_memory(self) -> None:
        limits.check_video_fits(self.width, self.height, self.frames)

    def subject(self, name: str) -> BoxTrack:
        for box in self.objects:
            if box.name == name:
                return box
        known = ", ".join(repr(box.name) for box in self.objects) or "none"
        raise InputError(f"The shot has no subject named {name!r} (it has: {known}). Add the subject first.")

    def with_subject(self, box: BoxTrack) -> Shot:
        if box.name and any(other.name == box.name for other in self.objects):
            raise InputError(f"The shot already has a subject named {box.name!r}. Give this one another name.")
        return replace(self, objects=(*self.objects, box))

    def transformed(self, change_of_world: np.ndarray) -> Shot:
        """The same shot in other world coordinates."""
        objects = [replace(box, object_to_world=change_of_world @ box.object_to_world) for box in self.objects]
        return replace(self, camera_to_world=change_of_world @ self.camera_to_world, objects=tuple(objects))

    def from_first_camera(self) -> Shot:
        """The shot in the frame of camera 0, rounded to a nanometre so that the old world leaves no trace."""
        moved = self.transformed(poses.invert(self.camera_to_world[0]))
        objects = [replace(box, object_to_world=box.object_to_world.round(9)) for box in moved.objects]
        return replace(moved, camera_to_world=moved.camera_to_world.round(9), objects=tuple(objects))

    def resized(self, width: int, height: int) -> Shot:
        """Scaled to cover the new size and cropped about the centre, as `fit_image` does to a photo."""
        limits.check_size(width, height, self.frames)
        scale = lens.cover_scale(self.size, (width, height))
        return replace(
            self,
            width=width,
            height=height,
            sensor_width=self.sensor_width * width / (scale * self.width),
            intrinsics=lens.fit(self.intrinsics, self.size, (width, height)),
            bokeh_strength=_times(self.bokeh_strength, scale),
        )

    def scaled(self, factor: float) -> Shot:
        """The same pictures, of a world `factor` times as large."""

        def moved(matrices: np.ndarray) -> np.ndarray:
            return poses.pose(matrices[:, :3, :3], matrices[:, :3, 3] * factor)

        boxes = [
            replace(box, object_to_world=moved(box.object_to_world), size=box.size * factor) for box in self.objects
        ]
        blur = {name: _times(getattr(self, name), factor) for name in ("focus_distance", "bokeh_strength")}
        return replace(self, camera_to_world=moved(self.camera_to_world), objects=tuple(boxes), **blur)

    def resampled(self, frames: int) -> Shot:
        """The whole move in another number of frames, at the same frame rate."""
        limits.check_size(self.width, self.height, frames)
        return self if frames == self.frames else self.at_frames(np.linspace(0, self.frames - 1, frames))

    def at_frames(self, frames: np.ndarray) -> Shot:
        """The shot at these frame numbers, which may be fractional."""
        return self._sampled(frames, lambda matrices: poses.interpolate_poses(matrices, np.arange(self.frames), frames))

    def cut(self, frames: ArrayLike) -> Shot:
        """The shot at these whole frame numbers. Unlike `at_frames`, this changes no digit of a pose."""
        kept = np.asarray(frames)
        return self._sampled(kept, lambda matrices: matrices[kept])

    def _sampled(self, frames: np.ndarray, poses_at: Callable[[np.ndarray], np.ndarray]) -> Shot:
        def at(values: np.ndarray | None) -> Any:
            return None if values is None else poses.interpolate(values, np.arange(self.frames), frames)

        boxes = tuple(
            replace(
                box,
                object_to_world=poses_at(box.object_to_world),
                present=at(box.present) >= 0.5,
                silhouette=None if box.silhouette and frames[0] else box.silhouette,  # it is frame 0's
            )
            for box in cancellable(self.objects)
        )
        intrinsics = at(self.intrinsics)
        return replace(
            self,
            camera_to_world=poses_at(self.camera_to_world),
            objects=boxes,
            intrinsics=intrinsics,
            focus_distance=at(self.focus_distance),
            # The widest focal length may now be another, and each frame keeps the blur that it had on screen.
            bokeh_strength=_times(at(self.bokeh_strength), intrinsics[:, 0, 0].min() / self.intrinsics[:, 0, 0].min()),
            source_time=at(self.source_time),
        )
