"""A video's camera. Every solver gives a `Solve`; `solvers.py` lists them."""
