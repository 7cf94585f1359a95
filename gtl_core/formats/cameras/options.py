"""What a person may say about a camera file."""

from __future__ import annotations

from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field, model_validator

from ... import limits
from ...records import Positive, Record

Order = Literal["XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX"]
Axis = Literal["x", "y", "z", "-x", "-y", "-z"]
Convention = Literal["opencv-c2w", "opencv-w2c", "opengl-c2w", "opengl-w2c", "euroc-imu"]
CONVENTIONS: tuple[str, ...] = get_args(Convention)
ROTATION_ORDERS: tuple[str, ...] = get_args(Order)
AXES: tuple[str, ...] = get_args(Axis)

Upper = BeforeValidator(lambda value: value.strip().upper() if isinstance(value, str) else value)
Lower = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
Side = Annotated[int, Field(ge=1, le=limits.MAX_SIDE)]


class CameraOptions(Record):
    """None always means "as the file has it"."""

    width: Side | None = None
    height: Side | None = None
    frames: int | None = Field(None, ge=1, le=limits.MAX_FRAMES)
    fps: Positive | None = None
    camera: str | int | None = None  # a name, or a number counted from 1
    first_frame: int = 0  # counted from 0; negative counts from the end
    last_frame: int = -1  # included
    speed: Positive | None = None  # play in real time times this, in place of fitting the move to `frames`
    reverse: bool = False
    scale: Positive | None = None  # multiplies every length
    travel: Positive | None = None  # m, the length of the camera's path
    focal_length: Positive | None = None  # mm, in the first frame
    sensor_width: Positive | None = None  # mm
    rotation_order: Annotated[Order, Upper] | None = None  # .chan
    up: Annotated[Axis, Lower] | None = None  # the file's own up axis
    boxes: bool = True
    format: Annotated[str, Lower] | None = None
    clip: str | int | None = None  # the animation: a name, a number from 1, several with commas, or "all"
    convention: Annotated[Convention, Lower] | None = None  # of bare poses: the camera's axes, and which way they map

    @model_validator(mode="after")
    def _one_scale(self) -> CameraOptions:
        if self.scale and self.travel:
            raise ValueError("give either scale or travel, not both")
        return self
