"""The shots that several benchmarks film."""

from dataclasses import replace

import numpy as np
from shots import directed, subject

from gtl_core import moves
from gtl_core.shot.plan import SUBJECT_SIZES

SIZE = {"width": 832, "height": 480, "frames": 81}


def street(**size):
    """An orbit past two people and a car. One person walks, and focus pulls from them to the distance."""
    return directed(
        moves.Orbit(degrees=25, distance=5),
        moves.MoveSubject(subject="walker", right=1.5, turn=60),
        moves.Focus(subject="walker", f_stop=0.5),
        moves.RackFocus(distance=20),
        subjects=[
            subject("walker", (-0.8, 0.2, 4), SUBJECT_SIZES["person"]),
            subject("bystander", (1, 0.2, 5), SUBJECT_SIZES["person"]),
            subject("car", (0, 0.4, 9), SUBJECT_SIZES["car"], (60, 0, 0)),
        ],
        **SIZE | size,
    )


def orbit(**size):
    return directed(moves.Orbit(degrees=20, distance=3), **SIZE | size)


def rack_focus(depth):
    """Focus pulls from a depth map's nearest point to its farthest, with the other blurred by 16 px."""
    near, far = 1 / depth.min(), 1 / depth.max()
    distances = 1 / np.linspace(near, far, SIZE["frames"])
    return replace(directed(**SIZE), focus_distance=distances, bokeh_strength=16 / (near - far))
