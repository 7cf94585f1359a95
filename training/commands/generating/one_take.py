"""One video from a photo and a shot, with the shot that was really filmed beside it."""

import argparse
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch

from gtl_core import InputError, Scene, Shot, apply_bokeh, save_shot
from gtl_core.bridges.vace import MASK_MARGIN, inpainting_guide, mask_notes
from gtl_core.errors import first_line
from gtl_core.formats.image import load_image
from gtl_core.formats.video import check_video_name, write_video
from gtl_core.notes import Note
from gtl_core.profiles import WAN
from gtl_core.render.footage import start_image
from gtl_core.render.warp.reprojection import Reprojector
from gtl_core.scene.framing import crop_notes
from gtl_core.scene.video import VideoScene
from gtl_core.shot.fitting import change_notes, held_to_length, length_notes, snap_to_model
from gtl_core.wan.context import Guide
from gtl_core.wan.controls import Control, controls_of, followed
from gtl_core.wan.weights import read_weights, write_weights

from ...model.generation import VideoModel
from ...model.sampling import Sampling
from .. import scene_options
from ..options import tell
from . import long_take
from .model_options import given_flags, named_source, open_video_model, profile_of, sampling_settings

DEPTH_FLAGS = "--depth FILE, --depth-model ID or --plane METRES"
CONTROL_NAMES: dict[Control, str] = {
    "camera": "camera move",
    "objects": "subjects",
    "zoom": "zoom",
    "bokeh": "depth of field",
}


@dataclass(frozen=True)
class Warp:
    """The photo along the shot."""

    video: np.ndarray  # (T, H, W, 3) uint8
    depth: np.ndarray  # (T, H, W) m, 0 in the holes
    notes: list[Note]

    @classmethod
    def of(cls, scene: Scene, shot: Shot, device: torch.device) -> "Warp":
        reprojector = Reprojector(scene, shot, device)
        views = list(reprojector)
        video, depth = np.stack([view.color for view in views]), np.stack([view.depth for view in views])
        return cls(video, depth, reprojector.notes)


def run(arguments: argparse.Namespace) -> None:
    if not ((arguments.image or arguments.video) and arguments.shot):
        raise InputError(
            "A video needs a photo and a shot. Give --image (or --video) and --shot, or --held-out or --clips."
        )
    check_video_name(arguments.out)
    filmed = arguments.out.with_suffix(".filmed.json")
    _check_inputs_are_spared(arguments, arguments.out, filmed)
    arguments.out.parent.mkdir(parents=True, exist_ok=True)  # so that a bad folder fails before the sampling
    if arguments.image:
        load_image(arguments.image)  # and a bad photo before the model is loaded
    model = open_video_model(arguments, named_source(arguments))
    settings = sampling_settings(arguments, model)
    scene = scene_options.read_scene(arguments, required=bool(arguments.guide))
    model.check_can_follow(guided=scene is not None)
    shot = _asked_shot(arguments, model, scene)
    if arguments.set:
        tell([Note("--set changes a run's config, so it has no effect without --held-out.")])

    unfollowed = controls_of(shot) - followed(model.controls, scene is not None)
    applies_focus = scene is not None and "bokeh" in unfollowed
    tell([*model.notes(shot), *_unfollowed_notes(unfollowed, applies_focus)])
    if long_take.needs_windows(arguments, model, shot):
        plan = long_take.planned(arguments, model, scene, shot)
        long_take.write(arguments, model, settings, plan, applies_focus)
        shot = plan.filmed
    else:
        shot = _write_in_one_pass(arguments, model, settings, scene, shot, applies_focus)

    scene_options.add_sound(scene, shot, arguments, arguments.out)
    save_shot(_sharp(shot) if "bokeh" in unfollowed and not applies_focus else shot, filmed)
    print(f"Wrote {arguments.out}, and the shot that it filmed as {filmed.name}")


def _check_inputs_are_spared(arguments: argparse.Namespace, *outputs: Path) -> None:
    for name in ("video", "shot", "source_camera"):
        given = getattr(arguments, name)
        if given and given.exists() and any(path.exists() and path.samefile(given) for path in outputs):
            raise InputError(f"{given.name} is both {given_flags(arguments, name)} and an output. Change --out.")


def _sharp(shot: Shot) -> Shot:
    return replace(shot, focus_distance=None, bokeh_strength=None)


