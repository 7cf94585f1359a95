"""The plain way to do each renderer's job."""

import cv2
import numba
import numpy as np

from gtl_core.geometry import boxes, lens, poses
from gtl_core.render.conditions.backends import gl_canvas
from gtl_core.render.conditions.boxes import EDGE_COLORS, depth_bounds
from gtl_core.render.lens.blur_radius import FrameFocus
from gtl_core.render.lens.discs import disc
from gtl_core.render.spec import SPEC
from gtl_core.wan.context import unused_stream


def pyrender_boxes(shot):
    """One merged mesh a frame for the depth, and OpenCV's lines for the edges, which nothing hides."""
    video, (near, far) = np.empty((shot.frames, shot.height, shot.width, 3), np.uint8), depth_bounds(shot)
    with gl_canvas("pyrender", *shot.size) as canvas:
        for frame, (view, intrinsics) in enumerate(
            zip(poses.invert(shot.camera_to_world), shot.intrinsics, strict=True)
        ):
            corners = np.stack([boxes.corners(view @ box.object_to_world[frame], box.size) for box in shot.objects])
            depth = canvas.boxes(corners, np.zeros((len(corners), 3)), intrinsics)[1]
            video[frame] = (255 - 230 * (depth - near) / (far - near)).clip(0, 255).astype(np.uint8)[..., None]
            for edges in lens.project(intrinsics, corners)[:, boxes.EDGES].astype(int).tolist():
                for ends, color in zip(edges, EDGE_COLORS.tolist(), strict=True):
                    cv2.line(video[frame], *ends, color, 3, cv2.LINE_AA)
    return video


def filtered_board(shot):
    """One disc a channel and frame. It draws no box."""
    board = unused_stream("depth_of_field", *shot.size, 1)[0, ..., 0].copy()
    radii = (
        FrameFocus.of(shot, frame).radius(1 / np.array(SPEC.board_depths)).tolist() for frame in range(shot.frames)
    )
    return np.stack([cv2.merge([cv2.filter2D(board, -1, disc(radius)) for radius in three]) for three in radii])


@numba.njit(parallel=True, fastmath=True)
def _scatter(light, radius, distances, gains):
    frames, height, width = radius.shape
    total = np.zeros((frames, height, width, 4), np.float32)
    for frame in numba.prange(frames):
        foreground = -radius[frame].min()
        for y, x in np.ndindex(height, width):
            own = radius[frame, y, x]
            reach = int(max(abs(own), foreground) + 0.5)
            for to_y in range(max(y - reach, 0), min(y + reach + 1, height)):
                for to_x in range(max(x - reach, 0), min(x + reach + 1, width)):
                    size = max(abs(min(own, radius[frame, to_y, to_x])), 0.5)
                    cover = min(size + 0.5 - distances[abs(to_y - y), abs(to_x - x)], 1.0)
                    if cover > 0:
                        weight = cover * gains[int(size * 64)]
                        for channel in range(3):
                            total[frame, to_y, to_x, channel] += weight * light[frame, y, x, channel]
                        total[frame, to_y, to_x, 3] += weight
    return total


def scattered(video, depth, shot):
    """The bokeh operator as a compiled loop, on all cores, without the smoothing at depth jumps."""
    radius = np.stack([FrameFocus.of(shot, frame).radius(1 / depth.astype(np.float32)) for frame in range(shot.frames)])
    reach = int(np.abs(radius).max()) + 2
    gains = np.array([disc(size).max() for size in np.arange(64 * reach) / 64])
    levels = np.arange(256) / 255
    linear = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4).astype(np.float32)
    total = _scatter(linear[video], radius, np.hypot(*np.indices((reach, reach))), gains)
    return np.searchsorted((linear[1:] + linear[:-1]) / 2, total[..., :3] / total[..., 3:]).astype(np.uint8)


def sorted_and_splatted(photo, depth, shot):
    """Each pixel lands on one pixel, far ones first."""
    points = lens.unproject(shot.intrinsics[0], lens.pixel_centres(*shot.size), depth).reshape(-1, 3)
    video = np.full((shot.frames, shot.height, shot.width, 3), 128, np.uint8)
    holes = np.ones(video.shape[:3], bool)
    for frame, matrix in enumerate(shot.intrinsics @ poses.invert(shot.camera_to_world)[:, :3]):
        x, y, z = matrix[:, :3] @ points.T + matrix[:, 3:]
        x, y = np.floor(x / z).astype(int), np.floor(y / z).astype(int)
        seen = np.flatnonzero((z > 0) & (x >= 0) & (x < shot.width) & (y >= 0) & (y < shot.height))
        order = seen[np.argsort(-z[seen])]
        at = y[order], x[order]
        video[frame][at], holes[frame][at] = photo.reshape(-1, 3)[order], False
    return video, holes
