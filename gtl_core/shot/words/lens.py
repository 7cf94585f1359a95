"""Naming the lens, and what its focus does."""

import numpy as np

from ...geometry import lens
from ..model import Shot
from ..moves.base import seen_from_camera
from .spans import Span, spans_of
from .subjects import name_of

LENS_KINDS = ((20, "ultra-wide "), (32, "wide-angle "), (70, ""), (np.inf, "telephoto "))  # below this many mm
VISIBLE_BLUR = 0.001  # a radius, as a share of the frame's width
SHALLOW_BLUR = 0.003
SAME_FOCUS = 0.1  # as the log of a ratio of distances
LEAST_RACK = 0.2


def lens_sentences(shot: Shot) -> list[str]:
    return [_lens_sentence(shot), *_focus_sentences(shot)]


def _lens_sentence(shot: Shot) -> str:
    """In full-frame terms, which is how captions name a field of view."""
    lengths = (shot.focal_length * lens.FULL_FRAME / shot.sensor_width).round()
    if lengths.max() > 1.04 * lengths.min():
        return f"Shot on a {lengths.min():.0f}-{lengths.max():.0f}mm zoom lens."
    kind = next(kind for longest, kind in LENS_KINDS if lengths[0] < longest)
    number = f"{lengths[0]:.0f}"
    article = "an" if number.startswith("8") or number in ("11", "18") else "a"
    return f"Shot on {article} {number}mm {kind}lens."


def _focus_sentences(shot: Shot) -> list[str]:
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
    """Turns of the ring, but for those that only hold a fixed point while the camera moves."""
    racks = []
    for span in spans_of(np.log(focus), LEAST_RACK):
        camera = shot.camera_to_world[span.first]
        point = camera[:3, 3] + camera[:3, 2] * focus[span.first]
        held = seen_from_camera(shot, np.tile(point, (shot.frames, 1)))[span.last, 2]
        if held <= 0 or abs(np.log(focus[span.last] / held)) > abs(span.change) / 2:
            racks.append(span)
    return racks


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
