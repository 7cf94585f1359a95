"""One clip's labels: its camera, its subjects and its caption."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from gtl_core import BoxTrack, Shot, limits
from gtl_core.geometry import lens
from gtl_core.geometry.pictures import fit_map
from gtl_core.notes import Note, WarningNote
from gtl_core.perception.cameras.scale import agreeing_with
from gtl_core.perception.cameras.solve import Solve
from gtl_core.perception.cameras.solvers import measured, solve_camera
from gtl_core.perception.cameras.tracked import Priors
from gtl_core.perception.captions import CAMERA_TALK, write_caption
from gtl_core.perception.depth import DepthNetwork, estimate_depth
from gtl_core.perception.models import Models
from gtl_core.perception.subjects.linking import torso_boxes
from gtl_core.perception.subjects.objects import boxes_from_masks
from gtl_core.perception.subjects.people import find_bodies
from gtl_core.perception.subjects.smpl import SmplTorso
from gtl_core.perception.subjects.tokenhmr import TokenHmrTracks

from ..clips import ClipInfo
from ..names import printable
from .excerpts import Excerpt
from .recordings import Opened
from .review import shot_summary
from .settings import LabelSettings
from .sidecars import Sidecars

CAMERA_TALK_WARNING = "The caption speaks of the camera"


def caption_warnings(caption: str) -> list[WarningNote]:
    talk = CAMERA_TALK.search(caption)
    return [WarningNote(f'{CAMERA_TALK_WARNING} ("{talk[0]}"), which the shot alone should control.')] if talk else []


def _stored(kind: str, maps: Iterable[np.ndarray], excerpt: Excerpt, spanned: tuple[int, int]) -> np.ndarray:
    """At the clip's size, from maps that span a picture of another."""
    fitted = (fit_map(values, *excerpt.size, spanned[::-1]) for values in maps)
    with np.errstate(over="ignore"):  # past 65 km is as good as infinite
        return np.stack([values.astype(np.float16 if kind == "depth" else np.uint8) for values in fitted])


@dataclass(frozen=True)
class Labels:
    shot: Shot
    info: ClipInfo
    caption: str
    arrays: dict[str, np.ndarray]  # depth and masks, where there are any


@dataclass
class Labeller:
    """For the clips of one recording."""

    _opened: Opened
    _sidecars: Sidecars
    _settings: LabelSettings
    _models: Models
    _smpl: SmplTorso | None
    _network: DepthNetwork | None

    def label(self, excerpt: Excerpt) -> Labels:
        masks = self._maps("masks", excerpt)
        solve = self._camera(excerpt, None if masks is None else masks > 0)
        shot = solve.shot(excerpt.fps, 0 if self._opened.camera else self._settings.smoothing)
        sources, notes = [f"camera: {solve.method}"], list(solve.notes)
        arrays = {} if solve.depth is None else {"depth": _stored("depth", solve.depth, excerpt, excerpt.size)}
        boxes: list[BoxTrack] = []
        if masks is not None and solve.depth is not None:
            boxes, arrays["masks"] = boxes_from_masks(excerpt.video, masks, solve.depth, shot)
            sources.append("objects: masks and depth")
        elif masks is not None:
            notes.append(Note("The masks kept their subjects out of the solve. With depth, they also become boxes."))
        if people := self._people(excerpt, shot, limits.MAX_SUBJECTS - len(boxes)):
            boxes += people[0]
            sources.append(f"people: {people[1]}")
            notes += [] if people[0] else [Note("Nobody was found.")]
        caption, author = self._caption(excerpt)
        sources += [f"caption: {author}"] if author else []
        notes += caption_warnings(caption)
        shot = replace(shot, objects=tuple(boxes))
        info = ClipInfo(
            metric=solve.metric,
            source=printable("; ".join(sources)),
            notes=tuple(map(str, notes)),
            confidence=solve.confidence,
            warnings=tuple(note.text for note in notes if isinstance(note, WarningNote)),
            summary=shot_summary(shot, solve.metric),
        )
        return Labels(shot, info, caption, arrays)

    def _maps(self, kind: str, excerpt: Excerpt) -> np.ndarray | None:
        if (maps := self._sidecars.maps(kind)) is None:
            return None
        return _stored(kind, maps.read(excerpt.numbers), excerpt, excerpt.source_size)

    def _camera(self, excerpt: Excerpt, moving: np.ndarray | None) -> Solve:
        settings, depth, intrinsics, depth_by = self._settings, self._maps("depth", excerpt), None, ""
        if mm := settings.focal_length:
            intrinsics = lens.fit(lens.of_photo(mm, *excerpt.source_size), excerpt.source_size, excerpt.size)
        if depth is None and self._network:
            depth, depth_by = (
                estimate_depth(self._network, excerpt.video, keyed=True).metres,
                f", depth by {self._network.title}",
            )
        priors = Priors(intrinsics, depth, moving)
        if self._opened.camera:
            solve = measured(self._opened.camera(excerpt), excerpt.video, priors, self._models, settings.moge)
        else:
            solve = solve_camera(excerpt.video, settings.cameras, priors, self._models, settings.moge)
        if depth_by and depth is not None:
            solve = replace(solve, method=solve.method + depth_by, depth=agreeing_with(solve, depth))
        return solve

    @cached_property
    def _saved_people(self) -> TokenHmrTracks | None:
        return TokenHmrTracks(path, self._smpl) if (path := self._sidecars.tokenhmr) else None

    def _people(self, excerpt: Excerpt, shot: Shot, room: int) -> tuple[list[BoxTrack], str] | None:
        most = min(self._settings.people or room, room)
        if saved := self._saved_people:
            return torso_boxes((saved.bodies(number, shot.size) for number in excerpt.numbers), shot, most), "TokenHMR"
        if self._settings.people:
            bodies = find_bodies(self._models["mediapipe"], excerpt.video, most)
            return torso_boxes(bodies, shot, most), "MediaPipe Pose"
        return None

    def _caption(self, excerpt: Excerpt) -> tuple[str, str]:
        """The text, and what wrote it."""
        if (path := self._sidecars.caption_file) and (text := self._sidecars.caption()):
            return text, path.name
        if self._settings.captions:
            return write_caption(self._models["internvl"], excerpt.video), Path(self._models.weights("internvl")).name
        return "", ""
