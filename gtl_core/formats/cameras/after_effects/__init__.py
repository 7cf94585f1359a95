"""After Effects: keyframe text in, and a script out. Its axes are ours, in pixels from the composition's corner."""
