"""Certificates that put labels on the nodes. All rest on one rule: no move improves a label.

Then no route is better than the label at its end. If tight moves, which give just the label at
their head, also lead from a start to every label, then some route is as good.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from math import inf

from .errors import FalseClaimError, Json, listed, require, whole_numbers
from .exact import Number
from .ground import Node
from .problem import Problem
from .routes import check_improving, costs_along
from .shown import Shown
from .units import Units

Labels = dict[Node, Number]
"""Costs times the problem's `sign`. Infinity says that no route comes there."""

STRETCH = 1 + Fraction(1, 10**11)
"""Rounded labels are held against the costs times this, and their bound is divided by it."""


def reached(sources: Iterable[Node], following: Callable[[Node], Iterable[Node]]) -> set[Node]:
    found = set(sources)
    waiting = list(found)
    while waiting:
        fresh = set(following(waiting.pop())) - found
        found |= fresh
        waiting += fresh
    return found


def _through(problem: Problem, label: Number, cost: Number) -> Number:
    """Return the label that a move of this cost gives from that label."""
    signed = cost * problem.sign
    return max(label, signed) if problem.is_bottleneck else label + signed


def _check_no_move_improves(problem: Problem, labels: Labels, stretch: Number = 1) -> None:
    for tail, head, cost in problem.arcs():
        is_improved = _through(problem, labels[tail], cost * stretch) < labels[head]
        require(not is_improved, f"the move from {tail!r} to {head!r} improves a label")


def _check_best(problem: Problem, labels: Labels, starts: list[Node]) -> None:
    """The labels must be those of the best routes from these starts.

    Under a sum, minus infinity claims nothing but that some route comes there.
    """
    at_rest = -inf if problem.is_bottleneck else 0
    require(all(labels[start] <= at_rest for start in starts), "a start's label is too high")
    _check_no_move_improves(problem, labels)

    def tight(tail: Node) -> Iterable[Node]:
        for head, cost in problem.moves(tail).items():
            claims_nothing = labels[head] == -inf and not problem.is_bottleneck
            if claims_nothing or _through(problem, labels[tail], cost) <= labels[head]:
                yield head

    founded = reached((start for start in starts if labels[start] in (at_rest, -inf)), tight)
    labelled = {node for node, label in labels.items() if label != inf}
    require(founded == labelled, "some of its labels belong to no route")


def _lower_bound(problem: Problem, labels: Labels, units: Units) -> Shown:
    """No route costs less than its end's label, less its start's.

    Labels from rounded costs may rise a little faster than the given costs. A best route enters no
    node twice, so the bound falls by the worst such excess on the way into each node.
    """
    first = max(labels[start] for start in problem.starts)
    last = min(labels[goal] for goal in problem.ends)
    require(first != inf, "a start has no label")
    if not units.tolerance:
        _check_no_move_improves(problem, labels)
        return Shown(last - first)
    excess: Labels = {}
    for tail, head, cost in problem.arcs():
        if labels[tail] < last:
            require(labels[head] != inf, f"the move from {tail!r} to {head!r} improves a label")
            rise = min(labels[head], last) - labels[tail]
            excess[head] = max(excess.get(head, 0), rise - cost * STRETCH)
    return Shown((last - first - sum(excess.values())) * (1 / STRETCH))


def read_distances(problem: Problem, table: Json, units: Units) -> Labels:
    """Read a table in the shape of the board, with -1 for no label."""
    ticks = problem.by_node(whole_numbers(problem.flattened(table), "its labels"), none=-1)
    require(min(ticks.values()) >= -1, "a label is below -1")
    return {node: inf if label == -1 else units.number(label) for node, label in ticks.items()}


def _read_label(problem: Problem, label: Json, units: Units) -> Number:
    if label is None or label == "-inf":
        return inf if label is None else -inf
    require(type(label) is int, "its labels must be whole numbers")
    return units.number(label * problem.sign) * problem.sign


def _read_labels(problem: Problem, row: Json, units: Units) -> Labels:
    ticks = problem.by_node(row, none=None)
    return {node: _read_label(problem, label, units) for node, label in ticks.items()}


def distances(problem: Problem, certificate: Json, units: Units) -> Shown:
    """The labels are the distances from the starts."""
    labels = read_distances(problem, certificate.get("labels"), units)
    if units.tolerance:
        return _lower_bound(problem, labels, units)
    _check_best(problem, labels, problem.starts)
    least = min(labels[goal] for goal in problem.ends)
    count = _count(problem, labels, least) if problem.counts and least != inf else None
    return Shown(least, is_met=True, count=count)


def _count(problem: Problem, labels: Labels, least: Number) -> int:
    """The best routes are those that keep to tight moves, and end on a nearest goal."""
    before: dict[Node, list[Node]] = {node: [] for node in labels}
    for tail, head, cost in problem.arcs():
        if labels[tail] + cost == labels[head] != inf:
            before[head].append(tail)
    ends = {goal for goal in problem.ends if labels[goal] == least}
    useful = {node: before[node] for node in reached(ends, before.__getitem__)}
    ways = Counter({start for start in problem.starts if labels[start] == 0})
    try:
        for node in TopologicalSorter(useful).static_order():
            ways[node] += sum(ways[tail] for tail in before[node])
    except CycleError:
        raise FalseClaimError("the best routes can go round a cycle of cost 0") from None
    return sum(ways[end] for end in ends)


