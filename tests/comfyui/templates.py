"""Templates and blueprints as graphs that run, with tiny models and small shots in place of the real ones."""

import json
import uuid

import av
import numpy as np
import pytest
import torch
from comfy_server import ROOT, node
from filmed import moved, reprojected
from PIL import Image
from replacing import REPLACED, replaced_in_page
from shots import card
from stock_graphs import wan_text

from gtl_core import moves
from gtl_core.formats.video import read_video, write_video
from gtl_core.geometry import lens
from gtl_training.trial.graph import Graph, subgraph_of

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


TEMPLATES, BLUEPRINTS = workflows_in(ROOT / "workflows"), workflows_in(ROOT / "subgraphs")
FIRST_RELEASE, SECOND_RELEASE = (workflows_in(ROOT / "tests" / "samples" / f"workflows-v{n}") for n in (1, 2))
NEWER_NODES = ("MiniMaxH3", "WanUni3C", "LTXVDual")  # how the kinds begin that the oldest ComfyUI lacks


def all_nodes(workflow):
    """With those in its subgraphs."""
    parts = (workflow, *workflow.get("definitions", {}).get("subgraphs", ()))
    return [node for part in parts for node in part["nodes"]]


def nodes_of(workflow, *kinds):
    return [node for node in all_nodes(workflow) if node["type"] in kinds]


def rate_of(name):
    """Of the family that a template or a blueprint is named after."""
    return 24 if "h3" in name.lower() else 25 if "ltx" in name.lower() else 16


def directed_through(blueprint, catalogue, move="arc left", **face):
    """A photo, the Director, the blueprint, and a Save Video for each output: a template's graph, with no browser."""
    if lacking := {node["type"] for node in subgraph_of(blueprint)["nodes"]} - catalogue.keys():
        pytest.skip(f"this ComfyUI has no {min(lacking)}")
    graph = Graph({}, catalogue)
    photo = graph.add("photo", "LoadImage")
    scene = graph.add("director", "GTLDirector", source=photo, move=move)
    given = {"image": photo, "scene": scene, "shot": ["director", 1], **face}
    for name, video in graph.add_subgraph("model", subgraph_of(blueprint), **given).items():
        graph.add(name, "SaveVideo", video=video, filename_prefix=name)
    return graph


def bypass(prompt, key):
    """Removes a node whose first output is the input that it is named after, as a model's or a shot's is."""
    inputs = prompt.pop(key)["inputs"]
    for entry in prompt.values():
        for name, value in entry["inputs"].items():
            if isinstance(value, list) and value[0] == key:
                entry["inputs"][name] = inputs.get(name, inputs.get("model" if value[1] == 0 else "vae"))


def opened(page, workflow):
    """The graph that the front end would queue. A workflow with a core node that this ComfyUI lacks skips."""
    missing = page.evaluate(
        """async ([workflow, kinds]) => {
            app.canvas.pause_rendering = true; // drawing it without a GPU costs more than running it
            await app.loadGraphData(JSON.parse(workflow));
            return kinds.filter((kind) => !LiteGraph.registered_node_types[kind]);
        }""",
        [json.dumps(workflow), [node["type"] for node in all_nodes(workflow) if node["mode"] != BYPASSED]],
    )
    newer = [kind for kind in missing if kind not in REPLACED]
    assert [kind for kind in newer if not kind.startswith(NEWER_NODES)] == []
    if newer:
        pytest.skip(f"this ComfyUI has no {newer[0]}")
    if missing:
        replaced_in_page(page)
    return json.loads(page.evaluate("async () => JSON.stringify((await app.graphToPrompt()).output)"))


def with_mode(workflow, kind, mode):
    return workflow | {"nodes": [node | {"mode": mode} if node["type"] == kind else node for node in workflow["nodes"]]}


def all_on(workflow):
    return workflow | {"nodes": [node | {"mode": ENABLED} for node in workflow["nodes"]]}


