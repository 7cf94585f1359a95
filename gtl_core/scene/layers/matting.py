"""How much of each pixel around an outline is the near thing, by the picture's colours.

A pixel is a mix, I = a F + (1 - a) B, of a colour from the near side and one from the far side. Each pair of samples
from the two sides gives an a, and counts by how well it explains the pixel and how well that a suits the pixel's place.
Where the two sides look alike, the depth's own outline stands.

Where three depths meet, the middle one is the near side of one outline and the far side of another. The alpha jumps at
the seam between those two parts of it, and yet nothing ends there.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, cg

from ...host import cancellable
from .maps import grown, nearest_in, square, touching
from .outlines import Outlines

# Where samples are taken: across the outline and along it, in widths of the doubtful band on that side.
NEAR_SAMPLES = ((0.6, 0), (1, 0), (1, -1.2), (1, 1.2), (1.6, 0), (1.3, -2.5), (1.3, 2.5))
FAR_SAMPLES = ((0.5, 0), (1, 0), (1, -0.6), (1, 0.6), (1.4, 0), (0.7, -1.2), (0.7, 1.2))
NOISE = 8.0  # grey levels by which a mix may miss its pixel
ALIKE = 14.0  # grey levels between two colours that tell nothing apart
SURE = 4.5  # log odds of each side at the band's rim
MIXED = 5.0  # log odds against a half-and-half pixel, which would otherwise explain too much
DOUBTFUL_SAMPLE = 1.5  # log odds against a sample from within the band
NEAR_STRANGER, FAR_STRANGER = 0.006, 0.015  # against a pair that fits: the weight of a colour that no sample has
CLEAR = 0.08  # an alpha this close to 0 or 1 is that
GRAIN = 1.0  # grey levels of noise, which an alpha does not follow
HELD, ROUNDS = 0.25, 20  # what the samples' alpha counts for against the windows', and the solver's steps
UNDECIDED = 0.01  # the variance at which it counts half, so that the picture's edges decide where samples disagree
SLIGHT = 5  # steps of depth
SLIVER = 0.006  # of the longer side
SEAM = 7.5  # px; within five pixels, the distance from an outline changes by more than this only across a seam
MATTE_REACH = 0.03  # of the longer side: how far from the depth's outline a matte is followed
PIXELS_AT_ONCE = 2048


def _samples(
    picture: np.ndarray, inverse: np.ndarray, outlines: Outlines, places: tuple[tuple[float, float], ...], width: float
) -> tuple[np.ndarray, np.ndarray]:
    """(3, K, N) colours beside each point of the outlines, and the (K, N) log odds against each."""
    colors = np.stack([outlines.beside(picture, across * width, along * width).T for across, along in places], axis=1)
    depths = np.stack([outlines.beside(inverse, across * width, along * width) for across, along in places])
    nearness = (depths - outlines.far) / (outlines.near - outlines.far)
    wrong_side = np.clip(0.75 - nearness if width > 0 else nearness - 0.25, 0, 0.5)
    doubts = 60 * wrong_side + DOUBTFUL_SAMPLE * (np.array(places)[:, :1] < 1)
    return colors.astype(np.float32), doubts.astype(np.float32)


def _mixes(colors: np.ndarray, odds: np.ndarray, near: np.ndarray, far: np.ndarray, doubts: np.ndarray) -> np.ndarray:
    """(2, M) alphas and their variances, of (3, M) colours. Samples are (3, K, M), and pairs' doubts (K, K, M)."""
    apart, from_far = near[:, :, None] - far[:, None], (colors[:, None] - far)[:, None]
    length, along = (apart * apart).sum(axis=0), (apart * from_far).sum(axis=0)
    alpha = np.clip((along + ALIKE**2 / (1 + np.exp(-3 * odds))) / (length + ALIKE**2), 0, 1)
    miss = np.maximum((from_far * from_far).sum(axis=0) + alpha * (alpha * length - 2 * along), 0)
    score = alpha * (odds - MIXED * (1 - alpha)) - 2.5 * np.log1p(miss / NOISE**2) - doubts
    # A colour that no pair explains goes by its place alone.
    weights, is_inside = np.exp(score), 1 / (1 + np.exp(-3 * odds))
    as_near, as_far = NEAR_STRANGER * np.exp(odds) * is_inside, FAR_STRANGER * (1 - is_inside / 2)
    total, weights = weights.sum(axis=(0, 1)) + as_near + as_far, weights * alpha
    mean, mean_square = ((values.sum(axis=(0, 1)) + as_near) / total for values in (weights, weights * alpha))
    return np.stack([mean, mean_square - mean**2])


