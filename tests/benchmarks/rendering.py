"""Each renderer against its baseline, at 832x480x81, and the editor's previews."""

from dataclasses import replace
from functools import partial
from statistics import median

import baselines
import numpy as np
from filmed import motorcycle
from measuring import DEVICE, ON_GPU, in_turns, row, seconds
from shots import directed, psnr
from staging import SIZE, orbit, rack_focus, street

import gtl_core
from gtl_core import Scene, moves
from gtl_core.editor.viewfinder import PREVIZ, Viewfinder
from gtl_core.render.conditions.streams import STREAMS


def conditions():
    shot = street()
    walker = replace(shot, objects=shot.objects[:1])
    strong = replace(walker, bokeh_strength=walker.bokeh_strength * 16 / walker.bokeh_strength.max() / (1 / 4 - 1 / 25))
    for name, ours, baseline, which in (
        ("cube grid", gtl_core.render_camera_grid, partial(gtl_core.render_camera_grid, backend="pyrender"), shot),
        ("boxes", gtl_core.render_object_boxes, baselines.pyrender_boxes, shot),
        ("depth of field, to 7 px", gtl_core.render_depth_of_field, baselines.filtered_board, walker),
        ("depth of field, to 16 px", gtl_core.render_depth_of_field, baselines.filtered_board, strong),
    ):
        compare(name, *in_turns(partial(ours, which), partial(baseline, which), rounds=9))


def compare(name, ours, baseline, remark=""):
    row(name, ours, baseline, f"{baseline / ours:.1f}x", remark)


def bokeh(device):
    photo, depth = motorcycle((832, 480))
    shot = rack_focus(depth)
    video, results = np.stack([photo] * 81), []
    baselines.scattered(video[:1], depth, shot.resampled(1))  # compiles it
    baseline = seconds(lambda: results.append(baselines.scattered(video, depth, shot)))
    (ours,) = in_turns(lambda: results.append(gtl_core.apply_bokeh(video, depth, shot, device=device)))
    compare(
        f"bokeh on {device}", ours, baseline, f"{min(map(psnr, results[0], results[-1])):.1f} dB in the worst frame"
    )


def reprojection():
    photo, depth = motorcycle((832, 480))
    jobs = gtl_core.reproject, baselines.sorted_and_splatted
    zoom = directed(moves.Zoom(focal_length=50), **SIZE | {"frames": 2})
    cracks = " against ".join(f"{job(photo, depth, zoom)[1][1].mean():.1%}" for job in jobs)
    times = in_turns(*(partial(job, photo, depth, orbit()) for job in jobs))
    compare("reprojection", *times, f"holes after a zoom: {cracks}")


def previews():
    """The editor asks for 416 px while a person drags, and for 832 px once they stop."""
    shot, scene = street(), Scene(*motorcycle((832, 480)))
    shot = replace(shot, objects=shot.objects[:1])
    views = [(view, shot) for view in (*STREAMS, PREVIZ)] + [(PREVIZ, replace(shot, bokeh_strength=None))]
    for view, which in views:
        finders = (Viewfinder(which, scene, side) for side in (416, 832))
        times = (median(seconds(partial(finder.picture, view, n)) for n in range(0, 81, 4)) for finder in finders)
        row(f"{view}{', with focus' * which.has_bokeh}", *(f"{1000 * time:.0f} ms" for time in times))


def run():
    row("work", "ours (s)", "baseline (s)", "speed-up", "")
    row("floor: a float video written once", *in_turns(lambda: np.ones((81, 480, 832, 3), np.float32)))
    if not ON_GPU:  # rented GPUs seldom have OpenGL
        conditions()
    bokeh(DEVICE)
    reprojection()
    row("editor preview", "416 px", "832 px")
    previews()
