"""The exceptions that crossleap raises, and the wording they share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class CrossleapError(Exception):
    """The root of every exception that crossleap raises on purpose.

    >>> issubclass(InputError, CrossleapError)
    True
    """


class InputError(CrossleapError, ValueError):
    """Bad input. The message names the place, the cause and the fix.

    >>> from crossleap import Board
    >>> Board(0, 8)
    Traceback (most recent call last):
    crossleap.errors.InputError: the number of rows must be from 1 to 10,000,000, not 0
    """


class TooManyStatesError(InputError):
    """`Graph.explore` passed its limit."""


class DiskFullError(CrossleapError):
    """Temporary files cannot be written. It is no InputError, as no input is to blame."""


class UndecidedError(CrossleapError):
    """An answer was needed, and no backend gave one within the limits.

    >>> from crossleap import Board, distances
    >>> distances(Board(8, 8), "king", (1, 1), backend="networkx", time_limit=1e-9)
    Traceback (most recent call last):
    crossleap.errors.UndecidedError: networkx: no answer within the time limit of 1e-09 s
    """


class OutOfRoomError(UndecidedError):
    """A backend stops by itself, short of the memory limit. Its result is `unknown`."""


class WrongAnswerError(CrossleapError):
    """An answer was needed, and a backend crashed, was rejected or disagreed with another.

    >>> from crossleap import Answer, Backend, Board, Tour, cross_check
    >>> class Hasty(Backend):
    ...     def solve(self, problem, run):
    ...         return Answer("found", [(1, 1)])
    >>> cross_check(Tour(Board(2, 2), "king"), Hasty()).sure()
    Traceback (most recent call last):
    crossleap.errors.WrongAnswerError: hasty: its answer (found) was rejected: the tour visits 1 ...
    """


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put `place` before the message of any InputError raised inside."""
    try:
        yield
    except InputError as error:
        error.args = (f"{place}: {error}",)
        raise


def unknown(what: str, name: str, choices: Iterable[str]) -> InputError:
    """The error for a mistyped name: the nearest valid ones, then all of them."""
    from difflib import get_close_matches

    choices = list(choices)
    near = get_close_matches(name.lower()[:100], choices, n=3)
    hint = f" (did you mean {' or '.join(near)}?)" if near else ""
    return InputError(f"unknown {what} {quote(name)}{hint}; choose from {', '.join(choices)}")


def quote(value: object, most: int = 60) -> str:
    """A user's value as a message may show it: escaped, on one line and short."""
    try:
        text = repr(value)
    except ValueError:  # Python writes out no number of thousands of digits
        text = "a number of thousands of digits"
    return text if len(text) <= most else text[: most - 3] + "..."


def digits(number: int) -> str:
    """A whole number in full; `str` refuses one of more than 4,300 digits."""
    if number.bit_length() < 2000:
        return str(number)
    from decimal import Decimal

    return str(Decimal(number))


def plural(count: int, noun: str) -> str:
    return f"{digits(count)} {noun}{'' if count == 1 else 's'}"
