"""What all stored records have in common: shots, adapters, clips and configs."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from . import limits

Coordinate = Annotated[float, Field(ge=-limits.MAX_COORDINATE, le=limits.MAX_COORDINATE)]
Vector = tuple[Coordinate, Coordinate, Coordinate]
Positive = Annotated[float, Field(gt=0)]
Name = Annotated[str, Field(max_length=200)]


class Record(BaseModel):
    """Immutable, finite, and intolerant of unknown keys, so that a misspelt one is never ignored."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Header(BaseModel):
    """Read before the rest of a file, so that another format or a later version gets its own message."""

    format: object = None
    version: int = 0
