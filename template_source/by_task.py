"""The templates that are chosen by task."""

from dataclasses import replace
from typing import Any

from . import wan, weights
from .ltx import film_by_crossview
from .sampling import prompts
from .stages import (
    ANOTHER_MOVE,
    START,
    WHERE,
    Staging,
    fitted_to,
    footage,
    guided,
    load_photo,
    load_video,
    moved,
    orbit,
    photo_scene,
    point,
    previz,
    prompt,
    rendered,
    save,
    source_sound,
    still,
    subject_moving_right,
    take,
    warped,
)
from .template import BYPASSED, MUTED, Descriptions, Template, Wire
from .wan import Wan, film_by_vace

TEMPLATES = Descriptions()
NO_MODEL = ("None", "0.7 GB")  # but for the one that gives depth
VACE = ("Wan 2.1 VACE 1.3B", "12 GB and its speed LoRA")
VACE_WARP = "Wan 2.1 VACE: warp"


@TEMPLATES.add("Your [first shot](first-shot.md): camera, zoom, subjects, focus", *NO_MODEL)
def start_here(t: Template) -> None:
    """Start here

    This films your photo with an orbit and a focus pull, in seconds and with no video model. What the move uncovers
    is filled from the background, so keep the move small.
    """
    staging = still(t, {"frames": 72, "fps": 24})
    subject, background = point(t, staging, "Subject"), point(t, staging, "Background", x=0.3, y=0.2)
    staging = moved(t, staging, "GTLOrbit", point=subject, degrees=10)
    staging = moved(t, staging, "GTLFocus", point=subject, f_stop=0.7)
    staging = moved(t, staging, "GTLRackFocus", point=background, start=0.4, end=0.8)
    fps = t["Take"].add("GTLShotInfo", shot=staging.shot)
    save(t, "Take", "Take", rendered(t, "Take", staging, shutter_angle=180), fps, t.name)
    t.steps += [
        f"Set the Subject node's x and y on your subject: {WHERE}",
        "Set the Background node's x and y on something far away. Focus ends there.",
        "Press Run.",
    ]
    t.tips += [
        ANOTHER_MOVE.format("GTL Orbit") + "Lower GTL Focus's f_stop for more blur.",
        "**Next,** open the template for the video model that you have. It takes the same shot, and invents what the "
        "photo does not show.",
    ]


@TEMPLATES.add("Blocking a shot in the [3D editor](editor.md)", *VACE)
def shot_editor(t: Template) -> None:
    """Direct in the 3D editor

    Block the shot over your photo, and Wan 2.1 VACE films it. The editor's shot fits any other template too.
    """
    scene, _ = photo_scene(t, load_photo(t))
    t.steps += [
        "Press Load scene in the editor.",
        "Choose + Move, then Orbit. Press the crosshair and click what to circle. Space plays.",
    ]
    shot = t["Shot"].add("GTLShotEditor", scene=scene)
    film_by_vace(t, guided(t, Staging(scene, shot), VACE_WARP))


@TEMPLATES.add("Repeating a clip's camera on your photo", *VACE)
def camera_from_video(t: Template) -> None:
    """Copy the camera of a clip

    The camera move of a reference clip is recovered, and Wan 2.1 VACE repeats it on your photo. The recovered shot
    fits any other template too.
    """
    scene, _ = photo_scene(t, load_photo(t))
    clip = t["Shot"].add("GetVideoComponents", video=load_video(t, "Shot", "Reference clip", "reference.mp4"))
    shot = t["Shot"].add("GTLShotFromVideo", video=clip, scene=scene, fps=clip["fps"], width=832, height=480)
    save(t, "Shot", "Overlay", shot["overlay"], clip["fps"], "overlay")
    t.steps += [
        "Upload a reference clip of one take, without cuts, of up to 5 seconds.",
        "Set scene_distance to how far away most of your photo is, so that the move has the same effect there.",
        "Select the Overlay node and press its blue play button. If the camera is right, the cubes stand still in the "
        "scene.",
    ]
    film_by_vace(t, guided(t, Staging(scene, shot), VACE_WARP))


@TEMPLATES.add("A [shot of twelve seconds](long-shots.md) or more, or one that ends on a picture", *VACE)
def long_shot(t: Template) -> None:
    """A long shot

    Twelve seconds out and back, sampled by Wan 2.1 VACE in three windows. What it invents on the way out is
    remembered, and shown to it on the way back.
    """
    staging = still(t, {"frames": 193})
    subject = point(t, staging)
    staging = moved(t, staging, "GTLOrbit", "GTL Orbit: out", point=subject, degrees=30, end=0.5)
    staging = moved(t, staging, "GTLOrbit", "GTL Orbit: back", point=subject, degrees=-30, start=0.5)
    t.tips += [
        "**Another length or move:** set GTL Shot's frames, at 16 a second. Replace the two orbits with any GTL moves. "
        "Each move's start and end are shares of the shot.",
        "**To end on a picture,** select both End image and GTL Pin Still, and press Ctrl+B to turn them on. Then "
        "choose the picture. It must show what the camera sees in its last frame.",
    ]
    _film_in_windows(t, staging, may_end_on_a_picture=True)


