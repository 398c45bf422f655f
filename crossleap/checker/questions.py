"""What each question demands of a route beyond legal moves, and which certificates it takes."""

from collections.abc import Callable, Mapping
from importlib import import_module
from itertools import islice, pairwise
from typing import Any, NamedTuple

from crossleap.checker import cycles, endless_proofs, path_proofs, tour_proofs
from crossleap.checker.rejection import RejectionError, Shown, UnfinishedError, require
from crossleap.errors import plural
from crossleap.model import (
    Certificate,
    Journey,
    KShortest,
    Naming,
    Problem,
    Reach,
    SimplePath,
    Tour,
    Walk,
)

Argument = Callable[[Any, Certificate], Shown]
"""Checks one kind of certificate for a problem, and returns what it shows."""


class Demands(NamedTuple):
    """The checks that one question makes of a route."""

    so_far: Callable[[Any, Walk, Naming], None]
    """Rejects a route of legal moves that nothing added to it could make right."""
    at_the_end: Callable[[Any, Walk, Naming], None]
    """Rejects a route that is right so far and is not what was asked for."""
    of_moves: Callable[[Any, int], None]
    """Rejects a number of moves that no right route has."""
    arguments: Callable[[Any], Mapping[str, Argument]]
    """Gives the kinds of certificate that can prove an answer."""


def _anything(*_: object) -> None:
    """Rejects nothing."""


def _ends_on_a_goal(problem: Journey, route: Walk, name: Naming) -> None:
    if route[-1] not in problem.goals:
        ending = f"the path ends on {name(route[-1])}, which is no goal"
        has_moves_left = len(route) - 1 != problem.most_moves
        raise (UnfinishedError if has_moves_left else RejectionError)(ending, len(route) - 1)


def _wrong_number(problem: Reach, moves: int) -> str:
    return f"the path has {plural(moves, 'move')}, not {problem.bound_word} {problem.k}"


def _has_at_most_k_moves(problem: Reach, route: Walk, name: Naming) -> None:
    require(len(route) - 1 <= problem.k, _wrong_number(problem, len(route) - 1), problem.k + 1)


def _has_k_moves(problem: Reach, moves: int) -> None:
    require(moves <= problem.k, _wrong_number(problem, moves))
    if moves < problem.k and not problem.within:
        raise UnfinishedError(_wrong_number(problem, moves))


def _journey_arguments(problem: Journey) -> Mapping[str, Argument]:
    if problem.has_limits:
        return _STATES
    if not problem.board.is_finite:
        return endless_proofs.KINDS
    if problem.may_be_unbounded:
        return _LABELS_OR_CYCLE
    return path_proofs.KINDS | {"potentials": _later("potentials", "potentials")}


def _later(module: str, name: str) -> Argument:
    """Return an argument that is slow to import, and so is imported only when it is used."""

    def argument(problem: Problem, certificate: Certificate) -> Shown:
        shown: Shown = getattr(import_module(f"crossleap.checker.{module}"), name)(
            problem, certificate
        )
        return shown

    return argument


_STATES = {"states": _later("states", "states")}
_LABELS_OR_CYCLE = {"labels": _later("signed_labels", "of_a_path"), "cycle": cycles.unbounded}


def _is_simple_unless_a_walk(problem: KShortest, route: Walk, name: Naming) -> None:
    seen = set()
    for step, node in enumerate(() if problem.walks else route):
        require(node not in seen, f"the path visits {name(node)} twice", step)
        seen.add(node)


def _k_shortest_arguments(problem: KShortest) -> Mapping[str, Argument]:
    return {
        "k-labels": _later("walk_labels", "of_walks"),
        "closed_set": path_proofs.KINDS["closed_set"],
    }


def _is_a_whole_tour(problem: Tour, route: Walk, name: Naming) -> None:
    ground, end = problem.board, problem.end
    if len(route) < ground.free_count:
        visits = f"the tour visits {len(route)} of the {ground.free_count} free {ground.noun}s"
        if end is None or end not in route:
            raise UnfinishedError(visits, len(route) - 1)
        raise RejectionError(visits, list(route).index(end))
    if end is not None and route[-1] != end:
        ending = f"the tour ends on {name(route[-1])}, not on {name(end)}"
        raise RejectionError(ending, len(route) - 1)
    require(
        len(route) >= 3 or not problem.closed, f"a closed tour needs three or more {ground.noun}s"
    )
    if problem.fixed_edges:
        _uses_its_fixed_edges(problem, route, name)


