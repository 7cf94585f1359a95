"""MultiCamVideo: rendered scenes, each filmed by ten cameras whose paths are known in centimetres."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from gtl_core import InputError, load_camera
from gtl_core.formats.cameras.multicam import LENS_FOLDER
from gtl_core.formats.footage import VIDEO_SUFFIXES, Footage, files_in
from gtl_core.perception.cameras.solve import Solve

from ..label.excerpts import Excerpt
from ..label.recordings import Item, Opened
from .download import Download, stated_camera

LAYOUT = "f24_aperture5/scene1/ with videos/cam01.mp4 and cameras/camera_extrinsics.json"
CREDIT = "MultiCamVideo (Bai et al. 2025)"


def _open(cameras: Path, video: Path, focal_length: float | None) -> Opened:
    has_lens = any(LENS_FOLDER.fullmatch(folder.name) for folder in cameras.parents)
    if not (has_lens or focal_length):
        raise InputError(
            "Its lens is stated only by a folder's name, such as f24_aperture5. Restore that, or give --focal-length."
        )

    def camera(excerpt: Excerpt) -> Solve:
        width, height = excerpt.source_size
        millimetres = None if has_lens else focal_length
        shot = load_camera(
            cameras, width=width, height=height, camera=video.stem, format="multicam", focal_length=millimetres
        )
        return stated_camera(shot, excerpt, CREDIT, metric=True)

    return Opened(Footage(video), camera)


def recordings(download: Download) -> Iterator[Item]:
    for cameras in download.find("camera_extrinsics.json"):
        scene = cameras.parent.parent
        for video in files_in(scene / "videos", VIDEO_SUFFIXES) if (scene / "videos").is_dir() else ():
            yield Item(
                download.name(scene / video.stem), partial(_open, cameras, video, download.settings.focal_length)
            )
