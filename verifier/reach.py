"""Certificates that no route arrives, or none in exactly k moves."""

import re
from itertools import pairwise

from .errors import Json, listed, require
from .ground import Node
from .labels import read_distances
from .problem import Problem
from .shown import NO_ROUTE, Shown
from .units import Units


def _after_one_move(problem: Problem, nodes: set[Node]) -> set[Node]:
    return {head for tail in nodes for head in problem.moves(tail)}


def closed_set(problem: Problem, certificate: Json, units: Units) -> Shown:
    """No move leaves a set that has the starts and no goal."""
    inside = set(problem.keyed_nodes(certificate.get("squares")))
    require(inside.issuperset(problem.starts), "its set lacks a start")
    require(inside.isdisjoint(problem.ends), "its set holds a goal")
    require(_after_one_move(problem, inside) <= inside, "a move leaves its set")
    return NO_ROUTE


def parity(problem: Problem, certificate: Json, units: Units) -> Shown:
    """Each node has the fewest even and the fewest odd number of moves that come to it."""
    k = problem.k
    require(problem.exact_moves is not None, "parity labels are for exact reach")
    tables = [read_distances(problem, certificate.get(key), units) for key in ("even", "odd")]
    require(all(tables[0][start] == 0 for start in problem.starts), "a start's label is not 0")
    for tail, head, _ in problem.arcs():
        for before, after in (tables, reversed(tables)):
            require(after[head] <= before[tail] + 1, f"a move improves a label of {head!r}")
        if k > 0 and head in problem.ends:
            require(tables[(k - 1) % 2][tail] > k - 1, "its labels allow a last move to a goal")
    require(k > 0 or set(problem.starts).isdisjoint(problem.ends), "a start is a goal")
    return NO_ROUTE


def layers(problem: Problem, certificate: Json, units: Units) -> Shown:
    """Set i has all that i moves reach. After the last set comes the one numbered `repeat`."""
    k, repeat = problem.k, certificate.get("repeat")
    require(problem.exact_moves is not None, "layers are for exact reach")
    sets = [_read_set(problem, text) for text in listed(certificate.get("sets"), "its sets")]
    if repeat is None:
        require(k < len(sets), "its sets end before k")
        last = sets[k]
    else:
        require(type(repeat) is int and 0 <= repeat < len(sets), "it repeats no set of its own")
        last = sets[k if k < repeat else repeat + (k - repeat) % (len(sets) - repeat)]
        sets.append(sets[repeat])
    require(sets[0].issuperset(problem.starts), "its first set lacks a start")
    for before, after in pairwise(sets):
        require(_after_one_move(problem, before) <= after, "a move from a set misses the next")
    require(last.isdisjoint(problem.ends), "its set for move k holds a goal")
    return NO_ROUTE


def _read_set(problem: Problem, text: Json) -> set[Node]:
    """A set is a hexadecimal number, whose lowest bit stands for the first place."""
    require(isinstance(text, str) and re.fullmatch("[0-9a-f]+", text), "a set is not hexadecimal")
    bits, places = f"{int(text, 16):b}"[::-1], problem.ground.places
    require(len(bits) <= len(places), "a set holds what is no node")
    members = {place for place, bit in zip(places, bits, strict=False) if bit == "1"}
    return members - problem.ground.walls
