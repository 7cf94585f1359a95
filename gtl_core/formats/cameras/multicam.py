"""MultiCamVideo and ReCamMaster: Unreal's forward, right, up and position rows for several cameras, in cm."""

import re

import numpy as np

from ...errors import InputError
from ...geometry import lens, poses
from .axes import from_unreal, mended
from .reading import Reading, cropped, shot_from
from .rows import check_count, to_numbers
from .source import CameraFile, natural_order

FRAME = re.compile(r"\s*frame[ _]?([0-9]{1,9})\s*", re.IGNORECASE)
LENS_FOLDER = re.compile(r"f([1-9][0-9]{0,3})_aperture[0-9.]+", re.IGNORECASE)
SENSOR = 23.76  # mm, square
FPS = 15.0


def _frames(source: CameraFile) -> list[tuple[int, str]]:
    """Each frame's number and key, in time order."""
    keys = [key for key, cameras in source.json.items() if isinstance(cameras, dict) and cameras]
    return sorted((int(match[1]), key) for key in keys if (match := FRAME.fullmatch(key)))


def matches(source: CameraFile) -> bool:
    return bool(_frames(source))


def _matrix(entry: object, place: str) -> list[float]:
    if entry is None:
        raise InputError(f"{place} is missing. Give the camera a matrix in every frame.")
    cells = re.sub(r"[][,]", " ", str(entry)[:2000]).split()
    if len(cells) != 16:
        raise InputError(f"{place} has {len(cells)} numbers. Give four bracketed rows of four.")
    return to_numbers(cells, place)


def _intrinsics(source: CameraFile) -> np.ndarray | None:
    """The data set states the lens only in a folder's name, such as f24_aperture5."""
    for folder in source.path.absolute().parents:
        if match := LENS_FOLDER.fullmatch(folder.name):
            source.note(f"Took {match[1]} mm on a square {SENSOR} mm sensor from the folder name {folder.name}.")
            return cropped(source, lens.from_focal_length(float(match[1]), 1, 1, SENSOR), (1, 1))
    return None


def read(source: CameraFile) -> Reading:
    frames = _frames(source)
    check_count(len(frames), source.name)
    numbers, keys = zip(*frames, strict=True)
    names = sorted(source.json[keys[0]], key=natural_order)
    camera = names[source.pick_camera(names)]

    def place(frame: int) -> str:
        return f"{source.name}, {keys[frame]}, {camera}"

    matrices = np.array([_matrix(source.json[key].get(camera), place(frame)) for frame, key in enumerate(keys)])
    forward, right, up, position = from_unreal(matrices.reshape(-1, 4, 4)[..., :3]).transpose(1, 0, 2)
    rotations = mended(np.stack([right, -up, forward], axis=-1), place, source)
    shot = shot_from(source, poses.pose(rotations, position / 100), _intrinsics(source))
    return Reading(shot, up="-y", metric=True, fps=FPS, stamps=np.array(numbers, float), stamps_are_frames=True)
