"""Each measure of one pair. A new one is a method and a line in `Judge.measure`."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import lru_cache, partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from gtl_core import InputError, Shot, metrics
from gtl_core.perception import features, tracks
from gtl_core.perception.catalogue import CATALOGUE, MissingModel
from gtl_core.perception.cotracker import cotrack
from gtl_core.perception.language import sampled
from gtl_core.perception.models import Models
from gtl_core.perception.segmentation import follow_masks
from gtl_core.perception.subjects.linking import torso_boxes
from gtl_core.perception.subjects.people import find_bodies
from gtl_core.perception.subjects.tokenhmr import TokenHmrTracks
from gtl_core.render.conditions.box_view import box_views
from gtl_core.scoring.score import CameraScore, score_camera

from ..label.sidecars import Sidecars, names_in
from .pairs import Pair
from .report import Measure

GRID = 20  # points a side, for CoTracker
VQA_FRAMES = 8
FLOW_SPANS, LEAST_FLOW_SIDE = 4, 32  # of a clip; and px
QUESTION = 'Does this picture show a moment of the following? "{}" Answer yes or no.'
DISTRIBUTIONS = {"fid": ("inception", features.inception_features), "fvd": ("i3d", features.i3d_features)}

Measures = dict[str, Measure]


def _first_rectangles(shot: Shot, masks: np.ndarray | None) -> np.ndarray:
    """(K, 4) around the subjects of frame 0, by their masks if there are any."""
    if masks is not None:
        pixels = [np.argwhere(masks[0] == number)[:, ::-1] for number in np.unique(masks[0]) if number]
        found = [np.stack([own.min(axis=0), own.max(axis=0) + 1]) for own in pixels]
    else:
        found = [np.clip(view.bounds, 0, shot.size) for view in next(box_views(shot))]
    if not (found := [corners for corners in found if (corners[1] > corners[0]).all()]):
        raise InputError("The first frame shows no subject.")
    return np.reshape(found, (-1, 4)).astype(float)


class Judge:
    def __init__(self, models: Models, wanted: Collection[str], solver: str) -> None:
        self._models, self._wanted, self._solver = models, wanted, solver
        self._lister = lru_cache(maxsize=64)(names_in)
        self._absent: dict[str, str] = {}
        self._moments = {key: (metrics.Moments(), metrics.Moments()) for key in DISTRIBUTIONS}
        self._problems: dict[str, str] = {}

    def fresh(self) -> "Judge":
        """For another set of videos, with the models that are loaded already."""
        return Judge(self._models, self._wanted, self._solver)

    def _model(self, name: str) -> Any:
        if name not in self._wanted:
            form = f"{name}=FILE" if name in features.SOURCES else name
            terms = ", which is non-commercial" if CATALOGUE[name].non_commercial else ""
            raise MissingModel(f"It needs {CATALOGUE[name].title}{terms}: --use {form}.")
        if name not in self._absent:
            try:
                return self._models[name]
            except MissingModel as error:
                self._absent[name] = str(error)
        raise MissingModel(self._absent[name])

    def measure(self, pair: Pair) -> tuple[Measures, CameraScore | None]:
        results, score = self._camera(pair)
        steps: dict[Callable[[Pair], Measures], tuple[str, ...]] = {
            self._masks: ("miou",),
            self._boxes: ("box_centre_error", "box_rotation_error"),
            self._cotracker: ("trajectory_error",),
            self._lucas_kanade: ("lucas_kanade_error",),
            self._flow: ("flow_error",),
            self._vqa: ("qwen_vqa_score",),
        }
        for step, keys in steps.items():
            try:
                results |= step(pair)
            except InputError as error:
                results |= dict.fromkeys(keys, Measure(note=str(error)))
        self._gather_features(pair)
        return results, score

    def _camera(self, pair: Pair) -> tuple[Measures, CameraScore | None]:
        try:
            moge = "moge" in self._wanted
            shot = pair.shot if pair.clip else pair.whole_shot  # the scorer says how it fits a lone shot to the video
            depth = None if moge else pair.first_depth()
            score = score_camera(pair.video, shot, depth, self._solver, self._models, moge)
        except InputError as error:
            return dict.fromkeys(("camera_translation_error", "camera_rotation_error"), Measure(note=str(error))), None
        by, unscaled = f"By {score.method}.", "Scale could not be measured: give the reference depth, or --use moge."
        if pair.clip and not pair.clip.info().metric:
            score, unscaled = replace(score, metric=False), "The reference's camera is not in metres."
        measured = partial(Measure, note=by, doubtful=int(score.verdict.doubtful))
        travel = measured(value=score.translation_error) if score.metric else Measure(note=unscaled)
        return {
            "camera_translation_error": travel,
            "camera_rotation_error": measured(value=score.rotation_error),
            "path_shape_error": measured(value=score.shape_error),
            "zoom_error": measured(value=score.zoom_error),
        }, score

    def _masks(self, pair: Pair) -> Measures:
        model, truth = self._model("sam2"), pair.true_masks()
        rectangles, note = _first_rectangles(pair.shot, truth), "By SAM2, against the reference's masks."
        if truth is None:
            truth, note = follow_masks(model, pair.reference, rectangles), "By SAM2 on both videos."
        return {"miou": Measure(value=metrics.mean_iou(follow_masks(model, pair.video, rectangles), truth), note=note)}

    def _boxes(self, pair: Pair) -> Measures:
        if not pair.shot.objects:
            raise InputError("The shot has no subjects.")
        if pair.video_path and (path := Sidecars(pair.video_path, self._lister).tokenhmr):
            saved, by = TokenHmrTracks(path), "TokenHMR"
            bodies = [saved.bodies(frame, pair.size) for frame in range(pair.shot.frames)]
        else:
            bodies, by = (
                list(find_bodies(self._model("mediapipe"), pair.video, len(pair.shot.objects))),
                "MediaPipe Pose",
            )
        errors = metrics.box_errors(replace(pair.shot, objects=tuple(torso_boxes(bodies, pair.shot))), pair.shot)
        note = f"Torsos by {by}."
        return {
            "box_centre_error": Measure(value=errors.centre, note=note),
            "box_rotation_error": Measure(value=errors.rotation, note=note),
        }

    def _cotracker(self, pair: Pair) -> Measures:
        model, steps = self._model("cotracker"), (np.arange(GRID) + 0.5) / GRID
        queries = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2) * pair.size
        truth, ours = (cotrack(model, video, queries, self._models.device) for video in (pair.reference, pair.video))
        return {
            "trajectory_error": Measure(value=metrics.trajectory_error(ours, truth, *pair.size), note="By CoTracker.")
        }

    def _lucas_kanade(self, pair: Pair) -> Measures:
        queries = (tracks.corners(tracks.working_grey(pair.reference[0]), GRID**2) + 0.5) * tracks.working_pixel(
            *pair.size
        )
        ours, truth = (tracks.track_points(video, queries) for video in (pair.video, pair.reference))
        note = "Eq. 8 over corners while both videos keep them; lost points make it read low."
        return {"lucas_kanade_error": Measure(value=metrics.trajectory_error(ours, truth, *pair.size), note=note)}

    def _flow(self, pair: Pair) -> Measures:
        """It is dense, so unlike tracks it cannot favour a take by losing that take's points."""
        moments = np.unique(np.linspace(0, len(pair.video) - 1, FLOW_SPANS + 1, dtype=int))
        method = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM)

        def flows(video: np.ndarray) -> np.ndarray:
            greys = [tracks.working_grey(frame) for frame in video[moments]]
            if min(greys[0].shape) < LEAST_FLOW_SIDE:
                raise InputError("The picture is too narrow for optical flow.")
            return np.stack([method.calc(*span, None) for span in pairwise(greys)])

        misses = np.linalg.norm(flows(pair.reference) - flows(pair.video), axis=-1)
        value = 100 * misses.sum(axis=0).mean() / np.hypot(*misses.shape[1:])
        return {"flow_error": Measure(value=float(value), note="By DIS optical flow, summed over the clip.")}

    def _vqa(self, pair: Pair) -> Measures:
        model = self._model("qwen")
        if not pair.caption:
            raise InputError("The clip has no caption.")
        chances = [
            model.agreement(frame[None], QUESTION.format(pair.caption)) for frame in sampled(pair.video, VQA_FRAMES)
        ]
        name = Path(self._models.weights("qwen")).name
        measure = Measure(value=float(np.mean(chances)), note=f"By {name}.")
        if model.family.startswith("qwen"):
            return {"qwen_vqa_score": measure}
        return {"qwen_vqa_score": Measure(note=f"{name} is not a Qwen model."), "other_vqa_score": measure}

    def _gather_features(self, pair: Pair) -> None:
        for key, (name, extract) in DISTRIBUTIONS.items():
            try:
                model = self._model(name)
                rows = [extract(model, video, self._models.device) for video in (pair.reference, pair.video)]
            except InputError as error:
                self._problems[key] = str(error)
                continue
            for moments, own in zip(self._moments[key], rows, strict=True):
                moments.add(own)

    def distances(self) -> Measures:
        """FID and FVD, of all the pairs so far."""
        results = {}
        for key, (truth, ours) in self._moments.items():
            if ours.count < 2:
                results[key] = Measure(note=self._problems.get(key, "It needs 2 clips or more."))
            else:
                note = f"Of {ours.count} samples; compare only with as many."
                results[key] = Measure(value=metrics.frechet_distance(ours, truth), note=note)
        return results
