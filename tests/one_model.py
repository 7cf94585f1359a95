"""Sampling with one transformer, from tensors."""

from contextlib import nullcontext

from gtl_training.model.sampling import Phase, denoise, guided_velocity


def sample(model, noise, context, text, negative_text, settings):
    velocity = guided_velocity(model, context, text, negative_text, settings)
    return denoise([Phase(0, nullcontext(velocity))], noise, settings)
