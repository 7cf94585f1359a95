"""What can film a directed shot, by the name that a person chooses it by."""

from ..errors import InputError
from ..guidance.targets import NO_MODEL, ROUTES, Target, steered
from ..profiles import PROFILES, ModelProfile

FILMERS = {NO_MODEL.name: NO_MODEL, **{name: steered(profile) for name, profile in PROFILES.items()}, **ROUTES}


def filmer_named(name: str) -> Target:
    if name not in FILMERS:
        raise InputError(f"There is no model family or route named {name!r}. Choose one of: {', '.join(FILMERS)}.")
    return FILMERS[name]


def model_of(target: Target) -> ModelProfile | None:
    return None if target is NO_MODEL else target.profile
