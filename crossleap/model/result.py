"""A checked answer."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, TypeVar

from crossleap.errors import digits
from crossleap.limits import MAX_DIGITS
from crossleap.model.answer import DECIDED, Answer, Certificate, Evidence, Leaps, Status
from crossleap.model.cost import TOLERANCE, Cost, ExactCost, cost_text, tolerance_of
from crossleap.model.ground import Node, Route, Walk, plain
from crossleap.model.questions import Problem

RESULT_VERSION = 1
GIST_DIGITS, LONGEST_GIST = 12, 60
T = TypeVar("T")


class _WrittenOutOnUse(Generic[T]):
    """A field that may be given a function, which is called when the field is first read.

    Writing out a large certificate takes longer than finding and checking it.
    """

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, result: "Result | None", owner: type) -> T | None:
        if result is None:
            return None
        fields = vars(result)
        if callable(fields[self._name]):
            fields[self._name] = fields[self._name]()
        value: T | None = fields[self._name]
        return value

    def __set__(self, result: "Result", value: T | Callable[[], T] | None) -> None:
        vars(result)[self._name] = value


@dataclass(frozen=True, repr=False)
class Result:
    """One backend's answer to one problem, and what the checker confirmed of it.

    A rejected answer has the status `error` and keeps none of its claims. In a notebook a result
    draws itself.

    Args:
        backend: The backend's name.
        status: `"found"`, `"none"`, `"unbounded"`, `"unknown"`, `"unsupported"` or `"error"`.
        moves: The number of moves of the route.
        route: The route, packed. `path` is the same as a list.
        count: The number of routes, if the problem asks for it.
        evidence: `"proof"`, `"witness"`, `"unchecked"` or `"rejected"`.
        seconds: The backend's time, with all that it prepared.
        reason: Why the answer holds, or why there is none.
        certificate: The argument behind a proof, as JSON data.
        presolved: Whether a shared counting argument answered, and not the backend's search.
        stopped_by: `"time"` or `"memory"`, if that limit ended the run.
        measures: Building time, peak memory, model size and the solver's statistics.
        problem: The problem that it answers.
        cost: The route's cost, where moves can have costs.
        leaps: On the endless board, how often the route makes each leap.
        passed_over: The fields of a saved result that `verify` could not check.
        bound: Where the best route is not proved, a length that no route beats. It is proved
            unless `unchecked` names it.
        cycle: If it is `unbounded`, the nodes of a cycle that improves a route without end.
        paths: The k shortest routes, in order. The first is also `path`.
        costs: What each of those costs, or its moves.
        table: A table of distances.
        edges: With limits on a graph, the place from 0 of each edge that the route takes.
        times: With windows, when each node of the route is served.
    >>> from crossleap import Board, ShortestPath, solve
    >>> result = solve(ShortestPath(Board(3, 3), "knight", (1, 1), [(2, 3)]))
    >>> result.status, result.path, result.evidence
    ('found', [(1, 1), (2, 3)], 'proof')
    """

    backend: str
    status: Status
    moves: int | None = None
    route: Walk | None = None
    count: int | None = None
    evidence: Evidence = "unchecked"
    seconds: float = 0.0
    reason: str | None = None
    certificate: _WrittenOutOnUse[Certificate] = _WrittenOutOnUse()
    presolved: bool = False
    stopped_by: str | None = None
    measures: dict[str, Any] = field(default_factory=dict)
    problem: Problem | None = None
    cost: Cost | None = None
    leaps: Leaps | None = None
    passed_over: tuple[str, ...] = ()
    bound: Cost | None = None
    cycle: list[Node] | None = None
    paths: list[list[Node]] | None = None
    costs: list[Cost] | None = None
    table: _WrittenOutOnUse[Any] = _WrittenOutOnUse()
    edges: list[int] | None = None
    times: list[Cost] | None = None

    def but(self, **changes: Any) -> "Result":
        """Return a copy with other fields. Unlike `replace`, it writes out no certificate."""
        copy = object.__new__(Result)
        own = {name: value for name, value in vars(self).items() if name not in ("path", "gist")}
        vars(copy).update(own, **changes)
        return copy

    def unwritten(self, name: str) -> Any:
        """Return `certificate` or `table` as it is held: perhaps as a function that gives it."""
        return vars(self)[name]

    @cached_property
    def path(self) -> list[Node] | None:
        """The route as a list. A long one on the endless board has only `leaps`."""
        return None if self.route is None else list(self.route)

    @property
    def decided(self) -> bool:
        """Whether its status is `found`, `none` or `unbounded`."""
        return self.status in DECIDED

    @cached_property
    def gist(self) -> str | None:
        """Its costs or its table in a few words, which all right answers share."""
        from hashlib import sha256

        if self.costs is not None:
            text = ", ".join(map(cost_text, self.costs))
            digest = sha256(text.encode()).hexdigest()[:GIST_DIGITS]
            return (
                f"costs {text}"
                if len(text) <= LONGEST_GIST
                else f"{len(self.costs)} costs {digest}"
            )
        if (table := self.table) is None:
            return None
        data = repr(table.tolist()).encode() if table.dtype == object else table.tobytes()
        return f"table {sha256(data).hexdigest()[:GIST_DIGITS]}"

    @property
    def length(self) -> Cost | None:
        """The cost, or without one the moves."""
        return self.moves if self.cost is None else self.cost

    @property
    def tolerance(self) -> float | None:
        """Where the search had to round the costs, the share of its cost by which another route
        could be better. Otherwise None."""
        if self.unwritten("table") is not None and self.problem and self.problem.is_rounded:
            return TOLERANCE
        return tolerance_of(self.cost) or None

    @property
    def witnessed(self) -> bool:
        """Whether it has a route."""
        return self.route is not None or self.leaps is not None

    @property
    def unchecked(self) -> list[str]:
        """The claims that rest on the backend's word, such as `status`, `shortest` and `count`."""
        claims = []
        if self.decided and self.evidence != "proof":
            optimum = self.problem.optimum if self.problem else None
            if self.evidence != "witness":
                claims.append("status")
            if optimum and self.status == "found":
                claims.append(optimum)
            if self.count is not None:
                claims.append("count")
        elif self.problem and self.problem.optimum and self.witnessed and not self.decided:
            claims.append(self.problem.optimum)
        return [*claims, *self.passed_over]

    @property
    def notes(self) -> list[str]:
        """What the reader of this result should know about how the problem was taken."""
        return self.problem.notes if self.problem else []

    @property
    def claims(self) -> Answer:
        """Its claims without their certificate."""
        return Answer(
            self.status,
            self.route,
            self.moves,
            self.count,
            cost=self.cost,
            leaps=self.leaps,
            bound=self.bound,
            cycle=self.cycle,
            paths=self.paths,
            costs=self.costs,
            table=self.table,
            edges=self.edges,
            times=self.times,
        )

    @property
    def answer(self) -> Answer:
        """Its claims with their certificate, to be checked again."""
        return replace(self.claims, certificate=self.certificate)

    def to_dict(self) -> dict[str, Any]:
        """Return the object that `--json` prints."""
        as_json = list if isinstance(self.route, Route) else plain
        fields = {
            "version": RESULT_VERSION,
            "backend": self.backend,
            "status": self.status,
            "moves": self.moves,
            "path": None if self.route is None else list(map(as_json, self.route)),
            "count": self.count,
            "evidence": self.evidence,
            "seconds": round(self.seconds, 6),
            "reason": self.reason,
            "cost": float(self.cost) if isinstance(self.cost, float) else self.cost,
            "presolved": self.presolved,
        }
        if isinstance(self.cost, ExactCost) and abs(self.cost.whole) < 10**MAX_DIGITS:
            fields |= _exact_fields(self.cost)
        optional = {
            "leaps": None if self.leaps is None else list(map(list, self.leaps)),
            "bound": self.bound,
            "cycle": self.cycle and plain(self.cycle),
            "paths": self.paths and plain(self.paths),
            "costs": self.costs and [float(x) if isinstance(x, float) else x for x in self.costs],
            "edges": self.edges,
            "times": self.times and [float(x) if isinstance(x, float) else x for x in self.times],
            "table": self._table_as_json(),
            "tolerance": self.tolerance,
            "notes": self.notes or None,
            "certificate": self.certificate or None,
        }
        return fields | {name: value for name, value in optional.items() if value is not None}

    def _table_as_json(self) -> list[Any] | None:
        if self.table is None:
            return None
        from crossleap.model.tables import to_json_lists

        return to_json_lists(self.table)

    def save_picture(self, path: str | os.PathLike[str]) -> None:
        """Draw the problem and the answer into a `.svg` or `.png` file."""
        # A declared exception to the layers: a result that draws itself is what users expect.
        from crossleap import pictures

        pictures.save(pictures.draw_result(self), path)

    def _repr_svg_(self) -> str | None:
        from crossleap import pictures

        return pictures.to_svg(pictures.draw_result(self)) if self.problem else None

    def __repr__(self) -> str:
        cost = "" if self.cost is None else f", cost={self.cost!r}"
        count = "" if self.count is None else f", count={digits(self.count)}"
        return (
            f"Result(backend={self.backend!r}, status={self.status!r}, moves={self.moves}{cost}"
            f"{count}, evidence={self.evidence!r}, reason={self.reason!r})"
        )


def _exact_fields(cost: ExactCost) -> dict[str, Any]:
    """Return the keys that hold a cost which a float may not."""
    fields: dict[str, Any] = {"cost_exact": [cost.whole, cost.roots]}
    if cost.places:
        fields["cost_places"] = cost.places
    return fields
