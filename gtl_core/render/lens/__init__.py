"""What a lens and shutter do to a picture: bokeh, zoom and motion blur."""
