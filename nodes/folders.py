"""The only way that a node turns a workflow's text into a path. Workflows come from strangers."""

from collections.abc import Collection
from pathlib import Path, PureWindowsPath

import folder_paths

from ..gtl_core import InputError

ADAPTERS = "gtl_adapters"


def register_adapter_folder() -> None:
    folder = Path(folder_paths.models_dir) / ADAPTERS
    folder_paths.add_model_folder_path(ADAPTERS, str(folder))


def adapter_names() -> list[str]:
    return [name for name in folder_paths.get_filename_list(ADAPTERS) if name.lower().endswith(".safetensors")]


def adapter_path(name: str) -> Path:
    """Only what ComfyUI itself lists, which may be behind a person's own links to other drives."""
    listed = {PureWindowsPath(known): known for known in adapter_names()}
    if PureWindowsPath(name) not in listed:
        raise InputError(f"There is no adapter named {name!r}. Put its .safetensors file in models/{ADAPTERS}.")
    return Path(folder_paths.get_full_path_or_raise(ADAPTERS, listed[PureWindowsPath(name)]))


def inside(folder: str, name: str) -> Path:
    """`name` under `folder`, with either kind of slash."""
    root, relative = Path(folder).resolve(), PureWindowsPath(name)
    # A drive or network share is refused before it is resolved, which on Windows would already contact it.
    if relative.anchor or "\0" in name or not (path := root.joinpath(*relative.parts).resolve()).is_relative_to(root):
        raise InputError(f"{name!r} lies outside ComfyUI's {root.name} folder. Give a name inside it.")
    return path


def input_path(name: str) -> Path:
    return inside(folder_paths.get_input_directory(), name)


def input_names(suffixes: Collection[str]) -> list[str]:
    root = Path(folder_paths.get_input_directory())
    return sorted(path.relative_to(root).as_posix() for path in root.rglob("*") if path.suffix.lower() in suffixes)


def output_path(prefix: str, suffix: str) -> Path:
    """A new numbered file in the output folder, as core's save nodes name theirs."""
    root = folder_paths.get_output_directory()
    inside(root, prefix)
    folder, stem, counter, _, _ = folder_paths.get_save_image_path(prefix, root)
    return Path(folder) / f"{stem}_{counter:05}_{suffix}"
