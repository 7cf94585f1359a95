"""The templates: load, direct, film and save."""

from typing import Any

from . import models, parts
from .graph import BYPASSED, Description, Descriptions, Template, Wire
from .weights import MOGE

TEMPLATES = Descriptions()  # each with what it is for
CLICK = "On the Director, choose a move and click your subject. The move plays there."
ANOTHER_MODEL = "For another model, double-click the canvas, type `GTL` and its name, and wire it in this one's place."


def photo(t: Template, step: str = "Choose your photo.") -> Wire:
    t.steps.append(step)
    return t["Load"].add("LoadImage", "Photo", image="example.png")


def video(t: Template, step: str = "Upload a clip that has no cuts.", title: str = "Video") -> Wire:
    t.steps.append(step)
    return t[title].add("LoadVideo", title, file="video.mp4")


def directed(t: Template, source: Wire, step: str = CLICK, **settings: Any) -> dict[str, Wire]:
    t.steps.append(step)
    return t["Direct"].add("GTLDirector", source=source, depth_model=MOGE, **settings).named("scene", "shot")


def save(t: Template, take: Wire, stem: str = "", title: str = "Take", column: str = "") -> None:
    t[column or f"Save {stem}"].add("SaveVideo", title, video=take, filename_prefix=f"gtl/{stem or t.name}")


def rendered(t: Template, staging: dict[str, Wire], **settings: Any) -> None:
    t.steps.append("Press Run.")
    save(t, t["Film"].add("GTLRenderTake", **staging, **settings)["video"])


def filmed(t: Template, model: Description, inputs: dict[str, Wire], saved_in: str = "") -> None:
    take = t["Film"].add(model, **inputs)
    has_prompt = "prompt" in take.node.kind.widgets
    t.steps.append("In the prompt, say what the picture shows, and leave the camera out. " * has_prompt + "Press Run.")
    save(t, take, column=saved_in)


@TEMPLATES.add("Your [first shot](director.md#your-first-shot), with no video model")
def start_here(t: Template) -> None:
    """Start here

    This films your photo in seconds, with no video model.
    """
    rendered(t, directed(t, photo(t)))
    t.tips.append("For larger moves and a scene that comes alive, open the template for your video model.")


def _by_model(model: Description, purpose: str) -> None:
    def build(t: Template) -> None:
        filmed(t, model, directed(t, photo(t), move="arc left"))
        t.tips.append(ANOTHER_MODEL)

    build.__name__, build.__doc__ = model.build.__name__, model.build.__doc__
    TEMPLATES.add(purpose)(build)


_by_model(models.wan22_steering, "A photo, by Wan 2.2")
_by_model(models.ltx23_steering, "A photo, by LTX-2.3")
_by_model(models.ltx25_layout, "A photo, by LTX-2.5")
_by_model(models.h3_steering, "A photo, by MiniMax H3")
_by_model(models.wan21_vace, "A photo, by the smallest model")


@TEMPLATES.add("A [long shot](models.md#long-shots), a loop, or a shot that ends on a picture")
def long_shot(t: Template) -> None:
    """A long shot, or a loop

    Wan 2.1 VACE films any number of seconds in windows, and remembers what it invents. Turn loop on for a video that
    repeats.
    """
    staging = directed(t, photo(t), move="sway loop", seconds=12)
    end_image = t["Film"].add("LoadImage", "End image", image="example.png").turned(BYPASSED)
    stills = t["Film"].add("GTLPinStill", image=end_image).turned(BYPASSED)
    filmed(t, models.long_shot, staging | {"stills": stills})
    t.tips.append("To end on a picture of the last view, select End image and GTL Pin Still, and press Ctrl+B.")


@TEMPLATES.add("Blocking a shot in the [3D editor](editor.md)")
def shot_editor(t: Template) -> None:
    """Direct in the 3D editor

    Block the shot over your photo, and Wan 2.1 VACE films it.
    """
    scene = parts.scene_of(t["Load"], photo(t))
    scene.node.is_folded = scene.node.wires["depth"].node.is_folded = True  # so that the editor opens large
    t.steps += [
        "Press Load scene in the editor. Choose a Preset, and click its subject.",
        "To move a person, choose + Subject, By a click. Click them, then drag them.",
    ]
    shot = t["Direct"].add("GTLShotEditor", scene=scene)
    filmed(t, models.wan21_vace, {"scene": scene, "shot": shot}, saved_in="Film")


