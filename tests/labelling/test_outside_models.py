"""Each adapter against its model's real class, built small with random weights. Most are installed only by hand."""

import json
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
import torch
from filmed import errors, in_a_room, motorcycle, moved
from safetensors.torch import save_model
from scipy.spatial.transform import Rotation

from gtl_core import moves
from gtl_core.geometry import lens, poses
from gtl_core.geometry.pictures import fit_map
from gtl_core.perception import features
from gtl_core.perception.cameras.solvers import solve_camera
from gtl_core.perception.cameras.tracked import Priors
from gtl_core.perception.catalogue import MissingModel
from gtl_core.perception.cotracker import cotrack
from gtl_core.perception.models import Models
from gtl_core.perception.moge import moge_depth
from gtl_core.perception.segmentation import follow_masks

SHOT = moved(moves.Orbit(degrees=20), frames=3, size=(150, 50))
CPU = torch.device("cpu")


@pytest.fixture(scope="module")
def room():
    return in_a_room(SHOT)


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def truth_at(room, width, height):
    """The lenses and depth of the room, as a network that sees it at this size would give them."""
    depth = np.stack([fit_map(values.astype(np.float32), width, height) for values in room.depth])
    return lens.fit(SHOT.intrinsics, SHOT.size, (width, height)), depth


def tensor(values):
    return torch.tensor(np.asarray(values), dtype=torch.float32)


def assert_true_camera(solve):
    translation, rotation = errors(solve, SHOT)
    assert solve.metric and translation < 1 and rotation < 0.01
    assert solve.lenses == pytest.approx(SHOT.intrinsics, abs=0.3)


def replacing(output, **truths):
    """Random weights give nothing to measure, so the truth takes the place of the real output, in its shape."""
    for key, values in truths.items():
        assert output[key].shape == tensor(values).shape, key
        output[key] = tensor(values)
    return output


@pytest.fixture
def pi3(room, tmp_path):
    module = pytest.importorskip("pi3.models.pi3")
    backbones = pytest.importorskip("pi3.models.dinov2.hub.backbones")
    decoder = module.TransformerDecoder
    with (
        patch.object(module, "dinov2_vitl14_reg", backbones.dinov2_vits14_reg),
        patch.object(module, "TransformerDecoder", lambda **given: decoder(**given, depth=1)),
    ):
        module.Pi3(decoder_size="small").save_pretrained(tmp_path / "pi3")
        model = Models({"pi3": str(tmp_path / "pi3")})["pi3"]

    def tell(_, inputs, output):
        assert 0.5 < inputs[0].max() <= 1
        intrinsics, depth = truth_at(room, *inputs[0].shape[:2:-1])
        points = lens.unproject(intrinsics[0], lens.pixel_centres(*depth.shape[:0:-1])) * depth[..., None] / 7
        elsewhere = poses.pose(poses.from_pan_tilt_roll((30, 5, 0)), (1, 2, 3))
        cameras = elsewhere @ poses.pose(SHOT.camera_to_world[:, :3, :3], SHOT.camera_to_world[:, :3, 3] / 7)
        return replacing(output, local_points=points[None], camera_poses=cameras[None])

    model.register_forward_hook(tell)
    return model


@pytest.fixture
def moge(tmp_path):
    module = pytest.importorskip("moge.model.v2")
    stack = {"dim_res_blocks": [32] * 5, "num_res_blocks": 0, "resamplers": ["bilinear"] * 4}
    head = {"dim_in": [32] * 5, **stack}
    config = {
        "encoder": {"backbone": "dinov2_vits14", "intermediate_layers": [1], "dim_out": 32},
        "neck": {"dim_in": [34, 2, 2, 2, 2], "dim_out": None, **stack},
        "points_head": {"dim_out": [None] * 4 + [3], **head},
        "scale_head": {"dims": [384, 8, 1]},
        "remap_output": "exp",
        "num_tokens_range": [12, 12],
    }
    torch.save({"model_config": config, "model": module.MoGeModel(**config).state_dict()}, tmp_path / "moge.pt")
    return Models({"moge": str(tmp_path / "moge.pt")})["moge"]


