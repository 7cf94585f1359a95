"""Shots and measures that several test files use."""

import cv2
import numpy as np

from gtl_core import Plan, moves
from gtl_core.geometry import poses
from gtl_core.shot.keys import Key
from gtl_core.shot.plan import Subject

RED, BLUE = (255, 0, 0), (0, 0, 255)


def subject(name="subject", position=(0, 0, 4), size=(1, 1, 1), rotation=(0, 0, 0), **more):
    return Subject(name=name, size=size, keys=[Key(position=position, rotation=rotation)], **more)


def directed(*steps, subjects=(), width=416, height=240, frames=5, **more):
    return Plan(width=width, height=height, frames=frames, subjects=list(subjects), moves=list(steps), **more).bake()


def busy_shot(**size):
    """A curved move, two turning subjects and a focus pull."""
    return directed(
        moves.Orbit(degrees=25, distance=4),
        moves.Crane(metres=0.4),
        moves.Roll(degrees=8),
        moves.MoveSubject(subject="near", right=0.8, turn=50, bank=20),
        moves.Focus(subject="near", f_stop=0.3),
        moves.RackFocus(distance=12),
        subjects=[
            subject("near", (-0.3, 0.1, 3), (0.6, 1.2, 0.4), (20, 0, 0)),
            subject("far", (0.4, 0, 7), (2, 1.4, 3)),
        ],
        **size,
    )


_PORTRAIT = {"width": 37, "height": 51}
AWKWARD_SHOTS = {
    **{f"{frames} frames": busy_shot(**_PORTRAIT, frames=frames) for frames in (1, 2, 80)},
    "one pixel": busy_shot(width=1, height=1),
    "still": directed(subjects=[subject()], **_PORTRAIT),
    "a whole turn": directed(moves.Pan(degrees=360), subjects=[subject()], **_PORTRAIT),
    "straight up": directed(moves.Tilt(degrees=90), subjects=[subject()], **_PORTRAIT),
    "inside a box": directed(moves.Dolly(metres=1), moves.Focus(), subjects=[subject(position=(0, 0, 0))], **_PORTRAIT),
    "a kilometre from the origin": busy_shot(**_PORTRAIT).transformed(poses.pose(np.eye(3), (1000, -300, 1000))),
    "a kilometre long": directed(moves.Dolly(metres=1000), subjects=[subject()], **_PORTRAIT),
}


def card(smear=0.0):
    """A red card 2 m away, before a blue wall at 6 m. Depth estimators smear such edges."""
    inside = np.zeros((240, 416), bool)
    inside[80:160, 168:248] = True
    depth = np.where(inside, 2.0, 6.0)
    return np.where(inside[..., None], RED, BLUE).astype(np.uint8), cv2.GaussianBlur(
        depth, (0, 0), smear
    ) if smear else depth


def on_screen(shot, points):
    """(T, 2) pixels of a world point, or of one a frame, by plain matrix algebra."""
    homogeneous = np.concatenate([np.broadcast_to(points, (shot.frames, 3)), np.ones((shot.frames, 1))], axis=1)
    pixels = (shot.intrinsics @ np.linalg.inv(shot.camera_to_world)[:, :3] @ homogeneous[..., None])[..., 0]
    return pixels[:, :2] / pixels[:, 2:]


def psnr(one, other):
    return 10 * np.log10(255**2 / max(np.mean(np.square(one.astype(float) - other)), 1e-10))


def iou(one, other):
    return (one & other).sum() / (one | other).sum()
