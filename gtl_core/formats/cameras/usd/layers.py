"""Opening a USD stage without opening anything outside its own folder.

A few lines of USD can unfold to millions of prims, or overflow the library's stack. So this file first runs as a
script, which tries the stage in a process of its own. That is why it imports nothing of the pack.
"""

import io
import json
import os
import posixpath
import re
import sys
import threading
import zipfile
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import Any

from pxr import Sdf, Tf, Usd, Work

MAX_LAYERS = 1000
MAX_PRIMS = 200_000
MAX_DEPTH = 256
MAX_KEYS = 20_000_000  # of all transforms together
TRIAL_STACK = 2**19  # bytes; half of what Windows gives a thread
LEFT_OUT = "gtl_left_out"  # in a prim's custom data: what it refers to and did not get
TEXT_START = re.compile(r"^[ \t]*#usda", re.MULTILINE)


class StageLayers:
    """The layers of one stage. Each refers only to others here, and they live as long as this object does."""

    def __init__(self, path: str, scratch: str, most_bytes: int, on_read: Callable[[int], None] | None = None) -> None:
        root = Path(os.path.realpath(path))
        self._folder, self._scratch, self._bytes_left, self._on_read = root.parent, Path(scratch), most_bytes, on_read
        self._layers: dict[tuple[zipfile.ZipFile | None, str], Sdf.Layer] = {}
        self.files: list[Path] = []
        self.left_out: list[str] = []
        self.stage = Usd.Stage.Open(self._load(root.name, None))

    def _content(self, name: str, package: zipfile.ZipFile | None) -> bytes | None:
        """None for what is missing, or lies outside the folder or the .usdz, even by a link."""
        if PureWindowsPath(name).anchor or name.startswith("../"):
            return None  # before it is resolved, which on Windows would already contact a network share
        if package:
            if name not in package.namelist():
                return None
            self._count(package.getinfo(name).file_size)
            return package.read(name)
        path = Path(os.path.realpath(self._folder / name))
        if not (path.is_relative_to(self._folder) and os.path.isfile(path)):  # noqa: PTH113, which never raises
            return None
        self._count(path.stat().st_size)
        self.files.append(path)
        return path.read_bytes()

    def _count(self, size: int) -> None:
        self._bytes_left -= size
        if self._bytes_left < 0 or len(self._layers) >= MAX_LAYERS:
            raise ValueError(f"its layers are too large together, or more than {MAX_LAYERS:,}")
        if self._on_read:
            self._on_read(size)

    def _parsed(self, content: bytes) -> Sdf.Layer:
        """A copy in memory, whatever the file's suffix. USD's own cache would keep an earlier export of its name."""
        layer = Sdf.Layer.CreateAnonymous(".usda")
        if content.startswith(b"PXR-USDC"):
            (copy := self._scratch / f"{os.getpid()}-{len(self._layers)}-layer.usdc").write_bytes(content)
            layer.TransferContent(Sdf.Layer.OpenAsAnonymous(str(copy)))
        else:
            text = io.TextIOWrapper(io.BytesIO(content), "utf-8-sig").read()
            layer.ImportFromString(text[start.end() - len("#usda") :] if (start := TEXT_START.search(text)) else text)
        return layer

    def _load(self, name: str, package: zipfile.ZipFile | None) -> Sdf.Layer | None:
        if (key := (package, name)) not in self._layers:
            if (content := self._content(name, package)) is None:
                return None
            if content.startswith(b"PK\x03\x04") and not package:  # a .usdz, whose first file is its stage
                package = zipfile.ZipFile(io.BytesIO(content))
                self._layers[key] = self._load(package.namelist()[0], package)
            else:
                self._layers[key] = self._parsed(content)
                self._link(self._layers[key], posixpath.dirname(name), package)
        return self._layers[key]

    def _link(self, layer: Sdf.Layer, folder: str, package: zipfile.ZipFile | None) -> None:
        """Points the layer's references at the copies here, and removes the others."""
        copies = {}
        for name in filter(None, layer.GetCompositionAssetDependencies()):  # an empty one is within the layer
            inside = posixpath.normpath(posixpath.join(folder, name.replace("\\", "/")))
            copies[name] = self._load(inside, package) if ":" not in name and name.isprintable() else None
        missing = [name for name, copy in copies.items() if copy is None]
        self.left_out += [repr(name[:200]) for name in missing]
        paths: list[Sdf.Path] = []
        layer.Traverse(Sdf.Path.absoluteRootPath, paths.append)
        for spec in filter(None, map(layer.GetPrimAtPath, paths)):
            if spec.HasInfo("clips"):  # USD would open the files that these name whenever a value is asked for
                spec.ClearInfo("clips")
                self.left_out.append(f"the value clips of {spec.path}")
                spec.customData[LEFT_OUT] = self.left_out[-1]
            for arcs in (spec.referenceList, spec.payloadList) if missing and spec != layer.pseudoRoot else ():
                for arc in arcs.GetAddedOrExplicitItems():
                    if copies.get(arc.assetPath, layer) is None:
                        spec.customData[LEFT_OUT] = repr(arc.assetPath[:200])
        for name, copy in copies.items():
            layer.UpdateCompositionAssetDependency(name, copy.identifier if copy else "")


def complaint(error: Tf.ErrorException) -> str:
    """USD's own words, without the place in its source code."""
    words = error.args[0].commentary if error.args else ""
    plain = re.sub(r"\S*anon:\S*|\S*layer\.usdc|matching \S*pxrInternal\S*", "", words)
    return " ".join(plain.split()).lstrip(":")[:200]


def _check_size(stage: Usd.Stage) -> None:
    """Instances cost nothing to open, but each is read."""
    keys = 0
    for count, prim in enumerate(stage.Traverse(Usd.TraverseInstanceProxies())):
        steps = prim.GetAuthoredPropertiesInNamespace("xformOp")
        keys += sum(step.GetNumTimeSamples() for step in steps if isinstance(step, Usd.Attribute))
        if count >= MAX_PRIMS or keys > MAX_KEYS or prim.GetPath().pathElementCount > MAX_DEPTH:
            raise ValueError(f"it unfolds to over {MAX_PRIMS:,} prims, {MAX_KEYS:,} keys or {MAX_DEPTH} levels")


def _trial(request: dict[str, Any]) -> None:
    reply: dict[str, Any] = {}
    try:
        layers = StageLayers(**request, on_read=lambda size: print(size, flush=True))
        _check_size(layers.stage)
    except OSError as error:
        reply = {"error": error.strerror, "errno": error.errno}
    except Exception as error:  # a damaged file can raise nearly anything
        reply = {"error": complaint(error) if isinstance(error, Tf.ErrorException) else str(error)[:200]}
    print(json.dumps(reply), flush=True)
    os._exit(0)  # freeing the stage would take as long as making it


if __name__ == "__main__":
    Work.SetConcurrencyLimit(1)
    threading.stack_size(TRIAL_STACK)
    threading.Thread(target=_trial, args=(json.load(sys.stdin),)).start()
