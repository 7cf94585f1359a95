"""A video for each clip of a test set, from its first frame, shot and caption, with one load of the model."""

import argparse
import logging
from dataclasses import replace
from pathlib import Path

from gtl_core import InputError
from gtl_core.files import replacing_set, sparing
from gtl_core.guidance.fitting import length_notes
from gtl_core.profiles import WAN

from ...cache.examples import Example
from ...evaluation.take_set import REFERENCE, REPORT, TakeSet
from ...model.generation import VideoModel
from ...trainer import held_out, output
from ...trainer.base_model import model_source
from .. import scene_options, video_options
from ..options import tell
from . import long_take
from .model_options import given_flags, named_source, open_video_model, sampling_settings

log = logging.getLogger(__name__)
FOR_ONE_VIDEO = "image", "video", "shot", "prompt", "latent", "guide", "mask_margin", "depth", "depth_model", "plane"


def run(arguments: argparse.Namespace) -> int:
    """Returns 1 if any clip had to be left out."""
    for_one_video = *FOR_ONE_VIDEO, *scene_options.DEPENDENT, *video_options.FLAGS, *long_take.FLAGS
    if flags := given_flags(arguments, *for_one_video):
        raise InputError(f"A test set's clips bring their own photos, shots and captions. Leave out {flags}.")
    model, examples, start = _of_run(arguments) if arguments.held_out else (*_of_data_set(arguments), None)
    if model.adapter_info is None:
        raise InputError("A test set is sampled through an adapter. Give --adapter.")
    out = arguments.out
    takes = TakeSet(out, examples, sampling_settings(arguments, model), arguments.seed, arguments.negative)
    with sparing(example.clip.folder for example in examples.values()), replacing_set(out, takes.files()) as new:
        takes = replace(takes, folder=new)
        shots, profile = takes.write_references(), model.target.profile
        tell(
            dict.fromkeys(note for shot in shots for note in (*model.notes(shot), *length_notes(shot.frames, profile)))
        )
        takes.film(model)
        if not arguments.no_baselines:
            takes.film_baselines(model, start)
    print(f"Wrote {len(shots)} of {len(examples)} videos. Score them with:")
    print(f'  gtl eval "{out}" "{out / REFERENCE}" --out "{out / REPORT}"')
    return int(len(shots) < len(examples))


def _of_run(arguments: argparse.Namespace) -> tuple[VideoModel, dict[str, Example], Path | None]:
    """With the adapter that the run began from, if any."""
    if flags := given_flags(arguments, "width", "height", "frames"):
        raise InputError(f"Held-out clips are sampled at the run's own sizes. Leave out {flags}.")
    config = held_out.run_config(arguments.held_out, tuple(arguments.set))
    adapter = output.final_adapter_path(config)
    if not (arguments.adapter or adapter.exists()):
        raise InputError(
            f"The run in {config.output} has not finished. Give --adapter, such as one from {output.SNAPSHOTS}/."
        )
    names_model = given_flags(arguments, "model", "vae", "text_encoder", "low_noise_model")
    source = named_source(arguments) if names_model else model_source(config)
    return open_video_model(arguments, source, [adapter]), held_out.held_out_examples(config), config.adapter


def _of_data_set(arguments: argparse.Namespace) -> tuple[VideoModel, dict[str, Example]]:
    model = open_video_model(arguments, named_source(arguments))
    trained = model.adapter_info.trained_size if model.adapter_info else None
    width, height, frames = trained or (*WAN.native_size, WAN.trained_frames)
    size = WAN.size_near(arguments.width or width, arguments.height or height)
    frames = WAN.frames_from(arguments.frames or frames)
    buckets = (size,) if arguments.width or arguments.height else (size, (size[1], size[0]))
    log.info("Sampling the first %d frames of each clip, at %dx%d.", frames, *size)
    return model, held_out.all_examples(arguments.clips, frames, buckets)
