"""A piece of footage and the files that come with it."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from gtl_core import InputError
from gtl_core.formats.footage import MAP_KINDS, PICTURE_SUFFIXES, VIDEO_SUFFIXES, Footage, files_in, kind_of
from gtl_core.formats.maps import Maps
from gtl_core.perception.cameras.solve import Solve

from .excerpts import Excerpt
from .settings import Settings

ARRAY_SUFFIXES = (".npz", ".npy")
FEWEST_PICTURES = 2


@dataclass(frozen=True)
class Opened:
    footage: Footage
    camera: Callable[[Excerpt], Solve] | None = None  # where a data set states it
    camera_file: Path | None = None  # given if it could be mistaken for a caption


@dataclass(frozen=True)
class Recording:
    """Listed cheaply; its files are read only when its turn comes, so that a bad one stops nothing else."""

    name: str  # a relative path, under which its clips go
    open: Callable[[], Opened]


class Sidecars:
    """For walk.mp4: walk.txt, walk.depth.npz or the folder walk.depth, the same for masks, and walk.tokenhmr.pkl."""

    def __init__(self, footage: Path) -> None:
        self._footage, self._stem = footage, footage.name if footage.is_dir() else footage.stem
        self._beside = {name.casefold(): name for name in os.listdir(footage.parent)}  # noqa: PTH208 - names are faster

    def _first(self, *names: str) -> Path | None:
        found = (self._beside.get(name.casefold()) for name in names)
        return next((self._footage.parent / name for name in found if name), None)

    @property
    def caption(self) -> Path | None:
        return self._first(f"{self._stem}.txt", f"{self._footage.name}.txt")

    @property
    def tokenhmr(self) -> Path | None:
        names = (f"{self._stem}.tokenhmr.pkl", f"demo_{self._stem}.pkl")  # the second is TokenHMR's own name for it
        return self._first(*names)

    def maps(self, kind: str) -> Maps | None:
        if path := self._first(*(f"{self._stem}.{kind}{suffix}" for suffix in (*ARRAY_SUFFIXES, ""))):
            return Maps(kind, files_in(path, (*PICTURE_SUFFIXES, ".npy")) if path.is_dir() else [path], path.is_file())
        if self._footage.is_dir():
            files = [path for path in files_in(self._footage, (*PICTURE_SUFFIXES, ".npy")) if kind_of(path) == kind]
            if files and len(files) != (frames := len(Footage(self._footage).pictures)):
                raise InputError(
                    f"{self._stem} has {frames} pictures but {len(files)} maps of {kind}. Give one for each."
                )
            return Maps(kind, files, False) if files else None
        return None


def _footage_in(folder: Path, output: Path) -> Iterator[Path]:
    videos = [path for path in files_in(folder, VIDEO_SUFFIXES) if path.is_file()]
    yield from videos
    if not videos and len(Footage(folder).pictures) >= FEWEST_PICTURES:
        yield folder
    for inner in sorted(path for path in folder.iterdir() if path.is_dir() and not path.is_symlink()):
        if not (inner.name.startswith(".") or inner.suffix.lower()[1:] in MAP_KINDS or inner.resolve() == output):
            yield from _footage_in(inner, output)


def find_recordings(source: Path, output: Path, settings: Settings) -> list[Recording]:
    """`source` is a video, a folder of pictures, or a folder with either at any depth."""
    if not source.exists():
        raise InputError(f"There is nothing at {source}. Give a video, or a folder of them.")
    source = Path(os.path.abspath(source))  # noqa: PTH100 - `resolve` would follow a link away from its sidecars
    if source.resolve() == output.resolve():
        raise InputError(f"{source} is both the footage and the output. Give --out another folder.")
    paths = [source] if source.is_file() else list(_footage_in(source, output.resolve()))
    if not paths:
        raise InputError(f"There are no videos or pictures in {source}. Videos end in {', '.join(VIDEO_SUFFIXES)}.")
    places = [Path(path.name) if path == source else path.relative_to(source) for path in paths]
    stems = [place.with_suffix("") if path.is_file() else place for path, place in zip(paths, places, strict=True)]
    counts = Counter(str(stem).casefold() for stem in stems)

    def recording(path: Path, place: Path, stem: Path) -> Recording:
        name = stem if counts[str(stem).casefold()] == 1 else place
        return Recording(name.as_posix(), lambda: Opened(Footage(path, settings.source_fps)))

    return list(map(recording, paths, places, stems))
