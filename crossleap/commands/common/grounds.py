"""A board from the flags and the files that they name."""

from dataclasses import replace
from typing import Any

from crossleap.commands.common import output
from crossleap.errors import InputError, at, quote
from crossleap.formats.maps import Map, load_map, parse_legend
from crossleap.formats.notation import Notation, parse_size
from crossleap.formats.options import Reading
from crossleap.formats.tables.numbers import number
from crossleap.formats.tables.tokenizer import separator_named
from crossleap.formats.tables.workbooks import read_table_bytes
from crossleap.model import Board, Node, Square
from crossleap.text import decode, place_of, read_text

USUAL_SIDE = 8


AS_TYPED = (
    *("header", "decimal_mark", "sheet", "comment", "blank_lines", "base"),
    *("graph_format", "one_way", "weight", "metric", "no_edge", "missing_cost"),
)
"""The flags that a reader takes as they are."""


def reading_of(given: dict[str, Any]) -> Reading:
    with at("--separator"):
        separator = None if given["separator"] is None else separator_named(given["separator"])
    with at("--legend"):
        legend = parse_legend(given["legend"])
    with at("--board"):
        shape = None if given["board"] is None else parse_size(given["board"]).shape
    columns = None
    if given["columns"] is not None:
        columns = tuple(name.strip() for name in given["columns"].split(","))
        if len(columns) not in (2, 3) or not all(columns):
            raise InputError("--columns takes two names or numbers, as in --columns source,target")
    others = {name: given[name] for name in AS_TYPED}
    return Reading(separator, legend=legend, shape=shape, columns=columns, **others)


def drawn(given: dict[str, Any]) -> tuple[Map, list[str]]:
    """Return the board's size, walls and costs, from whichever flags give them; and the notes."""
    reading, map_file, costs_file = reading_of(given), given["map_file"], given["costs"]
    if map_file is None and costs_file is None:
        if reading.legend:
            raise InputError("--legend needs --map or --costs; leave it out")
        return Map(Board(*reading.shape or (USUAL_SIDE, USUAL_SIDE)), [], []), []
    if map_file is None:
        return _costs(costs_file, reading)
    with at(place_of(map_file)):
        found = load_map(map_file, reading)
    if reading.shape not in (None, found.board.shape):
        size = parse_size(given["board"])
        raise InputError(f"--board says {size} but the map is {found.board}; leave --board out")
    notes = output.reading_notes(map_file, found.notes)
    if costs_file is None:
        return found, notes
    # With both files, the separator and the legend are the map's.
    priced, more = _costs(
        costs_file, replace(reading, separator=None, legend={}, shape=found.board.shape)
    )
    board = _with_walls_of(priced.board, found.board)
    return Map(board, found.starts, found.goals), notes + more


def with_clues(given: dict[str, Any]) -> tuple[Map, list[str], list[tuple[int, Square]]]:
    """As `drawn`, with the clues too. Their file gives the board's size, and may give walls."""
    if (file := given["clues"]) is None:
        return *drawn(given), []
    from crossleap.formats.maps.clues import parse_clues

    is_alone = given["map_file"] is None and given["costs"] is None
    reading = reading_of(given)
    with at(place_of(file)):
        told = reading if is_alone else Reading(shape=reading.shape)
        puzzle, clues = parse_clues(read_text(file), told)
    notes = output.reading_notes(file, puzzle.notes)
    found, more = (
        (puzzle, [])
        if is_alone and given["board"] is None
        else drawn(given | ({"legend": ()} if is_alone else {}))
    )
    if found.board.shape != puzzle.board.shape:
        raise InputError(f"{place_of(file)}: it is {puzzle.board}, and the board is {found.board}")
    return replace(found, board=_with_walls_of(found.board, puzzle.board)), notes + more, clues


def clues_on_a_graph(file: str | None, notation: Notation) -> list[tuple[int, Node]]:
    if file is None:
        return []
    from crossleap.formats.maps.clues import parse_listed_clues

    with at(place_of(file)):
        return parse_listed_clues(read_text(file), notation)


def _with_walls_of(board: Board, other: Board) -> Board:
    if not other.mask:
        return board
    return board.but(mask=bytes(map(max, board.mask, other.mask)) if board.mask else other.mask)


def _costs(file: str, reading: Reading) -> tuple[Map, list[str]]:
    from crossleap.formats.maps.costs import parse_costs

    with at(place_of(file)):
        data, reading = read_table_bytes(file, reading)
        priced = parse_costs(decode(data), reading)
    return priced, output.reading_notes(file, priced.notes)


def furnished(board: Board, given: dict[str, Any], style: dict[str, Any]) -> Board:
    """Return the board with the walls, the wrapping and the links that the flags add."""
    style = style | {"chess": False}
    if given["walls"]:
        mask = bytearray(board.mask or board.size)
        with at("--wall"):
            for wall in given["walls"]:
                mask[board.index(Notation(board, **style).parse(wall, "wall"))] = 1
        board = board.but(mask=mask)
    if not (given["wrap"] or given["links"]):
        return board
    with at("--link"):
        links = [_link(text, Notation(board, **style)) for text in given["links"]]
        return board.but(wrap=given["wrap"], links=links)


def _link(text: str, notation: Notation) -> tuple[Any, ...]:
    parts = text.split(":")
    if len(parts) not in (2, 3):
        raise InputError(f"{quote(text)} is no link; write FROM:TO or FROM:TO:COST, as in 1,1:4,4")
    ends = [notation.parse_free(part, "link's end") for part in parts[:2]]
    costs = [number(part.strip()) for part in parts[2:]]
    if None in costs:
        raise InputError(f"its cost must be a number, not {quote(parts[2])}")
    return *ends, *costs
