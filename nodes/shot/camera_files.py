"""Cameras from and for other tools."""

from pathlib import Path
from typing import Any

from comfy_api.latest import io

from ...gtl_core import InputError, Scene, Shot, limits
from ...gtl_core.formats.cameras import camera_file, read_file
from ...gtl_core.formats.cameras.chan import NUKE
from ...gtl_core.formats.cameras.colmap import COMPANIONS
from ...gtl_core.formats.cameras.export import write_camera
from ...gtl_core.formats.cameras.options import AXES, CONVENTIONS, ROTATION_ORDERS
from ...gtl_core.formats.cameras.summary import describe
from ...gtl_core.formats.cameras.table import CHAN, FORMATS, GLB, SHOT, SUFFIXES, WRITERS, format_of, formats_taking
from ...gtl_core.geometry import lens
from ...gtl_core.notes import Note
from ..runtime.feedback import output
from ..runtime.folders import input_names, input_path, output_names, output_path, saved
from ..runtime.node import Node, explained
from ..runtime.sockets import ShotSocket, shot_input
from .start import scene_for_lens

AUTO = "auto"
# The value with which each widget leaves its option unset.
UNSET: dict[str, Any] = {"camera": "", "clip": "", "scale": 1}
UNSET |= dict.fromkeys(("width", "height", "frames", "fps", "speed", "travel", "focal_length", "sensor_width"), 0)
UNSET |= dict.fromkeys(("rotation_order", "up", "format", "convention"), AUTO)
EXPORTS = {name: writer for name, writer in WRITERS.items() if writer is not SHOT}  # Save Shot writes that one
# What this pack's nodes write, and can read again.
SAVED_SUFFIXES = [writer.suffix for writer in WRITERS.values() if writer.suffix in SUFFIXES]


def _is_companion(path: Path) -> bool:
    """Read along with a camera file, and never chosen in its place."""
    stem, suffix = path.stem.lower(), path.suffix.lower()
    return (suffix == ".bin" and stem != "images") or (suffix == ".txt" and stem in COMPANIONS)


def _number(name: str, default: float, most: float, tooltip: str, step: float = 0.01, rare: bool = False) -> io.Input:
    return io.Float.Input(name, default=default, min=0, max=most, step=step, advanced=rare, tooltip=tooltip)


def _frame(name: str, default: int, tooltip: str) -> io.Input:
    return io.Int.Input(name, default=default, min=-limits.MAX_FRAMES, max=limits.MAX_FRAMES, tooltip=tooltip)


def _size(name: str, most: int, tooltip: str) -> io.Input:
    return io.Int.Input(name, default=0, min=0, max=most, tooltip=tooltip)


def _inputs() -> list[io.Input]:
    names = [name for name in input_names(SUFFIXES) if not _is_companion(Path(name))]
    side = "In pixels. 0 keeps a saved shot's size, and otherwise follows the shape of the photo or of the file."
    length = "0 keeps the move's own length. Any other number spreads the whole move over that many."
    return [
        io.Combo.Input(
            "file",
            options=[*names, *output_names(SAVED_SUFFIXES)],
            tooltip="In ComfyUI's input folder, or, marked [output], one that a node saved.",
            extra_dict={"gtl_suffixes": list(SUFFIXES)},  # for the upload button
        ),
        _size("width", limits.MAX_SIDE, side),
        _size("height", limits.MAX_SIDE, side),
        _size("frames", limits.MAX_FRAMES, length),
        _number("fps", 0, 1000, "0 takes the file's frame rate, or 16 where frames or speed retimes the move."),
        io.String.Input("camera", default="", tooltip="A camera's or another object's name, or a number from 1."),
        _frame("first_frame", 0, "The first of the file's frames to use, counted from 0."),
        _frame("last_frame", -1, "The last to use. -1 is the file's last."),
        _number("speed", 0, 1000, "0 fits the move to the frames. 1 keeps its own pace, 0.5 is half as fast."),
        _number("scale", 1, 1e6, "Multiplies every length: 0.01 for a file in centimetres.", 0.001),
        _number("travel", 0, 1e5, "In place of scale: the length of the camera's path, in metres. 0 is off."),
        _number("focal_length", 0, 5000, "In mm, in the first frame. 0 takes the scene's lens, else the file's.", 0.5),
        io.Combo.Input(
            "rotation_order", options=[AUTO, *ROTATION_ORDERS], tooltip="For .chan: Blender writes XYZ, Nuke ZXY."
        ),
        _number(
            "sensor_width",
            lens.FULL_FRAME,
            1000,
            "In mm; what focal_length is measured against. 0, or 36 without a focal_length, keeps the file's.",
            rare=True,
        ),
        io.Combo.Input("up", options=[AUTO, *AXES], advanced=True, tooltip="The file's up axis, for later moves."),
        io.Boolean.Input("reverse", default=False, advanced=True, tooltip="Play the move backwards."),
        io.Boolean.Input("boxes", default=True, advanced=True, tooltip="Bring in moving objects as subjects."),
        io.Combo.Input("format", options=[AUTO, *FORMATS], advanced=True, tooltip="Settles an ambiguous table."),
        scene_for_lens(),
        explained(
            io.String.Input("clip", default="", optional=True, advanced=True),
            f"The animation to play, by name, in a file with several. For {formats_taking('clip')}.",
        ),
        explained(
            io.Combo.Input("convention", options=[AUTO, *CONVENTIONS], default=AUTO, optional=True, advanced=True),
            f"The camera's axes, and which way bare poses map. For {formats_taking('convention')}.",
        ),
    ]


