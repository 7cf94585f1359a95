"""A scene and a shot become what a model is shown."""
