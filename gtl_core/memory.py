"""How much main memory is free, so that a job which cannot fit is refused before it starts."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from . import host
from .errors import InputError

GB = 10**9
USABLE = 0.9  # of what is free; the rest is for the work itself, and for other programs
TRIFLE = 50_000_000  # bytes; less is not worth asking the system about
OWN_GROUPS, GROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")
# By the controller's name in Linux's control groups 2 and 1: the limit, the use, and its part that is cache.
GROUP_FILES = {
    "": ("memory.max", "memory.current", ("active_file", "inactive_file")),
    "memory": ("memory.limit_in_bytes", "memory.usage_in_bytes", ("total_active_file", "total_inactive_file")),
}


def _free_in_groups() -> Iterator[int]:
    """Under each limit on this process. In a container, as on a rented machine, psutil reports the whole computer."""
    for line in OWN_GROUPS.read_text().splitlines() if OWN_GROUPS.exists() else ():
        _, controller, name = line.split(":", 2)
        if controller not in GROUP_FILES:
            continue
        limit, use, caches = GROUP_FILES[controller]
        own = Path(name.lstrip("/"))
        for folder in (GROUPS / controller / group for group in (own, *own.parents)):
            with suppress(OSError, ValueError):  # a group that is hidden from here, or has no limit
                counts = dict(row.split() for row in (folder / "memory.stat").read_text().splitlines())
                cached = sum(int(counts.get(cache, 0)) for cache in caches)
                yield int((folder / limit).read_text()) - int((folder / use).read_text()) + cached


def free_bytes() -> int:
    """With free swap, in which a job is slow but finishes."""
    machine = psutil.virtual_memory()
    free = machine.total if sys.platform == "darwin" else machine.available  # macOS makes swap as it needs it
    with suppress(OSError, RuntimeError):  # Windows, with its performance counters off
        free += psutil.swap_memory().free
    return max(0, min([free, *_free_in_groups()]))


def check_fits(needed: int, what: str, remedy: str) -> None:
    """`needed` is in bytes, beyond what is held already. `what` starts a sentence."""
    if needed <= TRIFLE or (lacking := needed / USABLE - free_bytes()) <= 0:
        return
    host.release_memory(int(lacking))
    if needed > (spare := USABLE * free_bytes()):
        raise InputError(
            f"{what} would take {needed / GB:,.1f} GB of memory, and {spare / GB:,.1f} GB can be spared. {remedy}"
        )
