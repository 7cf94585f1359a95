"""A file for each kind of model: a `Guide` goes in, and what that model was trained to be shown comes out."""
