"""From a task file's text to its Spec."""

import re
from pathlib import Path
from typing import Any

import msgspec

from crossleap.contest.tasks.language.cells import Alphabet, Mark
from crossleap.contest.tasks.language.codecs import Decimals
from crossleap.contest.tasks.language.limits import Formula, formula_of, limit_range
from crossleap.contest.tasks.language.spec import (
    ENDS,
    MAX_TASK_SQUARES,
    MAX_TESTS,
    TASK_VERSION,
    GridTable,
    Spec,
    Symbols,
    TaskFile,
    is_node_field,
    length_limit,
)
from crossleap.contest.tasks.language.template import (
    SIDES,
    Items,
    fields_of,
    nested_in,
    parse_template,
    repeats_of,
)
from crossleap.errors import InputError, at, unknown
from crossleap.formats.structured import KeyedError, convert, require_version, toml_document, under
from crossleap.limits import MAX_COST, MAX_K, MAX_LEAP, MAX_NODES
from crossleap.model import Piece

_BOUNDS = {
    **dict.fromkeys((*SIDES, "squares"), (1, MAX_TASK_SQUARES)),
    **dict.fromkeys(("starts", "goals"), (0, MAX_TASK_SQUARES)),
    **dict.fromkeys(("p", "q"), (0, MAX_LEAP)),
    "k": (0, MAX_K),
    **dict.fromkeys(("tests", "generated_tests"), (1, MAX_TESTS)),
    "sets": (0, 256),
    "states": (1, 25_000_000),
    "distance": (0, 10**18),
}


USUAL_TESTS = range(1, 101)
LONGEST_WORD = 1_000_000


def parse_spec(text: str, path: Path, known_to_be_sound: bool = False) -> Spec:
    document = toml_document(text)
    with document.located():
        require_version(document.value, TASK_VERSION, "task")
        spec = _spec_of(convert(document.value, TaskFile), path)
        if not known_to_be_sound:
            from crossleap.contest.tasks.language.validation import check_spec

            check_spec(spec)
            with under("generated"):
                narrowed(spec)
        return spec


def narrowed(spec: Spec) -> Spec:
    """Return the task as its inputs are generated: within the limits of `[generated]` too."""
    file = spec.file
    if not file.generated:
        return spec
    replaced = ("rows", "cols") if "size" in file.generated else ()
    limits = {name: limit for name, limit in file.limits.items() if name not in replaced}
    narrow = _spec_of(msgspec.structs.replace(file, limits=limits | file.generated), spec.path)
    for name, limit in narrow.limits.items():
        wide = spec.limits.get(name, limit)
        if limit[0] < wide[0] or limit[-1] > wide[-1]:
            raise InputError(f"generated.{name} must lie within limits.{name}")
    return narrow


def _spec_of(file: TaskFile, path: Path) -> Spec:
    lines = [line for line in file.input if line.strip() or file.version > 1]
    with under("input"):
        fields = [field.name for field in fields_of(parse_template(lines))]
        on_a_board = _has_sides(file, fields) or file.board is not None
        items = parse_template(lines, on_a_board)
    given = dict(file.limits)
    totals = given.pop("total", {})
    if not isinstance(totals, dict):
        raise KeyedError("write limits.total as {squares = N}, or with a field's name", "total")
    _require_known_keys(file, [*given, *totals], items)
    limits, formulas = _limits(_implied(file, fields, _in_units(file, given)))
    for name, words in file.words.items():
        key = length_limit(name, words)
        span = limits.get(key) or limit_range(None, key)
        limit_range((span[0], span[-1]), key, 1, LONGEST_WORD)
    _add_tests(file, limits)
    if _has_sides(file, fields):
        _add_sides(limits, fields)
    with under("grid"):
        alphabet = _alphabet(file.grid, limits)
    with under("piece"):
        piece = None if file.piece is None else Piece(file.piece)
        if piece and piece.costs_root_two:
            raise InputError("a task's lengths are whole numbers, and octile's are not")
    return Spec(file, path, items, limits, formulas, totals, alphabet, piece, *_templates(file))


