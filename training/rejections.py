"""The clips that a person has rejected: a text file in the data set, with a folder's path on each line."""

import logging
import os
from functools import lru_cache
from pathlib import Path, PurePosixPath

from gtl_core.files import read_text

REJECTED = "rejected-clips.txt"

log = logging.getLogger(__name__)


def read_rejections(folder: Path) -> list[str]:
    """The paths in this folder's list, relative to it and with forward slashes."""
    path = folder / REJECTED
    lines = read_text(path).splitlines() if path.is_file() else []
    names = (line.strip().strip('"').replace("\\", "/") for line in lines)
    return [PurePosixPath(name).as_posix() for name in names if name]


@lru_cache(maxsize=16)
def _listed(folder: Path, size: int, modified: int) -> frozenset[str]:
    """The file's size and time are only part of the cache's key, so that an edited list is read again."""
    names = read_rejections(folder)
    if unknown := [name for name in names if not os.path.exists(folder / name)]:  # noqa: PTH110 - it never raises
        log.warning(
            '%s lists folders that are not there (%d, such as "%s"). Give each as its path from %s.',
            REJECTED,
            len(unknown),
            unknown[0],
            folder,
        )
    return frozenset(name.casefold() for name in names)


def is_rejected(clip_folder: Path) -> bool:
    """Whether a list in any folder above names the clip, or a folder that holds it. Letter case does not matter."""
    clip_folder = clip_folder.absolute()
    for above in clip_folder.parents:
        try:
            status = (above / REJECTED).stat()
        except OSError:
            continue
        listed = _listed(above, status.st_size, status.st_mtime_ns)
        relative = clip_folder.relative_to(above)
        if any(path.as_posix().casefold() in listed for path in (relative, *relative.parents)):
            return True
    return False
