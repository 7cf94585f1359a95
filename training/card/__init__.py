"""The model card of a finished run. It is built from fixed words and numbers, never from a person's own text."""
