"""The files that come with a piece of footage."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path

from gtl_core import InputError
from gtl_core.files import read_text
from gtl_core.formats.footage import MAP_KINDS, PICTURE_SUFFIXES, Footage, files_in, kind_of
from gtl_core.formats.maps import Maps

ARRAY_SUFFIXES = (".npz", ".npy")
MAP_SUFFIXES = (*PICTURE_SUFFIXES, ".npy", ".exr")  # of one frame

Lister = Callable[[Path], Mapping[str, str]]


def names_in(folder: Path) -> dict[str, str]:
    """By their case-folded forms. A run over many videos should cache this."""
    return {name.casefold(): name for name in os.listdir(folder)}  # noqa: PTH208 - names are faster than paths


class Sidecars:
    """For walk.mp4: walk.txt, walk.depth.npz or the folder walk.depth, the same for masks, and walk.tokenhmr.pkl."""

    def __init__(self, footage: Path, lister: Lister = names_in, camera_file: Path | None = None) -> None:
        """`camera_file` is a data set's, if it could be mistaken for a caption."""
        self._footage = footage
        self._stem = footage.name if footage.is_dir() else footage.stem
        self._beside = lister(footage.parent)
        self._camera_file = camera_file

    def _first(self, *names: str) -> Path | None:
        found = (self._beside.get(name.casefold()) for name in names)
        return next((self._footage.parent / name for name in found if name), None)

    @property
    def caption_file(self) -> Path | None:
        path = self._first(f"{self._stem}.txt", f"{self._footage.name}.txt")
        return None if path == self._camera_file else path

    def caption(self) -> str:
        return " ".join(read_text(path).split()) if (path := self.caption_file) else ""

    @property
    def tokenhmr(self) -> Path | None:
        names = (f"{self._stem}.tokenhmr.pkl", f"demo_{self._stem}.pkl")  # the second is TokenHMR's own name for it
        return self._first(*names)

    def _map_path(self, kind: str) -> Path | None:
        return self._first(*(f"{self._stem}.{kind}{suffix}" for suffix in (*ARRAY_SUFFIXES, "")))

    def kinds(self) -> tuple[str, ...]:
        """What lies beside the footage, or among its pictures, that decides its cameras and boxes."""
        paths = {kind: self._map_path(kind) for kind in MAP_KINDS} | {"TokenHMR's tracks": self.tokenhmr}
        inside = {kind_of(path) for path in files_in(self._footage, MAP_SUFFIXES)} if self._footage.is_dir() else ()
        return tuple(kind for kind, path in paths.items() if path or kind in inside)

    def maps(self, kind: str) -> Maps | None:
        if path := self._map_path(kind):
            return Maps(kind, files_in(path, MAP_SUFFIXES) if path.is_dir() else [path], path.is_file())
        if self._footage.is_dir():
            files = [path for path in files_in(self._footage, MAP_SUFFIXES) if kind_of(path) == kind]
            if files and len(files) != (frames := len(Footage(self._footage).pictures)):
                raise InputError(
                    f"{self._stem} has {frames} pictures but {len(files)} maps of {kind}. Give one for each."
                )
            return Maps(kind, files, False) if files else None
        return None
