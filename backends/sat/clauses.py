"""Build formulas, and put them to a solver."""

import random
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import combinations

from pysat.card import CardEnc, EncType
from pysat.solvers import Solver

from crossleap.model import Node
from crossleap.plugin.backend import Run

Clause = Sequence[int]
CARDINAL = ("minicard", "gluecard3", "gluecard4")
"""These take "at most k" as it is."""


class Clauses:
    """A formula that is being built."""

    def __init__(self, variables: int = 0) -> None:
        self.variables = variables
        self.clauses: list[Clause] = []

    def new(self, count: int) -> range:
        self.variables += count
        return range(self.variables - count + 1, self.variables + 1)

    def exactly(self, bound: int, literals: Sequence[int]) -> None:
        """Few literals get the direct encoding, and more a sequential counter."""
        if len(literals) < bound:
            self.clauses.append([])
        elif len(literals) <= 8:
            self.clauses += combinations(literals, len(literals) - bound + 1)
            self.clauses += combinations([-x for x in literals], bound + 1)
        else:
            counter = CardEnc.equals(
                list(literals), bound, self.variables, encoding=EncType.seqcounter
            )
            self.variables = max(self.variables, counter.nv)
            self.clauses += counter.clauses


class Session:
    """An incremental solver that books its size and statistics on a run."""

    def __init__(self, name: str, run: Run, with_proof: bool = False) -> None:
        self.solver = Solver(name=name, with_proof=with_proof)
        self.run, self.cardinal = run, name in CARDINAL
        self.clauses = self.variables = 0
        self._contradicted = False

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(NotImplementedError):
            self.run.add_stats(**self.solver.accum_stats())
        self._book_size()
        self.solver.delete()

    def _book_size(self) -> None:
        sizes = {"variables": self.variables, "clauses": self.clauses}
        self.run.size.update({k: max(size, self.run.size.get(k, 0)) for k, size in sizes.items()})

    def add(self, clauses: Iterable[Clause]) -> None:
        add_clause = self.solver.solver.add_clause
        for clause in clauses:
            self.clauses += 1
            if clause:
                add_clause(clause)
            else:  # not every solver takes an empty clause
                self._contradicted = True

    def load(self, formula: Clauses) -> None:
        """Add a formula. python-sat's solvers have no common seed, so a seed orders the clauses."""
        self.variables = formula.variables
        self.run.size.update(variables=formula.variables, clauses=len(formula.clauses))
        if self.run.seed:
            random.Random(self.run.seed).shuffle(formula.clauses)
        self.add(formula.clauses)

    def exactly(self, bound: int, literals: Sequence[int]) -> None:
        """As two native constraints, on a `cardinal` solver."""
        self.clauses += 2
        if len(literals) < bound:
            self._contradicted = True
        else:
            self.solver.solver.add_atmost(literals, bound)
            self.solver.solver.add_atmost([-x for x in literals], len(literals) - bound)

    def model(self, *assumptions: int) -> set[int] | None:
        """The true variables of a model, or None if there is none."""
        literals = self.literals(assumptions)
        return None if literals is None else {x for x in literals if x > 0}

    def literals(self, assumptions: Sequence[int]) -> list[int] | None:
        if self._contradicted:
            return None
        if not self.clauses and not assumptions:  # Maplesat crashes on an empty formula
            return []
        self.run.add_stats(solves=1)
        self._book_size()
        status = self.solver.solve(assumptions=list(assumptions))
        if status is None:
            raise RuntimeError("the SAT solver ended with no status")
        return self.solver.get_model() if status else None


def label(node: Node) -> str:
    """A node as the comments of an exported formula name it."""
    return ",".join(map(ascii, node)) if isinstance(node, tuple) else ascii(node)
