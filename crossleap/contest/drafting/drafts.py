"""A layout as a task of kind `any`, which makes each promise that its samples keep."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, combinations
from operator import le, lt, ne
from typing import NamedTuple

from crossleap.contest.drafting.layouts import Layout, Lines, Part
from crossleap.contest.tasks.language.spec import TASK_VERSION
from crossleap.harness.cases.edges import broken_promises
from crossleap.harness.cases.instance import Instance

FEW_DOZEN, LONGEST_SIDE, MOST_TESTS = 36, 12, 5
FEW_ITEMS = 4
"""Of a list whose items keep a rule. Inputs that break one are drawn in vain."""
RELATIONS = {"<": lt, "<=": le, "!=": ne}
GRAPH_PROMISES = ("no loops", "no repeats", "acyclic", "connected", "reachable")
Limit = Sequence[int | str]
Columns = list[list[list[int]]]
"""For each field of a list, its values in each test."""


class UnfitError(Exception):
    """The task language cannot state this layout, or it is no usual one."""


class Edges(NamedTuple):
    """Which part is a graph's edges, and which number counts its nodes."""

    part: int
    nodes: int
    base: int


class Draft:
    """The keys of the task, and the rules that they cannot state."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.tests = layout, layout.tests
        self.names = [f"n{place + 1}" for place in range(len(self.tests[0].numbers))]
        self.keys: dict[str, object] = {"version": TASK_VERSION, "kind": "any"}
        self.limits: dict[str, Limit | str] = {}
        self.rules: list[str] = []
        self.described: list[str] = []
        self._letters = iter("abcdefghijlmnorstuvwxyz")
        self.edges = self._edges()
        self._name_the_counts()
        lines = [self._line(place, part) for place, part in enumerate(layout.parts)]
        self._limit_other_numbers()
        given = iter(self.names)
        self.keys["input"] = [
            line or " ".join(next(given) for _ in range(part.width))
            for line, part in zip(lines, layout.parts, strict=True)
        ]
        if layout.has_several_tests:
            self.keys["tests"], self.limits["tests"] = True, (1, max(MOST_TESTS, len(self.tests)))
            self.described.insert(0, "several tests")

    def _values(self, place: int) -> list[int]:
        return [test.numbers[place] for test in self.tests]

    def _columns(self, place: int) -> Columns:
        part = self.layout.parts[place]
        tables = [test.lines[place] for test in self.tests]
        if part.kind == "list":
            return [[list(map(int, chain(*lines))) for lines in tables]]
        return [[[int(row[at]) for row in rows] for rows in tables] for at in range(part.width)]

    def _bounds(self, number: int, column: list[list[int]], base: int = 1) -> bool:
        """Return whether a field's values could each name one of so many things."""
        pairs = zip(self._values(number), column, strict=True)
        return all(base <= value < base + most for most, values in pairs for value in values)

    def _edges(self) -> Edges | None:
        parts = self.layout.parts
        for place, part in enumerate(parts):
            if part.kind not in ("rows", "tree") or part.width not in (2, 3):
                continue
            tails, heads, *_ = self._columns(place)
            before = sum(x.width for x in parts[:place] if x.kind == "numbers")
            nodes = [part.counter] if part.kind == "tree" else range(min(before, part.counter))
            is_listed = any(x.kind == "list" for x in parts[:place]) and part.kind == "rows"
            is_ranges = all(map(le, chain(*tails), chain(*heads))) and part.width == 2
            base = 0 if 0 in chain(*tails, *heads) else 1
            for number in reversed(nodes) if not (is_listed and is_ranges) else ():
                if self._bounds(number, tails, base) and self._bounds(number, heads, base):
                    return Edges(place, number, base)
        return None

    def _name_the_counts(self) -> None:
        if self.edges:
            self.names[self.edges.nodes] = "nodes"
            if (part := self.layout.parts[self.edges.part]).kind == "rows":
                self.names[part.counter] = "edges"
        for part in self.layout.parts:
            if part.kind in ("grid", "table"):
                if self.edges or "grid" in self.keys:
                    raise UnfitError
                self.keys["grid"] = {}
                self.names[part.counter], self.names[part.width] = (
                    ("size",) * 2 if part.counter == part.width else ("rows", "cols")
                )

    def _count(self, number: int, most: int = FEW_DOZEN, least: int = 2) -> str:
        """Give a count its limits, which never leave out the samples, and return its name."""
        name, values = self.names[number], self._values(number)
        low, high = map(int, self.limits.get(name, (least, most)))
        self.limits[name] = min(max(low, least), *values), max(min(high, most), *values)
        return name

    def _line(self, place: int, part: Part) -> str:
        if part.kind == "numbers":
            return ""
        tables = [test.lines[place] for test in self.tests]
        if part.kind in ("grid", "table"):
            return self._grid(part, tables)
        if part.kind == "word":
            return self._word(part, [lines[0][0] for lines in tables])
        if self.edges and self.edges.part == place:
            return self._graph(part, self.edges)
        if part.kind == "tree":
            raise UnfitError
        return self._list(place, part)

    def _word(self, part: Part, words: list[str]) -> str:
        name, lengths = next(self._letters), list(map(len, words))
        length = self._count(part.counter) if part.counter >= 0 else [min(lengths), max(lengths)]
        self._table("words")[name] = {
            "length": length,
            "letters": "".join(sorted({*"".join(words)})),
        }
        self.described.append("a word")
        return name

    def _table(self, key: str) -> dict[str, object]:
        table = self.keys.setdefault(key, {})
        assert isinstance(table, dict)
        return table

    def _grid(self, part: Part, tables: list[Lines]) -> str:
        for number in (part.counter, part.width):
            self._count(number, LONGEST_SIDE)
        self.described.append("a grid")
        grids = [[line if part.kind == "table" else line[0] for line in lines] for lines in tables]
        counts = [Counter(chain(*grid)) for grid in grids]
        symbols = [symbol for symbol, _ in sum(counts, Counter[str]()).most_common()]
        if part.kind == "table" or (all(map(str.isdecimal, symbols)) and symbols[2:]):
            numbers, separator = sorted(map(int, symbols)), " " if part.kind == "table" else ""
            self.keys["grid"] = {"numbers": [numbers[0], numbers[-1]], "separator": separator}
            return "grid"
        self.keys["grid"] = roles = _roles(symbols, counts)
        if all(_border(grid) == {roles["wall"]} for grid in grids):
            self.keys["promises"] = ["border"]
            for number in (part.counter, part.width):
                self._count(number, LONGEST_SIDE, least=4)
        return "grid"

    def _graph(self, part: Part, edges: Edges) -> str:
        tails, heads, *costs = self._columns(edges.part)
        self._count(edges.nodes)
        if part.kind == "tree":
            self.limits["edges"] = "nodes - 1"
        else:
            self._count(part.counter, 2 * FEW_DOZEN, least=1)
        if costs:
            self.limits["cost"] = _span(costs[0])
        graphs = [
            Instance(()).with_values({"nodes": [nodes], "from": u, "to": v})
            for nodes, u, v in zip(self._values(edges.nodes), tails, heads, strict=True)
        ]

        def keeps(promise: str, directed: bool) -> bool:
            return not any(
                any(broken_promises(g, edges.base, directed, [promise], [0])) for g in graphs
            )

        # Only a directed graph can promise no cycle, and only the other kind no way back.
        directed = keeps("acyclic", True) or not keeps("no repeats", False)
        promises = [
            x
            for x in GRAPH_PROMISES
            if (directed or x not in ("acyclic", "reachable")) and keeps(x, directed)
        ]
        self.keys |= {
            "base": edges.base,
            "graph": {"directed": directed},
            "promises": promises,
            "start": "first",
        }
        self.described.append("a tree" if part.kind == "tree" else "a graph's edges")
        return f"{'...' if part.kind == 'tree' else 'edges'}*{{from to{' cost' if costs else ''}}}"

    def _list(self, place: int, part: Part) -> str:
        columns, count = self._columns(place), self._count(part.counter)
        names = [next(self._letters) for _ in columns]
        for name, column in zip(names, columns, strict=True):
            self.limits[name] = self._limit_of(column, part)
        if len(columns) == 1:
            self._one_field(names[0], columns[0], part)
        for (first, one), (second, other) in combinations(zip(names, columns, strict=True), 2):
            kept = [
                sign
                for sign, holds in RELATIONS.items()
                if all(map(holds, chain(*one), chain(*other)))
            ]
            if kept and (len(names) == 2 or self.limits[first] == self.limits[second]):
                self.rules.append(
                    f"all(x {kept[0]} y for x, y in zip(test.{first}, test.{second}))"
                )
                self._count(part.counter, FEW_ITEMS, least=1)
        shape = "a list" if part.kind == "list" else f"rows of {len(names)}"
        self.described.append(shape)
        return f"{count}*{{{' '.join(names)}{' ' if part.kind == 'list' else ''}}}"

    def _limit_of(self, column: list[list[int]], part: Part) -> Limit:
        """Values that could name the items of another list, or the nodes, keep to their number."""
        sizes = [self.edges.nodes] if self.edges else []
        sizes += [
            x.counter for x in self.layout.parts if x.kind in ("list", "word") and x.counter >= 0
        ]
        base = 0 if 0 in chain(*column) else 1
        for number in sizes:
            is_a_permutation = all(len({*x}) == len(x) > 2 for x in column)
            if self._bounds(number, column, base) and (number != part.counter or is_a_permutation):
                return base, self.names[number] + ("" if base else " - 1")
        low, high = _span(column)
        if self._bounds(part.counter, column, base):
            self._count(part.counter, least=max(2, high + 1 - base))
        return low, high

    def _one_field(self, name: str, column: list[list[int]], part: Part) -> None:
        if all(len({*values}) == len(values) for values in column):
            unique = self.keys.setdefault("unique", [])
            assert isinstance(unique, list)
            unique.append(name)
            if isinstance(high := self.limits[name][1], int):
                self._count(part.counter, high - int(self.limits[name][0]) + 1)
        if all(values == sorted(values) for values in column) and max(map(len, column)) > 2:
            self.rules.append(f"list(test.{name}) == sorted(test.{name})")
            self._count(part.counter, FEW_ITEMS)

    def _limit_other_numbers(self) -> None:
        sizes = [self.edges.nodes] if self.edges else []
        sizes += [x.counter for x in self.layout.parts if x.kind != "numbers" and x.counter >= 0]
        loose = [place for place, name in enumerate(self.names) if name not in self.limits]
        for place in loose:
            column, base = (
                [[value] for value in self._values(place)],
                self.edges.base if self.edges else 1,
            )
            bound = next((number for number in sizes if self._bounds(number, column, base)), None)
            most = None if bound is None else self.names[bound] + ("" if base else " - 1")
            self.limits[self.names[place]] = _span(column) if most is None else (base, most)
        for first, second in combinations(loose, 2):
            one, other = self.names[first], self.names[second]
            values = self._values(first), self._values(second)
            kept = [sign for sign, holds in RELATIONS.items() if all(map(holds, *values))]
            if kept and self.limits[one] == self.limits[other]:
                self.rules.append(f"test.{one} {kept[0]} test.{other}")

    def text(self, more: dict[str, object]) -> str:
        """Return the task file, with more keys at its top."""
        keys = (f"{key} = {_toml(value)}" for key, value in (self.keys | more).items())
        limits = (f"{name} = {_toml(limit)}" for name, limit in self.limits.items())
        return "\n".join([*keys, "", "[limits]", *limits, ""])

    def rules_text(self) -> str:
        return (
            "def valid(test):\n    return (\n        "
            + "\n        and ".join(self.rules)
            + "\n    )\n"
        )


