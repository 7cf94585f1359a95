"""The blueprints that film a scene along a shot, one for each model and control. Each gives a video."""

from dataclasses import replace
from typing import Any

from . import wan, weights
from .graph import Blueprint, Descriptions, Wire
from .h3 import H3
from .ltx import Ltx23, Ltx25, film_by_crossview
from .sampling import Lora, calculated, prompts
from .stages import Staging, fitted_to, guided, prompt, seed, staged, steered, take
from .wan import Wan, film_by_vace

BLUEPRINTS = Descriptions()  # each with its download in GB; a plus is for a file whose size is not published
LTX_FORMAT = {"width": 1280, "height": 704, "frames": 121, "fps": 25}
H3_FORMAT = {"width": 864, "height": 480, "frames": 124, "fps": 24}
CROSSVIEW_SIZE = {"width": 960, "height": 544}


@BLUEPRINTS.add("39")
def wan22_steering(b: Blueprint) -> None:
    """Wan 2.2, steered

    The stock image-to-video model follows the shot by Time-to-Move, with no control model to download. Its published
    settings are for the slow way, so turn fast off if the camera strays.
    """
    fitted = fitted_to(b, staged(b), "wan2.2", "Wan 2.2 image-to-video")
    model = Wan(b, wan.I2V_22, fitted)
    model.models[0] = steer = steered(b, fitted, model.models[0], model.vae)
    model.film(fitted, "WanImageToVideo", start_image=steer["start_image"])


@BLUEPRINTS.add("45")
def wan22_fun_vace(b: Blueprint) -> None:
    """Wan 2.2 Fun-VACE

    The picture is reprojected along the move, and Fun-VACE fills the holes.
    """
    film_by_vace(b, guided(b, staged(b), "Wan 2.2 Fun-VACE: warp"), wan.FUN_VACE)


@BLUEPRINTS.add("39")
def wan22_fun_control(b: Blueprint) -> None:
    """Wan 2.2 Fun-Control

    The model follows the photo's depth along the move, and takes its look from the photo.
    """
    fitted = guided(b, staged(b), "Wan 2.2 Fun-Control: depth")
    control = {"ref_image": fitted.node["start_image"], "control_video": fitted.node["guide"]}
    Wan(b, wan.FUN_CONTROL, fitted).film(fitted, "Wan22FunControlToVideo", **control)


@BLUEPRINTS.add("41")
def wan22_fun_camera(b: Blueprint) -> None:
    """Wan 2.2 Fun-Camera

    Fun-Camera follows the camera's rays. It learned from paths of no fixed scale: if it travels too little, raise
    units_per_metre on GTL Guide inside.
    """
    fitted = guided(b, staged(b), "Wan 2.2 Fun-Camera")
    control = fitted.node.named("start_image", "camera_conditions")
    Wan(b, wan.FUN_CAMERA_22, fitted).film(fitted, "WanCameraImageToVideo", **control)


@BLUEPRINTS.add("43")
def ltx23_steering(b: Blueprint) -> None:
    """LTX-2.3, steered

    The stock image-to-video model follows the shot by Time-to-Move, with no control model to download. This is
    experimental: no settings are published for LTX.
    """
    fitted = fitted_to(b, staged(b, LTX_FORMAT), "ltx-2.3", "LTX-2.3 image-to-video")
    ltx = Ltx23(b, fitted)
    ltx.model = steer = steered(b, fitted, ltx.model, ltx.vae, **fitted.node.named("width", "height"))
    asked = ltx.prompts()
    half = {side: calculated(b, f"Half the {side}", "a / 2", steer[side])["INT"] for side in ("width", "height")}
    first_frame = b["Sample"].add("LTXVPreprocess", image=steer["start_image"], img_compression=18)
    small = ltx.sampled(asked, ltx.starting_from(first_frame, ltx.empty(**half), 0.7), ltx.sampler("euler"))
    ltx.finish(ltx.enlarged(asked, small, first_frame))


@BLUEPRINTS.add("43")
def ltx23_depth(b: Blueprint) -> None:
    """LTX-2.3 Union Control

    The Union Control IC-LoRA follows the photo's depth along the move, starting from the photo.
    """
    Ltx23(b, guided(b, staged(b, LTX_FORMAT), "LTX-2.3 IC-LoRA: depth"), Lora(weights.LTX_UNION)).film_along_the_guide()


