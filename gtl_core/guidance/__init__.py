"""The one path from a scene and a shot to what a model is given.

A `Target` says what will film the shot. `fit` gives the shot that model's size, rate and length, `draw` makes the
`Guide`, and the target's encoder turns that into the model's own input.
"""
