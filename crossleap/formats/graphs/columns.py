"""Whether a table of edges has a heading, and which of its columns hold the ends and the cost."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from crossleap.errors import InputError, quote, unknown
from crossleap.formats.graphs.table import Table
from crossleap.formats.notes import Notes, QuestionError, choice
from crossleap.formats.options import Reading
from crossleap.formats.tables.numbers import is_number
from crossleap.formats.tables.tokenizer import Row

_SUFFIX = r"([ _-]?(node|vertex|id|name|city|station|stop))*"
_TAIL = re.compile(rf"(from|source|src|start|origin|tail|u){_SUFFIX}|(node|vertex)[ _-]?(from|1|a)")
_HEAD = re.compile(
    rf"(to|target|dst|dest|destination|end|head|v){_SUFFIX}|(node|vertex)[ _-]?(to|2|b)"
)
_COST = re.compile(r"weight|cost|w")
_LIKELY_COST = re.compile(r"(weight|cost|len|length|dist|distance)([^a-z].*)?")
_INDEX = re.compile(r"|unnamed: 0|index|#|no\.?|(edge[ _-]?)?id")
_NUMBERED_PAIR = re.compile(r"(\D{2,}?)[ _-]?(?:1\0\1[ _-]?2|0\0\1[ _-]?1|a\0\1[ _-]?b)")
AS_AN_EDGE = choice("it is an edge", "--no-header")
MOST_OFFERED = 6


class Columns(NamedTuple):
    """Places in a row, from 0."""

    tail: int
    head: int
    cost: int | None


def _matching(names: Sequence[str], pattern: re.Pattern[str]) -> list[int]:
    return [place for place, name in enumerate(names) if pattern.fullmatch(name.lower())]


def _names_the_ends(names: Sequence[str]) -> bool:
    return bool(_matching(names, _TAIL) and _matching(names, _HEAD))


def heading_of(table: Table, reading: Reading, notes: Notes) -> tuple[Row | None, Table]:
    """Return the row that names the columns, if there is one, and the table of the edges."""
    first, rest = table.rows[0], table.after(1)
    if reading.header is False:
        return None, table
    if (
        rest.rows
        and len(first.cells) + 1 == len(rest.rows[0].cells)
        and _names_the_ends(first.cells)
    ):
        first = Row(first.line, ["", *first.cells])  # as R writes a table with row names
    if reading.header or (rest.rows and _is_heading(first, rest, reading, notes)):
        return first, rest
    comment = table.comment
    if comment and len(comment.cells) == len(first.cells) and _names_the_ends(comment.cells):
        return comment, table
    return None, table


def _is_heading(first: Row, rest: Table, reading: Reading, notes: Notes) -> bool:
    names = first.cells
    asked = [
        name for name in (*(reading.columns or ()), reading.weight or "") if not name.isdigit()
    ]
    if any(name and name.lower() in map(str.lower, names) for name in asked):
        return True
    if not names[0]:
        return True
    if any(map(is_number, names)) or not {c for row in rest.rows for c in row.cells}.isdisjoint(
        names
    ):
        return False
    if _names_the_ends(names):
        return True
    stands_over_numbers = any(_is_numeric(rest, place) for place in range(len(names)))
    pair = _NUMBERED_PAIR.fullmatch("\0".join(names[:2]).lower())
    if stands_over_numbers or (pair and not rest.rows[0].cells[0].lower().startswith(pair[1])):
        notes.add(f"line {first.line} is read as a heading", AS_AN_EDGE)
        return True
    if len(rest.rows) > 1:
        notes.add(
            f"line {first.line} is read as an edge, though its nodes are on no other line",
            choice("it is a heading", "--header"),
        )
    return False


def _is_numeric(table: Table, place: int) -> bool:
    """Return whether most of a column is numbers. The rest are then errors, and not labels."""
    cells = [
        row.cells[place] for row in table.rows[:100] if len(row.cells) > place and row.cells[place]
    ]
    return 2 * len(list(filter(is_number, cells))) >= len(cells) > 0


def columns_of(heading: Row | None, table: Table, reading: Reading, notes: Notes) -> Columns:
    width = len(table.rows[0].cells)
    if width < 2:
        raise InputError(f"line {table.rows[0].line}: an edge needs two nodes")
    names = list(heading.cells) if heading else [str(place + 1) for place in range(width)]
    has_index = heading is not None and width > 2 and 0 in _matching(names, _INDEX)
    others = list(range(1 if has_index else 0, width))
    tail, head = _ends(names, others, heading is not None, reading, notes)
    others = [place for place in others if place not in (tail, head)]
    if reading.weight:
        return Columns(
            tail, head, None if reading.ignores_costs else _place_of(reading.weight, names)
        )
    cost = _cost(names, [place for place in others if _is_numeric(table, place)], notes)
    if unused := [place for place in range(width) if place not in (tail, head, cost)]:
        named = ", ".join(_column_name(names, place) for place in unused)
        notes.add(f"{named} {'is' if len(unused) == 1 else 'are'} not used")
    return Columns(tail, head, cost)


def _column_name(names: list[str], place: int) -> str:
    is_named = names[place] and names[place] != str(place + 1)
    return f"the column {quote(names[place], 30)}" if is_named else f"column {place + 1}"


def _place_of(wanted: str, names: list[str]) -> int:
    lowered = [name.lower() for name in names]
    if wanted.lower() in lowered:
        return names.index(wanted) if wanted in names else lowered.index(wanted.lower())
    if wanted.isdecimal() and 1 <= int(wanted[:9]) <= len(names):
        return int(wanted) - 1
    raise unknown("column", wanted, filter(None, names))


def _ends(
    names: list[str], free: list[int], has_heading: bool, reading: Reading, notes: Notes
) -> tuple[int, int]:
    if reading.columns:
        tail, head = (_place_of(wanted, names) for wanted in reading.columns)
        if tail == head:
            raise InputError("--columns must name two different columns")
        return tail, head
    tails, heads = _matching(names, _TAIL), _matching(names, _HEAD)
    if len(tails) == len(heads) == 1:
        return tails[0], heads[0]
    not_costs = [place for place in free if not _LIKELY_COST.fullmatch(names[place].lower())]
    tail, head = (
        (tails[0], heads[0]) if tails and heads else (not_costs if not_costs[1:] else free)[:2]
    )
    if has_heading and len(names) > 2:
        notes.add(
            f"the ends are read from {_column_name(names, tail)} and {_column_name(names, head)}",
            choice("other columns hold them", "--columns", "FROM,TO"),
        )
    return tail, head


def _cost(names: list[str], numeric: list[int], notes: Notes) -> int | None:
    named = [place for place in _matching(names, _COST) if place in numeric]
    if len(named) == 1:
        return named[0]
    likely = [place for place in _matching(names, _LIKELY_COST) if place in numeric]
    no_costs = choice("every edge costs 1", "--weight", "none")
    if len(likely) != 1 and len(numeric) > 1:
        offered = (
            choice(f"{_column_name(names, place)} is the cost", "--weight", names[place])
            for place in numeric[:MOST_OFFERED]
        )
        raise QuestionError("several columns could hold the cost", *offered, no_costs)
    cost = next(iter(likely or numeric), None)
    if cost is not None:
        notes.add(f"costs come from {_column_name(names, cost)}", no_costs)
    return cost