def _options(widgets: dict[str, Any]) -> dict[str, Any]:
    options = {name: value for name, value in widgets.items() if value != UNSET.get(name)}
    if options.get("sensor_width") == lens.FULL_FRAME and "focal_length" not in options:
        del options["sensor_width"]  # the widget's default, which must not replace a sensor that the file states
    return options


def _with_photos_lens(shot: Shot, scene: Scene, has_focal_length: bool) -> tuple[Shot, Note]:
    if scene.intrinsics is None:
        return shot, Note("The scene does not know its photo's lens, so the shot keeps its own.")
    lent = scene.lend_lens(shot)
    own, photos = shot.focal_length[0], lent.focal_length[0]
    if has_focal_length:
        return shot, Note(f"focal_length replaces the photo's {photos:.1f} mm. Set it to 0 to take that.")
    return lent, Note(f"Took the photo's lens instead: {photos:.1f} mm. To keep {own:.1f} mm, set focal_length.")


class LoadCamera(Node):
    """A shot from a 3D package's or a tracker's camera, a data set's poses or a saved shot."""

    title = "Load Camera"
    aliases = ("import camera", "load shot", *(format.title for format in FORMATS.values()))
    inputs = staticmethod(_inputs)
    outputs = (ShotSocket.Output(display_name="shot"),)

    @classmethod
    def validate_inputs(cls, file: str | None) -> bool | str:
        """In place of the check against the list, which lacks folders and other suffixes. A linked file is None."""
        try:
            found = file is None or (bool(file) and input_path(str(file)).exists())
        except InputError as error:
            return str(error)
        return found or f"There is no {file!r} in ComfyUI's input folder. Upload a camera file."

    @classmethod
    def fingerprint_inputs(cls, file: str | None = None, **_: Any) -> object:
        """Exporting again under the same name must reload, also when only a .bin, cameras.txt or USD layer changed."""
        if not file or (path := input_path(file)).is_dir():
            return float("nan")  # unequal to itself: always read again
        parts = {path, *filter(_is_companion, path.parent.iterdir())}
        if _is_companion(path):
            parts |= set(path.parent.glob("[iI]mages.*"))
        if path.suffix.lower() in FORMATS["usd"].suffixes:
            parts |= set(path.parent.rglob("*.usd*"))
        return [(part.name, part.lstat().st_mtime_ns, part.lstat().st_size) for part in sorted(parts)]

    @classmethod
    def execute(cls, file: str, scene: Scene | None = None, **widgets: Any) -> io.NodeOutput:
        options = _options(widgets)
        source = camera_file(input_path(file), None if scene is None else scene.size, **options)
        shot, notes = read_file(source)
        if (shot.width % 2 or shot.height % 2) and format_of(source) is not FORMATS["shot"]:  # which keeps its pictures
            shot = shot.resized(shot.width + shot.width % 2, shot.height + shot.height % 2)
            notes.append(Note("Made the sides even, as video codecs need them."))
        if scene is not None:
            shot, note = _with_photos_lens(shot, scene, "focal_length" in options)
            notes.append(note)
        if scene is not None and scene.attitude is not None:
            shot = scene.lend_attitude(shot.from_first_camera())
            notes.append(
                Note("Turned the whole move to start at the photo's tilt and roll, so that later moves are level.")
            )
        return output(shot, notes=[*notes, *describe(shot)])


class ExportCamera(Node):
    """Write the shot's camera, to composite the clip in Blender, Nuke or After Effects."""

    title = "Export Camera"
    aliases = ("save camera", "USD", "GLB", "After Effects", "Nuke", "Blender")
    is_output = True
    inputs = (
        shot_input(),
        io.String.Input("filename_prefix", default="gtl/camera", tooltip="Inside ComfyUI's output folder."),
        explained(
            io.Combo.Input("format", options=list(EXPORTS), default=GLB.name),
            "USD holds the most: the focus, an off-centre lens and the subjects' boxes.",
        ),
        explained(
            io.Combo.Input("rotation_order", options=list(ROTATION_ORDERS), default=NUKE),
            "For .chan, whose name then carries it: Blender expects XYZ, Nuke ZXY.",
        ),
    )

    @classmethod
    def execute(cls, shot: Shot, filename_prefix: str, format: str, rotation_order: str) -> io.NodeOutput:
        writer = EXPORTS[format]
        is_chan = writer is CHAN
        path = output_path(filename_prefix, (f".{rotation_order.lower()}" if is_chan else "") + writer.suffix)
        return saved([path], write_camera(shot, path, rotation_order=rotation_order if is_chan else None))
