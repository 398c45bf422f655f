"""Results as `--json` lines. Programs that act as backends reply in the same form."""

from itertools import islice
from math import inf
from typing import Annotated, Any

import msgspec

from crossleap.engine.recheck import Saved
from crossleap.errors import InputError, plural
from crossleap.formats.structured import convert, json_documents, require_version, to_json
from crossleap.limits import MAX_EXACT_PLACES
from crossleap.model import Cost, Evidence, Route, Status, Walk
from crossleap.model.cost import exactly, matches
from crossleap.model.ground import frozen
from crossleap.model.result import RESULT_VERSION, Result


class _Result(msgspec.Struct):
    """The keys of a stored result."""

    status: Status
    case: int | None = None
    backend: str = "result"
    moves: int | None = None
    path: list[Any] | None = None
    cost: int | float | None = None
    cost_exact: tuple[int, int] | None = None
    cost_places: Annotated[int, msgspec.Meta(ge=0, le=MAX_EXACT_PLACES)] = 0
    tolerance: float | None = None
    bound: int | float | None = None
    paths: list[Any] | None = None
    cycle: list[Any] | None = None
    costs: list[int | float] | None = None
    table: list[Any] | None = None
    edges: list[int] | None = None
    times: list[int | float] | None = None
    distances: list[Any] | None = None
    leaps: list[tuple[int, int, int]] | None = None
    presolved: bool = False
    count: int | None = None
    evidence: Evidence = "unchecked"
    seconds: float = 0.0
    reason: str | None = None
    certificate: Any = None


_LABELS = {"version", "name", "notes", "unchecked", "graph", "query"}
"""Keys that only describe a result, and claim nothing about its problem."""


def saved_from_dict(value: Any) -> Saved:
    """Return a result as it claims to be: nothing is checked here."""
    require_version(value, RESULT_VERSION, "result")
    raw = convert(value, _Result)
    known = _LABELS.union(_Result.__struct_fields__)
    result = Result(
        raw.backend,
        raw.status,
        raw.moves,
        None if raw.path is None else _walk(raw.path),
        raw.count,
        raw.evidence,
        raw.seconds,
        raw.reason,
        raw.certificate,
        raw.presolved,
        cost=_cost(raw),
        leaps=raw.leaps,
        bound=raw.bound,
        cycle=None if raw.cycle is None else list(_walk(raw.cycle)),
        paths=raw.paths if raw.costs is not None else None,
        costs=raw.costs,
        table=_table(raw),
        edges=raw.edges,
        times=raw.times,
        passed_over=tuple(key for key in value if key not in known and value[key] is not None),
    )
    return Saved(result, raw.paths or ())


def _cost(raw: _Result) -> Cost | None:
    if not raw.cost_exact:
        return raw.cost
    try:
        cost = exactly(*raw.cost_exact, raw.cost_places)
    except OverflowError:
        raise InputError("its cost_exact is too large; correct it") from None
    if raw.cost is not None and not matches(raw.cost, cost):
        raise InputError("its cost and cost_exact differ; correct one")
    return cost


def _table(raw: _Result) -> Any:
    """`distances` is a table of one row, in the shape of the board and with -1 for no route."""
    if raw.table is None and raw.distances is None:
        return None
    if raw.table is not None and raw.distances is not None:
        raise InputError("it has both a table and distances; keep one")
    from crossleap.model.tables import from_json_lists

    try:
        table = from_json_lists(raw.distances if raw.table is None else raw.table)
    except ValueError:
        raise InputError('its table must be equal rows of numbers, null and "-inf"') from None
    if raw.table is None:
        table = table.reshape(1, -1)
        table[table == -1] = inf
    return table


def _walk(path: list[Any]) -> Walk:
    """Packed if it is squares of a board, though it may yet turn out to be a graph's."""
    try:
        return Route.of(msgspec.convert(path, list[tuple[int, int]]))
    except (msgspec.ValidationError, OverflowError):
        try:
            return tuple(frozen(path))
        except RecursionError:
            raise InputError("its path nests too deeply") from None


def result_line(result: Result, **fields: Any) -> str:
    """`to_dict` and `fields` as JSON. A route of millions is written in pieces, which takes far
    less memory and lets Ctrl-C through."""
    if not isinstance(result.route, Route):
        return to_json(result.to_dict() | fields)
    line = to_json(result.but(route=None).to_dict() | fields)
    squares, pieces = iter(result.route), []
    while piece := ", ".join([f"[{row}, {col}]" for row, col in islice(squares, 50_000)]):
        pieces.append(piece)
    return line.replace('"path": null', f'"path": [{", ".join(pieces)}]', 1)


def _numbered(text: str) -> list[tuple[int | None, Saved]]:
    results = []
    for document in json_documents(text):
        with document.located():
            saved = saved_from_dict(document.value)
            results.append((document.value.get("case"), saved))
    if not results:
        raise InputError("it holds no result; a result is a JSON object with a status")
    return results


def parse_results(text: str) -> list[Result]:
    return [saved.result for _, saved in _numbered(text)]


def results_by_case(text: str, cases: int) -> list[list[Saved]]:
    """By the `case` number that `solve` prints; without it, in order, equally many for each."""
    numbered = _numbered(text)
    groups: list[list[Saved]] = [[] for _ in range(cases)]
    labelled = cases > 1 and all(number and 0 < number <= cases for number, _ in numbered)
    if not labelled and len(numbered) % cases:
        raise InputError(
            f"it holds {plural(len(numbered), 'result')} for {cases} cases; "
            "save the output of `crossleap solve --json` for this case file"
        )
    for index, (number, result) in enumerate(numbered):
        groups[number - 1 if number and labelled else index * cases // len(numbered)].append(result)
    return groups
