"""A folder of clips, and how a run uses them."""

import os
from pathlib import Path
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field, PositiveInt

from gtl_core.perception.cameras.confidence import MIN_CONFIDENCE
from gtl_core.records import Record
from gtl_core.wan.adapter import Guidance

# Path's own expanduser raises for an unknown user.
UserPath = Annotated[Path, AfterValidator(lambda path: Path(os.path.expanduser(path)))]  # noqa: PTH111
Share = Annotated[float, Field(ge=0, le=1)]


class DataSource(Record):
    """All but the path is fixed once a stage has begun. In a file, `clips_of: OTHER` may stand for the path."""

    path: UserPath
    augment: tuple[Literal["zoom", "bokeh", Guidance], ...] = ()
    clips: PositiveInt | None = None  # use only this many
    max_zoom: float = Field(2.0, gt=1)
    max_blur: float = Field(0.02, gt=0, le=0.25)  # the radius, as a share of the width
    allow_non_metric: bool = False
    min_confidence: Share = MIN_CONFIDENCE  # of the labeller in a clip's camera

    @property
    def guidance(self) -> tuple[Guidance, ...]:
        return tuple(kind for kind in get_args(Guidance) if kind in self.augment)
