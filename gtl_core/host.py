"""What a long job hears from the program that runs it: that it was cancelled, and that memory has been freed."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from typing import NamedTuple, ParamSpec, TypeVar

Value = TypeVar("Value")
Arguments = ParamSpec("Arguments")

POLL_SECONDS = 0.05


class Cancelled(BaseException):
    """Like KeyboardInterrupt, it passes any `except Exception`."""


class Host(NamedTuple):
    is_cancelled: Callable[[], bool]  # once true it stays so, since each of the job's threads asks
    release_memory: Callable[[int], object]  # drops what it only keeps in case, to gain this many bytes


# For each job, so that cancelling a node leaves the editor's requests alone.
_host: ContextVar[Host | None] = ContextVar("gtl_host", default=None)


@contextmanager
def hosted_by(host: Host) -> Iterator[None]:
    token = _host.set(host)
    try:
        yield
    finally:
        _host.reset(token)


def release_memory(amount: int) -> None:
    if host := _host.get():
        host.release_memory(amount)


def check_cancelled() -> None:
    """Call it between any two steps that can take half a second."""
    if (host := _host.get()) and host.is_cancelled():
        raise Cancelled


def cancellable(items: Iterable[Value]) -> Iterator[Value]:
    for item in items:
        check_cancelled()
        yield item


def in_this_job(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    """The function, for other threads to run. It then hears of this job's cancelling, and does not start after it."""
    context = copy_context()

    def run(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Value:
        own = context.copy()  # a context is in one thread at a time
        own.run(check_cancelled)
        return own.run(function, *arguments, **keywords)

    return run


def abandonable(
    function: Callable[Arguments, Value], *arguments: Arguments.args, **keywords: Arguments.kwargs
) -> Value:
    """One long call into a library, which a cancelled job does not wait for. It runs on, so it must change nothing.

    It runs in a thread of its own, which does not share the caller's `torch.no_grad` or `torch.inference_mode`.
    """
    if _host.get() is None:
        return function(*arguments, **keywords)
    thread = ThreadPoolExecutor(1, "gtl-call")
    call = thread.submit(in_this_job(function), *arguments, **keywords)
    thread.shutdown(wait=False)
    while not wait([call], POLL_SECONDS).done:
        check_cancelled()
    return call.result()
