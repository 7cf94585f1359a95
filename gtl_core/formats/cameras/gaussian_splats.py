"""3D Gaussian Splatting's cameras.json: camera-to-world in OpenCV axes, in the world of the COLMAP model."""

import numpy as np
from pydantic import TypeAdapter

from ...errors import validating
from ...geometry import poses
from ...records import Positive, Vector
from .axes import mended
from .reading import Reading, centred, frames_from_names, shot_from
from .rows import check_count
from .source import CameraFile, Foreign, natural_order


class SplatCamera(Foreign):
    img_name: str = ""
    width: Positive
    height: Positive
    position: Vector
    rotation: tuple[Vector, Vector, Vector]
    fx: Positive
    fy: Positive


def matches(source: CameraFile) -> bool:
    return {"position", "rotation"} <= source.first_item_keys


def read(source: CameraFile) -> Reading:
    check_count(len(source.json_list), source.name)
    with validating(source.name):
        entries = TypeAdapter(list[SplatCamera]).validate_python(source.json_list)
    entries.sort(key=lambda entry: natural_order(entry.img_name))  # training shuffles them, and lists test views first
    names = [entry.img_name for entry in entries]
    if names[-1]:
        source.note(f"Ordered the images by name, from {names[0]} to {names[-1]}.")
    rotations = np.array([entry.rotation for entry in entries])
    rotations = mended(rotations, lambda at: f"{source.name}, image {names[at] or at}", source)
    cameras = poses.pose(rotations, [entry.position for entry in entries])
    intrinsics = [centred(source, entry.fx, entry.fy, (entry.width, entry.height)) for entry in entries]
    shot = shot_from(source, cameras, np.array(intrinsics))
    return Reading(shot, up=None, metric=False, stamps=frames_from_names(names), stamps_are_frames=True)
