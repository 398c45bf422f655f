"""Routes and bounds at the edges of what the checker accepts."""

from dataclasses import replace

import pytest
from scripted_backends import STRAIGHT, TOWNS, run_here, scripted

from crossleap import Answer, Board, Graph, Reach, ShortestPath, SimplePath, Tour
from crossleap.checker import RejectionError, check, check_route
from crossleap.limits import MAX_LISTED_MOVES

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


def test_potentials_are_measured_from_the_highest_start():
    """From the lowest, these would prove the way from 1, though 2 is nearer."""
    problem = ShortestPath(Graph(3, [(1, 2, 1), (2, 3, 1)]), starts=[1, 2], goals=[3])
    forged = {"kind": "potentials", "nodes": [1, 2], "labels": [0, 1], "rest": 2}
    claim = Answer("found", [1, 2, 3], certificate=forged)
    assert check(problem, claim, stamped=False).evidence == "rejected"
    assert check(problem, replace(claim, path=[2, 3]), stamped=False).evidence == "proof"