def _fitted(alpha: np.ndarray, held: np.ndarray, picture: np.ndarray, band: np.ndarray) -> np.ndarray:
    """The band's alphas, made to follow its colours linearly in every 3x3 window (Levin et al.'s matting Laplacian)."""
    centres, width = np.flatnonzero(np.pad(grown(band, 1)[1:-1, 1:-1], 1)), band.shape[1]
    windows = centres + (np.arange(-1, 2)[:, None] * width + np.arange(-1, 2)).reshape(9, 1)
    # An orthonormal basis of what is linear in each window's colours. Three more rows hold the ridge.
    basis = np.zeros((4, 12, len(centres)), np.float32)
    basis[0, :9] = 1 / 3
    for number, channel in enumerate(cv2.split(picture), start=1):
        own = basis[number]
        own[:9], own[8 + number] = channel.take(windows), 3 * GRAIN
        for other in basis[:number]:
            own -= (own * other).sum(axis=0) * other
        own /= np.sqrt((own * own).sum(axis=0))
    counts, numbers = np.bincount(windows.ravel(), minlength=1), np.empty(band.size, np.int32)
    pixels = np.flatnonzero(counts)
    numbers[pixels] = np.arange(len(pixels))
    columns = np.tile(numbers[windows.T], (4, 1)).ravel()
    rows = np.arange(0, len(columns) + 1, 9, dtype=np.int32)
    fit = csr_array((basis[:, :9].transpose(0, 2, 1).ravel(), columns, rows), (len(rows) - 1, len(pixels)))
    free, counts, held = band.take(pixels), counts[pixels].astype(np.float32), held.take(pixels)

    def misfit(values: np.ndarray) -> np.ndarray:
        return (counts * values - fit.T @ (fit @ values)) * free

    system = LinearOperator((len(pixels),) * 2, lambda change: misfit(change) + held * change, dtype=np.float32)
    fitted = alpha.copy()
    fitted.reshape(-1)[pixels] += cg(system, -misfit(alpha.take(pixels)), maxiter=ROUNDS)[0]
    return fitted


def _alpha(picture: np.ndarray, inverse: np.ndarray, outlines: Outlines) -> np.ndarray:
    inner, outer = outlines.inner, outlines.outer
    band = (outlines.inside < inner) & (outlines.inside > -outer)
    inside, which, colors = outlines.inside[band], outlines.nearest[band], picture[band].T.astype(np.float32)
    odds = SURE * inside / np.where(inside > 0, np.float32(inner), np.float32(outer))
    near, near_doubts = _samples(picture, inverse, outlines, NEAR_SAMPLES, inner)
    far, far_doubts = _samples(picture, inverse, outlines, FAR_SAMPLES, -outer)
    found = np.empty((2, len(odds)), np.float32)
    for start in cancellable(range(0, len(odds), PIXELS_AT_ONCE)):
        part = slice(start, start + PIXELS_AT_ONCE)
        own = [values.take(which[part], axis=-1) for values in (near, far, near_doubts, far_doubts)]
        found[:, part] = _mixes(
            np.ascontiguousarray(colors[:, part]), odds[part], own[0], own[1], own[2][:, None] + own[3]
        )
    alpha, held = (outlines.inside > 0).astype(np.float32), np.ones_like(inverse)
    alpha[band], held[band] = found[0], HELD / (1 + found[1] / UNDECIDED)
    # The fit rounds corners where the picture shows no edge, and measured depth knows better.
    if outlines.ramp > 1:
        changes = cv2.morphologyEx(alpha, cv2.MORPH_GRADIENT, square(1)) > CLEAR
        changes &= cv2.morphologyEx(outlines.inside, cv2.MORPH_GRADIENT, square(2)) < SEAM
        alpha = _fitted(alpha, held, picture, band & changes)
    alpha = np.clip((alpha - CLEAR) / (1 - 2 * CLEAR), 0, 1)
    # A speck that hangs on nothing is the background's own.
    attached = touching(alpha > 0.25, (alpha > 0.9) & (outlines.inside > 0))
    return alpha * grown(attached, 1)


