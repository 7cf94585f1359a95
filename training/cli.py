"""The `gtl` command."""

import argparse
import ast
import atexit
import gc
import logging
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType

# Each one's module in `commands/`, which has a docstring, `add_arguments(parser)` and `run(arguments)`.
COMMANDS = {
    "demo": "demo",
    "film": "film",
    "render": "render",
    "camera": "camera",
    "generate": "generate",
    "synth": "synth",
    "label": "label",
    "import": "import_",
    "train": "train",
    "eval": "evaluate",
    "pairs": "pairs",
    "trial": "trial",
}


def module_of(command: str) -> ModuleType:
    """Torch's objects last to the end. Searching them for garbage, now and at exit, would take half a second."""
    atexit.register(gc.freeze)
    gc.disable()
    try:
        return import_module(f".commands.{COMMANDS[command]}", __package__)
    finally:
        gc.enable()


def _parser(chosen: Sequence[str]) -> argparse.ArgumentParser:
    """Only the chosen command is imported, since most take seconds to load."""
    parser = argparse.ArgumentParser("gtl", description="Direct the camera, lens and subjects of generated video.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, module in COMMANDS.items():
        summary = ast.get_docstring(ast.parse((Path(__file__).parent / "commands" / f"{module}.py").read_bytes()))
        own = commands.add_parser(name, help=summary, description=summary)
        if name in chosen:
            module_of(name).add_arguments(own)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    arguments = _parser(argv[:1]).parse_args(argv)

    from gtl_core import InputError

    from .commands.outputs import guarded

    logging.basicConfig(format="%(message)s")
    logging.getLogger(__package__).setLevel(logging.INFO)
    try:
        with guarded(arguments):
            return module_of(arguments.command).run(arguments) or 0
    except (InputError, OSError) as error:
        print(f"gtl {arguments.command}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(f"gtl {arguments.command}: stopped.", file=sys.stderr)
        return 130
