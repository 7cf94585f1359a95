"""The figures in docs/labelling.md. For one part: PYTHONPATH=tests python tests/benchmarks/labelling.py PART

kinect      7-Scenes with its sensor's depth, at three clip lengths
network     the same with ZoeDepth's depth
length      how a solve's time grows with the clip
still       OpenCV's box.mp4 and cup.mp4, from Debian's opencv-doc
known       ray-cast clips of known truth: how many are kept, and how many are wrong yet confident
calibrate   fits the confidence's weights, on other clips than those
people      torso boxes; it needs the extra `people`
"""

import gzip
import shutil
import sys
import time
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from kinect_poses import colour_poses
from known_clips import KINDS, known_clip, rough_clip
from measuring import SAMPLES
from scipy.optimize import minimize
from scipy.spatial.transform import Rotation

from gtl_core import InputError, metrics
from gtl_core.formats.footage import Footage
from gtl_core.geometry import poses
from gtl_core.metrics.camera import reach
from gtl_core.perception import progress
from gtl_core.perception.cameras import confidence
from gtl_core.perception.cameras.selection import select
from gtl_core.perception.cameras.solve import MIN_CONFIDENCE
from gtl_core.perception.cameras.solvers import solve_camera
from gtl_core.perception.cameras.tracked import Priors, gather_evidence
from gtl_core.perception.models import Models
from gtl_training.cli import main as gtl
from gtl_training.clips import find_clips

OPENCV_CLIPS = Path("/usr/share/doc/opencv-doc/opencv4/html")
KITCHEN, LENGTHS = SAMPLES / "clips" / "7scenes", (9, 17, 41)
ZOEDEPTH = "--depth-model=Intel/zoedepth-nyu-kitti"
CALIBRATION_SEED, REPORTED_SEED = 3, 7
# How many rounds through KINDS each kind takes part in. Those that go wrong most have most clips, and each weighs less.
CALIBRATION_ROUNDS = {"tripod": 20, "pan": 80, "long-lens pan": 80, "zoom": 80, "travel": 150}
RIDGE = 6e-4


def labelled(source, out, *options):
    start = time.process_time()
    assert gtl(["label", str(source), "--out", str(out), *options]) == 0
    return find_clips(out), time.process_time() - start


def misses(path, true):
    """Degrees; centimetres as it is, and after one scale; and how many times too large it is."""
    ours, theirs = path[:, :3, 3], poses.relative_to_first(true)[:, :3, 3]
    scale = (ours * theirs).sum() / max((ours**2).sum(), 1e-12)
    plain, scaled = (100 * np.linalg.norm(factor * ours - theirs, axis=1).mean() for factor in (1, scale))
    return f"{metrics.camera_rotation_error(path, true):.1f}°, {plain:.1f} cm, {scaled:.1f} cm scaled, x{1 / scale:.2f}"


def seven_scenes(source, out, *options):
    published = np.stack([np.loadtxt(path) for path in sorted(KITCHEN.glob("*.pose.txt"))])
    own = colour_poses(KITCHEN)
    for frames in LENGTHS:
        for clip in labelled(source, out / str(frames), "--source-fps=5", f"--frames={frames}", *options)[0]:
            shot, span = clip.shot(), slice(first := int(clip.folder.name), first + frames)
            print(
                f"{frames} from {first}: {shot.focal_length[0]:.0f} mm, confidence {clip.info().confidence:.2f}. "
                f"Published: {misses(shot.camera_to_world, published[span])}. "
                f"PnP: {misses(shot.camera_to_world, own[span])}. "
                f"The two differ by {metrics.camera_rotation_error(published[span], own[span]):.1f}°",
                flush=True,
            )


def kinect(out):
    seven_scenes(KITCHEN, out)


def network(out):
    shutil.copytree(KITCHEN, out / "kitchen", ignore=shutil.ignore_patterns("*.depth.png"))
    seven_scenes(out / "kitchen", out, ZOEDEPTH)


def length(out):
    """The kitchen, there and back again and again, so that the camera always travels."""
    pictures = [moment.picture() for moment in Footage(KITCHEN, 5).moments()]
    for frames in (41, 410):
        video, moments = list(islice(cycle(pictures + pictures[-2:0:-1]), frames)), {0: time.process_time()}
        with progress.watched_by(
            lambda share, moments=moments: moments.setdefault(int(100 * share), time.process_time())
        ):
            solve = solve_camera(video, "tracks", Priors(), Models())
        times = [*moments.values(), time.process_time()]
        still = f"the bar stands still for {np.diff(times).max():.1f} s at most"
        print(f"{frames} frames: {times[-1] - times[0]:.1f} CPU-seconds, {still}, confidence {solve.confidence:.2f}")


def still(out):
    for name in ("box", "cup"):
        (out / f"{name}.mp4").write_bytes(gzip.decompress((OPENCV_CLIPS / f"{name}.mp4.gz").read_bytes()))
        for clip in labelled(out / f"{name}.mp4", out / name, ZOEDEPTH)[0]:
            path = clip.shot().camera_to_world
            turn = np.degrees(Rotation.from_matrix(path[:, :3, :3].copy()).magnitude().max())
            facts = f"turns at most {turn:.2f}°, moves {reach(path):.2f} m, confidence {clip.info().confidence:.2f}"
            print(f"{name} from {int(clip.folder.name)}: {facts}", flush=True)


