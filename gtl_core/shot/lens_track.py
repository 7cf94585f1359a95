"""What a shot's lens does through time, and how that is cut, resampled and scaled."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from ..geometry import lens, poses


@dataclass(frozen=True, eq=False)
class LensTrack:
    """The fields are the Shot's of the same names.

    `bokeh_strength` is stated at the track's widest focal length. So whatever changes which focal length is the widest
    must state it again, or the aperture would change.
    """

    width: int
    height: int
    sensor_width: float  # mm
    intrinsics: np.ndarray  # (T, 3, 3) px
    focus_distance: np.ndarray | None  # (T,) m
    bokeh_strength: np.ndarray | None  # (T,) px·m

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def widest(self) -> float:
        """The shortest focal length, in pixels."""
        return self.intrinsics[:, 0, 0].min()

    @property
    def zoom(self) -> np.ndarray:
        """(T,) magnification over the widest focal length."""
        return self.intrinsics[:, 0, 0] / self.widest

    def at_frames(self, frames: np.ndarray) -> LensTrack:
        """At these frame numbers, which may be fractional. Each frame keeps the blur that it had on screen."""
        own = np.arange(len(self.intrinsics))
        track = replace(self, intrinsics=poses.interpolate(self.intrinsics, own, frames))
        if self.focus_distance is not None:
            track = replace(track, focus_distance=np.interp(frames, own, self.focus_distance))
        if self.bokeh_strength is not None:
            strength = np.interp(frames, own, self.bokeh_strength)
            track = replace(track, bokeh_strength=strength * (track.widest / self.widest))
        return track

    def resized(self, width: int, height: int) -> LensTrack:
        """For a picture that is scaled to cover the new size and cropped about its centre."""
        scale = lens.cover_scale(self.size, (width, height))
        return replace(
            self,
            width=width,
            height=height,
            sensor_width=self.sensor_width * width / (scale * self.width),
            intrinsics=lens.fit(self.intrinsics, self.size, (width, height)),
            bokeh_strength=_times(self.bokeh_strength, scale),
        )

    def cropped(self, factors: np.ndarray) -> LensTrack:
        """For frames that are magnified by these (T,) factors. Unlike a zoom, that magnifies the blur and no more."""
        track = replace(self, intrinsics=lens.magnify(self.intrinsics, factors, self.size, self.size))
        if self.bokeh_strength is None:
            return track
        return replace(track, bokeh_strength=self.bokeh_strength * self.zoom * factors / track.zoom)

    def scaled(self, factor: float) -> LensTrack:
        """For the same pictures of a world `factor` times as large."""
        return replace(
            self, focus_distance=_times(self.focus_distance, factor), bokeh_strength=_times(self.bokeh_strength, factor)
        )


def _times(values: np.ndarray | None, factor: float) -> np.ndarray | None:
    return None if values is None else values * factor
