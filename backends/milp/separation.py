"""Find the sets of points that a fractional solution leaves by less than two edges."""

from collections.abc import Iterator
from math import inf
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from crossleap.arrays import Integers

Array = Any
TOLERANCE = 1e-5


def violated_sets(points: int, tails: Integers, heads: Integers, values: Array) -> list[list[int]]:
    count, parts = _components(points, tails, heads, values > TOLERANCE)
    if count > 1:
        return [np.flatnonzero(parts == part).tolist() for part in range(count)]
    # Some smallest cut keeps the ends of each whole edge together.
    count, parts = _components(points, tails, heads, values > 1 - TOLERANCE)
    weights = np.zeros((count, count))
    np.add.at(weights, (parts[tails], parts[heads]), values)
    weights += weights.T
    np.fill_diagonal(weights, 0)
    return [np.flatnonzero(np.isin(parts, group)).tolist() for group in _light_cuts(weights)]


def _components(points: int, tails: Integers, heads: Integers, chosen: Array) -> Any:
    edges = np.ones(chosen.sum()), (tails[chosen], heads[chosen])
    return connected_components(sparse.coo_array(edges, shape=(points, points)), directed=False)


def _light_cuts(weights: Array) -> Iterator[list[int]]:
    """Yield each cut below 2 that Stoer and Wagner's algorithm meets. It meets a smallest one."""
    groups = [[node] for node in range(len(weights))]
    while len(groups) > 1:
        pull, before, last = np.zeros(len(groups)), 0, 0
        for _ in groups[1:]:
            pull += weights[last]
            pull[last] = -inf
            before, last = last, int(pull.argmax())
        if pull[last] < 2 - TOLERANCE:
            yield list(groups[last])
        weights[before] += weights[last]
        weights[:, before] += weights[:, last]
        weights[before, before] = 0
        weights = np.delete(np.delete(weights, last, axis=0), last, axis=1)
        groups[before] += groups[last]
        del groups[last]
