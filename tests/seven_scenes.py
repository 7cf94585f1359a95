"""A handheld Kinect recording from Microsoft's 7-Scenes, with measured depth and cameras."""

import numpy as np

from gtl_core import Shot
from gtl_core.formats.image import load_image, open_image
from gtl_core.geometry import lens

NUMBERS = range(0, 246, 6)  # of the frames in the samples, which makes five a second
FOCAL_LENGTH = 548  # px, of the colour camera


def seven_scenes(samples, numbers=NUMBERS):
    """The pictures, their depth in metres, and the shot that filmed them."""
    stems = [samples / "clips" / "7scenes" / f"frame-{number:06d}" for number in numbers]
    photos = np.stack([load_image(f"{stem}.color.jpg") for stem in stems])
    depth = np.stack([np.array(open_image(f"{stem}.depth.png")) % 65535 / 1000 for stem in stems])
    cameras = [np.loadtxt(f"{stem}.pose.txt") for stem in stems]
    return photos, depth, Shot(640, 480, 5, cameras, lens.pinhole(FOCAL_LENGTH, FOCAL_LENGTH, 320, 240))