def _has_sides(file: TaskFile, fields: list[str]) -> bool:
    if file.board or file.graph:
        return False
    is_a_board_by_default = not file.rules and file.kind != "any"
    return is_a_board_by_default or not {*SIDES, "grid"}.isdisjoint([*fields, *file.limits])


def _require_known_keys(file: TaskFile, keys: list[str], items: Items) -> None:
    fields = fields_of(items)
    known = [*(field.name for field in fields), *_BOUNDS]
    known += ("nodes", "edges", "cost") if file.graph else ()
    lists = [f"{field.place or field.name}s" for field in fields]
    counts = [repeat.count for repeat in repeats_of(items)]
    known += [name for x in nested_in(items) for name in (x.count, x.lengths, x.total)]
    known += [length_limit(name, words) for name, words in file.words.items()]
    for key in keys:
        if key not in (*known, *lists, *counts):
            raise KeyedError(str(unknown("key", key, dict.fromkeys(known))), key)


def _in_units(file: TaskFile, given: dict[str, Any]) -> dict[str, Any]:
    """Return the limits, with those of a field that has decimals in units of its last place."""
    scaled = dict(given)
    for name, limit in given.items():
        ends = limit if isinstance(limit, tuple) else (limit, limit)
        if places := file.decimals.get(name):
            with under(name):
                scaled[name] = tuple(Decimals(places).code(str(x), f"limits.{name}") for x in ends)
        elif any(isinstance(end, float) for end in ends):
            raise KeyedError(
                f'limits.{name} is no whole number; write it as in 1000000 or "10^6", or add '
                f"decimals = {{{name} = 2}}",
                name,
            )
    return scaled


def _implied(file: TaskFile, fields: list[str], given: dict[str, Any]) -> dict[str, Any]:
    """Return the limits, with those that go without saying."""
    for key in ("squares", "distance"):  # one number is the most
        if isinstance(most := given.get(key), int):
            given[key] = (_BOUNDS[key][0], most)
    implied: dict[str, Any] = {
        length_limit(name, words): words.length
        for name, words in file.words.items()
        if not isinstance(words.length, str)
    }
    if file.graph:
        limit_range(given.get("nodes"), "nodes", 1, MAX_NODES)
        node = file.base, f"nodes - {1 - file.base}"
        implied |= dict.fromkeys(filter(is_node_field, ["from", "to", *fields]), node)
        if "from" not in fields:
            implied["edges"] = 0, "nodes * nodes"
    return given | {name: limit for name, limit in implied.items() if name not in given}


def _limits(given: dict[str, Any]) -> tuple[dict[str, range], dict[str, Formula]]:
    formulas = {key: formula for key, limit in given.items() if (formula := formula_of(limit))}
    limits = {
        key: limit_range(limit, key, *_BOUNDS.get(key, ()))
        for key, limit in given.items()
        if key not in formulas
    }
    for key, formula in formulas.items():
        with under(key), at(f"limits.{key}"):
            widest = formula.widest(limits)
        limits[key] = limit_range((widest.start, widest.stop - 1), key, *_BOUNDS.get(key, ()))
    return limits, formulas


def _add_tests(file: TaskFile, limits: dict[str, range]) -> None:
    if "tests" in limits and not file.tests:
        raise KeyedError('limits.tests needs tests = true or tests = "eof" at the top', "tests")
    tests = file.tests
    if isinstance(tests, str) and tests != "eof" and tests.isalpha() and tests.islower():
        raise KeyedError(str(unknown("tests", tests, ["eof", "a last line such as 0 0"])), "tests")
    limits.setdefault("tests", USUAL_TESTS if tests else range(1, 2))


