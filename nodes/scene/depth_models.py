"""Depth from a model: ComfyUI's own MoGe or Depth Anything 3, or one of the transformers library."""

from copy import copy
from functools import partial
from pathlib import Path
from typing import Any

import comfy.model_management
import folder_paths
import numpy as np
import torch
from comfy_api.latest import io

from ...gtl_core import InputError, payloads
from ...gtl_core.geometry import lens
from ...gtl_core.notes import Note
from ...gtl_core.perception.depth import DepthNetwork, Lens, estimate_depth, load_network
from ..runtime.feedback import no_progress_bars, output, with_progress
from ..runtime.node import Node, explained
from ..runtime.sockets import DepthSocket
from .sources import focal_length_input, photo_focal_length

FOLDER, AUTO = "geometry_estimation", "auto"
MOGE = "moge_2_vitl_normal_fp16.safetensors"
MOGE_PAGE = "huggingface.co/Comfy-Org/MoGe"
WORKING_MEMORY = 2**30  # bytes that a model needs on its device, beside its weights


def depth_model_input(tooltip: str = "From Load MoGe Model or Load Depth Anything 3.") -> io.Input:
    kinds = [io.Custom("MOGE_MODEL"), io.Custom("DA3_MODEL")]
    return io.MultiType.Input("depth_model", kinds, optional=True, tooltip=tooltip)


def _run(node: Any, **inputs: Any) -> Any:
    """Other widgets take the defaults of the node's schema, since each ComfyUI may have more of them."""
    widgets = {each.id: each.default for each in node.define_schema().inputs if hasattr(each, "default")}
    with no_progress_bars():
        return node.execute(**widgets | inputs).args[0]


def _geometry(node: Any, picture: np.ndarray, **inputs: Any) -> payloads.Geometry:
    return _run(node, image=torch.from_numpy(picture)[None] / 255, **inputs)


def _moge(model: Any, picture: np.ndarray, known: Lens) -> tuple[np.ndarray, Lens]:
    from comfy_extras.nodes_moge import MoGeInference  # late, so that it does not slow ComfyUI's start

    # Core casts the weights to the picture's type. Before 0.34 that is the text encoder's, which a CPU cannot resize.
    model = copy(model)
    model.dtype = torch.float32
    degrees = 0 if known is None else lens.degrees_across(known)
    geometry = _geometry(MoGeInference, picture, moge_model=model, fov_x_degrees=degrees)
    return payloads.depth_of(geometry)[0], payloads.lens_of(geometry)


def _da3(model: Any, picture: np.ndarray, known: Lens) -> tuple[np.ndarray, Lens]:
    from comfy_extras.nodes_depth_anything_3 import DA3Inference

    settings = {"resolution": payloads.DA3_RESOLUTION, "resize_method": "upper_bound_resize", "mode": {"mode": "mono"}}
    depth = payloads.depth_of(_geometry(DA3Inference, picture, da3_model=model, **settings))[0]
    focal_length = lens.DEFAULT_FOCAL_LENGTH if known is None else lens.photo_focal_length(known)
    return payloads.da3_metres(depth, focal_length), None


def network_of(depth_model: Any) -> DepthNetwork:
    """Of a MOGE_MODEL or a DA3_MODEL. It runs in core's own node, and so is loaded and offloaded as it is there."""
    if hasattr(depth_model, "infer"):
        title = f"MoGe-{depth_model.version.removeprefix('v')}"
        return DepthNetwork(title, title != "MoGe-1", partial(_moge, depth_model))
    # DA3-Metric and DA3-Mono have the same layers, so only the name of the file tells them apart.
    loader = depth_model.cached_patcher_init
    title = Path(loader[1][0]).stem if loader else "Depth Anything 3"
    return DepthNetwork(title, "metric" in title.lower(), partial(_da3, depth_model))


def _model_folders() -> dict[str, Path]:
    roots = map(Path, reversed(folder_paths.get_folder_paths(FOLDER)))
    folders = (config.parent for root in roots for config in root.glob("*/preprocessor_config.json"))
    return dict(sorted({folder.name: folder for folder in folders if any(folder.glob("*.safetensors"))}.items()))


