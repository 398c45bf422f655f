"""Variables that are named after their moves, in words that every file format takes."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

import cpmpy as cp

from crossleap.model import Problem

LONGEST_WORD = 40


def words_of(problem: Problem) -> dict[int, str]:
    """Return a word for each node's index: its name if all are plain, or else its place from 1."""
    ground = problem.board
    names = {ground.index(node): node for node in ground.free_squares()}
    if not problem.graph:
        return {index: "r{}c{}".format(*square) for index, square in names.items()}
    words = {index: re.sub("[^A-Za-z0-9]", "", str(node)) for index, node in names.items()}
    are_plain = all(0 < len(word) <= LONGEST_WORD for word in words.values())
    if are_plain and len(set(words.values())) == len(words):
        return words
    return {index: f"n{index + 1}" for index in names}


def booleans(names: Iterable[str]) -> list[Any]:
    """Return a variable for each name. One that recurs, as for a repeated edge, gets a number."""
    seen, variables = Counter[str](), []
    for name in names:
        seen[name] += 1
        variables.append(cp.boolvar(name=name if seen[name] == 1 else f"{name}_again{seen[name]}"))
    return variables


def total(terms: Iterable[Any]) -> Any:
    listed = list(terms)
    return cp.sum(listed) if listed else 0
