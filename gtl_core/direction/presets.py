"""The named moves, one row each. A row is written at the size that a video model takes, and `k` scales it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..shot.moves import Handheld, Move, Pan, Roll, Stabilise, Tilt, Zoom
from .mark import Mark

CROP, WIDE_CROP = (
    1.15,
    1.3,
)  # the most that hiding the borders may enlarge the photo; more where that is the move itself
SNAP = {"start": 0.35, "end": 0.5}
OUT, BACK = {"end": 0.5}, {"start": 0.5}
OFFSET = 15  # degrees
RACK_FOCUS = "rack focus"


@dataclass(frozen=True)
class Preset:
    description: str
    moves: Callable[[Mark, float], list[Move]]
    # The greatest k with no video model. At 0 only a model can film it, and it keeps the size that its name says.
    alone: float
    crop: float = CROP
    for_clips: bool = False  # alone, and at the size that is written

    @property
    def needs_depth(self) -> bool:
        """Whether the camera leaves its place, or the focus changes."""
        moves = self.moves(Mark(np.eye(4), 35, np.array([0, 0, 1.0]), on_clip=True), 0.5)
        return not (moves and all(isinstance(move, Pan | Tilt | Roll | Zoom | Stabilise) for move in moves))


def _handheld(mark: Mark, k: float) -> list[Move]:
    return [
        *mark.push(0.9**k),
        Handheld(degrees=min(0.8 * k, 45), metres=min(0.004 * k * mark.distance, 10), frequency=0.6),
    ]


def _sway(mark: Mark, degrees: float) -> list[Move]:
    """Like every loop, it is at rest at both ends, so the frame that they share does not show as a hitch."""
    spans = ((1, 0, 0.3), (-2, 0.3, 0.7), (1, 0.7, 1))
    return [move for way, start, end in spans for move in mark.orbit(way * degrees, start=start, end=end)]


def _circle(mark: Mark, k: float) -> list[Move]:
    return [*_sway(mark, 10 * k), *mark.crane(0.25 * k, **OUT), *mark.crane(-0.25 * k, **BACK)]


def _zoom_loop(mark: Mark, k: float) -> list[Move]:
    left = 0.6**k
    return [*mark.push(left, **OUT), *mark.push(2 - left, **BACK)]


def _drone(mark: Mark, k: float) -> list[Move]:
    return [*mark.push(0.3**k, easing="ease in"), Roll(degrees=16 * k), *mark.orbit(20 * k)]


def _stabilise(mark: Mark, k: float) -> list[Move]:
    usual = Stabilise()
    return mark.steady(seconds=usual.seconds * k, crop=min(usual.crop * k, 1))


def _offset(where: str, gesture: Callable[[Mark, float], list[Move]]) -> Preset:
    description = f"The same clip, from {OFFSET}° {where}."
    return Preset(description, lambda m, k: m.held_at(gesture(m, OFFSET * k)), 1, for_clips=True)


PRESETS: dict[str, Preset] = {
    "push in": Preset("Travel toward the subject.", lambda m, k: m.push(0.55**k), 0.45),
    "pull out": Preset("Travel back from the subject.", lambda m, k: m.back(1.55**k), 0.55, WIDE_CROP),
    "super dolly": Preset("Rush at the subject.", lambda m, k: m.push(0.25**k, easing="ease in"), 0.35),
    "arc left": Preset("Circle to the left of the subject.", lambda m, k: m.orbit(-60 * k), 0.17),
    "arc right": Preset("Circle to the right of the subject.", lambda m, k: m.orbit(60 * k), 0.17),
    "truck left": Preset("Slide left without turning.", lambda m, k: m.truck(-0.6 * k), 0.3, 1.2),
    "truck right": Preset("Slide right without turning.", lambda m, k: m.truck(0.6 * k), 0.3, 1.2),
    "pedestal up": Preset("Rise without tilting.", lambda m, k: m.pedestal(0.4 * k), 0.3, 1.2),
    "pedestal down": Preset("Sink without tilting.", lambda m, k: m.pedestal(-0.4 * k), 0.3, 1.2),
    "crane up": Preset("Swing up over the subject, aimed at it.", lambda m, k: m.swing(40 * k), 0.25),
    "crane down": Preset("Swing down, aimed at the subject.", lambda m, k: m.swing(-25 * k), 0.4),
    "high angle": Preset("Close in and look down.", lambda m, k: m.swing(25 * k, 0.7**k), 0.4),
    "low angle": Preset("Close in and look up.", lambda m, k: m.swing(-15 * k, 0.7**k), 0.5),
    "reveal": Preset("Back off and rise.", lambda m, k: [*m.back(1.5**k), *m.crane(0.3 * k)], 0.5, WIDE_CROP),
    "pan left": Preset("Turn left in place.", lambda m, k: [Pan(degrees=-35 * k)], 0.3, 1.22),
    "pan right": Preset("Turn right in place.", lambda m, k: [Pan(degrees=35 * k)], 0.3, 1.22),
    "tilt up": Preset("Look up in place.", lambda m, k: [Tilt(degrees=22 * k)], 0.3, 1.22),
    "tilt down": Preset("Look down in place.", lambda m, k: [Tilt(degrees=-22 * k)], 0.3, 1.22),
    "dutch angle": Preset("Roll, closing in a little.", lambda m, k: [*m.push(0.7**k), Roll(degrees=18 * k)], 0.45),
    "zoom in": Preset("Lengthen the lens, toward the subject.", lambda m, k: m.zoom(2**k), 0.45),
    "zoom out": Preset("Widen the lens.", lambda m, k: m.zoom(0.5**k), 0.4, WIDE_CROP),
    "crash zoom in": Preset("Hold, then snap to the subject.", lambda m, k: m.zoom(4.6**k, **SNAP), 0.45),
    "crash zoom out": Preset("Hold, then snap wide.", lambda m, k: m.zoom(4.6**-k, **SNAP), 0.45, 1.8),
    "dolly zoom in": Preset(
        "Close in and widen: the background recedes.", lambda m, k: m.dolly_zoom(0.45**k), 0.7, WIDE_CROP
    ),
    "dolly zoom out": Preset(
        "Back off and zoom: the background looms.", lambda m, k: m.dolly_zoom(2.2**k), 0.9, WIDE_CROP
    ),
    "ken burns": Preset(
        "Drift in evenly, with a little parallax.",
        lambda m, k: [*m.zoom(1.6**k, easing="linear"), *m.orbit(8 * k, easing="linear")],
        0.4,
    ),
    "handheld": Preset("Shake gently, drifting in.", _handheld, 0.7),
    "sway loop": Preset("Sway about the subject, and end at the start.", lambda m, k: _sway(m, 15 * k), 0.5),
    "circle loop": Preset("Go round a circle, and end at the start.", _circle, 0.5),
    "zoom loop": Preset("Push in and come back.", _zoom_loop, 0.45),
    RACK_FOCUS: Preset("Stand still, and pull focus from the subject.", lambda m, k: [], 1),
    "locked off": Preset("Stand still, or hold a clip still.", lambda m, k: m.steady(mode="lock off"), 1),
    "orbit left": Preset("Go all the way round, to the left.", lambda m, k: m.orbit(-360 * k, easing="linear"), 0),
    "orbit right": Preset("Go all the way round, to the right.", lambda m, k: m.orbit(360 * k, easing="linear"), 0),
    "bullet time": Preset("Sweep nearly to the subject's far side.", lambda m, k: m.orbit(160 * k), 0),
    "whip pan": Preset("Hold, whip round, and hold.", lambda m, k: [Pan(degrees=110 * k, start=1 / 3, end=2 / 3)], 0),
    "top-down": Preset("Rise to look straight down.", lambda m, k: [*m.swing(82 * k), *m.orbit(45 * k)], 0),
    "helicopter": Preset(
        "Circle from far off and high up.", lambda m, k: [*m.swing(35 * k, 2**k), *m.orbit(90 * k)], 0
    ),
    "robo arm": Preset(
        "Circle, rise and close in at once.", lambda m, k: [*m.swing(25 * k, 0.7**k), *m.orbit(70 * k)], 0
    ),
    "fpv drone": Preset("Dive at the subject, banking.", _drone, 0),
    "stabilise": Preset("Steady a clip, cropping just enough.", _stabilise, 1, for_clips=True),
    "from the left": _offset("to the left", lambda m, degrees: m.orbit(-degrees)),
    "from the right": _offset("to the right", lambda m, degrees: m.orbit(degrees)),
    "from above": _offset("higher", lambda m, degrees: m.swing(degrees)),
    "from below": _offset("lower", lambda m, degrees: m.swing(-degrees)),
}


def preset_named(name: str) -> Preset:
    if name not in PRESETS:
        raise InputError(f"There is no move named {name!r}. Choose one of: {', '.join(PRESETS)}.")
    return PRESETS[name]
