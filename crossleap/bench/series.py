"""One series of a suite: boards of growing size, or the files of a folder."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from random import Random
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from crossleap.errors import InputError, at, unknown
from crossleap.formats.graphs import FORMATS, load_graphs
from crossleap.formats.graphs import SUFFIXES as GRAPH_FILE_SUFFIXES
from crossleap.formats.graphs.found import GraphFile
from crossleap.formats.maps import load_map
from crossleap.formats.maps.legend import parse_legend
from crossleap.formats.notes import log_notes
from crossleap.formats.options import Reading
from crossleap.formats.stored.cases import Case, read_cases
from crossleap.harness.generate import layouts
from crossleap.harness.generate.graph_families import FAMILIES, GraphDraft
from crossleap.harness.generate.graph_fitting import GraphArrays, disguised
from crossleap.harness.generate.limited import cities_with_windows
from crossleap.harness.generate.negative_families import NEGATIVE
from crossleap.harness.generate.tour_families import TOUR_FAMILIES
from crossleap.limits import MAX_NODES, MAX_SCHEDULED_NODES
from crossleap.model import (
    Board,
    Distances,
    Expect,
    Graph,
    Ground,
    Node,
    Piece,
    Problem,
    SimplePath,
)
from crossleap.model.ground import whole
from crossleap.model.questions import QUESTIONS
from crossleap.space import moves_from
from crossleap.text import in_natural_order, place_of

GRAPH_SUFFIXES = (*GRAPH_FILE_SUFFIXES, ".csv", ".tsv")
MAP_SUFFIXES = (".map", ".txt", ".csv", ".json")
_KEY_TYPES: dict[str, tuple[Any, object]] = {
    "flag": (bool, False),
    "number": (int | None, None),
    "word": (str | None, None),
    "numbered nodes": (dict[int, Any], {}),
}
"""For what a question's key holds, its type in a suite and its default. Ends are drawn."""
_KEYS = {
    name: _KEY_TYPES[key.holds]
    for question in QUESTIONS.values()
    for name, key in question.keys.items()
    if key.holds in _KEY_TYPES
}
QUESTION_KEYS = {"moves" if name == "k" else name: name for name in _KEYS} | {"k": "k"}
"""The keys of a series that are arguments of its question."""
_Asked: Any = msgspec.defstruct(
    "_Asked", [(key, *_KEYS[name]) for key, name in QUESTION_KEYS.items()], kw_only=True
)
Kind: Any = Literal[tuple(QUESTIONS)]
GraphFormat: Any = Literal[FORMATS]
READING_KEYS = ("graph_format", "weight", "header", "metric", "comment", "decimal_mark")
MOST_SWEPT = 1000
EDGES_A_NODE, FAMILY_COSTS = 4, range(1, 10**6)
CITIES, CITY_SQUARE, MOST_CITIES = "cities", 10**6, 5000
"""The family of random places in a square of this side, with distances rounded to whole numbers."""
CITIES_WITH_WINDOWS = "windows"


class Series(_Asked, forbid_unknown_fields=True):  # type: ignore[call-arg,misc]
    """One `[[series]]` of a suite. It has the keys of every question too."""

    name: str
    kind: Kind | None = None
    sizes: Annotated[list[int], msgspec.Meta(max_length=1000)] = msgspec.field(default_factory=list)
    graphs: str | None = None
    maps: str | None = None
    scenarios: str | None = None
    legend: dict[str, str | int] = msgspec.field(default_factory=dict)
    backends: list[str] = msgspec.field(default_factory=list)
    piece: str = "knight"
    rows: int | None = None
    family: str | None = None
    one_way: bool = False
    two_way: bool = False
    graph_format: GraphFormat | None = None
    weight: str | None = None
    missing_cost: int | float | None = None
    columns: str | None = None
    header: bool | None = None
    metric: Literal["euclidean", "manhattan", "great-circle"] | None = None
    no_edge: int | float | str | None = None
    comment: str | None = None
    decimal_mark: Literal["comma", "point"] | None = None
    layout: str = "empty"
    walls: Annotated[float, msgspec.Meta(ge=0, lt=1)] = 0.0
    wrap: Literal["rows", "cols", "both"] | None = None
    start: Literal["corner", "random"] = "corner"
    samples: Annotated[int, msgspec.Meta(ge=1, le=1000)] = 1
    expect: Literal["found", "none", "unbounded"] | None = None


def swept(table: Any) -> Iterator[Any]:
    """A series for each combination of the values of the keys that hold lists."""
    keys = (
        [
            k
            for k, v in table.items()
            if isinstance(v, list) and k not in ("name", "sizes", "backends")
        ]
        if isinstance(table, dict)
        else []
    )
    if not keys:
        yield table
    for number, values in enumerate(product(*(table[key] or [[]] for key in keys)) if keys else ()):
        if number == MOST_SWEPT:
            raise InputError(f"a series may sweep at most {MOST_SWEPT} combinations")
        chosen = dict(zip(keys, values, strict=True))
        words = (f"{k}={str(v).lower() if isinstance(v, bool) else v}" for k, v in chosen.items())
        named = {"name": f"{table['name']}, {', '.join(words)}"} if "name" in table else {}
        yield table | chosen | named


