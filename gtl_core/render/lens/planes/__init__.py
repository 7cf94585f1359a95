"""The picture operations that bokeh is built from. A plane is one channel of a picture, (H, W).

There are two sets, with the same names. For NumPy arrays, OpenCV's are the fastest on a CPU. For tensors, torch's run
on any device and never read a value back, so the host does not wait for a GPU.
"""

from types import ModuleType
from typing import Any

import numpy as np

from . import by_opencv

Plane = Any  # an array or a tensor; code that takes both uses their operators, and these operations


def operations_for(plane: Plane) -> ModuleType:
    if isinstance(plane, np.ndarray):
        return by_opencv
    from . import by_torch

    return by_torch
