"""The measures of Appendix B, as functions of arrays."""

from .camera import camera_rotation_error, camera_translation_error, path_shape_error
from .frechet import Moments, frechet_distance
from .subjects import box_errors, mean_iou, trajectory_error

__all__ = [
    "Moments",
    "box_errors",
    "camera_rotation_error",
    "camera_translation_error",
    "frechet_distance",
    "mean_iou",
    "path_shape_error",
    "trajectory_error",
]