def files_in(place: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """One file, a folder's files of these kinds, or those that fit a pattern."""
    if place.is_dir():
        return in_natural_order(
            p for p in place.rglob("*") if p.suffix.lower() in suffixes and p.name[0] != "."
        )
    return in_natural_order(place.parent.glob(place.name)) if "*" in place.name else [place]


def cases_of(series: Series, folder: Path, seed: int) -> Iterator[Case]:
    _check(series)
    expect = Expect(series.expect) if series.expect else None
    for size in series.sizes:
        for sample in range(series.samples):
            make = _of_family if series.family else _scaled
            problem = make(series, size, Random(f"{seed}/{size}/{sample}"))
            name = (f"{series.family} {size}" if series.family else str(problem.board)) + (
                f" #{sample + 1}" if series.samples > 1 else ""
            )
            yield Case(problem, name, None, expect)
    if not (entry := series.graphs or series.maps or series.scenarios):
        return
    suffixes = GRAPH_SUFFIXES if series.graphs else MAP_SUFFIXES if series.maps else (".scen",)
    if not (paths := files_in(folder / entry, suffixes)):
        raise InputError(
            f"{place_of(folder / entry)} holds no file that ends in {' '.join(suffixes)}"
        )
    for path in paths:
        if series.scenarios:
            yield from read_cases(path)
            continue
        name = (
            path.relative_to(folder / entry).as_posix() if (folder / entry).is_dir() else path.name
        )
        with at(place_of(path)):
            problems = list(_from_file(series, path))
        for number, problem in enumerate(problems, 1):
            yield Case(problem, f"{name} #{number}" if problems[1:] else name, None, expect)


def _check(series: Series) -> None:
    sources = series.sizes, series.graphs, series.maps, series.scenarios
    if sum(map(bool, sources)) != 1:
        raise InputError("give one of sizes, graphs, maps and scenarios")
    if not (series.kind or series.scenarios):
        raise InputError("the key 'kind' is missing; add it")
    families = [*FAMILIES, *NEGATIVE, *TOUR_FAMILIES, CITIES, CITIES_WITH_WINDOWS]
    if series.family and series.family not in families:
        raise unknown("family", series.family, families)
    if series.layout not in layouts.LAYOUTS:
        raise unknown("layout", series.layout, layouts.LAYOUTS)
    asked = QUESTIONS[series.kind].keys if series.kind else {}
    for key, name in QUESTION_KEYS.items():
        if getattr(series, key) and name not in asked:
            raise InputError(
                f"{key} means nothing for the kind {series.kind or 'scenario'}; remove it"
            )
    plain = Series(series.name)
    of_files = (*READING_KEYS, "two_way", "columns", "no_edge", "missing_cost")
    for key in (*_unused_keys(series), *(() if series.graphs else of_files)):
        if getattr(series, key) != getattr(plain, key):
            where = "these files" if not series.sizes else "a family" if series.family else "boards"
            raise InputError(f"{key} means nothing for {where}; remove it")


def _unused_keys(series: Series) -> list[str]:
    of_drawn_boards, of_boards = ["rows", "layout", "walls", "start"], ["piece", "wrap"]
    if series.family in (CITIES, CITIES_WITH_WINDOWS) and series.sizes:
        return [*of_drawn_boards, *of_boards, "one_way"]
    if series.sizes:
        return [*of_drawn_boards, *of_boards] if series.family else ["one_way"]
    return [*of_drawn_boards, "samples", "family", *(["one_way"] if series.maps else of_boards)]


def _of_family(series: Series, size: int, rng: Random) -> Problem:
    size, name = whole(size, "a size", 1, MAX_NODES), str(series.family)
    if name == CITIES:
        cities = _cities(whole(size, "a number of cities", 1, MOST_CITIES), rng)
        return _asked(series, cities, None, [cities.nodes[0]], [cities.nodes[-1]], is_fixed=False)
    if name == CITIES_WITH_WINDOWS:
        if series.kind != "tour":
            raise InputError('only a tour has windows; give kind = "tour"')
        tour = cities_with_windows(rng, whole(size, "a number of cities", 2, MAX_SCHEDULED_NODES))
        return _asked(series, tour.board, None, [tour.start], [], True).but(windows=tour.windows)
    if name in TOUR_FAMILIES:
        pairs = TOUR_FAMILIES[name](rng, size)
        nodes = 1 + max(map(max, pairs))
        draft = GraphDraft(nodes, [(u, v, 1) for u, v in pairs], 0, nodes - 1)
    elif name in NEGATIVE:
        draft = NEGATIVE[name](
            rng, size, EDGES_A_NODE * size, range(-FAMILY_COSTS[-1], FAMILY_COSTS.stop)
        )
    else:
        draft = FAMILIES[name](rng, size, EDGES_A_NODE * size, FAMILY_COSTS)
    drawn = disguised(rng, GraphArrays.of(draft), series.one_way, {}, lasts=True)
    graph = Graph(range(drawn.nodes), drawn.edges, series.one_way)
    return _asked(series, graph, None, [drawn.start], [drawn.goal], is_fixed=False)


def _cities(count: int, rng: Random) -> Graph:
    places = np.random.default_rng(rng.getrandbits(64)).random((count, 2)) * CITY_SQUARE
    tails, heads = np.triu_indices(count, 1)
    distances = np.linalg.norm(places[tails] - places[heads], axis=1).round().astype(np.int64)
    return Graph.from_arrays(tails, heads, distances, nodes=count)


def _from_file(series: Series, path: Path) -> Iterator[Problem]:
    """Yield a problem for each graph or map. Without marks, it runs from the first node to the
    last."""
    if series.kind == "reach" and series.moves is None and series.k is None:
        raise InputError("reach on a file needs moves = K")
    if series.graphs:
        file = load_graphs(path, _reading(series))
        log_notes(path, file.notes)
        for graph in file.graphs:
            problem = _asked(series, graph, None, [graph.nodes[0]], [graph.nodes[-1]], False)
            yield _as_its_file_says(problem, file)
        return
    drawn = load_map(path, Reading(legend=parse_legend(series.legend)))
    log_notes(path, drawn.notes)
    board = drawn.board.but(wrap=series.wrap)
    if not (free := list(board.free_squares())):
        raise InputError("every square is a wall")
    starts, goals = drawn.starts or free[:1], drawn.goals or free[-1:]
    yield _asked(series, board, Piece(series.piece), starts, goals, bool(drawn.starts))


def _reading(series: Series) -> Reading:
    """Return what the series says of its graph files. Each key is the flag of that name."""
    is_about_costs = series.kind not in ("reach", "tour", "simple-path") or series.longest
    return Reading(
        one_way=series.one_way or (False if series.two_way else None),
        columns=tuple(map(str.strip, series.columns.split(","))) if series.columns else None,
        no_edge=None if series.no_edge is None else str(series.no_edge),
        missing_cost=None if series.missing_cost is None else str(series.missing_cost),
        wanted="cheapest tour"
        if series.cheapest
        else "best route"
        if is_about_costs
        else "any route",
        **{key: getattr(series, key) for key in READING_KEYS},
    )


def _as_its_file_says(problem: Problem, file: GraphFile) -> Problem:
    if own := file.arguments_for(problem.kind):
        return problem.but(**own)
    if isinstance(problem, SimplePath) and (file.ends or file.max_moves is not None):
        start, end = file.ends or (None, None)
        most = file.max_moves if problem.max_moves is None else problem.max_moves
        return (
            problem.but(max_moves=most)
            if problem.closed
            else problem.but(start=start, end=end, max_moves=most)
        )
    return problem.but(fixed_edges=file.fixed_edges) if problem.visits_all else problem


def _scaled(series: Series, size: int, rng: Random) -> Problem:
    board, piece = Board(size if series.rows is None else series.rows, size), Piece(series.piece)
    rows, goal = board.rows, (board.rows, size)
    start = (1, 1) if series.start == "corner" else (rng.randint(1, rows), rng.randint(1, size))
    mask = bytearray()
    if series.walls:
        if series.layout != "empty":
            raise InputError("it has both walls and a layout; keep one")
        mask = layouts.scattered(rng, rows, size, series.walls)
        for end in (start, goal):  # or a few walls would often shut an end in
            for square in moves_from(board, Piece("king+knight"), end):
                mask[board.index(square)] = 0
    elif series.layout != "empty":
        mask = layouts.LAYOUTS[series.layout](rng, rows, size)
    if mask:
        mask[board.index(start)] = mask[-1] = 0
        board = Board.from_mask(rows, size, mask)
    return _asked(
        series, board.but(wrap=series.wrap), piece, [start], [goal], series.start == "random"
    )


def _asked(
    series: Series,
    ground: Ground,
    piece: Piece | None,
    starts: list[Node],
    goals: list[Node],
    is_fixed: bool,
) -> Problem:
    question: Any = QUESTIONS[str(series.kind)]
    given = {name: getattr(series, name) for name in _KEYS if name in question.keys}
    if series.moves is not None:
        given["k"] = series.moves
    if question is Distances:
        given["starts"] = starts if series.nearest else None
    elif question.repeats_nodes:
        given |= {"starts": starts, "goals": goals}
    elif question.visits_all or series.closed:
        given["start"] = starts[0] if is_fixed else None
    else:
        given |= {"start": starts[0], "end": goals[0]}
    if given.get("k", 0) is None:
        given["k"] = ground.shape[-1]
    problem: Problem = question(ground, piece, **given)
    return problem
