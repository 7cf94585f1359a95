"""A photo in metres: its depth, its lens, and the things picked out of it."""
