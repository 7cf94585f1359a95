"""A hash of a clip's files, which stays the same when they are moved or copied."""

import hashlib
import os
from functools import cache
from pathlib import Path

from gtl_core.digest import digest

from ..clips import CAPTION, SHOT, VIDEO, Clip

TRAINED_ON = (VIDEO, SHOT, CAPTION, "depth.npz")
END_BYTES = 2**16


def content_hash(clip: Clip) -> str:
    files = {entry.name: entry for entry in os.scandir(clip.folder)} if clip.folder.is_dir() else {}
    stats = {name: files[name].stat() for name in TRAINED_ON if name in files}
    return digest(
        [[name, _file_hash(files[name].path, stat.st_size, stat.st_mtime_ns)] for name, stat in stats.items()]
    )


def file_hash(path: Path) -> str:
    stat = path.stat()
    return _file_hash(str(path), stat.st_size, stat.st_mtime_ns)


@cache
def _file_hash(path: str, size: int, modified: int) -> str:
    """Text is read whole. Of a video or an archive only the two ends are, or a start would read the whole data set.

    One end of an MP4 lists the size of each frame, and the end of an .npz has its checksum.
    """
    with Path(path).open("rb") as file:
        if size <= 2 * END_BYTES or path.endswith((SHOT, CAPTION)):
            content = file.read()
        else:
            content = file.read(END_BYTES)
            file.seek(-END_BYTES, os.SEEK_END)
            content += file.read()
    return f"{size}:{hashlib.sha256(content).hexdigest()}"
