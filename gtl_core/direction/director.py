"""From a scene and a preset's name to an ordinary shot: a still camera, and a short list of moves."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from .. import limits
from ..errors import InputError, validating
from ..geometry import lens, poses
from ..guidance.fitting import fit
from ..notes import Note
from ..profiles import ModelProfile, profile_named
from ..records import Name, Record
from ..scene.framing import even
from ..scene.model import SKY, Scene
from ..scene.restart import attitude_of
from ..scene.video import VideoScene
from ..shot.chain import Chain, chain_of
from ..shot.keys import Key
from ..shot.model import Shot
from ..shot.moves import Focus, Move, Zoom
from ..shot.moves.base import Timed
from ..shot.optics import cropped
from ..shot.plan import CameraOffset, Plan
from .gauge import Gauge
from .mark import Mark
from .presets import PRESETS, RACK_FOCUS, Preset, preset_named
from .sizing import size_alone, size_for_model
from .subject import Place, likely_focus, likely_subject

SECONDS, FPS, MOST_PIXELS = 5.0, 24, 1920 * 1080  # the last two with no video model
MOST_AMOUNT, MOST_SECONDS = 10, 120
OWN_EASING = "the move's own"
MOST_CROP = 3.0
BLUR, MOST_BLUR = 0.008, 0.016  # of the width: the radius at the other end of a focus pull, and anywhere
ARCS_A_DRAG = 3  # across the whole picture
GAUGED_FRAMES = 11  # which fall on every turn of a loop

Share = Annotated[float, Field(ge=0, le=1)]
Drag = Annotated[float, Field(ge=-2, le=2)]


class Direction(Record):
    """What a person asks for."""

    preset: Name = "push in"
    at: tuple[Share, Share] | None = None  # the subject
    focus: tuple[Share, Share] | None = None  # where the focus is pulled to
    end: tuple[Drag, Drag] | None = None  # how far the picture was dragged, right and down, as shares of its sides
    amount: float = Field(1.0, gt=0, le=MOST_AMOUNT)
    seconds: float = Field(SECONDS, gt=0, le=MOST_SECONDS)
    easing: Literal["the move's own", "ease in and out", "linear", "ease in", "ease out"] = "the move's own"
    size: tuple[int, int] | None = None

    @property
    def needs_depth(self) -> bool:
        """On a clip."""
        return preset_named(self.preset).needs_depth or bool(self.focus or self.end)


@dataclass(frozen=True)
class Directed:
    shot: Shot
    at: Place
    focus: Place | None
    notes: list[Note]


def check_filmable(preset: str, model: ModelProfile | None) -> None:
    """Needs no scene, so that it can come before the depth."""
    if not preset_named(preset).alone and model is None:
        raise InputError(
            f'Only a video model can film "{preset}", since the photo does not show most of what it sees. '
            'Film it through one, or choose a smaller move, such as "arc left".'
        )


def check_not_for_clips(preset: str) -> None:
    if preset_named(preset).for_clips:
        raise InputError(f'"{preset}" is for a clip, and this is a photo. Give a video, or choose another move.')


def _format(scene: Scene, asked: Direction, model: ModelProfile | None) -> Plan:
    pixels = math.prod(scene.size)
    own = pixels if scene.source else min(pixels, MOST_PIXELS)
    scale = math.sqrt((own if model is None else math.prod(model.usual_size or model.native_size)) / pixels)
    width, height = asked.size or (max(1, round(side * scale)) for side in scene.size)
    width, height = even((width, height)) if model is None else model.size_near(width, height)
    limits.check_size(width, height, 1)
    sensor = lens.FULL_FRAME * width / lens.cover_scale(scene.size, (width, height)) / max(scene.size)
    fps = (model and model.fps) or FPS  # some models take any rate
    return Plan(width=width, height=height, fps=fps, frames=GAUGED_FRAMES, sensor_width=sensor)


class Study:
    """Studies a scene once, for any number of presets. `plan` gives the size and the rate."""

    def __init__(self, scene: Scene, plan: Plan, model: ModelProfile | None) -> None:
        self.scene, self.model = scene, model
        self._start = chain_of(scene.shot(plan)).base.cut([0] * GAUGED_FRAMES)  # a clip is gauged by its first frame
        self._plate = scene.plate(self._start)
        self._gauge = Gauge(self._plate)
        self._subject = likely_subject(scene.image, self._gauge.inverse)
        self._size_of = lru_cache(maxsize=64)(self._sized)

    def _point(self, place: Place) -> np.ndarray:
        """In the world. The sky cannot be circled, so a point in it stands as far off as the farthest things."""
        inverse = self._gauge.inverse
        row, column = np.minimum(np.multiply(place[::-1], inverse.shape), np.subtract(inverse.shape, 1)).astype(int)
        solid = inverse[inverse > 2 / SKY]
        depth = 1 / max(inverse[row, column], np.quantile(solid, 0.02) if solid.size else 0)
        point = lens.unproject(self._plate.intrinsics, np.multiply(place, self._plate.size), depth)
        return poses.transform(self._plate.camera_to_world, point)

    def _mark(self, shot: Shot, at: Place) -> Mark:
        mark = Mark(shot.camera_to_world[-1], float(shot.focal_length[-1]), self._point(at), bool(self.scene.source))
        if mark.distance <= 0:
            raise InputError(
                "The move before this one ends with the subject behind the camera. Choose another subject."
            )
        return mark

    def _sized(self, preset: Preset, at: Place) -> float:
        """The greatest k at which the picture holds."""
        mark = self._mark(self._start, at)

        def shot_at(k: float) -> Shot:
            return Chain(self._start, tuple(preset.moves(mark, k))).evaluate()

        if preset.for_clips or not preset.alone:
            return 1
        return (
            size_alone(self._gauge, shot_at, preset, at) if self.model is None else size_for_model(self._gauge, shot_at)
        )

    def _focus_pull(self, mark: Mark, at: Place, to: Place, amount: float, opens: bool) -> list[Move]:
        """At the aperture whose blur plainly shows between the two, which outdoors is beyond any real lens."""
        ends = [
            1 / poses.transform(poses.invert(self._plate.camera_to_world), self._point(each))[2] for each in (at, to)
        ]
        widest = np.abs(np.subtract.outer(np.quantile(self._gauge.inverse, (0.03, 0.97)), ends)).max()
        if widest < 0.01 * ends[0]:
            raise InputError(
                "Everything in the picture is equally far away, so a focus pull cannot show. Give it depth."
            )
        per_dioptre = amount / max(abs(ends[0] - ends[1]) / BLUR, widest / MOST_BLUR) * self._start.width
        distance = max(1 / max(ends), 4 * mark.focal_length / 1000)
        wide_open = lens.bokeh_strength(mark.focal_length, 1, distance, self._start.width, self._start.sensor_width)
        return mark.focus(float(wide_open) / per_dioptre, self._point(to), opens)

    def _moves(self, asked: Direction, mark: Mark, at: Place, focus: Place | None, follows: bool) -> list[Move]:
        preset = PRESETS[asked.preset]
        moves = preset.moves(mark, asked.amount * self._size_of(preset, at))
        drags = zip(asked.end or (), (("arc left", "arc right"), ("crane up", "crane down")), strict=False)
        for drag, names in drags:  # as in a 3D viewer, the near side of things follows the pointer
            if drag:
                arc = PRESETS[names[drag < 0]]
                moves += arc.moves(mark, ARCS_A_DRAG * abs(drag) * self._size_of(arc, at))
        if asked.easing != OWN_EASING:
            moves = [
                move.model_copy(update={"easing": asked.easing}) if isinstance(move, Timed) else move for move in moves
            ]
        if focus is not None:
            amount = asked.amount if asked.preset == RACK_FOCUS else 1
            moves += self._focus_pull(mark, at, focus, amount, opens=follows or self.model is not None)
        return moves

    def _frames(self, seconds: float) -> int:
        frames = max(2, round(seconds * self._start.fps) + 1)
        return frames if self.model is None else self.model.frames_near(frames)

    def direct(self, asked: Direction, after: Shot | None = None) -> Directed:
        check_filmable(asked.preset, self.model)
        at, focus = asked.at or self._subject, asked.focus
        if focus is None and asked.preset == RACK_FOCUS:
            focus = likely_focus(self.scene.image, self._gauge.inverse, 1 / self._mark(self._start, at).distance)
        if isinstance(self.scene, VideoScene):
            shot, notes = self._on_clip(self.scene, asked, at, focus, after)
            return Directed(shot, at, focus, notes)
        check_not_for_clips(asked.preset)
        before = Chain(self._start.cut([0])) if after is None else _with_crop(chain_of(after), 1)
        seconds = (before.base.frames - 1) / before.base.fps
        begins = seconds / (seconds + asked.seconds)
        # The earlier shot's own frames keep their share of the time, and its last is held.
        times = np.linspace(0, 1, self._frames(seconds + asked.seconds))
        base = before.base.at_frames(np.minimum(times / (begins or 1), 1) * (before.base.frames - 1))
        with validating(f'"{asked.preset}" at an amount of {asked.amount:g}'):
            moves = self._moves(asked, self._mark(before.evaluate(), at), at, focus, after is not None)
        chain = replace(
            before,
            base=replace(base, fps=self._start.fps),
            moves=(*_within(before.moves, 0, begins), *_within(moves, begins, 1)),
            size_is_free=False,
        )
        shot, notes = chain.evaluate(), []
        if self.model is None and (crop := self._gauge.crop(shot)) > 1.001:
            shot = _with_crop(chain, min(_rounded_up(crop), MOST_CROP)).evaluate()
            notes.append(Note(f"The photo is enlarged by {shot.crop - 1:.0%}, to keep its borders out of the frame."))
        return Directed(shot, at, focus, notes)

    def _on_clip(
        self, scene: VideoScene, asked: Direction, at: Place, focus: Place | None, after: Shot | None
    ) -> tuple[Shot, list[Note]]:
        """A clip keeps its time, so every move spans all of it, on top of its own camera and of earlier moves."""
        preset = PRESETS[asked.preset]
        if preset.for_clips and preset.needs_depth and scene.recording.is_flat:
            raise InputError(f'"{asked.preset}" needs the clip\'s depth. Give it, or run the Director, which finds it.')

        def from_tripod(moves: Sequence[Move]) -> Shot:
            return Chain(self._start, tuple(move for move in moves if move.department == "camera")).evaluate()

        earlier = (CameraOffset(keys=[]),) if after is None else _with_crop(chain_of(after), 1).moves
        with validating(f'"{asked.preset}" at an amount of {asked.amount:g}'):
            moves = [*earlier, *self._moves(asked, self._mark(from_tripod(earlier).cut([0]), at), at, focus, False)]
        moves.sort(key=lambda move: not isinstance(move, CameraOffset))  # as in a plan
        source = scene.source.resized(*self._start.size)
        chain = scene.steadied_for(Chain(source if self.model is None else fit(source, self.model)[0], tuple(moves)))
        # An offset's borders are wide, and a crop that hid them would cut the subject.
        most = preset.crop if any(isinstance(move, CameraOffset) and move.keys for move in moves) else MOST_CROP
        if self.model is None and 1.001 < (crop := self._gauge.crop(from_tripod(moves))) <= most:
            chain = _with_crop(chain, _rounded_up(crop))
        shot = chain.evaluate()
        more = shot.intrinsics[0, 0, 0] / source.intrinsics[0, 0, 0] - 1
        return shot, [Note(f"The clip is enlarged by {more:.0%}, to keep its borders out.")] if more >= 0.005 else []


def _rounded_up(crop: float) -> float:
    return math.ceil(crop * 1000 + 2) / 1000


def _within(moves: Sequence[Move], start: float, end: float) -> list[Move]:
    def spanned(move: Timed) -> Move:
        return move.model_copy(update={name: start + getattr(move, name) * (end - start) for name in ("start", "end")})

    return [spanned(move) if isinstance(move, Timed) else move for move in moves]


def _with_crop(chain: Chain, crop: float) -> Chain:
    """A zoom's end and an aperture are in the lens's own numbers, so they change with it."""
    factor = crop / chain.base.crop
    scaled: dict[type, Callable[[Any], dict[str, float]]] = {
        Zoom: lambda move: {"focal_length": move.focal_length * factor},
        Focus: lambda move: {"f_stop": min(move.f_stop * factor**2, 64)},
    }
    moves = (move.model_copy(update=scaled[type(move)](move)) if type(move) in scaled else move for move in chain.moves)
    return replace(chain, base=cropped(chain.base, crop), moves=tuple(moves))


_study = lru_cache(maxsize=2)(lambda scene, plan, model: Study(scene, Plan.model_validate_json(plan), model))


def directed(scene: Scene, asked: Direction, model: ModelProfile | None = None, after: Shot | None = None) -> Directed:
    if after is not None:
        asked = asked.model_copy(update={"size": after.size})
    return _study(scene, _format(scene, asked, model).model_dump_json(), model).direct(asked, after)


def direct(
    scene: Scene,
    preset: str,
    at: Place | None = None,
    amount: float = 1.0,
    model: str | ModelProfile | None = None,
    after: Shot | None = None,
    **more: Any,
) -> Shot:
    """A named move, at the size that this scene and that family of video models, or none, can film.

    `at` is the subject, as x and y from 0 to 1 in the photo; a likely one is found if it is not given. The move follows
    the shot `after`. `more` may hold `seconds`, `easing`, `size`, and `focus`, a place to pull focus to.
    """
    with validating("The direction"):
        asked = Direction(preset=preset, at=at, amount=amount, **more)
    return directed(scene, asked, profile_named(model) if isinstance(model, str) else model, after).shot


def plan_of(shot: Shot) -> Plan:
    """A directed shot, as the editor and a shot file keep it."""
    chain = chain_of(shot)
    base, moves = chain.base, [move for move in chain.moves if not isinstance(move, CameraOffset)]
    camera = [Key(rotation=(0, *attitude_of(base).tolist()))]
    if offsets := tuple(move for move in chain.moves if isinstance(move, CameraOffset)):  # of a clip
        camera = CameraOffset.of(Chain(Shot.still(frames=1), offsets).evaluate().camera_to_world[0]).keys
    return Plan.model_validate(
        {name: getattr(base, name) for name in ("width", "height", "frames", "fps", "sensor_width")}
        | {"focal_length": base.focal_length[0] / base.crop, "crop": None if base.crop == 1 else base.crop}
        | {"camera": camera, "moves": moves}
    )
