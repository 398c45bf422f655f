"""The rule "no arc improves a label" as a plain loop, which is compiled for a large problem."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from crossleap import jit
from crossleap.arrays import IntBuffer
from crossleap.checker import label_kernels as kernels
from crossleap.checker.choice import rule_of, suits_arrays
from crossleap.checker.objectives import objective_of
from crossleap.checker.rejection import IMPROVED, UNFOUNDED, require
from crossleap.checker.tables import Table, as_list
from crossleap.model import Problem
from crossleap.model.questions.problem import FAR

FAULTS = {
    kernels.BAD_START: "a start's label is worse than staying there",
    kernels.IMPROVED: IMPROVED,
    kernels.UNFOUNDED: UNFOUNDED,
}


class _Arcs(NamedTuple):
    """Arcs in the order of their tails."""

    first: IntBuffer
    """Where each node's arcs begin."""
    heads: IntBuffer
    costs: IntBuffer


def _in_lists(size: int, arcs: Iterable[tuple[int, int, int]]) -> _Arcs:
    counts, heads, costs = [0] * size, [], []
    for tail, head, cost in sorted(arcs):
        counts[tail] += 1
        heads.append(head)
        costs.append(cost)
    return _Arcs(list(accumulate(counts, initial=0)), heads, costs)


class LabelLoop:
    """A problem's moves, with the costs that its labels add up. `far` stands for no label.

    With `by_parity` there are two copies of the nodes, and every move changes copy.
    """

    def __init__(self, problem: Problem, far: int, rows: int = 1, by_parity: bool = False) -> None:
        objective, rule, nodes = objective_of(problem), rule_of(problem), problem.board.size
        self._is_sum, self._far = objective.is_sum, far
        self._size = 2 * nodes if by_parity else nodes
        self._is_compiled = False
        if far <= FAR and not by_parity and (rows > 1 or suits_arrays(rule)):
            self._arcs = self._from_arrays(problem, rows, objective.sign)
            return
        arcs = [(tail, head, cost * objective.sign) for tail, head, cost in rule.arcs()]
        if by_parity:
            arcs = [(u + a, v + b, 1) for u, v, _ in arcs for a, b in ((0, nodes), (nodes, 0))]
        self._arcs = _in_lists(self._size, arcs)

    def _from_arrays(self, problem: Problem, rows: int, sign: int) -> _Arcs:
        import numpy as np

        from crossleap.checker.label_arrays import arcs_of

        tails, heads, costs = arcs_of(problem, np.int64)
        self._is_compiled = kernels.KERNELS.charge(rows * (len(tails) + self._size))
        order = tails.argsort(kind="stable")
        first = np.r_[0, np.bincount(tails, minlength=self._size).cumsum()]
        return _Arcs(*map(self._buffer, (first, heads[order], costs[order] * sign)))

    def _buffer(self, values: Table) -> IntBuffer:
        if not self._is_compiled:
            return as_list(values)
        import numpy as np

        buffer: IntBuffer = np.ascontiguousarray(values, np.int64)
        return buffer

    def _room(self, size: int) -> IntBuffer:
        return jit.uncleared(size, "i") if self._is_compiled else jit.zeros(size)

    def require_best(self, rows: Sequence[Table], sources: Sequence[Sequence[int]]) -> None:
        """Each row must hold the labels of the best routes from its sources."""
        check_row = kernels.KERNELS.get(kernels.check_row, self._is_compiled)

        def check(part: range) -> None:
            scratch = self._room(self._size), self._room(self._size + 1)
            for row in part:
                given = self._buffer(rows[row]), self._buffer(sources[row])
                fault = check_row(*self._arcs, *given, self._is_sum, self._far, *scratch)
                require(fault == kernels.SOUND, FAULTS.get(fault, ""))

        jit.in_parts(check, len(rows), self._is_compiled)

    def count_moves(self, labels: Table, sources: Sequence[int], least_counted: int) -> IntBuffer:
        """Return for each node how many moves of a tight route to it cost so much or more.

        It is -1 where no tight route comes. Every arc into the label `-far` is tight.
        """
        count = kernels.KERNELS.get(kernels.count_moves, self._is_compiled)
        moves, given = self._room(self._size), (self._buffer(labels), self._buffer(sources))
        count(*self._arcs, *given, self._far, least_counted, moves, self._room(self._size))
        return moves
