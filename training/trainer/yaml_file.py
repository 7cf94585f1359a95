"""YAML as a config needs it: PyYAML alone drops a repeated key, and lets aliases multiply without bound."""

import re
from collections.abc import Iterator
from itertools import chain, islice

import yaml

from gtl_core import InputError

MAX_VALUES = 100_000  # with every alias written out
CONTROL_CHARACTER = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
BACKSLASH_REMEDY = "Between double quotes a backslash starts an escape: write a Windows path in single quotes, or none."


def parse_yaml(text: str, name: str) -> object:
    """No two parts of the result are the same object, so changing one never changes another."""
    try:
        root = yaml.compose(text, yaml.SafeLoader)
        if root is not None:
            _check(root, name)
        return _copied(yaml.safe_load(text))
    except RecursionError:
        raise InputError(f"{name} is nested too deeply to be a config. Give another file.") from None
    except InputError:
        raise
    except (yaml.YAMLError, ValueError) as error:  # the second for what looks like a date and is none
        remedy = f"\n{BACKSLASH_REMEDY}" if "escape" in str(error) else ""
        raise InputError(f"{name} is not valid YAML. Correct this: {error}{remedy}") from None


def _check(root: yaml.Node, name: str) -> None:
    nodes = list(islice(_expanded(root), MAX_VALUES + 1))
    if len(nodes) > MAX_VALUES:
        raise InputError(f"{name} holds over {MAX_VALUES:,} values once its aliases are written out. Use fewer.")
    for node in nodes:
        if isinstance(node, yaml.MappingNode):
            _check_keys(node, name)
        elif isinstance(node, yaml.ScalarNode) and node.style == '"' and CONTROL_CHARACTER.search(node.value):
            raise InputError(f"Line {_line(node)} of {name} holds a control character. {BACKSLASH_REMEDY}")


def _expanded(node: yaml.Node) -> Iterator[yaml.Node]:
    """Every node, once for each time that an alias repeats it."""
    yield node
    if isinstance(node, yaml.CollectionNode):
        children = chain.from_iterable(node.value) if isinstance(node, yaml.MappingNode) else node.value
        for child in children:
            yield from _expanded(child)


def _check_keys(mapping: yaml.MappingNode, name: str) -> None:
    lines: dict[str, int] = {}
    for key, _ in mapping.value:
        if not isinstance(key, yaml.ScalarNode):
            continue
        if key.value in lines:
            raise InputError(f"{name} gives {key.value} twice, on lines {lines[key.value]} and {_line(key)}. Keep one.")
        lines[key.value] = _line(key)


def _line(node: yaml.Node) -> int:
    return node.start_mark.line + 1


def _copied(value: object) -> object:
    """`copy.deepcopy` would keep what an alias shares shared."""
    if isinstance(value, dict):
        return {key: _copied(item) for key, item in value.items()}
    return [_copied(item) for item in value] if isinstance(value, list) else value
