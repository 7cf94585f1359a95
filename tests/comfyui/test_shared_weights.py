"""What the trainer writes for other people's ComfyUI: a card's workflow, and pairs that GTL Guide has to match."""

import json
import shutil

import numpy as np
import pytest
from comfy_server import node
from directing import as_uint8, shot_node
from gtl_command import gtl, write_config
from test_scene_nodes import depth_node

from gtl_core import load_shot
from gtl_core.formats.video import read_video

OPEN = """async (text) => {
    await app.handleFile(new File([text], "workflow.json", { type: "application/json" }));
    return (await app.graphToPrompt()).output;
}"""


def installed(comfy, share):
    """As the card says. Gives its workflow."""
    adapters = comfy.models / "gtl_adapters"
    adapters.mkdir(exist_ok=True)
    for path in share.glob("gtl-*"):
        place = (comfy.input if path.suffix == ".png" else adapters) / path.name
        (shutil.copytree if path.is_dir() else shutil.copy)(path, place)
    return json.loads((share / "workflow.json").read_text(encoding="utf-8"))


def filmed(comfy, prompt):
    [saved] = [image for output in comfy.wait(comfy.queue(prompt)).values() for image in output.get("images", ())]
    return read_video(comfy.output / saved["subfolder"] / saved["filename"])


def test_a_miniatures_workflow_opens_and_films_its_cards_sample(comfy, page, clips, tmp_path):
    config = write_config(tmp_path, "miniature", clips, validation={"scored": 1, "sampling_steps": 4})
    assert gtl("train", config) == 0
    written = installed(comfy, tmp_path / "share")
    page.evaluate("() => app.refreshComboInNodes()")
    opened = page.evaluate(OPEN, json.dumps(written))
    assert all(
        step["inputs"].items() <= opened[key]["inputs"].items()
        for key, step in written.items()
        if "Save" not in step["class_type"]
    )
    take = filmed(comfy, opened)
    sample = read_video(tmp_path / "share" / "sample.mp4")[:, :, take.shape[2] :]
    # What is left is the two videos' compression.
    assert np.abs(take.astype(int) - sample).mean() < np.abs(sample[0].astype(int) - sample).mean() / 3


def test_a_wans_workflow_runs_with_the_files_that_it_names(comfy, models, clips, tmp_path):
    files = {part: str(path) for part, path in models.files("vace").items()}
    config = write_config(tmp_path, files, clips, cache=str(tmp_path.parent / "tiny-cache"))
    assert gtl("train", config, "--set", "stages.0.steps=1", "--set", "validation.sampling_steps=1") == 0
    workflow = installed(comfy, tmp_path / "share")
    assert filmed(comfy, models.swapped(workflow)).shape == (5, 32, 32, 3)


@pytest.mark.parametrize(
    ("trainer", "route"), [("ltx", "LTX-2.3 own LoRA: conditions"), ("musubi", "Wan 2.1 Fun-Control own LoRA: warp")]
)
def test_a_pairs_reference_is_the_guide_that_the_node_draws(comfy, tmp_path, trainer, route):
    data, size = tmp_path / "data", ("--width", 96, "--height", 64, "--frames", 9)
    assert gtl("synth", "--out", data, "--clips", 1, "--subjects", 1, *size) == 0
    shown = route.partition(": ")[2]
    assert gtl("pairs", data, "--for", trainer, "--reference", shown, "--out", tmp_path) == 0
    photo, depth = read_video(data / "000000/video.mp4")[0], np.load(data / "000000/depth.npz")["depth"][0]
    scene = node("GTLScene", image=comfy.image(photo), depth=depth_node(comfy, depth.astype(np.float32)))
    shot = shot_node(comfy, load_shot(tmp_path / "shots/96x64/000000.json"))
    guide = comfy.value(node("GTLGuide", scene=scene, shot=shot, route=route))
    reference = read_video(tmp_path / "references/96x64/000000.mp4")
    assert reference.std() > 10 and np.array_equal(as_uint8(guide), reference)
