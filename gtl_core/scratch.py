"""The system's folder for temporary files, which is often on a small disk."""

import errno
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import InputError

FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def writing_scratch(what: str) -> Iterator[None]:
    """Around writing to a temporary file, and to no other. The system's own error would not name the folder."""
    try:
        yield
    except OSError as error:
        if error.errno in FULL:
            raise InputError(
                f"The temporary folder {tempfile.gettempdir()} has no room for {what} ({error.strerror}). "
                "Free some space there, or set the environment variable TMPDIR to a folder on a larger disk."
            ) from None
        raise


@contextmanager
def scratch_folder(what: str) -> Iterator[Path]:
    with writing_scratch(what), tempfile.TemporaryDirectory(prefix="gtl-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)
