"""Whether the parts of a task file fit together."""

import re
from typing import get_args

from crossleap.contest.tasks.language.limits import limit_range
from crossleap.contest.tasks.language.spec import (
    CLAIMS,
    CORNERS,
    ENDS,
    LINES,
    NODE_ENDS,
    TABLES,
    GraphPromise,
    GridTable,
    OutputTable,
    Spec,
    placeholders,
)
from crossleap.contest.tasks.language.template import (
    PARTS,
    SIDES,
    Field,
    fields_of,
    nested_in,
    repeats_of,
)
from crossleap.errors import InputError, quote, unknown
from crossleap.formats.structured import KeyedError, under
from crossleap.harness.cases.instance import EDGE_FIELDS

_FIELDS = (*SIDES, "p", "q", "k", "grid", *ENDS, "wall")


_GRAPH_FIELDS = ("nodes", "matrix", *EDGE_FIELDS)
_ROUTES = ("route", "directions", "edges")
_NEEDS_A_PLACEHOLDER = {
    "with_start": ("route",),
    "directions": ("directions",),
    "edge": ("edges",),
    "shortest": _ROUTES,
    "simple": _ROUTES,
    "first": ("board",),
    "modulus": ("count",),
    "unreachable": ("table", "all_pairs"),
    "wall": ("table", "board"),
    "length": ("length", "table", "all_pairs", "farthest", "costs"),
    "separator": (*_ROUTES, "table", "all_pairs", "costs", "board"),
}
_NEEDS_A_KIND = {"closed": "tour", "within": "reach"}
_GRAPH_PROMISES = set(get_args(GraphPromise))


def check_spec(spec: Spec) -> None:
    with under("input"):
        _check_fields(spec)
        _check_repeats(spec)
        if spec.graph:
            _check_graph(spec)
        else:
            _check_board(spec)
            _check_piece(spec)
            _check_ends(spec)
    _check_costs(spec)
    _check_objective(spec)
    with under("output"):
        if spec.is_solved:
            _check_placeholders(spec)
            _check_routes(spec)
            _check_wording(spec)
        _check_output_keys(spec)
    _check_effects(spec)


def _check_costs(spec: Spec) -> None:
    """Rules may make what they like of an edge's number."""
    if "cost" not in spec.edge_fields:
        return
    if "cost" in spec.file.decimals and spec.has_matrix:
        raise KeyedError("a matrix holds whole numbers; list the edges instead", "decimals")
    if not spec.is_solved or spec.file.rules:
        return
    advice = 'set kind = "any", and give a reference'
    if "cost" in spec.codecs:
        raise KeyedError(f"a task's lengths are whole numbers; {advice}", "cost")
    is_counted = not {"count", "costs"}.isdisjoint(spec.claims)
    if spec.limits["cost"][0] < 0 and (spec.file.kind == "tour" or is_counted):
        raise KeyedError(f"this question takes no negative cost; {advice}", "cost")


def _check_objective(spec: Spec) -> None:
    file = spec.file
    is_one_route = file.kind == "path" and not (spec.wants_table or spec.has_queries or file.board)
    if file.objective != "shortest" and (not is_one_route or {"count", "costs"} & {*spec.claims}):
        raise KeyedError("an objective is for the length or the route of one path", "objective")
    is_a_plain_grid = spec.has_costs and not (spec.prints_route or file.rules or spec.graph)
    if file.objective in ("minimax", "widest") and spec.first_counts and not is_a_plain_grid:
        raise KeyedError(
            "a bottleneck counts its first square only as {length} on a grid of costs", "length"
        )
    _check_list_of_costs(spec)
    _check_gaining_cycles(spec)


def _check_list_of_costs(spec: Spec) -> None:
    file = spec.file
    if "costs" in spec.claims:
        limit_range(spec.limits.get("k") and (spec.limits["k"][0], spec.limits["k"][-1]), "k", 1)
        if len(spec.claims) > 1 or file.board:
            raise KeyedError("{costs} stands alone, on a graph or a board with a size", "found")
    elif file.walks:
        raise KeyedError('walks is for the k shortest; add found = "{costs}"', "walks")


def _check_gaining_cycles(spec: Spec) -> None:
    file = spec.file
    costs = spec.limits["cost"] if "cost" in spec.edge_fields else range(1, 2)
    has_gains = min(costs[0] * spec.sign, costs[-1] * spec.sign) < 0
    is_a_sum = file.kind == "path" and file.objective in ("shortest", "longest") and not file.rules
    is_ruled_out = {"acyclic", "no negative cycle"}.intersection(file.promises)
    if has_gains and is_a_sum and not is_ruled_out and file.output.unbounded is None:
        raise KeyedError(
            "a cycle could improve a route without end; give that case its text as "
            'output.unbounded, or promise "acyclic" or "no negative cycle"',
            "cost" if spec.sign > 0 else "objective",
        )


