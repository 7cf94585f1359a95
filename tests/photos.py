"""Photos as cameras save them, and a real network for their depth."""

from pathlib import Path

import numpy as np
import pytest
import torch
from PIL import ExifTags, Image

from gtl_core.geometry import lens, poses

ZOEDEPTH = "Intel/zoedepth-nyu-kitti"


def with_exif(pixels, path, orientation=1, **tags):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    exif.get_ifd(ExifTags.IFD.Exif).update({ExifTags.Base[name]: value for name, value in tags.items()})
    Image.fromarray(pixels).save(path, exif=exif)
    return path


def room_depth(width, height, focal, tilt, roll=0):
    """A floor 1.5 m below a camera with this lens in pixels, and a wall 8 m ahead."""
    rays = lens.unproject(lens.pinhole(focal, focal, width / 2, height / 2), lens.pixel_centres(width, height))
    _, down, ahead = (rays @ poses.from_pan_tilt_roll((0, tilt, roll)).T).transpose(2, 0, 1)
    return np.minimum(1.5 / down.clip(1e-6), 8 / ahead).astype(np.float32)


def zoedepth_folder():
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(ZOEDEPTH, allow_patterns=["*.json", "*.safetensors"]))
    except Exception as error:  # the hub's client has its own for each way to be offline or refused
        pytest.skip(f"{ZOEDEPTH} cannot be had: {type(error).__name__}")


def small_depth_model(folder, kind):
    """Depth Anything's own class. The metric kind says 10 m everywhere, and the relative kind 0.3."""
    import transformers

    torch.manual_seed(0)
    stages = {"out_indices": [1, 2, 3, 4], "reshape_hidden_states": False}
    backbone = transformers.Dinov2Config(hidden_size=16, num_hidden_layers=4, num_attention_heads=2, **stages)
    sizes = {"reassemble_hidden_size": 16, "neck_hidden_sizes": [8] * 4, "fusion_hidden_size": 8, "head_hidden_size": 8}
    config = transformers.DepthAnythingConfig(
        backbone_config=backbone, depth_estimation_type=kind, max_depth=20, **sizes
    )
    model = transformers.DepthAnythingForDepthEstimation(config)
    model.head.conv3.bias.data.fill_(0 if kind == "metric" else 0.3)  # a sigmoid's middle is half of max_depth
    model.save_pretrained(folder)
    (folder / "preprocessor_config.json").write_text(
        '{"image_processor_type": "DPTImageProcessor", "size": {"height": 56, "width": 56}}'
    )
    return folder
