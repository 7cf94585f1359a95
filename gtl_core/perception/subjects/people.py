"""Bodies by MediaPipe Pose, whose weights come in its package and run on a CPU."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

import cv2
import numpy as np

from ...deferred import torch
from .torso import Body

# Shoulders and hips; then the nose, elbows, knees and ankles, which steady the distance when they can be seen.
TORSO, OTHERS = [11, 12, 23, 24], [0, 13, 14, 25, 26, 27, 28]
VISIBLE = 0.5
SAME_PERSON = 0.3  # of the torso's height on screen


def load_mediapipe(weights: str, device: torch.device) -> Any:
    from mediapipe.python.solutions.pose import Pose

    return Pose


def _body(result: Any, size: tuple[int, ...]) -> Body:
    marks, world = result.pose_landmarks.landmark, result.pose_world_landmarks.landmark
    used = TORSO + [index for index in OTHERS if marks[index].visibility > VISIBLE]
    joints = np.array([(world[index].x, world[index].y, world[index].z) for index in used])
    return Body(joints, np.array([(marks[index].x, marks[index].y) for index in used]) * size)


def _is_same(one: Body, other: Body) -> bool:
    apart = np.linalg.norm(one.pixels[:4].mean(axis=0) - other.pixels[:4].mean(axis=0))
    return bool(apart < SAME_PERSON * np.ptp(one.pixels[:4], axis=0).max())


def find_bodies(pose_class: Any, video: np.ndarray, most: int) -> Iterator[list[Body]]:
    """Each frame's people. The model follows one, so each further copy sees the frame with those found painted out."""
    with ExitStack() as stack:
        finders = [
            stack.enter_context(pose_class(smooth_landmarks=False, enable_segmentation=most > 1)) for _ in range(most)
        ]
        for frame in video:
            picture, found = frame.copy(), list[Body]()
            for finder in finders:
                if (result := finder.process(picture)).pose_landmarks is None:
                    continue
                body = _body(result, frame.shape[1::-1])
                if not any(_is_same(earlier, body) for earlier in found):
                    found.append(body)
                if most > 1:
                    covered = cv2.dilate((result.segmentation_mask > 0.1).astype(np.uint8), np.ones((15, 15), np.uint8))
                    picture = np.where(covered[..., None], np.uint8(127), picture)
            yield found
