"""Libraries that only some file formats need, imported when such a file is asked for."""

from importlib.util import find_spec

from ..errors import InputError

# By the name under which each is imported: what it is for, and what to install.
EXTRAS = {
    "pxr": ("USD files", "usd-core"),
    "ufbx": ("FBX files", "ufbx==0.0.5"),
    "OpenEXR": ("EXR depth maps", "OpenEXR"),
}


def is_installed(module: str) -> bool:
    return find_spec(module) is not None


def how_to_install(module: str) -> str:
    purpose, requirement = EXTRAS[module]
    return (
        f"{purpose} need a library that is not installed. "
        f"With the Python that runs this pack, run: python -m pip install {requirement}"
    )


def require(module: str) -> None:
    if not is_installed(module):
        raise InputError(how_to_install(module))
