"""Check a DRAT proof that a formula has no model, by unit propagation alone.

A step is a clause. It follows if making all its literals false leads to a conflict. Steps that need
the RAT rule are refused. A literal is a variable's number, or minus that for its negation.
"""

import re
from collections import defaultdict

from .errors import Json, require

Clause = list[int]


def check_refutation(clauses: list[Clause], proof: Json) -> None:
    require(isinstance(proof, str), "its proof is no text")
    formula = _Propagator()
    for clause in clauses:
        formula.add(clause)
    for line in proof.splitlines():
        if line.startswith("c") or not line.strip():
            continue
        require(re.fullmatch(r"\s*(d\s+)?(-?[1-9]\d*\s+)*0\s*", line), f"{line!r} is no step")
        clause = [int(word) for word in line.replace("d", "").split()[:-1]]
        if "d" in line:
            formula.delete(clause)
        else:
            require(formula.implies(clause), f"the step {line!r} does not follow")
            formula.add(clause)
    require(formula.is_refuted, "its proof ends before a contradiction")


class _Propagator:
    """Clauses, with the literals that they force. Each clause watches its first two literals."""

    def __init__(self) -> None:
        self.is_refuted = False
        self._true: set[int] = set()
        self._watchers: dict[int, list[Clause]] = defaultdict(list)
        self._copies: dict[frozenset[int], list[Clause]] = defaultdict(list)

    def add(self, literals: Clause) -> None:
        if not self._true.isdisjoint(literals):
            return
        clause = [literal for literal in set(literals) if -literal not in self._true]
        if len(clause) >= 2:
            self._copies[frozenset(literals)].append(clause)
            self._watchers[clause[0]].append(clause)
            self._watchers[clause[1]].append(clause)
        elif not clause or self._meets_a_conflict(clause):
            self.is_refuted = True

    def delete(self, literals: Clause) -> None:
        """What the clause has forced stays true, as it still follows from the formula."""
        if copies := self._copies[frozenset(literals)]:
            copies.pop().clear()

    def implies(self, clause: Clause) -> bool:
        is_always_true = any(-literal in clause for literal in clause)
        if self.is_refuted or is_always_true or not self._true.isdisjoint(clause):
            return True
        trail = [-literal for literal in set(clause) if -literal not in self._true]
        follows = self._meets_a_conflict(trail)
        self._true.difference_update(trail)
        return follows

    def _meets_a_conflict(self, trail: list[int]) -> bool:
        """Make these literals true, and all that they force, which are added to the list."""
        true = self._true
        true.update(trail)
        for literal in trail:
            watching = self._watchers.pop(-literal, [])
            for place, clause in enumerate(watching):
                if not clause or self._watches_another(clause, -literal):
                    continue
                self._watchers[-literal].append(clause)
                if -clause[0] in true:
                    self._watchers[-literal] += watching[place + 1 :]
                    return True
                if clause[0] not in true:
                    true.add(clause[0])
                    trail.append(clause[0])
        return False

    def _watches_another(self, clause: Clause, false_literal: int) -> bool:
        """Move the watch to a literal that is not false. If there is none, the first must hold."""
        if clause[0] == false_literal:
            clause[0], clause[1] = clause[1], clause[0]
        for place in range(2, len(clause)):
            if -clause[place] not in self._true:
                clause[1], clause[place] = clause[place], clause[1]
                self._watchers[clause[1]].append(clause)
                return True
        return False