def _write_in_one_pass(
    arguments: argparse.Namespace,
    model: VideoModel,
    settings: Sampling,
    scene: Scene | None,
    asked: Shot,
    applies_focus: bool,
) -> Shot:
    """Returns the shot at the video's size and length."""
    shot = filmed = snap_to_model(asked, WAN)
    if isinstance(scene, VideoScene):
        filmed = asked.resized(*shot.size)
        shot = held_to_length(filmed, WAN)
    tell(Note(f"For Wan, {note}") for note in change_notes(asked, filmed))
    tell(length_notes(shot.frames, profile_of(model), "Leave out --window."))
    if flags := given_flags(arguments, *(name for name in long_take.FLAGS if name != "window")):
        tell([Note(f"Not used, because the shot fits in one pass: {flags}.")])

    warp = None
    if scene is None:
        image = load_image(arguments.image)
        tell(crop_notes((image.shape[1], image.shape[0]), shot.size))
    else:
        image, warp = start_image(scene, shot), Warp.of(scene, shot, model.device)
        tell(dict.fromkeys([*scene.notes_for(filmed), *warp.notes]))
    guide = _guide(arguments, warp, has_adapter=model.adapter_info is not None)
    if arguments.latent:
        latent = _read_latent(arguments.latent, shot)
    else:
        context = model.context(image, shot if "bokeh" in model.controls else _sharp(shot), guide)
        latent = model.sample(context, (arguments.prompt, arguments.negative), settings, arguments.seed)
    try:
        video = model.decode(latent)
        if warp is not None and applies_focus:
            video = apply_bokeh(video, warp.depth, shot, device=model.device)
        write_video(video[: filmed.frames], arguments.out, shot.fps)
    except (RuntimeError, MemoryError, OSError, InputError) as error:
        raise InputError(f"The video could not be made ({first_line(error)}). {_keep(latent, arguments.out)}") from None
    return filmed


def _asked_shot(arguments: argparse.Namespace, model: VideoModel, scene: Scene | None) -> Shot:
    """A model that brings its adapter knows one size only, which is then the default. A video keeps its length."""
    if model.source.adapter and model.adapter_info and (trained_size := model.adapter_info.trained_size):
        sizes = dict(zip(("width", "height", "frames"), trained_size, strict=True))
        if isinstance(scene, VideoScene):
            del sizes["frames"]
        if unset := {name: value for name, value in sizes.items() if getattr(arguments, name) is None}:
            vars(arguments).update(unset)
            named = ", ".join(f"--{name} {value}" for name, value in unset.items())
            tell([Note(f"The shot takes this model's own {named}.")])
    return scene_options.read_shot_in(scene, arguments)


def _guide(arguments: argparse.Namespace, warp: Warp | None, has_adapter: bool) -> Guide | None:
    keeps = warp is not None and (arguments.guide or ("hint" if has_adapter else "keep")) == "keep"
    if not keeps and (flag := given_flags(arguments, "mask_margin")):
        tell([Note(f"{flag} has no effect, since only a reprojection with --guide keep has a mask.")])
    if warp is None:
        return None
    holes = warp.depth == 0
    margin = MASK_MARGIN if arguments.mask_margin is None else arguments.mask_margin
    guide = inpainting_guide(warp.video, holes, margin) if keeps else Guide(warp.video)
    tell(mask_notes(holes if guide.holes is None else guide.holes))
    return guide


def _unfollowed_notes(unfollowed: set[Control], applies_focus: bool) -> list[Note]:
    if applies_focus:  # and the reprojection carries all the rest
        return [
            Note(
                "The model cannot follow the shot's depth of field, so it is applied afterwards, by the photo's depth."
            )
        ]
    return [
        Note(f"The model will not follow the shot's {name}. Give the photo's depth for that: {DEPTH_FLAGS}.")
        for control, name in CONTROL_NAMES.items()
        if control in unfollowed
    ]


def _keep(latent: torch.Tensor, out: Path) -> str:
    path = out.with_suffix(".latent.safetensors")
    write_weights({"latent": latent}, path)
    return f"The sampling is not lost: run the same command with --latent {path}, and --device cpu if memory ran out."


def _read_latent(path: Path, shot: Shot) -> torch.Tensor:
    latent = read_weights(path)[0].get("latent")
    if latent is None or latent.shape != WAN.latent.shape(*shot.size, shot.frames):
        raise InputError(
            f"{path.name} is not the latent of {shot.frames} frames of {shot.width}x{shot.height}. "
            "Give the file that gtl generate kept, with the same shot and size."
        )
    return latent.float()
