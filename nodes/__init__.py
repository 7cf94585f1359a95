"""Thin ComfyUI nodes over `gtl_core`."""

import logging

import comfy.model_management
import torch
from comfy_api.latest import ComfyExtension, io
from server import PromptServer

from .deliver.audio import SourceAudio
from .deliver.lens import ApplyBokeh, ZoomCrop
from .deliver.passes import ExportPasses
from .deliver.score import ScoreShot
from .deliver.take import RenderTake
from .guide.bridges import ToAti, ToFunCamera, ToUni3C, ToVace, ToWanMove
from .guide.conditions import CONDITION_NODES
from .guide.guide import Guide
from .guide.long_shot import CloseLoop, LongShot, PinStill, WindowGuideNode, WindowResult
from .guide.model_check import CheckModel
from .guide.reproject import Reproject
from .runtime.folders import register_adapter_folder
from .runtime.guard import guarded
from .runtime.static_files import add_static_routes
from .sample.adapter import ApplyAdapter, LoadAdapter
from .sample.conditioning import Conditioning
from .sample.long_sampler import LongSampler
from .sample.miniature import LoadMiniature
from .sample.sampler import Sampler
from .sample.steer import Steer
from .scene.depth import DepthFromGeometry, DepthFromImage
from .scene.photo import LevelFloor, PickPoint, SceneFromPhoto, SubjectFromMask
from .scene.video import SceneFromVideo
from .shot.camera_files import ExportCamera, LoadCamera
from .shot.editor import ShotEditor
from .shot.editor_routes import add_routes
from .shot.from_video import ShotFromVideo
from .shot.info import DescribeShot, FitToModel, ShotInfo
from .shot.moves import MOVE_NODES
from .shot.start import AddSubject, NewShot, SaveShot

NODES = [
    SceneFromPhoto,
    LevelFloor,
    PickPoint,
    SubjectFromMask,
    SceneFromVideo,
    DepthFromGeometry,
    DepthFromImage,
    NewShot,
    AddSubject,
    SaveShot,
    *MOVE_NODES,
    ShotEditor,
    LoadCamera,
    ExportCamera,
    ShotFromVideo,
    ShotInfo,
    FitToModel,
    DescribeShot,
    Guide,
    ToUni3C,
    ToVace,
    ToFunCamera,
    ToWanMove,
    ToAti,
    Reproject,
    *CONDITION_NODES,
    CheckModel,
    PinStill,
    CloseLoop,
    LongShot,
    WindowGuideNode,
    WindowResult,
    LoadAdapter,
    ApplyAdapter,
    LoadMiniature,
    Conditioning,
    Sampler,
    LongSampler,
    Steer,
    RenderTake,
    ZoomCrop,
    ApplyBokeh,
    SourceAudio,
    ExportPasses,
    ScoreShot,
]


def _warn_of_moge_on_cpu() -> None:
    """Core gives MoGe the text encoder's device and type, and torch cannot resize half precision on a CPU."""
    device = comfy.model_management.text_encoder_device()
    if device.type == "cpu" and comfy.model_management.text_encoder_dtype(device) != torch.float32:
        logging.warning("GTL: MoGe would run on the CPU, where it fails unless ComfyUI starts with --fp32-text-enc.")


class GenThroughTheLens(ComfyExtension):
    async def on_load(self) -> None:
        _warn_of_moge_on_cpu()
        register_adapter_folder()
        add_routes(PromptServer.instance.routes)
        add_static_routes(PromptServer.instance.routes)

    async def get_node_list(self) -> list[type[io.ComfyNode]]:
        return [guarded(node) for node in NODES]
