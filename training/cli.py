"""The `gtl` command."""

import argparse
import logging
import sys
from collections.abc import Sequence

from gtl_core import InputError

from .commands import camera, demo, evaluate, generate, import_, label, render, synth, train, trial
from .commands.outputs import guarded

# Each has a docstring, `add_arguments(parser)` and `run(arguments)`.
COMMANDS = {
    "demo": demo,
    "render": render,
    "camera": camera,
    "generate": generate,
    "synth": synth,
    "label": label,
    "import": import_,
    "train": train,
    "eval": evaluate,
    "trial": trial,
}


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("gtl", description="Direct the camera, lens and subjects of generated video.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, module in COMMANDS.items():
        module.add_arguments(commands.add_parser(name, help=module.__doc__, description=module.__doc__))
    arguments = parser.parse_args(argv)
    logging.basicConfig(format="%(message)s")
    logging.getLogger(__package__).setLevel(logging.INFO)
    try:
        with guarded(arguments):
            return COMMANDS[arguments.command].run(arguments) or 0
    except (InputError, OSError) as error:
        print(f"gtl {arguments.command}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(f"gtl {arguments.command}: stopped.", file=sys.stderr)
        return 130
