"""Poses, lenses and boxes. OpenCV axes (x right, y down, z forward), camera-to-world, metres."""