def _add_sides(limits: dict[str, range], fields: list[str]) -> None:
    if "size" in limits and {"rows", "cols"}.intersection(limits):
        raise KeyedError("limits has both size and rows or cols; keep one form", "size")
    stated = {*fields, *limits}
    if "levels" in stated:
        limits["levels"] = limits.get("levels") or limit_range(None, "levels")
    for key in ("rows", "cols"):
        named = "size" if "size" in stated else key
        limits[key] = limits.get(named) or limit_range(None, named)
    shown = {*fields, *(("rows", "cols") if {"size", "grid"}.intersection(fields) else ())}
    for key in ("levels", "rows", "cols"):
        if len(limits.get(key, ())) > 1 and key not in shown:
            named = "size" if key != "levels" and "size" in stated else key
            raise KeyedError(
                f"the input never gives {key}; add the field, or fix it in limits", named
            )
    most = limits["rows"][-1] * limits["cols"][-1] * limits.get("levels", [1])[-1]
    if min(most, limits.get("squares", [most])[-1]) > MAX_TASK_SQUARES:
        raise KeyedError(f"a task's boards may have at most {MAX_TASK_SQUARES:,} squares", "limits")


def _numbers_on_squares(grid: GridTable) -> range:
    span = grid.costs if isinstance(grid.costs, tuple) else grid.numbers
    if not span:
        return range(0)
    return limit_range(span, "numbers", 0 if grid.costs else -MAX_COST, MAX_COST)


def _alphabet(grid: GridTable, limits: dict[str, range]) -> Alphabet:
    numbers = _numbers_on_squares(grid)
    priced = grid.costs if isinstance(grid.costs, dict) else {}
    roles = {"start": _listed(grid.start), "goal": _listed(grid.goal)}
    roles |= {symbols: list(symbols) for symbols in grid.marks}
    walls = _listed(grid.wall, "" if numbers else "#")
    free = _listed(grid.free, "" if numbers or priced else ".")
    others = [*walls, *(s for group in roles.values() for s in group)]
    others += dict.fromkeys("".join(grid.sets))
    free += [symbol for symbol in priced if symbol not in (*free, *others)]
    symbols = (*free, *others)
    if not (free or numbers):
        raise InputError("free needs one or more characters")
    _require_distinct(grid, numbers, symbols)

    def codes(group: Any) -> tuple[int, ...]:
        return tuple(len(numbers) + symbols.index(symbol) for symbol in group)

    counts = {end: limits.get(f"{end}s", range(1, 2)) for end in ENDS}
    counts |= {key: limit_range(limit, key, 0) for key, limit in grid.marks.items()}
    prices = {codes([s])[0]: limit_range(c, "costs", 0, MAX_COST)[0] for s, c in priced.items()}
    alphabet = Alphabet(
        numbers,
        symbols,
        codes(walls),
        tuple(Mark(role, codes(group), counts[role]) for role, group in roles.items() if group),
        tuple(map(codes, grid.sets)),
        prices if grid.costs else None,
        grid.separator,
        grid.json,
    )
    if alphabet.needs_separator and not grid.separator:
        raise InputError('some squares take several characters; add separator = " "')
    return alphabet


def _listed(symbols: Symbols | None, default: str = "") -> list[str]:
    symbols = default if symbols is None else symbols
    return [str(symbols)] if isinstance(symbols, int) else list(map(str, symbols))


def _require_distinct(grid: GridTable, numbers: range, symbols: tuple[str, ...]) -> None:
    shown = "".join(symbols)
    clashes = any(re.fullmatch(r"-?[0-9]{1,19}", s) and int(s) in numbers for s in symbols)
    if len(set(symbols)) < len(symbols) or clashes or not shown.isprintable() or "" in symbols:
        raise InputError("the grid's characters must be visible and all different")
    if grid.separator and (grid.separator in shown or "\n" in grid.separator):
        raise InputError("the separator is also one of the grid's characters; change one")
    if grid.json == "numbers" and not all(re.fullmatch(r"-?[0-9]+", s) for s in symbols):
        raise InputError('json = "numbers" needs numbers for free, wall and the marks')


def _templates(file: TaskFile) -> tuple[str, str]:
    def text(value: object) -> str:
        return str(value).lower() if isinstance(value, bool) else str(value)

    output = file.output
    usual = {"path": "{length}\n{route}" if output.path else "{length}", "tour": "{route}"}
    found = usual.get(file.kind, "YES") if output.found is None else text(output.found)
    no_path = text(output.no_path)
    if file.version == 1 and output.found is None:  # it had no placeholders
        no_path = " ".join(no_path.split()).replace("{", "{{").replace("}", "}}")
    return found, no_path
