"""A COLMAP model, as text or binary: world-to-camera in OpenCV axes. Its folder or any of its files will do."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ....errors import InputError
from ....geometry import poses
from ..axes import from_quaternions
from ..reading import AS_PINHOLE, Reading, cropped, shot_from
from ..rows import check_count
from ..sequence import frames_from_names
from ..source import HEAD_BYTES, CameraFile, natural_order
from . import binary, text
from .records import Image

MODEL_FOLDERS = (".", "sparse/0", "sparse", "0", "colmap/sparse/0")
SUFFIXES = (".bin", ".txt")  # COLMAP itself prefers the binary files
COMPANIONS = ("cameras", "points3d", "rigs", "frames")


def matches(source: CameraFile) -> bool:
    if source.path.is_dir():
        return True
    if source.is_binary:
        return binary.looks_like_images(source.head) or source.path.stem.lower() in ("images", *COMPANIONS)
    return not (source.json or source.json_list) and text.looks_like_images(source.text[:HEAD_BYTES])


def _find(source: CameraFile, folders: Sequence[str], stem: str) -> CameraFile | None:
    """One of the model's files, in any letter case, and in the same form as `source` if there are both."""
    for folder in folders:
        directory = source.neighbour(folder)
        names = {path.name.lower(): path.name for path in directory.iterdir()} if directory.is_dir() else {}
        for suffix in sorted(SUFFIXES, key=lambda suffix: suffix != source.path.suffix.lower()):
            if name := names.get(stem + suffix):
                return replace(source, path=source.neighbour(f"{folder}/{name}"))
    return None


def _images_file(source: CameraFile) -> CameraFile:
    is_folder = source.path.is_dir()
    if not is_folder and source.path.stem.lower() not in COMPANIONS:
        return source
    if found := _find(source, MODEL_FOLDERS if is_folder else ["."], "images"):
        return found
    raise InputError(
        f"There is no COLMAP images.bin or images.txt {'in' if is_folder else 'beside'} {source.name}. "
        "Give a camera file, or a folder that holds COLMAP's images and cameras files."
    )


def _chosen(images: list[Image], source: CameraFile) -> list[Image]:
    """COLMAP often gives each image a camera of its own, so all are kept unless one id is asked for."""
    wanted = source.options.camera
    chosen = [image for image in images if wanted is None or str(image.camera) == str(wanted).strip()]
    if not chosen:
        raise InputError(f"No image in {source.name} has the camera id {wanted!r}. Give one that has, or unset camera.")
    return sorted(chosen, key=lambda image: natural_order(image.name))


def _intrinsics(images: list[Image], source: CameraFile) -> np.ndarray | None:
    if (file := _find(source, ["."], "cameras")) is None:
        source.note(f"There is no cameras.txt or cameras.bin beside {source.name}. Put it there to get the lens.")
        return None
    cameras = binary.read_cameras(file) if file.is_binary else text.read_cameras(file)
    if lost := next((image for image in images if image.camera not in cameras), None):
        raise InputError(f"{lost.place} uses camera {lost.camera}, which {file.name} lacks. Use one model's files.")
    used = {number: cameras[number] for number in sorted({image.camera for image in images})}
    if len(used) > 1:
        source.note(f"The images come from {len(used)} cameras, so the lens varies. Set camera to an id to keep one.")
    if any(camera.distorts for camera in used.values()):
        source.note(AS_PINHOLE)
    fitted = {number: cropped(source, camera.intrinsics, camera.size) for number, camera in used.items()}
    return np.array([fitted[image.camera] for image in images])


def read(given: CameraFile) -> Reading:
    source = _images_file(given)
    images = binary.read_images(source) if source.is_binary else text.read_images(source)
    check_count(len(images), source.name)
    images = _chosen(images, source)
    source.note(f"Ordered the images by name, from {images[0].name} to {images[-1].name}.")
    values = np.array([image.pose for image in images])
    rotations = from_quaternions(values[:, (1, 2, 3, 0)], lambda row: images[row].place).transpose(0, 2, 1)
    cameras = poses.pose(rotations, -poses.rotate(rotations, values[:, 4:]))
    shot = shot_from(source, cameras, _intrinsics(images, source))
    stamps = frames_from_names([image.name for image in images])
    return Reading(shot, up=None, metric=False, stamps=stamps, stamps_are_frames=True)
