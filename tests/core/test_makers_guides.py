"""Guides against their makers' own code. Set GTL_MAKERS to a folder of their checkouts; add -s to see the figures."""

import ast
import os
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from filmed import motorcycle, moved
from guides import shown
from shots import directed, on_screen, psnr, subject

from gtl_core import Scene, moves
from gtl_core.guidance.encode.point_cloud import MAGENTA
from gtl_core.guidance.encode.rays import cameractrl_poses
from gtl_core.render.conditions.rays import plucker_rays

SIZE = (736, 480)


def makers_names(file):
    """What one of their files defines, without the imports that its other functions need and we lack."""
    path = Path(os.environ.get("GTL_MAKERS", "")) / file
    if "GTL_MAKERS" not in os.environ or not path.is_file():
        pytest.skip(f"GTL_MAKERS does not name a folder that holds {file}")
    names = {"__file__": str(path), "__name__": path.stem, "__package__": ""}
    for statement in ast.parse(path.read_text(encoding="utf-8")).body:
        with suppress(ImportError):
            exec(compile(ast.Module([statement], []), path, "exec"), names)
    return names


@pytest.mark.parametrize("degrees", [15, 30, 45])
def test_crossviews_warp(degrees):
    warp_frame = makers_names("ComfyUI-CrossViewWarp/crossview_warp_node.py")["_warp_frame"]
    photo, depth = motorcycle(SIZE)
    shot = moved(moves.Orbit(degrees=degrees, distance=2.4), frames=2, size=SIZE, focal_length=48)
    ours = shown("LTX-2.3 CrossView-Warp", Scene(photo, depth), shot).video[1]
    theirs = warp_frame(photo, depth, *shot.camera_to_world, shot.intrinsics[0, 0, 0], 2, SIZE[0] / 2, SIZE[1] / 2)

    our_holes, their_holes = ((picture == MAGENTA).all(axis=-1) for picture in (ours, theirs))
    agreement, both = (our_holes == their_holes).mean(), ~our_holes & ~their_holes
    print(f"holes {their_holes.mean():.1%}, agreement {agreement:.2%}, {psnr(ours[both], theirs[both]):.1f} dB")
    assert their_holes.mean() > 0.1 and agreement >= 0.996
    assert np.median(np.abs(ours[both].astype(int) - theirs[both])) == 0


def test_vaces_box_layout():
    annotator = makers_names("VACE/vace/annotators/layout.py")["LayoutBboxAnnotator"]({})
    shot = directed(subjects=[subject(position=(0, 0, 4.5), size=(1.01, 1.01, 1))], focal_length=36)
    corners = np.floor([on_screen(shot, (side, side, 4))[0] for side in (-0.505, 0.505)]).ravel()
    (theirs,) = annotator.forward([corners, corners], frame_size=(shot.height, shot.width), num_frames=1)
    ours = shown("Wan 2.1 VACE: box layout", Scene(*motorcycle(shot.size)), shot).video[1]
    assert np.array_equal(ours, theirs)


@pytest.mark.parametrize("size", [(208, 120), (120, 208), (240, 96)])
def test_fun_cameras_rays(size):
    process_poses = makers_names("VideoX-Fun/videox_fun/data/utils.py")["process_pose_params"]
    shot = moved(moves.Orbit(degrees=25), moves.Zoom(focal_length=50), frames=5, size=size)
    theirs = process_poses(cameractrl_poses(shot), *size).numpy()
    ours = np.moveaxis(list(plucker_rays(shot)), 1, -1)
    print(f"largest difference {np.abs(ours - theirs).max():.1e}")
    assert np.abs(ours - theirs).max() < 1e-6
