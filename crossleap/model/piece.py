"""Pieces and their unions."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from crossleap.errors import InputError, quote, unknown
from crossleap.limits import MAX_LEAP, MAX_PIECE_PARTS, MAX_STEPS
from crossleap.model.ground import whole

LEAPERS = {
    "knight": [(1, 2)],
    "king": [(0, 1), (1, 1)],
    "wazir": [(0, 1)],
    "ferz": [(1, 1)],
    "camel": [(1, 3)],
    "zebra": [(2, 3)],
    "giraffe": [(1, 4)],
    "antelope": [(3, 4)],
}
SLIDERS = {"bishop": [(1, 1)], "rook": [(0, 1)], "queen": [(0, 1), (1, 1)]}


class Special(NamedTuple):
    """A piece that is no plain leaper or slider. `space` and `checker` each know its moves."""

    title: str
    needs_edges: bool = False
    costs_root_two: bool = False


SPECIALS = {
    "mao": Special("the mao"),
    "nightrider": Special("the nightrider"),
    "roller": Special("the roller", needs_edges=True),
    "strict-king": Special("the strict king"),
    "octile": Special("the octile piece", costs_root_two=True),
}
NAMES = (*LEAPERS, *SLIDERS, *SPECIALS)
_STEP = r"[(\[]?\s*([-+]?[0-9]{1,30})\s*,\s*([-+]?[0-9]{1,30})\s*[)\]]?"


@dataclass(frozen=True, init=False, repr=False)
class Piece:
    """A piece. Pieces with the same moves are equal.

    Args:
        name: A name such as `"knight"`, a leap as `"2,3"` or `(2, 3)`, a list of single steps as
            `"steps(1,0 0,1)"`, or several of these joined by `+`.

    >>> Piece("Knight") == Piece("2,1"), Piece("wazir+ferz") == Piece("king")
    (True, True)
    """

    leaps: frozenset[tuple[int, int]]
    """Each (p, q) has p <= q and stands for all its rotations and reflections. Never (0, 0)."""
    slides: frozenset[tuple[int, int]]
    """(0, 1) if it slides along rows and columns, (1, 1) if along diagonals."""
    steps: frozenset[tuple[int, int]]
    """Each (down, right) stands for itself alone. Never (0, 0)."""
    specials: frozenset[str]
    """Those of SPECIALS that it includes."""
    parts: tuple[str, ...] = field(compare=False)

    def __init__(self, name: "str | tuple[int, int] | Piece") -> None:
        if isinstance(name, tuple | list) and len(name) == 2:
            name = ",".join(str(whole(side, "a leap", 0, MAX_LEAP)) for side in name)
        if not isinstance(name, str | Piece):
            raise InputError(f"a piece is a name or a leap such as '2,3', not {quote(name)}")
        # A + that opens a step's number is its sign.
        text = re.sub(
            r"steps\s*\(.*?\)(?=\s*(?:\+|$))", _unsigned, str(name).lower().replace("−", "-")
        )
        typed = text.split("+", MAX_PIECE_PARTS)
        if len(typed) > MAX_PIECE_PARTS:
            raise InputError(f"a union may join at most {MAX_PIECE_PARTS} pieces")
        leaps: set[tuple[int, int]] = set()
        slides: set[tuple[int, int]] = set()
        steps: set[tuple[int, int]] = set()
        parts = []
        for part in map(str.strip, typed):
            if part in NAMES:
                leaps.update(LEAPERS.get(part, ()))
                slides.update(SLIDERS.get(part, ()))
            elif match := re.fullmatch(_STEP, part):
                p, q = (whole(int(side), "a leap", 0, MAX_LEAP) for side in match.groups())
                leaps.add((min(p, q), max(p, q)))
                part = f"{p},{q}"
            elif re.match(r"steps\b", part):
                steps.update(listed := _steps(part))
                part = steps_text(listed)
            else:
                raise unknown("piece", part, [*NAMES, "P,Q", "steps(DOWN,RIGHT ...)"])
            parts.append(part)
        vars(self).update(
            leaps=frozenset(leaps - {(0, 0)}),
            slides=frozenset(slides),
            steps=frozenset(steps - {(0, 0)}),
            specials=frozenset(parts).intersection(SPECIALS),
            parts=tuple(parts),
        )

    def __str__(self) -> str:
        return "+".join(self.parts)

    def __repr__(self) -> str:
        return f"Piece({str(self)!r})"

    @property
    def leap(self) -> tuple[int, int] | None:
        """P and Q in the order given, for a piece that was given as one `P,Q`."""
        if len(self.parts) > 1 or not self.parts[0][0].isdigit():
            return None
        p, q = self.parts[0].split(",")
        return int(p), int(q)

    @property
    def features(self) -> set[str]:
        found = set(self.specials)
        if any(part.startswith("steps") for part in self.parts):
            found.add("steps")
        return found

    @property
    def costs_root_two(self) -> bool:
        """Whether some of its moves cost √2 times as much as the others."""
        return any(SPECIALS[name].costs_root_two for name in self.specials)

    @property
    def part_that_needs_edges(self) -> str | None:
        """A part of it whose moves have no meaning on the endless board."""
        return next((name for name in self.specials if SPECIALS[name].needs_edges), None)

    def with_steps(self, steps: Iterable[tuple[int, int]]) -> "Piece":
        """Return the piece with these single steps in place of its own."""
        others = [part for part in self.parts if not part.startswith("steps")]
        return Piece("+".join([*others, steps_text(steps)]))


def steps_text(steps: Iterable[tuple[int, int]]) -> str:
    return f"steps({' '.join(f'{down},{right}' for down, right in steps)})"


def _unsigned(match: re.Match[str]) -> str:
    return match[0].replace("+", "")


def _steps(part: str) -> list[tuple[int, int]]:
    inside = re.fullmatch(r"steps\s*\((.*)\)", part, re.DOTALL)
    listed = inside[1] if inside else ""
    found = re.findall(_STEP, listed)
    # Without brackets or spaces, 1,0,0,1 could be paired wrongly by a slip that nobody would see.
    if not found or re.sub(_STEP, "", listed).strip(" \t,;") or re.search(r"\d,-?\d+,-?\d", listed):
        raise InputError(f"{quote(part)} is no list of steps; write them as steps(1,0 0,1 -1,2)")
    if len(found) > MAX_STEPS:
        raise InputError(f"a piece may list at most {MAX_STEPS} steps")
    sides = [whole(int(side), "a step", -MAX_LEAP, MAX_LEAP) for step in found for side in step]
    return list(dict.fromkeys(zip(sides[::2], sides[1::2], strict=True)))
