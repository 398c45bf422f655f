"""A small test with its right route, in text."""

from itertools import chain
from typing import Any

from crossleap.model import Board
from crossleap.tasks.instance import Instance
from crossleap.tasks.promises import given_ends, is_region, is_wall
from crossleap.tasks.spec import ENDS, Spec
from crossleap.tasks.task import Truth

LARGEST_DRAWN = 30


def picture_of(spec: Spec, test: Instance, truth: Truth) -> str | None:
    if truth.states:
        is_tall = any("\n" in state for state in truth.states)
        return ("\n\n" if is_tall else " -> ").join(truth.states)
    if spec.graph:
        return " ".join(map(str, truth.route)) if truth.route and not spec.prints_route else None
    if len(test.shape) != 2 or max(test.shape) > LARGEST_DRAWN:
        return None
    if truth.table is not None or "board" in spec.claims:
        return None
    from crossleap.formats.text_boards import draw

    labels = _labels(spec, test) | {place: str(step) for step, place in enumerate(truth.route)}
    mask = spec.alphabet.mask(test.cells) if test.cells else bytes(test.size)
    return draw(Board.from_mask(test.shape[0], test.shape[1], mask), labels)


def _labels(spec: Spec, test: Instance) -> dict[Any, str]:
    """A mark is drawn as itself. A whole line of goals is not marked."""
    alphabet, labels = spec.alphabet, dict[Any, str]()
    for end, letter in (("goal", "G"), ("start", "S")):
        ends = [] if is_region(spec, end) else given_ends(spec, test, end)
        labels |= {place: letter for place in ends if not is_wall(spec, test, place)}
    own = [code for mark in alphabet.marks if mark.role not in ENDS for code in mark.codes]
    for code in (*own, *chain.from_iterable(alphabet.sets)):
        labels |= dict.fromkeys(test.where(code), str(alphabet.value(code)))
    return labels
