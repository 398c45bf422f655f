"""TSPLIB files of the types HCP, TSP, ATSP and SOP (Reinelt, TSPLIB 95)."""

import re
from array import array
from collections.abc import Iterator
from typing import Any

from crossleap.errors import InputError, at, plural, quote, unknown
from crossleap.formats.graphs.found import GraphFile
from crossleap.formats.notes import Notes
from crossleap.formats.options import Reading
from crossleap.formats.tables.numbers import number
from crossleap.limits import MAX_CITIES, MAX_NODES
from crossleap.model import Graph
from crossleap.model.ground import whole
from crossleap.text import filled_lines, integer

TYPES = ("HCP", "TSP", "ATSP", "SOP")
_SECTION = re.compile(r"([A-Z_]+_SECTION|FIXED_EDGES)\b\s*:?(.*)", re.IGNORECASE)
_KEY = re.compile(r"([A-Z_]+)\s*:(.*)", re.IGNORECASE)
_CUT_SHORT = "the file may be cut short"

Words = list[tuple[int, str]]
"""A section's words, each with its line."""


class _File:
    """A TSPLIB file's keys and sections."""

    def __init__(self, text: str) -> None:
        self.header: dict[str, str] = {}
        self.sections: dict[str, Words] = {}
        self.notes, self.is_whole, self.first_node = Notes(), False, 1
        words: Words | None = None
        lines = filled_lines(text)
        for line_number, line in lines:
            if line.upper() == "EOF":
                self.is_whole = True
                break
            if section := _SECTION.fullmatch(line):
                name = section[1].upper().removesuffix("_SECTION")
                words, line = self.sections.setdefault(name, []), section[2]
            elif key := _KEY.fullmatch(line):
                self.header[key[1].upper()] = key[2].strip().upper()
                continue
            elif words is None:
                raise InputError(f"line {line_number}: {quote(line)} is no part of a TSPLIB file")
            words += [(line_number, word) for word in line.split() if word.upper() != "EOF"]
        for line_number, line in lines:
            if line.upper() != "EOF":
                raise InputError(f"line {line_number}: {quote(line)} follows EOF; remove it")
        usual = "HCP" if "EDGE_DATA" in self.sections else "TSP"
        self.type = [*self.header.get("TYPE", "").split(), usual][0]
        if self.type not in TYPES:
            raise InputError(
                f"its TYPE is {self.type[:20]}, and crossleap reads {', '.join(TYPES)}"
            )
        dimension = integer(self.header.get("DIMENSION", ""), "its DIMENSION")
        self.size = whole(
            dimension, "its DIMENSION", 1, MAX_NODES if self.type == "HCP" else MAX_CITIES
        )

    def take(self, name: str) -> Words:
        if name not in self.sections:
            raise InputError(f"it has no {name}_SECTION; {_CUT_SHORT}")
        return self.sections.pop(name)

    def node(self, line: int, word: str) -> int:
        with at(f"line {line}"):
            return whole(
                integer(word, "a node"), "a node", self.first_node, self.first_node + self.size - 1
            )

    def edges(self, name: str, by_node: bool = False) -> Iterator[tuple[int, int]]:
        """Yield the edges of a section that ends in -1: pairs, or a list for each node."""
        row: list[int] = []
        words = self.take(name)
        for place, (line, word) in enumerate(words):
            if word != "-1":
                row.append(self.node(line, word))
            elif not row:
                if stray := next((pair for pair in words[place:] if pair[1] != "-1"), None):
                    raise InputError(f"line {stray[0]}: {quote(stray[1])} follows the closing -1")
                return
            if row and (word == "-1" if by_node else len(row) == 2):
                yield from ((row[0], other) for other in row[1:])
                row = []
        if row or not self.is_whole:
            raise InputError(f"its edges stop before the closing -1; {_CUT_SHORT}")

    def numbers(self, name: str, count: int) -> list[Any]:
        words = self.take(name)
        if len(words) != count:
            raise InputError(
                f"its {name}_SECTION has {plural(len(words), 'number')}, and needs {count}; "
                f"{_CUT_SHORT if len(words) < count else 'check its DIMENSION and its format'}"
            )
        values = [number(word) for _, word in words]
        if None in values:
            line, word = words[values.index(None)]
            raise InputError(f"line {line}: {quote(word)} is no number")
        return values

    def coordinates(self, name: str, axes: int) -> Any:
        """Return a row for each node in order."""
        import numpy as np

        table = np.array(self.numbers(name, self.size * (1 + axes)), float).reshape(self.size, -1)
        if sorted(table[:, 0].tolist()) not in (list(range(b, b + self.size)) for b in (0, 1)):
            raise InputError(f"its {name}_SECTION must give each node from 1 to {self.size} once")
        self.first_node = int(table[:, 0].min())
        return table[table[:, 0].argsort(), 1:]


