"""Tables of costs, and the labels in ticks that they are made from."""

from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crossleap.model.cost import TOLERANCE, Scale
from crossleap.model.questions import Distances, Problem
from crossleap.model.questions.problem import FAR

Table = NDArray[Any]
"""Floats; or Python's own numbers, where floats would lose a digit of a whole cost."""
Labels = NDArray[Any]
"""Ticks in 64 bits, or Python's own integers. See `Problem.far` for the two special labels."""
EXACT_FLOATS = 2**53
NO_LEAST = "-inf"
"""How JSON holds minus infinity. Infinity is null."""
FLOAT_ERROR = 1e-14


def label_type(problem: Problem) -> Any:
    return np.int64 if problem.far == FAR else object


def table_of(problem: Distances, labels: Labels) -> Table:
    """Return the table that a row of labels for each search stands for."""
    if problem.pairs:
        row_of, index = {x: row for row, x in enumerate(problem.starts)}, problem.board.index
        labels = labels[[row_of[a] for a, _ in problem.pairs], [index(b) for _, b in problem.pairs]]
    is_far, is_endless = labels == problem.far, labels == -problem.far
    is_special = is_far | is_endless
    ticks = np.where(is_special, 0, labels) if is_special.any() else labels
    table = costs_of(problem.scale, ticks)
    table[is_far], table[is_endless] = inf, -inf
    return table


def costs_of(scale: Scale, ticks: Labels) -> Table:
    if scale == Scale():
        is_small = max(ticks.max(), -ticks.min()) <= EXACT_FLOATS
        return ticks.astype(float if is_small else object)
    if ticks.dtype == object:
        return np.asarray(np.vectorize(lambda x: float(scale.cost(x)), [float])(ticks))
    wholes, roots = scale.parts(ticks) if scale.one > 1 else (ticks, np.zeros(1))
    return np.asarray((wholes + roots * np.sqrt(2)) / 10.0**scale.places)


def to_json_lists(table: Table | Labels, far: float = inf) -> list[Any]:
    """Return it as lists, with whole numbers where it can."""
    if table.ndim > 1:
        return [to_json_lists(row, far) for row in table]
    special = {far: None, -far: NO_LEAST}
    return [
        special[x] if x in special else int(x) if x == int(x) and abs(x) <= EXACT_FLOATS else x
        for x in table.tolist()
    ]


def from_json_lists(lists: Any, far: float = inf) -> Table:
    """Return an array of Python's own numbers. Anything but a table of them raises ValueError."""
    table = np.array(lists, object)
    if not table.ndim:
        raise ValueError(lists)
    for place, entry in enumerate(table.flat):
        if entry is None or (isinstance(entry, str) and entry == NO_LEAST):
            table.flat[place] = far if entry is None else -far
        elif isinstance(entry, bool) or not isinstance(entry, int | float | np.number):
            raise ValueError(entry)
    return table


def first_difference(problem: Problem, said: Table, due: Table) -> tuple[int, ...] | None:
    """Return where two tables of one shape differ. Whole costs must be equal, and others near."""
    differs = np.asarray(said != due)
    if problem.scale != Scale() and differs.any():
        one, other = said[differs].astype(float), due[differs].astype(float)
        with np.errstate(invalid="ignore"):
            allowed = TOLERANCE * abs(other) + FLOAT_ERROR * _dearest(problem)
            differs[differs.copy()] = ~(np.isfinite(other) & (abs(one - other) <= allowed))
    return tuple(map(int, np.argwhere(differs)[0])) if differs.any() else None


def _dearest(problem: Problem) -> float:
    """Only where costs of both signs cancel is a sum in floats off by a share of its parts."""
    ground = problem.board
    return ground.cost_bound / 10**ground.places if ground.has_negative_costs else 0.0
