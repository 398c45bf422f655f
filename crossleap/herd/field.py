"""A field and who stands on it, and its two text forms. Users count from 0, the model from 1."""

import re
from dataclasses import dataclass
from typing import Any

from crossleap.errors import InputError, at, quote
from crossleap.formats.maps.drawn import squares_in
from crossleap.formats.maps.legend import Symbols
from crossleap.formats.notes import Notes
from crossleap.formats.options import AS_IT_LOOKS, Reading
from crossleap.formats.tables import framing, tokenizer
from crossleap.model import Board, Square
from crossleap.model.ground import whole
from crossleap.text import integer

MAX_TURNS = 10**12
MAX_FIELD_SQUARES = 4_000_000
_ROLES = {"wall": "#", "free": ".", "start": "P", "goal": "SW"}
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")


@dataclass(frozen=True)
class Field:
    """A board with its shepherd, sheep and wolves."""

    board: Board
    shepherd: Square
    sheep: tuple[Square, ...]
    wolves: tuple[Square, ...]

    def to_dict(self) -> dict[str, Any]:
        def listed(squares: tuple[Square, ...]) -> list[list[int]]:
            return [[row - 1, col - 1] for row, col in squares]

        return {
            "shepherd": listed((self.shepherd,))[0],
            "sheep": listed(self.sheep),
            "wolves": listed(self.wolves),
            "saved": len(self.sheep),
        }

    def marks(self) -> dict[Square, str]:
        """One letter a square: the shepherd hides a wolf, and a wolf a sheep."""
        return (
            dict.fromkeys(self.sheep, "S") | dict.fromkeys(self.wolves, "W") | {self.shepherd: "P"}
        )


def parse_field(
    text: str, notes: Notes | None = None, reading: Reading = AS_IT_LOOKS
) -> tuple[Field, int | None]:
    """Return the field, and the number of turns if the text gives it."""
    notes = Notes() if notes is None else notes
    if re.search(r"(?m)^[ \t]*[.#PSW][.#PSW \t,;]*$", text):
        return _drawn(text, notes, reading), None
    size, where, sheep, wolves, turns = _five_lines(text, notes)
    with at(f"line {size[0]}"):
        sides = re.sub("[x×]", " ", _unlabelled(size[1]).lower())
        board = _bounded(Board(*_pair(sides, "the size")))
    shepherds = _squares(where, "the shepherd", board, is_list=False)
    if len(shepherds) > 1:
        raise InputError(f"line {where[0]}: a second shepherd; keep one")
    flock, pack = _squares(sheep, "a sheep", board), _squares(wolves, "a wolf", board)
    with at(f"line {turns[0]}"):
        what = "the number of turns"
        count = whole(integer(_unlabelled(turns[1]), what), what, 0, MAX_TURNS)
    return Field(board, shepherds[0], flock, pack), count


def _drawn(text: str, notes: Notes, reading: Reading) -> Field:
    rows = squares_in(text, reading, Symbols({}, notes, _ROLES))
    marks: dict[str, list[Square]] = {mark: [] for mark in "PSW"}
    for row, (line, squares) in enumerate(rows, 1):
        for match in re.finditer("[^.#]", squares):
            if match[0] not in marks:
                raise InputError(
                    f"line {line}: unknown character {quote(match[0])} in column {match.end()}; "
                    "use . # P S W"
                )
            marks[match[0]].append((row, match.end()))
    if not marks["P"]:
        raise InputError("the grid has no shepherd; mark one with P")
    if len(marks["P"]) > 1:
        first, second = (rows[row - 1].number for row, _ in marks["P"][:2])
        raise InputError(
            f"line {second}: a second shepherd, and the first is on line {first}; keep one"
        )
    mask = bytes(square == "#" for _, squares in rows for square in squares)
    board = _bounded(Board.from_mask(len(rows), len(rows[0].text), mask))
    return Field(board, marks["P"][0], tuple(marks["S"]), tuple(marks["W"]))


def _squares(
    line: tuple[int, str], who: str, board: Board, is_list: bool = True
) -> tuple[Square, ...]:
    body = _unlabelled(line[1])
    items = _BRACKETED.findall(body)
    if not items or _BRACKETED.sub("", body).strip(" \t,;[]"):
        items = [item for item in re.split("[,;，]", body) if item.strip()] if is_list else [body]
    with at(f"line {line[0]}"):
        pairs = [_pair(item, who) for item in items if item.strip() or not is_list]
        for row, col in pairs:
            if (row + 1, col + 1) not in board:
                raise InputError(
                    f"{who} on {row} {col} is off the {board} field; rows run from 0 to "
                    f"{board.rows - 1} and columns from 0 to {board.cols - 1}"
                )
    return tuple((row + 1, col + 1) for row, col in pairs)


def _bounded(board: Board) -> Board:
    if board.size > MAX_FIELD_SQUARES:
        raise InputError(f"a field may have at most {MAX_FIELD_SQUARES:,} squares")
    return board


def _unlabelled(line: str) -> str:
    return re.split("[:：]", line)[-1].strip()


def _pair(text: str, what: str) -> tuple[int, int]:
    words = text.replace(",", " ").split()
    if len(words) != 2:
        raise InputError(
            f"{what} needs two numbers, not {quote(text.strip())}; a list looks like 1 1, 3 3"
        )
    return integer(words[0], f"the row of {what}"), integer(words[1], f"the column of {what}")


def _five_lines(text: str, notes: Notes) -> list[tuple[int, str]]:
    """A blank line is an empty list only where a list is missing; elsewhere it means nothing."""
    given = [line for line in tokenizer.lines_of(text) if line.text.strip()]
    body = framing.without_title(
        given, lambda line: 1.0 if re.search("[0-9]|[:：]$", line) else 0.0, notes
    )
    lines = [(number, line.strip()) for number, line in body]
    if len(lines) == 5:
        return lines
    if len(lines) in (3, 4) and lines[-1][0] - lines[1][0] >= 3:
        if len(lines) == 3:
            return [*lines[:2], (0, ""), (0, ""), lines[2]]
        before, after = lines[2][0] - lines[1][0], lines[3][0] - lines[2][0]
        spacing = lines[1][0] - lines[0][0]
        if (before, after) in ((1, 2), (spacing, 2 * spacing)):
            return [*lines[:3], (0, ""), lines[3]]
        if (before, after) in ((2, 1), (2 * spacing, spacing)):
            return [*lines[:2], (0, ""), *lines[2:]]
        raise InputError(
            f"line {lines[2][0]}: this list could be the sheep or the wolves; "
            "write the empty one as a label alone, such as `wolves:`"
        )
    raise InputError(
        f"line {lines[min(5, len(lines) - 1)][0] if lines else 1}: expected five lines "
        "(size, shepherd, sheep, wolves, turns) or a grid of . # P S W, "
        f"and found {len(lines)} with text"
    )
