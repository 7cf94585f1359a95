"""A stand-in for a video model and a depth model, in a ray-cast room whose true geometry is known."""

import numpy as np

from gtl_core import Scene, Shot, moves
from gtl_core.geometry import lens, poses
from gtl_core.long.plan import LongSettings, plan_long_shot
from gtl_core.long.take import LongTake, film
from gtl_core.profiles import WAN
from gtl_training.synthesis.raycast import Paint, Solid, cast

PLAIN = Paint(np.full(3, 0.5), np.zeros((1, 3)), np.zeros(1), np.zeros((1, 3)))
# The room, a block at the centre of an orbit, and a pillar that the photo does not show. Each is a centre and a size.
SOLIDS = [
    Solid(poses.pose(np.eye(3), centre)[None], np.array(size), PLAIN, np.ones((3, 2)))
    for centre, size in (((0, -0.5, 2), (12, 4, 12)), ((0, 0.75, 3), (1, 1.5, 1)), ((4, -0.5, 1), (0.6, 4, 0.6)))
]
TOLERANCE = 24  # levels, in every channel


def out_and_back(move, degrees, size, frames, **more):
    shot = Shot.still(*size, frames, focal_length=28)
    out, back = move(degrees=degrees, end=0.5, **more), move(degrees=-degrees, start=0.5, **more)
    return back.apply(out.apply(shot))


def pan_and_back(size, frames):
    return out_and_back(moves.Pan, 90, size, frames)


def orbit_and_back(size, frames):
    return out_and_back(moves.Orbit, 120, size, frames, point=(0, 0, 3))


def true_depth(shot, frame):
    return cast(SOLIDS, 0, shot.camera_to_world[frame], shot.intrinsics[frame], shot.size).depth


def pattern(number, shot, frame):
    """Window `number`'s own paint, fixed to the room's surfaces. -1 is the photo's."""
    points = lens.unproject(shot.intrinsics[frame], lens.pixel_centres(*shot.size), true_depth(shot, frame))
    points = poses.transform(shot.camera_to_world[frame], points)
    random = np.random.default_rng(number + 1)
    waves = np.sin(points @ random.normal(0, 1.5, (3, 3)) + random.uniform(0, 2 * np.pi, 3))
    return (128 + 100 * waves).astype(np.uint8)


def room_scene(shot):
    return Scene(pattern(-1, shot, 0), true_depth(shot, 0))


class Painter:
    """Keeps what a guide keeps, and fills its mask in each window's own pattern."""

    def __init__(self, plan, shift_in="inverse depth"):
        self.plan, self.shift_in, self.random = plan, shift_in, np.random.default_rng(0)
        self.guides, self.painted = [], {}

    def paint(self, guide):
        frames = self.plan.windows[guide.number]
        fresh = np.stack([pattern(guide.number, self.plan.shot, frame) for frame in frames])
        video = np.where(guide.control.mask[..., None], fresh, guide.control.video)
        self.guides.append(guide.control)
        self.painted = dict(zip(frames, video, strict=True)) | {
            frame: self.plan.pinned[frame] for frame in self.plan.stills
        }
        return video

    def estimate_depth(self, picture):
        """The true depth of the frame that looks like this picture, at a random scale and shift."""
        frame = min(
            self.painted, key=lambda frame: np.abs(self.painted[frame][::4, ::4] - np.int16(picture[::4, ::4])).sum()
        )
        depth, scale, shift = true_depth(self.plan.shot, frame), self.random.uniform(0.3, 3), self.random.uniform(0, 1)
        return scale * (depth + 2 * shift) if self.shift_in == "depth" else scale / (1 / depth + 0.2 * shift)


def filmed(shot, depth_model=True, shift_in="inverse depth", **settings):
    """The video, the finished take and its painter."""
    plan, _ = plan_long_shot(room_scene(shot), shot, WAN, LongSettings(**settings))
    painter = Painter(plan, shift_in)
    steps = list(film(LongTake.start(plan, painter.estimate_depth if depth_model else None), painter.paint))
    return np.concatenate([frames for _, frames in steps]), steps[-1][0], painter


def remembered_share(shot, video):
    """Of the pixels on the way back whose surface the photo did not show: how many have its first colour.

    The true geometry says in which frame each surface point was first seen.
    """
    turn, same, revisited = shot.frames // 2, 0, 0
    depths = [true_depth(shot, frame) for frame in range(turn + 1)]
    for frame in range(turn + 2, shot.frames, 4):
        points = lens.unproject(shot.intrinsics[frame], lens.pixel_centres(*shot.size), true_depth(shot, frame))
        points, colors = (
            poses.transform(shot.camera_to_world[frame], points.reshape(-1, 3)),
            video[frame].reshape(-1, 3),
        )
        for earlier in range(turn + 1):
            local = poses.transform(poses.invert(shot.camera_to_world[earlier]), points)
            pixels = lens.project(shot.intrinsics[earlier], local)
            seen = (local[:, 2] > 0) & ((pixels >= 0) & (pixels < shot.size)).all(axis=1)
            x, y = np.where(seen[:, None], pixels, 0).astype(int).T
            seen &= np.abs(depths[earlier][y, x] - local[:, 2]) < 0.03 * local[:, 2]
            if earlier:
                gaps = np.abs(video[earlier][y[seen], x[seen]].astype(int) - colors[seen]).max(axis=1)
                same, revisited = same + (gaps <= TOLERANCE).sum(), revisited + seen.sum()
            points, colors = points[~seen], colors[~seen]
    return same / revisited
