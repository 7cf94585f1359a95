"""Each feature through each of its doors, at 832x480x81 and at ten times that length, beside a floor or a peer.

FEATURES names some of them, with commas between, and LENGTHS other lengths.
"""

import os
import re
import subprocess
import zlib
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import baselines
import cv2
import numpy as np
from comfy_server import PACK_NAME, find_comfyui, node, running
from door_inputs import HEIGHT, USUAL, WIDTH, Inputs
from gtl_command import MODULE
from measuring import resident_memory, row, seconds

import gtl_core
from gtl_core import Scene
from gtl_core.direction.clips import clip_scene
from gtl_core.formats.compositing import export_passes
from gtl_core.formats.footage import Footage
from gtl_core.formats.reel import Reel
from gtl_core.formats.video import read_video, video_frames, write_video
from gtl_core.perception.cameras.tracked import Priors
from gtl_core.perception.reference import reference_camera
from gtl_core.render.lens.discs import disc
from gtl_core.render.take import Take
from gtl_core.scoring.score import score_camera

# Each feature gives a call, nodes, a command's arguments, and its floor. It has None for a door that it lacks.


def _resampled(given):
    places = np.dstack(np.meshgrid(np.arange(WIDTH) * 0.99, np.arange(HEIGHT) * 0.99)).astype(np.float32)
    return "one cubic resampling a frame", lambda: [cv2.remap(f, places, None, cv2.INTER_CUBIC) for f in given.video]


def _tracked(given):
    def track():
        greys = (cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY) for frame in read_video(given.clip))
        for one, other in pairwise(greys):
            cv2.calcOpticalFlowPyrLK(one, other, cv2.goodFeaturesToTrack(one, 500, 0.01, 8), None)

    return "decoding, and tracking 500 corners", track


def take(given):
    return (
        lambda: gtl_core.render_take(Scene(given.photo, given.depth), given.arc),
        [node("GTLRenderTake", scene=given.scene_node(), shot=given.shot(given.arc))],
        ["render", given.file(given.arc), *given.photo_flags(), "--only", "take"],
        _resampled(given),
    )


def guide(given):
    return (
        partial(gtl_core.reproject, given.photo, given.depth, given.arc),
        [node("GTLReproject", scene=given.scene_node(), shot=given.shot(given.arc))],
        ["render", given.file(given.arc), *given.photo_flags(), "--only", "previz"],
        _resampled(given),
    )


def conditions(given):
    ours = gtl_core.render_camera_grid, gtl_core.render_object_boxes, gtl_core.render_depth_of_field
    theirs = partial(ours[0], backend="pyrender"), baselines.pyrender_boxes, baselines.filtered_board
    return (
        lambda: [draw(given.street) for draw in ours],
        [node(kind, shot=given.shot(given.street)) for kind in ("GTLCameraGrid", "GTLObjectBoxes", "GTLDepthOfField")],
        ["render", given.file(given.street)],
        ("pyrender, and a board with no boxes", lambda: [draw(given.street) for draw in theirs]),
    )


def bokeh(given):
    video, depth = np.broadcast_to(given.photo, given.video.shape), given.depth_node(given.depth[None])
    return (
        partial(gtl_core.apply_bokeh, video, given.depth, given.rack),
        [node("GTLApplyBokeh", images=given.comfy.image(given.photo), shot=given.shot(given.rack), depth=depth)],
        ["render", given.file(given.rack), *given.photo_flags(), "--only", "take"],
        ("one disc for a whole frame", lambda: [cv2.filter2D(frame, -1, disc(16)) for frame in video]),
    )


def passes(given):
    return (
        lambda: export_passes(Scene(given.photo, given.depth), given.arc, given.out().with_suffix(".zip")),
        [node("GTLExportPasses", scene=given.scene_node(), shot=given.shot(given.arc))],
        ["render", given.file(given.arc), *given.photo_flags(), "--only", "previz", "--passes"],
        (
            "zlib on a picture and its depth",
            lambda: [len(zlib.compress(f.tobytes() + given.depth.tobytes(), 1)) for f in given.video],
        ),
    )


