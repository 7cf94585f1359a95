"""Time-to-Move: steering a video model by holding a noised copy of the warp through its first steps.

The method is that of github.com/time-to-move/TTM. It needs no training, only a model that samples by flow matching,
where a latent at the noise level σ is (1 − σ)·clean + σ·noise.
"""
