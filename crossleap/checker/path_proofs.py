"""Certificates for paths and reach on a finite board or graph."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any

from crossleap.checker.choice import rule_of
from crossleap.checker.labels import require_best, require_best_by_parity, tight_parents
from crossleap.checker.rejection import Shown, require
from crossleap.checker.tables import Table, as_list, far_of, read_distances, read_nodes
from crossleap.errors import plural
from crossleap.model import Certificate, Journey, Node
from crossleap.model.cost import cost_text


def closed_set(problem: Journey, certificate: Certificate) -> Shown:
    ground = problem.board
    inside = set(read_nodes(ground, certificate.get("squares")))
    require(inside.issuperset(problem.starts), "its set does not hold the start")
    require(inside.isdisjoint(problem.goals), "its set holds a goal")
    require(rule_of(problem).heads_from(inside) <= inside, "a move leaves its set")
    return Shown(
        f"no move leaves a set of {plural(len(inside), ground.noun)} with the start and no goal"
    )


def distances(problem: Journey, certificate: Certificate) -> Shown:
    table, far = read_distances(problem, certificate.get("labels")), far_of(problem)
    require_best(problem, [table], [problem.starts], far)
    nearest = _nearest(problem, table, problem.goals)
    step = "its cost" if problem.priced else "1"
    rule = f"the start is labelled 0, no move raises a label by more than {step}, and "
    if nearest == far:
        return Shown(rule + "no goal has a label")
    length = problem.scale.cost(nearest)
    shown = f"the nearest goal is labelled {cost_text(length)}"
    if problem.most_moves is not None:
        require(nearest > problem.most_moves, shown)
        return Shown(rule + shown)
    count = _count(problem, table, nearest) if problem.count else None
    return Shown(rule + shown, length, count)


def _exact_moves(problem: Journey, kind: str) -> int:
    require(problem.exact_moves is not None, f"{kind} are for exact reach")
    return problem.exact_moves or 0


def parity(problem: Journey, certificate: Certificate) -> Shown:
    """Labels for the fewest moves of an even and of an odd number."""
    k, rule, far = _exact_moves(problem, "parity labels"), rule_of(problem), far_of(problem)
    even, odd = (read_distances(problem, certificate.get(key)) for key in ("even", "odd"))
    require_best_by_parity(problem, even, odd)
    stuck = {start for start in problem.starts if k > 0 and not rule.targets(start)}
    if len(stuck) == len(problem.starts):
        return Shown("the piece has no move from the start")
    word, table = ("an odd", odd) if k % 2 else ("an even", even)
    # A start that no move touches has the label 0, but no longer walk ends there.
    goals = [goal for goal in problem.goals if goal not in stuck or rule.touching(goal)]
    nearest = _nearest(problem, table, goals)
    require(nearest > k, f"it shows that a goal can be reached in {k} moves")
    if nearest == far:
        return Shown(f"labels by parity show that no goal is reached in {word} number of moves")
    return Shown(
        f"labels by parity show that {word} number of moves to a goal is at least {nearest}"
    )


def fewest_by_parity(problem: Journey, certificate: Certificate) -> list[int | None]:
    """Return the fewest even and odd moves to a goal, by `parity` labels that have been checked."""
    far = far_of(problem)
    labels = (read_distances(problem, certificate[key]) for key in ("even", "odd"))
    fewest = (_nearest(problem, table, problem.goals) for table in labels)
    return [None if moves == far else moves for moves in fewest]


def layers(problem: Journey, certificate: Certificate) -> Shown:
    """Sets that hold all that 0, 1, 2... moves reach. After the last comes the set `repeat`."""
    k, ground, repeat = _exact_moves(problem, "layers"), problem.board, certificate.get("repeat")
    sets = _read_sets(certificate.get("sets"), ground.size)
    if repeat is None:
        require(k < len(sets), "its sets end before k")
        last, in_order = sets[k], sets
    else:
        require(type(repeat) is int and 0 <= repeat < len(sets), "it repeats no set of its own")
        last = sets[k if k < repeat else repeat + (k - repeat) % (len(sets) - repeat)]
        in_order = [*sets, sets[repeat]]
    require(sets[0].issuperset(map(ground.index, problem.starts)), "its first set lacks a start")
    following: dict[int, list[int]] = {}
    for u, v, _ in rule_of(problem).arcs():
        following.setdefault(u, []).append(v)
    for moves, (now, then) in enumerate(pairwise(in_order)):
        stays_inside = all(then.issuperset(following.get(u, ())) for u in now)
        require(stays_inside, f"a move from set {moves} misses the next")
    require(last.isdisjoint(map(ground.index, problem.goals)), f"its set for move {k} holds a goal")
    return Shown(f"sets of all that each move can reach hold no goal after move {k}")


def _read_sets(written: Any, size: int) -> list[set[int]]:
    """Return the indexes in each of a list of hexadecimal bit sets."""
    is_list = isinstance(written, list) and all(isinstance(text, str) for text in written)
    is_hex = is_list and all(re.fullmatch("[0-9a-f]+", text) for text in written)
    require(is_hex and written, "its sets are not a list of hexadecimal numbers")
    sets = [int(text, 16) for text in written]
    require(max(sets).bit_length() <= size, "its sets hold what is no node")
    return [{one.start() for one in re.finditer("1", f"{bits:b}"[::-1])} for bits in sets]


def _nearest(problem: Journey, table: Table, goals: Iterable[Node]) -> int:
    labels = (int(table[problem.board.index(goal)]) for goal in goals)
    return min(labels, default=far_of(problem))


def _count(problem: Journey, table: Table, nearest: int) -> int:
    """Shortest paths are those on which each move raises the label by just its cost."""
    labels = as_list(table)
    parents = tight_parents(problem, labels, nearest)
    ends = [goal for goal in problem.goals if labels[problem.board.index(goal)] == nearest]
    children: Counter[Node] = Counter(dict.fromkeys(ends, 0))
    useful = list(ends)
    for node in useful:
        for parent in parents[node]:
            if parent not in children:
                useful.append(parent)
            children[parent] += 1
    ways, starts, total = Counter(ends), set(problem.starts), 0
    ready = [node for node in ends if not children[node]]
    for node in ready:
        count = ways.pop(node)
        total += count if node in starts else 0
        for parent in parents[node]:
            ways[parent] += count
            children[parent] -= 1
            if not children[parent]:
                ready.append(parent)
    require(len(ready) == len(useful), "cheapest routes can go round a cycle of cost 0")
    return total


KINDS: dict[str, Callable[[Any, Certificate], Shown]] = {
    argument.__name__: argument for argument in (closed_set, distances, parity, layers)
}
