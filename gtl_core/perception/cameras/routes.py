from .solvers import SOLVERS as ROUTES
from .solvers import measured, solve_camera

__all__ = ["ROUTES", "measured", "solve_camera"]
