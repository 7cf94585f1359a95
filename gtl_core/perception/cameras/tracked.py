"""A camera from tracked points alone: the simplest kind of move that accounts for them."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from scipy.spatial.transform import Rotation

from ...errors import InputError
from ...geometry import lens
from ..tracks import track_corners
from .bundle import Bundle, Freedom
from .reconstruction import Evidence, reconstruct
from .solve import Solve

TURN, ZOOM = Freedom(), Freedom(zoom=True)
TRAVEL, TRAVEL_AND_ZOOM = Freedom(travel=True), Freedom(travel=True, zoom=True)
MARGIN = 0.15  # a freer move must explain this much more of the tracks to be believed
CLOSELY = 0.5  # working px
SOUND = 0.7  # travel and zoom together can mimic much, so they must explain this share to be believed
POOR = 0.25  # a solve that explains less is reported as doubtful
LEAST_ZOOM = 0.015  # a smaller change of focal length is noise
FLAT = 1.15  # the ratio of far to near in a scene without relief
SMALL = 128  # px
LENS_TURN = 4.0  # degrees; a smaller turn cannot tell one focal length from another
PLAUSIBLE_LENS = (10.0, 300.0)  # mm on full frame


def _fit(evidence: Evidence, freedom: Freedom, lens_known: bool) -> tuple[Bundle, bool]:
    """The bundle, and whether its lens is more than a guess."""
    if lens_known:
        return reconstruct(evidence, freedom), True
    bundle = reconstruct(evidence, freedom._replace(lens=True))
    rotations = Rotation.from_matrix(bundle.cameras[:, :3, :3])
    swing = np.degrees(np.hypot(*rotations.as_rotvec()[:, :2].T)).max()  # a roll says nothing of the lens
    millimetres = lens.DEFAULT_FOCAL_LENGTH * bundle.focals[0] / evidence.focals[0]
    if swing > LENS_TURN and PLAUSIBLE_LENS[0] < millimetres < PLAUSIBLE_LENS[1]:
        return bundle, True
    return reconstruct(evidence, freedom), False


def _moves(evidence: Evidence, expect_travel: bool) -> list[Freedom]:
    """Simplest first."""
    if not (expect_travel and evidence.has_depth):
        return [TURN, ZOOM, TRAVEL, TRAVEL_AND_ZOOM]
    # With depth, travel too slight to be told from a turn can be measured. Only a flat scene confuses it with a zoom.
    far, near = np.percentile(evidence.seen.measured[evidence.seen.frame == 0, 2], (10, 90))
    return [TRAVEL, ZOOM, TRAVEL_AND_ZOOM] if near < FLAT * far else [ZOOM, TRAVEL, TRAVEL_AND_ZOOM]


def _simplest(evidence: Evidence, moves: Iterable[Freedom], lens_known: bool) -> tuple[Freedom, Bundle, bool, float]:
    fits = []
    for freedom in moves:
        bundle, has_lens = _fit(evidence, freedom, lens_known)
        share, zoom = evidence.explained(bundle), np.ptp(np.log(bundle.focals / evidence.focals))
        if (freedom.zoom and zoom < LEAST_ZOOM) or (freedom == TRAVEL_AND_ZOOM and share < SOUND):
            continue
        # A turn mimics a short move past a distant scene to a pixel or so. Sharp footage can tell them apart.
        fits.append(((share + evidence.explained(bundle, CLOSELY)) / 2, (freedom, bundle, has_lens, share)))
        if fits[-1][0] >= 1 - MARGIN:
            break
    best = max(merit for merit, _ in fits)
    return next(fit for merit, fit in fits if merit >= best * (1 - MARGIN))


def solve_tracked(
    video: Iterable[np.ndarray],
    size: tuple[int, int],
    intrinsics: np.ndarray | None = None,
    depth: np.ndarray | None = None,
    moving: np.ndarray | None = None,
    expect_travel: bool = False,
) -> Solve:
    """`intrinsics` is the lens if known, `depth` (D, h, w) the metres of the first D frames, `moving` (T, H, W) bool.

    Depth guides the solve, and `in_metres` then sets its scale as for every other route.
    Closing on a flat wall looks the same as a zoom, and is taken for one unless there is depth and `expect_travel`.
    """
    tracks = track_corners(video, None if moving is None else ~moving)
    if len(tracks) < 2:
        raise InputError(f"The video has {len(tracks)} frame. A camera's move needs 2 or more.")
    guess = lens.from_focal_length(lens.DEFAULT_FOCAL_LENGTH * max(size) / size[0], *size)
    lenses = np.broadcast_to(guess if intrinsics is None else intrinsics, (len(tracks), 3, 3))
    evidence = Evidence.of(tracks, size, lenses, depth)
    freedom, bundle, has_lens, share = _simplest(evidence, _moves(evidence, expect_travel), intrinsics is not None)
    method = "tracked points" if freedom.travel else "rotation and zoom"
    solve = Solve(method, size, bundle.cameras, evidence.lenses(bundle), metric=not freedom.travel)
    caveats = {
        "There is no parallax, so the camera is taken to stay in one place.": not freedom.travel,
        "A move towards a flat scene would look the same; only depth can tell it from this zoom.": (
            freedom == ZOOM and expect_travel and not evidence.has_depth
        ),
        "The camera both travels and zooms. Without depth, how much of each is doubtful.": (
            freedom == TRAVEL_AND_ZOOM and not evidence.has_depth
        ),
        f"The move does not reveal the lens; assumed {lens.DEFAULT_FOCAL_LENGTH:g} mm.": not has_lens,
        f"At {size[0]}x{size[1]} points cannot be followed closely, so the camera is rough.": max(size) < SMALL,
        f"Only {share:.0%} of the tracked points fit one rigid scene, so the camera is doubtful.": share < POOR,
    }
    seen = evidence.structure(bundle) if freedom.travel else ()
    return replace(solve, seen=seen, notes=tuple(note for note, applies in caveats.items() if applies))


def with_structure(solve: Solve, video: np.ndarray) -> Solve:
    """A known camera with the points that it sees, so that depth can give it metres."""
    evidence = Evidence.of(track_corners(video), solve.size, solve.lenses, None)
    seen = replace(evidence.seen, depth_weight=np.zeros_like(evidence.seen.depth_weight))  # the units are unknown
    bundle = Bundle.seeded(solve.camera_to_world, evidence.focals, seen, evidence.count)
    return replace(solve, seen=evidence.structure(bundle))
