"""What a backend claims, before anything is checked, and what a case expects."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from crossleap.model.ground import Node

Status = Literal["found", "none", "unbounded", "unknown", "unsupported", "error"]
DECIDED = ("found", "none", "unbounded")
Evidence = Literal["proof", "witness", "unchecked", "rejected"]
Certificate = dict[str, Any]
"""Plain JSON data with a `kind`; docs/proofs.md lists the kinds."""
Leaps = Sequence[tuple[int, int, int]]
"""A route on the endless board, where order does not matter: (down, right, times) for each leap."""


@dataclass(frozen=True)
class Answer:
    """What a backend returns. The checker decides how much of it stands.

    Args:
        status: `"found"`, `"none"`, `"unbounded"`, `"unknown"` if it gave up, or `"unsupported"`.
        path: The route. A closed one does not repeat its first node.
        moves: The number of moves, if there is no `path` to count them from.
        count: The number of routes, if the problem asks for it.
        reason: Why there is no route, or why it gave up.
        certificate: An argument for the checker, of a kind that docs/proofs.md lists.
        cost: The cost, if there is no `path` to add it up from.
        leaps: On the endless board, `(down, right, times)` for each leap, in place of `path`.
        bound: For a cheapest tour or a longest path, a length that no route beats. With it, or
            with a `path`, an `"unknown"` answer says how far the search came.
        cycle: For `"unbounded"`, a cycle that improves a route. Its first node is not repeated.
        paths: The k shortest routes, in order.
        costs: Their costs, if there are no `paths` to add them up from.
        table: A table of distances.
        edges: With limits on a graph, the place from 0 of each edge that the route takes. If it
            is left out, the checker finds the cheapest that keep to the limits.
        times: With windows, when each node is served. The checker works them out too.
    >>> Answer("found", [(1, 1), (2, 3)]).status
    'found'
    """

    status: Status
    path: Iterable[Node] | None = None
    moves: int | None = None
    count: int | None = None
    reason: str | None = None
    certificate: Certificate | None = None
    cost: int | float | None = None
    leaps: Leaps | None = None
    bound: int | float | None = None
    cycle: Sequence[Node] | None = None
    paths: Sequence[Sequence[Node]] | None = None
    costs: Sequence[int | float] | None = None
    table: Any = None
    edges: Sequence[int] | None = None
    times: Sequence[int | float] | None = None


@dataclass(frozen=True)
class Expect:
    """A case's known answer. What is None is not known.

    Args:
        status: `"found"`, `"none"` or `"unbounded"`.
        moves: The number of moves.
        count: The number of routes.
        cost: The best cost.
        costs: Those of the k shortest routes.

    >>> Expect(moves=6).status is None
    True
    """

    status: str | None = None
    moves: int | None = None
    count: int | None = None
    cost: int | float | None = None
    costs: tuple[int | float, ...] | None = None
