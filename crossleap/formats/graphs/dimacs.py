"""DIMACS graphs: `p edge` with `e` lines, `p sp` with `a` lines, and PACE's bare pairs.

The graph counting competition adds `l K` for the most edges of a path, and `t A B` for its ends.
"""

import re
from array import array
from dataclasses import replace
from typing import Any

from crossleap.errors import InputError, at, plural, quote
from crossleap.formats.graphs.found import GraphFile, costs_in, graph_of
from crossleap.formats.options import Reading
from crossleap.formats.tables.tokenizer import numbers_in
from crossleap.limits import MAX_NODES
from crossleap.model.ground import whole
from crossleap.model.units import packed
from crossleap.text import filled_lines, integer

_FIRST_EDGE = re.compile(r"(?m)^([ae] )?[0-9]")
LARGE_TEXT = 200_000


class _Reader:
    """Collects a DIMACS file's edges."""

    def __init__(self) -> None:
        self.found = GraphFile([])
        self.size = self.promised = 0
        self.kinds: set[str] = set()
        self.tails, self.heads = array("i"), array("i")
        self.costs: Any = []
        self.lines: list[int] = []
        """Each edge's, unless they are read at once."""

    def read_lines(self, text: str) -> None:
        for line_number, line in filled_lines(text):
            try:
                self._read_line(line_number, *line.split())
            except InputError:
                with at(f"line {line_number}"):
                    raise

    def _read_line(self, line: int, first: str, *words: str) -> None:
        if first[0] in "c#%":
            return
        if first == "p" and words[:1] in (("cnf",), ("wcnf",)):
            raise InputError("it is a formula for a SAT solver, and no graph")
        if first == "p" and len(words) == 3 and not self.size:
            self.size = whole(
                integer(words[1], "the number of nodes"), "the number of nodes", 1, MAX_NODES
            )
            self.promised = integer(words[2], "the number of edges")
        elif not self.size:
            raise InputError(
                f"expected `p edge NODES EDGES`, not {quote(' '.join((first, *words)))}"
            )
        elif first == "n":
            pass  # what it says of a single node has no bearing on a route
        elif first == "l" and len(words) == 1:
            self.found.max_moves = integer(words[0], "the most edges of a path")
        elif first == "t" and len(words) == 2:
            self.found.ends = self._node(words[0]), self._node(words[1])
        elif first in ("e", "a"):
            self._read_edge(line, first, words)
        else:
            self._read_edge(line, "e", (first, *words))

    def _node(self, word: str) -> int:
        return whole(integer(word, "a node"), "a node", 1, self.size)

    def _read_edge(self, line: int, kind: str, words: tuple[str, ...]) -> None:
        if len(words) not in (2, 3):
            raise InputError(f"expected an edge, not {quote(' '.join(words))}")
        self.kinds.add(kind)
        self.lines.append(line)
        self.tails.append(self._node(words[0]) - 1)
        self.heads.append(self._node(words[1]) - 1)
        self.costs.append("".join(words[2:]))

    def read_at_once(self, text: str) -> bool:
        """Read a file whose edges are all alike and come last. Return False for any other."""
        if not (first := _FIRST_EDGE.search(text)):
            return False
        edges, mark = text[first.start() :], first[1] or ""
        if mark and edges.count(f"\n{mark}") != edges.rstrip().count("\n"):
            return False
        table = numbers_in(edges.replace(f"\n{mark}", "\n").removeprefix(mark), " ")
        if table is None or table.shape[1] not in (2, 3):
            return False
        self.read_lines(text[: first.start()])
        ends = table[:, :2]
        if self.tails or ends.min() < 1 or ends.max() > self.size or (ends != ends.round()).any():
            return False
        self.kinds = {mark.strip() or "e"}
        self.tails, self.heads = packed("i", ends[:, 0] - 1), packed("i", ends[:, 1] - 1)
        self.costs = table[:, 2] if table.shape[1] == 3 else None
        return True

    def finish(self, reading: Reading) -> GraphFile:
        if not self.size or len(self.kinds) > 1:
            raise InputError("it needs a line `p edge NODES EDGES`, and then either e or a lines")
        directed, costs = self.kinds == {"a"}, self.costs
        if self.promised != len(self.tails):
            self._explain_the_count(directed)
        if self.lines:
            costs = costs_in(costs, self._place, reading) if any(costs) else None
        ends = range(1, self.size + 1), self.tails, self.heads
        self.found.graphs = [graph_of(ends, costs, [], replace(reading, one_way=directed))]
        return self.found

    def _place(self, edge: int) -> str:
        return f"line {self.lines[edge]}"

    def _explain_the_count(self, directed: bool) -> None:
        """Published files count an edge once or twice, however often they list it."""
        said = f"its p line says {plural(self.promised, 'edge')} and it has {len(self.tails)}"
        if self.promised == len(set(map(frozenset, zip(self.tails, self.heads, strict=True)))):
            return
        if directed or self.promised != 2 * len(self.tails):
            raise InputError(f"{said}; it may be cut short")
        self.found.notes.add(
            f"{said}; it is taken to count each edge both ways, and not to be cut short"
        )


def parse_dimacs(text: str, reading: Reading) -> GraphFile:
    reader = _Reader()
    if len(text) < LARGE_TEXT or not reader.read_at_once(text):
        reader = _Reader()
        reader.read_lines(text)
    return reader.finish(reading)
