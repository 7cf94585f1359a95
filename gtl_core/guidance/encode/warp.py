"""The warp as it is, for a person's eyes and for the models that read a plain picture."""

from ...scene.model import Scene
from ..guide import Guide
from .encoder import Encoder, ModelInput, Tuning, shares


def _with_holes(guide: Guide, scene: Scene, tuning: Tuning) -> ModelInput:
    holes = guide.holes()
    return ModelInput(guide.video(), holes, invented=shares(holes))


def _from_the_start_image(guide: Guide, scene: Scene, tuning: Tuning) -> ModelInput:
    return ModelInput(guide.knowing({0: guide.start_image}).video(), invented=shares(guide.unknown))


GREY_WARP = Encoder(_with_holes)
FILLED_WARP = Encoder(_with_holes, filled=True)  # a model that cannot be told of holes would keep grey ones
UNI3C_WARP = Encoder(_from_the_start_image)
