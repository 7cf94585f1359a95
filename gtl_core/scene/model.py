"""A Scene: a photo that knows how far away each pixel is. It is what frame 0 of a shot sees."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from ..errors import InputError
from ..geometry import lens, poses
from ..geometry.pictures import as_rgb, fit_image, fit_map
from ..shot import optics
from ..shot.model import BoxTrack, Shot
from .depth import Depth, fit_depth, is_known, value_at
from .plate import Plate
from .subject_box import box_around

SKY = 1000.0  # m; a backdrop that turns with the camera and shows no parallax
LENS_TOLERANCE = 0.05


@dataclass(frozen=True, eq=False)
class Scene:
    image: np.ndarray  # (H, W, 3) uint8
    depth: np.ndarray  # m, spanning the image at any resolution; 0, infinity and NaN are unknown
    intrinsics: np.ndarray | None = None  # (3, 3) px, if the photo's lens is known
    masks: Mapping[str, np.ndarray] = field(default_factory=dict)  # the pixels of named subjects, at any resolution

    @classmethod
    def of(cls, image: np.ndarray, depth: Depth | float, focal_length: float | None = None) -> Scene:
        """A number for `depth` is a plane that many metres away. `focal_length` is in mm on full frame, across the
        photo's width, and replaces the lens that came with the depth."""
        image = as_rgb(image)
        height, width = image.shape[:2]
        depth = depth if isinstance(depth, Depth) else Depth(np.full((1, 1, 1), depth, np.float32))
        intrinsics = None if depth.intrinsics is None else lens.pinhole(width, height, 0, 0) @ depth.intrinsics
        if focal_length:
            intrinsics = lens.from_focal_length(focal_length, width, height)
        return cls(image, np.minimum(depth.metres[0], SKY), intrinsics)

    @property
    def size(self) -> tuple[int, int]:
        return self.image.shape[1], self.image.shape[0]

    def fitted(self, width: int, height: int) -> Scene:
        """Scaled and cropped to a shot's size, with the depth and masks at that size too."""
        return Scene(
            fit_image(self.image, width, height),
            fit_depth(self.depth, width, height, self.image.shape),
            self.lens_at(width, height),
            {name: fit_map(mask, width, height, self.image.shape) for name, mask in self.masks.items()},
        )

    def plate(self, shot: Shot) -> Plate:
        """The photo in the shot's world, where frame 0 sees it."""
        fitted = self.fitted(*shot.size)
        return Plate(fitted.image, fitted.depth, shot.intrinsics[0], shot.camera_to_world[0], fitted.masks)

    def lens_at(self, width: int, height: int) -> np.ndarray | None:
        return None if self.intrinsics is None else lens.fit(self.intrinsics, self.size, (width, height))

    def lend_lens(self, shot: Shot) -> Shot:
        """The shot, starting with the photo's lens if that is known."""
        intrinsics = self.lens_at(*shot.size)
        return shot if intrinsics is None else optics.starting_with_lens(shot, intrinsics)

    def lens_notes(self, shot: Shot) -> list[str]:
        photo, own = self.lend_lens(shot).focal_length[0], shot.focal_length[0]
        if abs(own / photo - 1) < LENS_TOLERANCE:
            return []
        return [
            f"The shot starts at {own:.0f} mm, but the photo was taken at {photo:.0f} mm, so its space will look "
            "squashed or stretched. Give the scene to whatever makes the shot."
        ]

    def point(self, shot: Shot, x: float, y: float) -> tuple[np.ndarray, float]:
        """The world position and the depth of a point, given as shares of the whole photo's width and height."""
        depth = value_at(self.depth, x, y)
        pixel = lens.fit(lens.pinhole(*self.size, 0, 0), self.size, shot.size) @ (x, y, 1)
        return poses.transform(shot.camera_to_world[0], lens.unproject(shot.intrinsics[0], pixel[:2], depth)), depth

    def subject(self, shot: Shot, mask: np.ndarray, name: str) -> tuple[Scene, BoxTrack]:
        """The scene that knows these pixels by name, and a box that stands still around them."""
        scene = replace(self, masks={**self.masks, name: mask})
        fitted = scene.fitted(*shot.size)
        if not (fitted.masks[name] & is_known(fitted.depth) & (fitted.depth < SKY / 2)).any():
            raise InputError(
                f"The mask of {name!r} covers nothing in the shot's frame that has depth. Paint the subject white."
            )
        pose, size = box_around(fitted.masks[name], fitted.depth, shot.intrinsics[0], shot.camera_to_world[0])
        return scene, BoxTrack(np.tile(pose, (shot.frames, 1, 1)), size, name)
