"""A video's subjects as boxes: people by their torsos (3.3, A.3), anything else by masks and depth."""
