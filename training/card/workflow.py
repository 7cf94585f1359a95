"""The card's sample, and a ComfyUI graph that films the same. It is in the API's form, which names every value."""

from typing import Any

from gtl_core import Shot, moves
from gtl_core.wan.adapter import AdapterInfo
from gtl_core.wan.backbone import PUBLISHED
from gtl_core.wan.sampling_defaults import NEGATIVE_PROMPT

from ..model.sampling import Sampling

PHOTO, PROMPT = "gtl-motorcycle.png", "A red motorcycle stands in a workshop."
ORBIT = {"degrees": 15.0, "distance": 3.0, "subject": "", "start": 0.0, "end": 1.0, "easing": "ease in and out"}
FPS, FOCAL_LENGTH = 16.0, 35.0
TEXT_ENCODER, VAE = "umt5_xxl_fp8_e4m3fn_scaled.safetensors", "wan_2.1_vae.safetensors"

Graph = dict[str, dict[str, Any]]


def _size(info: AdapterInfo) -> dict[str, int]:
    assert info.trained_size
    return dict(zip(("width", "height", "frames"), info.trained_size, strict=True))


def sample_shot(info: AdapterInfo) -> Shot:
    still = Shot.still(**_size(info), fps=FPS, focal_length=FOCAL_LENGTH)
    return moves.Orbit(degrees=ORBIT["degrees"], distance=ORBIT["distance"]).apply(still)


def model_files(info: AdapterInfo, has_vace: bool) -> list[str]:
    """As ComfyUI publishes them. Of Wan 2.2, the high-noise expert is first."""
    if info.expert:
        kind = "fun_vace" if has_vace else "t2v"
        return [f"wan2.2_{kind}_{level}_noise_14B_fp8_scaled.safetensors" for level in ("high", "low")]
    size = info.backbone.name.removeprefix("Wan ") if info.backbone in PUBLISHED.values() else "custom"
    return [f"wan2.1_{'vace' if has_vace else 't2v'}_{size}_fp16.safetensors"]


def workflow(info: AdapterInfo, name: str, models: list[str], settings: Sampling) -> Graph:
    """`name` is the adapter's file or, if there are no `models`, the folder of a miniature."""
    graph: Graph = {}

    def add(kind: str, **inputs: object) -> list[Any]:
        graph[number := str(len(graph) + 1)] = {"class_type": kind, "inputs": inputs}
        return [number, 0]

    if models:
        loaded = [add("UNETLoader", unet_name=file, weight_dtype="default") for file in models]
        adapter = add("GTLLoadAdapter", adapter_name=name, weight_dtype="default")
        vae, clip = add("VAELoader", vae_name=VAE), add("CLIPLoader", clip_name=TEXT_ENCODER, type="wan")
        positive, negative = (add("CLIPTextEncode", clip=clip, text=text) for text in (PROMPT, NEGATIVE_PROMPT))
    else:
        loaded = [add("GTLLoadMiniature", folder=name)]
        adapter, vae, positive, negative = ([loaded[0][0], slot] for slot in (1, 2, 3, 3))
    own = int(info.expert_name == "low_noise")
    loaded[own] = add("GTLApplyAdapter", model=loaded[own], adapter=adapter, strength=1, start_percent=0, end_percent=1)
    shot = add("GTLShot", **_size(info), fps=FPS, focal_length=FOCAL_LENGTH, sensor="full frame")
    latent = add(
        "GTLSampler",
        **dict(zip(("model", "low_noise_model"), loaded, strict=False)),
        **{"positive": positive, "negative": negative, "vae": vae},
        **{"image": add("LoadImage", image=PHOTO), "shot": add("GTLOrbit", shot=shot, **ORBIT)},
        **{"seed": 0, "steps": settings.steps, "cfg": settings.cfg, "shift": 0, "batch_size": 1},
        **{"sampler_name": "uni_pc", "scheduler": "simple"},
    )
    video = add("CreateVideo", images=add("VAEDecode", samples=latent, vae=vae), fps=[latent[0], 1])
    add("SaveVideo", video=video, filename_prefix="video/gtl", format="auto", codec="auto")
    return graph
