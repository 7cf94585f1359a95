"""The camera and the photo's geometry together, as GLB, USD and PLY. Frames count from 1, as the sequences do."""

from collections.abc import Sequence

import numpy as np

from ...shot.model import Shot
from ..cameras.gltf import write as glb
from .geometry import Mesh

FIRST_FRAME = 1
PHOTO = "photo.png"
UNLIT = "KHR_materials_unlit"


def _name(mesh: Mesh) -> str:
    return "Photo" if mesh.subject is None else mesh.subject.name or "subject"


def encode_glb(shot: Shot, meshes: Sequence[Mesh], photo: bytes) -> bytes:
    """`photo` is a PNG. It already holds its light, so the material takes none."""
    builder = glb.Builder(shot, FIRST_FRAME)
    builder.add_camera()
    image = builder.add("images", bufferView=builder.view(photo), mimeType="image/png")
    colour = {"baseColorTexture": {"index": builder.add("textures", source=image)}, "metallicFactor": 0}
    material = builder.add("materials", name="Photo", pbrMetallicRoughness=colour, extensions={UNLIT: {}})
    builder.extensions.append(UNLIT)
    for mesh in meshes:
        primitive = {
            "attributes": {"POSITION": builder.accessor(mesh.points), "TEXCOORD_0": builder.accessor(mesh.uv)},
            "indices": builder.accessor(mesh.triangles.reshape(-1, 1), glb.UNSIGNED_INT),
            "material": material,
        }
        index = builder.add("meshes", name=_name(mesh), primitives=[primitive])
        if mesh.subject is None:
            builder.add("nodes", name=_name(mesh), mesh=index)
        else:
            builder.add_subject(mesh.subject, _name(mesh), index)
    return builder.encode()


def encode_usd(shot: Shot, meshes: Sequence[Mesh]) -> bytes:
    """Binary. Its material refers to `PHOTO` beside it."""
    from ..cameras.usd import write as usd  # needs usd-core

    stage = usd.stage_of(shot, with_boxes=False)
    material = usd.add_unlit_material(stage, f"./{PHOTO}")
    for number, mesh in enumerate(meshes):
        parent = usd.ROOT if mesh.subject is None else usd.add_subject(stage, mesh.subject, number)
        faces = usd.add_faces(stage, f"{parent}/Photo", mesh.points, mesh.triangles)
        usd.apply_texture(faces, material, mesh.uv)
    return usd.stage_bytes(stage, binary=True)


def encode_ply(points: np.ndarray, colours: np.ndarray) -> bytes:
    header = [
        "ply",
        "format binary_little_endian 1.0",
        "comment metres, y up",
        f"element vertex {len(points)}",
        *(f"property float {axis}" for axis in "xyz"),
        *(f"property uchar {channel}" for channel in ("red", "green", "blue")),
        "end_header\n",
    ]
    vertices = np.empty(len(points), [("point", "<f4", 3), ("colour", "u1", 3)])
    vertices["point"], vertices["colour"] = points, colours
    return "\n".join(header).encode() + vertices.tobytes()
