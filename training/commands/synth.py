"""Make labelled clips of synthetic rooms, with no download."""

import argparse
from dataclasses import replace
from pathlib import Path

from ..synthesis.random_shots import PRESETS
from .options import natural, positive


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--preset", choices=PRESETS, default="miniature", help="64x64x9, or wan: 832x480x81")
    parser.add_argument("--clips", type=positive, default=100)
    parser.add_argument("--seed", type=natural, default=0)
    for name in ("width", "height", "frames"):
        parser.add_argument(f"--{name}", type=positive, help="in place of the preset's")
    parser.add_argument("--subjects", type=natural, help="how many in every clip; the preset varies it")
    parser.add_argument("--meshes", type=Path, nargs="+", default=[], help="y-up models to film (needs the gl extra)")


def run(arguments: argparse.Namespace) -> None:
    from ..synthesis.synth import synthesize

    changes = {name: value for name in ("width", "height", "frames") if (value := getattr(arguments, name))}
    if arguments.subjects is not None:
        changes["subject_counts"] = (arguments.subjects,)
    synthesize(
        arguments.out, replace(PRESETS[arguments.preset], **changes), arguments.clips, arguments.seed, arguments.meshes
    )
    print(f"Wrote {arguments.clips} clip{'s' * (arguments.clips != 1)} in {arguments.out}")
