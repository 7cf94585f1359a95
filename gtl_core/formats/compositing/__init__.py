"""Everything that a compositor needs of a filmed shot: its camera, the photo in 3D, and depth and hole mattes."""

import os
import re
import zipfile
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

from ...errors import InputError
from ...files import replacing
from ...notes import Note, WarningNote
from ...render.warp.reprojection import Reprojector, View
from ...scene.model import Scene
from ...shot.model import Shot
from .. import extras
from ..cameras.chan import NUKE
from ..cameras.export import losses
from ..cameras.table import CHAN, GLB, SCRIPT, SHOT, USD, Request
from ..exr import encode_exr
from .geometry import PlateGeometry
from .scene_files import FIRST_FRAME, PHOTO, encode_glb, encode_ply, encode_usd

SEQUENCES = ("exr", "png")
GEOMETRIES = ("mesh", "points")
MAX_MILLIMETRES = 65535
CAMERA_FILES = {"shot.json": SHOT, "camera.usda": USD, f"camera.{NUKE.lower()}.chan": CHAN, "camera.jsx": SCRIPT}
# Whatever an earlier export to the same folder may have left.
OWN_FILE = re.compile(r"(previz|depth|holes)/\1\.\d{4,}\.(png|exr)|scene\.(glb|usdc)|points\.ply|camera\.usda")

File = tuple[str, bytes]  # a name with forward slashes, and its content


def _png(pixels: np.ndarray) -> bytes:
    Image.fromarray(pixels).save(file := BytesIO(), "PNG", compress_level=3)
    return file.getvalue()


class _Export:
    """Yields the files one at a time, so that a long shot never lies in memory. `notes` is whole once it has run."""

    def __init__(self, scene: Scene, shot: Shot, views: Iterable[View], sequences: str, geometry: str) -> None:
        self._scene, self._shot, self._views = scene, shot, views
        self._sequences, self._geometry = sequences, geometry
        self._has_usd = extras.is_installed("pxr")
        self.notes: list[Note] = []

    def __iter__(self) -> Iterator[File]:
        yield from self._cameras()
        yield from self._photo_in_3d()
        yield from self._frames()
        yield "README.txt", self._readme().encode()

    def _cameras(self) -> Iterator[File]:
        for name, writer in CAMERA_FILES.items():
            if writer is not USD or self._has_usd:
                yield name, writer.encode(self._shot, Request(Path(name).suffix, NUKE))
        if not self._has_usd:
            self.notes.append(WarningNote(f"The USD files were left out. {extras.how_to_install('pxr')}"))
        if shifted := list(losses(self._shot, CHAN, ("shift", "pixels"))):
            self.notes.append(
                WarningNote(f"The GLB, .chan and .jsx cameras will not line up. {' '.join(map(str, shifted))}")
            )

    def _photo_in_3d(self) -> Iterator[File]:
        geometry = PlateGeometry(self._scene.plate(self._shot), self._shot)
        photo = _png(self._scene.image)
        yield PHOTO, photo
        meshes = geometry.meshes() if self._geometry == "mesh" else []
        yield "scene.glb", encode_glb(self._shot, meshes, photo)
        if self._geometry == "points":
            yield "points.ply", encode_ply(*geometry.cloud())
            if geometry.subjects:
                self.notes.append(WarningNote("The points show the subjects where the photo does. A mesh moves them."))
        elif self._has_usd:
            yield "scene.usdc", encode_usd(self._shot, meshes)

    def _frames(self) -> Iterator[File]:
        digits = max(4, len(str(self._shot.frames)))
        farthest = 0.0
        for frame, view in enumerate(self._views, FIRST_FRAME):
            farthest = max(farthest, float(view.depth.max()))
            number = f"{frame:0{digits}}"
            yield f"previz/previz.{number}.png", _png(view.color)
            if self._sequences == "exr":
                depth, holes = encode_exr(view.depth), encode_exr(view.holes)
            else:
                millimetres = np.minimum(view.depth * 1000, MAX_MILLIMETRES).round().astype(np.uint16)
                depth, holes = _png(millimetres), _png(view.holes * np.uint8(255))
            yield f"depth/depth.{number}.{self._sequences}", depth
            yield f"holes/holes.{number}.{self._sequences}", holes
        if self._sequences == "png" and farthest * 1000 > MAX_MILLIMETRES:
            self.notes.append(
                WarningNote(
                    f"A PNG holds depth up to 65.5 m, and this reaches {farthest:.0f} m. Export EXR to keep it."
                )
            )

    def _readme(self) -> str:
        shot = self._shot
        unit = "metres, in the channel Y" if self._sequences == "exr" else "millimetres, in 16 bits"
        lines = [
            f"{shot.width}x{shot.height} at {shot.fps:g} fps, frames {FIRST_FRAME} to {shot.frames}.",
            "Set that size and rate before importing. The 3D files share one world, in metres, with y up.",
            f"depth/ is the distance along the lens's axis in {unit}, and 0 in the holes.",
            "holes/ is white where the photo shows nothing. previz/ is the photo along the shot, in sRGB.",
        ]
        for name, writer in {**CAMERA_FILES, "scene.glb": GLB}.items():
            lines += [f"{name}: {loss}" for loss in losses(shot, writer)]
        return "\n".join([*lines, *map(str, self.notes), ""])


def _write_zip(files: Iterable[File], path: Path) -> None:
    with replacing(path) as partial, zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files:
            archive.writestr(name, content)


def _write_folder(files: Iterable[File], folder: Path) -> None:
    written = set()
    for name, content in files:
        with replacing(folder / name) as partial:
            partial.write_bytes(content)
        written.add(name)
    for path in [*folder.glob("*"), *folder.glob("*/*")]:
        name = path.relative_to(folder).as_posix()
        if name not in written and OWN_FILE.fullmatch(name):
            path.unlink()  # or a longer take's last frames would play on after this one's


def export_passes(
    scene: Scene,
    shot: Shot,
    path: str | os.PathLike[str],
    *,
    sequences: str = "exr",
    geometry: str = "mesh",
    views: Iterable[View] | None = None,
) -> list[Note]:
    """Write a folder, or one archive if `path` ends in .zip. Returns sentences on what was written and left out.

    `views` are the frames of `Reprojector(scene, shot)`, for a caller that draws them itself.
    """
    for name, value, choices in (("sequences", sequences, SEQUENCES), ("geometry", geometry, GEOMETRIES)):
        if value not in choices:
            raise InputError(f"{name} is {value!r}. Choose one of: {', '.join(choices)}.")
    path = Path(path)
    files = _Export(scene, shot, Reprojector(scene, shot) if views is None else views, sequences, geometry)
    write = _write_zip if path.suffix.lower() == ".zip" else _write_folder
    write(files, path)
    settings = f"{shot.frames} frames of {shot.width}x{shot.height} at {shot.fps:g} fps"
    return [
        Note(f"Wrote {path.name}: the camera, the photo's {geometry}, and depth and holes for {settings}."),
        *files.notes,
    ]
