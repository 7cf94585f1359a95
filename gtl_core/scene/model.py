"""A Scene: a photo that knows how far away each pixel is. Frame 0 of a shot sees its centre crop."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import repeat

import numpy as np

from ..errors import InputError
from ..geometry import lens, poses
from ..geometry.pictures import as_rgb, fit_image, fit_map
from ..geometry.silhouettes import mask_of, traced
from ..notes import Note
from ..shot import optics
from ..shot.chain import chain_of
from ..shot.levelling import levelled
from ..shot.model import BoxTrack, Shot
from ..shot.moves import Retime
from ..shot.moves.base import Timed
from ..shot.plan import Plan
from . import restart
from .depth import Depth, fit_depth, is_known, value_at
from .floor import floor_tilt_and_roll
from .framing import crop_notes, even, sensor_for, size_for
from .plate import Plate
from .subject_box import box_around

SKY = 1000.0  # m; a backdrop that turns with the camera and shows no parallax
FLOOR_SAMPLES_ACROSS = 48
LENS_TOLERANCE = 0.05  # fitting a shot to a model crops it a little
LEAST_ZOOM = 1.001


@dataclass(frozen=True, eq=False)
class Scene:
    image: np.ndarray  # (H, W, 3) uint8
    depth: np.ndarray  # m, spanning the image at any resolution; infinity is sky, and 0 and NaN are unknown
    intrinsics: np.ndarray | None = None  # (3, 3) px, if the photo's lens is known
    masks: Mapping[str, np.ndarray] = field(default_factory=dict)  # the pixels of named subjects, at any resolution
    thickness: float | None = None  # m that things reach behind their outlines; None is about as far as they are wide
    attitude: tuple[float, float] | None = None  # degrees: the tilt and roll of the camera that took it, if known
    plates: tuple[Plate, ...] = ()  # other pictures of the same still world, which show what the photo does not
    matte: np.ndarray | None = None  # (h, w) float32 from 0 to 1: what stands in front, with its hair
    background: np.ndarray | None = None  # (h, w, 3) uint8: the photo as an inpainter painted it behind things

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
        spanning = partial(fit_map, width=width, height=height, photo_shape=self.image.shape)
        return replace(
            self,
            image=fit_image(self.image, width, height),
            depth=fit_depth(self.depth, width, height, self.image.shape),
            intrinsics=self.lens_at(width, height),
            masks={name: spanning(mask) for name, mask in self.masks.items()},
            matte=None if self.matte is None else spanning(self.matte),
            background=None if self.background is None else spanning(self.background),
        )

    @property
    def source(self) -> Shot | None:
        """The camera that filmed a video. A photo has none: it stands wherever a shot's first frame does."""
        return None

    def frames_shown(self, shot: Shot) -> np.ndarray:
        """(T,) the number of the picture that each frame shows."""
        return np.zeros(shot.frames, int)

    def source_cameras(self, shot: Shot) -> np.ndarray:
        """(T, 4, 4): the camera that took the picture which each frame shows."""
        return (self.source or shot).camera_to_world[self.frames_shown(shot)]

    def source_pictures(self, shot: Shot) -> Iterator[np.ndarray]:
        """For each frame, the unwarped picture that it shows, at the shot's size."""
        if self._zoom(shot) == 1:
            return repeat(fit_image(self.image, *shot.size), shot.frames)
        plate = self.plate(shot)
        return repeat(plate.image_on(plate.grid_in(shot.intrinsics[0], shot.size)), shot.frames)

    def known_frames(self, shot: Shot) -> dict[int, np.ndarray]:
        """The frames that need no warp, by number. A shot of a photo begins on it."""
        return {0: next(self.source_pictures(shot))}

    def keeps_time(self, shot: Shot) -> bool:
        """Whether the scene's own sound still fits the shot."""
        return True

    def plate(self, shot: Shot, frame: int = 0) -> Plate:
        """The plate that a frame shows. A photo is placed so that frame 0 sees its centre crop."""
        intrinsics = np.linalg.inv(self._to_frame(shot)) @ shot.intrinsics[0]
        masks = {box.name: mask_of(box.silhouette) for box in shot.objects if box.silhouette is not None}
        return Plate(self.image, self.depth, intrinsics, shot.camera_to_world[0], {**masks, **self.masks})

    def _zoom(self, shot: Shot) -> float:
        """A first frame with a longer lens than the photo's sees less of it."""
        own = self.lens_at(*shot.size)
        zoom = shot.crop if own is None else shot.intrinsics[0, 0, 0] / own[0, 0]
        return zoom if zoom > LEAST_ZOOM else 1

    def _to_frame(self, shot: Shot) -> np.ndarray:
        """(3, 3) from the photo's pixels to those of frame 0."""
        return lens.magnify(np.eye(3), lens.cover_scale(self.size, shot.size) * self._zoom(shot), self.size, shot.size)

    @property
    def focal_length(self) -> float | None:
        """In mm as on full frame, if the photo's lens is known."""
        return None if self.intrinsics is None else lens.photo_focal_length(lens.in_shares(self.intrinsics, *self.size))

    def lens_at(self, width: int, height: int) -> np.ndarray | None:
        return None if self.intrinsics is None else lens.fit(self.intrinsics, self.size, (width, height))

    def lend_lens(self, shot: Shot) -> Shot:
        """The shot, starting with the photo's lens if that is known."""
        intrinsics = self.lens_at(*shot.size)
        return shot if intrinsics is None else optics.starting_with_lens(shot, intrinsics)

    def lend_attitude(self, shot: Shot) -> Shot:
        """A shot that has no moves yet, with its camera tilted and rolled as the photo's was, if that is known."""
        turn = poses.from_pan_tilt_roll((0, *(self.attitude or (0, 0))))
        return shot.transformed(poses.pose(turn, (0, 0, 0)))

    def notes_for(self, shot: Shot) -> list[Note]:
        return crop_notes(self.size, shot.size)

    def _floor_attitude(self, plate: Plate, sure: bool) -> tuple[float, float] | None:
        points = plate.sample_points(FLOOR_SAMPLES_ACROSS)
        return floor_tilt_and_roll(points[points[:, 2] < SKY / 2], sure)

    def levelled(self) -> Scene:
        """With the attitude at which its likeliest floor is level. An unknown lens is taken as the default."""
        known = lens.of_photo(lens.DEFAULT_FOCAL_LENGTH, *self.size) if self.intrinsics is None else self.intrinsics
        if (attitude := self._floor_attitude(Plate(self.image, self.depth, known, np.eye(4)), sure=False)) is None:
            raise InputError(
                "No floor or ground was found in the photo's depth. Give the camera's tilt and roll by hand."
            )
        return replace(self, attitude=attitude)

    def attitude_for(self, start: Shot) -> tuple[float, float] | None:
        """For a shot before its moves: the scene's own or, unless the camera has been placed, that of a sure floor."""
        is_placed = not restart.stands_still(start) or restart.is_tilted_from(start, (0, 0))
        if self.attitude is not None or is_placed:
            return self.attitude
        return self._floor_attitude(self.plate(start), sure=True)

    def with_format(self, plan: Plan) -> Plan:
        """With even sides and, unless the plan gives a size, in the picture's shape."""
        size, sensor = even((plan.width, plan.height)), plan.sensor_width
        if not plan.model_fields_set & {"width", "height"}:
            size = size_for(self.size, size)
            sensor = sensor_for(size, sensor)
        return plan.model_copy(update={"width": size[0], "height": size[1], "sensor_width": sensor})

    def plan(self, plan: Plan) -> Plan:
        """`with_format`, and level."""
        plan = self.with_format(plan)
        start = plan.model_copy(update={"moves": [], "subjects": []}).bake(self.lens_at(plan.width, plan.height))
        attitude = self.attitude_for(start)
        return plan if attitude is None else levelled(plan, attitude)

    def shot(self, plan: Plan) -> Shot:
        """The plan's frames in this scene: in its shape unless a size is given, with its lens, and level."""
        plan = self.plan(plan)
        return plan.bake(self.lens_at(plan.width, plan.height))

    def check_can_show(self, shot: Shot) -> None:
        chain = chain_of(shot)
        if restart.stands_still(chain.base) and any(isinstance(move, Retime) for move in chain.moves):
            raise InputError("The shot retimes a video, but the scene is a photo. Use Scene From Video, or no Retime.")
        for move in chain.moves:
            if isinstance(move, Timed) and move.department == "camera" and move.is_immediate:
                raise InputError(
                    f"{move.title()} ends at 0, which only offsets a video: a shot of a photo begins on it. "
                    "End the move after its start."
                )

    def _placed(self, base: Shot, has_moves: bool) -> Shot:
        """A chain's base with the photo's lens and, where a move could tell, its attitude."""
        if abs(self.lend_lens(base).focal_length[0] / base.focal_length[0] - 1) > LENS_TOLERANCE:
            base = self.lend_lens(base)
        return restart.with_attitude(base, self.attitude_for(base)) if has_moves else base

    def matched(self, shot: Shot) -> tuple[Shot, list[Note]]:
        """A shot that was made without this scene, as it would have been with it. Any other stays as it is."""
        self.check_can_show(shot)
        chain = chain_of(shot)
        base = restart.shaped_like(chain.base, self.size) if chain.size_is_free else chain.base
        if (base := self._placed(base, bool(chain.moves))) is chain.base:
            return shot, []
        return restart.restarted(chain, base, self.plate), restart.change_notes(chain.base, base, self.focal_length)

    def in_first_frame(self, shot: Shot, x: float, y: float) -> np.ndarray:
        """The pixel of frame 0, which may lie outside it, at these shares of the whole photo's width and height."""
        return (self._to_frame(shot) @ lens.pinhole(*self.size, 0, 0) @ (x, y, 1))[:2]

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
        return scene, BoxTrack(np.tile(pose, (shot.frames, 1, 1)), size, name, silhouette=traced(mask) or None)
