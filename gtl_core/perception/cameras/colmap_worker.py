"""Runs COLMAP on FOLDER/images and writes FOLDER/solve.npz: python colmap_worker.py FOLDER [F,CX,CY]

It has a process to itself because pycolmap's libraries clash with others: once it is imported, OpenCV's PNG writer
can abort the process.
"""

import os
import sys
from pathlib import Path
from typing import Any

import numpy as np

FEATURES = 3000  # an image
LEAST_ANGLE = 4.0  # degrees of parallax to start from; COLMAP's 16 suits photographs, not video


def _reconstruct(folder: Path, camera: str, threads: int) -> Any:
    import pycolmap

    database, images = folder / "database.db", folder / "images"
    reader: Any = {"camera_model": "SIMPLE_PINHOLE", "camera_params": camera}
    if (folder / "masks").is_dir():
        reader["mask_path"] = folder / "masks"
    extraction: Any = {"num_threads": threads, "sift": {"max_num_features": FEATURES}}
    matching: Any = {"num_threads": threads}
    mapping: Any = {"num_threads": threads, "random_seed": 0, "min_model_size": 3, "extract_colors": False}
    mapping |= {"ba_refine_focal_length": not camera, "ba_global_frames_ratio": 1.4, "ba_global_points_ratio": 1.4}
    mapping["mapper"] = {"init_min_tri_angle": LEAST_ANGLE, "init_max_forward_motion": 1.0}
    pycolmap.set_random_seed(0)
    pycolmap.extract_features(database, images, [], pycolmap.CameraMode.SINGLE, reader, extraction)
    pycolmap.match_sequential(database, matching)
    models = pycolmap.incremental_mapping(database, images, folder, mapping).values()
    return max(models, key=lambda model: model.num_reg_images(), default=None)


def main(folder: Path, camera: str) -> None:
    model = _reconstruct(folder, camera, int(os.environ.get("OMP_NUM_THREADS") or -1))
    images = [] if model is None else [image for image in model.images.values() if image.has_pose]
    images.sort(key=lambda image: image.name)
    frames = [int(Path(image.name).stem) for image in images]
    sightings = [
        (frame, *point.xy, *model.points3D[point.point3D_id].xyz)
        for frame, image in zip(frames, images, strict=True)
        for point in image.points2D
        if point.has_point3D()
    ]
    np.savez(
        folder / "solve.npz",
        frames=frames,
        world_to_camera=[image.cam_from_world().matrix() for image in images],
        intrinsics=[image.camera.calibration_matrix() for image in images],
        sightings=sightings,
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), "".join(sys.argv[2:]))