def _check_output_keys(spec: Spec) -> None:
    output = spec.file.output
    if spec.is_solved and output.tolerance is not None:
        raise KeyedError('these answers are exact; a tolerance is for kind = "any"', "tolerance")
    if not spec.is_solved and output != OutputTable(tolerance=output.tolerance):
        raise InputError('with kind = "any" the reference gives the output; keep only tolerance')


def _check_effects(spec: Spec) -> None:
    """Refuse a key that nothing would look at. Its author expects an output that is not checked."""
    file, usual = spec.file, OutputTable()
    for key, claims in _NEEDS_A_PLACEHOLDER.items() if file.version > 1 and spec.is_solved else ():
        if getattr(file.output, key) != getattr(usual, key) and not {*claims} & {*spec.claims}:
            needed = " or ".join(f"{{{claim}}}" for claim in claims)
            raise KeyedError(f"{key} has no effect without {needed}; remove it", key)
    for key, kind in _NEEDS_A_KIND.items():
        if getattr(file, key) and file.kind != kind:
            raise KeyedError(f'{key} has no effect unless kind = "{kind}"; remove it', key)


def _check_fields(spec: Spec) -> None:
    file, fields = spec.file, spec.fields
    known = {
        *_FIELDS,
        *spec.limits,
        *spec.codecs,
        *(repeat.count for repeat in repeats_of(spec.items)),
    }
    known.update(_GRAPH_FIELDS if spec.graph else ())
    for name, place in fields_of(spec.items):
        if not (name in known or place in (*ENDS, "wall") or (place and _is_open(spec))):
            usual = [*_FIELDS, *(f"{end}_{part}" for end in ENDS for part in PARTS[1:])]
            error = unknown("field", name, [*_GRAPH_FIELDS, *ENDS] if spec.graph else usual)
            raise InputError(f"{error}; or give a number of your own its limits")
        if fields.count(name) > 1:
            raise InputError(f"the field {name} appears twice; keep one")
        if (name in spec.numbers and name not in file.words) or (place and not spec.sides):
            _require_limit(spec, name)
    if file.kind == "reach":
        _require_limit(spec, "k")
    _check_mentions(spec)


def _is_open(spec: Spec) -> bool:
    """Return whether the user's code, and not the task file, says what the fields mean."""
    return bool(spec.file.rules) or not spec.is_solved


def _check_mentions(spec: Spec) -> None:
    """The fields that other keys speak of must be there, and fit for that use."""
    file, fields = spec.file, spec.fields
    for name in (*file.unique, *spec.codecs):
        if name not in fields:
            raise KeyedError(
                str(unknown("field", name, fields)), "unique" if name in file.unique else name
            )
    for name in spec.codecs:
        is_structure = name in spec.node_fields or name == "nodes" or name not in spec.numbers
        if is_structure or name in spec.formulas or (name in file.words and name in spec.limits):
            raise KeyedError(f"{name} must be a plain field, to be a word or have decimals", name)
    for name, formula in spec.formulas.items():
        if coded := [other for other in formula.names if other in spec.codecs]:
            raise KeyedError(f"limits.{name} cannot depend on {coded[0]}, no whole number", name)
        if repeated := [other for other in formula.names if other in spec.lists]:
            raise KeyedError(
                f"limits.{name} cannot depend on {repeated[0]}, which is repeated", name
            )


def _require_limit(spec: Spec, name: str) -> None:
    if name not in spec.limits:
        limit_range(None, name)


def _check_repeats(spec: Spec) -> None:
    fields = spec.fields
    for repeat in repeats_of(spec.items):
        inner = [field.name for field in fields_of(repeat.items)]
        single = {*SIDES, "grid", "matrix", *(("p", "q", "k") if spec.has_squares else ())}
        if not inner or single.intersection(inner):
            raise InputError("a repeat holds squares and numbers of your own, and nothing else")
        before = set(fields[: fields.index(inner[0])]) - single - {*ENDS, "wall"}
        is_fixed = repeat.count not in fields and has_one_value(spec, repeat.count)
        if repeat.count and repeat.count not in before and not is_fixed:
            raise InputError(
                f"the count {repeat.count} must be a field of its own, before its list"
            )
        if repeat.runs_to_the_end and (fields[-1] != inner[-1] or spec.file.tests):
            raise InputError("a list that runs to the end must come last, in an input of one test")
    for nested in nested_in(spec.items):
        if repeats_of(nested.inner.items) or any(field.place for field in nested.outer.own):
            raise InputError("lists nest two deep, and then hold only numbers and words")
        count = nested.inner.count
        if count and count not in (f.name for f in nested.outer.items if isinstance(f, Field)):
            raise InputError(
                f"rows that all have {count} items are a grid; use grid with numbers, or matrix"
            )
        if nested != spec.adjacency:
            _require_limit(spec, nested.lengths)


