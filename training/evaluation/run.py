"""The loop over pairs, one in memory at a time, and the means over them."""

import logging
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image
from tqdm import tqdm

from gtl_core import InputError
from gtl_core.files import replacing_set, sparing
from gtl_core.formats.video import write_video
from gtl_core.perception.overlay import overlay_frames
from gtl_core.scoring.plot import plot_paths

from ..names import printable
from .comparison import duel, sentence
from .measures import Judge, Measures
from .pairs import BASELINES, Pair, baseline_folder, find_pairs, video_for
from .report import JSON, PAGE, PAPER, TITLES, Baseline, CameraVerdict, ClipResult, Measure, Report

log = logging.getLogger(__name__)


class Rival:
    """A baseline's takes, scored as each of the report's own comes up."""

    def __init__(self, title: str, folder: Path, judge: Judge) -> None:
        self.title, self._folder, self._judge = title, folder, judge
        self._measures: list[Measures] = []
        self.duels: list[int] = []

    def meet(self, own: Pair, measures: Measures) -> np.ndarray | None:
        """Its take of the same shot, if it has one that can be compared."""
        if (path := video_for(self._folder, own.name)) is None:
            return None
        try:
            if (pair := replace(own, video_path=path)).video.shape != own.video.shape:
                raise InputError("The two differ in size or length.")
            self._measures.append(self._judge.measure(pair)[0])
        except InputError as error:
            log.info("%s is not compared with %s: %s", own.name, self.title, error)
            return None
        self.duels.append(duel(measures, self._measures[-1]))
        return pair.video

    def result(self) -> Baseline:
        means, duels = _means(self._measures, self._judge, 0), self.duels
        return Baseline(title=self.title, metrics=means, clips=len(duels), wins=duels.count(1), losses=duels.count(-1))


def _judged(pair: Pair, judge: Judge, rivals: Sequence[Rival], folder: Path, stem: str) -> ClipResult:
    shot, caption = pair.shot, pair.caption
    left = pair.reference if pair.has_reference else overlay_frames(pair.video, shot)
    measures, score = judge.measure(pair)
    beside = {rival.title: take for rival in rivals if (take := rival.meet(pair, measures)) is not None}
    # One file keeps them in step. An odd height would need a pixel format that browsers do not play.
    panels = zip(left, pair.video, *beside.values(), strict=True)
    write_video((np.hstack(frames)[: shot.height // 2 * 2] for frames in panels), folder / f"{stem}.mp4", shot.fps)
    if score:
        Image.fromarray(plot_paths(score)).save(folder / f"{stem}.png")
    return ClipResult(
        name=printable(pair.name),
        caption=caption,
        has_reference=pair.has_reference,
        metrics=measures,
        notes=tuple(map(str, score.notes)) if score else (measures["camera_rotation_error"].note,),
        video=f"{stem}.mp4",
        plot=f"{stem}.png" if score else None,
        verdict=CameraVerdict.of(score) if score else None,
        beside=tuple(beside),
    )


def _mean(measures: Sequence[Measure], clips: int, skipped: int) -> Measure:
    """It says how many clips it is of, since those that could not be measured are often the worst."""
    if not (values := [measure.value for measure in measures if measure.value is not None]):
        return Measure(note=Counter(measure.note for measure in measures).most_common(1)[0][0])
    notes = dict.fromkeys(measure.note for measure in measures if measure.value is not None)
    count = f"Mean of {len(values)} of {clips} clips" + (f", with {skipped} more skipped." if skipped else ".")
    doubtful = sum(measure.doubtful for measure in measures)
    note = " ".join([count, *[f"Doubtful: {doubtful}."] * bool(doubtful), *notes])
    return Measure(value=float(np.mean(values)), note=note, clips=len(values), doubtful=doubtful)


def _means(clips: Sequence[Measures], judge: Judge, skipped: int) -> Measures:
    by_key = {key: [clip[key] for clip in clips if key in clip] for key in TITLES}
    means = {key: _mean(measures, len(clips), skipped) for key, measures in by_key.items() if measures}
    means |= judge.distances()
    return {key: means[key] for key in TITLES if key in means and (key in PAPER or means[key].value is not None)}


def evaluate(generated: Path, reference: Path, judge: Judge, folder: Path) -> Report:
    """The report and its videos take the place of an earlier one's together."""
    pairs = find_pairs(generated, reference)
    numbered = [path for path in folder.glob("clips/*") if re.fullmatch(r"\d{5,}\.(mp4|png)", path.name)]
    inputs = [path for pair in pairs for path in (pair.video_path, pair.shot_path) if path]
    with sparing(inputs), replacing_set(folder, [folder / JSON, folder / PAGE, *numbered]) as new:
        rivals = [Rival(title, baseline_folder(generated, name), judge.fresh()) for name, title in BASELINES.items()]
        report = _report_on(pairs, judge, rivals, new)
        report.write(new)
    return report


def _report_on(pairs: Sequence[Pair], judge: Judge, rivals: Sequence[Rival], folder: Path) -> Report:
    clips, skipped = [], {}
    for index, pair in enumerate(tqdm(pairs, "Scoring", unit="clip", disable=None)):
        try:
            # A copy, whose videos are then freed.
            clips.append(_judged(replace(pair), judge, rivals, folder, f"clips/{index:05d}"))
        except InputError as error:
            skipped[printable(pair.name)] = printable(error)
            log.info("Skipped %s: %s", pair.name, error)
    if not clips:
        raise InputError(f"No video could be scored. {next(iter(skipped.values()))}")
    means = _means([clip.metrics for clip in clips], judge, len(skipped))
    met = tuple(rival.result() for rival in rivals if rival.duels)
    return Report(metrics=means, clips=tuple(clips), skipped=skipped, baselines=met, comparison=sentence(met))
