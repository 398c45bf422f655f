"""A result keeps the evidence that it has earned: no more, and no less."""

import pytest
from test_engine import PATH, STRAIGHT, TOWNS, run_here, said, scripted

from crossleap import Answer, Board, Graph, Reach, ShortestPath, SimplePath, Tour, solve
from crossleap.checker import RejectionError, check, check_route
from crossleap.engine import Settings, proving
from crossleap.engine.results import closest
from crossleap.limits import MAX_LISTED_MOVES
from crossleap.plugin import registry

SQUARE_OF_TOWNS = [1, 2, 3, 4]
AT_LEAST_FOUR = {"kind": "branching", "scale": 1, "tree": [{"prices": [0] * 4}]}


@pytest.mark.parametrize("piece", ["wazir+0,0", "steps(0,0 0,1)"])
@pytest.mark.parametrize("board", ["endless", Board(1, 3)])
def test_a_leap_of_nothing_is_no_move(board, piece):
    with pytest.raises(RejectionError, match="stays on its square"):
        check_route(Reach(board, piece, (1, 1), [(1, 2)], 2), ((1, 1), (1, 1), (1, 2)))


@pytest.mark.parametrize("goal", [(2**53 + 1, 0), (0, 2**53 + 1)])
def test_a_slide_too_long_for_a_float_is_exact(goal):
    assert check_route(ShortestPath("endless", "rook", (0, 0), [goal]), ((0, 0), goal)).moves == 1


LINE = Graph(4, [(1, 2), (2, 3), (3, 4)])


@pytest.mark.parametrize(
    ("problem", "route", "words"),
    [
        (Tour(LINE, closed=True), (1, 2, 3, 4), "from 4 to 1"),
        (Tour(LINE), (1, 2, 3, 1), "from 3 to 1"),  # the illegal move comes before the repeat
        (ShortestPath(LINE, starts=[1, 2], goals=[4]), (3, 4), "starts on 3, not on a start"),
    ],
)
def test_a_rejection_names_the_first_fault(problem, route, words):
    with pytest.raises(RejectionError, match=words):
        check_route(problem, route)


@pytest.mark.parametrize(("more", "is_listed"), [(0, True), (1, False)])
def test_leaps_are_listed_as_a_path_only_while_it_is_short(more, is_listed):
    moves = MAX_LISTED_MOVES + more
    far = ShortestPath("endless", "wazir", (0, 0), [(0, moves)])
    checked = check(far, Answer("found", leaps=[(0, 1, moves)]))
    assert (checked.evidence, checked.route is not None) == ("witness", is_listed)


def test_a_longest_path_may_not_beat_its_own_bound():
    longest = SimplePath(Board(1, 4), "wazir", longest=True)
    assert "beats its bound" in check(longest, Answer("unknown", STRAIGHT, bound=1)).reason


@pytest.mark.parametrize(("bound", "is_backed"), [(3, True), (4, True), (5, False)])
def test_a_certificate_backs_every_bound_up_to_its_own(bound, is_backed):
    reply = Answer("unknown", SQUARE_OF_TOWNS, bound=bound, certificate=AT_LEAST_FOUR)
    result = run_here(TOWNS, scripted("a", reply))
    kept = (bound, AT_LEAST_FOUR, "witness") if is_backed else (None, None, "rejected")
    assert (result.bound, result.certificate, result.evidence) == kept
    assert "bound" not in result.passed_over


def test_a_certificate_that_proves_nothing_of_the_answer_is_not_kept():
    result = run_here(
        TOWNS, scripted("a", Answer("found", SQUARE_OF_TOWNS, certificate=AT_LEAST_FOUR))
    )
    assert (result.evidence, result.certificate) == ("witness", None)


def test_a_bound_does_not_show_that_a_tour_has_that_cost():
    assert (
        run_here(TOWNS, scripted("a", Answer("found", cost=4, certificate=AT_LEAST_FOUR))).evidence
        == "unchecked"
    )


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
