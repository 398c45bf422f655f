"""What a case asks."""

from collections.abc import Iterator
from functools import cached_property

from .errors import Json, expect, require
from .exact import Number, Rational
from .ground import Ground, Node, amount

_JOURNEY = {"start", "starts", "goals"}
_SELF_AVOIDING = {"start", "end", "closed", "count"}
KEYS = {
    "path": _JOURNEY | {"count", "max_moves", "limits"},
    "best-path": _JOURNEY | {"objective"},
    "k-shortest": _JOURNEY | {"k", "walks"},
    "reach": _JOURNEY | {"k", "within"},
    "distances": {"starts", "pairs", "nearest"},
    "tour": _SELF_AVOIDING
    | {"directed", "fixed_edges", "cheapest", "clues", "each_edge", "windows", "before"},
    "simple-path": _SELF_AVOIDING | {"longest", "max_moves"},
}
"""A case with any other key is refused, so that no part of a question is ever passed over."""

_COMMON_KEYS = {"kind", "board", "piece", "graph", "version"}
_REMARKS = {"name", "source", "expect", "too_slow"}


class Problem:
    """A question on a board or a graph."""

    def __init__(self, case: Json) -> None:
        expect(isinstance(case, dict), "a case is a JSON object")
        self._case = case = {key: value for key, value in case.items() if value is not None}
        self.kind: str = case["kind"].strip().lower()
        expect(case.get("version", 1) == 1, "its version is unknown")
        expect(self.kind in KEYS, f"{self.kind!r} is no kind of question")
        unknown = case.keys() - KEYS[self.kind] - _COMMON_KEYS - _REMARKS
        expect(not unknown, f"it has the unknown keys {sorted(unknown)}")
        self.ground = Ground(case)
        self.repeats_nodes = self.kind not in ("tour", "simple-path")
        self.starts = self._nodes("start", "starts")
        self.ends = self._nodes("end", "goals")
        """Where a route may start and end. An empty list leaves that free."""
        expect("goals" not in KEYS[self.kind] or (self.starts and self.ends), "it lacks an end")
        self.closed, self.counts = self._flag("closed"), self._flag("count")
        self.walks, self.nearest = self._flag("walks"), self._flag("nearest")
        self.k: int = case["k"] if "k" in KEYS[self.kind] else 0
        self.most_moves: int | None = self.k if self.kind == "reach" else case.get("max_moves")
        self.exact_moves = None if self.kind != "reach" or self._flag("within") else self.k
        self.pairs, self.fixed_edges = self._pairs("pairs"), self._pairs("fixed_edges")
        self.clues = [(step, self.ground.given_node(at)) for step, at in case.get("clues", ())]
        self.limits = {name: amount(most) for name, most in sorted(case.get("limits", {}).items())}
        expect(self.limits.keys() <= self.ground.resources.keys(), "it limits an unknown resource")
        self.windows = {
            self.ground.given_node(node): (amount(earliest), amount(latest))
            for node, earliest, latest in case.get("windows", ())
        }
        self.before = self._pairs("before")
        has_few_moves = self.kind == "path" and self.most_moves is not None
        self.has_limits = bool(has_few_moves or self.limits or self.windows or self.before)
        self.objective = self._objective()
        self.is_bottleneck = self.objective in ("minimax", "widest")
        self.sign = -1 if self.objective in ("longest", "widest") else 1
        """A length times this is to be made least."""
        self._moves: dict[Node, dict[Node, Number]] = {}

    def _flag(self, key: str) -> bool:
        flag = self._case.get(key, False)
        expect(isinstance(flag, bool), f"{key} must be true or false")
        return bool(flag)

    def _nodes(self, one: str, several: str) -> list[Node]:
        expect(one not in self._case or several not in self._case, f"it has {one} and {several}")
        given = [self._case[one]] if one in self._case else self._case.get(several, ())
        return list(map(self.ground.given_node, given))

    def _pairs(self, key: str) -> list[tuple[Node, Node]]:
        node = self.ground.given_node
        return [(node(first), node(second)) for first, second in self._case.get(key, ())]

    def _objective(self) -> str | None:
        """Return what is claimed of a route's length, or None if any route will do."""
        if self.kind == "best-path":
            objective: str = self._case["objective"]
            expect(objective in ("minimax", "widest", "longest"), "its objective is unknown")
            return objective
        if self.kind in ("path", "k-shortest", "distances") or self._flag("cheapest"):
            return "least"
        return "longest" if self._flag("longest") else None

    @cached_property
    def costs(self) -> list[Rational]:
        """Every cost that the case gives, if costs play a part."""
        return [*self.ground.landing.values(), *self.ground.edge_costs] if self.objective else []

    @cached_property
    def rows(self) -> list[list[Node]]:
        """For each row of a table, where its routes start. Those of a wall start nowhere."""
        if self.nearest:
            return [self.starts]
        firsts = self.starts or dict.fromkeys(start for start, _ in self.pairs)
        return [[node] if self.ground.has(node) else [] for node in firsts or self.ground.places]

    def moves(self, node: Node, toward: Node = None) -> dict[Node, Number]:
        """Return the nodes one move away, each with the cost of the best move there.

        Where any route will do, every move costs 1. For a simple path, the best is the cheapest.
        """
        sign = self.sign if self.repeats_nodes else 1
        if self.ground.is_endless or node not in self._moves:
            best: dict[Node, Number] = {}
            for target, given in self.ground.moves(node, toward):
                cost: Number = given if self.objective else 1
                is_better = target not in best or cost * sign < best[target] * sign
                if is_better and (target != node or self.repeats_nodes):
                    best[target] = cost
            self._moves[node] = best
        return self._moves[node]

    def arcs(self) -> Iterator[tuple[Node, Node, Number]]:
        """Yield every move of a finite board or a graph, with its cost."""
        for tail in self.ground.nodes:
            for head, cost in self.moves(tail).items():
                yield tail, head, cost

    def keyed_node(self, key: Json) -> Node:
        """A certificate names a square by its row and column, and a node by its place from 1."""
        ground = self.ground
        if ground.is_graph:
            require(type(key) is int and 1 <= key <= len(ground.nodes), f"{key!r} is no node")
            return ground.nodes[key - 1]
        require(isinstance(key, list) and ground.has(tuple(key)), f"{key!r} is no free square")
        return tuple(key)

    def keyed_nodes(self, keys: Json) -> list[Node]:
        require(isinstance(keys, list), "its nodes must be a list")
        nodes = list(map(self.keyed_node, keys))
        require(len(set(nodes)) == len(nodes), "it names a node twice")
        return nodes

    def by_node(self, table: Json, none: Json) -> dict[Node, Json]:
        """Return a certificate's entry for each node. A wall's entry must be `none`."""
        places = self.ground.places
        require(isinstance(table, list) and len(table) == len(places), "its table does not fit")
        entries = dict(zip(places, table, strict=True))
        for wall in self.ground.walls.intersection(entries):
            require(entries.pop(wall) == none, "a wall has a label")
        return entries

    def flattened(self, table: Json) -> Json:
        """Return as one list a table that has a list for each row of the board."""
        if self.ground.is_graph or not isinstance(table, list):
            return table
        fits = all(isinstance(row, list) and len(row) == self.ground.cols for row in table)
        require(fits, "its table does not fit")
        return [entry for row in table for entry in row]