def _check_graph(spec: Spec) -> None:
    file, fields = spec.file, spec.fields
    if file.piece or file.board or file.wrap or spec.places or {*SIDES, "grid"} & {*fields}:
        raise InputError("a task on a graph has no board, piece or squares; remove them")
    if (lists := spec.adjacency) and (
        lists.outer.count not in ("", "nodes") or not {*lists.fields} <= {"to", "cost"}
    ):
        raise InputError("list each node's neighbours as in [*{[*{to}]}] or nodes*{n n*{to cost}}")
    if spec.lists_edges and not ("nodes" in fields or has_one_value(spec, "nodes")):
        raise InputError("the input never gives nodes; add the field, or fix it in limits")
    counts = {spec.lists.get(name) for name in spec.edge_fields}
    if None in counts or len(counts) > 1 or (spec.has_matrix and "from" in fields):
        raise InputError("give the edges in one list such as edges*{from to cost}, or as a matrix")
    _require_limit(spec, spec.lists["from"])
    for end in ENDS:
        _check_end_node(spec, end)
    if "acyclic" in file.promises and not (spec.graph and spec.graph.directed):
        raise KeyedError(
            'acyclic is for a directed graph; for a tree, give edges = "nodes - 1"', "promises"
        )


def _check_end_node(spec: Spec, end: str) -> None:
    fixed = getattr(spec.file, end)
    if not (fixed is None or isinstance(fixed, int) or fixed in NODE_ENDS):
        raise KeyedError(str(unknown(end, str(fixed), [*NODE_ENDS, "a node's number"])), end)
    ways = [fixed is not None, end in spec.fields].count(True)
    if ways > 1 or not (ways or _may_lack(spec, end)):
        raise InputError(f'give the {end} in one way: as a field, or as in {end} = "first"')


def _may_lack(spec: Spec, end: str) -> bool:
    return (
        _is_open(spec)
        or spec.file.kind == "tour"
        or (spec.wants_table and (end == "goal" or "all_pairs" in spec.claims))
    )


def _check_board(spec: Spec) -> None:
    file, fields = spec.file, spec.fields
    if stray := _GRAPH_PROMISES.intersection(file.promises):
        raise KeyedError(
            f"the promise {min(stray)} is for a graph; add a [graph] table", "promises"
        )
    if "size" in fields and {"rows", "cols"}.intersection(fields):
        raise InputError("size stands for both rows and cols; keep one form")
    if "grid" in fields:
        sides_follow = set(SIDES).intersection(fields[fields.index("grid") :])
        if "grid" not in map(str.strip, file.input) or sides_follow:
            raise InputError("grid needs a line of its own, after the board's size")
    elif file.grid != GridTable():
        raise InputError('there is a [grid] table but no grid in the input; add "grid"')
    if file.grid.permutation and (spec.alphabet.symbols or not spec.alphabet.numbers):
        raise InputError("a permutation needs a grid of numbers or costs alone")
    if "levels" in spec.limits and not _is_open(spec):
        raise InputError("levels need rules, which say how to go from one to another")
    if file.board and (spec.has_cells or set(SIDES).intersection(fields) or file.rules):
        raise InputError("the endless board has no size, no walls and no rules")
    if "border" in file.promises and not (spec.has_cells and spec.alphabet.walls):
        raise InputError("the promise of a border needs a grid with walls")


def _check_piece(spec: Spec) -> None:
    if not spec.has_squares:
        return
    leap = [field for field in ("p", "q") if field in spec.fields]
    needs_no_leap = spec.piece or (_is_open(spec) and not leap)
    if leap != ([] if needs_no_leap else ["p", "q"]):
        raise InputError("give either a piece, or both of the fields p and q")


def _check_ends(spec: Spec) -> None:
    named = (field.place for field in fields_of(spec.items) if field.place)
    for name in dict.fromkeys([*ENDS, *named]):
        _check_square(spec, name)
    if spec.distinct and spec.sides and all(side[-1] == 1 for side in spec.sides):
        raise KeyedError(
            "a start and a different goal need two squares; raise the limits", "limits"
        )


