"""A photo is prepared once into layers: repaired depth, soft outlines, and what is painted behind them.

All depth here is inverse depth, in 1/m, to which parallax is proportional.
"""
