"""Train an adapter, or resume the run in the config's output folder."""

import argparse
import sys

STOPPED = 75  # EX_TEMPFAIL: schedulers take it to mean "run me again"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("config", help="a YAML file, or a shipped config: wan-1.3b, wan-14b, miniature, …")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="e.g. data.clips.path=my/clips")
    parser.add_argument("--dry-run", action="store_true", help="report memory, disk and data problems, and stop")
    parser.add_argument("--gpus", type=int, default=1, help="how many the dry run reckons with")
    parser.add_argument("--cache-only", action="store_true", help="encode the data, and stop")


def run(arguments: argparse.Namespace) -> int:
    from ..trainer.config import load_config
    from ..trainer.curriculum import train
    from ..trainer.dry_run import dry_run
    from ..trainer.loop import Stopped

    config = load_config(arguments.config, tuple(arguments.set))
    if arguments.dry_run:
        report, problems = dry_run(config, arguments.gpus)
        print(*report, *(f"Problem: {problem}" for problem in problems), sep="\n")
        return int(bool(problems))
    try:
        print(f"Wrote {train(config, arguments.cache_only)}")
    except Stopped as stopped:
        print(f"{stopped} Run the same command to go on.", file=sys.stderr)
        return STOPPED
    return 0
