"""Squares that are written as one word: a chess name, or a number."""

from crossleap.contest.tasks.language.spec import Spec
from crossleap.errors import InputError, quote
from crossleap.formats.notation import chess_name, chess_square, is_chess
from crossleap.harness.cases.instance import Instance, Place
from crossleap.model import Board


def read_square(spec: Spec, shape: tuple[int, ...], word: str, what: str) -> Place:
    """Return the square, which may be off the board."""
    if spec.file.squares == "chess":
        if not is_chess(word):
            raise InputError(f"{what} must be a chess square such as e2, not {quote(word)}")
        return chess_square(word, Board(shape[0], shape[1]))
    if not (word.isascii() and word.isdigit() and len(word) < 20):
        raise InputError(f"{what} must be a square's number, not {quote(word)}")
    row, col = divmod(int(word) - spec.file.base, shape[1])
    return row + 1, col + 1


def write_square(spec: Spec, test: Instance, place: Place) -> str:
    if not test.holds(place):
        return "off the board"
    if spec.file.squares == "chess":
        return chess_name((place[0], place[1]), Board(test.shape[0], test.shape[1]))
    return str(test.index(place) + spec.file.base)
