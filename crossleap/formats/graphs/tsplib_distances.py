"""TSPLIB's rules for the distance between two cities, and its layouts of a matrix.

Each rounds as the specification does, since the published optima depend on it.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from crossleap.arrays import Floats

Array = Any

SHORT_PI = 3.141592
EARTH_RADIUS = 6378.388


def _gaps(places: Array) -> list[Array]:
    """Return for each axis how far apart each two cities are."""
    return [np.abs(axis[:, None] - axis) for axis in places.T]


def _nearest(values: Array) -> Array:
    return np.floor(values + 0.5).astype(np.int64)


def _squared(places: Array) -> Array:
    return sum(gap * gap for gap in _gaps(places))


def _euclidean(places: Array) -> Array:
    return _nearest(np.sqrt(_squared(places)))


def _manhattan(places: Array) -> Array:
    return _nearest(sum(_gaps(places)))


def _maximum(places: Array) -> Array:
    return _nearest(np.max(_gaps(places), axis=0))


def _rounded_up(places: Array, divisor: float = 1.0) -> Array:
    return np.ceil(np.sqrt(_squared(places) / divisor)).astype(np.int64)


def _geographical(places: Floats) -> Array:
    """A coordinate is degrees, and after the point minutes. The degrees are cut, not rounded."""
    degrees = np.trunc(places)
    latitude, longitude = (SHORT_PI * (degrees + 5.0 * (places - degrees) / 3.0) / 180.0).T
    across = np.cos(longitude[:, None] - longitude)
    apart, together = np.cos(latitude[:, None] - latitude), np.cos(latitude[:, None] + latitude)
    cosine = 0.5 * ((1.0 + across) * apart - (1.0 - across) * together)
    return (EARTH_RADIUS * np.arccos(cosine.clip(-1, 1)) + 1.0).astype(np.int64)


def _crystal(places: Array, speeds: tuple[float, float, float]) -> Array:
    """The slowest of a diffractometer's three motors, of which the first turns full circle."""
    phi, chi, theta = _gaps(places)
    times = np.minimum(phi, np.abs(phi - 360)) / speeds[0], chi / speeds[1], theta / speeds[2]
    return _nearest(100.0 * np.max(times, axis=0))


RULES: dict[str, Callable[[Array], Array]] = {
    "EUC_2D": _euclidean,
    "EUC_3D": _euclidean,
    "MAN_2D": _manhattan,
    "MAN_3D": _manhattan,
    "MAX_2D": _maximum,
    "MAX_3D": _maximum,
    "CEIL_2D": _rounded_up,
    "ATT": partial(_rounded_up, divisor=10.0),
    "GEO": _geographical,
    "XRAY1": partial(_crystal, speeds=(1.0, 1.0, 1.0)),
    "XRAY2": partial(_crystal, speeds=(1.25, 1.5, 1.15)),
}
THREE_AXES = ("EUC_3D", "MAN_3D", "MAX_3D", "XRAY1", "XRAY2")

LAYOUTS: dict[str, Callable[[int], Any]] = {
    "FULL_MATRIX": lambda size: np.indices((size, size)).reshape(2, -1),
    "UPPER_ROW": partial(np.triu_indices, k=1),
    "LOWER_ROW": partial(np.tril_indices, k=-1),
    "UPPER_DIAG_ROW": np.triu_indices,
    "LOWER_DIAG_ROW": np.tril_indices,
    # By columns, a triangle of a symmetric matrix is the other triangle by rows.
    "UPPER_COL": partial(np.tril_indices, k=-1),
    "LOWER_COL": partial(np.triu_indices, k=1),
    "UPPER_DIAG_COL": np.tril_indices,
    "LOWER_DIAG_COL": np.triu_indices,
}
"""For each, the row and the column of each number in turn."""
