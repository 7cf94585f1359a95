"""Steering moves the camera of the miniature's backbone, which has no adapter. docs/models.md has more clips."""

import steering_proof as proof


def test_steered_takes_follow_the_true_flow_and_others_do_not():
    found = proof.measure(proof.Backbone(), 32)
    assert found["steered"] >= 0.6
    assert abs(found["unsteered"]) < 0.2
    assert abs(found["steered_by_another_shot"]) < 0.2
