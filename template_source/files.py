"""Every file that is written from the descriptions."""

import json
import re
from pathlib import Path
from typing import Any

from . import models, parts
from .catalogue import Kinds
from .graph import Blueprint, Graph, Template
from .manual import tables
from .templates import TEMPLATES
from .workflow import blueprint_file, template_file

ROOT = Path(__file__).parent.parent
WORKFLOWS, SUBGRAPHS = ROOT / "workflows", ROOT / "subgraphs"
MANUAL = ROOT / "docs" / "templates.md"
TABLE = re.compile(r"(?:^\|.*\n)+", re.MULTILINE)


def _built(kinds: Kinds) -> tuple[list[Template], list[Blueprint]]:
    blueprints = [Blueprint(description, kinds) for description in (*models.BLUEPRINTS, *parts.BLUEPRINTS)]
    return [Template(description, kinds) for description in TEMPLATES], blueprints


def graphs(kinds: Kinds) -> list[Graph]:
    templates, blueprints = _built(kinds)
    return [*templates, *blueprints]


def written() -> set[Path]:
    return {*WORKFLOWS.glob("*.json"), *SUBGRAPHS.glob("*.json")}


def generated(kinds: Kinds) -> dict[Path, str]:
    """The text that each file should have. Of the manual's page, only the first tables are replaced."""
    templates, blueprints = _built(kinds)
    files = {WORKFLOWS / f"{template.name}.json": template_file(template) for template in templates}
    files |= {SUBGRAPHS / f"{blueprint.title}.json": blueprint_file(blueprint) for blueprint in blueprints}
    new = tables(templates, blueprints)
    manual = TABLE.sub(lambda _: new.pop(0), MANUAL.read_text(encoding="utf-8"), count=len(new))
    return {path: _as_text(workflow) + "\n" for path, workflow in files.items()} | {MANUAL: manual}


def _as_text(value: Any, indent: str = "") -> str:
    """A line for each node, link and group, so that a change to one shows as a change to its line."""
    inner = indent + " "
    if isinstance(value, dict) and value.keys() & {"nodes", "subgraphs"}:
        return "{\n" + ",\n".join(f'{inner}"{key}": {_as_text(value[key], inner)}' for key in value) + f"\n{indent}}}"
    if isinstance(value, list) and value:
        return "[\n" + ",\n".join(inner + _as_text(item, inner) for item in value) + f"\n{indent}]"
    return json.dumps(value, ensure_ascii=False)
