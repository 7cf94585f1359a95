"""One video from a photo and a shot, with the shot that was really filmed beside it."""

import argparse
from dataclasses import replace
from pathlib import Path

import torch

from gtl_core import InputError, Scene, Shot, apply_bokeh, save_shot
from gtl_core.errors import first_line
from gtl_core.files import check_spared, input_at, replacing_set
from gtl_core.formats.image import load_image
from gtl_core.formats.video import check_video_name, write_video
from gtl_core.guidance.drawing import draw, invention_notes
from gtl_core.guidance.encode.encoder import Tuning
from gtl_core.guidance.encode.vace import VACE_HINT, VACE_WARP
from gtl_core.guidance.fitting import fit, frames_of_the_move
from gtl_core.guidance.guide import Guide
from gtl_core.guidance.targets import Target
from gtl_core.notes import Note
from gtl_core.profiles import WAN
from gtl_core.scene.framing import crop_notes
from gtl_core.wan.context import VaceControl
from gtl_core.wan.controls import GEOMETRY, controls_of
from gtl_core.wan.weights import read_weights, write_weights

from ...model.generation import VideoModel
from ...model.sampling import Sampling
from .. import scene_options
from ..options import tell
from ..outputs import attempt
from . import long_take
from .model_options import given_flags, mask_margin, named_source, open_video_model, sampling_settings

GIVE_DEPTH = Note("With the photo's depth, it will. Give --depth FILE, --depth-model ID or --plane METRES.")
APPLIES_FOCUS = Note("The model does not film depth of field, so it is applied afterwards, by the scene's depth.")


def run(arguments: argparse.Namespace) -> int:
    if not ((arguments.image or arguments.video) and arguments.shot):
        raise InputError(
            "A video needs a photo and a shot. Give --image (or --video) and --shot, or --held-out or --clips."
        )
    check_video_name(arguments.out)
    filmed = arguments.out.with_suffix(".filmed.json")
    check_spared([arguments.out, filmed])
    if arguments.image:
        load_image(arguments.image)  # so that a bad photo fails before the model is loaded
    model = open_video_model(arguments, named_source(arguments))
    settings = sampling_settings(arguments, model)
    scene = scene_options.read_scene(arguments, required=bool(arguments.guide))
    model.check_can_follow(guided=scene is not None)
    shot = _asked_shot(arguments, model, scene)

    asked = controls_of(shot)
    target = model.target if scene is None else model.target.at_rate_of(scene).following(*GEOMETRY, "bokeh")
    films_focus = "bokeh" in model.target.follows
    applies_focus = scene is not None and "bokeh" in asked and not films_focus
    unfollowed = target.unfollowed(asked)
    tell([*model.notes(shot), *unfollowed, *[GIVE_DEPTH] * bool(unfollowed), *[APPLIES_FOCUS] * applies_focus])
    with replacing_set(arguments.out.parent) as new:
        video = new / arguments.out.name
        if long_take.needs_windows(arguments, target.profile, shot):
            plan = long_take.planned(arguments, model, scene, shot)
            long_take.write(arguments, model, settings, plan, applies_focus, video)
            shot = plan.filmed
        else:
            shot = _write_in_one_pass(arguments, model, settings, target, scene, shot, applies_focus, video)
        whole = attempt(lambda: scene_options.add_sound(scene, shot, arguments, video))
        save_shot(_sharp(shot) if shot.has_bokeh and not (films_focus or applies_focus) else shot, new / filmed.name)
    print(f"Wrote {arguments.out}, and the shot that it filmed as {filmed.name}")
    return int(not whole)


def _sharp(shot: Shot) -> Shot:
    return replace(shot, focus_distance=None, bokeh_strength=None)


def _write_in_one_pass(
    arguments: argparse.Namespace,
    model: VideoModel,
    settings: Sampling,
    target: Target,
    scene: Scene | None,
    asked: Shot,
    applies_focus: bool,
    path: Path,
) -> Shot:
    """Returns the shot at the video's size and length. A re-shot video leaves out the frames that only pad it."""
    if flags := given_flags(arguments, "redo", "redo_from"):
        raise InputError(f"The shot fits in one pass, so it has no windows for {flags}. Give another --seed.")
    if flags := given_flags(arguments, *(name for name in long_take.FLAGS if name != "window")):
        tell([Note(f"Not used, because the shot fits in one pass: {flags}.")])
    guide, control = _guided(arguments, model, target, scene, asked)
    shot = filmed = guide.shot
    if scene is not None and scene.source is not None:
        filmed = shot.cut(range(frames_of_the_move(asked, target.profile)))
    if arguments.latent:
        latent = _read_latent(arguments.latent, shot)
    else:
        context = model.context(guide.start_image, shot if "bokeh" in model.target.follows else _sharp(shot), control)
        latent = model.sample(context, (arguments.prompt, arguments.negative), settings, arguments.seed)
    try:
        video = model.decode(latent)
        if applies_focus:
            video = apply_bokeh(video, guide.depth, shot, device=model.device)
        write_video(video[: filmed.frames], path, shot.fps)
    except (RuntimeError, MemoryError, OSError, InputError) as error:
        raise InputError(f"The video could not be made ({first_line(error)}). {_keep(latent, arguments.out)}") from None
    return filmed


def _asked_shot(arguments: argparse.Namespace, model: VideoModel, scene: Scene | None) -> Shot:
    """A model that brings its adapter knows one size only, which is then the default. A video keeps its length."""
    if model.source.adapter and model.adapter_info and (trained_size := model.adapter_info.trained_size):
        sizes = dict(zip(("width", "height", "frames"), trained_size, strict=True))
        if scene is not None and scene.source is not None:
            del sizes["frames"]
        if unset := {name: value for name, value in sizes.items() if getattr(arguments, name) is None}:
            vars(arguments).update(unset)
            named = ", ".join(f"--{name} {value}" for name, value in unset.items())
            tell([Note(f"The shot takes this model's own {named}.")])
    return scene_options.read_shot_in(scene, arguments)


def _guided(
    arguments: argparse.Namespace, model: VideoModel, target: Target, scene: Scene | None, asked: Shot
) -> tuple[Guide, VaceControl | None]:
    encoder = {"keep": VACE_WARP, "hint": VACE_HINT}.get(arguments.guide, target.encoder)
    margin = mask_margin(arguments, scene is not None and encoder is not VACE_HINT)
    if scene is None:
        image, (shot, notes) = load_image(arguments.image), fit(asked, target.profile)
        tell(notes + crop_notes((image.shape[1], image.shape[0]), shot.size))
        return Guide.blank(shot, image), None
    guide = draw(scene, asked, replace(target, encoder=encoder))
    shown = encoder.encode(guide, scene, Tuning(margin))
    tell([*guide.notes, *invention_notes(shown.invented)])
    assert shown.video is not None and shown.mask is not None
    return guide, VaceControl(shown.video, shown.mask)


def _keep(latent: torch.Tensor, out: Path) -> str:
    path = out.with_suffix(".latent.safetensors")
    if not input_at(path):  # or it is the very one that was given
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
