"""MovingAI's map format."""

import re
from collections.abc import Iterator

from crossleap.errors import InputError, at, plural, quote
from crossleap.formats.maps.legend import Legend, Map, Symbols
from crossleap.formats.notes import Notes, choice
from crossleap.formats.tables.tokenizer import Line
from crossleap.model import Board
from crossleap.text import filled_lines, integer

USUAL = {"wall": "@OTW", "free": ".GS", "start": "", "goal": ""}
_OPENING = re.compile(r"\s*(type|height|width)\s.*\n\s*(type|height|width|map)\b", re.IGNORECASE)


def is_moving_ai(text: str) -> bool:
    return bool(_OPENING.match(text))


def parse_moving_ai(text: str, legend: Legend) -> Map:
    lines = filled_lines(text)
    size, height_line = _header(lines)
    rows = [Line(number, "".join(line.split())) for number, line in lines]
    if len(rows) != size.rows:
        raise InputError(
            f"line {height_line}: it says {plural(size.rows, 'row')} and the grid has "
            f"{len(rows)}; make them equal"
        )
    for row in rows:
        if len(row.text) != size.cols:
            raise InputError(
                f"line {row.number}: this row has {plural(len(row.text), 'square')} and the "
                f"header says {size.cols}; make them equal"
            )
    notes = Notes()
    if "W" not in "".join(legend.values()) and any("W" in row.text for row in rows):
        notes.add("its water, W, is read as wall", choice("it is open", "--legend", "free=W"))
    return Symbols(legend, notes, USUAL).interpret(rows)


def _header(lines: Iterator[tuple[int, str]]) -> tuple[Board, int]:
    """Return a board of the size that it gives, and the line that gives the height."""
    header: dict[str, Line] = {}
    number = 1
    for number, line in lines:
        key, *rest = line.lower().split()
        if key == "map" and not rest:
            break
        if key in header:
            raise InputError(f"line {number}: {key} appears twice; keep one")
        if key not in ("type", "height", "width") or not rest:
            raise InputError(
                f"line {number}: expected type, height, width or map, not {quote(line)}"
            )
        header[key] = Line(number, " ".join(rest))
    sides = []
    for key in ("height", "width"):
        if key not in header:
            raise InputError(f"line {number}: the header has no {key}; add it before `map`")
        with at(f"line {header[key].number}"):
            sides.append(integer(header[key].text, f"the {key}"))
    with at(f"line {header['height'].number}"):
        return Board(sides[0], sides[1]), header["height"].number
