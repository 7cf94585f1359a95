"""Film standard shots through each route that a running ComfyUI has the weights for, and write a report."""

import argparse
from pathlib import Path

from gtl_core import InputError
from gtl_core.digest import digest
from gtl_core.formats.image import load_image

from ..photograph import CREDIT, motorcycle
from ..trial.report import PAGE, TrialSettings
from ..trial.shots import SHOTS
from .options import natural, positive, share

ANY_PHOTO = "A quiet scene in soft daylight."
MOTORCYCLE = "A red motorcycle stands in a quiet garage, among shelves and boxes."


def substitution(text: str) -> tuple[str, str]:
    published, _, own = text.partition("=")
    if not published or not own:
        raise argparse.ArgumentTypeError(f"{text} is not two names; give PUBLISHED.safetensors=YOURS.safetensors")
    return published, own


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("address", help="where you open ComfyUI in a browser; nothing is sent anywhere else")
    parser.add_argument("--out", type=Path, default=Path("trial"), metavar="DIR")
    parser.add_argument("--list", action="store_true", help="only say which routes are ready, and what the others lack")
    parser.add_argument("--routes", nargs="+", metavar="ROUTE", help="by default, all that are ready")
    parser.add_argument("--shots", nargs="+", choices=SHOTS, default=list(SHOTS))
    parser.add_argument("--photo", type=Path, help="in place of the bundled one; the report's videos will show it")
    parser.add_argument("--prompt", help="what the photo shows; the move is added to it")
    parser.add_argument(
        "--subject",
        type=share,
        nargs=2,
        default=(0.5, 0.5),
        metavar=("X", "Y"),
        help="what to orbit and push in on; 0 0 is the photo's top left, and 1 1 its bottom right",
    )
    parser.add_argument(
        "--use",
        type=substitution,
        nargs="+",
        action="extend",
        default=[],
        metavar="PUBLISHED=YOURS",
        help="load a file of yours, such as another precision, in place of one that a route names",
    )
    parser.add_argument("--slow", action="store_true", help="turn off the speed LoRAs")
    parser.add_argument("--seed", type=natural, default=0)
    parser.add_argument("--width", type=positive, help="in place of each model's own")
    parser.add_argument("--height", type=positive)
    parser.add_argument("--frames", type=positive)


def run(arguments: argparse.Namespace) -> int:
    from ..trial.client import Client
    from ..trial.routes import routes_on
    from ..trial.run import run_trial

    client = Client(arguments.address)
    routes = routes_on(client, arguments.routes, dict(arguments.use))
    for route in routes:
        print(f"{route.name:<20}{'not ready' if route.lacking else 'ready'}")
        for lacking in sorted(route.lacking) if arguments.list or arguments.routes else ():
            print(f"    lacks {lacking}")
    if arguments.list:
        return 0
    if all(route.lacking for route in routes):
        raise InputError(
            "No route is ready. See with --list what each lacks, and download that or name your own files with --use."
        )

    if arguments.photo:
        photo, credit, prompt = load_image(arguments.photo), "", ANY_PHOTO
    else:
        photo, credit, prompt = motorcycle().image, CREDIT, MOTORCYCLE
    chosen = {name: getattr(arguments, name) for name in ("subject", "seed", "slow", "width", "height", "frames")}
    settings = TrialSettings(photo=digest(photo), credit=credit, prompt=arguments.prompt or prompt, **chosen)
    try:
        report = run_trial(client, routes, arguments.shots, photo, settings, arguments.out)
    except KeyboardInterrupt:
        print(f"Stopped. {arguments.out / PAGE} has the finished takes, and the same command carries on.")
        return 130
    print(f"{report.summary} Wrote {arguments.out / PAGE}")
    return 0 if all(take.obeyed for take in report.takes) else 1
