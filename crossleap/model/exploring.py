"""From first states and a function that gives moves, to all states and the edges between them."""

from array import array
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from crossleap.errors import InputError, TooManyStatesError, quote
from crossleap.model.ground import Node

Explored = tuple[list[Node], "array[int]", "array[int]", list[Any] | None]
"""The states; for each move the indexes of its two states; and its cost, unless all cost 1."""
MOST_MOVES, MOVES_A_STATE = 50_000_000, 10
"""So that a function which gives moves for ever is stopped."""


def explore_states(
    starts: Iterable[Node],
    moves: Callable[[Any], Any],
    limit: int,
    is_enough: Callable[[Node], bool] | None = None,
) -> Explored:
    """Return the states in the order of a breadth-first search, and their moves.

    If every move so far has cost 1, the search ends at the first state that `is_enough`: no state
    after it is nearer.
    """
    states = list(starts)
    numbers = {state: number for number, state in enumerate(states)}
    tails, heads = array("i"), array("i")
    costs: list[Any] | None = None
    most_moves = max(MOST_MOVES, MOVES_A_STATE * limit)
    for number, state in enumerate(states):
        if is_enough and is_enough(state) and costs is None:
            break
        following = moves(state)
        if following is None:
            raise InputError(f"moves({quote(state)}) gave None; give a list of states")
        if costs is None and isinstance(following, Mapping):
            costs = [1] * len(heads)
        for target in following:
            try:
                head = numbers.setdefault(target, len(states))
            except TypeError:
                raise InputError(f"{quote(target)} cannot be a state; use tuples") from None
            if head == len(states):
                if head >= limit:
                    raise TooManyStatesError(
                        f"the moves lead to over {limit:,} states; raise the limit"
                    )
                states.append(target)
            if len(tails) >= most_moves:
                raise TooManyStatesError(f"the states have over {most_moves:,} moves; do they end?")
            tails.append(number)
            heads.append(head)
        if costs is not None:
            is_priced = isinstance(following, Mapping)
            costs += following.values() if is_priced else [1] * (len(heads) - len(costs))
    if None in numbers:
        raise InputError("None cannot be a state")
    return states, tails, heads, costs
