"""Writes the templates, the blueprints, and their tables in the manual."""

import argparse

from gtl_training.trial.client import Client

from . import catalogue
from .files import generated, graphs, written

parser = argparse.ArgumentParser(prog="python -m template_source", description=__doc__)
parser.add_argument("address", nargs="?", help="of a running ComfyUI, whose nodes are then recorded anew")
address = parser.parse_args().address

kinds = catalogue.recorded()
if address:
    kinds |= catalogue.from_object_info(Client(address).get("/object_info"))
    used = {node.kind.name for graph in graphs(kinds) for node in graph.nodes if not node.inside}
    catalogue.record({name: kinds[name] for name in used})

files = generated(kinds)
for path in written() - files.keys():
    path.unlink()
for path, text in files.items():
    path.write_text(text, encoding="utf-8", newline="\n")
