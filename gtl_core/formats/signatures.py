"""Files by their first bytes. Those that people bring but that are not read get a refusal that names the format."""

import re
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError

SIGNATURE_BYTES = 64


class Unread(NamedTuple):
    title: str
    signature: bytes | None  # a pattern for the file's first bytes; phones and browsers often get the suffix wrong
    suffixes: tuple[str, ...] = ()


PICTURES = (
    Unread("a HEIC picture", rb"....ftyp(hei[cxms]|hev[cx]|m[is]f1(?!.*avi[fs]))"),
    Unread("a JPEG XL picture", rb"\xff\x0a|....JXL "),
    # Most raw files are TIFFs, of which a picture library would read only the thumbnail.
    Unread("a camera's raw file", rb"....ftypcrx|FUJIFILM", (".dng", ".cr2", ".nef", ".arw", ".orf", ".rw2", ".pef")),
    Unread("an OpenEXR picture, in linear light", rb"\x76\x2f\x31\x01"),
    Unread("a Radiance HDR picture, in linear light", rb"#\?(RADIANCE|RGBE)"),
    Unread("a PDF or PostScript document", rb"%PDF|%!PS|\xc5\xd0\xd3\xc6"),
    Unread("an SVG drawing or a web page", rb"\s*<(\?xml|svg|html|!DOCTYPE|!doctype)"),
    Unread("a video", rb"....ftyp(isom|mp4|qt  |3gp|M4V)|\x1a\x45\xdf\xa3|RIFF....AVI "),
)
CAMERAS = (
    Unread("an Alembic file", rb"Ogawa", (".abc",)),
    Unread("a Blender project", rb"BLENDER", (".blend",)),
    Unread("a Maya scene", rb"//Maya ASCII|FOR[48]", (".ma", ".mb")),
    Unread("a Cinema 4D, 3ds Max or Houdini project", None, (".c4d", ".max", ".hip", ".hipnc", ".hiplc")),
    Unread("an After Effects project or script", rb"RIFX", (".aep", ".aepx", ".jsx")),
    Unread("a Nuke script", None, (".nk",)),
    Unread("a COLLADA file", None, (".dae",)),
    Unread("a pickle", None, (".pkl", ".pickle", ".pt", ".pth")),
    Unread("a spreadsheet", None, (".xlsx", ".xls", ".ods")),
    Unread("a picture or a video", rb"\x89PNG|\xff\xd8\xff|....ftyp"),
)


def head_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(SIGNATURE_BYTES)


def refuse_by_name(path: Path, formats: tuple[Unread, ...], remedy: str) -> None:
    """Raise if the file is of one of these formats."""
    head = head_of(path)
    for title, signature, suffixes in formats:
        if path.suffix.lower() in suffixes or (signature and re.match(signature, head, re.DOTALL)):
            raise InputError(f"{path.name} is {title}, which is not read here. {remedy}")
