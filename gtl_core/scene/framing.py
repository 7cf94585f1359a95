"""How much of a photo a shot's first frame shows."""

from ..geometry import lens
from ..notes import Note, WarningNote
from ..profiles import WAN

LEAST_SHOWN = 0.7  # of the photo; 4:3 in a 16:9 frame keeps 75%


def crop_notes(photo_size: tuple[int, int], shot_size: tuple[int, int]) -> list[Note]:
    """A warning if the first frame crops much of the photo away. Sizes are width and height."""
    width, height = photo_size
    area_ratio = shot_size[0] * shot_size[1] / (width * height)
    shown = area_ratio / lens.cover_scale(photo_size, shot_size) ** 2
    if shown >= LEAST_SHOWN:
        return []
    matching = WAN.size_near(round(width * area_ratio**0.5), round(height * area_ratio**0.5))
    return [
        WarningNote(
            f"The photo is {width}x{height} and the shot {shot_size[0]}x{shot_size[1]}, so the first frame shows only "
            f"the middle {shown:.0%} of it. To start on all of it, make the shot {matching[0]}x{matching[1]}."
        )
    ]
