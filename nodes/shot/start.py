"""Starting a shot, and putting subjects in it."""

import numpy as np
from comfy_api.latest import io

from ...gtl_core import BoxTrack, Scene, Shot, limits, save_shot
from ...gtl_core.geometry import lens, poses
from ...gtl_core.notes import Note
from ...gtl_core.profiles import native_formats
from ...gtl_core.scene.restart import change_notes, shaped_like, with_attitude, with_even_sides
from ...gtl_core.scene.video import VideoScene
from ...gtl_core.shot.chain import Chain
from ...gtl_core.shot.model import DEFAULT_FPS, DEFAULT_FRAMES, DEFAULT_HEIGHT, DEFAULT_WIDTH
from ...gtl_core.shot.moves.base import MAX_DEGREES
from ...gtl_core.shot.moves.subject import level_heading
from ...gtl_core.shot.plan import SUBJECT_SIZES
from ..runtime.feedback import output, unused
from ..runtime.folders import output_path, saved
from ..runtime.node import Node, explained
from ..runtime.sockets import SceneSocket, ShotSocket, metres, shot_input

CUSTOM, AUTO, OF_THE_SCENE, AS_SET = "custom", "auto", "the scene's", "as set"
FORMATS = native_formats()
PERSON = SUBJECT_SIZES["person"]


def scene_for_lens() -> io.Input:
    return SceneSocket.Input(
        "scene", optional=True, tooltip="The shot starts with the photo's lens and tilt, where they are known."
    )


class NewShot(Node):
    """A locked-off camera. Chain moves, subjects and focus after it."""

    title = "Shot"
    aliases = ("camera", "new shot", "static camera", "tripod", "lens", "resolution")
    inputs = (
        io.Int.Input("width", default=DEFAULT_WIDTH, min=1, max=limits.MAX_SIDE, tooltip="In pixels."),
        io.Int.Input("height", default=DEFAULT_HEIGHT, min=1, max=limits.MAX_SIDE, tooltip="In pixels."),
        explained(
            io.Int.Input("frames", default=DEFAULT_FRAMES, min=1, max=limits.MAX_FRAMES),
            "Wan was trained on 81 frames. GTL Fit To Model adapts a shot to any family.",
        ),
        io.Float.Input("fps", default=DEFAULT_FPS, min=0.1, max=1000, tooltip="Frames a second; Wan's is 16."),
        io.Float.Input("focal_length", default=lens.DEFAULT_FOCAL_LENGTH, min=1, max=5000, step=0.5, tooltip="In mm."),
        explained(
            io.Combo.Input("sensor", options=list(lens.SENSOR_WIDTHS)),
            "The picture fills its width: "
            + ", ".join(f"{name} {width:g} mm" for name, width in lens.SENSOR_WIDTHS.items()),
        ),
        scene_for_lens(),
        explained(
            io.Combo.Input("format", options=[CUSTOM, *FORMATS], optional=True),
            "A model's own size, length and rate, in place of the four widgets above.",
        ),
        explained(
            io.Combo.Input("shape", options=[AUTO, OF_THE_SCENE, AS_SET], optional=True),
            "The scene's keeps the number of pixels. Auto is the scene's until you choose a size.",
        ),
    )
    outputs = (ShotSocket.Output(display_name="shot"),)

    @classmethod
    def execute(
        cls,
        width: int,
        height: int,
        frames: int,
        fps: float,
        focal_length: float,
        sensor: str,
        scene: Scene | None = None,
        format: str = CUSTOM,
        shape: str = AUTO,
    ) -> io.NodeOutput:
        is_open = format == CUSTOM and shape != AS_SET
        size_is_free = shape == OF_THE_SCENE or (is_open and (width, height) == (DEFAULT_WIDTH, DEFAULT_HEIGHT))
        notes = []
        if (native := FORMATS.get(format)) is not None:
            width, height, frames, fps = native.width, native.height, native.frames, native.fps
            notes.append(Note(f"The format gives the size, length and rate: {format}.", "format"))
        typed = Shot.still(width, height, frames, fps, focal_length, lens.SENSOR_WIDTHS[sensor])
        shot = with_even_sides(typed)
        if scene is None:
            shot = Chain(shot, size_is_free=size_is_free).evaluate()
            return output(shot, notes=notes + change_notes(typed, shot, None))
        shot = shaped_like(shot, scene.size) if size_is_free else shot
        if not isinstance(scene, VideoScene):
            shot = scene.lend_lens(shot)
            shot = with_attitude(shot, scene.attitude_for(shot))
            if scene.focal_length and abs(focal_length - scene.focal_length) >= 1:
                remedy = "Add GTL Zoom to change the lens during the shot."
                notes += unused(cls, "because the first frame is the photo", remedy, focal_length=focal_length)
        else:  # a video can be shot again with any lens
            shot = scene.lend_attitude(scene.lend_lens(shot) if focal_length == lens.DEFAULT_FOCAL_LENGTH else shot)
            shot = shot.resampled(scene.frames_at(fps)) if is_open and frames == DEFAULT_FRAMES else shot
        return output(shot, notes=notes + change_notes(typed, shot, scene.focal_length))


