"""The paper's three conditions in one picture, for a LoRA that reads a single reference video."""

import cv2
import numpy as np

from ...host import cancellable
from ...render.conditions.streams import STREAMS
from ...render.video import collect
from ...scene.model import Scene
from ...wan.person_boxes import with_person_boxes
from ..guide import Guide
from .encoder import Encoder, ModelInput, Tuning

# A LoRA understands only the picture that it was trained on, so another mix would need a route of its own.
BOARD_SHARE = 0.25  # of the brightness


def _mixed(cubes: np.ndarray, boxes: np.ndarray, board: np.ndarray) -> np.ndarray:
    """None hides another: a cube shows through a box at half strength, and the board lies faintly over both."""
    front = cv2.add(cubes, boxes)
    both = cv2.min(*(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY) for picture in (cubes, boxes)))
    cv2.copyTo(cv2.addWeighted(cubes, 0.5, boxes, 0.5, 0), both, front)
    return cv2.addWeighted(front, 1 - BOARD_SHARE, board, BOARD_SHARE, 0)


def _conditions(guide: Guide, scene: Scene, tuning: Tuning) -> ModelInput:
    # The labeller boxes a person's torso and a shot all of them, and a LoRA cannot say which of the two it learned.
    shot = with_person_boxes(guide.shot, "torso")[0]
    frames = map(_mixed, *(stream(shot) for stream in STREAMS.values()))
    return ModelInput(collect(cancellable(frames), shot))


CONDITIONS = Encoder(_conditions, warp="none")