def _smoothed(inverse: np.ndarray, step: float, ramp: int) -> np.ndarray:
    """Without ragged rims, and with slopes for its jumps of about a `step`."""
    inverse = cv2.medianBlur(cv2.medianBlur(inverse, 5), 5)
    is_slight = cv2.morphologyEx(inverse, cv2.MORPH_GRADIENT, square(ramp // 2 + 1)) < SLIGHT * step
    return np.where(is_slight, cv2.blur(inverse, (2 * (ramp // 2) + 3,) * 2), inverse)


def _smoothed_side(side: np.ndarray, shown: np.ndarray, step: float, ramp: int) -> np.ndarray:
    """Where it is `shown`, without what it holds across a seam, which would leave a ridge there."""
    if not shown.any():
        return side
    continued = side[shown][nearest_in(shown)[1]]
    return np.where(shown, _smoothed(continued, step, ramp), _smoothed(side, step, ramp))


@dataclass(frozen=True)
class Split:
    """Each pixel as the two sides of the outline that is closest to it. See `Layers`."""

    alpha: np.ndarray
    near: np.ndarray
    far: np.ndarray
    near_color: np.ndarray
    doubtful: np.ndarray  # bool: so close to an outline that its colour may be of both sides
    soft: np.ndarray


def split_at_outlines(
    picture: np.ndarray,
    inverse: np.ndarray,
    outlines: Outlines | None,
    step: float,
    matte: np.ndarray | None,
) -> Split:
    """A matte decides where it has an edge."""
    if outlines is None:
        nowhere = np.zeros(inverse.shape, bool)
        return Split(np.ones_like(inverse), inverse, inverse, picture, nowhere, nowhere)
    inside, which, ramp = outlines.inside, outlines.nearest, outlines.ramp
    alpha, is_close = _alpha(picture, inverse, outlines), inside < outlines.inner
    if matte is not None:
        reach = max(outlines.outer, MATTE_REACH * max(inverse.shape))
        if np.mean(outlines.beside(matte, outlines.inner) - outlines.beside(matte, -reach)) < 0:  # it is white around
            matte = 1 - matte
        deepest = np.maximum(outlines.beside(matte, outlines.inner), outlines.beside(matte, reach))
        follows = ((deepest > 0.5) & (outlines.beside(matte, -reach) < 0.5))[which] & (np.abs(inside) < reach)
        alpha = np.where(follows, np.clip((matte - CLEAR / 2) / (1 - CLEAR), 0, 1), alpha)
        is_close |= follows & grown(alpha < 1, 1)
    near = np.where(inside > ramp, inverse, outlines.evened(outlines.near)[which])
    far = np.where(outlines.on_ramp, outlines.evened(outlines.far)[which], inverse)
    near, far = (side + outlines.closed[which] * (inverse - side) for side in (near, far))
    # A lens's and a codec's halos lie a pixel or two outside even a true outline.
    is_behind = cv2.dilate(near * (alpha > 0), square(1 + (ramp > 1))) > far + step
    halo = (is_behind | (inside > -1)) & (inside > -outlines.outer - 3)
    doubtful = is_close & (halo | (alpha > 0))
    soft = doubtful & (alpha < 1)

    opaque = ((alpha == 1) & grown(soft, 2)) + np.float32(1e-5)
    weighted = cv2.multiply(cv2.cvtColor(picture, cv2.COLOR_RGB2RGBA), cv2.merge([opaque] * 4), dtype=cv2.CV_32F)
    sums = cv2.GaussianBlur(weighted, (2 * round(outlines.inner) + 1,) * 2, 0)
    near_color = picture.copy()
    near_color[soft] = (255 * sums[soft][:, :3] / np.maximum(sums[soft][:, 3:], 1e-9)).clip(0, 255)
    # Neighbours that took their depth from different points of the outlines would come apart in specks.
    is_near, around = alpha > 0.5, np.abs(inside) < 5 * ramp
    near, far = (
        np.where(around, _smoothed_side(side, shown, step, ramp), side)
        for side, shown in ((near, is_near), (far, ~is_near))
    )
    # A sliver of hidden far side that stands before the rest of it would come loose too.
    far = np.where(is_near, cv2.morphologyEx(far, cv2.MORPH_OPEN, square(round(SLIVER * max(far.shape)))), far)
    return Split(alpha, near, far, near_color, doubtful, soft)
