"""A video's camera. Every route gives a `Solve`; `routes.py` lists them."""
