"""What the characters of a map mean."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from crossleap.errors import InputError, quote, unknown
from crossleap.formats.notes import AmbiguityError, Choice, Note, Notes, choice
from crossleap.formats.tables.numbers import cell_text
from crossleap.formats.tables.tokenizer import Line, Row, without_empty_columns
from crossleap.model import Board, Square

Legend = Mapping[str, str]
"""The characters of each role."""
USUAL = {"wall": "#", "free": ".", "start": "SA", "goal": "GBE"}
_ROLE_WORDS = {"wall": "wall", "free": "floor", "start": "the start", "goal": "a goal"}
_PLAINLY = {"wall": "Xx*@%+█■▓1W", "free": " _-·0□░"}
"""What needs no legend, in a map that has nothing else for that role."""
_PRIVATE_USE, _MOST_STAND_INS = 0xF0000, 0xFFF0
_MOST_NAMED = 6


@dataclass(frozen=True)
class Map:
    """A board, with the ends that are marked on it."""

    board: Board
    starts: list[Square]
    goals: list[Square]
    notes: list[Note] = field(default_factory=list, compare=False)
    """What was skipped or assumed."""


def parse_legend(entries: Iterable[str] | Mapping[str, Any]) -> dict[str, str]:
    """From `ROLE=CHARACTERS` for each, or from a dict."""
    pairs = (
        entries.items()
        if isinstance(entries, Mapping)
        else (e.partition("=")[::2] for e in entries)
    )
    legend: dict[str, str] = {}
    for name, given in pairs:
        if (role := str(name).strip().lower()) not in USUAL:
            raise unknown("role", role, USUAL)
        text = "".join(map(str, given)) if isinstance(given, list | tuple | set) else str(given)
        if str(name).endswith(" ") and text.strip():  # as in `wall = 1`
            text = text.lstrip()
        if not text:
            raise InputError(f"{role} has no character; write it as {role}={USUAL[role][0]}")
        legend[role] = legend.get(role, "") + text
    return legend


def _roles_of(legend: Legend, usual: Legend) -> dict[str, str]:
    """Return each character's role. Given marks replace the usual ones; walls and floor add."""
    kept = {r: cs for r, cs in usual.items() if r in ("wall", "free") or r not in legend}
    given = [(c, role) for role, characters in legend.items() for c in characters]
    if clash := next((c for c, role in given if dict(given)[c] != role), None):
        raise InputError(f"the legend gives {quote(clash)} two roles; keep one")
    return {c: role for role, characters in kept.items() for c in characters} | dict(given)


def _as(role: str, cell: str) -> Choice:
    subject = "spaces are" if cell == " " else f"{cell} is"
    return choice(f"{subject} {_ROLE_WORDS[role]}", "--legend", f"{role}={cell}")


class Symbols:
    """The meanings of one map's cells. A cell of several characters gets one that stands for it."""

    def __init__(self, legend: Legend, notes: Notes, usual: Legend = USUAL) -> None:
        self.legend, self.notes, self._usual = dict(legend), notes, usual
        self.named = "".join(legend.values())
        """The characters that the user has given a role."""
        self._stand_ins: dict[str, str] = {}

    @property
    def roles(self) -> dict[str, str]:
        """The role of each character that has one so far."""
        return _roles_of(self.legend, self._usual)

    def may_be_floor(self, character: str) -> bool:
        return self.roles.get(character, "free") == "free"

    def is_one_square(self, word: str) -> bool:
        return word in self.legend.values() or bool(re.fullmatch(r"-?\d|.", cell_text(word)))

    def as_characters(self, rows: list[Row]) -> list[Line]:
        if all(isinstance(row.cells, str) for row in rows):
            return [Line(number, str(cells)) for number, cells in rows]
        if any(row.cells[-1:] == [""] for row in rows) and " " not in self.named:
            has_floor = any(cell and self.may_be_floor(cell) for row in rows for cell in row.cells)
            rows = without_empty_columns(rows) if has_floor else rows
        if all(len(row.cells) == 1 and row.cells[0] not in self.legend.values() for row in rows):
            return [Line(number, cells[0]) for number, cells in rows]  # one column of whole rows
        return [Line(number, "".join(map(self._character, cells))) for number, cells in rows]

    def _character(self, cell: str) -> str:
        if len(cell) <= 1:
            return cell or " "
        if cell not in self._stand_ins:
            letter = chr(_PRIVATE_USE + min(len(self._stand_ins), _MOST_STAND_INS))
            self._stand_ins[cell] = letter
            self.legend = {
                r: letter if given == cell else given for r, given in self.legend.items()
            }
        return self._stand_ins[cell]

    def _shown(self, character: str) -> str:
        return next((cell for cell, x in self._stand_ins.items() if x == character), character)

    def interpret(self, rows: list[Line]) -> Map:
        """Return the map, from equally long rows with a character for each square."""
        text, cols = "".join(row.text for row in rows), len(rows[0].text)
        roles = self._completed(rows, text)
        mask = text.translate(
            {ord(c): "\1" if role == "wall" else "\0" for c, role in roles.items()}
        )
        board = Board.from_mask(len(rows), cols, mask.encode())

        def marked(role: str) -> list[Square]:
            marks = re.escape("".join(c for c in roles if roles[c] == role))
            places = re.finditer(f"[{marks}]", text) if marks else ()
            return [board.at(match.start()) for match in places]

        starts = marked("start")
        if len(starts) > 1 and "start" not in self.legend:
            marks = "".join(sorted({text[board.index(start)] for start in starts}))
            first, second = (rows[row - 1].number for row, _ in starts[:2])
            raise AmbiguityError(
                f"line {second}: a second start, and the first is on line {first}; keep one",
                choice("all are starts", "--legend", f"start={marks}"),
            )
        return Map(board, starts, marked("goal"), self.notes)

    def _completed(self, rows: list[Line], text: str) -> dict[str, str]:
        """Return a role for every character. If one of wall and floor is missing, it is the
        rest."""
        roles, present = self.roles, set(text)
        strangers = sorted(present.difference(roles), key=text.index)
        lacking = [role for role in ("wall", "free") if role not in map(roles.get, present)]
        if " " in strangers and (len(strangers) == 1 or "free" not in lacking):
            if not lacking or (lacking == ["wall"] and "free" not in self.legend):
                raise AmbiguityError(
                    "its spaces could be floor or wall", _as("free", " "), _as("wall", " ")
                )
            roles[" "] = lacking[-1]
            lacking, strangers = lacking[:-1], [x for x in strangers if x != " "]
        is_told = self.legend.keys() & {"wall", "free"}
        if len(strangers) == len(lacking) == 1 and (
            is_told or strangers[0] in _PLAINLY[lacking[0]]
        ):
            roles[strangers[0]] = lacking[0]
        elif strangers:
            row, col = divmod(text.index(strangers[0]), len(rows[0].text))
            raise _unexplained(list(map(self._shown, strangers)), rows[row].number, col + 1)
        return roles


def _unexplained(names: list[str], line: int, column: int) -> AmbiguityError:
    if {"0", "1"} <= set(names):
        others = ", ".join(name for name in names[:_MOST_NAMED] if name not in "01")
        words = "0 and 1 could go either way"
        return AmbiguityError(
            f"{words} (and {others} will need a role too)" if others else words,
            _as("wall", "1"),
            _as("wall", "0"),
        )
    others = f" (and {', '.join(map(quote, names[1:_MOST_NAMED]))})" if names[1:] else ""
    return AmbiguityError(
        f"line {line}: unknown character {quote(names[0])} in column {column}{others}",
        *(_as(role, names[0][:20]) for role in USUAL),
    )
