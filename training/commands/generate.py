"""Make a video from a photo and a shot."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

import torch

from gtl_core import InputError, Scene, Shot
from gtl_core.bridges.vace import inpainting_guide
from gtl_core.formats.image import load_image
from gtl_core.formats.video import check_video_name, write_video
from gtl_core.profiles import WAN
from gtl_core.render.warp.reprojection import Reprojector, gather, hole_notes
from gtl_core.shot.fitting import snap_to_model
from gtl_core.wan import sampling_defaults as defaults
from gtl_core.wan.adapter import Adapter, load_adapter
from gtl_core.wan.context import Guide
from gtl_core.wan.controls import controls_of, followed, unfollowed

from . import options, scene_options
from .options import natural, positive, tell

if TYPE_CHECKING:
    from ..model.sources import Source


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", required=True, help='"miniature", a diffusers folder, a hub id, or a single file')
    parser.add_argument("--vae", type=Path, help="with a single file: ComfyUI's wan_2.1_vae")
    parser.add_argument("--text-encoder", type=Path, help="with a single file: ComfyUI's umt5_xxl")
    parser.add_argument("--adapter", type=Path, metavar="FILE", help="the miniature brings its own")
    parser.add_argument("--image", type=Path, required=True, help="the first frame")
    parser.add_argument("--shot", type=Path, required=True, help="a shot file or camera file")
    parser.add_argument("--out", type=Path, required=True, metavar="VIDEO.mp4")
    options.add_size_arguments(parser)
    parser.add_argument("--prompt", default="")
    parser.add_argument("--negative", default=defaults.NEGATIVE_PROMPT)
    parser.add_argument("--seed", type=natural, default=0)
    parser.add_argument("--steps", type=positive, default=defaults.STEPS)
    parser.add_argument("--cfg", type=float, default=defaults.CFG)
    parser.add_argument("--shift", type=float, help="the adapter's, else 5")
    parser.add_argument("--sampler", choices=("unipc", "euler"), default="unipc")
    parser.add_argument("--strength", type=float, default=1.0, help="of the adapter's hints")
    parser.add_argument("--device", help="such as cuda:1; the best there is by default")
    parser.add_argument("--dtype", choices=("bfloat16", "float16", "float32"), help="float32 on a CPU, else bfloat16")
    parser.add_argument(
        "--guide",
        choices=("keep", "hint"),
        help="keep the reprojection and fill its holes (the default without an adapter), or take it as a loose hint",
    )
    scene_options.add_arguments(parser)


def _source(arguments: argparse.Namespace) -> "Source":
    from ..model.sources import SingleFiles, open_model

    if not (arguments.vae or arguments.text_encoder):
        return open_model(arguments.model)
    if not (arguments.vae and arguments.text_encoder):
        raise InputError("A model in single files needs all three. Give --model, --vae and --text-encoder.")
    return SingleFiles(Path(arguments.model), arguments.vae, arguments.text_encoder)


def _shot(arguments: argparse.Namespace, source: "Source", adapter: Adapter | None) -> Shot:
    """A model that brings its adapter knows one size only, which is then the default."""
    if source.adapter and adapter and adapter.info.trained_size:
        for name, value in zip(("width", "height", "frames"), adapter.info.trained_size, strict=True):
            setattr(arguments, name, getattr(arguments, name) or value)
    shot = options.read_shot(arguments)
    fitted = snap_to_model(shot, WAN)
    if (fitted.size, fitted.frames) != (shot.size, shot.frames):
        tell([f"Fitted the shot to Wan: {fitted.frames} frames of {fitted.width}x{fitted.height}."])
    return fitted


def _guide(scene: Scene, shot: Shot, keep: bool, device: torch.device) -> Guide:
    video, holes = gather(Reprojector(scene, shot, device), shot)
    tell(hole_notes(holes.mean(axis=(1, 2))))
    return inpainting_guide(video, holes) if keep else Guide(video)


def run(arguments: argparse.Namespace) -> None:
    from ..model.generation import generate
    from ..model.sampling import Sampling
    from ..model.sources import best_device

    check_video_name(arguments.out)
    image, source = load_image(arguments.image), _source(arguments)
    adapter = load_adapter(path) if (path := arguments.adapter or source.adapter) else None
    shot, device = _shot(arguments, source, adapter), torch.device(arguments.device or best_device())
    guide = None
    if scene := scene_options.read_scene(arguments, required=bool(arguments.guide)):
        shot = scene_options.with_lens(shot, scene)
        guide = _guide(scene, shot, (arguments.guide or ("hint" if adapter else "keep")) == "keep", device)
    if adapter or guide:
        tell(unfollowed(controls_of(shot), followed(adapter.info.controls if adapter else (), guide is not None)))
    tell(adapter.info.size_notes(*shot.size) if adapter else [])

    shift = arguments.shift or (adapter.info.shift if adapter else defaults.SHIFT)
    video = generate(
        source,
        adapter,
        image,
        shot,
        prompts=(arguments.prompt, arguments.negative),
        settings=Sampling(arguments.steps, arguments.cfg, shift, arguments.sampler, arguments.strength),
        seed=arguments.seed,
        device=device,
        dtype=getattr(torch, arguments.dtype or ("float32" if device.type == "cpu" else "bfloat16")),
        guide=guide,
    )
    write_video(video, arguments.out, shot.fps)
    print(f"Wrote {arguments.out}")
