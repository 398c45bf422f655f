"""Whether the parts of a task file fit together."""

import re

from crossleap.errors import InputError, quote, unknown
from crossleap.formats.structured import KeyedError, under
from crossleap.tasks.spec import (
    CLAIMS,
    CORNERS,
    ENDS,
    LINES,
    ROUTES,
    TABLES,
    GridTable,
    Spec,
    limit_range,
    placeholders,
)
from crossleap.tasks.template import (
    PARTS,
    SIDES,
    Field,
    fields_of,
    repeats_of,
)

_FIELDS = (*SIDES, "p", "q", "k", "grid", *ENDS, "wall")


def check_spec(spec: Spec) -> None:
    with under("input"):
        _check_fields(spec)
        _check_ends(spec)
    with under("output"):
        _check_output(spec)


def _check_fields(spec: Spec) -> None:
    file, fields, repeats = spec.file, spec.fields, repeats_of(spec.items)
    for field in fields_of(spec.items):
        name = field.name
        is_known = name in _FIELDS or name in spec.limits or any(r.count == name for r in repeats)
        if not (is_known or field.place in (*ENDS, "wall") or (field.place and file.rules)):
            error = unknown(
                "field", name, [*_FIELDS, *(f"{e}_{p}" for e in ENDS for p in PARTS[1:])]
            )
            raise InputError(f"{error}; or give a number of your own its limits")
        if fields.count(name) > 1:
            raise InputError(f"the field {name} appears twice; keep one")
        if name in spec.numbers or (field.place and not spec.sides):
            _ = spec.limits.get(name) or limit_range(None, name)
    for repeat in repeats:
        inner = [field.name for field in fields_of(repeat.items)]
        if not inner or {*SIDES, "grid", "p", "q", "k"}.intersection(inner):
            raise InputError("a repeat holds squares and numbers of your own, and nothing else")
        if repeat.count and repeat.count not in set(fields[: fields.index(inner[0])]) - {*_FIELDS}:
            raise InputError(
                f"the count {repeat.count} must be a field of its own, before its list"
            )
    if "size" in fields and {"rows", "cols"}.intersection(fields):
        raise InputError("size stands for both rows and cols; keep one form")
    if "grid" in fields:
        if "grid" not in map(str.strip, file.input) or set(SIDES) & set(
            fields[fields.index("grid") :]
        ):
            raise InputError("grid needs a line of its own, after the board's size")
    elif file.grid != GridTable():
        raise InputError('there is a [grid] table but no grid in the input; add "grid"')
    leap = [field for field in ("p", "q") if field in fields]
    if leap != ([] if spec.piece or (file.rules and not leap) else ["p", "q"]):
        raise InputError("give either a piece, or both of the fields p and q")
    if file.kind == "reach":
        _ = spec.limits.get("k") or limit_range(None, "k")
    if "levels" in spec.limits and not file.rules:
        raise InputError("levels need rules, which say how to go from one to another")
    if file.board and (spec.has_cells or set(SIDES).intersection(fields) or file.rules):
        raise InputError("the endless board has no size, no walls and no rules")
    if "border" in file.promises and not (spec.has_cells and spec.alphabet.walls):
        raise InputError("the promise of a border needs a grid with walls")


def _check_ends(spec: Spec) -> None:
    file, roles = spec.file, [mark.role for mark in spec.alphabet.marks]
    parts = PARTS[-max(2, len(spec.sides)) :]
    for name in dict.fromkeys(
        [
            *ENDS,
            *spec.places,
            *["wall"] * any(f.startswith("wall") and Field(f).place for f in spec.fields),
        ]
    ):
        given = {f.name for f in fields_of(spec.items) if f.place == name}
        fixed = getattr(file, name, None) if name in ENDS else None
        if isinstance(fixed, str) and (fixed not in (*CORNERS, *LINES) or not spec.sides):
            raise KeyedError(str(unknown(name, fixed, [*CORNERS, *LINES, "[ROW, COL]"])), name)
        ways = bool(given) + (name in roles) + (fixed is not None)
        optional = file.rules or file.kind == "tour" or (name == "goal" and spec.wants_table)
        whole = given in (set(), {f"{name}_{part}" for part in parts}) or (
            given == {name} and len(spec.sides) == 2
        )
        if ways > 1 or not (ways or optional) or not whole:
            raise InputError(
                f"give the {name} in one way: {' and '.join(f'{name}_{p}' for p in parts)}, {name} "
                f'as one word, a mark grid.{name}, or a place such as {name} = "top left"'
            )
        if name == "wall" and ("wall" not in spec.lists or "grid" in spec.fields):
            raise InputError("walls are a grid, or a list such as n*{wall_row wall_col}")
    if spec.distinct and spec.sides and all(side[-1] == 1 for side in spec.sides):
        raise KeyedError(
            "a start and a different goal need two squares; raise the limits", "limits"
        )


def _check_output(spec: Spec) -> None:
    file, output = spec.file, spec.file.output
    facts = ["case", *ENDS, *SIDES, *(name for name in spec.numbers if name not in spec.lists)]
    allowed = {
        "path": TABLES if spec.wants_table else ("length", "count", "route", "directions"),
        "reach": ("route", "directions"),
        "tour": ("count", *ROUTES),
    }[file.kind]
    for template, claims in ((spec.found, allowed), (spec.no_path, ())):
        for name in placeholders(template):
            if name not in (*claims, *facts):
                raise unknown(f"placeholder for this {file.kind}", name, [*claims, *facts])
    if re.search(rf"\w\{{({'|'.join(CLAIMS)})\}}|\{{({'|'.join(CLAIMS)})\}}[\w{{]", spec.found):
        raise InputError("put a space or a sign between a placeholder and its neighbours")
    if file.function and spec.claims and not re.fullmatch(r"\{\w+\}", spec.found):
        raise InputError("a function gives one JSON value, so found must be one placeholder")
    parts = set(placeholders(output.square or ""))
    if output.square not in (None, file.squares) and parts != {*PARTS[-max(2, len(spec.sides)) :]}:
        raise KeyedError(f'square is "{file.squares}", or has {{row}} and {{col}}', "square")
    if output.modulus is not None and output.modulus < 1:
        raise KeyedError("the modulus must be 1 or more", "modulus")
    first = [*spec.no_path.split(), ""][0]
    if (
        spec.no_path == spec.found
        or not first
        or (first.isdecimal() and first.strip("0") and spec.found.startswith("{length}"))
    ):
        raise KeyedError(
            f"no_path {quote(spec.no_path)} could be taken for a length; change it", "no_path"
        )
