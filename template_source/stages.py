"""The parts of a template that no model decides: its scene, its shot, its prompt, its previz and its take."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from .template import Template, Wire
from .weights import MOGE

START = "Start here"
ANY_SCENE = "A quiet scene in soft daylight."
ANOTHER_MOVE = "**Another move:** replace {} with any GTL move, or chain several. "
FOCUS_PULL = "For a focus pull, add GTL Focus and GTL Rack Focus: GTL Apply Bokeh then blurs the finished take."
SHOWN_NO_VIDEO = ("Fun-Camera", "WanMove", "ATI")  # how the routes of rays and tracks end
WHERE = "0, 0 is the picture's top left, and 1, 1 its bottom right."


@dataclass(frozen=True)
class Staging:
    """What is to be filmed."""

    scene: Wire
    shot: Wire
    photo: Wire | None = None
    sound: Wire | None = None  # of a video that is filmed again
    depth_model: Wire | None = None


@dataclass(frozen=True)
class Fitted:
    """A staging at a model's size, rate and length."""

    staging: Staging  # with the fitted shot
    node: Wire  # GTL Guide or GTL Fit To Model
    route: Wire | str  # for GTL Check Model
    text: Wire | str

    @property
    def size(self) -> dict[str, Any]:
        length = "length" if "length" in self.node.node.kind.outputs else "frames"
        return self.node.named("width", "height") | {"length": self.node[length]}


def load_photo(t: Template, step: str = "Choose your photo.") -> Wire:
    t.steps.append(step)
    return t[START].add("LoadImage", "Photo", image="example.png")


def load_video(t: Template, group: str, title: str, file: str) -> Wire:
    return t[group].add("LoadVideo", title, file=file)


def _depth(t: Template, pictures: Wire) -> tuple[Wire, Wire]:
    model = t["Scene"].add("LoadMoGeModel", model_name=MOGE)
    return t["Scene"].add("GTLDepth", image=pictures, depth_model=model), model


def photo_scene(t: Template, photo: Wire) -> tuple[Wire, Wire]:
    """The scene, and the model that gave its depth."""
    depth, model = _depth(t, photo)
    return t["Scene"].add("GTLScene", image=photo, depth=depth), model


def still(t: Template, format: Mapping[str, float] = {}, photo: Wire | None = None) -> Staging:
    """A photo, before a camera that stands still. The shot has its shape, and as many pixels as `format`."""
    photo = photo or load_photo(t)
    scene, depth_model = photo_scene(t, photo)
    shape = "the scene's" if "width" in format else None
    return Staging(scene, t["Shot"].add("GTLShot", scene=scene, **format, shape=shape), photo, depth_model=depth_model)


def footage(t: Template, megapixels: float | None = None) -> Staging:
    """A video, with its own camera. For a model, it is trimmed and brought to this size."""
    video = load_video(t, START, "Video", "video.mp4")
    if megapixels:
        t.steps.append("Upload a video of one take, without cuts. Trim keeps its first 5 seconds.")
        video = t[START].add("Video Slice", "Trim", video=video, duration=5)
    else:
        t.steps.append("Upload a short video of one take, without cuts.")
    add = t["Scene"].add
    frames = parts = add("GetVideoComponents", video=video)
    if megapixels:
        frames = add("ImageScaleToTotalPixels", image=frames, upscale_method="area", megapixels=megapixels)
    measured = {"video": frames, "depth": _depth(t, frames)[0], "fps": parts["fps"]}
    camera = add("GTLShotFromVideo", **measured, smoothing=0)
    scene = add("GTLSceneFromVideo", **measured, source=camera)
    return Staging(scene, scene["shot"], sound=parts["audio"])


def moved(t: Template, staging: Staging, kind: str, title: str | None = None, **settings: Any) -> Staging:
    return replace(staging, shot=t["Shot"].add(kind, title, shot=staging.shot, **settings))


def point(t: Template, staging: Staging, title: str | None = None, **place: Any) -> Wire:
    if not title:
        t.steps.append(f"Set GTL Pick Point's x and y on your subject: {WHERE}")
    return t["Shot"].add("GTLPickPoint", title, scene=staging.scene, shot=staging.shot, **place)


def orbit(t: Template, staging: Staging, degrees: float = 20) -> Staging:
    of_video = "They add to the video's own camera move. The video's sound is kept unless you retime it."
    t.tips.append(ANOTHER_MOVE.format("GTL Orbit") + (of_video if staging.sound else FOCUS_PULL))
    return moved(t, staging, "GTLOrbit", point=point(t, staging), degrees=degrees)


