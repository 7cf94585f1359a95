"""Gen Through the Lens: shots, their condition videos and their files, free of ComfyUI and diffusers."""

from . import metrics
from .direction.director import direct
from .direction.presets import PRESETS
from .errors import InputError
from .formats.cameras import load_camera, save_camera
from .guidance.fitting import fit_to_model
from .render.conditions.boxes import render_object_boxes
from .render.conditions.depth_of_field import render_depth_of_field
from .render.conditions.grid import render_camera_grid
from .render.lens.lens_blur import apply_bokeh
from .render.lens.zoom import zoom_crop
from .render.take import render_take
from .render.warp.fill import fill_holes
from .render.warp.reprojection import reproject, reshoot
from .scene.model import Scene
from .shot import moves
from .shot.file import load_shot, save_shot
from .shot.model import BoxTrack, Shot
from .shot.plan import Plan
from .shot.words import describe_shot

__all__ = [
    "PRESETS",
    "BoxTrack",
    "InputError",
    "Plan",
    "Scene",
    "Shot",
    "apply_bokeh",
    "describe_shot",
    "direct",
    "fill_holes",
    "fit_to_model",
    "load_camera",
    "load_shot",
    "metrics",
    "moves",
    "render_camera_grid",
    "render_depth_of_field",
    "render_object_boxes",
    "render_take",
    "reproject",
    "reshoot",
    "save_camera",
    "save_shot",
    "zoom_crop",
]
