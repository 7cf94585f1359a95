"""Anti-aliased coverage of convex shapes and lines, computed from their geometry at any size."""

from collections.abc import Iterator

import numpy as np

SCANS_PER_ROW = 4
Window = tuple[slice, slice]


def convex_coverage(
    points: np.ndarray, edges: np.ndarray, width: int, height: int
) -> Iterator[tuple[Window, np.ndarray]]:
    """For each convex shape in turn, its window in the picture and the share of each pixel there that it covers.

    `points` is (N, P, 2) pixels, and `edges` (E, 2) joins them into a wireframe that includes each outline.
    Each scan line adds a step up where it enters and a step down where it leaves; a running sum fills between.
    """
    low, high = (np.clip(bound, 0, (width, height)) for bound in (points.min(axis=1), points.max(axis=1)))
    origin = np.floor(low).astype(int)
    columns, rows = (np.ceil(high).astype(int) - origin).T
    strides = columns + 2  # room for the step down beyond the last pixel
    starts = np.cumsum(rows * strides) - rows * strides

    shape = np.repeat(np.arange(len(points)), rows)
    row = np.arange(len(shape)) - np.repeat(np.cumsum(rows) - rows, rows)
    bands = origin[shape, 1] + row + np.linspace(0, 1, SCANS_PER_ROW + 1)[:, None]
    bands = np.clip(bands, low[shape, 1], high[shape, 1])
    thickness = np.diff(bands, axis=0)
    spans = _spans(points[:, edges] - origin[:, None, None], rows, bands[:-1] + thickness / 2 - origin[shape, 1])

    column, fraction = np.divmod(np.clip(spans, 0, columns[shape]), 1)
    at = starts[shape] + row * strides[shape] + column.astype(int)
    steps = np.stack([thickness, -thickness]) * (spans[1] > spans[0])
    changes = np.bincount(
        np.stack([at, at + 1]).ravel(), (steps * np.stack([1 - fraction, fraction])).ravel(), (rows * strides).sum()
    )
    coverage = np.cumsum(changes).astype(np.float32)
    for (x, y), start, h, w in zip(origin.tolist(), starts.tolist(), rows.tolist(), columns.tolist(), strict=True):
        yield (slice(y, y + h), slice(x, x + w)), coverage[start : start + h * (w + 2)].reshape(h, w + 2)[:, :w]


def _spans(segments: np.ndarray, rows: np.ndarray, y: np.ndarray) -> np.ndarray:
    """(2, S, R) least and greatest x at which the scan lines `y` (S, R) cross their shape's (N, E, 2, 2) segments."""
    (x0, x1), (y0, y1) = np.repeat(segments.T.astype(np.float32), rows, axis=-1)[:, :, :, None]
    with np.errstate(divide="ignore", invalid="ignore"):
        along = (y.astype(np.float32) - y0) / (y1 - y0)
        x = x0 + along * (x1 - x0)
    x[(along < 0) | (along > 1)] = np.nan
    return np.nan_to_num(np.stack([np.fmin.reduce(x), np.fmax.reduce(x)]))


def line_coverage(
    ends: np.ndarray, thickness: float, width: int, height: int
) -> tuple[tuple[np.ndarray, np.ndarray], np.ndarray, np.ndarray]:
    """The (rows, columns) that a round-ended line between (2, 2) pixels touches, their coverage, and how far
    along the line each lies, from 0 to 1."""
    step = ends[1] - ends[0]
    major = int(abs(step[1]) > abs(step[0]))
    reach = thickness / 2 + 1
    first, last = np.clip((ends[:, major].min() - reach, ends[:, major].max() + reach), 0, (width, height)[major])
    main = np.arange(int(first), int(np.ceil(last)))[:, None]
    centre = ends[0, 1 - major] + (main + 0.5 - ends[0, major]) * step[1 - major] / (step[major] or 1)
    across = int(np.ceil(reach * np.sqrt(2)))
    main, side = np.broadcast_arrays(main, np.floor(centre).astype(int) + np.arange(-across, across + 1))
    x, y = (side, main) if major else (main, side)

    dx, dy = x + 0.5 - ends[0, 0], y + 0.5 - ends[0, 1]
    along = np.clip((dx * step[0] + dy * step[1]) / (step @ step or 1), 0, 1)
    distance = np.hypot(dx - along * step[0], dy - along * step[1])
    coverage = np.clip(thickness / 2 + 0.5 - distance, 0, min(thickness, 1))
    keep = (coverage > 0) & (x >= 0) & (x < width) & (y >= 0) & (y < height)
    return (y[keep], x[keep]), coverage[keep], along[keep]