def subject_moving_right(t: Template, staging: Staging) -> Staging:
    assert staging.photo
    t.steps.append("Right-click the photo, choose Open in Mask Editor, paint the subject and save.")
    cut = t["Shot"].add("GTLSubjectFromMask", scene=staging.scene, shot=staging.shot, mask=staging.photo["MASK"])
    return moved(t, replace(staging, scene=cut, shot=cut["shot"]), "GTLMoveSubject", subject="subject", right=0.25)


def prompt(t: Template, step: str, example: str = ANY_SCENE) -> Wire:
    t.steps.append(step)
    return t[START].add("PrimitiveStringMultiline", "Prompt", value=example)


def _described(t: Template, group: str, staging: Staging, example: str) -> Wire:
    shown = "video" if staging.sound else "photo"
    step = f"Rewrite the prompt to say what your {shown} shows. The camera's move is added to it for you."
    return t[group].add("GTLDescribeShot", shot=staging.shot, prompt=prompt(t, step, example))


def guided(t: Template, staging: Staging, route: str, example: str = ANY_SCENE, trigger: str = "") -> Fitted:
    """For a trained control. A `trigger` is the whole prompt."""
    guide = t["Guide"].add("GTLGuide", scene=staging.scene, shot=staging.shot, route=route)
    staging = replace(staging, shot=guide["shot"])
    if trigger:
        t.tips.append(f"**The prompt** is just `{trigger}`, as in the LoRA's own workflow. Leave it so.")
    text = trigger or _described(t, "Guide", staging, example)
    if route.endswith(SHOWN_NO_VIDEO):
        previz(t, warped(t, staging), guide["fps"])
    else:
        previz(t, guide["guide"], guide["fps"])
        t.tips.append("**The previz** is just what the model is shown.")
    return Fitted(staging, guide, guide["route"], text)


def fitted_to(t: Template, staging: Staging, family: str, route: str = "", example: str = ANY_SCENE) -> Fitted:
    """For a model that is steered, or has an adapter."""
    fit = t["For the model"].add("GTLFitToModel", shot=staging.shot, model=family)
    staging = replace(staging, shot=fit)
    text = _described(t, "For the model", staging, example)
    return Fitted(staging, fit, route, text)


def for_steering(t: Template, staging: Staging, family: str, route: str) -> Fitted:
    fitted = fitted_to(t, staging, family, route)
    previz(t, warped(t, fitted.staging), fitted.node["fps"])
    return fitted


def steered(t: Template, fitted: Fitted, model: Wire, vae: Wire) -> Wire:
    return t["Steer"].add("GTLSteer", model=model, vae=vae, scene=fitted.staging.scene, shot=fitted.staging.shot)


def previz(t: Template, frames: Wire, fps: Wire) -> None:
    t.steps.append("Select the Previz node and press its blue play button to see the move first. Then press Run.")
    save(t, "Previz", "Previz", frames, fps, "previz")


def warped(t: Template, staging: Staging) -> Wire:
    """The previz for a model whose guide is no video, or is drawn while it samples. What it must invent is grey."""
    return t["Previz"].add("GTLReproject", scene=staging.scene, shot=staging.shot)


def rendered(t: Template, group: str, staging: Staging, shutter_angle: float = 0) -> Wire:
    return t[group].add("GTLRenderTake", scene=staging.scene, shot=staging.shot, shutter_angle=shutter_angle)


def source_sound(t: Template, staging: Staging) -> Wire | None:
    return staging.sound and t["Take"].add(
        "GTLSourceAudio", scene=staging.scene, shot=staging.shot, audio=staging.sound
    )


def take(t: Template, staging: Staging, frames: Wire, fps: Wire, sound: Wire | None = None) -> None:
    """A model's frames get the shot's focus, which no stock model follows."""
    frames = t["Take"].add("GTLApplyBokeh", images=frames, shot=staging.shot, scene=staging.scene)
    save(t, "Take", "Take", frames, fps, t.name, sound or source_sound(t, staging))


def save(t: Template, group: str, title: str, frames: Wire, fps: Wire, stem: str, sound: Wire | None = None) -> None:
    video = t[group].add("CreateVideo", images=frames, fps=fps, audio=sound)
    t[group].add("SaveVideo", title, video=video, filename_prefix=f"gtl/{stem}")
