"""Reading people's text files, and writing without leaving half a file or half a set of files, or harming an input."""

import re
import shutil
import time
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from . import limits
from .errors import InputError

# A writer's own folder, or a checkpoint that was being written beside its place.
PARTIAL_NAME = re.compile(r"\.gtl-[0-9a-f]{16}\.partial|\..+\.\d+\.partial\.\w+")
# In a writer's folder. The old files gather in LEAVING, which becomes LEFT once it has them all.
LOCK, NEW, LEAVING, LEFT = "lock", "new", "leaving", "left"

_inputs: list[dict[object, Path]] = []  # by identity, for each `sparing` block that is open


def read_text(path: Path) -> str:
    limits.check_file(path)
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path.name} is not UTF-8 text (see byte {error.start}). Save it as UTF-8.") from None


def _identity(path: Path) -> object:
    """The same for every name of a file or folder. Some network drives number none of their files."""
    status = path.stat()
    return (status.st_dev, status.st_ino) if status.st_ino else path.resolve()


@contextmanager
def sparing(inputs: Iterable[Path]) -> Iterator[None]:
    """Inside the block, nothing here replaces or removes these files, or what these folders hold."""
    _inputs.append({_identity(path): path for path in inputs if path.exists()})
    try:
        yield
    finally:
        _inputs.pop()


def input_at(path: Path) -> Path | None:
    """The spared input that this existing file is, or lies in."""
    if not (_inputs and path.exists()):
        return None
    identities = [_identity(each) for each in (path, *path.resolve().parents)]
    return next((inputs[each] for inputs in _inputs for each in identities if each in inputs), None)


def check_spared(outputs: Iterable[Path]) -> None:
    for path in outputs:
        if given := input_at(path):
            what = f"part of the input {given}" if given.is_dir() else f"the input {given}"
            raise InputError(f"The output {path} would replace {what}. Give --out another place.")


@contextmanager
def _writers_folder(parent: Path) -> Iterator[Path]:
    """Locked while it is in use. Its name is random, since machines that share a disk can share process ids too."""
    folder = parent / f".gtl-{uuid.uuid4().hex[-16:]}.partial"
    folder.mkdir(parents=True)
    lock = FileLock(folder / LOCK)
    try:
        with suppress(NotImplementedError, OSError):  # a disk without locks can still be written to
            lock.acquire()
        (folder / NEW).mkdir()
        yield folder
    finally:
        _settle(folder, lock)


@contextmanager
def replacing(path: Path, keep_as: Path | None = None) -> Iterator[Path]:
    """Yields a path to write to. It takes `path`'s place if the block succeeds, and the old file goes to `keep_as`."""
    check_spared([path])
    with _writers_folder(path.parent) as folder:
        yield (partial := folder / NEW / path.name)
        if keep_as is not None and path.exists():
            path.replace(keep_as)
        partial.replace(path)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as partial:
        partial.write_text(text, encoding="utf-8")


@contextmanager
def replacing_set(folder: Path, earlier: Iterable[Path] = ()) -> Iterator[Path]:
    """Yields an empty folder to write to. If the block succeeds, all that it holds moves into `folder` together.

    `earlier` are the paths in `folder` that an earlier set may have had. They go even if nothing takes their place, and
    all other files stay. Every old file leaves before any new one arrives, so not even a kill can mix the two.
    """
    clear_partials(folder)
    earlier = list(earlier)
    check_spared(earlier)
    with _writers_folder(folder) as own:
        yield own / NEW
        targets = [folder / name for name in _names_in(own / NEW)]
        old = [path for path in dict.fromkeys([*earlier, *targets]) if path.is_file()]
        try:
            check_spared(old)
            for target in targets:
                target.parent.mkdir(parents=True, exist_ok=True)
                if target.is_dir():
                    raise InputError(f"{target} is a folder, where a file has to go. Rename it.")
            (own / LEAVING).mkdir()
            _move((path.relative_to(folder) for path in old), folder, own / LEAVING)
        except (InputError, OSError) as error:  # Windows will not move a video that a player has open
            kept = (own / NEW).rename(_next_numbered(folder, "new-"))
            raise InputError(f"The files in {folder} are as they were, and the new ones in {kept}: {error}") from None
        (own / LEAVING).rename(own / LEFT)
    _remove_emptied(folder, [path.relative_to(folder) for path in old])


def set_aside(folder: Path, paths: Iterable[Path]) -> Path | None:
    """Moves those that exist into a new numbered folder under `folder`/earlier, and returns that."""
    if not (names := [path.relative_to(folder) for path in paths if path.exists()]):
        return None
    _move(names, folder, aside := _next_numbered(folder / "earlier"))
    _remove_emptied(folder, names)
    return aside


def _next_numbered(folder: Path, prefix: str = "") -> Path:
    return next(path for number in count(1) if not (path := folder / f"{prefix}{number}").exists())


def _names_in(folder: Path) -> list[Path]:
    return sorted(path.relative_to(folder) for path in folder.rglob("*") if not path.is_dir())


def _move(names: Iterable[Path], source: Path, target: Path) -> None:
    for name in names:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(source / name, target / name)  # a subfolder may be a link to another disk


def _remove_emptied(folder: Path, names: list[Path]) -> None:
    for inner in sorted({parent for name in names for parent in name.parents[:-1]}, reverse=True):
        with suppress(OSError):
            (folder / inner).rmdir()


def _settle(own: Path, lock: BaseFileLock) -> None:
    """Removes a writer's folder. If it had begun to swap two sets, the old goes back or the new goes in."""
    whole = own / (NEW if (own / LEFT).is_dir() else LEAVING)
    try:
        _move(_names_in(whole), whole, own.parent)
    except KeyboardInterrupt:
        _settle(own, lock)
        raise
    finally:
        lock.release()
    shutil.rmtree(own, ignore_errors=True)


def clear_partials(folder: Path, older_than: float = 0) -> None:
    """Clears up after the writers that were killed in the folder, and leaves those that are at work.

    `older_than`, in seconds, also spares another machine's, whose locks may not reach this one.
    """
    for path in folder.glob(".*.partial*"):
        # Its writer is at work, or has just finished, or the disk cannot tell.
        with suppress(Timeout, NotImplementedError, FileNotFoundError, PermissionError):
            if not PARTIAL_NAME.fullmatch(path.name) or path.is_symlink():
                continue
            age = time.time() - path.stat().st_mtime
            if older_than and age < older_than:
                continue
            if not path.is_dir():
                path.unlink()
            elif age > 60 or any(each.name != LOCK for each in path.iterdir()):  # else it is about to take its lock
                (lock := FileLock(path / LOCK)).acquire(timeout=0)
                _settle(path, lock)
