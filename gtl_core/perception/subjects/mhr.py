"""Bodies from SAM 3D Body, as ComfyUI's MHR_POSE_DATA holds them."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ...deferred import torch
from ...errors import InputError
from ...geometry import lens, poses
from ...host import cancellable
from .torso import Body, body_frame, refitted, spans

TORSO = [5, 6, 9, 10]  # of its 70 keypoints: shoulders, then hips
ARMS = [(5, 7), (7, 62), (6, 8), (8, 41)]  # from shoulder to elbow to wrist
ARM_RADIUS, HAND_RADIUS = 0.07, 0.2  # m
TORSO_REACH = np.array([0.65, 0.62, 0.55])  # from the torso's centre, in its spans


def _array(person: Mapping[str, Any], key: str, *shape: int) -> np.ndarray:
    if (value := person.get(key)) is None:
        raise InputError(f"The body poses have no {key}. Connect the output of SAM 3D Body's own nodes.")
    return np.asarray(value.float().cpu() if isinstance(value, torch.Tensor) else value, dtype=float).reshape(shape)


def _torso_vertices(vertices: np.ndarray, keypoints: np.ndarray) -> np.ndarray:
    """The payload has no skinning weights, so these are the vertices around the spine that are on no arm."""
    local = poses.transform(poses.invert(body_frame(keypoints[TORSO])), vertices)
    kept = (np.abs(local) < TORSO_REACH * spans(keypoints[TORSO])).all(axis=1)
    for start, end in keypoints[np.array(ARMS)]:
        along = np.clip((vertices - start) @ (end - start) / ((end - start) ** 2).sum(), 0, 1)
        kept &= np.linalg.norm(vertices - start - along[:, None] * (end - start), axis=1) > ARM_RADIUS
    hands = np.linalg.norm(vertices[:, None] - keypoints[[62, 41]], axis=2).min(axis=1)
    return vertices[kept & (hands > HAND_RADIUS)]


def _body(person: Mapping[str, Any], size: tuple[float, float]) -> Body:
    keypoints, focal = _array(person, "pred_keypoints_3d", -1, 3), _array(person, "focal_length", -1)[0]
    seen = keypoints[TORSO] + _array(person, "pred_cam_t", 3)
    pixels = lens.project(lens.pinhole(focal, focal, size[0] / 2, size[1] / 2), seen)
    has_mesh = person.get("pred_vertices") is not None
    torso = _torso_vertices(_array(person, "pred_vertices", -1, 3), keypoints) if has_mesh else None
    return Body(keypoints[TORSO], pixels, torso=torso, seen_along=tuple((seen / seen[:, 2:]).mean(axis=0)))


def mhr_bodies(pose_data: Mapping[str, Any], size: tuple[int, int]) -> list[list[Body]]:
    """Each frame's people, for a picture of `size`."""
    height, width = pose_data.get("image_size") or size[::-1]
    return [
        [refitted(_body(person, (width, height)), (width, height), size) for person in people]
        for people in cancellable(pose_data["frames"])
    ]
