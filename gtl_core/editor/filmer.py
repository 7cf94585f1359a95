"""What will film the editor's shot, by the nodes that the page finds wired after it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import Field

from ..direction.filmers import FILMERS
from ..guidance.encode.encoder import MASK_MARGIN, Tuning
from ..guidance.encode.masks import MOST_MASK_MARGIN
from ..guidance.encode.warp import FILLED_WARP
from ..guidance.targets import ADAPTER, NO_MODEL, ROUTES, Target, sampled, steered
from ..profiles import WAN, ModelProfile
from ..records import Name, Record

TAKE = replace(NO_MODEL, name="GTL Render Take", encoder=replace(FILLED_WARP, thickness=0))
BY_KIND = {
    "GTLSteer": replace(steered(WAN), name="GTL Steer"),
    "GTLSampler": ADAPTER,
    "GTLConditioning": ADAPTER,
    "GTLLongSampler": ADAPTER,
    "GTLRenderTake": TAKE,
}


class Wired(Record):
    """A node's kind, and those of its inputs that decide a guide."""

    kind: Name
    route: Name = ""
    model: Name = ""
    guide: Name = ""
    guide_holes: bool = False
    mask_margin: float = Field(MASK_MARGIN, ge=0, le=MOST_MASK_MARGIN)


@dataclass(frozen=True)
class Filmer:
    target: Target
    tuning: Tuning

    @property
    def model(self) -> ModelProfile | None:
        return None if self.target in (NO_MODEL, TAKE) else self.target.profile


UNWIRED = Filmer(NO_MODEL, Tuning())


def filmer_of(nodes: Sequence[Wired]) -> Filmer:
    """A route counts first, then a warp that VACE keeps, then a family's name, and a take with no model last."""
    choices = [
        *((ROUTES.get(node.route), node) for node in nodes),
        *((sampled(None), node) for node in nodes if node.guide == "keep" or node.guide_holes),
        *((FILMERS.get(node.model), node) for node in nodes),
        *((target, node) for kind, target in BY_KIND.items() for node in nodes if node.kind == kind),
    ]
    return next((Filmer(target, Tuning(node.mask_margin)) for target, node in choices if target), UNWIRED)
