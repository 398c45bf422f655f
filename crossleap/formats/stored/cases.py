"""Case files: one JSON object in a `.json` file, or one a line in `.jsonl`."""

import sys
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Any

import msgspec

from crossleap.errors import InputError, at, unknown
from crossleap.formats import graphs
from crossleap.formats.graphs.graph6 import is_graph6
from crossleap.formats.notation import Notation, is_chess
from crossleap.formats.notes import log_notes
from crossleap.formats.options import Reading
from crossleap.formats.structured import KeyedError, convert, json_documents, require_version, under
from crossleap.limits import MAX_COST, MAX_EXACT_PLACES, MAX_JSON_BYTES, MAX_STORED_SQUARES
from crossleap.model import (
    QUESTIONS,
    Board,
    Cost,
    Endless,
    Expect,
    Graph,
    Ground,
    KShortest,
    Node,
    Piece,
    Problem,
    Square,
    Tour,
)
from crossleap.model.answer import DECIDED
from crossleap.model.ground import plain
from crossleap.model.units import exact_cost
from crossleap.text import PathLike, place_of, read_text, suffix_of

CASE_VERSION = 1
SUFFIXES = (".json", ".jsonl", ".scen")
FLOAT_DIGITS, MIN_FLOAT = sys.float_info.dig, sys.float_info.min

_Count = Annotated[int, msgspec.Meta(ge=0)]
_Cost = int | Annotated[float, msgspec.Meta(ge=-1e60, le=1e60)]
_KEY_TYPES: dict[str, Any] = {
    "node": Any,
    "nodes": list[Any],
    "numbered nodes": list[tuple[int, Any]],
    "edges": list[tuple[Any, Any]],
    "flag": bool,
    "number": int,
    "word": str,
    "amounts": dict[str, Any],
    "windows": list[tuple[Any, Any, Any]],
}


@dataclass(frozen=True)
class Case:
    """A problem as a case file holds it.

    Args:
        problem: The problem.
        name: What to call it.
        source: Where its known answer comes from.
        expect: Its known answer.
        too_slow: The backends that `check` leaves out for it, unless they are named.

    >>> from crossleap import Board, Tour
    >>> Case(Tour(Board(5, 5), "knight")).to_dict()["board"]
    {'rows': 5, 'cols': 5}
    """

    problem: Problem
    name: str | None = None
    source: str | None = None
    expect: Expect | None = None
    too_slow: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """Return the object that a case file holds."""
        problem = self.problem
        fields: dict[str, Any] = {
            "version": CASE_VERSION,
            "name": self.name,
            "source": self.source,
            "kind": problem.kind,
        }
        if graph := problem.graph:
            fields["graph"] = _graph_dict(graph)
        else:
            fields |= {"board": _board_dict(problem.board), "piece": str(problem.piece)}
        for name, value in problem.arguments().items():
            if (value is not False and value not in ((), {})) or problem.keys[
                name
            ].is_always_written:
                fields[name] = dict(value) if isinstance(value, dict) else plain(value)
        fields["expect"] = self.expect and _given(asdict(self.expect))
        fields["too_slow"] = list(self.too_slow) or None
        return _given(fields)


def case_line(case: Case) -> str:
    """Return the case as one line of JSON, with every digit of its costs."""

    def in_full(cost: Cost) -> msgspec.Raw:
        return msgspec.Raw(str(cost).encode())

    compact = msgspec.json.encode(case.to_dict(), enc_hook=in_full)
    return msgspec.json.format(compact, indent=0).decode()


def _number(text: str) -> Cost:
    """Return a float, unless that would lose one of the digits."""
    number = float(text)
    is_held = len(text) <= FLOAT_DIGITS or repr(number) == text
    if is_held or not MIN_FLOAT < abs(number) <= MAX_COST or len(text) > MAX_EXACT_PLACES:
        return number
    from decimal import Decimal

    return number if Decimal(repr(number)) == Decimal(text) else exact_cost(Decimal(text))


def _graph_dict(graph: Graph) -> dict[str, Any]:
    nodes = graph.size if graph.counts_from_1 else plain(tuple(graph.nodes))
    edges = [plain(edge if graph.weighted else edge[:2]) for edge in graph.edges]
    used = {"resources": graph.listed_resources()} if graph.resources else {}
    return {"nodes": nodes, "edges": edges, "directed": graph.directed} | used


