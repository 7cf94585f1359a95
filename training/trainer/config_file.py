"""A config's file, what it extends and what `--set` changes, as plain values that are yet to be validated."""

import io
import json
import os
import re
from pathlib import Path
from typing import Any

import yaml
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from gtl_core import InputError
from gtl_core.files import read_text

from . import migration

SHIPPED = Path(__file__).parent.parent / "configs"
# OmegaConf gives ${…} and ??? a meaning, and a prompt or a path must stay as written. This noncharacter breaks them up.
SPECIAL, BREAK = re.compile(r"(?<=\$)(?=\{)|(?<=\?)(?=\?\?)"), "\ufdd0"
CONTROL_CHARACTER = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
BACKSLASH_REMEDY = "Between double quotes a backslash starts an escape: write a Windows path in single quotes, or none."


def config_path(name: str) -> Path:
    """A file, or the name of a shipped config."""
    shipped = {path.stem: path for path in SHIPPED.glob("*.yaml")}
    given = Path(os.path.expanduser(name))  # noqa: PTH111 - Path's own raises for an unknown user
    if not (given.is_file() or name in shipped):
        raise InputError(f"There is no config at {name}. Give a YAML file, or one of: {', '.join(sorted(shipped))}.")
    return given if given.is_file() else shipped[name]


def read_settings(name: str, overrides: tuple[str, ...]) -> dict[str, Any]:
    settings = _extended(config_path(name))
    for override in overrides:
        key, equals, text = override.partition("=")
        value = _parsed("value:\n  " + text.replace("\n", "\n  "), f"--set {key}")["value"]
        try:
            OmegaConf.update(settings, key, value, merge=False)
        except (OmegaConfBaseException, ValueError, TypeError, IndexError):
            equals = ""
        if not equals:
            raise InputError(f"--set {override} names no setting. Write it like --set stages.0.steps=100.")
    values = json.loads(
        json.dumps(OmegaConf.to_container(settings), ensure_ascii=False, default=str).replace(BREAK, "")
    )
    _share_paths(values.get("data"))
    return migration.settings(values)


def _extended(path: Path, extended_by: tuple[Path, ...] = ()) -> DictConfig:
    """With `extends: OTHER`, a config holds only the top-level keys in which it differs from another."""
    if path in extended_by:
        raise InputError(f"{path.name} extends itself. Remove that line.")
    own = _parsed(read_text(path), path.name)
    if not (parent := own.pop("extends", None)):
        return own
    settings = _extended(config_path(str(parent).replace(BREAK, "")), (*extended_by, path))
    settings.update(own)
    return settings


def _parsed(text: str, name: str) -> DictConfig:
    try:
        # Python's parser goes first, since deep nesting crashes the C one that OmegaConf uses.
        if not isinstance(yaml.compose(text, yaml.SafeLoader), yaml.MappingNode):
            raise InputError(f"{name} holds no settings. Write them as `key: value` lines.")
        for token in yaml.scan(text):
            if isinstance(token, yaml.ScalarToken) and token.style == '"' and CONTROL_CHARACTER.search(token.value):
                line = getattr(token.start_mark, "line", 0) + 1
                raise InputError(f"Line {line} of {name} holds a control character. {BACKSLASH_REMEDY}")
        return DictConfig(OmegaConf.load(io.StringIO(SPECIAL.sub(BREAK, text))))
    except InputError:
        raise
    except RecursionError:
        raise InputError(f"{name} is nested too deeply to be a config. Give another file.") from None
    except (yaml.YAMLError, OmegaConfBaseException, ValueError) as error:
        raise InputError(f"{name} {_complaint(error)}") from None


def _complaint(error: Exception) -> str:
    if repeated := re.search(r"duplicate key (.*)\n.* line (\d+)", str(error)):
        return f"gives {repeated[1]} twice, the second time on line {repeated[2]}. Keep one."
    if re.search("recursive aliases|yaml-alias-limits", str(error)):
        return "holds too many values once its aliases are written out. Use fewer."
    return f"is not valid YAML. Correct this: {error}" + f"\n{BACKSLASH_REMEDY}" * ("escape" in str(error))


def _share_paths(data: object) -> None:
    """Writes out each `clips_of`. A path that is given as well comes first. Validation reports what is no source."""
    sources = {name: item for name, item in data.items() if isinstance(item, dict)} if isinstance(data, dict) else {}
    paths = {name: source["path"] for name, source in sources.items() if "path" in source}
    for name, source in sources.items():
        if (other := source.pop("clips_of", None)) is not None and name not in paths:
            if str(other) not in paths:
                raise InputError(f"data.{name}.clips_of is {other}. Name a source that has a path of its own.")
            source["path"] = paths[str(other)]
