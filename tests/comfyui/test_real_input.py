"""Every node that takes a picture, a mask or a shot, on the awkward ones that people really give it."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from comfy_server import NodeError, node
from directing import as_uint8, shot_node
from filmed import motorcycle
from pictures import PICTURE_KINDS, save_picture
from shots import AWKWARD_SHOTS, busy_shot, psnr

PHOTO, DEPTH = motorcycle((53, 75))
SHOT = busy_shot(width=53, height=75, frames=2)
# And which of GTL Guide's outputs each gives.
ROUTES = {
    "VACE: warp": 0,
    "VACE: depth": 0,
    "VACE: box layout": 0,
    "Uni3C": 0,
    "Fun-Camera": 3,
    "WanMove": 11,
    "ATI": 12,
}


def everything(comfy, image, shot, mask=None):
    """By name, the output of each node that takes these."""
    distances = comfy.given(torch.tensor(DEPTH)[None, ..., None])
    depth = node("GTLDepthFromImage", depth_image=distances, scale="metres already")
    scene, shot, miniature = (
        node("GTLScene", image=image, depth=depth),
        shot_node(comfy, shot),
        node("GTLLoadMiniature"),
    )
    if mask is not None:
        scene = node("GTLSubjectFromMask", scene=scene, shot=shot, mask=mask)
        shot = scene[1]
    previz = node("GTLReproject", scene=scene, shot=shot)
    sampling = {"positive": miniature[3], "negative": miniature[3], "vae": miniature[2], "image": image, "shot": shot}
    model = node("GTLApplyAdapter", model=miniature, adapter=miniature[1])
    return {
        **{kind: node(kind, shot=shot) for kind in ("GTLCameraGrid", "GTLObjectBoxes", "GTLDepthOfField")},
        "previz": previz,
        "bokeh": node("GTLApplyBokeh", images=previz, shot=node("GTLFocus", shot=shot), scene=scene),
        "zoom": node("GTLZoomCrop", images=previz, shot=shot),
        **{name: node("GTLGuide", scene=scene, shot=shot, route=f"Wan 2.1 {name}")[at] for name, at in ROUTES.items()},
        "sampled": node("GTLSampler", model=model, **sampling, steps=1, cfg=1, guide=previz, guide_holes=previz[1]),
    }


def run_everything(comfy, image, shot, mask=None):
    outputs = everything(comfy, image, shot, mask)
    results = dict(zip(outputs, comfy.values(*outputs.values()), strict=True))
    tensors = results | {"WanMove": results["WanMove"]["track_path"], "sampled": results["sampled"]["samples"]}
    assert "NaN" not in tensors.pop("ATI")
    assert [name for name, tensor in tensors.items() if not tensor.isfinite().all()] == []
    for name in ("GTLCameraGrid", "GTLObjectBoxes", "GTLDepthOfField", "previz", "bokeh", "zoom"):
        assert results[name].shape == (shot.frames, shot.height, shot.width, 3), name
    frames, height, width, _ = results["Uni3C"].shape
    assert (frames % 4, height % 16, width % 16) == (1, 0, 0)
    assert tensors["sampled"].shape == (1, 16, (frames + 3) // 4, height // 8, width // 8)
    return results


@pytest.mark.parametrize("kind", PICTURE_KINDS)
def test_a_picture_file(comfy, kind):
    path, seen = save_picture(PHOTO, kind, comfy.input)
    results = run_everything(comfy, node("LoadImage", image=path.name), SHOT)
    assert psnr(as_uint8(results["previz"][0]), seen) > 30


@pytest.mark.parametrize("channels", [1, 3, 4])
def test_a_batch_of_any_channel_count_where_one_picture_is_expected(comfy, channels):
    picture = np.dstack([PHOTO, PHOTO[..., 0]])[..., :channels]
    batch = comfy.image(np.stack([picture, 255 - picture]))
    results = run_everything(comfy, batch, SHOT)
    assert psnr(as_uint8(results["previz"][0]), picture[..., :3]) > 30
    assert comfy.value(node("GTLZoomCrop", images=batch)).shape == (2, 75, 53, channels)
    blurred = node("GTLApplyBokeh", images=batch, shot=shot_node(comfy, SHOT), scene=node("GTLScene", image=batch))
    if channels == 4:
        with pytest.raises(NodeError, match="have transparency"):
            comfy.value(blurred)
    else:
        assert comfy.value(blurred).shape == (2, 75, 53, 3)


@pytest.mark.parametrize("name", AWKWARD_SHOTS)
def test_a_shot(comfy, name):
    run_everything(comfy, comfy.image(PHOTO), AWKWARD_SHOTS[name])


def test_a_mask_of_either_rank_and_an_empty_one(comfy):
    mask = torch.zeros(75, 53)
    mask[30:50, 15:35] = 1
    shot = replace(SHOT, objects=())
    flat, batched = (run_everything(comfy, comfy.image(PHOTO), shot, comfy.given(m)) for m in (mask, mask[None]))
    assert torch.equal(flat["GTLObjectBoxes"], batched["GTLObjectBoxes"]) and flat["GTLObjectBoxes"][0, 40, 25].any()
    with pytest.raises(NodeError, match="mask"):
        run_everything(comfy, comfy.image(PHOTO), shot, comfy.given(torch.zeros(1, 64, 64)))


@pytest.mark.parametrize("channels", [1, 4])
def test_a_still_video_of_any_channel_count_has_a_still_camera(comfy, channels):
    photo = motorcycle((145, 255))[0]
    video = comfy.image(np.stack([np.dstack([photo, photo[..., 0]])[..., :channels]] * 2))
    copied = node("GTLShotFromVideo", video=video)
    shot, error = comfy.values(copied, node("GTLScoreShot", video=video, shot=copied)[1])
    assert shot["camera_to_world"][1].numpy() == pytest.approx(np.eye(4), abs=1e-3) and error < 0.1


def test_each_node_refuses_a_video_past_the_limit_before_it_takes_the_memory(comfy):
    huge = busy_shot(width=8192, height=8192, frames=20_001)  # 16 TB as an IMAGE
    for output in everything(comfy, comfy.image(PHOTO), huge).values():
        with pytest.raises(NodeError, match="GB of memory"):
            comfy.value(output)
