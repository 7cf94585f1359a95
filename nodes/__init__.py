"""Thin ComfyUI nodes over `gtl_core`."""

from comfy_api.latest import ComfyExtension, io
from server import PromptServer

from .deliver.audio import SourceAudio
from .deliver.lens import ApplyBokeh, ZoomCrop
from .deliver.passes import ExportPasses
from .deliver.score import ScoreShot
from .deliver.take import RenderTake
from .guide.conditions import CONDITION_NODES
from .guide.guide import GuideNode
from .guide.long_shot import CloseLoop, LongShotNode, PinStill, WindowGuideNode, WindowResult
from .guide.model_check import CheckModel
from .guide.replacements import register_replacements
from .guide.reproject import Reproject
from .runtime.folders import register_adapter_folder
from .runtime.guard import guarded
from .runtime.queueing import on_queued
from .runtime.static_files import add_static_routes
from .sample.adapter import ApplyAdapter, LoadAdapter
from .sample.conditioning import Conditioning
from .sample.long_sampler import LongSampler
from .sample.miniature import LoadMiniature
from .sample.sampler import Sampler
from .sample.steer import Steer
from .scene.depth import DepthFromGeometry, DepthFromImage
from .scene.depth_models import DepthFromModel
from .scene.layers import SceneLayers
from .scene.photo import LevelFloor, PickPoint, SceneFromPhoto, SubjectFromMask
from .scene.video import SceneFromVideo
from .shot.camera_files import ExportCamera, LoadCamera
from .shot.director import Director
from .shot.director_routes import add_director_routes
from .shot.director_wiring import choose_filmers
from .shot.editor import ShotEditor
from .shot.editor_routes import add_routes
from .shot.from_video import ShotFromVideo
from .shot.info import DescribeShot, FitToModel, ShotInfo
from .shot.moves import MOVE_NODES
from .shot.start import AddSubject, NewShot, SaveShot

NODES = [
    Director,
    SceneFromPhoto,
    LevelFloor,
    PickPoint,
    SubjectFromMask,
    SceneLayers,
    SceneFromVideo,
    DepthFromModel,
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
    GuideNode,
    Reproject,
    *CONDITION_NODES,
    CheckModel,
    PinStill,
    CloseLoop,
    LongShotNode,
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


class GenThroughTheLens(ComfyExtension):
    async def on_load(self) -> None:
        register_adapter_folder()
        await register_replacements()
        add_routes(PromptServer.instance.routes)
        add_director_routes(PromptServer.instance.routes)
        PromptServer.instance.add_on_prompt_handler(choose_filmers)
        add_static_routes(PromptServer.instance.routes)
        PromptServer.instance.add_on_prompt_handler(on_queued)

    async def get_node_list(self) -> list[type[io.ComfyNode]]:
        return [guarded(node) for node in NODES]
