"""Naming the lens, and what its focus does."""

import numpy as np
from scipy.optimize import lsq_linear

from ...geometry import lens, poses
from ..chain import chain_of
from ..model import Shot
from .spans import Span, spans_of
from .subjects import name_of

LENS_KINDS = ((20, "ultra-wide "), (32, "wide-angle "), (70, ""), (np.inf, "telephoto "))  # below this many mm
VISIBLE_BLUR = 0.001  # a radius, as a share of the frame's width
SHALLOW_BLUR = 0.003
SAME_FOCUS = 0.1  # as the log of a ratio of distances
LEAST_RACK = 0.2
HELD = 0.2  # of a change of focus, by which it may miss a point and still be holding it


def lens_sentence(shot: Shot) -> str:
    """In full-frame terms, which is how captions name a field of view."""
    lengths = (shot.focal_length * lens.FULL_FRAME / shot.sensor_width).round()
    if lengths.max() > 1.04 * lengths.min():
        return f"Shot on a {lengths.min():.0f}-{lengths.max():.0f}mm zoom lens."
    kind = next(kind for longest, kind in LENS_KINDS if lengths[0] < longest)
    number = f"{lengths[0]:.0f}"
    article = "an" if number.startswith("8") or number in ("11", "18") else "a"
    return f"Shot on {article} {number}mm {kind}lens."


def focus_sentences(shot: Shot) -> list[str]:
    if shot.focus_distance is None or shot.bokeh_strength is None or not shot.has_bokeh:
        return []
    focus = shot.focus_distance
    # The blur of what is infinitely far, or half as far as the focus.
    blur = shot.zoom * shot.bokeh_strength / focus / shot.width
    if blur.max() < VISIBLE_BLUR:
        return ["Deep focus."]
    depth_of_field = "shallow depth of field" if blur.max() >= SHALLOW_BLUR else "gentle depth of field"
    opens = shot.bokeh_strength[0] < shot.bokeh_strength.max() / 10 and blur[0] < VISIBLE_BLUR / 10
    opening = f"The picture starts sharp and opens into a {depth_of_field}" if opens else depth_of_field.capitalize()
    first, last = _subject_at(shot, focus, 0), _subject_at(shot, focus, -1)
    racks = [] if first and first == last and _holds(shot, focus, first) else _racks(shot, focus)
    if not racks:
        return [f"{opening}, with {first} in focus." if first and first == last else f"{opening}."]
    pulls = [_rack_words(shot, focus, rack) for rack in racks[:2]]
    return [f"{opening}.", f"The focus racks {', then '.join(pulls)}."]


def _racks(shot: Shot, focus: np.ndarray) -> list[Span]:
    """Turns of the ring, but for those that only hold a point while it or the camera moves."""
    chain = chain_of(shot)
    if chain.base.focus_distance is None and sum(move.department == "focus" for move in chain.moves) == 1:
        return []
    return [span for span in spans_of(np.log(focus), LEAST_RACK) if not _holds_a_point(shot, focus, span)]


def _holds_a_point(shot: Shot, focus: np.ndarray, span: Span) -> bool:
    """Whether the focus stays on a fixed point that is in the picture when the span begins."""
    frames = slice(span.first, span.last + 1)
    cameras, distances = poses.relative_to_first(shot.camera_to_world[frames]), focus[frames]
    axes = cameras[:, :3, 2]
    # The depth of a point (x, y, distances[0]) is linear in x and y.
    wanted = distances - (axes * ((0, 0, distances[0]) - cameras[:, :3, 3])).sum(axis=1)
    reach = distances[0] * np.array(shot.size) / 2 / shot.intrinsics[span.first, (0, 1), (0, 1)]
    misses = lsq_linear(axes[:, :2], wanted, (-reach, reach)).fun
    return bool(np.abs(misses).max() < HELD * np.ptp(distances))


def _rack_words(shot: Shot, focus: np.ndarray, rack: Span) -> str:
    planes = ("the foreground", "the background")
    source, destination = planes if rack.change > 0 else planes[::-1]
    return (
        f"from {_subject_at(shot, focus, rack.first) or source} to {_subject_at(shot, focus, rack.last) or destination}"
    )


def _holds(shot: Shot, focus: np.ndarray, name: str) -> bool:
    return all(_subject_at(shot, focus, frame) == name for frame in np.linspace(0, shot.frames - 1, 9).astype(int))


def _subject_at(shot: Shot, focus: np.ndarray, frame: int) -> str | None:
    """The name of a subject that is in focus in this frame."""
    camera = shot.camera_to_world[frame]
    for box in shot.objects:
        depth = (box.centres[frame] - camera[:3, 3]) @ camera[:3, 2]
        if box.present[frame] and depth > 0 and abs(np.log(depth / focus[frame])) < SAME_FOCUS:
            return name_of(box)
    return None
