"""The certificate `labels`, for sums of any sign, bottlenecks and tables.

A label of minus infinity claims nothing about a path. In a table it claims that there is no least
cost, which a negative cycle before it shows.
"""

import numpy as np

from crossleap.checker.cycles import require_improving
from crossleap.checker.label_loop import LabelLoop
from crossleap.checker.labels import require_best
from crossleap.checker.objectives import objective_of
from crossleap.checker.rejection import Shown, ShownTable, require
from crossleap.checker.tables import read_nodes
from crossleap.model import Certificate, Distances, Journey, Problem
from crossleap.model.cost import TOLERANCE
from crossleap.model.tables import LabelledTable, Labels, from_json_lists, label_type

NOT_LABELS = "its labels are not a whole number for each place"


def read_labels(problem: Problem, given: object, shape: tuple[int, ...]) -> Labels:
    """Return labels that come as JSON holds them, or as a backend's array."""
    far = problem.far
    if isinstance(given, np.ndarray) and given.dtype.kind == "i":
        labels = given
    else:
        try:
            labels = from_json_lists(given, far)
        except ValueError:
            labels = np.zeros(0)
        require(all(type(label) is int for label in labels.flat), NOT_LABELS)
    require(labels.shape == shape, NOT_LABELS)
    require(-far <= int(labels.min()) and int(labels.max()) <= far, "a label is out of range")
    return labels.astype(label_type(problem), copy=False)


def of_a_path(problem: Journey, certificate: Certificate) -> Shown:
    ground, objective, far = problem.board, objective_of(problem), problem.far
    labels = read_labels(problem, certificate.get("labels"), (ground.size,))
    require_best(problem, [labels], [problem.starts], far)
    best = min(int(labels[ground.index(goal)]) for goal in problem.goals)
    if best == far:
        return Shown("the labels cover all that the starts lead to, and no goal has one")
    if best == -far:
        require(not objective.is_sum, "a goal's label claims nothing")
        return Shown("a start is a goal", problem.scale.cost(0))
    return Shown(objective.reason, problem.scale.cost(best * objective.sign))


def of_a_table(problem: Distances, certificate: Certificate) -> Shown:
    sources, far = problem.sources, problem.far
    labels = read_labels(problem, certificate.get("labels"), (len(sources), problem.board.size))
    require_best(problem, list(labels), sources, far)
    if labels.min() == -far:
        _check_endless_entries(problem, labels, certificate.get("cycles"))
    if problem.is_rounded and not _is_within_the_tolerance(problem, labels):
        return Shown("the costs were rounded too far for this table", 0, bound_only=True)
    reason = "no move lowers a label, and tight moves lead to every label from its start"
    return ShownTable(reason, problem=problem, table=LabelledTable(problem, labels))


def _is_within_the_tolerance(problem: Distances, labels: Labels) -> bool:
    """A tight route costs its label, and what rounding took from each of its moves."""
    from crossleap.checker.rounded import loss_of

    loss = loss_of(problem.board)
    if not problem.board.rounding or not (loss.is_negligible or loss.is_below_a_unit):
        return False
    if loss.is_negligible:
        return True
    loop, least_counted = (
        LabelLoop(problem, problem.far, len(labels)),
        0 if loss.makes_free_moves else 1,
    )
    for row, sources in zip(labels, problem.sources, strict=True):
        moves = loop.count_moves(row, list(map(problem.board.index, sources)), least_counted)
        lost = np.asarray(moves) * float(problem.scale.root)
        if (lost > row.astype(float) * (TOLERANCE / 2)).any():
            return False
    return True


def _check_endless_entries(problem: Problem, labels: Labels, cycles: object) -> None:
    """The labels are sound, so all that follows minus infinity has it too."""
    require(isinstance(cycles, list), "it lacks the negative cycles")
    assert isinstance(cycles, list)
    ground, on_cycles = problem.board, set[int]()
    for keys in cycles:
        require_improving(problem, cycle := read_nodes(ground, keys))
        on_cycles.add(ground.index(cycle[0]))
    loop = LabelLoop(problem, problem.far, len(labels))
    for row in labels:
        is_endless = row == -problem.far
        if is_endless.any():
            reached = loop.count_moves(row, [node for node in on_cycles if is_endless[node]], 0)
            is_shown = (np.asarray(reached)[is_endless] >= 0).all()
            require(is_shown, "no negative cycle leads to an entry that has no least cost")
