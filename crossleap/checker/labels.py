"""Labels, which are checked by one rule: no arc improves a label.

Then no route is better than its end's label. If tight arcs also lead to every label from a start,
some route is as good. The rule stands in `label_loop`, and for large sums in `label_arrays`. The
kinds `distances`, `parity` and `potentials` are converted to it as they are read.
"""

from collections.abc import Sequence

from crossleap.checker.choice import rule_of, suits_arrays
from crossleap.checker.label_loop import LabelLoop
from crossleap.checker.objectives import SUM, objective_of
from crossleap.checker.tables import Table, as_list, far_of
from crossleap.model import Node, Problem
from crossleap.model.questions.problem import FAR

FEW_ROWS = 8
"""For more rows than this, it pays to list the moves once."""


def _suits_arrays(problem: Problem, far: int) -> bool:
    if far > FAR or objective_of(problem) is not SUM or not suits_arrays(rule_of(problem)):
        return False
    from crossleap.checker.label_arrays import has_free_moves

    return not has_free_moves(problem)


def require_best(
    problem: Problem, rows: Sequence[Table], sources: Sequence[Sequence[Node]], far: int
) -> None:
    """Each row must hold the labels of the best routes from its sources."""
    indexes = [list(map(problem.board.index, nodes)) for nodes in sources]
    if len(rows) > FEW_ROWS or not _suits_arrays(problem, far):
        LabelLoop(problem, far, len(rows)).require_best(rows, indexes)
        return
    import numpy as np

    from crossleap.checker import label_arrays

    for row, starts in zip(map(np.asarray, rows), indexes, strict=True):
        label_arrays.require_best(problem, row, row, starts, far)


def require_best_by_parity(problem: Problem, even: Table, odd: Table) -> None:
    """They must hold the fewest moves of an even and of an odd number from the starts."""
    far, starts = far_of(problem), list(map(problem.board.index, problem.starts))
    if not _suits_arrays(problem, far):
        both = as_list(even) + as_list(odd)
        LabelLoop(problem, far, by_parity=True).require_best([both], [starts])
        return
    import numpy as np

    from crossleap.checker import label_arrays

    label_arrays.require_best(problem, np.asarray(even), np.asarray(odd), starts, far)
    label_arrays.require_best(problem, np.asarray(odd), np.asarray(even), [], far)


def tight_parents(problem: Problem, labels: Sequence[int], most: int) -> dict[Node, list[Node]]:
    """Follow from the starts the moves that raise a label by just their cost, up to `most`.

    Returns each node reached, with the nodes from which such a move leads to it.
    """
    index, rule = problem.board.index, rule_of(problem)
    parents: dict[Node, list[Node]] = {start: [] for start in problem.starts}
    waiting = list(parents)
    while waiting:
        node = waiting.pop()
        label = labels[index(node)]
        for target, ticks in rule.targets(node).items():
            if labels[index(target)] == label + ticks <= most:
                if target not in parents:
                    waiting.append(target)
                parents.setdefault(target, []).append(node)
    return parents
