"""Tables of costs, and the labels in ticks that they are made from."""

from dataclasses import dataclass
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crossleap.arrays import Floats
from crossleap.model.cost import LARGEST_SUMMING_ERROR, LEAST_SUMMING_ERROR, TOLERANCE, Scale
from crossleap.model.questions import Distances, Problem
from crossleap.model.questions.problem import FAR, FAR_MOVES
from crossleap.model.rounding import MOST_FLOAT_PLACES

Table = NDArray[Any]
"""Floats; or Python's own numbers, where floats would lose a digit of a whole cost."""
Labels = NDArray[Any]
"""Ticks in 32 or 64 bits, or Python's own integers. See `Problem.far` for two special labels."""
EXACT_FLOATS = 2**53
NO_LEAST = "-inf"
"""How JSON holds minus infinity. Infinity is null."""
FLOAT_ERROR, FLOAT_STEPS = 1e-14, 4


def label_type(problem: Problem) -> Any:
    return {FAR_MOVES: np.int32, FAR: np.int64}.get(problem.far, object)


@dataclass(frozen=True)
class LabelledTable:
    """Checked labels. Calling it gives the table that they stand for."""

    problem: Distances
    labels: Labels

    def __call__(self) -> Table:
        return table_of(self.problem, self.labels)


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
    if ticks.dtype == object or scale.places > MOST_FLOAT_PLACES:
        return np.asarray(np.vectorize(lambda x: float(scale.cost(int(x))), [float])(ticks))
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
    """Return where two tables of one shape differ by more than floating point explains."""
    differs = np.asarray(said != due)
    has_whole_costs = problem.scale == Scale() and not problem.is_rounded
    if differs.any() and not has_whole_costs:
        one, other = said[differs].astype(float), due[differs].astype(float)
        with np.errstate(invalid="ignore"):
            is_near = abs(one - other) <= _allowance(problem, abs(other))
        differs[differs.copy()] = ~(np.isfinite(other) & is_near)
    return tuple(map(int, np.argwhere(differs)[0])) if differs.any() else None


def _allowance(problem: Problem, sizes: Floats) -> Floats:
    """Return how far each entry may be off: the tolerance, or as in `cost.matches`."""
    ground, scale = problem.board, problem.scale
    allowed = TOLERANCE * sizes
    if not problem.is_rounded:
        allowed = np.minimum(allowed, LARGEST_SUMMING_ERROR)
        if scale.one == 1:
            half_a_unit = 0.5 * 10.0**-scale.places
            allowed = np.minimum(allowed, np.maximum(half_a_unit, LEAST_SUMMING_ERROR * sizes))
        allowed = np.maximum(allowed, FLOAT_STEPS * np.spacing(sizes))
    if ground.has_negative_costs:  # where costs cancel, a sum is off by a share of its parts
        costs = np.asarray(ground.costs_as_given(), float)
        allowed = allowed - FLOAT_ERROR * costs[costs < 0].sum()
    return allowed
