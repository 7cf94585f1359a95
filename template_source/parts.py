"""The subgraphs that load no published video model."""

from .graph import Blueprint, Descriptions, Group, Wire
from .stages import seed
from .weights import MOGE

BLUEPRINTS = Descriptions()


def scene_of(group: Group, photo: Wire) -> Wire:
    return group.add("GTLScene", image=photo, depth=group.add("GTLDepth", image=photo, model_name=MOGE))


@BLUEPRINTS.add()
def photo_to_scene(b: Blueprint) -> None:
    """Photo to scene

    A photo in metres, for a shot that comes from the editor, a clip or a camera file.
    """
    b.outputs["scene"] = scene_of(b["Scene"], b.given("image", "IMAGE"))


@BLUEPRINTS.add()
def painted_subject(b: Blueprint) -> None:
    """Painted subject

    What you painted in the photo's Mask Editor travels by so many metres. It goes after the Director.
    """
    scene, shot, add = b.given("scene", "GTL_SCENE"), b.given("shot", "GTL_SHOT"), b["Subject"].add
    cut = add("GTLSubjectFromMask", scene=scene, shot=shot, mask=b.given("mask", "MASK"))
    travel = {name: b.given(name, "FLOAT", metres) for name, metres in (("right", 0.25), ("up", 0), ("away", 0))}
    b.outputs = {"scene": cut, "shot": add("GTLMoveSubject", shot=cut["shot"], subject="subject", **travel)}


@BLUEPRINTS.add()
def example_shot(b: Blueprint) -> None:
    """Example shot

    A subject crosses while the camera orbits and focus pulls to the distance. It needs no photo.
    """
    add = b["Shot"].add
    shot = add("GTLSubject", shot=add("GTLShot"), right=-0.8, up=-0.2, away=4)
    shot = add("GTLOrbit", shot=shot, distance=4, degrees=b.given("orbit_degrees", "FLOAT", 20))
    shot = add("GTLMoveSubject", shot=shot, subject="subject", turn=-60, right=b.given("subject_right", "FLOAT", 1.6))
    shot = add("GTLFocus", shot=shot, f_stop=0.7, subject="subject")
    b.outputs["shot"] = add("GTLRackFocus", shot=shot, start=0.4, end=0.9, distance=b.given("focus_to", "FLOAT", 25))


@BLUEPRINTS.add()
def three_conditions(b: Blueprint) -> None:
    """The paper's three conditions

    The videos of a shot's camera, subjects and focus that an adapter reads.
    """
    shot, add = b.given("shot", "GTL_SHOT"), b["Conditions"].add
    fps = add("GTLShotInfo", shot=shot)
    kinds = {"camera": "GTLCameraGrid", "objects": "GTLObjectBoxes", "depth_of_field": "GTLDepthOfField"}
    b.outputs = {name: add("CreateVideo", images=add(kind, shot=shot), fps=fps) for name, kind in kinds.items()}


@BLUEPRINTS.add()
def miniature(b: Blueprint) -> None:
    """Miniature model

    A tiny Wan that comes with the pack follows a shot of 64x64x9. Its previz treats the photo as flat.
    """
    photo, shot = b.given("image", "IMAGE"), b.given("shot", "GTL_SHOT")

    def enlarged(group: str, frames: Wire, fps: Wire) -> Wire:
        frames = b[group].add("ImageScaleBy", image=frames, upscale_method="bicubic", scale_by=4)
        return b[group].add("CreateVideo", images=frames, fps=fps)

    add = b["Sample"].add
    tiny = add("GTLLoadMiniature")
    model, text = add("GTLApplyAdapter", **tiny.named("model", "adapter")), tiny["conditioning"]
    inputs = {"model": model, "positive": text, "negative": text, "vae": tiny["vae"], "seed": seed(b)}
    latent = add("GTLSampler", **inputs, image=photo, shot=shot)
    b.outputs["video"] = enlarged("Take", b["Take"].add("VAEDecode", samples=latent, vae=tiny["vae"]), latent["fps"])
    previz = b["Previz"].add("GTLRenderTake", scene=b["Previz"].add("GTLScene", image=photo), shot=shot)
    b.outputs["previz"] = enlarged("Previz", previz, previz["fps"])
