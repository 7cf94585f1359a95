"""Reading people's text files, and writing without ever leaving half a file."""

import re
import shutil
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from . import limits
from .errors import InputError

# What `replacing` leaves if its process is killed. The second form is version 0.1's.
PARTIAL_NAME = re.compile(r"\.gtl-[0-9a-f]{16}\.partial|\..+\.\d+\.partial\.\w+")


def read_text(path: Path) -> str:
    limits.check_file(path)
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path.name} is not UTF-8 text (see byte {error.start}). Save it as UTF-8.") from None


@contextmanager
def replacing(path: Path, keep_as: Path | None = None) -> Iterator[Path]:
    """Yields a path to write to. It takes `path`'s place if the block succeeds, and the old file goes to `keep_as`.

    It lies in a folder of its own, which also catches a library's temporary files. The folder's name is random, since
    machines that share a disk can share process ids too.
    """
    folder = path.parent / f".gtl-{uuid.uuid4().hex[-16:]}.partial"
    folder.mkdir(parents=True)
    partial = folder / path.name
    try:
        yield partial
        if keep_as is not None and path.exists():
            path.replace(keep_as)
        partial.replace(path)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def clear_partials(folder: Path, older_than: float = 0) -> None:
    """Removes what killed writers left in the folder, and nothing else. `older_than`, in seconds, spares live ones."""
    for path in folder.glob(".*.partial*"):
        with suppress(FileNotFoundError):  # its writer has just finished, or another process has removed it
            if not PARTIAL_NAME.fullmatch(path.name) or (
                older_than and time.time() - path.stat().st_mtime < older_than
            ):
                continue
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
