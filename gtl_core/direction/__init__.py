"""Named moves, sized by what they do to the picture."""
