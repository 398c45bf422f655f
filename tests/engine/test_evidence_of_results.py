"""A result keeps the evidence that it has earned: no more, and no less."""

import pytest
from scripted_backends import PATH, STRAIGHT, run_here, said, scripted

from crossleap import Answer, solve
from crossleap.engine import Settings, proving
from crossleap.engine.results import closest
from crossleap.plugin import registry


def test_a_result_holds_only_what_was_asked_for():
    labels = {"kind": "distances", "labels": [[0, 1, 2]]}
    result = run_here(
        PATH, scripted("a", Answer("found", STRAIGHT, certificate=labels)), certificates=False
    )
    assert (result.evidence, result.certificate) == ("proof", None)
    result = run_here(PATH, scripted("a", Answer("found", STRAIGHT, count=7)))
    assert (result.count, result.reason) == (None, None)


def test_a_backend_that_declines_is_not_run():
    backend = scripted("a", Answer("found", STRAIGHT))
    backend.declines = lambda _: "it is too small"
    result = run_here(PATH, backend)
    assert (result.status, result.reason) == ("unsupported", "it is too small")


def test_a_path_of_no_moves_is_the_closest():
    stays, leaves = said("a", 0, "witness"), said("b", 1, "witness")
    assert closest(PATH, [stays, leaves]) is closest(PATH, [leaves, stays]) is stays


def test_the_proof_of_a_path_is_no_proof_of_none():
    results = [solve(PATH), said("b", status="none")]
    path, none = proving.proved(PATH, results, Settings(prove=True))
    assert (path.evidence, none.evidence) == ("proof", "rejected")


def test_a_backend_that_gave_up_is_left_alone_by_the_proof():
    results = [said("a", 2), said("b", status="unknown", reason="it gave up")]
    assert proving.proved(PATH, results, Settings())[1] is results[1]


def test_an_objection_does_not_touch_a_search_that_claimed_nothing():
    objection = proving.Proof(objection="the search for a proof found a tour")
    unfinished = said("a", 4, "witness", "unknown", cost=20)
    assert proving._held(unfinished, objection) is unfinished


def prover_that_says(monkeypatch, reply):
    """Make a scripted backend the only prover. Return the list of the runs that it is given."""
    prover, runs = scripted("prover", None), []
    prover.certify = lambda _, run: runs.append(run) or reply
    monkeypatch.setattr(registry, "everyone", lambda: [prover])
    monkeypatch.setattr(registry, "certifies", lambda *_: True)
    return runs


def test_a_prover_with_an_illegal_route_refutes_nobody(monkeypatch):
    prover_that_says(monkeypatch, Answer("found", [(1, 1), (1, 3)]))
    (result,) = proving.proved(PATH, [said("a", 2, "witness")], Settings())
    assert (result.evidence, result.reason) == ("witness", "no proof: none was found")


@pytest.mark.parametrize(("prove", "seconds"), [(True, 60), (None, proving.CHEAP_SECONDS)])
def test_only_a_proof_that_was_asked_for_gets_all_the_time(monkeypatch, prove, seconds):
    runs = prover_that_says(monkeypatch, Answer("unknown"))
    proving.proved(PATH, [said("a", 2, "witness")], Settings(60, prove=prove))
    assert [run.seconds for run in runs] == [seconds]
