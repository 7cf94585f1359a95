"""What decides a data set's labels."""

from __future__ import annotations

from pydantic import Field, model_validator

from gtl_core import limits
from gtl_core.perception.smoothing import WINDOW
from gtl_core.records import Positive, Record
from gtl_core.shot.model import DEFAULT_FPS, DEFAULT_FRAMES

SHORT_SIDE = 480  # px


class LabelSettings(Record):
    frames: int = Field(DEFAULT_FRAMES, ge=2, le=limits.MAX_FRAMES)
    fps: Positive = DEFAULT_FPS  # slower footage keeps its own rate
    source_fps: Positive | None = None  # of folders of pictures
    width: int | None = Field(None, ge=16, le=limits.MAX_SIDE)
    height: int | None = Field(None, ge=16, le=limits.MAX_SIDE)
    cameras: str = "geometric"
    focal_length: Positive | None = None  # mm on full frame, along the footage's long side
    smoothing: float = Field(WINDOW, ge=0)  # s
    moge: bool = False
    depth_model: str | None = None
    people: int = Field(0, ge=0, le=limits.MAX_SUBJECTS)
    smpl: str | None = None
    captions: bool = False
    weights: dict[str, str] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _whole_size(self) -> LabelSettings:
        if (self.width is None) != (self.height is None):
            raise ValueError("give both --width and --height, or neither")
        return self

    def size_for(self, width: int, height: int) -> tuple[int, int]:
        """The size asked for; else the footage's own shape at 480p or less, in the even numbers that players need."""
        if self.width and self.height:
            return self.width, self.height
        scale = min(1, SHORT_SIDE / min(width, height))
        return 2 * max(1, round(width * scale / 2)), 2 * max(1, round(height * scale / 2))