@TEMPLATES.add("A shot that repeats", *VACE)
def loop(t: Template) -> None:
    """A loop

    Five seconds that end on the photo, in pose and speed, so that the video can repeat. Wan 2.1 VACE films it. The
    take has one frame fewer than the shot, since the last would be the first again.
    """
    staging = still(t)
    staging = moved(t, moved(t, staging, "GTLOrbit", point=point(t, staging), degrees=20), "GTLCloseLoop")
    t.tips += [
        "**Another move:** replace GTL Orbit with any GTL moves, before GTL Close Loop. A move that does not come back "
        "goes out and back.",
        "**For a whole turn,** set GTL Orbit's degrees to 360 and its easing to linear, and GTL Shot's frames to 385. "
        "It is then sampled in windows that remember the scene.",
    ]
    _film_in_windows(t, staging, loop=True)


def _film_in_windows(t: Template, staging: Staging, loop: bool = False, may_end_on_a_picture: bool = False) -> None:
    step = "Rewrite the prompt to say what your photo shows, and what lies around it. Leave the camera out of it."
    text = prompt(t, step)
    previz(t, warped(t, staging), t["Previz"].add("GTLShotInfo", shot=staging.shot))
    model, stills = Wan(t, wan.VACE, None), None
    if may_end_on_a_picture:
        end_image = t[START].add("LoadImage", "End image", image="example.png").turned(BYPASSED)
        stills = t[START].add("GTLPinStill", image=end_image).turned(BYPASSED)
    inputs = prompts(t, model.clip, text) | model.settings() | {"model": model.models[0], "vae": model.vae}
    inputs |= {"scene": staging.scene, "shot": staging.shot, "depth_model": staging.depth_model}
    frames = t["Sample"].add("GTLLongSampler", **inputs, stills=stills, loop=loop)
    take(t, replace(staging, **frames.named("scene", "shot")), frames, frames["fps"])


@TEMPLATES.add("Filming a video again from another side", "LTX-2.3, CrossView-Warp", "42 GB")
def reshoot_ltx(t: Template) -> None:
    """Film a video again, with LTX-2.3

    The CrossView-Warp LoRA films your video from another side. It is made for orbits, to 45° sideways, 30° above and
    20° below.
    """
    staging = orbit(t, footage(t, megapixels=0.5), 30)
    film_by_crossview(t, guided(t, staging, "LTX-2.3 CrossView-Warp", trigger="Crossview."))


@TEMPLATES.add("Filming a video again along any move", *VACE)
def reshoot_vace(t: Template) -> None:
    """Film a video again, with Wan 2.1 VACE

    Your video is reprojected to a new camera, and VACE fills the holes.
    """
    film_by_vace(t, guided(t, orbit(t, footage(t, megapixels=0.38), 15), VACE_WARP))


@TEMPLATES.add("Steadying a video", *NO_MODEL)
def stabilise(t: Template) -> None:
    """Stabilise a video

    The video's camera is recovered and smoothed, and the video is filmed again from the smooth one. It needs no video
    model.
    """
    staging = moved(t, footage(t), "GTLStabilise")
    fps = t["Take"].add("GTLShotInfo", shot=staging.shot)
    save(t, "Take", "Take", rendered(t, "Take", staging), fps, t.name, source_sound(t, staging))
    t.steps += ["Press Run.", "If it still shakes, raise GTL Stabilise's seconds, or choose lock off."]


@TEMPLATES.add("Measuring whether a take followed its shot", *NO_MODEL)
def score_a_take(t: Template) -> None:
    """Did the take follow the shot?

    GTL Score Shot recovers a video's camera and plots it against the shot's. The photo's depth gives the path its
    metres.
    """
    staging = still(t, photo=load_photo(t, "Choose the photo that the take began from."))
    staging = moved(t, staging, "GTLPan", degrees=20)
    fps = t["Shot"].add("GTLShotInfo", shot=staging.shot)
    save(t, "Previz", "Previz", warped(t, staging), fps, "previz")
    add = t["Score"].add
    frames = add("GetVideoComponents", video=load_video(t, "Score", "Take", "take.mp4"))
    score = add("GTLScoreShot", video=frames, shot=staging.shot, scene=staging.scene)
    add("PreviewAny", "Verdict", source=score["verdict"])
    add("PreviewImage", images=score["plot"])
    t.steps += [
        "Make the shot that it was asked for. Here that is a pan of 20°.",
        "Upload the take, and press Run. The previz shows what was asked for.",
    ]
    t.tips.append("Given several takes as one batch of frames, it gives the best one.")


