"""How true the warp of one photo is, against real photographs from other cameras."""

from filmed import stereo_motorcycle
from measuring import SAMPLES, row
from seven_scenes import seven_scenes
from shots import psnr

from gtl_core import reproject


def compare(name, photo, warped, holes, truth):
    seen = ~holes
    row(name, psnr(warped[seen], truth[seen]), f"{seen.mean():.0%}", psnr(photo[seen], truth[seen]))


def run():
    row("view", "dB", "of the frame", "the photo unwarped (dB)")
    left, right, depth, shot = stereo_motorcycle()
    video, holes = reproject(left, depth, shot)
    compare("the motorcycle's right-hand photo", left, video[1], holes[1], right)
    if not SAMPLES.is_dir():
        return
    numbers = (0, 30, 60, 90)
    photos, depth, shot = seven_scenes(SAMPLES, numbers)
    video, holes = reproject(photos[0], depth[0], shot)
    for frame in range(1, len(numbers)):
        compare(f"7-Scenes, {numbers[frame]} frames later", photos[0], video[frame], holes[frame], photos[frame])
