"""The camera formats: their suffixes, readers, writers and options. The command and the nodes are built from this."""

from collections.abc import Callable
from typing import NamedTuple

from ...errors import InputError
from ...shot.file import shot_json
from ...shot.model import Shot
from ..signatures import CAMERAS, refuse_by_name
from . import (
    after_effects,
    bedlam,
    chan,
    colmap,
    euroc,
    fbx,
    gaussian_splats,
    gltf,
    instant_ngp,
    matrices,
    multicam,
    nerfstudio,
    numpy_arrays,
    realestate,
    shot_file,
    tum,
    usd,
)
from .after_effects import write as script
from .gltf import write as glb
from .reading import Reading
from .source import CameraFile


class Writer(NamedTuple):
    name: str
    suffixes: tuple[str, ...]  # the first is the usual one
    encode: Callable[[Shot, str], bytes]  # also given the rotation order for .chan, and the suffix for the others
    keeps: tuple[str, ...] = ()  # of "boxes", "shift", "focus" and "pixels"; all keep the camera and its zoom

    @property
    def suffix(self) -> str:
        return self.suffixes[0]


class Format(NamedTuple):
    title: str
    suffixes: tuple[str, ...]  # for lists of files; a file's content decides its format
    matches: Callable[[CameraFile], bool]
    read: Callable[[CameraFile], Reading]
    options: tuple[str, ...] = ()  # those that it takes, beside the ones that all formats do


GLB = Writer("glb", (".glb",), lambda shot, _: glb.encode(shot), ("boxes",))
USD = Writer("usd", (".usda", ".usd", ".usdc"), usd.encode, ("boxes", "shift", "focus"))
SHOT = Writer("shot", (".json",), lambda shot, _: shot_json(shot).encode(), ("boxes", "shift", "focus", "pixels"))
SCRIPT = Writer("after_effects", (".jsx",), lambda shot, _: script.encode(shot), ("boxes", "focus"))
REALESTATE = Writer("realestate10k", (".txt",), lambda shot, _: realestate.encode(shot), ("shift",))
CHAN = Writer("chan", (".chan",), chan.encode)

JSON = (".json",)
TABLE = (".txt", ".csv", ".tsv")
# A file is tried against these in order. Those that may be binary come first.
FORMATS = {
    "usd": Format("USD", usd.SUFFIXES, usd.matches, usd.read, ("camera", "up")),
    "fbx": Format("FBX", (".fbx",), fbx.matches, fbx.read, ("camera", "clip", "up")),
    "numpy": Format("NumPy", (".npy", ".npz"), numpy_arrays.matches, numpy_arrays.read, ("camera", "convention", "up")),
    "gltf": Format("glTF", (".glb", ".gltf", ".bin"), gltf.matches, gltf.read, ("camera", "clip", "up")),
    "colmap": Format("COLMAP", (".txt", ".bin"), colmap.matches, colmap.read, ("camera", "up")),
    "shot": Format("a shot file", JSON, shot_file.matches, shot_file.read),
    "multicam": Format("MultiCamVideo", JSON, multicam.matches, multicam.read, ("camera",)),
    "nerfstudio": Format("nerfstudio", JSON, nerfstudio.matches, nerfstudio.read, ("up",)),
    "3dgs": Format("3D Gaussian Splatting", JSON, gaussian_splats.matches, gaussian_splats.read, ("up",)),
    "instant_ngp": Format("instant-ngp", JSON, instant_ngp.matches, instant_ngp.read, ("up",)),
    "after_effects": Format("After Effects", (".txt",), after_effects.matches, after_effects.read),
    "bedlam": Format("BEDLAM", TABLE, bedlam.matches, bedlam.read),
    "realestate10k": Format("RealEstate10K", TABLE, realestate.matches, realestate.read, ("up",)),
    "kitti": Format("KITTI-style matrices", TABLE, matrices.matches, matrices.read, ("convention", "up")),
    "euroc": Format("EuRoC", TABLE, euroc.matches, euroc.read, ("convention", "up")),
    "houdini": Format(
        "Houdini's .chan", (".chan",), chan.is_unnumbered, chan.read_unnumbered, ("rotation_order", "up")
    ),
    "chan": Format(".chan", (".chan",), chan.matches, chan.read, ("rotation_order", "up")),
    "tum": Format("TUM", (*TABLE, ".tum"), tum.matches, tum.read, ("convention", "up")),
}
SUFFIXES = tuple(dict.fromkeys(suffix for format in FORMATS.values() for suffix in format.suffixes))
WRITERS = {writer.name: writer for writer in (GLB, USD, SHOT, SCRIPT, REALESTATE, CHAN)}
FORMAT_OPTIONS = tuple(dict.fromkeys(option for format in FORMATS.values() for option in format.options))


def formats_taking(option: str) -> str:
    return ", ".join(name for name, format in FORMATS.items() if option in format.options)


def format_of(source: CameraFile) -> Format:
    if (asked := source.options.format) is not None:
        if asked not in FORMATS:
            raise InputError(f"There is no camera format {asked!r}. Choose one of: {', '.join(FORMATS)}.")
        return FORMATS[asked]
    if source.path.is_dir():
        return FORMATS["colmap"]
    if not source.head:
        raise InputError(f"{source.name} is empty. Export or copy it again.")
    refuse_by_name(source.path, CAMERAS, "Export the camera as USD, FBX or GLB, or its poses as a table or .npy.")
    for format in FORMATS.values():
        if format.matches(source):
            return format
    raise InputError(_why_unknown(source))


def _why_unknown(source: CameraFile) -> str:
    rows = source.rows
    if rows.columns in (6, 7, 8):
        return (
            f"{rows.place(0)}: this table of {rows.columns} columns is ambiguous. A .chan file has {chan.LAYOUT}, "
            f"with whole frame numbers (Houdini's has none); TUM has {' '.join(tum.NAMES)}, with a quaternion of "
            "length 1. Correct the columns, or set format."
        )
    if rows.columns:
        return (
            f"{rows.place(0)} has {rows.columns} numbers, which fits no camera format: it may be cut short. Give "
            f"{realestate.COLUMNS} (RealEstate10K), 17 (EuRoC), 12 or 16 (a matrix), 8 (TUM), or 6 to 8 (.chan)."
        )
    titles = ", ".join(format.title for format in FORMATS.values())
    return f"{source.name} holds no camera that can be read. Give one of: {titles}."
