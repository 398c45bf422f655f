"""The certificate `potentials`: a lower bound on a graph's path, which names only some nodes.

Every node has a potential: its label if it is listed, and else `rest`. If no move raises the
potential by more than it costs, a route costs at least its goal's potential less its start's. A
move between two nodes that are not listed raises nothing, so the work grows with the list alone.

Before it is stamped it may have `landmarks` too: see potential_arrays.py.
"""

from collections.abc import Callable
from typing import Any

from crossleap.checker.choice import rule_of
from crossleap.checker.graph_rule import GraphRule
from crossleap.checker.rejection import TOO_STEEP, Shown, require
from crossleap.checker.tables import as_list
from crossleap.limits import MAX_TICKS
from crossleap.model import Certificate, Journey, Problem
from crossleap.model.cost import cost_text

NOT_NODES = "its nodes are not a list of different nodes' numbers"
NOT_POTENTIALS = "it lacks a whole potential from 0 up for each of its nodes, and for the rest"


def potentials(problem: Journey, certificate: Certificate) -> Shown:
    rule, rest = rule_of(problem), certificate.get("rest")
    require(isinstance(rule, GraphRule), "potentials are for graphs")
    require(problem.optimum, "potentials are for shortest paths")
    require(type(rest) is int and 0 <= rest <= MAX_TICKS, NOT_POTENTIALS)
    assert isinstance(rule, GraphRule) and rest is not None
    nodes, labels = (_numbers(certificate.get(key)) for key in ("nodes", "labels"))
    require(len(nodes) == len(labels), NOT_POTENTIALS)
    if rule.graph.is_large:
        from crossleap.checker.potential_arrays import checked_potentials

        potential = checked_potentials(problem, nodes, labels, rest, certificate.get("landmarks"))
    else:
        potential = _checked_potentials(rule, as_list(nodes), as_list(labels), rest)
    index = rule.graph.index
    lowest_goal = min(potential(index(goal)) for goal in problem.goals)
    highest_start = max(potential(index(start)) for start in problem.starts)
    least = problem.scale.cost(lowest_goal - highest_start)
    reason = (
        "no move raises a node's potential by more than its cost, and the nearest goal's is "
        f"{cost_text(least)} above the start's"
    )
    return Shown(reason, least, bound_only=True)


def _numbers(value: object) -> Any:
    """Return a list of whole numbers, or an array of them as a backend makes it."""
    is_array = hasattr(value, "itemsize")
    kind = getattr(value, "typecode", None) or getattr(getattr(value, "dtype", None), "kind", "")
    is_flat = is_array and kind in ("i", "q") and getattr(value, "ndim", 1) == 1
    is_list = isinstance(value, list) and all(type(x) is int and abs(x) <= MAX_TICKS for x in value)
    require(is_flat or is_list, "its nodes and labels are not lists of whole numbers")
    return value


def _checked_potentials(
    rule: GraphRule, numbers: list[int], labels: list[int], rest: int
) -> Callable[[int], int]:
    listed = {number - 1: label for number, label in zip(numbers, labels, strict=True)}
    in_graph = min(listed, default=0) >= 0 and max(listed, default=0) < rule.graph.size
    require(in_graph and len(listed) == len(numbers), NOT_NODES)
    require(min(labels, default=0) >= 0, NOT_POTENTIALS)
    for node, label in listed.items():
        # A move that rises at all begins below the rest or ends above it.
        if label < rest:
            for head, ticks in rule.leaving(node).items():
                require(listed.get(head, rest) - label <= ticks, TOO_STEEP)
        elif label > rest:
            for tail, ticks in rule.entering(node).items():
                require(label - listed.get(tail, rest) <= ticks, TOO_STEEP)
    return lambda node: listed.get(node, rest)


def written_out(problem: Problem, certificate: Certificate) -> Certificate:
    """Return it with plain lists, and with what its landmarks say of each node as a label."""
    if "landmarks" in certificate:
        from crossleap.checker.potential_arrays import without_landmarks

        certificate = without_landmarks(problem, certificate)
    return {
        key: value.tolist() if hasattr(value, "tolist") else value
        for key, value in certificate.items()
    }


KINDS: dict[str, Callable[[Any, Certificate], Shown]] = {"potentials": potentials}
