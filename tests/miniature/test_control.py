"""The bundled miniature obeys each control. docs/miniature.md has the same measures on more clips."""

import control_proof as proof
import pytest

from gtl_core.wan import miniature

CLIPS = 32


@pytest.fixture(scope="module")
def sampler():
    return proof.Sampler()


def test_it_is_under_10_mb():
    assert 0 < sum(path.stat().st_size for path in miniature.BUNDLED.iterdir()) < 10**7


@pytest.mark.parametrize("paths", [proof.mixed_paths, proof.curved_paths])
def test_it_follows_the_camera(sampler, paths):
    found = paths(sampler, CLIPS)
    assert found["psnr"] >= found["psnr_shuffled"] + 3.5
    assert found["psnr"] >= found["psnr_frozen"] + 2
    assert found["flow_cosine"] >= 0.7


def test_it_tells_a_zoom_from_a_dolly(sampler):
    assert proof.zoom_or_dolly(sampler, CLIPS)["told_apart"] >= 0.8


def test_it_follows_the_box(sampler):
    found = proof.boxes(sampler, CLIPS)
    assert found["centre_error"] <= found["centre_error_shuffled"] / 2


def test_the_plane_in_focus_is_the_sharper(sampler):
    assert proof.focus(sampler, CLIPS)["asked_plane_sharper"] >= 0.8


def test_known_frames_and_a_warp_bring_it_nearer_the_true_clip(sampler):
    found = proof.guides(sampler, CLIPS // 4)
    assert min(found["leading_frames"], found["kept_warp"]) >= found["photo_alone"] + 1
