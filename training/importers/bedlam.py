"""BEDLAM and BEDLAM2: rendered people, with a camera CSV for each sequence."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from gtl_core import InputError, Shot, load_camera
from gtl_core.formats.cameras.bedlam import FPS
from gtl_core.formats.footage import Footage
from gtl_core.geometry import lens, poses
from gtl_core.perception.cameras.solve import Solve

from ..label.excerpts import Excerpt
from ..label.recordings import Item, Opened
from .download import Download, stated_camera

LAYOUT = "SCENE/ground_truth/camera/SEQ_camera.csv (or meta_exr_csv/), with SCENE/mp4/SEQ.mp4 or SCENE/png/SEQ/"
# By the folder of its cameras: the credit, and the word in the name of a scene that is stored on its side.
VERSIONS = {
    "camera": ("BEDLAM (Black et al. 2023)", "closeup"),
    "meta_exr_csv": ("BEDLAM2 (Tesch et al. 2025)", "portrait"),
}


def _stood_up(shot: Shot) -> Shot:
    """The camera of the picture turned clockwise: its right was up, and its down was right."""
    turn = poses.pose([[0, 1, 0], [-1, 0, 0], [0, 0, 1]], (0, 0, 0))
    fx, fy, cx, cy = shot.intrinsics[:, (0, 1, 0, 1), (0, 1, 2, 2)].T
    intrinsics = lens.pinhole(fy, fx, shot.height - cy, cx)
    return replace(
        shot, width=shot.height, height=shot.width, camera_to_world=shot.camera_to_world @ turn, intrinsics=intrinsics
    )


def _open(cameras: Path, scene: Path, sequence: str) -> Opened:
    credit, word = VERSIONS[cameras.parent.name]
    on_its_side = word in scene.name.lower()
    video = next(
        (path for path in (scene / "mp4" / f"{sequence}.mp4", scene / "png" / sequence) if path.exists()), None
    )
    if video is None:
        raise InputError(
            f"There is neither mp4/{sequence}.mp4 nor png/{sequence}. Unpack the scene's pictures beside ground_truth."
        )

    def camera(excerpt: Excerpt) -> Solve:
        width, height = excerpt.source_size[::-1] if on_its_side else excerpt.source_size
        shot = load_camera(cameras, width=width, height=height, format="bedlam")
        return stated_camera(_stood_up(shot) if on_its_side else shot, excerpt, credit, metric=True)

    return Opened(Footage(video, FPS, portrait=on_its_side), camera)


def recordings(download: Download) -> Iterator[Item]:
    for cameras in download.find("*_camera.csv"):
        if cameras.parent.name in VERSIONS:
            scene, sequence = cameras.parents[2], cameras.stem.removesuffix("_camera")
            yield Item(download.name(scene / sequence), partial(_open, cameras, scene, sequence))
