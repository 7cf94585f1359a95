"""Make a video from a photo and a shot, or one for each clip of a test set."""

import argparse
from pathlib import Path
from typing import Any

from gtl_core import InputError
from gtl_core.guidance.encode.encoder import MASK_MARGIN
from gtl_core.wan import sampling_defaults as defaults

from . import options, scene_options
from .options import natural, positive


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, help="VIDEO.mp4, or a folder with --held-out or --clips")

    model = parser.add_argument_group("the model")
    model.add_argument("--model", help='"miniature", a diffusers folder, a hub id, or a single file')
    model.add_argument("--vae", type=Path, help="with a single file: ComfyUI's wan_2.1_vae")
    model.add_argument("--text-encoder", type=Path, help="with a single file: ComfyUI's umt5_xxl")
    model.add_argument("--low-noise-model", type=Path, metavar="FILE", help="with Wan 2.2's high-noise file as --model")
    model.add_argument(
        "--adapter",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="once for each of Wan 2.2's experts; the miniature brings its own",
    )
    model.add_argument("--device", help="such as cuda:1; the best there is by default")
    model.add_argument(
        "--dtype", choices=("bfloat16", "float16", "float32"), help="by default, what the device is best at"
    )
    model.add_argument("--memory", type=positive, metavar="GB", help="of the GPU, to fit into; what is free by default")

    take = parser.add_argument_group("one video")
    take.add_argument("--image", type=Path, help="the first frame")
    take.add_argument("--shot", type=Path, help="a shot file or camera file")
    take.add_argument("--prompt", default="")
    take.add_argument("--latent", type=Path, metavar="FILE", help="decode one that was kept, in place of sampling")
    take.add_argument(
        "--guide",
        choices=("keep", "hint"),
        help="keep the reprojection and fill its holes, or take it as a loose hint (an adapter's default in one pass)",
    )
    take.add_argument(
        "--mask-margin",
        type=float,
        metavar="PERCENT",
        help=f"of the longer side, by which a kept reprojection's holes are grown; {MASK_MARGIN:g} by default",
    )
    options.add_size_arguments(parser)
    _add_window_arguments(parser)

    test_set = parser.add_argument_group("a test set, for gtl eval")
    clips = test_set.add_mutually_exclusive_group()
    clips.add_argument("--held-out", metavar="RUN", help="a run's output folder or config, which also gives the model")
    clips.add_argument("--clips", type=Path, metavar="DIR", help="every clip of this data set")
    test_set.add_argument(
        "--no-baselines", action="store_true", help="leave out the adapter's starting point and stock VACE"
    )
    test_set.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="as in gtl train")

    sampling = parser.add_argument_group("sampling")
    sampling.add_argument("--negative", default=defaults.NEGATIVE_PROMPT)
    sampling.add_argument("--seed", type=natural, default=0)
    sampling.add_argument("--steps", type=positive, default=defaults.STEPS)
    sampling.add_argument("--cfg", type=float, help="the model's own by default")
    sampling.add_argument("--shift", type=float, help="the adapter's or the model's own by default")
    sampling.add_argument("--sampler", choices=("unipc", "euler"), default="unipc")
    sampling.add_argument("--strength", type=float, default=1.0, help="of the adapter's hints")
    scene_options.add_arguments(parser)


def _add_window_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("long shots, end frames and loops")
    group.add_argument("--window", type=positive, metavar="FRAMES", help="sampled at once; the model's own by default")
    group.add_argument("--overlap", type=positive, metavar="FRAMES", help="between windows; a sixth of one by default")
    group.add_argument("--loop", action="store_true", help="end on the photo, in pose and speed")
    group.add_argument("--end-image", type=Path, metavar="FILE", help="the last frame")
    group.add_argument(
        "--still", action=_AppendStill, nargs=2, default=[], metavar=("FRAME", "FILE"), help="a picture to pass through"
    )
    group.add_argument("--no-match-color", action="store_true", help="let the light change")
    group.add_argument(
        "--memory-depth-model", metavar="ID", help="for the depth of generated frames; --depth-model by default"
    )
    for flag, text in (
        ("--redo", "sample this window again, and keep the later ones; windows count from 1"),
        ("--redo-from", "sample this window and all later ones again"),
    ):
        group.add_argument(
            flag, type=natural, nargs=2, action="append", default=[], metavar=("WINDOW", "SEED"), help=text
        )


class _AppendStill(argparse.Action):
    """Its two values are of different types, which `type` cannot say."""

    def __call__(self, parser: argparse.ArgumentParser, arguments: argparse.Namespace, values: Any, *_: Any) -> None:
        frame, path = values
        if not frame.removeprefix("-").isdecimal():
            parser.error(f"--still takes a frame's number and then a file, but {frame!r} is no whole number")
        arguments.still = [*arguments.still, (int(frame), Path(path))]


def run(arguments: argparse.Namespace) -> int:
    from .generating import many_takes, one_take

    if arguments.set and not arguments.held_out:
        raise InputError("--set changes a run's config, so it goes with --held-out. Leave it out.")
    if arguments.no_baselines and not (arguments.held_out or arguments.clips):
        raise InputError("Only a test set has baselines. Leave out --no-baselines.")
    return (many_takes if arguments.held_out or arguments.clips else one_take).run(arguments)
