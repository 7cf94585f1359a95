"""Photos as cameras save them, and a real network for their depth."""

from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image

from gtl_core.geometry import lens, poses

ZOEDEPTH = "Intel/zoedepth-nyu-kitti"


def with_exif(pixels, path, orientation=1, **tags):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    exif.get_ifd(ExifTags.IFD.Exif).update({ExifTags.Base[name]: value for name, value in tags.items()})
    Image.fromarray(pixels).save(path, exif=exif)
    return path


def room_depth(width, height, focal, tilt, roll=0):
    """A floor 1.5 m below a camera with this lens in pixels, and a wall 8 m ahead."""
    rays = lens.unproject(lens.pinhole(focal, focal, width / 2, height / 2), lens.pixel_centres(width, height))
    _, down, ahead = (rays @ poses.from_pan_tilt_roll((0, tilt, roll)).T).transpose(2, 0, 1)
    return np.minimum(1.5 / down.clip(1e-6), 8 / ahead).astype(np.float32)


def zoedepth_folder():
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(ZOEDEPTH, allow_patterns=["*.json", "*.safetensors"]))
    except Exception as error:  # the hub's client has its own for each way to be offline or refused
        pytest.skip(f"{ZOEDEPTH} cannot be had: {type(error).__name__}")
