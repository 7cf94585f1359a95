"""Varied camera moves, lenses and subjects for synthetic clips."""

from dataclasses import dataclass

import numpy as np

from gtl_core import BoxTrack, Plan, Shot, moves
from gtl_core.geometry import lens, poses
from gtl_core.shot.keys import Key, path_through


@dataclass(frozen=True)
class Ranges:
    width: int
    height: int
    frames: int
    fps: float
    focal_lengths: tuple[float, float]  # mm, on full frame
    max_turn: float  # degrees
    max_travel: float  # m
    subject_counts: tuple[int, ...]  # drawn from evenly
    subject_depths: tuple[float, float]  # m
    props: int
    wavelengths: tuple[float, float]  # m, of the room's paint
    waves: int
    # Clips share this many camera moves, whose grids are then drawn once; 0 gives each clip its own.
    shared_moves: int = 0


PRESETS = {
    "miniature": Ranges(64, 64, 9, 8, (29, 36), 20, 1.2, (0, 1), (2.2, 3.2), 0, (2.7, 6), 6, 2000),
    "wan": Ranges(832, 480, 81, 16, (18, 50), 45, 2, (0, 1, 1, 2, 3), (2.5, 4), 6, (0.08, 4), 32),
}


def _within(random: np.random.Generator, radius: float, weights: tuple[float, float, float]) -> np.ndarray:
    direction = random.normal(size=3) * weights
    return direction / np.linalg.norm(direction) * radius * random.uniform(0.3, 1)


def _key(time: float, position: np.ndarray, rotation: np.ndarray) -> Key:
    return Key(time=time, position=tuple(position), rotation=tuple(rotation))


def _free_path(random: np.random.Generator, preset: Ranges, curved: bool) -> list[Key]:
    end = _within(random, preset.max_travel, (1, 0.4, 1)), _within(random, preset.max_turn, (1, 0.5, 0.3))
    keys = [Key(), _key(1, *end)]
    if curved:
        bend = _within(random, preset.max_travel / 2, (1, 0.4, 1)), _within(random, preset.max_turn / 2, (1, 0.5, 0.3))
        keys.append(_key(0.5, end[0] / 2 + bend[0], end[1] / 2 + bend[1]))
    return keys


def _film_move(random: np.random.Generator, preset: Ranges) -> moves.AnyMove:
    share = random.choice([-1, 1]) * random.uniform(0.3, 1)
    degrees, metres = share * preset.max_turn, share * preset.max_travel
    choices: list[moves.AnyMove] = [
        moves.Pan(degrees=degrees),
        moves.Tilt(degrees=degrees * 0.6),
        moves.Roll(degrees=degrees),
        moves.Dolly(metres=metres),
        moves.Dolly(metres=metres, easing="linear"),
        moves.Truck(metres=metres),
        moves.Pedestal(metres=metres / 2),
        moves.Crane(metres=metres / 2),
        moves.Orbit(degrees=degrees, distance=2.5),
        moves.Handheld(pattern=int(random.integers(2**31))),
    ]
    return choices[random.integers(len(choices))]


def random_camera(random: np.random.Generator, preset: Ranges) -> Shot:
    """A straight path, a curved one or a film move, starting at the origin."""
    kind = random.choice(["straight", "curved", "film"], p=[0.4, 0.35, 0.25])
    return Plan(
        width=preset.width,
        height=preset.height,
        frames=preset.frames,
        fps=preset.fps,
        focal_length=random.uniform(*preset.focal_lengths),
        camera=[] if kind == "film" else _free_path(random, preset, kind == "curved"),
        moves=[_film_move(random, preset)] if kind == "film" else [],
    ).bake()


def random_subject(random: np.random.Generator, preset: Ranges, shot: Shot, name: str) -> BoxTrack:
    """A box that starts and ends in view, turning on the way. One in six stands still."""

    def mark(frame: int) -> np.ndarray:
        pixel = random.uniform((0.22, 0.35), (0.78, 0.65)) * shot.size
        in_view = lens.unproject(shot.intrinsics[frame], pixel, random.uniform(*preset.subject_depths))
        return poses.transform(shot.camera_to_world[frame], in_view)

    heading = np.array([random.uniform(-180, 180), 0, 0])
    keys = [_key(0, mark(0), heading), _key(1, mark(-1), heading + np.array([random.uniform(-90, 90), 0, 0]))]
    size = random.uniform((0.6, 0.9, 0.5), (1.0, 1.4, 0.8))
    return BoxTrack(path_through(keys[: 1 if random.random() < 1 / 6 else 2], shot.times), size, name)
