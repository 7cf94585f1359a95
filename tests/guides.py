"""A route's input, as GTL Guide makes it."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np

from gtl_core import Shot
from gtl_core.guidance.drawing import draw, invention_notes
from gtl_core.guidance.encode.encoder import Tuning
from gtl_core.guidance.guide import Guide
from gtl_core.guidance.targets import NO_MODEL, ROUTES


def shown(route, scene, shot, **tuning):
    """At the shot's own size, rate and length."""
    target = replace(ROUTES[route], profile=NO_MODEL.profile)
    guide = draw(scene, shot, target)
    given = target.encoder.encode(guide, scene, Tuning(**tuning))
    return SimpleNamespace(**vars(given), notes=[*guide.notes, *invention_notes(given.invented)])


def guide_from(video, holes):
    """Of a photo's warp that is drawn already."""
    blank = Guide.blank(Shot.still(video.shape[2], video.shape[1], len(video)), video[0])
    return replace(blank, pictures=video, unknown=holes, depth=(~holes).astype(np.float32))
