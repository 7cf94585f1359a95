"""RealEstate10K: a text file for each clip, with its YouTube address and time-stamped cameras of unknown scale."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from gtl_core import InputError
from gtl_core.formats.cameras import realestate
from gtl_core.formats.cameras.options import CameraOptions
from gtl_core.formats.cameras.reading import Reading
from gtl_core.formats.cameras.source import CameraFile
from gtl_core.formats.footage import Footage
from gtl_core.perception.cameras.solve import Solve

from ..label.excerpts import Excerpt
from ..label.recordings import Item, Opened
from .download import Download, stated_camera

LAYOUT = "train/CLIP.txt, with YOUTUBE_ID.mp4, CLIP.mp4 or a folder CLIP of its frames under --videos"
CREDIT = "RealEstate10K (Zhou et al. 2018)"
VIDEO_ID = re.compile(r"(?:[?&]v=|youtu\.be/)([\w-]+)", re.IGNORECASE)


def _take(cameras: Path, size: tuple[int, int]) -> Reading:
    source = CameraFile(cameras, CameraOptions(width=size[0], height=size[1]))
    if not realestate.matches(source):
        raise InputError(f"{cameras.name} is not a RealEstate10K file, whose rows are: {realestate.LAYOUT}.")
    return realestate.read(source)


def _cut_already(cameras: Path, video: Path, fps: float | None) -> Opened:
    """Its frames are the file's rows, in order."""
    footage = Footage(video, fps)
    if video.is_dir() and len(footage.pictures) != (rows := _take(cameras, (16, 9)).shot.frames):
        raise InputError(
            f"{video.name} has {len(footage.pictures)} pictures for {rows} poses. Extract one for each row."
        )
    return Opened(
        footage, lambda part: stated_camera(_take(cameras, part.source_size).shot, part, CREDIT, False), cameras
    )


def _whole_video(cameras: Path, video: Path, times: np.ndarray) -> Opened:
    def camera(excerpt: Excerpt) -> Solve:
        shot = _take(cameras, excerpt.source_size).shot.resized(*excerpt.size)
        shot = shot.at_frames(np.interp(excerpt.times, times, np.arange(len(times))))
        return Solve(CREDIT, excerpt.size, shot.camera_to_world, shot.intrinsics, metric=False)

    return Opened(Footage(video, span=(times[0], times[-1])), camera, cameras)


def _open(cameras: Path, download: Download) -> Opened:
    take = _take(cameras, (16, 9))
    if video := download.videos.get(cameras.stem):
        return _cut_already(cameras, video, take.fps or download.settings.fps)
    address = VIDEO_ID.search(CameraFile(cameras, CameraOptions()).text)
    if not (address and address[1] in download.videos):
        names = " or ".join([cameras.stem, *(address.groups() if address else ())])
        raise InputError(f"There is no video named {names}. Give its folder as --videos.")
    if take.stamps is None or (np.diff(take.stamps) <= 0).any() or take.stamps[0] < 0:
        raise InputError(
            f"The time stamps of {cameras.name} do not rise, so they cannot be found in the video. Download it again."
        )
    return _whole_video(cameras, download.videos[address[1]], take.stamps)


def recordings(download: Download) -> Iterator[Item]:
    for cameras in download.find("*.[tT][xX][tT]"):
        yield Item(download.name(cameras.with_suffix("")), partial(_open, cameras, download))