def depth_model_names() -> list[str]:
    """MoGe's files, which also find the lens, then Depth Anything 3's, then the folders."""
    folders = _model_folders()
    files = [name for name in folder_paths.get_filename_list(FOLDER) if name.endswith(".safetensors")]
    files = [name for name in files if Path(name).parts[0] not in folders]
    return [*sorted(files, key=lambda name: (name != MOGE, not _is_moge(name))), *folders]


def _is_moge(name: str) -> bool:
    return "moge" in name.lower()


def named_network(name: str) -> DepthNetwork:
    """A shared workflow may name one that this machine lacks. Any other gives depth too, and its note names it."""
    if not (names := depth_model_names()):
        raise InputError(
            f"There is no depth model. Download {MOGE} from {MOGE_PAGE} into models/{FOLDER}, or put the folder of a "
            "transformers model, such as zoedepth-nyu-kitti, there."
        )
    name = name if name in names else names[0]
    if (folder := _model_folders().get(name)) is None:
        from comfy_extras.nodes_depth_anything_3 import LoadDA3Model
        from comfy_extras.nodes_moge import LoadMoGeModel

        return network_of(_run(LoadMoGeModel if _is_moge(name) else LoadDA3Model, model_name=name))
    device = comfy.model_management.get_torch_device()
    weights = sum(path.stat().st_size for path in folder.glob("*.safetensors"))
    comfy.model_management.free_memory(2 * weights + WORKING_MEMORY, device)  # the file may be in half precision
    return load_network(folder, device)


def chosen_network(depth_model: Any, model_name: str) -> DepthNetwork:
    if depth_model is not None and model_name != AUTO:
        raise InputError(f'depth_model is connected, and model_name is {model_name!r}. Set model_name to "{AUTO}".')
    return named_network(model_name) if depth_model is None else network_of(depth_model)


class DepthFromModel(Node):
    """The depth of a photo or a video in metres, and its lens, from a depth model."""

    title = "Depth"
    shown_as = "{} (GTL)"  # the search box lists first what begins with the word, as some of ComfyUI's blueprints do
    needs_own_id = True
    aliases = ("estimate depth", "metric depth", "moge", "da3", "depth anything", "zoedepth")
    outputs = (DepthSocket.Output(display_name="depth"),)

    @staticmethod
    def inputs() -> list[io.Input]:
        return [
            io.Image.Input("image", tooltip="A photo, or a video's frames, of any size."),
            depth_model_input(),
            explained(
                io.Combo.Input("model_name", options=[AUTO, *depth_model_names()], optional=True),
                f"In models/{FOLDER}. Auto is the connected model, or else the first there.",
            ),
            focal_length_input("0 takes the photo's EXIF, or else the model's estimate.", optional=True),
            explained(
                io.Float.Input("distance", default=0, min=0, max=10_000, step=0.1, optional=True),
                "Metres: half of the picture is nearer than this. 0 takes the model's own metres.",
            ),
        ]

    @classmethod
    def validate_inputs(cls, model_name: Any = None) -> bool | str:
        """The templates name MoGe, for which any other model can stand in. A linked value is None until it runs."""
        return model_name in (None, AUTO, MOGE, *depth_model_names()) or "model_name is not in its list. Choose again."

    @classmethod
    def execute(
        cls,
        image: torch.Tensor,
        depth_model: Any = None,
        model_name: str = AUTO,
        focal_length: float = 0,
        distance: float = 0,
    ) -> io.NodeOutput:
        network = chosen_network(depth_model, model_name)
        if not (network.metric or distance):
            raise InputError(
                f"{network.title} does not measure in metres. Set distance to how far away the scene is, "
                "or use MoGe-2, DA3-Metric or ZoeDepth."
            )
        focal_length, notes = photo_focal_length(cls, focal_length)
        known = lens.known(focal_length, image.shape[2], image.shape[1])
        depth = estimate_depth(network, image.cpu().float().numpy(), known, with_progress)
        depth = depth.at_distance(distance) if distance else depth
        return output(depth, notes=[Note(f"By {network.title}. {depth.summary()}"), *notes])
