"""Structure from motion by COLMAP. It needs parallax and a lens that does not zoom."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

from ...errors import InputError
from ...geometry import poses
from ...notes import Note
from ...scene.video import Frames
from .. import progress
from ..catalogue import check_installed
from ..tracks import size_of
from .solve import Landmarks, Solve

LONGEST_GAP = 2  # frames without a pose, which are filled in
POLL = 0.2  # s between chances to cancel


def _wait_for(command: list[str]) -> tuple[int, str]:
    """The exit status and the error output. The process ends with us if the solve is cancelled."""
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, errors="replace"
    ) as process:
        try:
            while True:
                progress.report()
                with suppress(subprocess.TimeoutExpired):
                    complaints = process.communicate(timeout=POLL)[1]
                    return process.returncode, complaints
        finally:
            process.kill()


def _run(video: Frames, intrinsics: np.ndarray | None, moving: np.ndarray | None) -> dict[str, np.ndarray]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        for kind in ("images",) if moving is None else ("images", "masks"):
            (folder / kind).mkdir()
        for index, frame in enumerate(video):
            progress.report()
            Image.fromarray(frame).convert("L").save(folder / "images" / f"{index:06d}.png", compress_level=1)
            if moving is not None:
                Image.fromarray(~moving[index]).convert("L").save(folder / "masks" / f"{index:06d}.png.png")
        camera = [] if intrinsics is None else [",".join(map(str, intrinsics[(0, 0, 1), (0, 2, 2)]))]
        command = [sys.executable, str(Path(__file__).with_name("colmap_worker.py")), name, *camera]
        status, complaints = _wait_for(command)
        if status:
            last_line = complaints.strip().rpartition("\n")[2]
            raise InputError(f"COLMAP stopped ({last_line}). Use pycolmap 4.2 or later, or another camera solver.")
        with np.load(folder / "solve.npz") as arrays:
            return dict(arrays)


def solve_colmap(video: Frames, intrinsics: np.ndarray | None = None, moving: np.ndarray | None = None) -> Solve:
    check_installed("colmap")
    found, frames = _run(video, intrinsics, moving), np.arange(len(video))
    placed = found["frames"]
    if not placed.size or placed[0] > 0 or placed[-1] < frames[-1] or np.diff(placed).max() > LONGEST_GAP + 1:
        raise InputError(
            f"COLMAP placed {len(placed)} of {len(video)} frames. It needs texture and a camera that travels; "
            "the solver `tracks` does without travel."
        )
    matrices, rows = found["world_to_camera"], found["sightings"]
    if not rows.size:
        raise InputError("COLMAP placed the frames, but kept no points to support them. Use the solver `tracks`.")
    cameras = poses.interpolate_poses(poses.invert(poses.pose(matrices[..., :3], matrices[..., 3])), placed, frames)
    by_frame = (rows[rows[:, 0] == frame] for frame in frames)
    landmarks = [
        Landmarks(own[:, 1:3], poses.transform(view, own[:, 3:]))
        for own, view in zip(by_frame, poses.invert(cameras), strict=True)
    ]
    solve = Solve("COLMAP", size_of(video), cameras, found["intrinsics"][0], False, tuple(landmarks))
    missing = len(video) - len(placed)
    return solve.noting(Note(f"COLMAP could not place {missing} frames; filled them in.")) if missing else solve
