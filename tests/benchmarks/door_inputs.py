"""One real photo with a network's depth, and a clip of it, as arrays, as files and as nodes."""

import uuid
from functools import cache, cached_property

import cv2
import numpy as np
import torch
from comfy_server import node
from directing import shot_node
from photos import zoedepth_folder
from PIL import Image
from skimage import data
from staging import SIZE, rack_focus, street

from gtl_core import Plan, Scene, moves, save_shot
from gtl_core.formats.video import write_video
from gtl_core.geometry.pictures import fit_image
from gtl_core.guidance.drawing import Views
from gtl_core.perception.depth import load_network
from gtl_core.render.warp.fill import filled_views

WIDTH, HEIGHT, USUAL = SIZE.values()
DEPTH_SIZE = WIDTH // 4, HEIGHT // 4  # of the clip's maps


@cache
def photograph():
    photo = fit_image(data.coffee(), WIDTH, HEIGHT)
    return photo, load_network(zoedepth_folder()).depth_of(photo)


def _shot(*steps, frames=USUAL):
    return Plan(width=WIDTH, height=HEIGHT, frames=frames, moves=steps).bake()


@cache
def _filmed():
    """A hand-held truck across the photo."""
    photo, depth = photograph()
    shot = _shot(moves.Truck(metres=0.15 * np.median(depth)), moves.Handheld(degrees=0.5, metres=0.002))
    views = list(filled_views(Views(Scene(photo, depth, thickness=0), shot)))
    return shot, np.stack([view.color for view in views]), np.stack([cv2.resize(v.depth, DEPTH_SIZE) for v in views])


class Inputs:
    """Of one length. A move of the photo is slower in a longer shot, and the clip goes to and fro at its own pace."""

    def __init__(self, frames, comfy):
        self.frames, self.comfy, self.folder = frames, comfy, comfy.input
        self.photo, self.depth = photograph()
        self.orbit = moves.Orbit(degrees=6, distance=float(np.median(self.depth)))
        self.arc, self.street = _shot(self.orbit, frames=frames), street(frames=frames)
        self.rack = rack_focus(self.depth).resampled(frames)
        order = np.abs((np.arange(frames) + USUAL - 1) % (2 * USUAL - 2) - USUAL + 1)
        source, video, depths = _filmed()
        self.source, self.video, self.depths = source.cut(order), video[order], depths[order]
        self.again = self.orbit.apply(self.source)

    def _path(self, suffix):
        return self.folder / f"{uuid.uuid4().hex}{suffix}"

    def out(self):
        return self.comfy.output / uuid.uuid4().hex

    def file(self, shot):
        save_shot(shot, path := self._path(".json"))
        return path

    @cached_property
    def clip(self):
        write_video(self.video, path := self._path(".mp4"), self.source.fps)
        return path

    def _depth_flags(self, depth):
        np.save(path := self._path(".npy"), depth)
        return "--depth", path, "--depth-units", "m"

    def photo_flags(self):
        Image.fromarray(self.photo).save(path := self._path(".png"))
        return "--image", path, *self._depth_flags(self.depth)

    def clip_flags(self):
        return "--video", self.clip, "--source-camera", self.file(self.source), *self._depth_flags(self.depths)

    def shot(self, shot):
        return shot_node(self.comfy, shot)

    def depth_node(self, maps):
        return node(
            "GTLDepthFromImage", depth_image=self.comfy.given(torch.tensor(maps)[..., None]), scale="metres already"
        )

    def scene_node(self):
        return node("GTLScene", image=self.comfy.image(self.photo), depth=self.depth_node(self.depth[None]))

    def clip_node(self):
        return node("LoadVideo", file=self.clip.name)
