"""One clip's labels: its camera, its subjects and its caption."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from gtl_core import BoxTrack, Shot, limits
from gtl_core.geometry import lens
from gtl_core.geometry.pictures import fit_map
from gtl_core.notes import Note, WarningNote
from gtl_core.perception.cameras.routes import measured, solve_camera
from gtl_core.perception.cameras.solve import Solve
from gtl_core.perception.cameras.tracked import Priors
from gtl_core.perception.captions import CAMERA_TALK, write_caption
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
from .settings import Settings
from .sidecars import Sidecars

CAMERA_TALK_WARNING = "The caption speaks of the camera"


def caption_warnings(caption: str) -> list[WarningNote]:
    talk = CAMERA_TALK.search(caption)
    return [WarningNote(f'{CAMERA_TALK_WARNING} ("{talk[0]}"), which the shot alone should control.')] if talk else []


@dataclass(frozen=True)
class Labels:
    shot: Shot
    info: ClipInfo
    caption: str
    arrays: dict[str, np.ndarray]  # depth and masks, where there are any


class Labeller:
    """For the clips of one recording."""

    def __init__(
        self, opened: Opened, sidecars: Sidecars, settings: Settings, models: Models, smpl: SmplTorso | None
    ) -> None:
        self._opened, self._settings, self._models, self._smpl = opened, settings, models, smpl
        self._sidecars = sidecars

    def label(self, excerpt: Excerpt) -> Labels:
        depth, masks = self._maps("depth", excerpt), self._maps("masks", excerpt)
        solve = self._camera(excerpt, depth, masks)
        shot = solve.shot(excerpt.fps, 0 if self._opened.camera else self._settings.smoothing)
        sources, notes = [f"camera: {solve.method}"], list(solve.notes)
        arrays = {} if solve.depth is None else {"depth": solve.depth}
        boxes: list[BoxTrack] = []
        if masks is not None and solve.depth is not None:
            boxes, arrays["masks"] = boxes_from_masks(excerpt.video, masks, solve.depth, shot)
            sources.append("objects: masks and depth")
        elif masks is not None:
            notes.append(WarningNote("The masks gave no boxes, as there is no depth. Supply depth, or use --moge."))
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
        fitted = (fit_map(values, *excerpt.size, excerpt.source_size[::-1]) for values in maps.read(excerpt.numbers))
        with np.errstate(over="ignore"):  # past 65 km is as good as infinite
            return np.stack([values.astype(np.float16 if kind == "depth" else np.uint8) for values in fitted])

    def _camera(self, excerpt: Excerpt, depth: np.ndarray | None, masks: np.ndarray | None) -> Solve:
        settings, intrinsics = self._settings, None
        moving = None if masks is None else masks > 0
        if self._opened.camera:
            stated = self._opened.camera(excerpt)
            return measured(stated, excerpt.video, Priors(depth=depth, moving=moving), self._models, settings.moge)
        if settings.focal_length:
            intrinsics = lens.fit(
                lens.from_focal_length(settings.focal_length, *excerpt.source_size), excerpt.source_size, excerpt.size
            )
        priors = Priors(intrinsics, depth, moving)
        return solve_camera(excerpt.video, settings.cameras, priors, self._models, settings.moge)

    @cached_property
    def _saved_people(self) -> TokenHmrTracks | None:
        return TokenHmrTracks(path, self._smpl) if (path := self._sidecars.tokenhmr) else None

    def _people(self, excerpt: Excerpt, shot: Shot, room: int) -> tuple[list[BoxTrack], str] | None:
        most = min(self._settings.people or room, room)
        if saved := self._saved_people:
            return torso_boxes((saved.bodies(number, shot.size) for number in excerpt.numbers), shot, most), "TokenHMR"
        if self._settings.people:
            return torso_boxes(
                find_bodies(self._models["mediapipe"], excerpt.video, most), shot, most
            ), "MediaPipe Pose"
        return None

    def _caption(self, excerpt: Excerpt) -> tuple[str, str]:
        """The text, and what wrote it."""
        if (path := self._sidecars.caption_file) and (text := self._sidecars.caption()):
            return text, path.name
        if self._settings.captions:
            return write_caption(self._models["internvl"], excerpt.video), Path(self._models.weights("internvl")).name
        return "", ""
