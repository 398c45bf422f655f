"""Reasoning about a tour's windows and order that backends share. It loses no tour."""

from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

import numpy as np

from crossleap.arrays import Flags, Integers
from crossleap.space.limited import Timetable

MOST_ROUNDS = 8
LARGEST_SUM = 2**58
"""Of a timetable that this module can take."""
_NEVER = 2 * LARGEST_SUM


def quickest_times(table: Timetable) -> Integers:
    """Return the least time from each node to each, by way of any others."""
    quickest = _direct_times(table)
    np.fill_diagonal(quickest, 0)
    for via in range(table.finish):
        np.minimum(quickest, quickest[:, via, None] + quickest[via], out=quickest)
    return quickest


def _direct_times(table: Timetable) -> Integers:
    times = np.full((table.finish + 1,) * 2, _NEVER)
    tails, heads, spent = np.array([(*x[:2], x.uses[0]) for x in table.moves], int).reshape(-1, 3).T
    np.minimum.at(times, (tails, heads), spent)
    return times


def tightened(table: Timetable) -> Timetable:
    """Return it with narrower windows, the order that they imply, and only the moves that fit."""
    for _ in range(MOST_ROUNDS):
        tighter = _once(table)
        if tighter == table or not tighter.moves:
            return tighter
        table = tighter
    return table


def _once(table: Timetable) -> Timetable:
    earliest, latest = np.array(table.earliest), np.array(table.latest)
    direct, quickest = _direct_times(table), quickest_times(table)
    before = _order(table, earliest[:, None] + quickest > latest)
    usable = _usable(before, earliest, latest, direct, quickest)
    arrivals = np.where(usable, earliest[:, None] + direct, _NEVER).min(axis=0)
    arrivals[table.start] = earliest[table.start]
    after_earlier = np.where(before, earliest[:, None] + quickest, 0).max(axis=0)
    departures = np.where(usable, latest - direct, -1).max(axis=1)
    departures[table.finish] = latest[table.finish]
    before_later = np.where(before, latest - quickest, _NEVER).min(axis=1)
    earliest = np.maximum.reduce([earliest, arrivals, after_earlier])
    latest = np.minimum.reduce([latest, departures, before_later])
    if (earliest > latest).any() or before.diagonal().any():
        return replace(table, moves=[])
    is_usable, opens, closes = usable.tolist(), earliest.tolist(), latest.tolist()
    moves = [
        move
        for move in table.moves
        if is_usable[move.tail][move.head] and opens[move.tail] + move.uses[0] <= closes[move.head]
    ]
    pairs = np.argwhere(before[: table.finish, : table.finish]).tolist()
    return Timetable(table.start, table.finish, moves, opens, closes, {(a, b) for a, b in pairs})


def _order(table: Timetable, is_too_late: Flags) -> Flags:
    """Return which nodes come before which. `is_too_late` says which cannot lead to which."""
    before = is_too_late.T.copy()
    before[table.start] = before[:, table.finish] = True
    before[table.start, table.start] = before[table.finish, table.finish] = False
    for first, second in table.before:
        before[first, second] = True
    for via in range(table.finish):
        before |= before[:, via, None] & before[via]
    return before


def _usable(
    before: Flags, earliest: Integers, latest: Integers, direct: Integers, quickest: Integers
) -> Flags:
    """A move is usable if each other node can come before it or after it."""
    arrival = np.maximum(earliest[:, None] + direct, earliest)
    usable: Flags = (arrival <= latest) & ~before.T
    for other in range(len(before)):
        at_tail = np.maximum(earliest[other] + quickest[other], earliest)
        fits_before = (at_tail[:, None] + direct <= latest) & (at_tail <= latest)[:, None]
        fits_before &= ~before[:, other, None] & ~before[:, other]
        fits_after = arrival + quickest[:, other] <= latest[other]
        fits_after &= ~before[other, :, None] & ~before[other]
        fits = fits_before | fits_after
        fits[other] = fits[:, other] = True
        usable &= fits
    return usable


def direct_order(before: set[tuple[int, int]]) -> list[tuple[int, int]]:
    """Return the pairs that do not follow from two others."""
    later: dict[int, set[int]] = {}
    earlier: dict[int, set[int]] = {}
    for first, second in before:
        later.setdefault(first, set()).add(second)
        earlier.setdefault(second, set()).add(first)
    try:
        TopologicalSorter(earlier).prepare()
    except CycleError:  # there each pair may follow from others that are dropped too
        return sorted(before)
    return sorted((a, b) for a, b in before if later[a].isdisjoint(earlier[b]))


def prices(table: Timetable) -> tuple[list[int], list[int]]:
    """Return a price for leaving each node and one for entering it, which no move's cost is below.

    Their sum is the cost of the cheapest assignment, and so a bound on any tour.
    """
    from scipy.optimize import linear_sum_assignment

    tails = list(range(table.finish))
    heads = [table.finish if node == table.start else node for node in tails]
    dearest = max((move.ticks for move in table.moves), default=0)
    cheapest = [[(table.finish + 1) * (dearest + 1)] * table.finish for _ in tails]
    for move in table.moves:
        row, column = cheapest[move.tail], table.start if move.head == table.finish else move.head
        row[column] = min(row[column], move.ticks)
    costs = np.array(cheapest, np.int64 if dearest * len(tails) ** 2 < LARGEST_SUM else object)
    _, chosen = linear_sum_assignment((costs / (dearest + 1)).astype(float))
    entering = costs.min(axis=0)
    for _ in tails:
        leaving = costs[tails, chosen] - entering[chosen]
        lowered = np.minimum(entering, (costs - leaving[:, None]).min(axis=0))
        if (lowered == entering).all():
            break
        entering = lowered
    # Floats chose the assignment, so the prices are made safe in whole numbers.
    leaving = (costs - entering).min(axis=1)
    into = dict(zip(heads, entering.tolist(), strict=True))
    return [*leaving.tolist(), 0], [into.get(node, 0) for node in range(table.finish + 1)]
