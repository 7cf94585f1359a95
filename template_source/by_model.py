"""The templates that are chosen by model. Each films a photo along a shot."""

from typing import Any

from . import wan, weights
from .h3 import H3
from .ltx import Ltx, film_by_crossview
from .sampling import Lora, calculated
from .stages import (
    ANOTHER_MOVE,
    FOCUS_PULL,
    for_steering,
    guided,
    moved,
    orbit,
    steered,
    still,
    subject_moving_right,
)
from .template import Descriptions, Template, Wire
from .wan import Wan, film_by_vace

TEMPLATES = Descriptions()
ANY_MOVE, CAMERA_MOVES, ORBITS = "Camera, zoom, subjects", "Camera, zoom", "Orbits"
LTX_FORMAT = {"width": 1280, "height": 704, "frames": 121, "fps": 25}
H3_FORMAT = {"width": 864, "height": 480, "frames": 124, "fps": 24}
CROSSVIEW_SIZE = {"width": 960, "height": 544}
VACE_GUIDES = (
    "**Another guide:** GTL Guide's `warp` keeps the photo's pixels, `depth` lets things come alive, and `box layout` "
    "moves a subject that you add with GTL Subject From Mask and GTL Move Subject."
)


@TEMPLATES.add(ANY_MOVE, "Wan 2.2 I2V 14B", "39 GB")
def wan22_steering(t: Template) -> None:
    """Wan 2.2, steered

    The stock image-to-video model follows your shot by Time-to-Move, with no control model to download.
    """
    fitted = for_steering(t, orbit(t, still(t)), "wan2.2", "Wan 2.2 image-to-video")
    model = Wan(t, wan.I2V_22, fitted)
    t.tips[-1] += " Steering's published settings are for the slow way, so try that if the camera strays."
    model.models[0] = steer = steered(t, fitted, model.models[0], model.vae)
    model.film(fitted, "WanImageToVideo", start_image=steer["start_image"])


@TEMPLATES.add(ANY_MOVE, "Wan 2.2 Fun-VACE", "45 GB")
def wan22_fun_vace(t: Template) -> None:
    """Wan 2.2 Fun-VACE

    The photo is reprojected along the move, and Fun-VACE fills the holes.
    """
    fitted = guided(t, orbit(t, still(t)), "Wan 2.2 Fun-VACE: warp")
    t.tips.append(VACE_GUIDES)
    film_by_vace(t, fitted, wan.FUN_VACE)


@TEMPLATES.add(ANY_MOVE, "Wan 2.2 Fun-Control", "39 GB")
def wan22_fun_control(t: Template) -> None:
    """Wan 2.2 Fun-Control, by depth

    The model follows the photo's depth along the move, and takes its look from the photo.
    """
    fitted = guided(t, orbit(t, still(t)), "Wan 2.2 Fun-Control: depth")
    control = {"ref_image": fitted.node["start_image"], "control_video": fitted.node["guide"]}
    Wan(t, wan.FUN_CONTROL, fitted).film(fitted, "Wan22FunControlToVideo", **control)


@TEMPLATES.add(CAMERA_MOVES, "Wan 2.2 Fun-Camera", "41 GB")
def wan22_fun_camera(t: Template) -> None:
    """Wan 2.2 Fun-Camera

    Fun-Camera follows the camera's rays. It learned from paths of no fixed scale: if it travels less than the previz,
    raise units_per_metre.
    """
    fitted = guided(t, orbit(t, still(t)), "Wan 2.2 Fun-Camera")
    control = fitted.node.named("start_image", "camera_conditions")
    Wan(t, wan.FUN_CAMERA_22, fitted).film(fitted, "WanCameraImageToVideo", **control)


@TEMPLATES.add(ANY_MOVE, "LTX-2.3", "43 GB")
def ltx23_steering(t: Template) -> None:
    """LTX-2.3, steered

    The stock image-to-video model follows your shot by Time-to-Move, with no control model to download.
    **This is experimental:** no settings are published for LTX.
    """
    fitted = for_steering(t, orbit(t, still(t, LTX_FORMAT)), "ltx-2.3", "LTX-2.3 image-to-video")
    ltx = Ltx(t, fitted)
    t.tips[-1] += " Either way, it samples at half size and then enlarges, so keep the shot's sides multiples of 64."
    ltx.model = steer = steered(t, fitted, ltx.model, ltx.vae)
    asked = ltx.prompts()
    half = {side: calculated(t, f"Half the {side}", "a / 2", fitted.node[side])["INT"] for side in ("width", "height")}
    first_frame = t["Sample"].add("LTXVPreprocess", image=steer["start_image"], img_compression=18)
    small = ltx.sampled(asked, ltx.starting_from(first_frame, ltx.empty(**half), 0.7), ltx.sampler("euler"))
    ltx.finish(ltx.enlarged(asked, small, first_frame))


