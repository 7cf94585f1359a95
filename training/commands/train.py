"""Train an adapter, or resume the run in the config's output folder."""

import argparse
import math
import os
import sys
from typing import TYPE_CHECKING

from gtl_core import InputError
from gtl_core.files import sparing

from .options import positive

if TYPE_CHECKING:
    from ..trainer.config import Config

STOPPED = 75  # EX_TEMPFAIL: schedulers take it to mean "run me again"


def _price(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"{text} is no price; give a number above 0, such as 0.45")
    return float(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "config", help="a YAML file, or a shipped config: recipe-camera, wan-1.3b, wan-14b, miniature, …"
    )
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="e.g. data.clips.path=my/clips")
    parser.add_argument(
        "--dry-run", action="store_true", help="check the run, report its memory, disk, hours and cost, and stop"
    )
    parser.add_argument("--gpus", type=positive, help="how many the dry run reckons with; 1 by default")
    parser.add_argument("--price", type=_price, help="of one GPU for an hour, from which the dry run gives the cost")
    parser.add_argument("--cache-only", action="store_true", help="encode the data, and stop")
    parser.add_argument("--back-to", metavar="STAGE:STEP", help="set aside what came after a checkpoint, and stop")
    parser.add_argument("--overwrite", action="store_true", help="train where another run's adapter lies")


def run(arguments: argparse.Namespace) -> int:
    from ..trainer.config import load_config
    from ..trainer.config_file import config_path

    if arguments.back_to and (arguments.dry_run or arguments.cache_only):
        raise InputError("--back-to is a step of its own. Give it without --dry-run and --cache-only.")
    if not arguments.dry_run and arguments.gpus not in (None, int(os.environ.get("WORLD_SIZE", 1))):
        launch = f"accelerate launch --num_processes {arguments.gpus} -m gtl_training train {arguments.config}"
        raise InputError(f"--gpus only informs --dry-run. To train on {arguments.gpus}, run `{launch}`.")
    if arguments.price and not arguments.dry_run:
        raise InputError("--price only informs --dry-run. Add that, or leave the price out.")
    config = load_config(arguments.config, tuple(arguments.set))
    if arguments.back_to:
        return _go_back(config, arguments.back_to)
    with sparing([config_path(arguments.config)]):
        return _dry_run(config, arguments) if arguments.dry_run else _train(config, arguments)


def _train(config: "Config", arguments: argparse.Namespace) -> int:
    from ..trainer.curriculum import train
    from ..trainer.stopping import Stopped

    try:
        path = train(config, arguments.cache_only, arguments.overwrite)
    except Stopped as stopped:
        print(f"{stopped} Run the same command to go on.", file=sys.stderr)
        return STOPPED
    print(f"The {'cache' if arguments.cache_only else 'adapter'} is at {path}")
    return 0


def _dry_run(config: "Config", arguments: argparse.Namespace) -> int:
    from ..trainer.dry_run import dry_run

    report, problems = dry_run(config, arguments.gpus or 1, arguments.overwrite, arguments.price)
    print(*report, *(f"Problem: {problem}" for problem in problems), sep="\n")
    return int(bool(problems))


def _go_back(config: "Config", checkpoint: str) -> int:
    """It does not go on to train, or a scheduler that runs the command again would go back each time."""
    from ..trainer import output

    stages = {stage.name: stage for stage in config.stages}
    name, _, step = checkpoint.partition(":")
    if name not in stages or not step.isdecimal():
        raise InputError(f"--back-to is {checkpoint}. Give a stage and a step, such as {config.stages[0].name}:250.")
    if not config.output.is_dir():
        raise InputError(f"There is no run at {config.output}. Check the config's output.")
    with output.locked(config.output):
        output.go_back(config, stages[name], int(step))
    print(f"The run is back at step {int(step)} of {name!r}. Run the command without --back-to to go on from there.")
    return 0
