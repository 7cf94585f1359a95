"""Opens workflows in the real front end, and puts tiny models and small shots in place of the real ones."""

import json

import av
import numpy as np
import pytest
import torch
from comfy_server import node
from filmed import moved, reprojected
from PIL import Image
from replacing import REPLACED, replaced_in_page
from shots import card
from stock_graphs import wan_text

from gtl_core import moves
from gtl_core.formats.video import read_video, write_video
from gtl_core.geometry import lens

ENABLED, BYPASSED = 0, 4
# By frame rate, which tells the family: Wan's, H3's and LTX's.
SMALL = {
    16: {"width": 48, "height": 32, "frames": 5},
    24: {"width": 64, "height": 32, "frames": 5},
    25: {"width": 128, "height": 64, "frames": 9},
}
VIDEO_SIZE = (224, 128)  # of the clip that is shot again; in a smaller one no camera can be found


def workflows_in(folder):
    return {path.stem: json.loads(path.read_text(encoding="utf-8")) for path in sorted(folder.glob("*.json"))}


def opened(page, workflow):
    """The graph that the front end would queue. A workflow with a core node that this ComfyUI lacks skips."""
    missing = page.evaluate(
        """async (workflow) => {
            app.canvas.pause_rendering = true; // drawing it without a GPU costs more than running it
            await app.loadGraphData(workflow);
            const kinds = workflow.nodes.filter(({ mode }) => mode !== 4).map(({ type }) => type);
            return kinds.filter((kind) => !LiteGraph.registered_node_types[kind]);
        }""",
        workflow,
    )
    newer = [kind for kind in missing if kind not in REPLACED]
    assert [kind for kind in newer if not kind.startswith(("MiniMaxH3", "WanUni3C"))] == []
    if newer:
        pytest.skip(f"this ComfyUI has no {newer[0]}")
    if missing:
        replaced_in_page(page)
    return page.evaluate("async () => (await app.graphToPrompt()).output")


def with_mode(workflow, kind, mode):
    return workflow | {"nodes": [node | {"mode": mode} if node["type"] == kind else node for node in workflow["nodes"]]}


def of_kind(prompt, *kinds):
    return {key: entry for key, entry in prompt.items() if entry.get("class_type") in kinds}


def saved_files(comfy, outputs):
    """The saved videos' paths, by the last part of their prefix."""
    files = [file for output in outputs.values() for file in output.get("images", ())]
    return {
        file["filename"].rsplit("_", 2)[0]: comfy.output / file["subfolder"] / file["filename"]
        for file in files
        if file["filename"].endswith(".mp4") and file["type"] == "output"
    }


def saved_videos(comfy, outputs):
    return {name: read_video(path) for name, path in saved_files(comfy, outputs).items()}


def frame_rate(path):
    with av.open(str(path)) as container:
        return container.streams.video[0].average_rate


def geometry_of(depth, focal_length):
    """As MoGe-2 gives it, for (T, h, w) metres and a focal length in widths."""
    frames, height, width = depth.shape
    intrinsics = torch.tensor(lens.pinhole(focal_length, focal_length * width / height, 0.5, 0.5)).repeat(frames, 1, 1)
    return {"depth": torch.tensor(depth), "intrinsics": intrinsics, "normal": torch.zeros(*depth.shape, 3)}


def with_depth(comfy, prompt, geometry):
    """GTL Depth gives what this node holds, in place of a model's estimate."""
    for key in of_kind(prompt, "GTLDepth"):
        given = comfy.prompt(depth := node("GTLDepthFromGeometry", geometry=geometry))
        prompt = prompt | {key: given.pop(depth.id)} | given
    return prompt


class StandIns:
    """MoGe and CLIP vision cannot be built small, so their outputs are given. So is Wan's prompt, to save time."""

    def __init__(self, comfy, models, trained_adapter):
        self.comfy, self.models, self.trained_adapter = comfy, models, trained_adapter
        photo, depth = card()
        # A red card before a wall, with a texture that shows motion. Its alpha is the card's mask.
        texture = np.random.default_rng(0).integers(0, 120, (15, 26, 1), np.uint8).repeat(16, 0).repeat(16, 1)
        alpha = np.where(depth == 2, 0, 255).astype(np.uint8)
        Image.fromarray(np.dstack([photo // 2 + texture, alpha])).save(comfy.input / "masked.png")
        for name, degrees in (("reference.mp4", 4), ("reversed.mp4", -4)):
            write_video(reprojected(moved(moves.Pan(degrees=degrees), frames=5)), comfy.input / name, 16)
        write_video(reprojected(moved(moves.Pan(degrees=4), frames=5, size=VIDEO_SIZE)), comfy.input / "video.mp4", 16)
        self.video_geometry = comfy.given(geometry_of(np.full((5, 32, 56), 3.0), 28 / 36))
        self.geometry = comfy.given(geometry_of(depth[None], 1))
        self.wan_text = wan_text(models)

    def _changed(self, kind, inputs, is_wan, is_reshot):
        """The stand-in's kind and inputs."""
        match kind:
            case "MoGeInference" if is_reshot:
                return self.video_geometry.kind, self.video_geometry.inputs
            case "LoadVideo" | "GTLShotFromVideo" if is_reshot:
                return kind, inputs
            case "ImageScaleToTotalPixels":
                return kind, inputs | {"megapixels": 0.0273, "resolution_steps": 16}  # which keeps VIDEO_SIZE
            case "MoGeInference":
                return self.geometry.kind, self.geometry.inputs
            case "CLIPVisionEncode":
                return "ProbeImageFeatures", {"image": inputs["image"]}
            case "CLIPTextEncode" if is_wan:
                return self.wan_text.kind, self.wan_text.inputs
            case "LoadImage":
                return kind, inputs | {"image": "masked.png"}
            case "LoadVideo":
                return kind, inputs | {"file": "reference.mp4"}
            case "GTLShot" | "GTLShotFromVideo":
                return kind, inputs | (SMALL[inputs["fps"]] | {"shape": "as set"} if kind == "GTLShot" else SMALL[16])
            case "GTLShotEditor":
                shot = json.loads(inputs["shot_file"])
                return kind, inputs | {"shot_file": json.dumps(shot | {"plan": shot["plan"] | SMALL[16]})}
            case "KSampler" | "GTLSampler" if inputs["steps"] == 20:
                return kind, inputs | {"steps": 2, "sampler_name": "euler"}
            case "GTLLoadAdapter":
                return kind, inputs | {"adapter_name": self.trained_adapter("t2v").name}
        return kind, inputs

    def swapped(self, prompt):
        is_wan = any(entry["inputs"]["type"] == "wan" for entry in of_kind(prompt, "CLIPLoader").values())
        is_reshot = bool(of_kind(prompt, "GTLSceneFromVideo"))
        result = {}
        for key, entry in self.models.swapped(prompt).items():
            kind, inputs = self._changed(entry["class_type"], entry["inputs"], is_wan, is_reshot)
            result[key] = {"class_type": kind, "inputs": dict(inputs)}
        return with_depth(self.comfy, result, self.video_geometry if is_reshot else self.geometry)
