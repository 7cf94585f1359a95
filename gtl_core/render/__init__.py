"""A Shot becomes video: the paper's three conditions, the lens effects, and a photo's reprojection.

Videos are uint8 RGB arrays (T, H, W, 3). Each `render_*` has a `*_frames` twin that yields one frame at a time.
"""
