"""Time from pictures' names. A solver leaves out the frames that it could not place, and the names show where."""

import re
from collections.abc import Sequence
from pathlib import PureWindowsPath

import numpy as np

LAST_NUMBER = re.compile(r"(.*?)([0-9]{1,20})([^0-9]*)")
STEP_TOLERANCE = 0.05
LONGEST_SPAN = 20  # frames for each pose; sparser numbers belong to separate photographs


def frames_from_names(names: Sequence[str]) -> np.ndarray | None:
    """(T,) each picture's frame, from 0, if the sorted names are one numbered sequence with a usual step."""
    matches = [LAST_NUMBER.fullmatch(PureWindowsPath(name[-300:]).stem) or None for name in names]
    parts = [match.groups() for match in matches if match]
    if len(parts) < max(len(names), 3) or len({(before, after) for before, _, after in parts}) > 1:
        return None
    first = int(parts[0][1])
    numbers = np.array([int(digits) - first for _, digits, _ in parts], float)
    steps = np.diff(numbers)
    usual = np.quantile(steps, 0.5, method="lower")
    if steps.min() <= 0 or (np.abs(steps / usual - 1) < STEP_TOLERANCE).mean() < 0.5:
        return None
    frames = numbers / usual
    return frames if frames[-1] <= LONGEST_SPAN * len(frames) else None