@TEMPLATES.add("Repeating a clip's camera on your photo")
def camera_from_video(t: Template) -> None:
    """Copy the camera of a clip

    The clip's camera move is recovered, and Wan 2.1 VACE repeats it on your photo.
    """
    picture, clip = (
        photo(t),
        video(t, "Upload a clip that has no cuts. Wan films up to 5 seconds in one pass.", "Reference clip"),
    )
    scene = t["Reference clip"].add(parts.photo_to_scene, image=picture)
    shot = t["Direct"].add("GTLShotFromVideo", video=clip, scene=scene, width=832, height=480)
    filmed(t, models.wan21_vace, {"scene": scene, "shot": shot})
    t.tips.append("To check the camera, save overlay_video. If it is right, the cubes stand still in the scene.")


@TEMPLATES.add("[Steadying a video](clips.md), with no video model")
def stabilise(t: Template) -> None:
    """Stabilise a video

    The video is filmed again from a smooth camera, with its sound. It needs no video model.
    """
    step = "On the Director, keep stabilise, or choose locked off for a camera that stands still."
    rendered(t, directed(t, video(t), step, move="stabilise"), shutter_angle=0)


@TEMPLATES.add("Filming a video again from another side")
def reshoot_ltx(t: Template) -> None:
    """Film a video again, with LTX-2.3

    The CrossView-Warp LoRA films your video from another side: to 45° sideways, 30° above and 20° below.
    """
    clip = video(t, "Upload a clip that has no cuts. Trim keeps its first 5 seconds.")
    clip = t["Video"].add("Video Slice", "Trim", video=clip, duration=5)
    step = "On the Director, press Preview, choose a side and click your subject."
    filmed(t, models.ltx23_crossview, directed(t, clip, step, move="from the left"))
    t.tips.append("GTL Wan 2.1 VACE is a smaller model, and follows any move. " + ANOTHER_MODEL)


@TEMPLATES.add("Measuring whether a take followed its shot")
def score_a_take(t: Template) -> None:
    """Did the take follow the shot?

    GTL Score Shot recovers a take's camera, plots it against the shot's, and gives its verdict.
    """
    step = "Set the Director as it was for the take, and filmed_by to the model that filmed it."
    staging = directed(t, photo(t, "Choose the photo that the take began from."), step, filmed_by="wan2.2")
    take = video(t, "Upload the take, and press Run.", "Take")
    score = t["Take"].add("GTLScoreShot", video=take, **staging)
    t["Save"].add("PreviewImage", images=score["plot"])


@TEMPLATES.add("The paper's method, with an adapter that you have [trained](training.md)")
def wan_with_adapter(t: Template) -> None:
    """Wan 2.1 with a GTL adapter

    The paper's method: camera, subject and focus in one pass.
    """
    t.steps.append("No adapter is published, so train one with `gtl train`, and put it in `models/gtl_adapters`.")
    picture = photo(t)
    step = "On the Director, choose a move and click your subject. A second click pulls focus there."
    staging = directed(t, picture, step, move="arc left")
    moved = t["Film"].add(parts.painted_subject, **staging, mask=picture["MASK"]).turned(BYPASSED)
    filmed(t, models.wan_with_adapter, {"image": picture, "shot": moved["shot"]})
    t.tips.append("To move a subject, paint it in the Mask Editor, select GTL Painted subject and press Ctrl+B.")


@TEMPLATES.add("Seeing the three videos that an adapter reads")
def conditions_preview(t: Template) -> None:
    """The three conditions

    This draws the three videos that the paper's adapter reads. It needs no model and no photo.
    """
    shot = t["Direct"].add(parts.example_shot)
    conditions = t["Direct"].add(parts.three_conditions, shot=shot)
    for name in conditions.node.kind.outputs:
        save(t, conditions[name], name, name.replace("_", " ").capitalize())
    t.steps += ["Press Run.", "Change a number, and run again to see which of the videos carries it."]
    t.tips.append("A Director's shot can take the example's place.")


@TEMPLATES.add("The paper's method on the [tiny bundled model](miniature.md), with no download")
def miniature(t: Template) -> None:
    """The miniature

    A tiny Wan that comes with the pack follows the shot, in seconds on a CPU. It makes 9 frames of 64x64 and has seen
    only painted rooms, so a photo comes out as soft colour that moves.
    """
    picture, add = photo(t), t["Direct"].add
    shot = add("GTLPan", shot=add("GTLShot", width=64, height=64, frames=9, fps=8, focal_length=32), degrees=12)
    take = t["Film"].add(parts.miniature, image=picture, shot=shot)
    save(t, take)
    save(t, take["previz"], "previz", "Previz")
    t.steps.append("Press Run, and compare the take with the previz.")
    t.tips.append("It knows turns up to 20° and moves up to 1.2 m. Any move, or GTL Load Camera, can replace GTL Pan.")