def is_wrong(path, focals, metric, clip, frames):
    """A path without metres is compared by its shape, or, if the true camera hardly travels, as it is given."""
    true, true_focals = clip.shot.camera_to_world[frames], clip.shot.intrinsics[frames, 0, 0]
    translation = (metrics.camera_translation_error if metric else metrics.path_shape_error)(path, true)
    zoom = 100 * np.abs(focals / focals[0] / (true_focals / true_focals[0]) - 1).mean()
    return (
        metrics.camera_rotation_error(path, true) > confidence.WRONG_ROTATION
        or translation > confidence.WRONG_TRANSLATION
        or zoom > confidence.WRONG_ZOOM
    )


def known(count=120):
    rows = []
    for index in range(count):
        clip = rough_clip(REPORTED_SEED, index)
        try:
            solve = solve_camera(clip.video, "geometric", Priors(clip.intrinsics, clip.depth, clip.moving), Models())
        except InputError:  # a clip that is refused counts as wrong, and as not kept
            rows.append((clip.kind, 0.0, True))
            continue
        metric = solve.metric and not (clip.estimated and reach(solve.camera_to_world))  # a network's scale is its own
        cameras = (solve if metric else solve.at_distance(clip.distance)).camera_to_world
        rows.append((clip.kind, solve.confidence, is_wrong(cameras, solve.lenses[:, 0, 0], metric, clip, ...)))
    kinds, chances, wrong = map(np.array, zip(*rows, strict=True))
    kept = chances >= MIN_CONFIDENCE
    for name, among in {"all": np.ones(count, bool), **{kind: kinds == kind for kind in KINDS}}.items():
        counts = (among.sum(), kept[among].sum(), wrong[among].sum(), (wrong & kept)[among].sum())
        print("{}: {} clips, {} kept, {} wrong, {} wrong yet confident".format(name, *counts))
    for low, high in ((0, 0.5), (0.5, MIN_CONFIDENCE), (MIN_CONFIDENCE, 0.95), (0.95, 1.01)):
        among = (low <= chances) & (chances < high)
        print(f"confidence from {low}: {(~wrong[among]).sum()} of {among.sum()} right")


def calibration_row(clip):
    lens_known = clip.intrinsics is not None
    evidence = gather_evidence(clip.video, Priors(clip.intrinsics, clip.depth, clip.moving))
    selection = select(evidence, lens_known, expect_travel=False)
    if confidence.disqualification(selection.chosen, lens_known):
        return None
    bundle, metric = selection.chosen.bundle, evidence.has_depth or not selection.chosen.model.travel
    wrong = is_wrong(bundle.cameras, bundle.focals, metric, clip, evidence.keys)
    return (1, *confidence.risks(selection, lens_known)), wrong, 1 / CALIBRATION_ROUNDS[clip.kind]


def calibrate():
    """A disqualified camera is left out, since the weights never judge it."""
    rounds = range(max(CALIBRATION_ROUNDS.values()))
    indices = [
        number * len(KINDS) + place
        for number in rounds
        for place, kind in enumerate(KINDS)
        if number < CALIBRATION_ROUNDS[kind]
    ]
    rows = [row for index in indices if (row := calibration_row(known_clip(CALIBRATION_SEED, index)))]
    features, wrong, weights = map(np.array, zip(*rows, strict=True))

    def loss(coefficients):
        odds = features @ coefficients
        return weights @ (np.logaddexp(0, odds) - wrong * odds) + RIDGE * (coefficients[1:] ** 2).sum()

    print("BIAS, then WEIGHTS:", minimize(loss, np.zeros(features.shape[1])).x.round(2))


def people(out):
    clips, seconds = labelled(SAMPLES / "clips" / "juggle.mp4", out / "people", "--people")
    for clip in clips:
        [box] = clip.shot().objects
        seen = poses.invert(clip.shot().camera_to_world) @ box.object_to_world
        turns = Rotation.from_matrix(seen[:, :3, :3])
        turn = np.degrees((turns[1:] * turns[:-1].inv()).magnitude()).max()
        step = np.linalg.norm(np.diff(seen[:, :3, 3], axis=0), axis=1).max()
        print(
            f"{clip.folder.name}: {box.size.round(2)} m in {box.present.sum()} of {len(seen)} frames; at most "
            f"{turn:.1f}° and {100 * step:.1f} cm between frames; {seconds / len(clips):.0f} s"
        )


def in_a_new_folder(part):
    with TemporaryDirectory() as out:
        part(Path(out))


def run():
    if SAMPLES.is_dir():
        for part in (kinect, network, length):
            in_a_new_folder(part)
    if (OPENCV_CLIPS / "box.mp4.gz").exists():
        in_a_new_folder(still)
    known()


if __name__ == "__main__":
    parts = {part.__name__: partial(in_a_new_folder, part) for part in (kinect, network, length, still, people)}
    (parts | {"known": known, "calibrate": calibrate})[sys.argv[1]]()
