"""How the nodes' time and memory grow with the video, and what the pack adds to ComfyUI's start."""

import re
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import torch
from comfy_server import PACK_NAME, find_comfyui, node, python_of, running
from directing import shot_node
from filmed import motorcycle
from gtl_command import MODULE
from measuring import MB, resident_memory, row, seconds
from rendering import street

from gtl_core import save_shot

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
        "GTLGuide": (node("GTLGuide", scene=scene, shot=shot, route="Wan 2.1 VACE: warp"), 16),
    }


def start_up(comfyui, base):
    """By ComfyUI's own log, on a default start. The first start has compiled the bytecode."""
    command = [python_of(comfyui), "main.py", "--cpu", "--quick-test-for-ci", "--base-directory", base]
    log = subprocess.run([*command, "--database-url", "sqlite:///:memory:"], cwd=comfyui, capture_output=True).stderr
    row("the pack's import", re.search(rf"([\d.]+ seconds): .*{re.escape(PACK_NAME)}", log.decode())[1])


def streaming(base):
    for frames in (81, 810):
        save_shot(street(frames=frames), base / "shot.json")
        with (
            subprocess.Popen([*MODULE, "render", base / "shot.json", "--out", base], stdout=subprocess.DEVNULL) as gtl,
            resident_memory(gtl.pid) as sizes,
        ):
            time = seconds(gtl.wait)
        assert gtl.returncode == 0
        row(f"gtl render, {frames} frames", f"{time:.0f} s", f"{max(sizes):.0f} MB")


def run():
    with tempfile.TemporaryDirectory() as base, running(find_comfyui(), Path(base), "--cache-none") as comfy:
        start_up(find_comfyui(), base)
        streaming(Path(base))
        row("node", "video", "s", "ns a pixel", "peak MB", "allowed MB")
        for width, height, frames in SIZES:
            pixels = width * height * frames
            for name, (graph, depth) in graphs(comfy, street(width=width, height=height, frames=frames)).items():
                job = partial(comfy.run, node("ProbeDiscard", value=graph))
                if (width, height, frames) == SIZES[0]:
                    job()  # to warm up
                with resident_memory(comfy.pid) as sizes:
                    time = seconds(job)
                memory = round(max(sizes) - sizes[0]), round(1.5 * depth * pixels / MB + 500)
                row(name, f"{width}x{height}x{frames}", time, 1e9 * time / pixels, *memory)
