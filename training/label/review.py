"""One page on which to look over a data set's labels."""

from pathlib import Path

import numpy as np

from gtl_core import InputError, Shot
from gtl_core.geometry import poses
from gtl_core.scoring.score import reach

from ..clips import Clip
from ..pages import write_page
from .ledger import Ledger

OVERLAY, REVIEW = "overlay.mp4", "review.html"


def _facts(shot: Shot, metric: bool) -> list[str]:
    turns = poses.relative_to_first(shot.camera_to_world)[:, :3, :3]
    turn = np.degrees(np.arccos(np.clip((np.trace(turns, axis1=1, axis2=2).min() - 1) / 2, -1, 1)))
    lens = f"{shot.focal_length[0]:.0f}" + (f" to {shot.focal_length[-1]:.0f}" if shot.has_zoom else "")
    return [
        f"{shot.width}×{shot.height}, {shot.frames} frames at {shot.fps:.4g} fps",
        f"{lens} mm",
        f"moves {reach(shot):.2f} m" if metric else "moves an unknown distance",
        f"turns {turn:.0f}°",
        *(box.name for box in shot.objects),
    ]


def _card(output: Path, name: str) -> dict[str, object]:
    clip = Clip(output / name)
    try:
        info = clip.info()
        return {"name": name, "info": info, "facts": _facts(clip.shot(), info.metric), "caption": clip.caption()}
    except InputError as error:
        return {"name": name, "problem": str(error)}


def write_review(ledger: Ledger) -> None:
    """Clips that a person has deleted are left out."""
    outcomes = ledger.outcomes()
    cards = [
        _card(ledger.output, name) for outcome in outcomes for name in outcome.clips if (ledger.output / name).is_dir()
    ]
    skipped = [(outcome.recording, skip) for outcome in outcomes for skip in outcome.skipped]
    write_page("review.html", ledger.output / REVIEW, cards=cards, skipped=skipped, overlay=OVERLAY)