@TEMPLATES.add("The paper's method, with an adapter that you have [trained](training.md)", "Wan 2.1 T2V 1.3B", "")
def wan_with_adapter(t: Template) -> None:
    """Wan 2.1 with a GTL adapter

    The paper's method: camera, subject and focus in one pass. Here a subject moves right while the camera orbits and
    focus pulls to the distance.
    """
    t.steps.append("No adapter is published, so train one with `gtl train`, and put it in `models/gtl_adapters`.")
    staging = _orbit_and_pull_focus(t, subject_moving_right(t, still(t)), degrees=15, subject="subject")
    fitted = fitted_to(t, staging, "wan2.1", example="A person walks across the room.")
    previz(t, rendered(t, "Previz", fitted.staging), fitted.node["fps"])
    add = t["Models"].add
    model = add("UNETLoader", unet_name=weights.wan21("wan2.1_t2v_1.3B_fp16"))
    clip, vae = wan.load_text_encoder_and_vae(t)
    model = add("GTLApplyAdapter", model=model, adapter=add("GTLLoadAdapter", adapter_name="adapter.safetensors"))
    inputs = prompts(t, clip, fitted.text) | {"image": staging.photo, "shot": fitted.staging.shot}
    latent = t["Sample"].add("GTLSampler", model=model, vae=vae, **inputs)
    save(t, "Take", "Take", t["Take"].add("VAEDecode", samples=latent, vae=vae), latent["fps"], t.name)
    t.sampling_steps = str(latent.node.kind.widgets["steps"].default)
    t.tips.append(f"It samples as the paper does, in {t.sampling_steps} steps.")


@TEMPLATES.add("Seeing the three videos that an adapter reads", "None", "None")
def conditions_preview(t: Template) -> None:
    """The three conditions

    This draws the three videos that a GTL adapter reads. A subject crosses while the camera orbits and focus pulls to
    the distance. It needs no model and no photo.
    """
    shot = t["Shot"].add("GTLSubject", shot=t["Shot"].add("GTLShot"), right=-0.8, up=-0.2, away=4)
    staging = moved(t, Staging(shot, shot), "GTLMoveSubject", subject="subject", right=1.6, turn=-60)
    shot = _orbit_and_pull_focus(t, staging, degrees=20, distance=4).shot
    fps = t["Shot"].add("GTLShotInfo", shot=shot)
    kinds = {"Camera": "GTLCameraGrid", "Objects": "GTLObjectBoxes", "Depth of field": "GTLDepthOfField"}
    for title, kind in kinds.items():
        save(t, "Conditions", title, t["Conditions"].add(kind, shot=shot), fps, title.lower().replace(" ", "_"))
    t.steps += ["Press Run.", "Change a move, and run again to see which of the videos carries it."]


def _orbit_and_pull_focus(t: Template, staging: Staging, **orbit: Any) -> Staging:
    staging = moved(t, moved(t, staging, "GTLOrbit", **orbit), "GTLFocus", f_stop=0.7, subject="subject")
    return moved(t, staging, "GTLRackFocus", distance=25, start=0.4, end=0.9)


@TEMPLATES.add("The paper's method on the [tiny bundled model](miniature.md)", "The miniature", "None")
def miniature(t: Template) -> None:
    """The miniature

    A tiny Wan that comes with the pack follows the shot, in seconds on a CPU. It makes 9 frames of 64x64 and has seen
    only painted rooms, so a photo comes out as soft colour that moves. It takes no prompt.
    """
    photo = load_photo(t)
    scene = t["Scene"].add("GTLScene", image=photo)
    small = {"width": 64, "height": 64, "frames": 9, "fps": 8}
    staging = moved(t, Staging(scene, t["Shot"].add("GTLShot", **small, focal_length=32)), "GTLPan", degrees=12)
    t["Shot"].add("GTLLoadCamera", **small).turned(MUTED)
    fps = t["Previz"].add("GTLShotInfo", shot=staging.shot)

    def save_enlarged(group: str, frames: Wire, fps: Wire, stem: str) -> None:
        save(
            t, group, group, t[group].add("ImageScaleBy", image=frames, upscale_method="bicubic", scale_by=4), fps, stem
        )

    save_enlarged("Previz", rendered(t, "Previz", staging, shutter_angle=180), fps, "previz")
    add = t["Sample"].add
    tiny = add("GTLLoadMiniature")
    model, text = add("GTLApplyAdapter", **tiny.named("model", "adapter")), tiny["conditioning"]
    latent = add(
        "GTLSampler", model=model, positive=text, negative=text, vae=tiny["vae"], image=photo, shot=staging.shot
    )
    save_enlarged("Take", t["Take"].add("VAEDecode", samples=latent, vae=tiny["vae"]), latent["fps"], t.name)
    t.steps.append("Press Run, and compare the take with the previz, which treats the photo as flat.")
    t.tips.append(
        "It knows turns up to 20° and moves up to 1.2 m. To use a camera file, select GTL Load Camera, press Ctrl+M "
        "and upload the file. Then Shift-drag the wires from GTL Pan's output to its shot."
    )
