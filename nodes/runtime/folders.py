"""The only way that a node turns a workflow's text into a path. Workflows come from strangers."""

import os
from collections.abc import Collection, Sequence
from itertools import count
from pathlib import Path, PureWindowsPath

import folder_paths
from comfy_api.latest import io

from ...gtl_core import InputError
from ...gtl_core.notes import Note
from .feedback import output

ADAPTERS = "gtl_adapters"
IN_OUTPUT = " [output]"  # ComfyUI's mark, after its name, for a file that is in the output folder
DEFAULT_STEM = "gtl"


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
    """`name` under `folder`, with either kind of slash, and with every link followed."""
    root, relative = Path(folder).resolve(), PureWindowsPath(name)
    # A drive or network share is refused before it is resolved, which on Windows would already contact it.
    if relative.anchor or "\0" in name or not (path := root.joinpath(*relative.parts).resolve()).is_relative_to(root):
        raise InputError(f"{name!r} lies outside ComfyUI's {root.name} folder. Give a name inside it.")
    return path


def input_path(name: str) -> Path:
    """A file to read: in the input folder, or in the output folder if its name is marked so."""
    if name.endswith(IN_OUTPUT):
        return inside(folder_paths.get_output_directory(), name.removesuffix(IN_OUTPUT))
    return inside(folder_paths.get_input_directory(), name)


def _names_under(root: str, suffixes: Collection[str]) -> list[str]:
    endings = tuple(suffixes)
    paths = (
        Path(folder, name) for folder, _, names in os.walk(root) for name in names if name.lower().endswith(endings)
    )
    return sorted(path.relative_to(root).as_posix() for path in paths)


def input_names(suffixes: Collection[str]) -> list[str]:
    return _names_under(folder_paths.get_input_directory(), suffixes)


def output_names(suffixes: Collection[str]) -> list[str]:
    return [name + IN_OUTPUT for name in _names_under(folder_paths.get_output_directory(), suffixes)]


def output_path(prefix: str, suffix: str) -> Path:
    """A new numbered file in the output folder, as core's save nodes name theirs. No file is ever replaced."""
    root = Path(folder_paths.get_output_directory()).resolve()
    start = inside(str(root), prefix)
    if start == root or prefix.endswith(("/", "\\")):
        start /= DEFAULT_STEM
    try:
        # Core gets the prefix as it was checked, since it would take a backslash differently.
        folder, stem, first, _, _ = folder_paths.get_save_image_path(start.relative_to(root).as_posix(), str(root))
    except OSError as error:
        raise InputError(f"No folder can be made for {prefix!r} ({error.strerror}). Give another prefix.") from None
    names = (f"{stem}_{number:05}_{suffix}" for number in count(first))
    name = next(name for name in names if not os.path.lexists(Path(folder) / name))
    path = inside(str(root), str(Path(folder).relative_to(root) / name))
    if path.name != name:
        raise InputError(f"{name!r} is not a plain file name. Give one without slashes.")
    return path


def saved(paths: Sequence[Path], notes: Sequence[Note] = ()) -> io.NodeOutput:
    """The result of a node that wrote these files in the output folder: its notes, and a download link for each."""
    root = Path(folder_paths.get_output_directory()).resolve()
    files = [
        {"filename": path.name, "subfolder": "/".join(path.parent.relative_to(root).parts), "type": "output"}
        for path in paths
    ]
    return output(notes=notes, ui={"gtl_files": files})
