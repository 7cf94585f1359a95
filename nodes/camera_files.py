"""Cameras from and for other tools."""

from pathlib import Path
from typing import Any

from comfy_api.latest import io

from ..gtl_core import InputError, Scene, Shot, limits
from ..gtl_core.formats.cameras import describe, read_camera, save_camera
from ..gtl_core.formats.cameras.chan import NUKE
from ..gtl_core.formats.cameras.colmap import COMPANIONS
from ..gtl_core.formats.cameras.export import WRITERS
from ..gtl_core.formats.cameras.options import AXES, ROTATION_ORDERS
from ..gtl_core.formats.cameras.table import FORMATS
from ..gtl_core.geometry import lens
from ..gtl_core.shot.model import DEFAULT_FPS
from .feedback import output
from .folders import input_names, input_path, output_path
from .shot import scene_for_lens, size_inputs
from .sockets import CATEGORY, ShotSocket, shot_input

AUTO = "auto"
SUFFIXES = (".glb", ".gltf", ".chan", ".txt", ".json", ".csv", ".tsv", ".tum", ".bin")
UNSET = {"camera": "", "fps": 0, "speed": 0, "scale": 1, "travel": 0, "focal_length": 0}
UNSET |= dict.fromkeys(("rotation_order", "up", "format"), AUTO)


def _is_companion(path: Path) -> bool:
    """Read along with a camera file, and never chosen in its place."""
    stem, suffix = path.stem.lower(), path.suffix.lower()
    return (suffix == ".bin" and stem != "images") or (suffix == ".txt" and stem in COMPANIONS)


def _number(name: str, default: float, most: float, tooltip: str, step: float = 0.01, rare: bool = False) -> io.Input:
    return io.Float.Input(name, default=default, min=0, max=most, step=step, tooltip=tooltip, advanced=rare)


def _frame(name: str, default: int, tooltip: str) -> io.Input:
    return io.Int.Input(name, default=default, min=-limits.MAX_FRAMES, max=limits.MAX_FRAMES, tooltip=tooltip)


def _option_inputs() -> list[io.Input]:
    return [
        _number("fps", DEFAULT_FPS, 1000, "The shot's frame rate; Wan's is 16. 0 takes the file's, unless resampled."),
        io.String.Input("camera", default="", tooltip="In a file with several: a name, or a number from 1."),
        _frame("first_frame", 0, "The first of the file's frames to use, counted from 0."),
        _frame("last_frame", -1, "The last to use. -1 is the file's last."),
        _number("speed", 0, 1000, "0 fits the move to the frames. 1 keeps its own pace, 0.5 is half as fast."),
        _number("scale", 1, 1e6, "Multiplies every length: 0.01 for a file in centimetres.", 0.001),
        _number("travel", 0, 1e5, "In place of scale: the length of the camera's path, in metres. 0 is off."),
        _number("focal_length", 0, 5000, "In mm, in the first frame. 0 takes the scene's lens, else the file's.", 0.5),
        io.Combo.Input(
            "rotation_order", options=[AUTO, *ROTATION_ORDERS], tooltip="For .chan: Blender writes XYZ, Nuke ZXY."
        ),
        _number("sensor_width", lens.FULL_FRAME, 1000, "In mm; what focal_length is measured against.", rare=True),
        io.Combo.Input("up", options=[AUTO, *AXES], tooltip="The file's up axis, for later moves.", advanced=True),
        io.Boolean.Input("reverse", default=False, tooltip="Play the move backwards.", advanced=True),
        io.Boolean.Input("boxes", default=True, tooltip="Bring in moving objects as subjects.", advanced=True),
        io.Combo.Input("format", options=[AUTO, *FORMATS], tooltip="Settles an ambiguous table.", advanced=True),
    ]


class LoadCamera(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        files = [name for name in input_names(SUFFIXES) if not _is_companion(Path(name))]
        return io.Schema(
            node_id="GTLLoadCamera",
            display_name="GTL Load Camera",
            category=CATEGORY,
            description="A shot from a glTF, .chan, COLMAP, nerfstudio, RealEstate10K, TUM or saved shot file.",
            inputs=[
                io.Combo.Input("file", options=files, tooltip="In ComfyUI's input folder."),
                *size_inputs(),
                *_option_inputs(),
                scene_for_lens(),
            ],
            outputs=[ShotSocket.Output(display_name="shot")],
        )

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
        """Exporting again under the same name must reload, also when only a .bin or cameras.txt changed."""
        if not file or (path := input_path(file)).is_dir():
            return float("nan")  # unequal to itself: always read again
        parts = [path, *sorted(filter(_is_companion, path.parent.iterdir()))]
        return [(part.name, part.lstat().st_mtime_ns, part.lstat().st_size) for part in parts]

    @classmethod
    def execute(cls, file: str, scene: Scene | None = None, **widgets: Any) -> io.NodeOutput:
        options = {name: value for name, value in widgets.items() if value != UNSET.get(name)}
        shot, notes = read_camera(input_path(file), **options)
        if scene is not None and scene.intrinsics is not None and "focal_length" not in options:
            shot = scene.lend_lens(shot)
            notes.append(f"Took the photo's lens instead: {shot.focal_length[0]:.1f} mm.")
        return output(shot, notes=[*notes, *describe(shot)])


class ExportCamera(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id="GTLExportCamera",
            display_name="GTL Export Camera",
            category=CATEGORY,
            description="Write the shot's camera in the output folder, to composite the clip in Blender or Nuke.",
            is_output_node=True,
            inputs=[
                shot_input(),
                io.String.Input("filename_prefix", default="gtl/camera", tooltip="Inside ComfyUI's output folder."),
                io.Combo.Input(
                    "format",
                    options=[name for name in WRITERS if name != "shot"],
                    tooltip="GLB also holds the subjects' boxes.",
                ),
                io.Combo.Input(
                    "rotation_order",
                    options=list(ROTATION_ORDERS),
                    default=NUKE,
                    tooltip="For .chan, whose name then carries it: Blender expects XYZ, Nuke ZXY.",
                ),
            ],
        )

    @classmethod
    def execute(cls, shot: Shot, filename_prefix: str, format: str, rotation_order: str) -> io.NodeOutput:
        order = f".{rotation_order.lower()}" if format == "chan" else ""
        return output(notes=save_camera(shot, output_path(filename_prefix, order + WRITERS[format].suffix)))


NODES = [LoadCamera, ExportCamera]
