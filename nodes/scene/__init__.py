"""A photo or a video, with its depth, becomes a scene."""
