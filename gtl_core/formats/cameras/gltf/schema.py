"""The parts of glTF 2.0 that place cameras and meshes. The names are the specification's."""

import math
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from ....errors import InputError
from ....records import Positive, Vector

MAX_NODES = 100_000

Index = Annotated[int, Field(ge=0, lt=2**53)]
Item = TypeVar("Item")


class Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    name: str = ""
    extensions: dict[str, dict[str, Any]] = {}
    extras: Any = None

    def extra(self, key: str) -> Any:
        return self.extras.get(key) if isinstance(self.extras, dict) else None


class GltfNode(Part):
    children: list[Index] = []
    camera: Index | None = None
    mesh: Index | None = None
    skin: Index | None = None
    matrix: Annotated[list[float], Field(min_length=16, max_length=16)] | None = None
    translation: Vector = (0, 0, 0)
    rotation: tuple[float, float, float, float] = (0, 0, 0, 1)
    scale: Vector = (1, 1, 1)


class Perspective(Part):
    yfov: float = Field(gt=0, lt=math.pi)
    aspectRatio: Positive | None = None


class GltfCamera(Part):
    perspective: Perspective | None = None


class Primitive(Part):
    attributes: dict[str, Index] = {}


class GltfMesh(Part):
    primitives: list[Primitive] = []


class Skin(Part):
    joints: list[Index] = Field(min_length=1)
    inverseBindMatrices: Index | None = None


class GltfTarget(Part):
    node: Index | None = None
    path: str


class Channel(Part):
    sampler: Index
    target: GltfTarget


class GltfSampler(Part):
    input: Index
    output: Index
    interpolation: Literal["LINEAR", "STEP", "CUBICSPLINE"] = "LINEAR"


class Animation(Part):
    channels: list[Channel] = []
    samplers: list[GltfSampler] = []


class GltfSpan(Part):
    bufferView: Index | None = None
    byteOffset: Index = 0


class TypedSpan(GltfSpan):
    componentType: Literal[5120, 5121, 5122, 5123, 5125, 5126]


class Sparse(Part):
    count: Index
    indices: TypedSpan
    values: GltfSpan


class Accessor(TypedSpan):
    count: Index
    type: str
    normalized: bool = False
    min: list[float] = []
    max: list[float] = []
    sparse: Sparse | None = None


class BufferView(Part):
    buffer: Index
    byteOffset: Index = 0
    byteLength: Index
    byteStride: Annotated[int, Field(ge=0, le=252)] | None = None


class Buffer(Part):
    uri: str | None = None


class Asset(Part):
    version: str = Field(pattern=r"^2\b")


class Gltf(Part):
    asset: Asset
    nodes: list[GltfNode] = Field([], max_length=MAX_NODES)
    cameras: list[GltfCamera] = []
    meshes: list[GltfMesh] = []
    skins: list[Skin] = []
    animations: list[Animation] = []
    accessors: list[Accessor] = []
    bufferViews: list[BufferView] = []
    buffers: list[Buffer] = []


def item(items: list[Item], index: int, kind: str) -> Item:
    if index >= len(items):
        raise InputError(f"The glTF file refers to {kind} {index}, but has only {len(items)}. Export it again.")
    return items[index]