def tell_depth(moge, room):
    """Its network gives points up to a scale and a shift in z, which its own `infer` resolves from the lens."""
    forward, maps = moge.forward, iter(room.depth.astype(float))

    def told(image, num_tokens):
        points = lens.unproject(SHOT.intrinsics[0], lens.pixel_centres(*SHOT.size), next(maps)) / 4 - (0, 0, 0.3)
        return replacing(forward(image, num_tokens), points=points[None], metric_scale=[4])

    moge.forward = told
    return moge


@pytest.fixture
def mapanything(room, tmp_path):
    module = pytest.importorskip("mapanything.models")
    from mapanything.models.external.dinov2.hub import backbones

    config = Path(__file__).with_name("small_mapanything.json").read_text(encoding="utf-8")
    with patch("torch.hub.load", lambda *_, **__: backbones.dinov2_vits14(pretrained=False)):
        save_model(module.MapAnything(**json.loads(config)), tmp_path / "model.safetensors")
        (tmp_path / "config.json").write_text(config)
        model = Models({"mapanything": str(tmp_path)})["mapanything"]
    forward = model.forward

    def told(views, **options):
        intrinsics, depth = truth_at(room, *views[0]["img"].shape[:1:-1])
        rays = lens.unproject(intrinsics[0], lens.pixel_centres(*depth.shape[:0:-1]))
        turns = Rotation.from_matrix(SHOT.camera_to_world[:, :3, :3].copy()).as_quat()
        return [
            replacing(
                output,
                ray_directions=[rays / np.linalg.norm(rays, axis=-1, keepdims=True)],
                pts3d_cam=[rays * z[..., None]],
                cam_trans=[camera[:3, 3]],
                cam_quats=[turn],
            )
            for output, z, camera, turn in zip(
                forward(views, **options), depth, SHOT.camera_to_world, turns, strict=True
            )
        ]

    model.forward = told
    return model


class Loaded(Models):
    def __init__(self, **models):
        super().__init__()
        self._loaded = models


def test_pi3_alone_has_no_scale(pi3, room):
    solve = solve_camera(room.video, "pi3", Priors(), Loaded(pi3=pi3))
    assert not solve.metric
    assert_true_camera(solve_camera(room.video, "pi3", Priors(depth=room.depth), Loaded(pi3=pi3)))


def test_moge_gives_metres_for_the_lens_it_is_told(moge, room):
    assert moge_depth(tell_depth(moge, room), room.video, SHOT.intrinsics, CPU) == pytest.approx(room.depth, rel=0.01)


def test_mapanything_alone_is_metric_and_its_crop_is_undone(mapanything, room):
    assert_true_camera(solve_camera(room.video, "mapanything", Priors(), Loaded(mapanything=mapanything)))


def test_the_papers_three_models_together(pi3, moge, mapanything, room):
    models = Loaded(pi3=pi3, moge=tell_depth(moge, room), mapanything=mapanything)
    assert_true_camera(solve := solve_camera(room.video, "paper", Priors(), models))
    assert solve.depth.shape == room.depth.shape


