"""The camera and subjects of a reference clip."""

from typing import Any

import numpy as np
import torch
from comfy_api.latest import io

from ...gtl_core import InputError, Scene, Shot, limits
from ...gtl_core.formats.reel import Reel
from ...gtl_core.geometry import lens
from ...gtl_core.geometry.pictures import fit_map
from ...gtl_core.host import cancellable
from ...gtl_core.metrics.camera import reach
from ...gtl_core.notes import Note
from ...gtl_core.payloads import moge_depth
from ...gtl_core.perception import reframing
from ...gtl_core.perception.cameras.solve import NOMINAL_DEPTH, Solve
from ...gtl_core.perception.cameras.tracked import Priors
from ...gtl_core.perception.overlay import overlay_frames
from ...gtl_core.perception.reference import check_bodies, check_count, reference_camera, with_subjects
from ...gtl_core.perception.smoothing import WINDOW
from ...gtl_core.perception.subjects.mhr import mhr_bodies
from ...gtl_core.perception.tracks import WORKING_SIDE
from ...gtl_core.scene.depth import Depth
from ...gtl_core.scene.framing import check_spans
from ...gtl_core.shot.model import DEFAULT_FPS
from ..runtime.feedback import output, with_progress
from ..runtime.node import Node, explained
from ..runtime.sockets import IMAGE_BYTES, DepthSocket, SceneSocket, ShotSocket, image_batch, masks_of, metres
from ..runtime.solving import solve_progress
from ..runtime.videos import reel_of, video_from, wired_outputs

OVERLAY, OVERLAY_VIDEO = 1, 3  # among the outputs
SURROUNDING = 0.8  # of each of three edges of the picture; a mask that covers more marks the scenery


def _moving_pixels(video: Reel, masks: torch.Tensor) -> tuple[np.ndarray, list[Note]]:
    frames, (width, height) = len(video), video.size
    marked = masks_of(masks)
    check_count("the mask batch", len(marked), frames)
    check_spans(marked.shape, (width, height), "The mask")
    if marked.all() or not marked.any():
        raise InputError(
            f"The masks are {'full' if marked.any() else 'empty'}. Connect a segmenter's masks of the subject, "
            "or disconnect masks."
        )
    edges = marked[:, 0], marked[:, -1], marked[:, :, 0], marked[:, :, -1]
    # A person who stands in the picture hides part of its lower edge, so one edge does not count.
    is_scenery = sorted(edge.mean() for edge in edges)[1] > SURROUNDING
    moving = np.empty((frames, height, width), bool)
    for frame, mask in enumerate(cancellable(marked)):
        moving[frame] = fit_map(mask, width, height, (height, width)) != is_scenery
    inverted = Note("The masks surround the picture, so the subject is taken to be what they leave.", "masks")
    return moving, [inverted] if is_scenery else []


def _priors(
    video: Reel, depth: Depth | None, masks: torch.Tensor | None, focal_length: float
) -> tuple[Priors, list[Note]]:
    frames, (width, height) = len(video), video.size
    intrinsics = None
    if focal_length:
        intrinsics = lens.of_photo(focal_length, width, height)
    elif depth and depth.intrinsics is not None:
        intrinsics = lens.pinhole(width, height, 0, 0) @ depth.intrinsics
    if depth:
        check_spans(depth.metres.shape, (width, height), "The depth")
    if depth and len(depth.metres) > 1:
        check_count("the depth", len(depth.metres), frames)
    moving, notes = (None, []) if masks is None else _moving_pixels(video, masks)
    return Priors(intrinsics, depth.metres if depth else None, moving), notes


def _summary(solve: Solve, shot: Shot) -> Note:
    millimetres = lens.photo_focal_length(lens.in_shares(shot.intrinsics[0], *shot.size))
    move = f"the camera moves {reach(shot.camera_to_world):.2f} m, with a {millimetres:.0f} mm lens"
    return Note(f"By {solve.method}: {move}. Confidence: {int(100 * (solve.confidence or 0))}%.")


def _or_as_video(name: str, most: int, tooltip: str) -> io.Input:
    return io.Int.Input(name, default=0, min=0, max=most, tooltip=f"{tooltip} 0 keeps the video's.")


