"""Reading a file in another process, where it can neither crash ComfyUI nor take all of its memory."""

import json
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any

import psutil

from ... import memory
from ...errors import InputError
from ...host import POLL_SECONDS, check_cancelled

# What a reader may take to start with, and for each byte that it reads. Time is the processor's, so a busy machine
# refuses nothing.
MEMORY, MEMORY_A_BYTE = 200e6, 100
SECONDS, SECONDS_A_BYTE = 3.0, 3e-6


def _family(process: psutil.Process) -> list[psutil.Process]:
    """On Windows, a virtual environment's python.exe only starts the real one."""
    return [*(process.children() if sys.platform == "win32" else ()), process]


def _collect(lines: Iterable[bytes], into: list[Any]) -> None:
    for line in lines:
        with suppress(ValueError):  # a library's own chatter, or a line that a crash cut short
            into.append(json.loads(line))


def _watch(child: psutil.Popen, listener: Thread, said: list[Any], name: str, work: int) -> None:
    spare = max(MEMORY, memory.USABLE * memory.free_bytes())
    while listener.is_alive():
        listener.join(POLL_SECONDS)
        check_cancelled()
        read = work + sum(line for line in said[:] if isinstance(line, int))
        most_memory, most_seconds = min(spare, MEMORY + MEMORY_A_BYTE * read), SECONDS + SECONDS_A_BYTE * read
        with suppress(psutil.Error):  # it has just ended
            reader = _family(child)[0]
            if reader.memory_info().rss > most_memory or sum(reader.cpu_times()[:2]) > most_seconds:
                raise InputError(
                    f"{name} unfolds to more than a file of its size may: {most_memory / memory.GB:.1f} GB of memory, "
                    f"or {most_seconds:.0f} s of work. Export the camera and subjects alone."
                )


def ask_child(script: Path, request: dict[str, Any], name: str, work: int = 0) -> dict[str, Any]:
    """The JSON object that the script prints in answer to the one on its standard input.

    `work` is the size of the file `name`, in bytes. The script may print further sizes, one a line, as it finds more.
    """
    said: list[Any] = []
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with psutil.Popen([sys.executable, script], **pipes) as child:
        (listener := Thread(target=_collect, args=(child.stdout, said))).start()
        try:
            with suppress(OSError), child.stdin:  # it has crashed already
                child.stdin.write(json.dumps(request).encode())
            _watch(child, listener, said, name, work)
        finally:
            with suppress(psutil.Error):
                for process in _family(child):
                    process.kill()
            listener.join()
    return next((line for line in said if isinstance(line, dict)), {"error": "the reader crashed"})
