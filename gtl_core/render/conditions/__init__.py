"""The paper's three condition videos: the cube grid, the boxes and the depth of field."""
