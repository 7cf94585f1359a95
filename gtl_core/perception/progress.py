"""How far a long solve has got, told to whoever is watching."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from ..host import check_cancelled

Watcher = Callable[[float], None]  # takes the share that is done, from 0 to 1


@dataclass
class _Watch:
    watcher: Watcher
    share: float = 0.0


_current: ContextVar[_Watch | None] = ContextVar("watch", default=None)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    token = _current.set(_Watch(watcher))
    try:
        yield
    finally:
        _current.reset(token)


def _tell(watch: _Watch | None, share: float) -> None:
    if watch:
        watch.share = min(1.0, max(share, watch.share))
        watch.watcher(watch.share)


def report(share: float = 0.0) -> None:
    """The share never falls, so a call without one is only a chance to cancel."""
    check_cancelled()
    _tell(_current.get(), share)


def part(index: int, count: int) -> AbstractContextManager[None]:
    """Within this, what is reported is one of `count` equal parts of the work."""
    whole = _current.get()
    return watched_by(lambda share: _tell(whole, (index + share) / count))


def step(share: float) -> AbstractContextManager[None]:
    """Within this, what is reported is that share of what is left, for work whose steps are not known beforehand."""
    whole = _current.get()
    done = whole.share if whole else 0.0
    return watched_by(lambda own: _tell(whole, done + (1 - done) * share * own))


def advance(share: float) -> None:
    """By that share of what is left."""
    with step(share):
        report(1)
