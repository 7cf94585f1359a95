"""Starting a shot, and putting subjects in it."""

import numpy as np
from comfy_api.latest import io

from ..gtl_core import BoxTrack, Scene, Shot, limits, save_shot
from ..gtl_core.geometry import lens, poses
from ..gtl_core.limits import MAX_DISTANCE
from ..gtl_core.shot import model
from ..gtl_core.shot.moves.subject import level_heading
from ..gtl_core.shot.plan import SUBJECT_SIZES
from .feedback import output
from .folders import output_path
from .sockets import CATEGORY, SceneSocket, ShotSocket, shot_input

CUSTOM = "custom"


def metres(name: str, default: float, tooltip: str, least: float = -MAX_DISTANCE) -> io.Input:
    return io.Float.Input(name, default=default, min=least, max=MAX_DISTANCE, step=0.01, tooltip=tooltip)


def size_inputs() -> list[io.Input]:
    return [
        io.Int.Input("width", default=model.DEFAULT_WIDTH, min=1, max=limits.MAX_SIDE, tooltip="In pixels."),
        io.Int.Input("height", default=model.DEFAULT_HEIGHT, min=1, max=limits.MAX_SIDE, tooltip="In pixels."),
        io.Int.Input(
            "frames",
            default=model.DEFAULT_FRAMES,
            min=1,
            max=limits.MAX_FRAMES,
            tooltip="Wan was trained on 81 frames.",
        ),
    ]


def scene_for_lens() -> io.Input:
    return SceneSocket.Input("scene", optional=True, tooltip="If the photo's lens is known, the shot starts with it.")


class NewShot(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id="GTLShot",
            display_name="GTL Shot",
            category=CATEGORY,
            description="A locked-off camera. Chain moves, subjects and focus after it.",
            inputs=[
                *size_inputs(),
                io.Float.Input(
                    "fps", default=model.DEFAULT_FPS, min=0.1, max=1000, tooltip="Frames a second; Wan's is 16."
                ),
                io.Float.Input(
                    "focal_length", default=lens.DEFAULT_FOCAL_LENGTH, min=1, max=5000, step=0.5, tooltip="In mm."
                ),
                io.Combo.Input(
                    "sensor",
                    options=list(lens.SENSOR_WIDTHS),
                    tooltip="The picture fills its width: "
                    + ", ".join(f"{name} {width:g} mm" for name, width in lens.SENSOR_WIDTHS.items()),
                ),
                scene_for_lens(),
            ],
            outputs=[ShotSocket.Output(display_name="shot")],
        )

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
    ) -> io.NodeOutput:
        shot = Shot.still(width, height, frames, fps, focal_length, lens.SENSOR_WIDTHS[sensor])
        if scene is None or scene.intrinsics is None:
            return output(shot)
        shot = scene.lend_lens(shot)
        return output(shot, notes=[f"Took the photo's lens: {shot.focal_length[0]:.1f} mm on {sensor}."])


class AddSubject(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        person = SUBJECT_SIZES["person"]
        return io.Schema(
            node_id="GTLSubject",
            display_name="GTL Subject",
            category=CATEGORY,
            description="Add a named 3D box where a subject stands in the first frame. Move Subject then moves it.",
            inputs=[
                shot_input(),
                io.String.Input("name", default="subject", tooltip="Moves and focus find the subject by this."),
                io.Combo.Input(
                    "preset", options=[*SUBJECT_SIZES, CUSTOM], tooltip="Custom takes the three sizes below."
                ),
                metres("right", 0, "The box's centre, in metres right of the first camera."),
                metres("up", -0.2, "The box's centre, in metres above the first camera."),
                metres("away", 4, "The box's centre, in metres ahead of the first camera, on the level."),
                io.Float.Input(
                    "heading",
                    default=180,
                    min=-360,
                    max=360,
                    tooltip="Degrees: 0 faces away, 90 right, 180 the camera.",
                ),
                metres("width", person[0], "In metres, for the custom preset.", 0.01),
                metres("height", person[1], "In metres, for the custom preset.", 0.01),
                metres("length", person[2], "Front to back in metres, for the custom preset.", 0.01),
            ],
            outputs=[ShotSocket.Output(display_name="shot")],
        )

    @classmethod
    def execute(
        cls, shot: Shot, name: str, preset: str, right: float, up: float, away: float, heading: float, **custom: float
    ) -> io.NodeOutput:
        size = SUBJECT_SIZES.get(preset, (custom["width"], custom["height"], custom["length"]))
        place = poses.pose(level_heading(shot), shot.camera_to_world[0, :3, 3])
        place = place @ poses.pose(poses.from_pan_tilt_roll((heading, 0, 0)), (right, -up, away))
        return io.NodeOutput(shot.with_subject(BoxTrack(np.tile(place, (shot.frames, 1, 1)), size, name)))


class SaveShot(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id="GTLSaveShot",
            display_name="GTL Save Shot",
            category=CATEGORY,
            description="Write the whole shot as JSON in the output folder, for Load Camera or the gtl command.",
            is_output_node=True,
            inputs=[
                shot_input(),
                io.String.Input("filename_prefix", default="gtl/shot", tooltip="Inside ComfyUI's output folder."),
            ],
        )

    @classmethod
    def execute(cls, shot: Shot, filename_prefix: str) -> io.NodeOutput:
        path = output_path(filename_prefix, ".json")
        save_shot(shot, path)
        return output(notes=[f"Saved {path.name}."])


NODES = [NewShot, AddSubject, SaveShot]
