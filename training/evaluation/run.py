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
from .measures import Judge
from .pairs import Pair
from .report import JSON, PAGE, PAPER, TITLES, CameraVerdict, ClipResult, Measure, Report

log = logging.getLogger(__name__)


def _judged(pair: Pair, judge: Judge, folder: Path, stem: str) -> ClipResult:
    shot, caption = pair.shot, pair.caption
    left = pair.reference if pair.has_reference else overlay_frames(pair.video, shot)
    measures, score = judge.measure(pair)
    # One file keeps the two in step. An odd height would need a pixel format that browsers do not play.
    both = (np.hstack(frames)[: shot.height // 2 * 2] for frames in zip(left, pair.video, strict=True))
    write_video(both, folder / f"{stem}.mp4", shot.fps)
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
    )


def _mean(measures: Sequence[Measure], clips: int, skipped: int) -> Measure:
    """It says how many clips it is of, since those that could not be measured are often the worst."""
    if not (values := [measure.value for measure in measures if measure.value is not None]):
        return Measure(note=Counter(measure.note for measure in measures).most_common(1)[0][0])
    notes = dict.fromkeys(measure.note for measure in measures if measure.value is not None)
    count = f"Mean of {len(values)} of {clips} clips" + (f", with {skipped} more skipped." if skipped else ".")
    return Measure(value=float(np.mean(values)), note=" ".join([count, *notes]))


def evaluate(pairs: Sequence[Pair], judge: Judge, folder: Path) -> Report:
    """The report and its videos take the place of an earlier one's together."""
    numbered = [path for path in folder.glob("clips/*") if re.fullmatch(r"\d{5,}\.(mp4|png)", path.name)]
    inputs = [path for pair in pairs for path in (pair.video_path, pair.shot_path) if path]
    with sparing(inputs), replacing_set(folder, [folder / JSON, folder / PAGE, *numbered]) as new:
        report = _report_on(pairs, judge, new)
        report.write(new)
    return report


def _report_on(pairs: Sequence[Pair], judge: Judge, folder: Path) -> Report:
    clips, skipped = [], {}
    for index, pair in enumerate(tqdm(pairs, "Scoring", unit="clip", disable=None)):
        try:
            # A copy, whose videos are then freed.
            clips.append(_judged(replace(pair), judge, folder, f"clips/{index:05d}"))
        except InputError as error:
            skipped[printable(pair.name)] = printable(error)
            log.info("Skipped %s: %s", pair.name, error)
    if not clips:
        raise InputError(f"No video could be scored. {next(iter(skipped.values()))}")
    by_key = {key: [clip.metrics[key] for clip in clips if key in clip.metrics] for key in TITLES}
    means = {key: _mean(measures, len(clips), len(skipped)) for key, measures in by_key.items() if measures}
    means |= judge.distances()
    shown = {key: means[key] for key in TITLES if key in means and (key in PAPER or means[key].value is not None)}
    return Report(metrics=shown, clips=tuple(clips), skipped=skipped)