@BLUEPRINTS.add("42")
def ltx23_crossview(b: Blueprint) -> None:
    """LTX-2.3 CrossView-Warp

    The CrossView-Warp LoRA films a video again from another side, or a photo as a frozen moment. It is made for orbits,
    to 45° sideways, 30° above and 20° below, and takes no prompt.
    """
    staging = staged(b, LTX_FORMAT | CROSSVIEW_SIZE)
    film_by_crossview(b, guided(b, staging, "LTX-2.3 CrossView-Warp", trigger="Crossview."))


@BLUEPRINTS.add("")
def ltx23_own_lora(b: Blueprint) -> None:
    """LTX-2.3, your own LoRA

    An IC-LoRA that you trained on gtl pairs follows the paper's three conditions: camera, subjects and focus.
    """
    fitted = guided(b, replace(staged(b, None), follows_focus=True), "LTX-2.3 own LoRA: conditions")
    Ltx23(b, fitted, Lora(b.given("lora", "COMBO", "gtl-conditions.safetensors"))).film_along_the_guide()


@BLUEPRINTS.add("")
def ltx25_layout(b: Blueprint) -> None:
    """LTX-2.5 Layout-To-Render

    The Layout-To-Render IC-LoRA finishes a reprojection of the photo, and pays no attention to its holes.
    """
    fitted = guided(b, staged(b, LTX_FORMAT), "LTX-2.5 Layout-To-Render")
    seen = b["Guide"].add("InvertMask", mask=fitted.node["mask"])
    Ltx25(b, fitted, Lora(weights.LTX25_LAYOUT)).film_along_the_guide(attention_mask=seen)


@BLUEPRINTS.add("43")
def h3_steering(b: Blueprint) -> None:
    """MiniMax H3, steered

    The stock image-to-video model follows the shot by Time-to-Move, with no control model to download. This is
    experimental: no settings are published for H3.
    """
    fitted = fitted_to(b, staged(b, H3_FORMAT), "minimax-h3", "MiniMax H3 image-to-video")
    h3 = H3(b, weights.H3_FIRST_FRAME, fitted)
    h3.model = steer = steered(b, fitted, h3.model, h3.vae)
    h3.film(h3.asked("MiniMaxH3ImageToVideo", first_frame=steer["start_image"]))


@BLUEPRINTS.add("43+")
def h3_crossview(b: Blueprint) -> None:
    """MiniMax H3 CrossView-Warp

    The CrossView-Warp LoRA films a video again from another side, or a photo as a frozen moment. It is made for orbits,
    to 45° sideways, 30° above and 20° below, and takes no prompt.
    """
    fitted = guided(b, staged(b, H3_FORMAT | CROSSVIEW_SIZE), "MiniMax H3 CrossView-Warp", trigger="crossview.")
    lora = Lora(weights.H3_CROSSVIEW, 0.8)  # by others' accounts of its maker's workflow, which also enlarges the take
    h3 = H3(b, weights.H3_REFERENCE, fitted, lambda model, _: lora.applied(b, "Control LoRA", model))
    source = {"ref_videos.ref_video_0": fitted.node["source"]}
    asked = h3.asked("MiniMaxH3ReferenceToVideo", audio_vae=h3.audio_vae, **source)
    warp, latent = fitted.node["guide"], asked["LATENT"]
    h3.film(asked, b["Sample"].add("MiniMaxH3AddGuide", positive=asked, latent=latent, vae=h3.vae, image=warp))


@BLUEPRINTS.add("45")
def h3_controlnet(b: Blueprint) -> None:
    """MiniMax H3 ControlNet

    The Fun ControlNet follows the photo's depth along the move, starting from the photo.
    """
    fitted = guided(b, staged(b, H3_FORMAT), "MiniMax H3 ControlNet: depth")
    patch = _controlnet(b, "MiniMaxH3FunControlNetApply", weights.H3_CONTROLNET, control_video=fitted.node["guide"])
    h3 = H3(b, weights.H3_FIRST_FRAME, fitted, patch)
    h3.film(h3.asked("MiniMaxH3ImageToVideo", first_frame=fitted.node["start_image"]))


@BLUEPRINTS.add("12+")
def wan21_vace(b: Blueprint) -> None:
    """Wan 2.1 VACE

    The picture is reprojected along the move, and VACE 1.3B fills the holes. This is the smallest video model here.
    """
    film_by_vace(b, guided(b, staged(b), "Wan 2.1 VACE: warp"))


