"""DynPose-100K: internet videos with world-to-camera poses at 12 fps, of unknown scale."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from gtl_core import InputError
from gtl_core.formats.footage import Footage
from gtl_core.formats.pickles import read_pickle
from gtl_core.geometry import lens, poses
from gtl_core.perception.cameras.solve import Solve

from ..label.excerpts import Excerpt
from ..label.recordings import Item, Opened
from .download import Download

LAYOUT = "cameras/UID.pkl, with UID.mp4 anywhere under --videos"
CREDIT = "DynPose-100K (Rockwell et al. 2025)"
FPS = 12.0
LONGEST_GAP = 0.5  # s without a pose that may be filled in
LENS_KEYS = ("intrinsics", "intrinsic", "K")


def _path(saved: Any, name: str) -> tuple[np.ndarray, np.ndarray]:
    """Times in seconds, and camera-to-world poses. Frames that could not be solved are left out of the file."""
    try:
        matrices = np.array(saved["poses"], dtype=float)[:, :3]
        times = np.array(saved.get("frame_idxs", range(len(matrices))), dtype=float) / FPS
        if (
            matrices.shape[1:] != (3, 4)
            or times.shape != matrices.shape[:1]
            or len(times) < 2
            or (np.diff(times) <= 0).any()
        ):
            raise ValueError
    except (KeyError, IndexError, TypeError, ValueError):
        raise InputError(
            f'{name} needs "poses" of shape (N, 3, 4), and "frame_idxs" that rise. Download it again.'
        ) from None
    poses.check_rigid(views := poses.pose(matrices[..., :3], matrices[..., 3]), name)
    return times, poses.invert(views)


def _lens(saved: dict[str, Any], name: str, excerpt: Excerpt, focal_length: float | None) -> np.ndarray:
    stored = next((np.array(saved[key], dtype=float) for key in LENS_KEYS if key in saved), np.empty(0))
    if focal_length:
        return lens.fit(lens.of_photo(focal_length, *excerpt.source_size), excerpt.source_size, excerpt.size)
    if stored.shape[-2:] != (3, 3):
        raise InputError(f"{name} has no 3x3 lens among its keys ({', '.join(map(str, saved))}). Give --focal-length.")
    matrix, (width, height) = np.median(stored.reshape(-1, 3, 3), axis=0), excerpt.source_size
    # The size that it was solved at is not stored, but its principal point is that picture's centre.
    whole = lens.pinhole(width / 2 / matrix[0, 2], height / 2 / matrix[1, 2], 0, 0) @ matrix
    return lens.fit(whole, excerpt.source_size, excerpt.size)


def _open(cameras: Path, download: Download) -> Opened:
    if (video := download.videos.get(cameras.stem)) is None:
        raise InputError(f"There is no video named {cameras.stem}. Give its folder as --videos.")
    saved = read_pickle(cameras)
    times, path = _path(saved, cameras.name)

    def camera(excerpt: Excerpt) -> Solve:
        if (
            gap := np.diff(times)[np.searchsorted(times, excerpt.times).clip(1, len(times) - 1) - 1].max()
        ) > LONGEST_GAP:
            raise InputError(
                f"The camera has no pose for {gap:.1f} s of this clip, and at most {LONGEST_GAP} s is filled in."
            )
        intrinsics = _lens(saved, cameras.name, excerpt, download.settings.focal_length)
        return Solve(
            CREDIT, excerpt.size, poses.interpolate_poses(path, times, excerpt.times), intrinsics, metric=False
        )

    return Opened(Footage(video, FPS, span=(times[0], times[-1])), camera)


def recordings(download: Download) -> Iterator[Item]:
    for cameras in download.find("*.pkl"):
        if cameras.parent.name == "cameras":
            yield Item(cameras.stem, partial(_open, cameras, download))