def stabilise(given):
    def call():
        scene, _ = clip_scene(Reel.open(Footage(given.clip)))
        shot = gtl_core.direct(scene, "stabilise")
        write_video(Take(scene, shot), given.out().with_suffix(".mp4"), shot.fps)

    director = node("GTLDirector", source=given.clip_node(), move="stabilise")
    return (
        call,
        [node("GTLRenderTake", scene=director, shot=director[1])[2]],
        ["film", given.clip, "--move", "stabilise"],
        ("decoding and encoding", lambda: write_video(video_frames(given.clip), given.out().with_suffix(".mp4"), 16)),
    )


def reshoot(given):
    depth, source = given.depth_node(given.depths), given.shot(given.source)
    scene = node("GTLSceneFromVideo", video=given.clip_node(), depth=depth, source=source)
    return (
        lambda: gtl_core.reshoot(read_video(given.clip), given.depths, given.source, given.again),
        [node("GTLReproject", scene=scene, shot=given.shot(given.again))],
        ["render", given.file(given.again), *given.clip_flags(), "--only", "previz"],
        _resampled(given),
    )


def solve(given):
    return (
        lambda: reference_camera(read_video(given.clip), Priors(), da3=None, distance=3),
        [node("GTLShotFromVideo", video=given.clip_node())],
        None,
        _tracked(given),
    )


def score(given):
    return (
        lambda: score_camera(read_video(given.clip), given.source),
        [node("GTLScoreShot", video=given.clip_node(), shot=given.shot(given.source))],
        ["eval", given.clip, given.file(given.source)],
        _tracked(given),
    )


def label(given):
    return None, None, ["label", given.clip], _tracked(given)


FEATURES = {
    job.__name__: job for job in (take, guide, conditions, bokeh, passes, stabilise, reshoot, solve, score, label)
}


def _measured(job, pid, is_whole=False):
    with resident_memory(pid) as sizes:
        time = seconds(job)
    return f"{time:.3g} s, {(max(sizes) - (0 if is_whole else sizes[0])) / 1024:.1f} GB"


def _touch(size):
    """A virtual machine may take a second a gigabyte to hand over memory that has lain unused."""
    np.ones(size, np.uint8)


def _by_nodes(nodes, comfy):
    ends = (each if each.kind == "GTLExportPasses" else node("ProbeDiscard", value=each) for each in nodes)
    return _measured(partial(comfy.run, *ends), comfy.pid)


def _by_command(arguments):
    with subprocess.Popen([*MODULE, *map(str, arguments)], stdout=subprocess.DEVNULL) as process:
        result = _measured(process.wait, process.pid, is_whole=True)
    assert process.returncode == 0
    return result


def run():
    names = os.environ.get("FEATURES", ",".join(FEATURES)).split(",")
    lengths = map(int, os.environ.get("LENGTHS", f"{USUAL},{10 * USUAL}").split(","))
    with TemporaryDirectory() as base, running(find_comfyui(), Path(base), "--cache-none") as comfy:
        log = (comfy.base / "comfyui.log").read_text(errors="replace")
        row("the pack's first import", re.search(rf"([\d.]+ seconds): .*{re.escape(PACK_NAME)}", log)[1])
        row("gtl --help", seconds(partial(subprocess.run, [*MODULE, "--help"], capture_output=True, check=True)))
        row("feature", "frames", "Python", "node", "command", "floor", "")
        for frames in lengths:
            given = Inputs(frames, comfy)
            for name in names:
                given.photo[0, 0] += 1  # so that nothing finds its layers prepared
                call, nodes, arguments, (floor_name, floor) = FEATURES[name](given)
                times = []
                for door in (
                    call and partial(_measured, call, os.getpid()),
                    nodes and partial(_by_nodes, nodes, comfy),
                ):
                    _touch(WIDTH * HEIGHT * frames * 16)
                    times.append(door() if door else "")
                by_command = arguments and _by_command([*arguments, "--out", given.out()])
                row(name, frames, *times, by_command or "", seconds(floor), floor_name)


if __name__ == "__main__":
    run()
