"""A .gltf or .glb file's JSON, and the arrays in its buffers."""

import base64
import struct
from urllib.parse import unquote

import numpy as np

from .... import limits
from ....errors import InputError, validating
from ..source import CameraFile, parse_json
from .schema import Accessor, Gltf, GltfSpan, item

MAGIC, JSON_CHUNK, BINARY_CHUNK = b"glTF", b"JSON", b"BIN\0"
HEADER, CHUNK_HEADER = struct.Struct("<4sII"), struct.Struct("<I4s")
TYPES = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
MAX_ROWS = 3 * limits.MAX_FRAMES  # a cubic key is three rows


def _chunks(source: CameraFile) -> dict[bytes, memoryview]:
    data, at = memoryview(source.data), HEADER.size
    stated = HEADER.unpack_from(data)[2] if len(data) >= at else at
    if len(data) < stated:
        raise InputError(f"{source.name} is cut short: it has {len(data)} of {stated} bytes. Copy or export it again.")
    chunks: dict[bytes, memoryview] = {}
    for _ in range(2):  # the specification puts these two first
        if at + CHUNK_HEADER.size <= stated:
            length, kind = CHUNK_HEADER.unpack_from(data, at)
            at += CHUNK_HEADER.size + length
            chunks[kind] = data[at - length : at]
    if JSON_CHUNK not in chunks:
        raise InputError(f"{source.name} has no glTF 2.0 scene in it. Export it again, as glTF 2.0.")
    return chunks


def dequantized(values: np.ndarray, accessor: Accessor) -> np.ndarray:
    kind = np.dtype(TYPES[accessor.componentType])
    return np.maximum(values / np.iinfo(kind).max, -1) if accessor.normalized and kind.kind != "f" else values


class Document:
    """Buffers are opened only when an array in them is needed; images never are."""

    def __init__(self, source: CameraFile) -> None:
        self.source = source
        chunks = _chunks(source) if source.head.startswith(MAGIC) else {}
        content = parse_json(bytes(chunks[JSON_CHUNK]).rstrip(b"\0"), source.name) if chunks else source.json
        with validating(source.name):
            self.gltf = Gltf.model_validate(content)
        self._embedded = chunks.get(BINARY_CHUNK)
        self._buffers: dict[str, memoryview] = {}

    def damaged(self, problem: str) -> InputError:
        return InputError(f"{self.source.name} is damaged: {problem}. Export it again.")

    def array(self, index: int, width: int) -> np.ndarray:
        """An accessor's values, as (rows, width)."""
        accessor = item(self.gltf.accessors, index, "accessor")
        if WIDTHS.get(accessor.type) != width:
            raise self.damaged(f"accessor {index} has type {accessor.type[:20]}, where rows of {width} are needed")
        if not 1 <= accessor.count <= MAX_ROWS:
            raise InputError(
                f"{self.source.name} has a curve of {accessor.count:,} keys. Export 1 to {limits.MAX_FRAMES:,} frames."
            )
        values = self._read(accessor, accessor.componentType, accessor.count, width)
        if sparse := accessor.sparse:
            count = min(sparse.count, accessor.count)
            rows = self._read(sparse.indices, sparse.indices.componentType, count, 1)[:, 0]
            if not ((rows >= 0) & (rows < accessor.count)).all():
                raise self.damaged(f"accessor {index} replaces rows that it does not have")
            values[rows.astype(int)] = self._read(sparse.values, accessor.componentType, count, width)
        if not np.isfinite(values).all():
            raise self.damaged(f"accessor {index} holds NaN or infinity")
        return dequantized(values, accessor)

    def _read(self, span: GltfSpan, component: int, count: int, width: int) -> np.ndarray:
        if span.bufferView is None or count == 0:
            return np.zeros((count, width))
        view, kind = item(self.gltf.bufferViews, span.bufferView, "buffer view"), np.dtype(TYPES[component])
        if any("meshopt" in name for name in view.extensions):
            raise InputError(f"{self.source.name} has meshopt-compressed animation. Export it without compression.")
        data = self._buffer(view.buffer)[view.byteOffset : view.byteOffset + view.byteLength][span.byteOffset :]
        stride = view.byteStride or width * kind.itemsize
        if (count - 1) * stride + width * kind.itemsize > len(data):
            name = self.gltf.buffers[view.buffer].uri or "its buffer"
            raise self.damaged(f"{'its buffer' if ':' in name else name} is cut short in buffer view {span.bufferView}")
        return np.ndarray((count, width), kind, data, strides=(stride, kind.itemsize)).astype(float)

    def _buffer(self, index: int) -> memoryview:
        uri = item(self.gltf.buffers, index, "buffer").uri
        if uri is None:
            if self._embedded is None:
                raise self.damaged(f"buffer {index} has no data")
            return self._embedded
        if uri not in self._buffers:
            self._buffers[uri] = memoryview(self._decode(uri) if uri[:5].lower() == "data:" else self._open(uri))
        return self._buffers[uri]

    def _decode(self, uri: str) -> bytes:
        try:
            return base64.b64decode(uri.partition(",")[2])
        except ValueError:
            raise self.damaged("an embedded buffer is not base64") from None

    def _open(self, uri: str) -> bytes:
        path = self.source.neighbour(unquote(uri))
        if not path.is_file():
            raise InputError(
                f"{self.source.name} keeps its animation in {unquote(uri)}, which is missing. "
                "Put that file beside it, or export a single .glb."
            )
        if path.stat().st_size + sum(map(len, self._buffers.values())) > limits.MAX_FILE_BYTES:
            raise InputError(
                f"{self.source.name}'s buffers pass the limit of {limits.MAX_FILE_BYTES // 2**20} MB. "
                "Export the camera and subjects alone."
            )
        return path.read_bytes()