def error_on(page, prompt):
    """Queued from the page, which alone hears of an output that a node withheld."""
    return page.evaluate(
        """(output) => new Promise((resolve) => {
            app.api.addEventListener("execution_error", ({ detail }) => resolve(detail.exception_message));
            app.api.addEventListener("execution_success", () => resolve("no error"));
            app.api.queuePrompt(0, { output, workflow: {} });
        })""",
        prompt,
    )


def of_kind(prompt, *kinds):
    return {key: entry for key, entry in prompt.items() if entry.get("class_type") in kinds}


def run(comfy, prompt, *links):
    """The run's outputs, then the value on each of these links."""
    names = [f"{uuid.uuid4().hex}.pt" for _ in links]
    probes = {
        name: {"class_type": "ProbeSave", "inputs": {"value": link, "name": name}}
        for name, link in zip(names, links, strict=True)
    }
    outputs = comfy.wait(prompt_id := comfy.queue(prompt | probes))
    comfy.warnings += [text for texts in wiring_warnings(comfy, prompt_id).values() for text in texts]
    return outputs, *(torch.load(comfy.output / name, weights_only=True) for name in names)


def wiring_warnings(comfy, prompt_id):
    """As a program that uses the API finds them: by node, in the run's history."""
    return comfy.request(f"/history/{prompt_id}")[prompt_id]["prompt"][3].get("gtl_warnings", {})


def only(prompt, *kinds):
    """The inputs of the one node of these kinds."""
    (entry,) = of_kind(prompt, *kinds).values()
    return entry["inputs"]


def unsaved(prompt):
    """So that only what a test asks for is worked out."""
    return {key: entry for key, entry in prompt.items() if entry["class_type"] != "SaveVideo"}


def final_latent(prompt):
    return only(prompt, "VAEDecode", "VAEDecodeTiled")["samples"]


def video_part(latent):
    return latent["samples"][0] if isinstance(latent["samples"], list) else latent["samples"]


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
    """Depth (GTL) gives what this node holds, in place of a model's estimate, and so does a Director's own."""
    given = comfy.prompt(depth := node("GTLDepthFromGeometry", geometry=geometry))
    changed = dict.fromkeys(of_kind(prompt, "GTLDepth"), given[depth.id])
    for key, entry in of_kind(prompt, "GTLDirector").items():
        changed[key] = entry | {"inputs": entry["inputs"] | {"depth": [depth.id, 0], "depth_model": ""}}
    return prompt | changed | given if changed else prompt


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

    def _changed(self, kind, inputs, is_wan, is_reshot, rate):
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
            case "GTLDirector" if not is_reshot:
                width, height, frames = SMALL[rate].values()
                return kind, inputs | {"seconds": (frames - 1) / rate, "marks": json.dumps({"size": [width, height]})}
            case "GTLDirector":
                return kind, inputs | {"marks": json.dumps({"size": VIDEO_SIZE})}
            case "LoadMoGeModel":
                return "ProbeStandInDepth", {}
            case "GTLShotEditor":
                shot = json.loads(inputs["shot_file"])
                return kind, inputs | {"shot_file": json.dumps(shot | {"plan": shot["plan"] | SMALL[16]})}
            case "KSampler" | "GTLSampler" if inputs["steps"] == 20:
                return kind, inputs | {"steps": 2, "sampler_name": "euler"}
            case "GTLLoadAdapter":
                return kind, inputs | {"adapter_name": self.trained_adapter("t2v").name}
        return kind, inputs

    def swapped(self, prompt, rate=16):
        is_wan = any(entry["inputs"]["type"] == "wan" for entry in of_kind(prompt, "CLIPLoader").values())
        is_reshot = bool(of_kind(prompt, "LoadVideo") and not of_kind(prompt, "LoadImage"))
        result = {}
        for key, entry in self.models.swapped(prompt).items():
            kind, inputs = self._changed(entry["class_type"], entry["inputs"], is_wan, is_reshot, rate)
            result[key] = {"class_type": kind, "inputs": dict(inputs)}
        return with_depth(self.comfy, result, self.video_geometry if is_reshot else self.geometry)
