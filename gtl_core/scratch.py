"""The system's folder for temporary files, which is often on a small disk."""

import errno
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import InputError
from .memory import GB

FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
REMEDY = "Free some space there, or set the environment variable TMPDIR to a folder on a larger disk."


def _no_room(what: str, cause: str) -> InputError:
    return InputError(f"The temporary folder {tempfile.gettempdir()} has no room for {what} ({cause}). {REMEDY}")


def check_room(needed: int, what: str) -> None:
    """`needed` is in bytes."""
    if needed > (free := shutil.disk_usage(tempfile.gettempdir()).free):
        raise _no_room(what, f"{needed / GB:,.2f} GB are needed, and {free / GB:,.2f} GB are free")


@contextmanager
def writing_scratch(what: str) -> Iterator[None]:
    """Around writing to a temporary file, and to no other. The system's own error would not name the folder."""
    try:
        yield
    except OSError as error:
        if error.errno in FULL:
            raise _no_room(what, str(error.strerror)) from None
        raise


@contextmanager
def scratch_folder(what: str) -> Iterator[Path]:
    with writing_scratch(what), tempfile.TemporaryDirectory(prefix="gtl-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)
