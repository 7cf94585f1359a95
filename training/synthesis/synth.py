"""Labelled clips that need no download: painted rooms, moving subjects, and their true depth, masks and Shot."""

import colorsys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from gtl_core import BoxTrack, InputError, Shot
from gtl_core.geometry import poses
from gtl_core.render.video import to_uint8

from ..clips import Clip, ClipInfo, write_clip
from .meshes import SubjectMesh, film_models, load_model
from .random_shots import Ranges, random_camera, random_subject
from .raycast import Paint, Solid, cast

HUES = ("red", "yellow", "green", "cyan", "blue", "magenta")
# Its front is the brightest and its back the darkest, so that a subject is seen to turn.
SUBJECT_SHADES = np.array([[0.8, 0.9], [1.0, 0.7], [0.7, 1.05]])
SUBJECT_PAINT_SCALE = 0.25  # subjects are nearer than walls, so their paint is finer


@dataclass(frozen=True)
class SyntheticClip:
    shot: Shot
    video: np.ndarray  # (T, H, W, 3) uint8
    depth: np.ndarray  # (T, H, W) float16 m
    masks: np.ndarray  # (T, H, W) uint8
    caption: str


def _room(random: np.random.Generator, preset: Ranges, frames: int) -> Iterator[Solid]:
    """The room around the origin, then the props that stand on its floor."""
    low, high = -random.uniform((3.5, 2.2, 4), (5.5, 3.2, 5)), random.uniform((3.5, 1.8, 5.5), (5.5, 2.6, 8))
    yaw = poses.from_pan_tilt_roll((random.uniform(-15, 15), 0, 0))

    def solid(centre: np.ndarray, size: np.ndarray) -> Solid:
        base = random.uniform(0.42, 0.58) + random.uniform(-0.06, 0.06, 3)
        paint = Paint.random(random, base, preset.wavelengths, preset.waves, tint=0.2)
        placed = np.tile(poses.pose(yaw, yaw @ centre), (frames, 1, 1))
        return Solid(placed, size, paint, random.uniform(0.88, 1.08, (3, 2)))

    yield solid((low + high) / 2, high - low)
    for _ in range(preset.props):
        size = random.uniform((0.4, 0.5, 0.4), (1.4, 3.2, 1.0))
        yield solid(
            np.array([random.uniform(low[0], high[0]), high[1] - size[1] / 2, high[2] - random.uniform(0.5, 1.5)]), size
        )


def _block(random: np.random.Generator, preset: Ranges, box: BoxTrack, label: int) -> tuple[Solid, str]:
    hue = random.random()
    shortest, longest = (SUBJECT_PAINT_SCALE * length for length in preset.wavelengths)
    paint = Paint.random(random, np.array(colorsys.hsv_to_rgb(hue, 0.8, 0.75)), (shortest, longest), preset.waves, 0.05)
    return Solid(box.object_to_world, box.size, paint, SUBJECT_SHADES, label), f"a {HUES[round(hue * 6) % 6]} block"


def film(shot: Shot, preset: Ranges, random: np.random.Generator, models: Sequence[SubjectMesh] = ()) -> SyntheticClip:
    """The shot in a random room. Its subjects are painted blocks, or else `models`, one each."""
    shot.check_fits_in_memory()
    solids = list(_room(random, preset, shot.frames))
    blocks = [] if models else [_block(random, preset, box, k + 1) for k, box in enumerate(shot.objects)]
    solids += [solid for solid, _ in blocks]
    cameras = enumerate(zip(shot.camera_to_world, shot.intrinsics, strict=True))
    frames = (cast(solids, frame, camera, intrinsics, shot.size) for frame, (camera, intrinsics) in cameras)
    layers = [
        (to_uint8(255 * frame.color.clip(0, 1)), frame.depth.astype(np.float16), frame.labels)
        for frame in (film_models(frames, shot, models) if models else frames)
    ]
    names = " and ".join([name for _, name in blocks] + [model.name for model in models])
    video, depth, masks = map(np.stack, zip(*layers, strict=True))
    return SyntheticClip(shot, video, depth, masks, f"A room with marbled walls{', with ' if names else ''}{names}.")


def random_footage(preset: Ranges, seed: int, index: int, models: Sequence[SubjectMesh] = ()) -> SyntheticClip:
    """Depends on the seed and the index alone, so that any clip can be made again without the others."""
    move = index % preset.shared_moves if preset.shared_moves else index
    shot = random_camera(np.random.default_rng([seed, move, 0]), preset)
    random = np.random.default_rng([seed, index, 1])
    count = max(random.choice(preset.subject_counts), bool(models))
    cast_list = [models[int(random.integers(len(models)))] for _ in range(count if models else 0)]
    for number in range(count):
        box = random_subject(random, preset, shot, f"subject {number + 1}")
        shot = shot.with_subject(replace(box, size=cast_list[number].size * box.size.max()) if models else box)
    return film(shot, preset, random, cast_list)


def synthesize(folder: Path, preset: Ranges, clips: int, seed: int, meshes: Sequence[Path] = ()) -> None:
    """Clips that are there already stay, so an interrupted run can be started again."""
    models = [load_model(path) for path in meshes]
    names = "".join(f", {model.name}" for model in models)
    info = ClipInfo(source=f"gtl synth: seed {seed}, {preset}{names}")
    for index in tqdm(range(clips), "Filming", unit="clip", disable=None):
        clip = Clip(folder / f"{index:06d}")
        if not clip.folder.exists():
            made = random_footage(preset, seed, index, models)
            write_clip(clip.folder, made.video, made.shot, info, made.caption, depth=made.depth, masks=made.masks)
        elif index == 0 and clip.info().source != info.source:
            raise InputError(f"{folder} holds clips that were made with other settings. Choose an empty folder.")
