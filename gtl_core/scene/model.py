"""A Scene: a photo that knows how far away each pixel is. Frame 0 of a shot sees its centre crop."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import repeat

import numpy as np

from ..errors import InputError
from ..geometry import lens, poses
from ..geometry.pictures import as_rgb, fit_image, fit_map
from ..notes import Note, WarningNote
from ..shot import optics
from ..shot.model import BoxTrack, Shot
from .depth import Depth, fit_depth, is_known, value_at
from .floor import find_floor
from .framing import crop_notes
from .plate import Plate
from .subject_box import box_around

SKY = 1000.0  # m; a backdrop that turns with the camera and shows no parallax
FLOOR_SAMPLES_ACROSS = 48
ATTITUDE_TOLERANCE = 1.5  # degrees
LENS_TOLERANCE = 0.05
SHAPE_TOLERANCE = 0.05  # of the aspect ratio; networks round their sides


@dataclass(frozen=True, eq=False)
class Scene:
    image: np.ndarray  # (H, W, 3) uint8
    depth: np.ndarray  # m, spanning the image at any resolution; infinity is sky, and 0 and NaN are unknown
    intrinsics: np.ndarray | None = None  # (3, 3) px, if the photo's lens is known
    masks: Mapping[str, np.ndarray] = field(default_factory=dict)  # the pixels of named subjects, at any resolution
    thickness: float | None = None  # m that things reach behind their outlines; None is about as far as they are wide
    attitude: tuple[float, float] | None = None  # degrees: the tilt and roll of the camera that took it, if known
    plates: tuple[Plate, ...] = ()  # other pictures of the same still world, which show what the photo does not

    def __post_init__(self) -> None:
        if self.depth.ndim != 2 or not self.depth.size:
            raise InputError(f"The depth has shape {self.depth.shape}. Give one map: (height, width), in metres.")
        if self.thickness is not None and not 0 <= self.thickness < np.inf:
            raise InputError(f"The thickness is {self.thickness:g} m. Give 0 for none, or a finite number above it.")
        if (sky := self.depth == np.inf).any():
            behind_all = self.depth.max(initial=SKY, where=is_known(self.depth))
            vars(self)["depth"] = np.where(sky, behind_all, self.depth)

    @classmethod
    def of(
        cls, image: np.ndarray, depth: Depth | float, focal_length: float | None = None, thickness: float | None = None
    ) -> Scene:
        """A number for `depth` is a plane that many metres away. `focal_length` is in mm on full frame, along the
        photo's long side, and replaces the lens that came with the depth."""
        image = as_rgb(image)
        height, width = image.shape[:2]
        depth = depth if isinstance(depth, Depth) else Depth(np.full((1, 1, 1), depth, np.float32))
        intrinsics = None if depth.intrinsics is None else lens.pinhole(width, height, 0, 0) @ depth.intrinsics
        if focal_length:
            intrinsics = lens.of_photo(focal_length, width, height)
        return cls(image, np.minimum(depth.metres[0], SKY), intrinsics, thickness=thickness)

    @property
    def size(self) -> tuple[int, int]:
        return self.image.shape[1], self.image.shape[0]

    def fitted(self, width: int, height: int) -> Scene:
        """Scaled and cropped to a shot's size, with the depth and masks at that size too."""
        return replace(
            self,
            image=fit_image(self.image, width, height),
            depth=fit_depth(self.depth, width, height, self.image.shape),
            intrinsics=self.lens_at(width, height),
            masks={name: fit_map(mask, width, height, self.image.shape) for name, mask in self.masks.items()},
        )

    @property
    def source(self) -> Shot | None:
        """The camera that filmed a video. A photo has none: it stands wherever a shot's first frame does."""
        return None

    def source_cameras(self, shot: Shot) -> np.ndarray:
        """(T, 4, 4): the camera that took the picture which each frame shows."""
        return shot.camera_to_world[np.zeros(shot.frames, int)]

    def source_pictures(self, shot: Shot) -> Iterator[np.ndarray]:
        """For each frame, the unwarped picture that it shows, at the shot's size."""
        return repeat(fit_image(self.image, *shot.size), shot.frames)

    def known_frames(self, shot: Shot) -> dict[int, np.ndarray]:
        """The frames that need no warp, by number. A shot of a photo begins on it."""
        return {0: next(self.source_pictures(shot))}

    def keeps_time(self, shot: Shot) -> bool:
        """Whether the scene's own sound still fits the shot."""
        return True

    def plate(self, shot: Shot, frame: int = 0) -> Plate:
        """The plate that a frame shows. A photo is placed so that frame 0 sees its centre crop."""
        to_frame = lens.fit(np.eye(3), self.size, shot.size)
        intrinsics = np.linalg.inv(to_frame) @ shot.intrinsics[0]
        return Plate(self.image, self.depth, intrinsics, shot.camera_to_world[0], self.masks)

    def lens_at(self, width: int, height: int) -> np.ndarray | None:
        return None if self.intrinsics is None else lens.fit(self.intrinsics, self.size, (width, height))

    def lend_lens(self, shot: Shot) -> Shot:
        """The shot, starting with the photo's lens if that is known."""
        intrinsics = self.lens_at(*shot.size)
        return shot if intrinsics is None else optics.starting_with_lens(shot, intrinsics)

    def lend_attitude(self, shot: Shot) -> Shot:
        """A shot that has no moves yet, with its camera tilted and rolled as the photo's was, if that is known."""
        if self.attitude is None:
            return shot
        return shot.transformed(poses.pose(poses.from_pan_tilt_roll((0, *self.attitude)), (0, 0, 0)))

    def attitude_notes(self, shot: Shot) -> list[Note]:
        own = poses.to_pan_tilt_roll(shot.camera_to_world[:1, :3, :3])[0, 1:]
        if self.attitude is None or np.abs(own - self.attitude).max() < ATTITUDE_TOLERANCE:
            return []
        return [
            WarningNote(
                f"The photo was taken at a tilt of {self.attitude[0]:.0f}°, but the shot starts at {own[0]:.0f}°, "
                "so its moves are not level. "
                "Connect the levelled scene to GTL Shot, or press Level the floor in the editor."
            )
        ]

    def lens_notes(self, shot: Shot) -> list[Note]:
        photo, own = self.lend_lens(shot).focal_length[0], shot.focal_length[0]
        if abs(own / photo - 1) < LENS_TOLERANCE:
            return []
        return [
            WarningNote(
                f"The shot starts at {own:.0f} mm, but the photo was taken at {photo:.0f} mm, so its space will look "
                "squashed or stretched. Connect the scene to the node that starts the shot, and leave its lens unset."
            )
        ]

    def notes_for(self, shot: Shot) -> list[Note]:
        """Warnings of where the photo and the shot do not fit each other."""
        return (
            self.lens_notes(shot) + crop_notes(self.size, shot.size) + self.attitude_notes(shot) + _retime_notes(shot)
        )

    def shape_notes(self, values: np.ndarray, name: str) -> list[Note]:
        """A warning if an (h, w) map, which is taken to span the photo, has another shape."""
        (width, height), (rows, columns) = self.size, values.shape
        if values.size == 1 or abs(np.log(columns * height / (rows * width))) <= SHAPE_TOLERANCE:
            return []
        on_its_side = abs(np.log(rows * height / (columns * width))) <= SHAPE_TOLERANCE
        remedy = "It may lie on its side; turn it." if on_its_side else "Make it from this very photo."
        return [
            WarningNote(
                f"The shapes differ: {name} is {columns}x{rows} and the photo {width}x{height}, so it was "
                f"stretched over the photo. {remedy}"
            )
        ]

    def levelled(self) -> Scene:
        """With the attitude at which its floor is level. Where the lens is unknown, the default one is assumed."""
        assumed = lens.of_photo(lens.DEFAULT_FOCAL_LENGTH, *self.size)
        plate = Plate(self.image, self.depth, assumed if self.intrinsics is None else self.intrinsics, np.eye(4))
        points = plate.sample_points(FLOOR_SAMPLES_ACROSS)
        if (floor := find_floor(points[points[:, 2] < SKY / 2])) is None:
            raise InputError(
                "No floor or ground was found in the photo's depth. Give the camera's tilt and roll by hand."
            )
        return replace(self, attitude=floor.tilt_and_roll)

    def level_notes(self) -> list[Note]:
        """What `levelled` found."""
        assert self.attitude is not None
        tilt, roll = self.attitude
        notes = [Note(f"The photo looks {abs(tilt):.1f}° {'down' if tilt < 0 else 'up'}, and is rolled {roll:.1f}°.")]
        if self.intrinsics is None:
            notes.append(
                Note(f"That is for a {lens.DEFAULT_FOCAL_LENGTH:g} mm lens. Give the photo's own if it had another.")
            )
        return notes

    def in_first_frame(self, shot: Shot, x: float, y: float) -> np.ndarray:
        """The pixel of frame 0, which may lie outside it, at these shares of the whole photo's width and height."""
        return (lens.fit(lens.pinhole(*self.size, 0, 0), self.size, shot.size) @ (x, y, 1))[:2]

    def point(self, shot: Shot, x: float, y: float) -> tuple[np.ndarray, float]:
        """The world position and the depth of a point, given as shares of the whole photo's width and height."""
        depth = value_at(self.depth, x, y)
        point = lens.unproject(shot.intrinsics[0], self.in_first_frame(shot, x, y), depth)
        return poses.transform(shot.camera_to_world[0], point), depth

    def subject(self, shot: Shot, mask: np.ndarray, name: str) -> tuple[Scene, BoxTrack]:
        """The scene that knows these pixels by name, and a box that stands still around them."""
        scene = replace(self, masks={**self.masks, name: mask})
        plate = scene.plate(shot)
        grid = plate.grid_for(shot.intrinsics[0])
        covered, depth = grid.nearest(mask), grid.nearest(self.depth)
        if not covered.any():
            raise InputError(
                f"The mask of {name!r} is empty. Right-click Load Image, choose Open in MaskEditor, paint over "
                "the subject and save; or connect a mask that is white on the subject."
            )
        if not (covered & is_known(depth) & (depth < SKY / 2)).any():
            raise InputError(
                f"The mask of {name!r} covers nothing but sky or unknown depth. If it is white around the subject, "
                "pass it through Invert Mask."
            )
        pose, size = box_around(covered, depth, grid.intrinsics, plate.camera_to_world)
        return scene, BoxTrack(np.tile(pose, (shot.frames, 1, 1)), size, name)


def _retime_notes(shot: Shot) -> list[Note]:
    if shot.source_time is None:
        return []
    return [WarningNote("The shot retimes a video, but the scene is a photo. Use Scene From Video, or remove Retime.")]
