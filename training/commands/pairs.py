"""Write a data set as pairs of a video and its reference, to train a LoRA with ltx-trainer or musubi-tuner."""

import argparse
from collections import Counter
from pathlib import Path

from gtl_core import InputError

from ..names import printable
from .options import positive


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("dataset", type=Path, help="a folder of clips, from gtl label, gtl import or gtl synth")
    parser.add_argument(
        "--for", dest="trainer", choices=("ltx", "musubi"), required=True, help="LTX-2.3, or Wan 2.1 Fun-Control"
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument(
        "--reference",
        choices=("conditions", "warp"),
        default="conditions",
        help="the paper's grid, boxes and focus in one picture, or the first frame's warp, which needs depth",
    )
    parser.add_argument(
        "--augment",
        choices=("zoom", "bokeh"),
        nargs="+",
        default=[],
        help="write each clip once more with each of these; bokeh needs depth",
    )
    parser.add_argument("--width", type=positive, help="crop and scale every clip to this; its own by default")
    parser.add_argument("--height", type=positive)
    parser.add_argument("--frames", type=positive, help="the first so many of each clip; all by default")


def run(arguments: argparse.Namespace) -> None:
    from ..cache.data_source import DataSource
    from ..pairs.run import write_pairs
    from ..pairs.trainers import SCRIPT, TRAINERS

    trainer = TRAINERS[arguments.trainer]
    target = trainer.targets[arguments.reference]
    profile, size, frames = target.profile, (arguments.width, arguments.height), arguments.frames
    if any(size) and not (all(size) and profile.size_near(*size) == size):
        raise InputError(f"Give both --width and --height, in multiples of {profile.size_multiple}, or neither.")
    if frames and frames != (usable := profile.frames_from(max(frames, 2))):
        raise InputError(f"--frames is {frames}. {profile.title} takes {profile.frame_step}n+1, such as {usable}.")
    if "bokeh" in arguments.augment and "bokeh" not in target.follows:
        raise InputError("A warp does not show focus. Leave out --augment bokeh, or give --reference conditions.")

    augments = [(), *((kind,) for kind in dict.fromkeys(arguments.augment))]
    sources = [DataSource(path=arguments.dataset, augment=augment) for augment in augments]
    pairs, left_out = write_pairs(sources, trainer, target, arguments.out, size if all(size) else None, frames)
    shown = Counter(control for pair in pairs for control in pair.controls)
    taught = ", ".join(f"{control} in {shown[control]}" for control in target.follows)
    print(f"Pairs written: {len(pairs)}. They show {taught}. The LoRA will follow only what they show.")
    for reason, count in left_out.most_common():
        print(f"Left out {count}: {reason}")
    print(f'Train with: sh "{printable(arguments.out / SCRIPT)}" THE_TRAINERS_FOLDER')
    print(f'In ComfyUI, give GTL Guide the route "{target.name}".')