class AddSubject(Node):
    """Add a named 3D box where a subject stands in the first frame. Move Subject then moves it."""

    title = "Subject"
    aliases = ("box", "bounding box", "actor", "person", "character", "object")
    inputs = (
        shot_input(),
        io.String.Input("name", default="subject", tooltip="Moves and focus find the subject by this."),
        io.Combo.Input(
            "preset", options=[*SUBJECT_SIZES, CUSTOM], tooltip="Person and custom take the three sizes below."
        ),
        metres("right", 0, "The box's centre, in metres right of the first camera."),
        metres("up", -0.2, "The box's centre, in metres above the first camera."),
        metres("away", 4, "The box's centre, in metres ahead of the first camera, on the level."),
        explained(
            io.Float.Input("heading", default=180, min=-MAX_DEGREES, max=MAX_DEGREES),
            "Degrees: 0 faces away, 90 right, 180 the camera.",
        ),
        metres("width", PERSON[0], "In metres, for the person and custom presets.", 0.01),
        metres("height", PERSON[1], "In metres, for the person and custom presets.", 0.01),
        metres("length", PERSON[2], "In metres from front to back, for the person and custom presets.", 0.01),
    )
    outputs = (ShotSocket.Output(display_name="shot"),)

    @classmethod
    def execute(
        cls, shot: Shot, name: str, preset: str, right: float, up: float, away: float, heading: float, **custom: float
    ) -> io.NodeOutput:
        typed = custom["width"], custom["height"], custom["length"]
        size = typed if preset in (CUSTOM, "person") else SUBJECT_SIZES[preset]
        notes = [Note("The box is {:g} m wide, {:g} m high and {:g} m long.".format(*size))]
        place = poses.pose(level_heading(shot), shot.camera_to_world[0, :3, 3])
        place = place @ poses.pose(poses.from_pan_tilt_roll((heading, 0, 0)), (right, -up, away))
        return output(shot.with_subject(BoxTrack(np.tile(place, (shot.frames, 1, 1)), size, name)), notes=notes)


class SaveShot(Node):
    """Write the whole shot as JSON in the output folder, for Load Camera or the gtl command."""

    title = "Save Shot"
    aliases = ("export shot", "download shot", "json")
    is_output = True
    inputs = (
        shot_input(),
        io.String.Input("filename_prefix", default="gtl/shot", tooltip="Inside ComfyUI's output folder."),
    )

    @classmethod
    def execute(cls, shot: Shot, filename_prefix: str) -> io.NodeOutput:
        path = output_path(filename_prefix, ".json")
        save_shot(shot, path)
        return saved([path], [Note(f"Saved {path.name}.")])
