"""Labelled clips as pairs of a video and its reference, for other people's LoRA trainers."""
