"""ComfyUI's own image-to-video templates, directed with two of the pack's nodes and four wires."""

import copy

import pytest
from comfy_server import NodeError
from directing import gap
from templates import final_latent, of_kind, only, opened, run, saved_videos, unsaved, video_part

DIRECT = """() => {
    const photo = app.graph.nodes.find(({ type }) => type === "LoadImage");
    const { target_id, target_slot } = app.graph.getLink(photo.outputs[0].links[0]);
    const [director, steer] = ["GTLDirector", "GTLSteer"].map((kind) => LiteGraph.createNode(kind));
    for (const node of [director, steer]) app.graph.add(node);
    photo.connect(0, director, director.findInputSlot("source"));
    director.connect(0, steer, steer.findInputSlot("scene"));
    director.connect(1, steer, steer.findInputSlot("shot"));
    steer.connect(1, app.graph.getNodeById(target_id), target_slot);
}"""

# By the title of the node that holds each: one second of few pixels, in few steps.
SMALL = {
    "Width": {"value": 128},
    "Height": {"value": 128},
    "WanImageToVideo": {"width": 48, "height": 48},
    "uration": {"value": 1},
    "Enable 4steps": {"value": True},
}


@pytest.fixture
def directed(comfy, stand_ins, page):
    def prompt_of(name):
        reply = page.request.get(f"{comfy.url}/templates/video_{name}.json")
        if not reply.ok:
            pytest.skip(f"this ComfyUI has no template video_{name}")
        opened(page, reply.json())
        page.evaluate(DIRECT)
        prompt = page.evaluate("async () => (await app.graphToPrompt()).output")
        for entry in prompt.values():
            entry["inputs"] |= next((new for word, new in SMALL.items() if word in entry["_meta"]["title"]), {})
        for key in of_kind(prompt, "TextGenerateLTX2Prompt"):  # it is turned off, but its files would be asked for
            prompt[key] = {"class_type": "PrimitiveString", "inputs": {"value": ""}}
        for key in of_kind(prompt, "ResolutionSelector"):  # whose least is too large for a CPU
            prompt["square"] = {
                "class_type": "EmptyImage",
                "inputs": {"width": 64, "height": 64, "batch_size": 1, "color": 0},
            }
            prompt[key] = {"class_type": "GetImageSize", "inputs": {"image": ["square", 0]}}
        prompt = stand_ins.swapped(prompt)
        only(prompt, "GTLDirector").update(move="arc left", seconds=1, marks='{"size": [64, 128]}')
        return prompt

    return prompt_of


@pytest.mark.parametrize("name", ["wan2_2_14B_i2v", "ltx2_3_i2v", "minimax_h3_i2v"])
def test_the_take_is_upright_as_the_shot_is_and_follows_its_move(comfy, directed, name):
    prompt = directed(name)
    outputs, one = run(comfy, prompt, final_latent(prompt))
    (video,) = saved_videos(comfy, outputs).values()
    assert comfy.warnings == [] and video.shape[1] > 1.4 * video.shape[2]
    assert any(
        "The guide was held" in note
        for each in outputs.values()
        for late in each.get("gtl_late", ())
        for note in late["gtl_notes"]
    )
    only(prompt, "GTLDirector")["move"] = "arc right"
    assert gap(video_part(one), video_part(run(comfy, unsaved(prompt), final_latent(prompt))[1])) > 1e-3


def test_a_picture_that_leads_to_no_model_or_to_two_asks_for_the_wires(comfy, directed):
    prompt = directed("wan2_2_14B_i2v")
    (steer,) = of_kind(prompt, "GTLSteer")
    first, second = sorted(of_kind(prompt, "KSamplerAdvanced").values(), key=lambda each: each["inputs"]["add_noise"])[
        ::-1
    ]
    unsampled = unsaved(copy.deepcopy(prompt))
    second["inputs"]["latent_image"] = first["inputs"]["latent_image"]
    for graph, ends in ((unsampled, [[steer, 1]]), (prompt, [[key, 0] for key in of_kind(prompt, "KSamplerAdvanced")])):
        with pytest.raises(NodeError, match="connect model and vae yourself"):
            run(comfy, graph, *ends)
