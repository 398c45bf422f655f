"""The checker of DRAT proofs."""

from itertools import product
from random import Random

import drup

from crossleap import Board, Tour, verify
from crossleap.checker import RejectionError, stamp
from crossleap.checker.drat import check_refutation


def accepts(clauses, steps):
    proof = "".join(
        f"{'d ' * deleted}{' '.join(map(str, clause))} 0\n" for deleted, clause in steps
    )
    try:
        check_refutation(5, clauses, proof)
    except RejectionError:
        return False
    return True


def test_the_proof_checker_against_a_second_one():
    rng, accepted = Random(1), 0

    def clause(most, variables):
        return [
            v * rng.choice((1, -1))
            for v in rng.sample(range(1, variables + 1), rng.randint(1, most))
        ]

    for _ in range(6000):
        clauses = [clause(3, 4) + clause(1, 4) for _ in range(rng.randint(3, 20))]
        clauses = [list(set(c)) for c in clauses if not any(-x in c for x in c)]
        steps, known = [], list(clauses)
        for _ in range(rng.randint(0, 6) if clauses else 0):
            deleted = rng.random() < 0.35
            steps.append((deleted, rng.choice(known[-3:] + known) if deleted else clause(2, 6)))
            known.append(steps[-1][1])
        if clauses and accepts(clauses, [*steps, (False, [])]):
            accepted += 1
            models = product(*((v, -v) for v in range(1, 5)))
            assert not any(all(set(c) & set(model) for c in clauses) for model in models)
            added = [c for deleted, c in steps if not deleted]
            assert drup.check_proof(clauses, [*added, []]).outcome == drup.Outcome.VALID
    assert accepted > 300


def test_a_step_that_leans_on_a_deleted_clause_is_rejected():
    problem = Tour(Board(8, 8), "knight", closed=True)
    proof = "169 0\n170 -169 0\nd 170 -169 0\n-170 0\n0\n"
    forged = stamp(problem, {"kind": "drat", "cuts": [], "proof": proof})
    assert verify(problem, {"status": "none", "certificate": forged}).evidence == "rejected"
