"""A whole trial: every standard shot through every route that is ready, with the report kept up to date."""

import io
import logging
from collections.abc import Sequence
from itertools import product
from pathlib import Path

import numpy as np
from PIL import Image

from gtl_core import InputError

from .client import Client
from .report import DID_NOT_RUN, ScoredTake, TrialReport, TrialSettings, read_report, write_report
from .routes import Candidate
from .shots import SHOTS
from .takes import film

log = logging.getLogger(__name__)


def describe_system(client: Client) -> dict[str, str]:
    """Versions and hardware alone: ComfyUI also tells its command line, which holds paths."""
    stats = client.get("/system_stats")
    system, device = stats["system"], stats["devices"][0]
    return {
        "ComfyUI": system["comfyui_version"],
        "PyTorch": system["pytorch_version"],
        "System": system["os"],
        "Device": f"{device['name']}, {device['vram_total'] / 2**30:.0f} GB",
    }


def run_trial(
    client: Client,
    routes: Sequence[Candidate],
    shots: Sequence[str],
    photo: np.ndarray,
    settings: TrialSettings,
    folder: Path,
) -> TrialReport:
    """Takes that an earlier trial filmed into this folder are kept, so that a stopped one can be started again."""
    system = describe_system(client)
    takes = {(take.route, take.shot): take for take in _earlier_takes(folder, settings, system)}
    not_tried = {route.name: sorted(route.lacking) for route in routes if route.lacking}
    descriptions = {name: shot.description for name, shot in SHOTS.items()}

    def written() -> TrialReport:
        report = TrialReport(system=system, settings=settings, takes=list(takes.values()), not_tried=not_tried)
        write_report(report, folder, descriptions)
        return report

    report = written()
    uploaded = client.upload(f"gtl-trial-{settings.photo[:12]}.png", _as_png(photo))
    for route, shot in product([route for route in routes if not route.lacking], shots):
        take = takes.get((route.name, shot))
        if take is None or take.grade == DID_NOT_RUN or set(take.files) != route.files:
            log.info("Filming %s through %s", shot, route.name)
            take = takes[route.name, shot] = film(client, route, shot, uploaded, settings, folder)
            report = written()
        log.info("%s, %s: %s. %s", route.name, shot, take.grade, take.message)
    return report


def _earlier_takes(folder: Path, settings: TrialSettings, system: dict[str, str]) -> list[ScoredTake]:
    earlier = read_report(folder)
    if earlier is None or not earlier.takes:
        return []
    if (earlier.settings, earlier.system) != (settings, system):
        raise InputError(f"{folder} holds a trial with other settings, or from another system. Choose another folder.")
    return earlier.takes


def _as_png(photo: np.ndarray) -> bytes:
    """The pixels alone, without the place and camera that a photo's file may name."""
    file = io.BytesIO()
    Image.fromarray(photo).save(file, "PNG")
    return file.getvalue()
