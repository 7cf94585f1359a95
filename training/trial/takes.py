"""Films one standard shot through one route, and keeps what came of it."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from PIL import Image

from gtl_core import Shot, load_shot, metrics
from gtl_core.formats.footage import Footage
from gtl_core.formats.video import video_frames, write_video

from .client import Client, FinishedRun
from .report import DID_NOT_RUN, NOT_JUDGED, Errors, ScoredTake, TrialSettings
from .routes import Candidate
from .shots import PLOT, READINGS, SCORE, SHOT, SHOTS, TAKE, trial_graph


def film(
    client: Client, route: Candidate, shot_name: str, photo: str, settings: TrialSettings, folder: Path
) -> ScoredTake:
    stem = f"{route.name}-{shot_name}"
    run = client.run(trial_graph(route.graph, SHOTS[shot_name], photo, f"gtl/trial/{stem}", settings).nodes)
    found: dict[str, Any] = {"route": route.name, "shot": shot_name, "files": sorted(route.files)}
    found |= {"seconds": run.seconds, "message": run.error or "", **_notes(run)}
    if TAKE not in run.outputs or (run.error and run.failed_node != SCORE):
        return ScoredTake(**found, grade=DID_NOT_RUN)

    found["video"] = f"{stem}.mp4"
    _keep_video(client, run, folder / found["video"])
    if run.error:
        return ScoredTake(**found, grade=NOT_JUDGED)

    found["plot"] = f"{stem}.png"
    with Image.open(io.BytesIO(client.download(run.outputs[PLOT]["images"][0]))) as plot:
        plot.save(folder / found["plot"])  # without the graph that ComfyUI writes into its pictures
    rotation, translation, verdict, obeyed = (run.outputs[name]["text"][0] for name in READINGS)
    grade, _, found["message"] = verdict.partition(". ")
    errors = Errors(rotation=float(rotation), translation=float(translation) if float(translation) >= 0 else None)
    found |= {"errors": errors, "errors_of_still_camera": _errors_of_still_camera(_filmed_shot(client, run))}
    return ScoredTake(**found, grade=grade.rstrip("."), obeyed=obeyed == "True")


def _errors_of_still_camera(shot: Shot) -> Errors:
    """What a model that ignored the shot would score."""
    asked = shot.camera_to_world
    still = np.broadcast_to(asked[0], asked.shape)
    return Errors(
        rotation=metrics.camera_rotation_error(still, asked), translation=metrics.camera_translation_error(still, asked)
    )


def _notes(run: FinishedRun) -> dict[str, list[str]]:
    """What the pack's nodes said, including what they learned while a sampler ran."""
    shown = [
        part for key, output in run.outputs.items() if key != SHOT for part in (output, *output.get("gtl_late", ()))
    ]
    notes, warnings = (
        dict.fromkeys(note for part in shown for note in part.get(key, ())) for key in ("gtl_notes", "gtl_warnings")
    )
    return {"notes": [note for note in notes if note not in warnings], "warnings": list(warnings)}


def _keep_video(client: Client, run: FinishedRun, path: Path) -> None:
    """Encoded again, since ComfyUI writes the whole graph into its videos."""
    with TemporaryDirectory() as scratch:
        (video := Path(scratch, "take.mp4")).write_bytes(client.download(run.outputs[TAKE]["images"][0]))
        write_video(video_frames(video), path, Footage(video).fps)


def _filmed_shot(client: Client, run: FinishedRun) -> Shot:
    with TemporaryDirectory() as scratch:
        (file := Path(scratch, "shot.json")).write_bytes(client.download(run.outputs[SHOT]["gtl_files"][0]))
        return load_shot(file)
