"""A shot that is longer than the model, a loop, or one with stills: sampled in windows, and streamed to its file."""

import argparse
import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch

from gtl_core import InputError, Scene, Shot
from gtl_core.errors import first_line
from gtl_core.formats.image import load_image
from gtl_core.formats.video import write_video
from gtl_core.guidance.fitting import frames_of_the_move
from gtl_core.long.memory import EstimateDepth, guessed_depth_note, only_turns
from gtl_core.long.plan import GuideUse, LongSettings, LongShot, Still, plan_long_shot
from gtl_core.long.take import EncodedWindow, LongTake, film
from gtl_core.notes import Note
from gtl_core.perception.depth import load_network
from gtl_core.profiles import WAN, ModelProfile
from gtl_core.render.lens.lens_blur import bokeh_frames
from gtl_core.shot.window import Window

from ...model.generation import VideoModel
from ...model.sampling import Sampling
from ..options import tell
from .kept_windows import KeptWindow, kept_windows
from .model_options import mask_margin

log = logging.getLogger(__name__)
FLAGS = ("window", "overlap", "loop", "end_image", "still", "no_match_color", "memory_depth_model", "redo", "redo_from")
ANY_DISTANCE = 4.0  # m, for a photo with no depth, which is then only turned


def needs_windows(arguments: argparse.Namespace, profile: ModelProfile, shot: Shot) -> bool:
    length = WAN.frames_near(arguments.window or profile.usual_frames)
    return frames_of_the_move(shot, profile) > length or bool(arguments.loop or arguments.end_image or arguments.still)


def _needs_no_depth(model: VideoModel, shot: Shot) -> bool:
    """A turn is warped alike at any depth. An adapter that has never seen a guide is not given one unasked."""
    knows_guides = model.adapter_info is not None and "guide" in model.adapter_info.guidance
    return knows_guides and only_turns(shot) and not shot.objects


def planned(arguments: argparse.Namespace, model: VideoModel, scene: Scene | None, shot: Shot) -> LongShot:
    if arguments.latent:
        raise InputError("A take in windows keeps its own latents, and resumes from them. Leave out --latent.")
    guide: GuideUse = arguments.guide or ("keep" if scene is not None or _needs_no_depth(model, shot) else "none")
    settings = LongSettings(
        arguments.window or 0,
        arguments.overlap or 0,
        arguments.loop,
        not arguments.no_match_color,
        guide,
        mask_margin(arguments, guide == "keep"),
    )
    scene = scene or Scene.of(load_image(arguments.image), ANY_DISTANCE)
    plan, notes = plan_long_shot(scene, shot, model.target.at_rate_of(scene).profile, settings, _stills(arguments))
    tell([*notes, *plan.adapter_notes(model.adapter_info)])
    return plan


def _stills(arguments: argparse.Namespace) -> list[Still]:
    stills = [Still(load_image(path), frame) for frame, path in arguments.still]
    return [*stills, Still(load_image(arguments.end_image))] if arguments.end_image else stills


def _depth_model(arguments: argparse.Namespace, model: VideoModel, plan: LongShot) -> EstimateDepth | None:
    if plan.settings.guide == "none":
        if arguments.memory_depth_model:
            raise InputError("--memory-depth-model needs the photo's depth too. Give it as --depth-model.")
        tell([Note("With no depth, the scene is not remembered. Give --depth-model ID or --plane.")])
        return None
    if not (model_id := arguments.memory_depth_model or arguments.depth_model):
        if len(plan.windows) > 1 or plan.stills:
            tell([guessed_depth_note(plan.shot, "Give --memory-depth-model ID.")])
        return None
    return load_network(model_id, model.device).depth_of


@dataclass(frozen=True)
class Painter:
    """Samples each window, unless it was kept."""

    model: VideoModel
    prompts: tuple[str, str]
    settings: Sampling
    plan: LongShot
    kept: list[KeptWindow]

    def __call__(self, window: EncodedWindow) -> np.ndarray:
        number, guide, control = window
        kept, frames = self.kept[number], self.plan.windows[number]
        name = f"Window {number + 1} of {len(self.kept)}, frames {frames[0]} to {frames[-1]}"
        if (latent := kept.read()) is not None:
            log.info("%s, was kept.", name)
            return self.model.decode(latent)

        log.info("%s, with seed %d.", name, kept.seed)
        if kept.replaces is not None and number + 1 < len(self.kept):
            # The next window continues the old take, so the new one must end as that did.
            old = kept.replaces.read()
            assert old is not None
            joined = min(self.plan.overlap, (len(frames) - self.plan.overlap) // 2)
            ending = dict(enumerate(self.model.decode(old)[-joined:], start=len(frames) - joined))
            control = self.plan.settings.encoded(guide.knowing(ending))
        shot = guide.shot
        if "bokeh" not in self.model.target.follows:
            shot = replace(shot, focus_distance=None, bokeh_strength=None)
        context = self.model.context(guide.start_image, shot, control)
        latent = self.model.sample(context, self.prompts, self.settings, kept.seed)
        kept.write(latent)
        return self.model.decode(latent)


def _frames(
    take: LongTake, paint: Callable[[EncodedWindow], np.ndarray], applies_focus: bool, device: torch.device
) -> Iterator[np.ndarray]:
    first, told = 0, 0
    for so_far, pictures in film(take, paint):
        tell(so_far.notes[told:])
        frames, told = range(first, first + len(pictures)), len(so_far.notes)
        first = frames.stop
        if applies_focus:
            depths = (view.depth for view in so_far.memory.views(frames))
            yield from bokeh_frames(pictures, depths, Window(take.plan.shot, frames), device=device)
        else:
            yield from pictures


def write(
    arguments: argparse.Namespace,
    model: VideoModel,
    settings: Sampling,
    plan: LongShot,
    applies_focus: bool,
    path: Path,
) -> None:
    kept = kept_windows(arguments, len(plan.windows))
    take = LongTake.start(plan, _depth_model(arguments, model, plan))
    painter = Painter(model, (arguments.prompt, arguments.negative), settings, plan, kept)
    folder = kept[0].path.parent
    try:
        write_video(_frames(take, painter, applies_focus, model.device), path, plan.shot.fps)
    except (RuntimeError, MemoryError, OSError) as error:
        raise InputError(
            f"The video could not be made ({first_line(error)}). The finished windows are in {folder}: "
            "run the same command to go on, with --memory or --device cpu if memory ran out."
        ) from None
