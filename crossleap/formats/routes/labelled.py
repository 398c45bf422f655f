"""The numbers that a program prints before or after its route, each with a label."""

import re
from collections.abc import Callable
from typing import NamedTuple

from crossleap.errors import quote
from crossleap.formats.notes import Notes
from crossleap.model import Cost

NUMBER = r"-?[0-9]{1,30}(?:\.[0-9]{1,30})?(?:[eE][-+]?[0-9]{1,2})?"
_COSTS, _LENGTHS = "cost|weight|objective", "len|dist|moves|steps|hops|total"
_OPENERS = "total|shortest|minimum|min|best|optimal|path|route|tour|number|of|nodes|elapsed"
_LABELLED = re.compile(
    rf"(?i)(?<![\w.])((?:(?:{_OPENERS}) ){{0,3}}[a-z][a-z_]{{2,30}})[ \t]*([:=]?)[ \t]*({NUMBER})"
    r"(?: ?(?:km|m|ms|s|min|mi|miles|moves|steps|units|seconds)\b)?"
    r"(?=\.?[ \t]*(?:\n|$|\)|[,;|]?[ \t]*(?:[a-z_ ]{3,40}[:=]|\[)))"
)


class Numbers(NamedTuple):
    """What the labelled numbers of a text claim."""

    rest: str
    """The text without them."""
    length: Cost | None = None
    cost: Cost | None = None


def as_cost(text: str) -> Cost:
    return int(text) if re.fullmatch(r"-?[0-9]+", text) else float(text)


def take_numbers(text: str, is_a_name: Callable[[str], bool], notes: Notes) -> Numbers:
    """A number that is no length and no cost is noted as not checked."""
    claims: dict[str, Cost] = {}

    def taken(found: re.Match[str]) -> str:
        label, mark, value = found[1].lower(), found[2], as_cost(found[3])
        is_measure = re.search(f"{_COSTS}|{_LENGTHS}", label)
        is_the_route = re.search(r"(path|route|tour|cycle)$", label)
        if is_a_name(found[1]) or is_a_name(found[0]) or is_the_route or not (mark or is_measure):
            return found[0]
        claim = "cost" if re.search(_COSTS, label) else "length"
        if not is_measure or claims.setdefault(claim, value) != value:
            notes.add(f"its {quote(found[0])} is not checked")
        return ""

    rest = _LABELLED.sub(taken, text)
    rest = text if rest == text else re.sub(r"(?m)\(\s*\)|^[ ,;|]+|[ ,;|]+\.?$|^\.$", "", rest)
    return Numbers(rest, claims.get("length"), claims.get("cost"))
