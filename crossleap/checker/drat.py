"""Check a clausal proof that a formula has no model.

dratify replays the proof. Only steps that follow by unit propagation are accepted, as dratify
0.1.10 is unsound on RAT steps after deletions. The tests compare it with a second checker, drup.
"""

from collections.abc import Iterable, Sequence

from crossleap.checker.rejection import RejectionError, require


def check_refutation(variables: int, clauses: Iterable[Sequence[int]], proof: str) -> int:
    """The number of steps, if each follows by unit propagation and they reach a contradiction.

    Such a step is implied by the formula, whatever was deleted. A RAT step is not: it is sound
    only if deletions are undone in full, which dratify does not do, so none is accepted.
    """
    import dratify

    formula = dratify.CNF(variables)
    for clause in clauses:
        formula.add_dimacs(clause)
    try:
        outcome = dratify.check_proof(formula, proof, check_rat=False, engine="python")
    except ValueError as error:
        raise RejectionError(f"its DRAT proof cannot be read: {error}") from None
    require(outcome.ok, f"its DRAT proof fails: {outcome.reason}")
    return outcome.steps
