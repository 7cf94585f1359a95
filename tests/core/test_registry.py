"""What the Comfy Registry's archive holds: the tracked files that .comfyignore does not name."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

from gtl_core import InputError
from gtl_core.render.conditions.backends import gl_canvas

ROOT = Path(__file__).parents[2]
FORBIDDEN = re.compile(
    r"(?<![.\w])(eval|exec|compile|__import__)\(|new Function\b"  # the Registry's own rules
    r"|subprocess|Popen|multiprocessing|os\.(system|environ|getenv|spawn|exec|startfile)"  # what its scanner flags
    r"|import (pickle|marshal|ctypes|socket|requests)\b|urllib\.request|ClientSession"
)
# Its rules for Python's sockets also match LiteGraph's links and three.js's methods, which the owner must explain.
LIKE_A_SOCKET, EXPLAINED = (
    re.compile(r"\.(connect|bind|send|sendall)\s*\("),
    {"web/director.js", "web/vendor/three.mjs"},
)


@pytest.fixture(scope="module")
def shipped():
    if not (ROOT / ".git").exists():
        pytest.skip("this is no git checkout")

    def listed(*flags):
        return set(subprocess.check_output(["git", "ls-files", *flags], cwd=ROOT, text=True).splitlines())

    return listed() - listed("--cached", "--ignored", "--exclude-from", ".comfyignore")


def test_only_the_pack_is_shipped(shipped):
    folders, files = {"gtl_core", "nodes", "subgraphs", "web", "workflows"}, {"LICENSE", "README.md", "__init__.py"}
    assert {name.partition("/")[0] for name in shipped} == folders | files | {"pyproject.toml", "requirements.txt"}


def test_shipped_code_has_nothing_that_the_registry_forbids_or_flags(shipped):
    code = {name: (ROOT / name).read_text(encoding="utf-8") for name in shipped if name.endswith((".py", "js"))}
    assert {name: found[0] for name, text in code.items() if (found := FORBIDDEN.search(text))} == {}
    assert {name for name, text in code.items() if LIKE_A_SOCKET.search(text)} == EXPLAINED


def test_no_shipped_module_needs_one_that_is_left_out_in_order_to_load(shipped):
    for name in (name for name in shipped if name.endswith(".py")):
        for line in ast.parse((ROOT / name).read_bytes()).body:
            if isinstance(line, ast.ImportFrom) and line.level:
                module = Path(name).parents[line.level - 1].joinpath(*(line.module or "").split("."))
                files = {f"{path.as_posix()}.py" for path in (module, *(module / each.name for each in line.names))}
                assert not [file for file in files - shipped if (ROOT / file).exists()], name


def test_a_part_that_is_left_out_says_where_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "gtl_core.render.conditions.gl", None)
    with pytest.raises(InputError, match=r"pyrender back end.*from git"), gl_canvas("pyrender", 8, 8):
        pass
