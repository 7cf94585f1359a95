"""Everything that a compositor needs of a filmed shot: its camera, the photo in 3D, and depth and hole mattes."""

import os
import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from ...errors import InputError
from ...files import replacing, replacing_set
from ...host import abandonable, cancellable
from ...notes import Note, WarningNote
from ...render.parallel import map_frames
from ...render.warp.reprojection import Reprojector, View
from ...scene.model import SKY, Scene
from ...shot.model import Shot
from .. import extras
from ..cameras.chan import NUKE
from ..cameras.export import import_notes, losses
from ..cameras.table import CHAN, GLB, SCRIPT, SHOT, USD
from ..exr import encode_exr
from .geometry import PlateGeometry
from .scene_files import FIRST_FRAME, PHOTO, encode_glb, encode_ply, encode_usd

SEQUENCES = ("exr", "png")
GEOMETRIES = ("mesh", "points")
MAX_MILLIMETRES = 65535
CAMERA_FILES = {"shot.json": SHOT, "camera.usda": USD, f"camera.{NUKE.lower()}.chan": CHAN, "camera.jsx": SCRIPT}
OTHER_FILES = (PHOTO, "scene.glb", "scene.usdc", "points.ply", "README.txt")
FRAME_FILE = re.compile(r"(previz|depth|holes)/\1\.\d{4,}\.(png|exr)")
ZIP_BYTES = 2**22  # at a time, so that Cancel is heard

File = tuple[str, bytes]  # a name with forward slashes, and its content


def _png(pixels: np.ndarray) -> bytes:
    ordered = cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR) if pixels.ndim == 3 else pixels
    return abandonable(cv2.imencode, ".png", ordered)[1].tobytes()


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
                yield name, writer.encode(self._shot, NUKE if writer is CHAN else Path(name).suffix)
        if not self._has_usd:
            self.notes.append(Note(f"The scene is in GLB alone. {extras.how_to_install('pxr')}"))
        if lost := [words for name, words in losses(self._shot, CHAN).items() if name in ("shift", "pixels")]:
            misfit = f"The GLB, .chan and .jsx cameras will not line up, since they cannot hold {', or '.join(lost)}."
            self.notes.append(WarningNote(misfit, "shot"))

    def _photo_in_3d(self) -> Iterator[File]:
        geometry = abandonable(PlateGeometry, self._scene, self._shot)
        photo = _png(self._scene.image)
        yield PHOTO, photo
        meshes = abandonable(geometry.meshes) if self._geometry == "mesh" else []
        yield "scene.glb", encode_glb(self._shot, meshes, photo)
        if self._geometry == "points":
            yield "points.ply", encode_ply(*abandonable(geometry.cloud))
            if geometry.subjects:
                self.notes.append(Note("The points show the subjects where the photo does. A mesh moves them."))
        elif self._has_usd:
            yield "scene.usdc", encode_usd(self._shot, meshes)

    def _encoded(self, frame: int, view: View) -> tuple[list[File], float]:
        """With the farthest depth that a PNG was asked to hold."""
        number, farthest = str(frame).zfill(max(4, len(str(self._shot.frames)))), 0.0
        if self._sequences == "exr":
            depth, holes = abandonable(encode_exr, view.depth), abandonable(encode_exr, view.holes)
        else:
            farthest = view.depth.max(initial=0, where=view.depth < SKY / 2)  # sky is rightly white
            millimetres = np.minimum(view.depth * 1000, MAX_MILLIMETRES).round().astype(np.uint16)
            depth, holes = _png(millimetres), _png(view.holes * np.uint8(255))
        return [
            (f"previz/previz.{number}.png", _png(view.color)),
            (f"depth/depth.{number}.{self._sequences}", depth),
            (f"holes/holes.{number}.{self._sequences}", holes),
        ], farthest

    def _frames(self) -> Iterator[File]:
        farthest = 0.0
        for files, far in map_frames(self._encoded, enumerate(self._views, FIRST_FRAME), self._shot, bytes_a_pixel=40):
            farthest = max(farthest, far)
            yield from files
        if farthest * 1000 > MAX_MILLIMETRES:
            clipped = f"A PNG holds depth up to 65.5 m, and this reaches {farthest:.0f} m. Export EXR to keep it."
            self.notes.append(WarningNote(clipped, "sequences"))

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
            lines += [f"{name}: {note}" for note in import_notes(shot, writer)]
        return "\n".join([*lines, *map(str, self.notes), ""])


def _write_zip(files: Iterable[File], path: Path) -> None:
    """Pictures are compressed already."""
    with replacing(path) as partial, zipfile.ZipFile(partial, "w", compresslevel=1) as archive:
        for name, content in files:
            archive.compression = zipfile.ZIP_STORED if name.endswith(SEQUENCES) else zipfile.ZIP_DEFLATED
            with archive.open(name, "w") as member:
                for start in cancellable(range(0, len(content), ZIP_BYTES)):
                    member.write(content[start : start + ZIP_BYTES])


def earlier_passes(folder: Path) -> list[Path]:
    """Every file that an export may have left there. A longer take's last frames must not play on after a new one's."""
    frames = [path for path in folder.glob("*/*") if FRAME_FILE.fullmatch(path.relative_to(folder).as_posix())]
    return [*(folder / name for name in (*CAMERA_FILES, *OTHER_FILES)), *frames]


def _write_folder(files: Iterable[File], folder: Path) -> None:
    with replacing_set(folder, earlier_passes(folder)) as new:
        for name, content in files:
            (new / name).parent.mkdir(exist_ok=True)
            (new / name).write_bytes(content)


def export_passes(scene: Scene, shot: Shot, path: str | os.PathLike[str], **choices: Any) -> list[str]:
    """Write a folder, or one archive if `path` ends in .zip. Returns sentences on what was written and left out."""
    return [note.text for note in write_passes(scene, shot, Path(path), **choices)]


def write_passes(
    scene: Scene,
    shot: Shot,
    path: Path,
    *,
    sequences: str = "exr",
    geometry: str = "mesh",
    views: Iterable[View] | None = None,
) -> list[Note]:
    """`views` are the frames of `Reprojector(scene, shot)`, for a caller that draws them itself."""
    for name, value, choices in (("sequences", sequences, SEQUENCES), ("geometry", geometry, GEOMETRIES)):
        if value not in choices:
            raise InputError(f"{name} is {value!r}. Choose one of: {', '.join(choices)}.")
    files = _Export(scene, shot, Reprojector(scene, shot) if views is None else views, sequences, geometry)
    write = _write_zip if path.suffix.lower() == ".zip" else _write_folder
    write(files, path)
    settings = f"{shot.frames} frames of {shot.width}x{shot.height} at {shot.fps:g} fps"
    return [
        Note(f"Wrote {path.name}: the camera, the photo's {geometry}, and depth and holes for {settings}."),
        *files.notes,
    ]