def test_vggt_gives_world_to_camera(room, tmp_path):
    module = pytest.importorskip("mapanything.models.external.vggt.models.vggt")
    from mapanything.models.external.dinov2.models.vision_transformer import DinoVisionTransformer
    from mapanything.models.external.vggt.utils.pose_enc import extri_intri_to_pose_encoding

    with patch(
        "torch.hub.load", lambda *_: DinoVisionTransformer(518, 14, embed_dim=64, depth=1, num_heads=2, block_chunks=0)
    ):
        module.VGGT(embed_dim=64, depth=4, num_heads=2, intermediate_layer_idx=[0, 1, 2, 3]).save_pretrained(tmp_path)
        models = Models({"vggt": str(tmp_path)})
        model = models["vggt"]

    def tell(_, inputs, output):
        intrinsics, depth = truth_at(room, *inputs[0].shape[:2:-1])
        views = poses.invert(SHOT.camera_to_world)[None, :, :3] / (1, 1, 1, 7)
        encoding = extri_intri_to_pose_encoding(tensor(views), tensor(intrinsics[None]), depth.shape[1:])
        return replacing(output, pose_enc=encoding, depth=depth[None, ..., None] / 7)

    model.register_forward_hook(tell)
    assert_true_camera(solve_camera(room.video, "vggt", Priors(depth=room.depth), models))


def test_cotracker_is_given_pixels_and_255_levels(tmp_path):
    module = pytest.importorskip("cotracker.predictor")
    torch.save(module.CoTrackerPredictor(checkpoint=None).model.state_dict(), tmp_path / "cotracker.pth")
    model, video = Models({"cotracker": str(tmp_path / "cotracker.pth")})["cotracker"], np.stack([motorcycle()[0]] * 2)
    model.interp_shape, levels = (128, 128), []
    model.register_forward_pre_hook(lambda _, inputs: levels.append(float(inputs[0].max())))
    tracks = cotrack(model, video, queries := np.array([[10.5, 20.5], [200, 100]]), CPU)
    assert tracks.shape == (2, 2, 2) and tracks[0] == pytest.approx(queries, abs=1e-3) and levels == [video.max()]


def test_inception_gives_2048_features_a_frame(tmp_path):
    module = pytest.importorskip("torch_fidelity.feature_extractor_inceptionv3")
    with patch.object(module, "load_state_dict_from_url"), patch.object(torch.nn.Module, "load_state_dict"):
        real = module.FeatureExtractorInceptionV3("inception-v3-compat", ["2048"]).eval()
    torch.save(real.state_dict(), tmp_path / "inception.pth")
    video = motorcycle()[0][None]
    rows = features.inception_features(Models({"inception": str(tmp_path / "inception.pth")})["inception"], video, CPU)
    assert rows.shape == (1, 2048) and rows == pytest.approx(
        real(torch.tensor(video).permute(0, 3, 1, 2))[0].numpy(), rel=1e-3
    )


def test_sam2_follows_each_rectangle(tmp_path):
    from transformers import Sam2VideoConfig, Sam2VideoModel

    side = 128
    config = Sam2VideoConfig(
        image_size=side,
        vision_config={"backbone_feature_sizes": [[side // n] * 2 for n in (4, 8, 16)]},
        prompt_encoder_config={"image_size": side},
        memory_attention_rope_feat_sizes=[side // 16] * 2,
        memory_attention_num_layers=1,
    )
    Sam2VideoModel(config).save_pretrained(tmp_path)
    model, prompts = Models({"sam2": str(tmp_path)})["sam2"], []
    model.prompt_encoder.register_forward_pre_hook(
        lambda _, __, named: prompts.append(named["input_points"]), with_kwargs=True
    )
    masks = follow_masks(model, np.stack([motorcycle()[0]] * 2), np.array([[0, 0, 128, 72], [128, 36, 256, 144]]))
    assert masks.shape == (2, 144, 256) and set(np.unique(masks)) <= {0, 1, 2}
    assert [points.flatten().tolist() for points in prompts[:2]] == [[0, 0, 64, 64], [64, 32, 128, 128]]


def test_weights_that_cannot_be_read_are_named(tmp_path):
    with pytest.raises(MissingModel, match=r"I3D cannot be loaded from .*nothing\.pt"):
        Models({"i3d": str(tmp_path / "nothing.pt")})["i3d"]
    with pytest.raises(MissingModel, match="needs its weights as a file"):
        Models()["inception"]
