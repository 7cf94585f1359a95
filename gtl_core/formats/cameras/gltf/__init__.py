"""glTF and GLB: metres, y up, cameras that look down -z. Meshes that move become boxes."""

import numpy as np

from .... import limits
from ....errors import InputError
from ....shot.model import DEFAULT_FPS, Shot
from ..axes import OPENGL
from ..source import Source
from ..take import Take, from_vertical_fov, shot_from
from .curves import Curve
from .document import MAGIC, Document
from .scene import Scene, rigid
from .schema import Perspective, item
from .subjects import find_subjects, track

FRAME_RATE = "gtl_fps"  # in the asset's extras; glTF itself knows only seconds
BAKED_RATES = (7.5, 250.0)  # keys on a grid of this many a second are frames; others only shape a curve
BAKED_KEYS = 12  # as are this many evenly spaced keys, at any rate


def matches(source: Source) -> bool:
    return source.head.startswith(MAGIC) or (not source.is_binary and "asset" in source.json)


def _zoom(scene: Scene, node: int) -> Curve | None:
    return scene.curve(f"/cameras/{scene.nodes[node].camera}/perspective/yfov", 1)


def _camera_curves(scene: Scene, node: int) -> list[Curve]:
    return scene.curves(scene.lineage(node)) + ([zoom] if (zoom := _zoom(scene, node)) else [])


def _choose_camera(scene: Scene, source: Source) -> tuple[int, Perspective]:
    """By default the first perspective camera that moves or zooms."""
    lenses = {
        index: item(scene.document.gltf.cameras, node.camera, "camera").perspective
        for index, node in enumerate(scene.nodes)
        if node.camera is not None
    }
    if not (nodes := list(lenses)):
        raise InputError(f"{source.name} has no camera. Export it with cameras (in Blender: Include, Data, Cameras).")
    best = max(nodes, key=lambda at: (bool(lenses[at]), any(curve.changes for curve in _camera_curves(scene, at))))
    node = nodes[source.pick_camera([scene.name(node) for node in nodes], nodes.index(best))]
    if (perspective := lenses[node]) is None:
        raise InputError(f"The camera {scene.name(node)} in {source.name} is orthographic. Use a perspective one.")
    return node, perspective


def _baked_rate(keys: np.ndarray) -> float | None:
    """The frame rate, if all keys fall on frames. Exporters drop the keys of frames in which nothing changes."""
    steps = np.diff(keys)
    if not len(steps := steps[steps > 1e-4]):
        return None
    frames = np.round(steps / steps.min())
    rate = frames.sum() / (keys[-1] - keys[0])
    dense = rate >= BAKED_RATES[0] or (len(steps) + 1 >= BAKED_KEYS and frames.max() == 1)
    return float(rate) if dense and rate <= BAKED_RATES[1] and np.abs(steps * rate - frames).max() < 0.05 else None


def _frame_times(curves: list[Curve], scene: Scene, source: Source) -> tuple[np.ndarray, float | None]:
    """When each of the file's frames is, from its first key to its last, and their rate."""
    stated = scene.document.gltf.asset.extra(FRAME_RATE)
    rate = float(stated) if isinstance(stated, int | float) and 0 < stated < 1e6 else None
    keys = np.unique(np.concatenate([curve.times for curve in curves])) if curves else np.zeros(1)
    if len(keys) == 1:
        source.note("Nothing in the file is animated; the camera stands still.")
        return keys, rate
    if not (rate := rate or _baked_rate(keys)):
        rate = source.options.fps or DEFAULT_FPS
        source.note(f"The file holds keys, not frames; counted its frames at {rate:g} fps.")
    if not (steps := (keys[-1] - keys[0]) * rate) < limits.MAX_FRAMES - 0.5:
        raise InputError(f"{source.name} lasts over {limits.MAX_FRAMES:,} frames. Export a shorter range.")
    return np.linspace(keys[0], keys[-1], max(round(steps), 1) + 1), round(rate, 3) or rate


def read(source: Source) -> Take:
    scene = Scene(Document(source))
    node, perspective = _choose_camera(scene, source)
    rig, zoom = scene.lineage(node), _zoom(scene, node)
    subjects = find_subjects(scene, rig) if source.options.boxes else []
    if subjects:
        source.note(f"Made boxes of: {', '.join(subject.name for subject in subjects)}.")

    def shot_at(seconds: np.ndarray) -> Shot:
        fov = zoom.at(seconds)[:, 0] if zoom else np.array(perspective.yfov)
        if not ((fov > 0) & (fov < np.pi)).all():
            raise scene.document.damaged("its zoom leaves the range of 0 to π radians")
        cameras = rigid(scene.place(rig, seconds)[0])[0] @ OPENGL
        boxes = [track(scene, subject, seconds) for subject in subjects]
        return shot_from(source, cameras, from_vertical_fov(source, fov, perspective.aspectRatio), boxes)

    curves = _camera_curves(scene, node) + [curve for subject in subjects for curve in scene.curves(subject.chain)]
    seconds, fps = _frame_times(curves, scene, source)
    return Take(shot_at(seconds), up="y", metric=True, fps=fps, stamps=seconds, evaluate=shot_at)
