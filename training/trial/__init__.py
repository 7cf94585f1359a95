"""A trial of the shipped templates on real weights, in a ComfyUI that a person has running."""
