"""The one exception that stands for a person's mistake, as opposed to ours."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

MOST_PROBLEMS_SHOWN = 5


class InputError(ValueError):
    """Bad input. The message says what was given, what is needed and what to do."""


def first_line(error: Exception) -> str:
    """A library's complaint, short enough to quote in a sentence."""
    return str(error).strip().partition("\n")[0][:200].rstrip(".")


@contextmanager
def decoding(name: object, remedy: str) -> Iterator[None]:
    """Around a library that reads a person's file. On a damaged one, NumPy and Pillow can raise nearly anything."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{name} cannot be read ({first_line(error)}). {remedy}") from None


@contextmanager
def left_out(purpose: str, instead: str) -> Iterator[None]:
    """Around the import of a file that `.comfyignore` names."""
    try:
        yield
    except ModuleNotFoundError:
        raise InputError(
            f"{purpose} is not in the Comfy Registry's copy of this pack. Install the pack from git, or {instead}."
        ) from None


@contextmanager
def validating(what: str) -> Iterator[None]:
    """Turn pydantic's report into an InputError that names each faulty field of `what`."""
    try:
        yield
    except ValidationError as error:
        problems = [
            f"{'.'.join(map(str, problem['loc']))}: {problem['msg'].removeprefix('Value error, ')}".removeprefix(": ")
            for problem in error.errors()[:MOST_PROBLEMS_SHOWN]
        ]
        raise InputError(f"{what} is not valid. Correct this: {'; '.join(problems)}") from None
