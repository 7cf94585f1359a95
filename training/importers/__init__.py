"""Published data sets, from their own layouts. A new one is a file with `recordings` and `LAYOUT`, and a line here."""

from pathlib import Path

from gtl_core import InputError

from ..label.recordings import Item
from ..label.settings import LabelSettings
from . import bedlam, dynpose, multicam, realestate
from .download import Download

IMPORTERS = {
    "multicam": multicam,
    "bedlam": bedlam,
    "bedlam2": bedlam,
    "dynpose": dynpose,
    "realestate10k": realestate,
}


def find_recordings(kind: str, folder: Path, videos: Path | None, settings: LabelSettings) -> list[Item]:
    for path in (folder, videos or folder):
        if not path.is_dir():
            raise InputError(f"There is no folder at {path}. Check the path.")
    found = list(IMPORTERS[kind].recordings(Download(folder.absolute(), (videos or folder).absolute(), settings)))
    if not found:
        raise InputError(f"{folder} holds no {kind} cameras. The layout is {IMPORTERS[kind].LAYOUT}.")
    return found