@TEMPLATES.add(ANY_MOVE, "LTX-2.3, Union Control", "43 GB")
def ltx23_depth(t: Template) -> None:
    """LTX-2.3, by depth

    The Union Control IC-LoRA follows the photo's depth along the move, starting from the photo.
    """
    fitted = guided(t, orbit(t, still(t, LTX_FORMAT)), "LTX-2.3 IC-LoRA: depth")
    ltx = Ltx(t, fitted, Lora(weights.LTX_UNION))
    parameters = t["Models"].add("GetICLoRAParameters", iclora_model=ltx.controlled)
    asked, latent = ltx.prompts(), ltx.starting_from(fitted.node["start_image"], ltx.empty())
    asked = ltx.with_guide(asked, latent, fitted.node["guide"], iclora_parameters=parameters)
    ltx.finish(ltx.sampled(asked, asked["latent"], ltx.sampler("euler_ancestral")), asked)


@TEMPLATES.add(ORBITS, "LTX-2.3, CrossView-Warp", "42 GB")
def ltx23_crossview(t: Template) -> None:
    """LTX-2.3 with CrossView-Warp

    The CrossView-Warp LoRA films the photo again from your camera, and fills the warp's magenta holes. Its source is
    the photo held still, so expect a frozen moment. It is made for orbits, to 45° sideways, 30° above and 20° below.
    """
    staging = orbit(t, still(t, LTX_FORMAT | CROSSVIEW_SIZE), 30)
    film_by_crossview(t, guided(t, staging, "LTX-2.3 CrossView-Warp", trigger="Crossview."))


@TEMPLATES.add(ANY_MOVE, "MiniMax H3", "43 GB")
def h3_steering(t: Template) -> None:
    """MiniMax H3, steered

    The stock image-to-video model follows your shot by Time-to-Move, with no control model to download.
    **This is experimental:** no settings are published for H3.
    """
    fitted = for_steering(t, orbit(t, still(t, H3_FORMAT)), "minimax-h3", "MiniMax H3 image-to-video")
    h3 = H3(t, weights.H3_FIRST_FRAME, fitted)
    h3.model = steer = steered(t, fitted, h3.model, h3.vae)
    h3.film(h3.asked("MiniMaxH3ImageToVideo", first_frame=steer["start_image"]))


@TEMPLATES.add(ORBITS, "MiniMax H3, CrossView-Warp", "43 GB and its LoRA")
def h3_crossview(t: Template) -> None:
    """MiniMax H3 with CrossView-Warp

    The CrossView-Warp LoRA films the photo again from your camera, and fills the warp's magenta holes. Its source is
    the photo held still, so expect a frozen moment. It is made for orbits, to 45° sideways, 30° above and 20° below.
    """
    staging = orbit(t, still(t, H3_FORMAT | CROSSVIEW_SIZE), 30)
    fitted = guided(t, staging, "MiniMax H3 CrossView-Warp", trigger="crossview.")
    lora = Lora(weights.H3_CROSSVIEW, 0.8)
    h3 = H3(t, weights.H3_REFERENCE, fitted, lambda model, _: lora.applied(t, "Control LoRA", model))
    t.tips[-1] += " The maker's second, enlarging pass is left out."
    source = {"ref_videos.ref_video_0": fitted.node["source"]}
    asked = h3.asked("MiniMaxH3ReferenceToVideo", audio_vae=h3.audio_vae, **source)
    warp, latent = fitted.node["guide"], asked["LATENT"]
    h3.film(asked, t["Sample"].add("MiniMaxH3AddGuide", positive=asked, latent=latent, vae=h3.vae, image=warp))


