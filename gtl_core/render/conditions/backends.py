"""The choice of who draws cubes and boxes. OpenGL is imported only if it is asked for."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Literal, get_args

from ...errors import InputError, left_out

if TYPE_CHECKING:
    from .gl import GLCanvas

Backend = Literal["numpy", "pyrender"]
BACKENDS: tuple[str, ...] = get_args(Backend)


@contextmanager
def gl_canvas(backend: Backend, width: int, height: int) -> Iterator["GLCanvas | None"]:
    """None for the default back end."""
    if backend not in BACKENDS:
        raise InputError(f"There is no back end called {backend!r}. Choose {' or '.join(BACKENDS)}.")
    if backend == "numpy":
        yield None
        return
    with left_out("The pyrender back end", "choose numpy, which draws the same"):
        from .gl import GLCanvas

    with closing(GLCanvas(width, height)) as canvas:
        yield canvas