def _board_dict(board: Ground) -> dict[str, Any] | str:
    if not isinstance(board, Board):
        return "endless"
    links = [plain(link[:2] if link[2] is None else link) for link in board.links]
    extras = {
        "walls": list(map(list, board.walls)),
        "wrap": board.wrap,
        "costs": board.costs,
        "links": links,
    }
    return {"rows": board.rows, "cols": board.cols} | {k: v for k, v in extras.items() if v}


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value is not None}


class _Board(msgspec.Struct, forbid_unknown_fields=True):
    rows: int
    cols: int
    walls: list[Square | str] = []
    wrap: str | None = None
    costs: list[list[Any]] | None = None
    links: list[list[Any]] = []


class _Graph(msgspec.Struct, forbid_unknown_fields=True):
    nodes: int | list[Any]
    edges: list[list[Any]]
    directed: bool = False
    resources: dict[str, list[Any]] = {}


class _Expect(msgspec.Struct, forbid_unknown_fields=True):
    status: str | None = None
    moves: _Count | None = None
    count: _Count | None = None
    cost: _Cost | None = None
    costs: tuple[_Cost, ...] | None = None


class _Case(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """The keys that every case has."""

    kind: str
    board: _Board | str | None = None
    piece: str | None = None
    graph: _Graph | None = None
    version: int = CASE_VERSION
    name: str | None = None
    source: str | None = None
    expect: _Expect | None = None
    too_slow: tuple[str, ...] = ()


@cache
def _record_of(kind: str) -> Any:
    """Return the record that has the keys of every case and those of one question."""
    fields: list[Any] = []
    for name, key in QUESTIONS[kind].keys.items():
        holds = _KEY_TYPES[key.holds]
        if key.is_required:
            fields.append((name, holds))
        else:
            fields.append((name, holds, False) if holds is bool else (name, holds | None, None))
    return msgspec.defstruct(kind, fields, bases=(_Case,), kw_only=True)


def case_from_dict(value: object) -> Case:
    if not isinstance(value, dict):
        raise InputError("a case is a JSON object; for several, put one on each line")
    require_version(value, CASE_VERSION, "case")
    if "kind" not in value:
        raise InputError(f"the key 'kind' is missing; add it as {' or '.join(QUESTIONS)}")
    if (kind := str(value["kind"])[:60].strip().lower()) not in QUESTIONS:
        raise KeyedError(str(unknown("kind", kind, QUESTIONS)), "kind")
    question: Any = QUESTIONS[kind]
    if "starts" in value and "starts" not in question.keys:
        raise KeyedError(f"a {kind} has one start; give it as start", "starts")
    if isinstance(expected := value.get("expect"), dict):
        value = value | {"expect": {key: _in_floats(part) for key, part in expected.items()}}
    raw = convert(value, _record_of(kind))
    ground, piece = _ground(raw)
    arguments = {}
    for name, key in question.keys.items():
        with under(name):
            node_of = partial(_node, ground, what=name.removesuffix("s"))
            arguments[name] = key.moved(getattr(raw, name), node_of)
    problem = question(ground, piece, **arguments)
    with under("expect"):
        expect = _expectation(raw.expect, problem) if raw.expect else None
    return Case(problem, raw.name, raw.source, expect, raw.too_slow)


def _in_floats(value: object) -> object:
    """A known answer needs no more digits than a float has."""
    if isinstance(value, list):
        return [float(item) if isinstance(item, float) else item for item in value]
    return float(value) if isinstance(value, float) else value


def _square(ground: Ground, value: Any, what: str) -> Any:
    """A board's squares may be given by their chess names."""
    is_name = isinstance(value, str) and isinstance(ground, Board) and is_chess(value)
    return Notation(ground).parse(value, what) if is_name else value


def _node(ground: Ground, value: object, what: str) -> Node:
    return ground.free_square(_square(ground, value, what), what)


def _ground(raw: _Case) -> tuple[Ground, Piece | None]:
    if raw.graph:
        if raw.board is not None or raw.piece is not None:
            raise KeyedError("a graph stands in place of board and piece; remove those", "graph")
        with under("graph"):
            return Graph(
                raw.graph.nodes, raw.graph.edges, raw.graph.directed, resources=raw.graph.resources
            ), None
    if raw.board is None or raw.piece is None:
        missing = "board" if raw.board is None else "piece"
        raise InputError(f"the key {missing!r} is missing; give a board and a piece, or a graph")
    with under("piece"):
        piece = Piece(raw.piece)
    with under("board"):
        if isinstance(given := raw.board, str):
            if given.strip().lower() != "endless":
                raise InputError('a board is {"rows": 8, "cols": 8} or "endless"')
            return Endless(), piece
        size = Board(given.rows, given.cols)
        walls = [_square(size, wall, "wall") for wall in given.walls]
        links = [
            [*(_square(size, end, "link") for end in link[:2]), *link[2:]] for link in given.links
        ]
        wrap = given.wrap and given.wrap.lower()
        return Board(*size.shape, walls, wrap=wrap, costs=given.costs, links=links), piece


def _expectation(raw: _Expect, problem: Problem) -> Expect:
    if raw.status not in (None, *DECIDED):
        raise unknown("expected status", str(raw.status), DECIDED)
    if raw.costs is not None and not isinstance(problem, KShortest):
        raise InputError("only the k shortest routes have a list of costs; remove it")
    if raw.cost is not None and raw.cost < 0 and "negative" not in problem.features:
        raise InputError("it expects a negative cost, and no move has one")
    if raw.count is not None and not problem.count:
        raise InputError('it expects a count but does not ask for one; add "count": true')
    if raw.moves is not None and not problem.has_one_length:
        raise InputError("right answers may have any number of moves here; expect only a status")
    if raw.cost is not None and not problem.optimum:
        raise InputError("costs play no part in this question; remove the cost")
    return Expect(raw.status, raw.moves, raw.count, raw.cost, raw.costs)


def parse_cases(text: str) -> list[Case]:
    cases, squares = [], 0
    for document in json_documents(text, _number):
        with document.located():
            cases.append(case_from_dict(document.value))
            squares += len(getattr(cases[-1].problem.board, "mask", b""))
            if squares > MAX_STORED_SQUARES:
                raise InputError(
                    f"its boards with walls pass {MAX_STORED_SQUARES:,} squares; split it"
                )
    if not cases:
        raise InputError(
            "it holds no case; a case is a JSON object with a kind, a board and a piece"
        )
    return cases


def read_cases(*paths: PathLike) -> list[Case]:
    """Return the cases in some files.

    Args:
        paths: Case files, MovingAI scenario files, folders of them, or `-` for standard input.
            A graph file gives a case for each of its graphs: whether it has a closed tour.
            With none, the bundled cases are read.

    >>> {case.problem.kind for case in read_cases()} >= {"path", "reach", "tour"}
    True
    """
    from importlib.resources import files

    cases = []
    for path in _files(paths or [str(files("crossleap.cases"))]):
        with at(place_of(path)):
            cases += _cases_in(path)
    return cases


def _cases_in(path: PathLike) -> list[Case]:
    text, suffix = read_text(path, MAX_JSON_BYTES), suffix_of(path)
    if suffix == ".scen":
        from crossleap.formats.stored.scenarios import parse_scenarios

        return [Case(*fields) for fields in parse_scenarios(text, Path(path))]
    if suffix in SUFFIXES or not (suffix in graphs.SUFFIXES or is_graph6(text[:4000].lstrip())):
        return parse_cases(text)
    file = graphs.parse_graphs(text, Reading(wanted="any route"), suffix)
    log_notes(path, file.notes)
    tours = (Tour(graph, closed=True, fixed_edges=file.fixed_edges) for graph in file.graphs)
    return [Case(tour, f"{place_of(path)} #{number}") for number, tour in enumerate(tours, 1)]


def _files(paths: Iterable[PathLike]) -> Iterable[PathLike]:
    for path in paths:
        if path == "-" or not Path(path).is_dir():
            yield path
        elif found := [f for f in Path(path).rglob("*") if f.suffix.lower() in SUFFIXES]:
            yield from sorted(found)
        else:
            raise InputError(
                f"{place_of(path)}: it holds no .json, .jsonl or .scen file; name another folder"
            )