def _border(grid: Sequence[Sequence[str]]) -> set[str]:
    return {*grid[0], *grid[-1], *(row[end] for row in grid for end in (0, -1))}


def _roles(symbols: list[str], counts: list[Counter[str]]) -> dict[str, object]:
    """Return a grid's floor, its wall and its marks. A letter that stands once is kept so."""
    others = [symbol for symbol in symbols if symbol not in ".#"]
    once = [x for x in others if x.isalpha() and all(count[x] == 1 for count in counts)]
    others = [symbol for symbol in others if symbol not in once]
    free = "." if "." in symbols or not others else others.pop(0)
    wall = "#" if "#" in symbols else others.pop(0) if others else ""
    marks = dict.fromkeys(once, (1, 1))
    for symbol in others:
        times = [count[symbol] for count in counts]
        marks[symbol] = min(1, *times), max(times)
    return {"free": free, "wall": wall} | ({"marks": marks} if marks else {})


def _span(column: list[list[int]]) -> tuple[int, int]:
    return min(chain(*column), default=0), max(chain(*column), default=0)


def _toml(value: object) -> str:
    if isinstance(value, dict):
        pairs = (
            f"{key if key.isidentifier() else _toml(key)} = {_toml(x)}" for key, x in value.items()
        )
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


def drafts_of(layouts: Iterator[Layout]) -> Iterator[Draft]:
    for layout in layouts:
        with suppress(UnfitError):
            yield Draft(layout)