def potentials(problem: Problem, certificate: Json, units: Units) -> Shown:
    """Some nodes have labels, and all others have the label `rest`."""
    require(problem.ground.is_graph, "potentials are for graphs")
    nodes = problem.keyed_nodes(certificate.get("nodes"))
    ticks = whole_numbers(certificate.get("labels"), "its labels", len(nodes))
    (rest,) = whole_numbers([certificate.get("rest")], "its other labels")
    require(min([rest, *ticks]) >= 0, "a label is below 0")
    labels = dict.fromkeys(problem.ground.nodes, units.number(rest))
    labels.update(zip(nodes, map(units.number, ticks), strict=True))
    return _lower_bound(problem, labels, units)


def of_a_path(problem: Problem, certificate: Json, units: Units) -> Shown:
    """The kind `labels`, for costs of either sign and for bottlenecks."""
    labels = _read_labels(problem, certificate.get("labels"), units)
    _check_best(problem, labels, problem.starts)
    least = min(labels[goal] for goal in problem.ends)
    if least == -inf:
        require(problem.is_bottleneck, "a goal's label claims nothing")
        return Shown(0, is_met=True)  # by definition, of the route with no move
    return Shown(least, is_met=True)


def of_a_table(problem: Problem, certificate: Json, units: Units) -> Shown:
    """The kind `labels`, with a row for each start. Minus infinity follows a negative cycle."""
    given = listed(certificate.get("labels"), "its labels")
    require(len(given) == len(problem.rows), "it lacks a row of labels for each start")
    rows = [_read_labels(problem, row, units) for row in given]
    cycles = list(map(problem.keyed_nodes, listed(certificate.get("cycles", []), "its cycles")))
    for cycle in cycles:
        check_improving(problem, cycle)
    for labels, starts in zip(rows, problem.rows, strict=True):
        if units.tolerance:
            _check_rounded_row(problem, labels, starts, units)
            continue
        _check_best(problem, labels, starts)
        endless = {node for node, label in labels.items() if label == -inf}
        after_cycles = reached(endless.intersection(cycle[0] for cycle in cycles), problem.moves)
        require(endless == after_cycles, "no negative cycle leads to an entry with no least cost")
    if problem.pairs:
        row_of = {starts[0]: row for starts, row in zip(problem.rows, rows, strict=True)}
        return Shown(table=[row_of[start][goal] for start, goal in problem.pairs])
    return Shown(table=[row.get(place, inf) for row in rows for place in problem.ground.places])


def _check_rounded_row(problem: Problem, labels: Labels, starts: list[Node], units: Units) -> None:
    """No route is better than a label, and some route is within half the tolerance of each.

    That route is sought among the moves that are tight once a unit is taken off their cost.
    """
    require(all(labels[start] == 0 for start in starts), "a start's label is not 0")
    _check_no_move_improves(problem, labels, STRETCH)
    rounding = 2 * units.number(units.one)  # more than a move loses, even with the factor √2
    costs: Labels = dict.fromkeys(starts, 0)
    waiting = list(costs)
    for tail in waiting:
        for head, cost in problem.moves(tail).items():
            is_tight = labels[tail] + cost - rounding <= labels[head]
            if is_tight and costs[tail] + cost < costs.get(head, inf):
                costs[head] = costs[tail] + cost
                waiting.append(head)
    for node, label in labels.items():
        is_met = costs.get(node, inf) <= label * (1 + Fraction(units.tolerance) / 2)
        require(is_met, f"no route comes near the label of {node!r}")


def cycle(problem: Problem, certificate: Json, units: Units) -> Shown:
    """A route touches a cycle that improves it, and may go round as often as it likes."""
    nodes = problem.keyed_nodes(certificate.get("cycle"))
    check_improving(problem, nodes)
    route = list(map(problem.keyed_node, listed(certificate.get("route"), "its route")))
    costs_along(problem, route)
    require(not set(route).isdisjoint(nodes), "its route does not touch its cycle")
    require(route[0] in problem.starts, "its route begins on no start")
    require(route[-1] in problem.ends, "its route ends on no goal")
    return Shown(cycle=nodes)


def k_labels(problem: Problem, certificate: Json, units: Units) -> Shown:
    """A node's i-th label is at most the i-th least that the moves into it give.

    By induction on the number of moves, it is then at most the cost of its i-th shortest walk.
    """
    require(problem.walks, "labels show nothing of the order of paths")
    labels = {}
    for node, row in problem.by_node(certificate.get("labels"), [None] * problem.k).items():
        labels[node] = [_read_label(problem, label, units) for label in listed(row, "its labels")]
        require(len(row) == problem.k, "a node lacks k labels")
        require([0, *labels[node]] == sorted([0, *labels[node]]), "labels do not rise from 0")
    offers: dict[Node, list[Number]] = {start: [0] for start in problem.starts}
    for tail, head, cost in problem.arcs():
        offers.setdefault(head, []).extend(label + cost for label in labels[tail])
    for node, offered in offers.items():
        for label, offer in zip(labels[node], sorted(offered), strict=False):
            require(label <= offer, f"a move improves a label of {node!r}")
    at_goals = sorted(label for goal in set(problem.ends) for label in labels[goal])
    return Shown(at_goals[0], walks=[label for label in at_goals[: problem.k] if label != inf])
