"""The pieces of footage in a folder."""

import logging
import os
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from gtl_core import InputError
from gtl_core.formats.footage import MAP_KINDS, VIDEO_SUFFIXES, Footage, files_in
from gtl_core.perception.cameras.solve import Solve

from ..names import printable
from .excerpts import Excerpt
from .settings import LabelSettings
from .sidecars import ARRAY_SUFFIXES, MAP_SUFFIXES

FEWEST_PICTURES = 2
KNOWN_SUFFIXES = (*VIDEO_SUFFIXES, *MAP_SUFFIXES, *ARRAY_SUFFIXES, ".txt", ".pkl", "")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Opened:
    footage: Footage
    camera: Callable[[Excerpt], Solve] | None = None  # where a data set states it
    camera_file: Path | None = None  # given if it could be mistaken for a caption


@dataclass(frozen=True)
class Item:
    """Listed cheaply; its files are read only when its turn comes, so that a bad one stops nothing else."""

    name: str  # a relative path, under which its clips go
    open: Callable[[], Opened]
    other_names: tuple[str, ...] = ()  # that it may have had in an earlier run, beside other files


def _footage_in(folder: Path, visited: set[Path], passed_over: Counter[str]) -> Iterator[Path]:
    """Counts in `passed_over` the suffixes of files that are neither footage nor sidecars."""
    visited.add(folder.resolve())  # links are followed, and may lead in a circle
    entries = [entry for entry in os.scandir(folder) if not entry.name.startswith(".")]
    suffixes = (Path(entry.name).suffix.lower() for entry in entries if entry.is_file())
    passed_over.update(suffix for suffix in suffixes if suffix not in KNOWN_SUFFIXES)
    # A link that leads nowhere is listed too, so that it is skipped with a reason.
    videos = [path for path in files_in(folder, VIDEO_SUFFIXES) if path.is_file() or not path.exists()]
    yield from videos
    if not videos and len(Footage(folder).pictures) >= FEWEST_PICTURES:
        yield folder
    for inner in sorted(
        (Path(entry) for entry in entries if entry.is_dir()), key=lambda path: (path.is_symlink(), path)
    ):
        if inner.suffix.lower()[1:] not in MAP_KINDS and inner.resolve() not in visited:
            yield from _footage_in(inner, visited, passed_over)


def find_recordings(source: Path, output: Path, settings: LabelSettings) -> list[Item]:
    """`source` is a video, a folder of pictures, or a folder with either at any depth."""
    if not source.exists():
        raise InputError(f"There is nothing at {source}. Give a video, or a folder of them.")
    source = Path(os.path.abspath(source))  # noqa: PTH100 - `resolve` would follow a link away from its sidecars
    if source.resolve() == output.resolve():
        raise InputError(f"{source} is both the footage and the output. Give --out another folder.")
    passed_over = Counter[str]()
    paths = (
        [source]
        if source.is_file()
        else list(_footage_in(source, {output.resolve(), *source.resolve().parents}, passed_over))
    )
    if passed_over:
        kinds = ", ".join(f"{count} {printable(suffix)}" for suffix, count in passed_over.most_common())
        log.info("Passed over files of kinds that are not read: %s. Convert any that are video to MP4.", kinds)
    if not paths:
        raise InputError(f"There are no videos or pictures in {source}. Videos end in {', '.join(VIDEO_SUFFIXES)}.")
    places = [Path(path.name) if path == source else path.relative_to(source) for path in paths]
    stems = [place if path.is_dir() else place.with_suffix("") for path, place in zip(paths, places, strict=True)]
    counts = Counter(str(stem).casefold() for stem in stems)

    def recording(path: Path, place: Path, stem: Path) -> Item:
        name, other = (stem, place) if counts[str(stem).casefold()] == 1 else (place, stem)
        return Item(name.as_posix(), lambda: Opened(Footage(path, settings.source_fps)), (other.as_posix(),))

    return list(map(recording, paths, places, stems))
