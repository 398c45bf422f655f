"""A route given as the board with its squares numbered."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise

from crossleap.errors import InputError, plural, quote
from crossleap.formats.tables.numbers import cell_text
from crossleap.formats.tables.tokenizer import Row
from crossleap.model import Board, Route, Square

_BLANK = re.compile(r"|-1|[-.#xX*_·█■?]+|[SG]")
_NUMBER = re.compile("[0-9]{1,18}")
NUMBERS_A_STRAY, LONGEST_STRAY = 8, 6


@dataclass(frozen=True)
class Numbering:
    """A board with numbered squares, and the route that they make."""

    route: Route
    """As far as the numbers run without a gap or a double."""
    first: int
    objection: str | None = None
    marked: Mapping[Square, int | str] = field(default_factory=dict)
    """The squares that the objection is about, with their numbers."""
    numbers: Sequence[int | None] = ()
    """All of them, in reading order."""
    is_transposed: bool = False
    """Whether it has the board's rows for columns. Its squares are then as it lays them out."""


def in_order(numbers: Sequence[int | None], cols: int, first: int) -> Numbering:
    """Return the route of the squares that have `first` and the numbers after it."""
    indexes = [index for index, number in enumerate(numbers) if number is not None]
    indexes.sort(key=numbers.__getitem__)  # type: ignore[arg-type]
    ordered = [numbers[index] for index in indexes]
    sound = len(ordered)
    if ordered != list(range(first, first + sound)):
        sound = next(i for i, number in enumerate(ordered) if number != first + i)
    squares = [(index // cols + 1, index % cols + 1) for index in indexes]
    if sound == len(ordered):
        return Numbering(Route.of(squares), first, numbers=numbers)
    objection, places = _fault([number or 0 for number in ordered], first, sound)
    marked: dict[Square, int | str] = {squares[place]: ordered[place] or 0 for place in places}
    is_doubled = sound > 0 and ordered[sound] == ordered[sound - 1]
    route = Route.of(squares[: sound - 1 if is_doubled else sound])
    return Numbering(route, first, objection, marked, numbers)


def _fault(ordered: list[int], first: int, sound: int) -> tuple[str, list[int]]:
    """Return what is wrong with sorted numbers, and the places of those to blame."""
    due = range(first, first + len(ordered))
    missing = min(set(due).difference(ordered))
    doubled = next((a for a, b in pairwise(ordered) if a == b), None)
    if doubled is not None:
        places = [place for place, number in enumerate(ordered) if number == doubled]
        return (
            f"{len(places)} squares have the number {doubled}, and no square has the number "
            f"{missing}",
            places,
        )
    beyond = [place for place, number in enumerate(ordered) if number > due[-1] + 1]
    round_the_gap = [place for place in (sound - 1, sound) if place >= 0]
    return f"no square has the number {missing}", beyond if len(beyond) == 1 else round_the_gap


def numbers_of(rows: list[Row]) -> list[int | None] | None:
    """Return each cell's number or None for a blank; or None if some cell is neither."""
    cells = list(chain.from_iterable(row.cells for row in rows))
    if (
        all(cells)
        and max(map(len, cells), default=0) < 19
        and (text := "".join(cells)).isascii()
        and text.isdigit()
    ):
        return list(map(int, cells))
    texts = [cell_text(cell) for cell in cells]
    if not all(_NUMBER.fullmatch(text) or _BLANK.fullmatch(text) for text in set(texts)):
        return None
    return [int(text) if _NUMBER.fullmatch(text) else None for text in texts]


def read(rows: list[Row], board: Board) -> Numbering | None:
    """Return the numbering, or None if the table is not this board."""
    widths = [len(row.cells) for row in rows]
    shapes = [
        shape for shape in (board.shape, board.shape[::-1]) if widths == [shape[1]] * shape[0]
    ]
    if not shapes:
        return None
    if not (numbers := numbers_of(rows)):
        return _with_a_stray_word(rows) if shapes[0] == board.shape else None
    is_transposed = shapes[0] != board.shape
    zeros = [index for index, number in enumerate(numbers) if number == 0]
    walled = [index for index in zeros if not is_transposed and not board.is_free(board.at(index))]
    others = [number for number in numbers if number]
    has_a_gap = max(others, default=0) > len(others)
    most_steps = 2 if has_a_gap else 1  # the first, and a slip for the number that is missing
    for index in zeros if len(zeros) > len(walled) + most_steps else walled:  # 0 is "not visited"
        numbers[index] = None
    if numbers.count(None) == len(numbers):
        return None
    numbering = in_order(numbers, shapes[0][1], first=0 if 0 in numbers else 1)
    return replace(numbering, is_transposed=is_transposed)


def _with_a_stray_word(rows: list[Row]) -> Numbering | None:
    """Return the numbering of a board on which a few cells are no numbers, as `l2` for 12."""
    cells = {
        (row, col): cell_text(cell)
        for row, line in enumerate(rows, 1)
        for col, cell in enumerate(line.cells, 1)
    }
    numbers = {text for text in cells.values() if _NUMBER.fullmatch(text)}
    strays: dict[Square, int | str] = {
        square: text[:LONGEST_STRAY]
        for square, text in cells.items()
        if text not in numbers and not _BLANK.fullmatch(text)
    }
    if len(strays) * NUMBERS_A_STRAY > len(numbers):
        return None
    (row, col), text = next(iter(strays.items()))
    objection = f"line {rows[row - 1].line} has {quote(text)} in column {col}, which is no number"
    return Numbering(Route.of(()), 1, objection, strays)


def refuse_an_odd_row(rows: list[Row], board: Board) -> None:
    """Name the row that keeps a table from being this board, if the others are as they
    should be."""
    odd = [row for row in rows if len(row.cells) != board.cols]
    is_nearly = 2 * len(odd) < len(rows) and abs(len(rows) - board.rows) <= 1 and board.cols > 2
    if not is_nearly or numbers_of(rows) is None:
        return
    if odd:
        raise InputError(
            f"line {odd[0].line} has {plural(len(odd[0].cells), 'number')}, and a row of the board "
            f"has {board.cols}"
        )
    if len(rows) != board.rows:
        raise InputError(
            f"it has {plural(len(rows), 'row')} of numbers, and the board has {board.rows}"
        )