class ShotFromVideo(Node):
    """Copy the camera move, and the subjects' moves, of a reference clip."""

    title = "Shot From Video"
    aliases = ("camera tracking", "matchmove", "copy camera move", "reference video")
    inputs = (
        io.MultiType.Input("video", [io.Image, io.Video], tooltip="One take, without cuts: Load Video, or its frames."),
        io.Float.Input("fps", default=DEFAULT_FPS, min=1, max=1000, tooltip="Of frames. A VIDEO has its own."),
        _or_as_video("width", limits.MAX_SIDE, "The shot's width in pixels."),
        _or_as_video("height", limits.MAX_SIDE, "The shot's height in pixels."),
        explained(
            io.Int.Input("frames", default=0, min=0, max=limits.MAX_FRAMES),
            "The whole move is spread over this many, which changes its pace. 0 keeps its seconds.",
        ),
        explained(
            io.Float.Input("focal_length", default=0, min=0, max=5000, step=0.5),
            "The clip's lens in mm, as on full frame. 0 finds it.",
        ),
        metres(
            "scene_distance",
            NOMINAL_DEPTH,
            "Without a scene or depth in metres: how far away most of the first frame is.",
            0.05,
        ),
        io.Float.Input(
            "smoothing", default=WINDOW, min=0, max=10, step=0.05, tooltip="In seconds. 0 keeps every shake."
        ),
        io.Custom("DA3_GEOMETRY").Input("da3_geometry", optional=True, tooltip="Multiview: the cameras come from it."),
        io.Custom("MOGE_GEOMETRY").Input(
            "moge_geometry", optional=True, tooltip="MoGe-2, of every frame or the first: metres and the lens."
        ),
        DepthSocket.Input("depth", optional=True, tooltip="Of every frame or the first, in place of moge_geometry."),
        explained(
            io.Mask.Input("masks", optional=True),
            "One subject in every frame, kept out of the solve. With depth, it becomes a box.",
        ),
        io.Custom("MHR_POSE_DATA").Input(
            "bodies", optional=True, tooltip="From SAM 3D Body: a torso box for each person."
        ),
        SceneSocket.Input("scene", optional=True, tooltip="The photo to be filmed. The shot takes its lens and shape."),
        explained(
            io.Float.Input("shot_fps", default=0, min=0, max=1000, optional=True),
            "The shot's frame rate, such as 16 for Wan 2.1. 0 keeps the video's.",
        ),
        explained(
            io.Boolean.Input("keep_parallax", default=True, optional=True),
            "With a scene: size the travel so that it looks as it does in the clip. Off keeps its metres.",
        ),
    )
    outputs = (
        ShotSocket.Output(display_name="shot"),
        io.Image.Output(display_name="overlay", tooltip="If the camera is right, the cubes stand still in the scene."),
        io.Float.Output(display_name="confidence", tooltip="The chance that the camera is right, from 0 to 1."),
        io.Video.Output(display_name="overlay_video", tooltip="The overlay for Save Video, at any length."),
    )

    @classmethod
    def fingerprint_inputs(cls, **_: Any) -> list[int] | None:
        return wired_outputs()

    @classmethod
    def execute(
        cls,
        video: Any,
        fps: float,
        width: int,
        height: int,
        frames: int,
        focal_length: float,
        scene_distance: float,
        smoothing: float,
        scene: Scene | None = None,
        shot_fps: float = 0,
        keep_parallax: bool = True,
        **linked: Any,
    ) -> io.NodeOutput:
        reel, moge, bodies = reel_of(video, fps), linked.get("moge_geometry"), linked.get("bodies")
        pixels = reel if isinstance(video, torch.Tensor) else reel.reduced(WORKING_SIDE[1])
        wired, images, overlay = wired_outputs() or [OVERLAY], None, None
        if OVERLAY in wired:
            limits.check_video_fits(*pixels.size, len(pixels), IMAGE_BYTES)
        depth = linked.get("depth") or (moge and moge_depth(moge))
        priors, input_notes = _priors(pixels, depth, linked.get("masks"), focal_length)
        if (people := None if bodies is None else mhr_bodies(bodies, pixels.size)) is not None:
            check_bodies(people, len(pixels))
        with solve_progress():
            solve = reference_camera(pixels, priors, linked.get("da3_geometry"), scene_distance)
            smooth = solve.shot(reel.fps, smoothing)
            filmed, box_notes = with_subjects(smooth, pixels, solve.depth, priors.moving, people)
        notes = [_summary(solve, filmed), *reel.notes, *input_notes, *solve.notes, *box_notes]
        if depth and solve.metric:
            notes.append(Note(f"The metres are from {'depth' if linked.get('depth') else 'moge_geometry'}."))

        shot = filmed.resized(*reel.size)
        if scene is not None and keep_parallax:
            shot, travel_notes = reframing.with_same_parallax(shot, solve, scene)
            notes += travel_notes
        elif not solve.metric:
            notes.append(
                Note(f"The scene is taken to be {scene_distance:g} m away; set scene_distance.", "scene_distance")
            )
        shot, size_notes = reframing.reframed(shot, width, height, scene)
        shot, pace_notes = reframing.retimed(shot, frames, shot_fps)
        if OVERLAY in wired:
            images = image_batch(overlay_frames(pixels, filmed), len(pixels))
        if OVERLAY_VIDEO in wired:
            overlay, _ = video_from(with_progress(overlay_frames(pixels, filmed), len(pixels)), reel.fps)
        return output(shot, images, solve.confidence, overlay, notes=[*notes, *size_notes, *pace_notes])