def _check_square(spec: Spec, name: str) -> None:
    parts = [f"{name}_{part}" for part in PARTS[-max(2, len(spec.sides)) :]]
    given = {field.name for field in fields_of(spec.items) if field.place == name}
    fixed = getattr(spec.file, name) if name in ENDS else None
    is_known = isinstance(fixed, tuple | None) or (fixed in (*CORNERS, *LINES) and spec.sides)
    if not is_known:
        raise KeyedError(str(unknown(name, str(fixed), [*CORNERS, *LINES, "[ROW, COL]"])), name)
    is_marked = any(mark.role == name for mark in spec.alphabet.marks)
    ways = [bool(given), is_marked, fixed is not None].count(True)
    is_whole = given in (set(), set(parts)) or (given == {name} and len(spec.sides) == 2)
    if ways > 1 or not (ways or _may_lack(spec, name)) or not is_whole:
        raise InputError(
            f"give the {name} in one way: {' and '.join(parts)}, {name} "
            f'as one word, a mark grid.{name}, or a place such as {name} = "top left"'
        )
    if name == "wall" and ("wall" not in spec.lists or "grid" in spec.fields):
        raise InputError("walls are a grid, or a list such as n*{wall_row wall_col}")


def _check_placeholders(spec: Spec) -> None:
    kind: str = spec.file.kind
    facts = ["case", *ENDS, *SIDES, *(name for name in spec.numbers if name not in spec.lists)]
    routes = ("route", "edges") if spec.graph else ("route", "directions")
    allowed = {
        "path": TABLES if spec.wants_table else ("length", "moves", "count", "costs", *routes),
        "reach": routes,
        "tour": ("count", *routes, *(() if spec.graph else ("board",))),
    }[kind]
    if spec.has_queries:
        if kind != "path":
            raise InputError("queries ask for shortest paths; remove kind")
        allowed, kind = ("length",), "list of queries"
    for template, claims in (
        (spec.found, allowed),
        (spec.no_path, ()),
        (str(spec.file.output.unbounded), ()),
    ):
        for name in placeholders(template):
            if name not in (*claims, *facts):
                raise unknown(f"placeholder for this {kind}", name, [*claims, *facts])


def _check_routes(spec: Spec) -> None:
    file, output = spec.file, spec.file.output
    if "moves" in spec.claims and not spec.prints_route:
        raise InputError("{moves} counts those of the route that is printed; use {length}")
    needs_a_board = {*TABLES, "board"}.intersection(spec.claims)
    if needs_a_board and not (spec.sides or spec.graph):
        raise InputError(f"{{{min(needs_a_board)}}} needs a board with a size, or a graph")
    if "all_pairs" in spec.claims and (len(spec.claims) > 1 or file.rules or not spec.graph):
        raise InputError("{all_pairs} stands alone, on a graph with no rules")
    if "directions" in spec.claims and not spec.has_squares:
        raise InputError(
            "{directions} needs a board; use {route}, and define show(state) in the rules"
        )
    if file.kind == "tour" and (file.rules or file.board):
        raise InputError("a tour takes no rules, and no endless board")
    parts = set(placeholders(output.square or ""))
    if output.square not in (None, file.squares) and parts != {*PARTS[-max(2, len(spec.sides)) :]}:
        raise KeyedError(f'square is "{file.squares}", or has {{row}} and {{col}}', "square")
    if sorted(placeholders(output.edge)) not in (["from", "to"], ["number"]):
        raise KeyedError("edge has {from} and {to}, or else {number}", "edge")


def _check_wording(spec: Spec) -> None:
    claim = rf"\{{({'|'.join(CLAIMS)})\}}"
    if re.search(rf"\w{claim}|{claim}[\w{{]", spec.found):
        raise InputError("put a space or a sign between a placeholder and its neighbours")
    if spec.file.function and spec.claims and not re.fullmatch(r"\{\w+\}", spec.found):
        raise InputError("a function gives one JSON value, so found must be one placeholder")
    if (modulus := spec.file.output.modulus) is not None and modulus < 1:
        raise KeyedError("the modulus must be 1 or more", "modulus")
    first = [*spec.no_path.split(), ""][0]
    is_a_length = first.isdecimal() and first.strip("0") and spec.found.startswith("{length}")
    if spec.no_path == spec.found or not first or is_a_length:
        message = f"no_path {quote(spec.no_path)} could be taken for a length; change it"
        raise KeyedError(message, "no_path")


def has_one_value(spec: Spec, name: str) -> bool:
    """Return whether a limit fixes a number, so that the input need not give it."""
    formula = spec.formulas.get(name)
    return formula.low == formula.high if formula else len(spec.limits.get(name, ())) == 1
