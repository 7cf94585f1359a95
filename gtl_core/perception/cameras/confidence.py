"""The chance that a solved camera is right."""

MIN_CONFIDENCE = 0.75  # a camera below this is doubtful
