"""From a task file's text to its Spec."""

import re
from pathlib import Path
from typing import Any

from crossleap.errors import InputError, unknown
from crossleap.formats.structured import KeyedError, convert, require_version, toml_document, under
from crossleap.limits import MAX_COST, MAX_K, MAX_LEAP
from crossleap.model import Piece
from crossleap.tasks.cells import Alphabet, Mark
from crossleap.tasks.spec import (
    ENDS,
    MAX_TASK_SQUARES,
    MAX_TESTS,
    TASK_VERSION,
    GridTable,
    Spec,
    Symbols,
    TaskFile,
    limit_range,
)
from crossleap.tasks.template import (
    SIDES,
    Field,
    fields_of,
    parse_template,
)

_BOUNDS = {
    **dict.fromkeys((*SIDES, "squares", "starts", "goals"), (1, MAX_TASK_SQUARES)),
    **dict.fromkeys(("p", "q"), (0, MAX_LEAP)),
    "k": (0, MAX_K),
    **dict.fromkeys(("tests", "generated_tests"), (1, MAX_TESTS)),
    "sets": (0, 256),
    "states": (1, 25_000_000),
    "distance": (0, 10**18),
}


def parse_spec(text: str, path: Path, known_to_be_sound: bool = False) -> Spec:
    document = toml_document(text)
    with document.located():
        require_version(document.value, TASK_VERSION, "task")
        file = convert(document.value, TaskFile)
        with under("input"):
            items = parse_template([x for x in file.input if x.strip() or file.version > 1])
        limits, totals = _limits(file, [field.name for field in fields_of(items)])
        with under("grid"):
            alphabet = _alphabet(file.grid, limits)
        with under("piece"):
            piece = None if file.piece is None else Piece(file.piece)
            if piece and "octile" in piece.specials:
                raise InputError("a task's lengths are whole numbers, and octile's are not")
        spec = Spec(file, path, items, limits, totals, alphabet, piece, *_templates(file))
        if not known_to_be_sound:
            from crossleap.tasks.validation import check_spec

            check_spec(spec)
        return spec


def _limits(file: TaskFile, fields: list[str]) -> tuple[dict[str, range], dict[str, int]]:
    given = dict(file.limits)
    totals = given.pop("total", {})
    if not isinstance(totals, dict):
        raise KeyedError("write limits.total as {squares = N}, or with a field's name", "total")
    for key in (*given, *totals):
        if key not in (*_BOUNDS, *fields, *(f"{Field(f).place or f}s" for f in fields)):
            raise KeyedError(str(unknown("key", key, dict.fromkeys([*fields, *_BOUNDS]))), key)
    for key in ("squares", "distance"):  # one number is the most
        if isinstance(most := given.get(key), int):
            given[key] = (_BOUNDS[key][0], most)
    limits = {key: limit_range(limit, key, *_BOUNDS.get(key, ())) for key, limit in given.items()}
    if "tests" in limits and not file.tests:
        raise KeyedError('limits.tests needs tests = true or tests = "eof" at the top', "tests")
    if (
        isinstance(file.tests, str)
        and file.tests != "eof"
        and file.tests.isalpha()
        and file.tests.islower()
    ):
        raise KeyedError(
            str(unknown("tests", file.tests, ["eof", "a last line such as 0 0"])), "tests"
        )
    limits.setdefault("tests", range(1, 101 if file.tests else 2))
    if "size" in limits and {"rows", "cols"}.intersection(limits):
        raise KeyedError("limits has both size and rows or cols; keep one form", "size")
    if file.board or (file.rules and not {*SIDES, "grid"}.intersection([*fields, *limits])):
        return limits, totals
    for key in SIDES[("levels" not in fields and "levels" not in limits) : 3]:
        named = "size" if key != "levels" and ("size" in limits or "size" in fields) else key
        limits[key] = limits.get(named) or limit_range(None, named)
        shown = key in fields or (key != "levels" and {"size", "grid"}.intersection(fields))
        if len(limits[key]) > 1 and not shown:
            raise KeyedError(
                f"the input never gives {key}; add the field, or fix it in limits", named
            )
    most = limits["rows"][-1] * limits["cols"][-1] * limits.get("levels", [1])[-1]
    if min(most, limits.get("squares", [most])[-1]) > MAX_TASK_SQUARES:
        raise KeyedError(f"a task's boards may have at most {MAX_TASK_SQUARES:,} squares", "limits")
    return limits, totals


def _alphabet(grid: GridTable, limits: dict[str, range]) -> Alphabet:
    def listed(symbols: Symbols | None, default: str = "") -> list[str]:
        symbols = default if symbols is None else symbols
        return [str(symbols)] if isinstance(symbols, int) else list(map(str, symbols))

    span = grid.costs if isinstance(grid.costs, tuple) else grid.numbers
    numbers = (
        limit_range(span, "numbers", 0 if grid.costs else -MAX_COST, MAX_COST) if span else range(0)
    )
    priced = grid.costs if isinstance(grid.costs, dict) else {}
    roles = {"start": listed(grid.start), "goal": listed(grid.goal)}
    roles |= {symbols: list(symbols) for symbols in grid.marks}
    walls = listed(grid.wall, "" if span else "#")
    free = listed(grid.free, "" if span or priced else ".")
    others = [*walls, *(s for group in roles.values() for s in group)]
    others += dict.fromkeys("".join(grid.sets))
    free += [symbol for symbol in priced if symbol not in (*free, *others)]
    symbols = (*free, *others)
    if not (free or numbers):
        raise InputError("free needs one or more characters")
    shown = "".join(symbols)
    clashes = any(re.fullmatch(r"-?[0-9]{1,19}", s) and int(s) in numbers for s in symbols)
    if len(set(symbols)) < len(symbols) or clashes or not shown.isprintable() or "" in symbols:
        raise InputError("the grid's characters must be visible and all different")
    if grid.separator and (grid.separator in shown or "\n" in grid.separator):
        raise InputError("the separator is also one of the grid's characters; change one")
    if grid.json == "numbers" and not all(re.fullmatch(r"-?[0-9]+", s) for s in symbols):
        raise InputError('json = "numbers" needs numbers for free, wall and the marks')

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
