"""Places with coordinates, of which every two are joined by their distance."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from crossleap.arrays import Floats
from crossleap.errors import InputError, quote, unknown
from crossleap.limits import MAX_CITIES
from crossleap.model.ground import Node

EARTH_RADIUS = 6371.0
"""In km."""
MOST_DEGREES = {"latitude": 90, "longitude": 360}
SIGNIFICANT_DIGITS = 13
"""Of the largest coordinate, that a difference keeps. The rest is floating point's noise."""


def _gaps(first: Floats, second: Floats) -> Floats:
    """Without the noise, 100.3 - 100 is 0.3, and equal distances tie."""
    largest = max(np.abs(first).max(initial=1), np.abs(second).max(initial=1))
    gaps = np.abs(first - second)
    tidy: Floats = gaps.round(SIGNIFICANT_DIGITS - int(np.log10(largest)))
    return np.where(np.abs(tidy - gaps) <= 2 * np.spacing(largest), tidy, gaps)


def _euclidean(first: Floats, second: Floats) -> Floats:
    distances: Floats = np.sqrt(np.square(_gaps(first, second)).sum(axis=1))
    return distances


def _manhattan(first: Floats, second: Floats) -> Floats:
    distances: Floats = _gaps(first, second).sum(axis=1)
    return distances


def _great_circle(first: Floats, second: Floats) -> Floats:
    """The haversine formula."""
    (lat_a, lon_a), (lat_b, lon_b) = np.radians(first.T), np.radians(second.T)
    north, east = np.sin((lat_a - lat_b) / 2) ** 2, np.sin((lon_a - lon_b) / 2) ** 2
    haversine = np.minimum(1, north + np.cos(lat_a) * np.cos(lat_b) * east)
    distances: Floats = 2 * EARTH_RADIUS * np.arcsin(np.sqrt(haversine))
    return distances


METRICS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "euclidean": _euclidean,
    "manhattan": _manhattan,
    "great-circle": _great_circle,
}


def coordinates(points: ArrayLike, metric: str) -> Floats:
    """Return the points as a table with a row for each."""
    if metric not in METRICS:
        raise unknown("metric", str(metric), METRICS)
    try:
        table: Floats = np.ma.filled(np.ma.array(points, float), np.nan)
    except (TypeError, ValueError):
        table = np.zeros(0)
    widths = (2,) if metric == "great-circle" else (2, 3)
    if table.ndim != 2 or table.shape[1] not in widths:
        numbers = " or ".join(map(str, widths))
        raise InputError(f"each point must be {numbers} numbers, and these are {quote(points)}")
    if len(table) > MAX_CITIES:
        raise InputError(f"there are {len(table):,} points, and the limit is {MAX_CITIES:,}")
    return table


def require_in_range(table: Floats, metric: str, names: Sequence[Node]) -> None:
    bad_rows = np.flatnonzero(~np.isfinite(table).all(axis=1))
    if bad_rows.size:
        raise InputError(
            f"the place {quote(names[bad_rows[0]])} has a coordinate that is no number"
        )
    axes = MOST_DEGREES.items() if metric == "great-circle" else ()
    for column, (axis, most) in enumerate(axes):
        bad_rows = np.flatnonzero(np.abs(table[:, column]) > most)
        if bad_rows.size:
            row = bad_rows[0]
            raise InputError(
                f"the {axis} of {quote(names[row])} is {table[row, column]:g}, and must be from "
                f"-{most} to {most}; latitude and longitude may be swapped"
            )


def joined(table: Floats, metric: str) -> tuple[NDArray[np.intp], NDArray[np.intp], Floats]:
    """Return the tail, the head and the length of an edge between each two points."""
    tails, heads = np.triu_indices(len(table), 1)
    lengths = [METRICS[metric](table[[row]], table[row + 1 :]) for row in range(len(table))]
    return tails, heads, np.concatenate(lengths)


def on_paper(table: Floats, metric: str) -> Floats:
    """Return each point's (x, y) in a picture. A map has north on top."""
    if metric != "great-circle":
        return table[:, :2]
    latitudes, longitudes = table.T
    if np.ptp(longitudes % 360) < np.ptp(longitudes):  # they lie about the date line
        longitudes = longitudes % 360
    return np.column_stack([longitudes * np.cos(np.radians(latitudes.mean())), latitudes])
