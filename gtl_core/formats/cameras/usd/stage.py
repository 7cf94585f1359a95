"""Opening a USD stage without opening anything outside its own folder."""

import os
import re
import tempfile
from dataclasses import replace
from pathlib import Path

from pxr import Sdf, Tf, Usd

from ....errors import InputError
from ..source import CameraFile

MAX_LAYERS = 1000
TEXT_START = re.compile(r"^[ \t]*#usda", re.MULTILINE)
BINARY_SUFFIXES = {b"PXR-USDC": ".usdc", b"PK\x03\x04": ".usdz"}


def _parse(file: CameraFile) -> Sdf.Layer:
    """A copy in memory, whatever the file's suffix. USD's own cache would keep an earlier export of the same name."""
    layer = Sdf.Layer.CreateAnonymous(".usda")
    if suffix := next((suffix for start, suffix in BINARY_SUFFIXES.items() if file.head.startswith(start)), None):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            copy = Path(folder) / f"layer{suffix}"
            copy.write_bytes(file.data)
            layer.TransferContent(Sdf.Layer.OpenAsAnonymous(str(copy)))
    else:
        start = TEXT_START.search(file.text)
        layer.ImportFromString(file.text[start.end() - len("#usda") :] if start else file.text)
    return layer


def _drop_value_clips(layer: Sdf.Layer, source: CameraFile) -> None:
    """USD would open the files that these name whenever a value is asked for."""
    paths: list[Sdf.Path] = []
    layer.Traverse(Sdf.Path.absoluteRootPath, paths.append)
    for path in paths:
        spec = layer.GetObjectAtPath(path)
        if isinstance(spec, Sdf.VariantSpec):
            spec = spec.primSpec
        if isinstance(spec, Sdf.PrimSpec) and spec.HasInfo("clips"):
            spec.ClearInfo("clips")
            source.warn(f"Left out the value clips of {path}. Flatten the stage to keep their animation.")


class Layers:
    """The layers of one stage. Each refers only to others here, and they live as long as this object does."""

    def __init__(self, source: CameraFile) -> None:
        self._source = source
        self._layers: dict[Path, Sdf.Layer] = {}
        self.stage = Usd.Stage.Open(self._load(source))

    def _load(self, file: CameraFile) -> Sdf.Layer:
        path = file.path.resolve()
        if path not in self._layers:
            if len(self._layers) >= MAX_LAYERS:
                raise InputError(f"{self._source.name} has over {MAX_LAYERS:,} layers. Export the camera alone.")
            layer = self._layers[path] = _parse(file)
            _drop_value_clips(layer, self._source)
            for name in layer.GetCompositionAssetDependencies():
                if name:  # an empty one is a reference within the layer
                    layer.UpdateCompositionAssetDependency(name, self._replacement(file, name))
        return self._layers[path]

    def _replacement(self, file: CameraFile, name: str) -> str:
        """The copy's identifier, or the empty one, which removes the reference."""
        folder = os.path.relpath(file.path.resolve().parent, self._source.path.resolve().parent)
        try:
            path = self._source.neighbour(os.path.normpath(Path(folder) / name))
        except InputError:
            path = None
        if path is not None and path.is_file():
            return self._load(replace(file, path=path)).identifier
        self._source.warn(
            f"Left out {name[:200]!r}, which is missing or outside the file's own folder. "
            "If the camera depends on it, flatten the stage when you export it."
        )
        return ""


def complaint(error: Tf.ErrorException) -> str:
    """USD's own words, without the place in its source code."""
    words = error.args[0].commentary if error.args else ""
    return " ".join(re.sub(r"\S*anon:\S*|\S*layer\.usd\w|matching \S*pxrInternal\S*", "", words).split()).lstrip(":")[
        :200
    ]
