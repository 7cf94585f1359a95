"""What every command promises of `--out`: it harms none of the command's inputs, and a rerun clears up after a kill."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gtl_core import InputError
from gtl_core.files import check_spared, clear_partials, sparing


def _paths_in(value: object) -> Iterator[Path]:
    if isinstance(value, Path):
        yield value
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _paths_in(item)


def attempt(step: Callable[[], None]) -> bool:
    """For a last step, such as adding sound, whose failure must not cost the work before it."""
    try:
        step()
    except InputError as error:
        print(error, file=sys.stderr)
        return False
    return True


@contextmanager
def guarded(arguments: argparse.Namespace) -> Iterator[None]:
    """Every path among the arguments, other than `--out`, is an input. Of a folder that `--out` lies in, a command
    must spare the files that it reads by itself, since the others may be its own from an earlier run."""
    given = dict(vars(arguments))
    out = given.pop("out", None)
    above = [out.resolve(), *out.resolve().parents] if out else []
    with sparing(path for path in _paths_in(list(given.values())) if path.is_file() or path.resolve() not in above):
        if out:
            check_spared([out] if out.is_file() else [])
            clear_partials(out if out.is_dir() else out.parent)
        yield
