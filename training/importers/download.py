"""A data set as it lies on disk."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from gtl_core import InputError, Shot
from gtl_core.formats.footage import VIDEO_SUFFIXES
from gtl_core.perception.cameras.solve import Solve

from ..label.excerpts import Excerpt
from ..label.settings import LabelSettings


@dataclass(frozen=True)
class Download:
    folder: Path
    video_folder: Path
    settings: LabelSettings

    def find(self, pattern: str) -> list[Path]:
        return sorted(path for path in self.folder.rglob(pattern) if not path.name.startswith("."))

    def name(self, path: Path) -> str:
        return (path.relative_to(self.folder) if path.is_relative_to(self.folder) else Path(path.name)).as_posix()

    @cached_property
    def videos(self) -> dict[str, Path]:
        """Video files and folders, at any depth, by name without suffix."""
        paths = sorted(self.video_folder.rglob("*"))
        folders = {path.name: path for path in paths if not path.suffix and path.is_dir()}
        return folders | {path.stem: path for path in paths if path.suffix.lower() in VIDEO_SUFFIXES}


def stated_camera(shot: Shot, excerpt: Excerpt, credit: str, metric: bool) -> Solve:
    """From a shot that has a pose for each frame of the footage, at the footage's size."""
    if excerpt.numbers[-1] >= shot.frames:
        raise InputError(
            f"The camera has {shot.frames} poses, but the video goes on to frame {excerpt.numbers[-1]}. "
            "Download both again."
        )
    fitted = shot.resized(*excerpt.size)
    return Solve(
        credit, excerpt.size, fitted.camera_to_world[excerpt.numbers], fitted.intrinsics[excerpt.numbers], metric
    )