def _uses_its_fixed_edges(problem: Tour, route: Walk, name: Naming) -> None:
    moves = set(pairwise([*route, route[0]] if problem.closed else route))
    is_one_way = "one-way" in problem.features
    for tail, head in problem.fixed_edges:
        is_used = (tail, head) in moves or (not is_one_way and (head, tail) in moves)
        require(is_used, f"the tour does not use the fixed edge from {name(tail)} to {name(head)}")


def _keeps_to_its_clues(problem: Tour, route: Walk, name: Naming) -> None:
    numbers = {node: number for number, node in problem.clues}
    clues = dict(problem.clues)
    for step, node in enumerate(route if clues else (), 1):
        if clues.get(step, node) != node:
            wrong = f"step {step} is on {name(node)}, and its clue is on {name(clues[step])}"
            raise RejectionError(wrong, step - 1)
        if numbers.get(node, step) != step:
            raise RejectionError(
                f"{name(node)} is step {step}, and its clue is {numbers[node]}", step - 1
            )


def _tour_arguments(problem: Tour) -> Mapping[str, Argument]:
    return (
        tour_proofs.KINDS
        | (_STATES if problem.has_limits else {})
        | ({"branching": _later("branching", "branching")} if problem.cheapest else {})
    )


def _stops_in_time(problem: SimplePath, route: Walk, name: Naming) -> None:
    for step, node in enumerate(islice(route, len(route) - 1), 1):
        if problem.max_moves is not None:
            require(step <= problem.max_moves, _too_many(problem, len(route) - 1), step)
        if node == problem.end:
            raise RejectionError(f"the {problem.noun} goes on past its end, {name(node)}", step)


def _too_many(problem: SimplePath, moves: int) -> str:
    return f"the {problem.noun} has {plural(moves, 'move')}, and may have {problem.most_moves}"


def _reaches_its_end(problem: SimplePath, route: Walk, name: Naming) -> None:
    if problem.end is not None and route[-1] != problem.end:
        ending = f"the {problem.noun} ends on {name(route[-1])}, not on {name(problem.end)}"
        raise UnfinishedError(ending, len(route) - 1)
    if len(route) < (3 if problem.closed else 2):
        raise UnfinishedError(
            "a cycle needs three nodes" if problem.closed else "a path needs a move"
        )


def _has_a_simple_paths_moves(problem: SimplePath, moves: int) -> None:
    require(moves <= problem.most_moves, _too_many(problem, moves))
    require(moves >= problem.fewest_moves, f"no {problem.noun} has {plural(moves, 'move')}")


def _has_a_tours_moves(problem: Tour, moves: int) -> None:
    require(moves == problem.moves, f"a tour of this board has {problem.moves} moves")


DEMANDS = {
    "path": Demands(_anything, _ends_on_a_goal, _anything, _journey_arguments),
    "reach": Demands(_has_at_most_k_moves, _ends_on_a_goal, _has_k_moves, _journey_arguments),
    "tour": Demands(_keeps_to_its_clues, _is_a_whole_tour, _has_a_tours_moves, _tour_arguments),
    "simple-path": Demands(
        _stops_in_time, _reaches_its_end, _has_a_simple_paths_moves, lambda _: {}
    ),
    "best-path": Demands(_anything, _ends_on_a_goal, _anything, lambda _: _LABELS_OR_CYCLE),
    "k-shortest": Demands(
        _is_simple_unless_a_walk, _ends_on_a_goal, _anything, _k_shortest_arguments
    ),
    "distances": Demands(
        _anything, _anything, _anything, lambda _: {"labels": _later("signed_labels", "of_a_table")}
    ),
}


def demands_of(problem: Problem) -> Demands:
    return DEMANDS[problem.kind]
