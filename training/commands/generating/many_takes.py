"""A video for each clip of a test set, from its first frame, shot and caption, with one load of the model."""

import argparse
import logging
from pathlib import Path

from gtl_core import InputError
from gtl_core.files import replacing_set, sparing
from gtl_core.formats.video import write_video
from gtl_core.guidance.fitting import length_notes
from gtl_core.profiles import WAN

from ...cache.examples import Example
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
    model, examples = _of_run(arguments) if arguments.held_out else _of_data_set(arguments)
    if model.adapter_info is None:
        raise InputError("A test set is sampled through an adapter. Give --adapter.")
    out = arguments.out
    earlier = [*held_out.earlier_test_set(out), *(out / f"{name}.mp4" for name in examples)]
    with sparing(example.clip.folder for example in examples.values()), replacing_set(out, earlier) as new:
        written = _sample(arguments, model, examples, new)
    print(f"Wrote {written} of {len(examples)} videos. Score them with:")
    print(f'  gtl eval "{out}" "{out / held_out.REFERENCE}" --out "{out / "report"}"')
    return int(written < len(examples))


def _sample(arguments: argparse.Namespace, model: VideoModel, examples: dict[str, Example], folder: Path) -> int:
    """Returns how many videos it wrote."""
    settings, references = sampling_settings(arguments, model), folder / held_out.REFERENCE
    references.mkdir()
    (references / held_out.MARK).touch()
    captions = {name: example.clip.caption() for name, example in examples.items()}
    model.read_prompts([arguments.negative, *captions.values()])

    written, told = 0, set()
    for name, example in examples.items():
        try:
            video, shot = example.load()
            held_out.write_reference(references / name, example, video, shot)
        except InputError as error:
            log.info("Skipping %s: %s", example.clip.folder, error)
            continue
        notes = [*model.notes(shot), *length_notes(shot.frames, model.target.profile)]
        tell(note for note in notes if note not in told)
        told.update(notes)
        latent = model.sample(
            model.context(video[0], shot), (captions[name], arguments.negative), settings, arguments.seed
        )
        write_video(model.decode(latent), folder / f"{name}.mp4", shot.fps)
        written += 1
        log.info("Sampled %s (%d of %d).", name, written, len(examples))
    return written


def _of_run(arguments: argparse.Namespace) -> tuple[VideoModel, dict[str, Example]]:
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
    return open_video_model(arguments, source, [adapter]), held_out.held_out_examples(config)


def _of_data_set(arguments: argparse.Namespace) -> tuple[VideoModel, dict[str, Example]]:
    model = open_video_model(arguments, named_source(arguments))
    trained = model.adapter_info.trained_size if model.adapter_info else None
    width, height, frames = trained or (*WAN.native_size, WAN.trained_frames)
    size = WAN.size_near(arguments.width or width, arguments.height or height)
    frames = WAN.frames_from(arguments.frames or frames)
    buckets = (size,) if arguments.width or arguments.height else (size, (size[1], size[0]))
    log.info("Sampling the first %d frames of each clip, at %dx%d.", frames, *size)
    return model, held_out.all_examples(arguments.clips, frames, buckets)
