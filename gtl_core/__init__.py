"""Gen Through the Lens: shots, their condition videos and their files, free of ComfyUI and diffusers."""

from . import metrics
from .errors import InputError
from .formats.cameras import load_camera
from .shot import moves
from .shot.file import load_shot, save_shot
from .shot.model import BoxTrack, Shot
from .shot.plan import Plan

__all__ = ["BoxTrack", "InputError", "Plan", "Shot", "load_camera", "load_shot", "metrics", "moves", "save_shot"]