def parse_tsplib(text: str, reading: Reading) -> GraphFile:
    file = _File(text)
    if file.type == "SOP":
        return _with_an_order(file)
    graph = _listed_edges(file) if file.type == "HCP" else _all_edges(file, bool(reading.one_way))
    fixed = list(file.edges("FIXED_EDGES")) if "FIXED_EDGES" in file.sections else []
    if "DISPLAY_DATA" in file.sections:
        graph.positions = file.coordinates("DISPLAY_DATA", 2)
    for name, words in file.sections.items():
        if words:
            file.notes.add(f"its {name}_SECTION, from line {words[0][0]}, is not used")
    return GraphFile([graph], file.notes, fixed_edges=fixed)


def _with_an_order(file: _File) -> GraphFile:
    """The route leads from the first node to the last. -1 puts a column's node before its row's."""
    words = file.sections.get("EDGE_WEIGHT", [])
    if len(words) == file.size**2 + 1:  # the size comes first
        del words[0]
    nodes, matrix = range(1, file.size + 1), _matrix(file).tolist()
    entries = [(u, v, matrix[u - 1][v - 1]) for u in nodes for v in nodes if u != v]
    graph = Graph(file.size, [entry for entry in entries if entry[2] != -1], directed=True)
    before = [(v, u) for u, v, cost in entries if cost == -1]
    return GraphFile([graph], asked={"tour": {"start": 1, "end": file.size, "before": before}})


def _listed_edges(file: _File) -> Graph:
    edges = list(file.edges("EDGE_DATA", by_node=file.header.get("EDGE_DATA_FORMAT") == "ADJ_LIST"))
    tails, heads = (array("i", [edge[end] - 1 for edge in edges]) for end in (0, 1))
    return Graph.of_indexes(range(1, file.size + 1), tails, heads)


def _all_edges(file: _File, one_way: bool) -> Graph:
    import numpy as np

    from crossleap.formats.graphs import tsplib_distances as distances
    from crossleap.model.units import packed

    if "EDGE_DATA" in file.sections:
        raise InputError("it is a TSP on only some edges, which crossleap does not read")
    rule, positions = file.header.get("EDGE_WEIGHT_TYPE", ""), None
    if rule == "EXPLICIT":
        matrix = _matrix(file)
        if "NODE_COORD" in file.sections:
            axes = 3 if file.header.get("NODE_COORD_TYPE") == "THREED_COORDS" else 2
            positions = file.coordinates("NODE_COORD", axes)[:, :2]
    elif rule in distances.RULES:
        places = file.coordinates("NODE_COORD", 3 if rule in distances.THREE_AXES else 2)
        matrix = distances.RULES[rule](places)
        positions = places[:, ::-1] if rule == "GEO" else places[:, :2]
    else:
        raise unknown("EDGE_WEIGHT_TYPE", rule, ["EXPLICIT", *distances.RULES])
    directed = one_way or file.type == "ATSP" or not np.array_equal(matrix, matrix.T)
    others = ~np.eye(file.size, dtype=bool)
    tails, heads = np.nonzero(others if directed else np.triu(others))
    nodes = range(file.first_node, file.first_node + file.size)
    graph = Graph.of_indexes(
        nodes, packed("i", tails), packed("i", heads), matrix[tails, heads], directed
    )
    graph.positions = positions
    return graph


def _matrix(file: _File) -> Any:
    import numpy as np

    from crossleap.formats.graphs.tsplib_distances import LAYOUTS

    layout = file.header.get("EDGE_WEIGHT_FORMAT", "")
    if layout not in LAYOUTS:
        raise unknown("EDGE_WEIGHT_FORMAT", layout, LAYOUTS)
    rows, cols = LAYOUTS[layout](file.size)
    values = file.numbers("EDGE_WEIGHT", len(rows))
    is_whole = all(type(value) is int and abs(value) < 2**63 for value in values)
    matrix = np.zeros((file.size, file.size), np.int64 if is_whole else float)
    matrix[cols, rows] = values
    matrix[rows, cols] = values
    return matrix