@BLUEPRINTS.add("12+")
def long_shot(b: Blueprint) -> None:
    """Wan 2.1 VACE, any length

    VACE 1.3B films the shot in windows, and what it invents is remembered for when the camera comes back. With loop on,
    the video ends on the photo, so that it can repeat.
    """
    staging, stills, text = staged(b, {"frames": 193}), b.given("stills", "GTL_STILLS"), prompt(b)
    model = Wan(b, wan.VACE, None)
    inputs = prompts(b, model.clip, text) | model.settings() | {"model": model.models[0], "vae": model.vae}
    inputs |= {"scene": staging.scene, "shot": staging.shot, "stills": stills, "seed": model.seed}
    depth_model = b["Models"].add("LoadMoGeModel", model_name=weights.MOGE)
    frames = b["Sample"].add(
        "GTLLongSampler", **inputs, depth_model=depth_model, loop=b.given("loop", "BOOLEAN", False)
    )
    take(b, Staging(frames["scene"], frames["shot"]), frames, frames["fps"])


@BLUEPRINTS.add("42+")
def wan21_uni3c(b: Blueprint) -> None:
    """Wan 2.1 Uni3C

    The Uni3C ControlNet guides Wan 2.1 I2V 14B with a reprojection of the photo.
    """
    fitted = guided(b, staged(b), "Wan 2.1 Uni3C")
    patch = _controlnet(b, "WanUni3CControlnetApply", weights.UNI3C, render_video=fitted.node["guide"])
    model = Wan(b, wan.I2V_21, fitted, patch)
    model.film(fitted, "WanImageToVideo", **model.seen(fitted.node["start_image"]))


@BLUEPRINTS.add("12")
def wan21_fun_camera(b: Blueprint) -> None:
    """Wan 2.1 Fun-Camera

    Fun-Camera 1.3B follows the camera's rays. It learned from paths of no fixed scale: if it travels too little, raise
    units_per_metre on GTL Guide inside.
    """
    fitted = guided(b, staged(b), "Wan 2.1 Fun-Camera")
    model, guide = Wan(b, wan.FUN_CAMERA_21, fitted), fitted.node
    model.film(fitted, "WanCameraImageToVideo", **model.seen(guide["start_image"]), **guide.named("camera_conditions"))


@BLUEPRINTS.add("26")
def wan21_wanmove(b: Blueprint) -> None:
    """Wan 2.1 WanMove

    WanMove follows points of the photo along the move.
    """
    fitted = guided(b, staged(b), "Wan 2.1 WanMove")
    model, guide = Wan(b, wan.WANMOVE, fitted), fitted.node
    model.film(fitted, "WanMoveTrackToVideo", **model.seen(guide["start_image"]), tracks=guide["tracks"])


@BLUEPRINTS.add("26")
def wan21_ati(b: Blueprint) -> None:
    """Wan 2.1 ATI

    ATI follows points of the photo along the move.
    """
    fitted = guided(b, staged(b), "Wan 2.1 ATI")
    model, guide = Wan(b, wan.ATI, fitted), fitted.node
    model.film(fitted, "WanTrackToVideo", **model.seen(guide["start_image"]), tracks=guide["track_text"])


@BLUEPRINTS.add("")
def wan_with_adapter(b: Blueprint) -> None:
    """Wan 2.1 with an adapter

    The paper's method: camera, subjects and focus in one pass, by Wan 2.1 T2V 1.3B and an adapter that you trained.
    """
    b.trial_format = {}
    photo, shot = b.given("image", "IMAGE"), b.given("shot", "GTL_SHOT")
    fitted, noise = fitted_to(b, Staging(photo, shot), "wan2.1"), seed(b)
    add = b["Models"].add
    model = add("UNETLoader", unet_name=weights.wan21("wan2.1_t2v_1.3B_fp16"))
    clip, vae = wan.load_text_encoder_and_vae(b)
    adapter = add("GTLLoadAdapter", adapter_name=b.given("adapter", "COMBO", "adapter.safetensors"))
    inputs = {"model": add("GTLApplyAdapter", model=model, adapter=adapter), **prompts(b, clip, fitted.text)}
    latent = b["Sample"].add("GTLSampler", **inputs, vae=vae, image=photo, shot=fitted.staging.shot, seed=noise)
    frames = b["Take"].add("VAEDecode", samples=latent, vae=vae)
    b.outputs["video"] = b["Take"].add("CreateVideo", images=frames, fps=latent["fps"])
    b.steps = str(latent.node.value("steps"))


def _controlnet(b: Blueprint, kind: str, file: weights.Weights, **video: Any) -> wan.Patch:
    def patched(model: Wire, vae: Wire) -> Wire:
        add = b["Models"].add
        return add(kind, model=model, model_patch=add("ModelPatchLoader", name=file), vae=vae, **video)

    return patched
