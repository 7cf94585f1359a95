"""Finished takes, lens effects, passes and scores."""
