"""How the nodes' time and memory grow with the video, and what the pack adds to ComfyUI's start."""

import re
import tempfile
from functools import partial
from pathlib import Path

import torch
from comfy_server import PACK_NAME, find_comfyui, node, running
from directing import shot_node
from filmed import motorcycle
from measuring import MB, resident_memory, row, seconds
from rendering import street

SIZES = (832, 480, 81), (832, 480, 810), (1920, 1080, 81)


def graphs(comfy, shot):
    """By name: the node, and its outputs' bytes a pixel."""
    photo, depth = motorcycle((832, 480))
    distances = comfy.given(torch.tensor(depth)[None, ..., None])
    depth = node("GTLDepthFromImage", depth_image=distances, scale="metres already")
    image, shot = comfy.image(photo), shot_node(comfy, shot)
    scene = node("GTLScene", image=image, depth=depth)
    large = node("ImageScale", image=image, width=shot.inputs["width"], height=shot.inputs["height"])
    return {
        **{kind: (node(kind, shot=shot), 12) for kind in ("GTLCameraGrid", "GTLObjectBoxes", "GTLDepthOfField")},
        "GTLApplyBokeh": (node("GTLApplyBokeh", images=large, shot=shot, depth=depth), 12),
        "GTLReproject": (node("GTLReproject", scene=scene, shot=shot), 16),
        "GTLToVACE": (node("GTLToVACE", scene=scene, shot=shot), 16),
    }


def run():
    with tempfile.TemporaryDirectory() as base, running(find_comfyui(), Path(base), "--cache-none") as comfy:
        log = (comfy.base / "comfyui.log").read_text()
        row("the pack's import, by ComfyUI's log", re.search(rf"([\d.]+ seconds): .*{re.escape(PACK_NAME)}", log)[1])
        row("node", "video", "s", "ns a pixel", "peak MB", "allowed MB")
        for width, height, frames in SIZES:
            pixels = width * height * frames
            for name, (graph, depth) in graphs(comfy, street(width=width, height=height, frames=frames)).items():
                with resident_memory(comfy.pid) as sizes:
                    time = seconds(partial(comfy.run, node("ProbeDiscard", value=graph)))
                memory = round(max(sizes) - sizes[0]), round(1.5 * depth * pixels / MB + 500)
                row(name, f"{width}x{height}x{frames}", time, 1e9 * time / pixels, *memory)