@TEMPLATES.add(ANY_MOVE, "MiniMax H3, Fun ControlNet", "45 GB")
def h3_controlnet(t: Template) -> None:
    """MiniMax H3 with its ControlNet

    The Fun ControlNet follows the photo's depth along the move, starting from the photo.
    """
    fitted = guided(t, orbit(t, still(t, H3_FORMAT)), "MiniMax H3 ControlNet: depth")
    t.tips.append(
        "**To keep more of the photo,** choose the route `depth and warp`, and connect GTL Guide's mask and source to "
        "the ControlNet's mask and source_video."
    )
    patch = _controlnet(t, "MiniMaxH3FunControlNetApply", weights.H3_CONTROLNET, control_video=fitted.node["guide"])
    h3 = H3(t, weights.H3_FIRST_FRAME, fitted, patch)
    h3.film(h3.asked("MiniMaxH3ImageToVideo", first_frame=fitted.node["start_image"]))


@TEMPLATES.add(ANY_MOVE, "Wan 2.1 VACE 1.3B", "12 GB and its speed LoRA")
def wan21_vace(t: Template) -> None:
    """Wan 2.1 VACE

    The photo is reprojected along the move, and VACE fills the holes. This is the smallest video model here.
    """
    fitted = guided(t, orbit(t, still(t)), "Wan 2.1 VACE: warp")
    t.tips.append(VACE_GUIDES)
    film_by_vace(t, fitted)


@TEMPLATES.add(ANY_MOVE, "Wan 2.1 I2V 14B, Uni3C", "42 GB and Uni3C")
def wan21_uni3c(t: Template) -> None:
    """Wan 2.1 with Uni3C

    The Uni3C ControlNet guides Wan 2.1 I2V 14B with a reprojection of the photo.
    """
    fitted = guided(t, orbit(t, still(t)), "Wan 2.1 Uni3C")
    patch = _controlnet(t, "WanUni3CControlnetApply", weights.UNI3C, render_video=fitted.node["guide"])
    model = Wan(t, wan.I2V_21, fitted, patch)
    model.film(fitted, "WanImageToVideo", **model.seen(fitted.node["start_image"]))


@TEMPLATES.add(CAMERA_MOVES, "Wan 2.1 Fun-Camera 1.3B", "12 GB")
def wan21_fun_camera(t: Template) -> None:
    """Wan 2.1 Fun-Camera

    Fun-Camera follows the camera's rays. It learned from paths of no fixed scale: if it travels less than the previz,
    raise units_per_metre.
    """
    fitted = guided(t, orbit(t, still(t)), "Wan 2.1 Fun-Camera")
    model, guide = Wan(t, wan.FUN_CAMERA_21, fitted), fitted.node
    model.film(fitted, "WanCameraImageToVideo", **model.seen(guide["start_image"]), **guide.named("camera_conditions"))


@TEMPLATES.add(ANY_MOVE, "Wan 2.1 WanMove 14B", "26 GB")
def wan21_wanmove(t: Template) -> None:
    """Wan 2.1 WanMove

    WanMove follows points of the photo. Here a subject travels right and the camera goes with it, so that the world
    slides past.
    """
    staging = moved(t, subject_moving_right(t, still(t)), "GTLFollow", subject="subject")
    t.tips.append(ANOTHER_MOVE.format("GTL Follow") + FOCUS_PULL)
    fitted = guided(t, staging, "Wan 2.1 WanMove", "The subject moves to the right.")
    model, guide = Wan(t, wan.WANMOVE, fitted), fitted.node
    model.film(fitted, "WanMoveTrackToVideo", **model.seen(guide["start_image"]), tracks=guide["tracks"])


@TEMPLATES.add(ANY_MOVE, "Wan 2.1 ATI 14B", "26 GB")
def wan21_ati(t: Template) -> None:
    """Wan 2.1 ATI

    ATI follows points of the photo along the move.
    """
    fitted = guided(t, orbit(t, still(t)), "Wan 2.1 ATI")
    model, guide = Wan(t, wan.ATI, fitted), fitted.node
    model.film(fitted, "WanTrackToVideo", **model.seen(guide["start_image"]), tracks=guide["track_text"])


def _controlnet(t: Template, kind: str, file: weights.Weights, **video: Any) -> wan.Patch:
    def patched(model: Wire, vae: Wire) -> Wire:
        add = t["Models"].add
        return add(kind, model=model, model_patch=add("ModelPatchLoader", name=file), vae=vae, **video)

    return patched
