"""Every file that is written from the descriptions."""

import json
import re
from pathlib import Path
from typing import Any

from . import by_model, by_task
from .catalogue import Kinds
from .manual import table
from .template import Template
from .workflow import workflow_of

ROOT = Path(__file__).parent.parent
WORKFLOWS = ROOT / "workflows"
MANUAL = ROOT / "docs" / "templates.md"
TABLE = re.compile(r"(?:^\|.*\n)+", re.MULTILINE)


def templates(kinds: Kinds) -> list[Template]:
    return [Template(description, kinds) for description in (*by_task.TEMPLATES, *by_model.TEMPLATES)]


def generated(kinds: Kinds) -> dict[Path, str]:
    """The text that each file should have. Of the manual's page, only the first table is replaced."""
    built = templates(kinds)
    files = {WORKFLOWS / f"{template.name}.json": _as_text(workflow_of(template)) for template in built}
    return files | {MANUAL: TABLE.sub(lambda _: table(built), MANUAL.read_text(encoding="utf-8"), count=1)}


def _as_text(workflow: dict[str, Any]) -> str:
    """A line for each node, link and group, so that a change to one shows as a change to its line."""

    def written(value: Any) -> str:
        if isinstance(value, list):
            return "[\n  " + ",\n  ".join(json.dumps(item, ensure_ascii=False) for item in value) + "\n ]"
        return json.dumps(value)

    return "{\n" + ",\n".join(f' "{key}": {written(value)}' for key, value in workflow.items()) + "\n}\n"
