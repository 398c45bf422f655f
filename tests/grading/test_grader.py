"""The grader of an answer, and the review that `--check` makes of it."""

import pytest

from crossleap import (
    Answer,
    Board,
    Graph,
    Reach,
    Result,
    ShortestPath,
    SimplePath,
    Tour,
    UndecidedError,
    WrongAnswerError,
    solve,
)
from crossleap.formats.notation import Notation
from crossleap.formats.notes import Notes
from crossleap.formats.routes.answers import parse_answers
from crossleap.harness.grading import Terms, grade_answer
from crossleap.harness.grading.review import review

ROADS = Graph(4, [(1, 2, 1), (2, 3, 1), (1, 3, 5)])
CHEAP = ShortestPath(ROADS, start=1, goals=[3])
APART = CHEAP.but(goals=[4])
WALK = ShortestPath(Board(2, 2), "wazir", (1, 1), [(1, 2)])
COUNTED = WALK.but(goals=[(2, 2)], count=True)
ROUND = [(1, 1), (2, 1), (2, 2), (1, 2)]
LONGEST = SimplePath(Board(2, 2), "wazir", start=(1, 1), end=(1, 2), longest=True)
TOUR = Tour(Board(2, 2), "wazir")
FAR = ShortestPath("endless", "wazir", (0, 0), [(0, 5)])
TOWNS = Tour(
    Graph(4, [(1, 2, 1), (2, 3, 9), (3, 4, 1), (4, 1, 9), (1, 3, 1), (2, 4, 1)]),
    closed=True,
    cheapest=True,
)


@pytest.mark.parametrize(
    ("problem", "answer", "verdict", "message"),
    [
        (CHEAP, Answer("found", [1, 2, 3], 2, cost=2), "ok", ""),
        (CHEAP, Answer("found", cost=2, moves=7), "ok", ""),
        (CHEAP, Answer("found", [1, 3]), "wrong-length", "it costs 5, and the least is 2"),
        (CHEAP, Answer("found", cost=1), "wrong-length", "it costs 1, and the least is 2"),
        (
            CHEAP,
            Answer("found", [1, 3], cost=2),
            "wrong-length",
            "it says 2, but its route costs 5",
        ),
        (CHEAP, Answer("found"), "malformed", "it says found, with neither a path nor a cost"),
        (CHEAP, Answer("none"), "false-no-path", "it finds no path, but there is one of 2 moves"),
        (CHEAP, Answer("found", [1, 2]), "wrong-route", "the path ends on 2, which is no goal"),
        (
            CHEAP,
            Answer("found", [1, 4, 3]),
            "illegal-move",
            "move 1, from 1 to 4, is illegal: no edge joins them",
        ),
        (
            CHEAP.but(board=ROADS.without_costs()),
            Answer("found", [1, 2, 3]),
            "wrong-length",
            "it takes 2 moves, and the fewest is 1",
        ),
        (APART, Answer("none"), "ok", ""),
        (APART, Answer("none", moves=3), "malformed", "it says none, with a path"),
        (
            APART,
            Answer("found", cost=3),
            "false-path",
            "it says that there is a path, and there is none",
        ),
        (WALK, Answer("found", ROUND), "wrong-length", "it takes 3 moves, and the fewest is 1"),
        (WALK, Answer("found", moves=2), "wrong-length", "it takes 2 moves, and the fewest is 1"),
        (
            WALK,
            Answer("found", ROUND, 4),
            "wrong-length",
            "it says 4 moves, but its route has 3; it counts squares, where moves are asked for",
        ),
        (WALK, Answer("found", ROUND, 2), "wrong-length", "it says 2 moves, but its route has 3"),
        (WALK, Answer("found", [7]), "malformed", "its path is not a list of squares"),
        (
            WALK,
            Answer("found", [(10**12, 1)]),
            "wrong-route",
            "the path starts on (1000000000000, 1), not on (1, 1)",
        ),
        (WALK, Answer("unknown"), "declined", "it says unknown"),
        (WALK, Answer("unsupported"), "declined", "it says unsupported"),
        (WALK, Answer("error"), "crash", "it says error"),
        (WALK, Answer("error", reason="oops"), "wrong-route", "oops"),
        (COUNTED, Answer("found", ROUND[:3], count=2), "ok", ""),
        (
            COUNTED,
            Answer("found", ROUND[:3], count=3),
            "wrong-count",
            "it counts 3, and there are 2",
        ),
        (COUNTED, Answer("found", ROUND[:3]), "malformed", "it lacks the count that was asked for"),
        (TOUR, Answer("found"), "wrong-route", "it says that there is a tour, and gives none"),
        (TOUR, Answer("none"), "false-no-path", "it finds no tour, but there is one of 3 moves"),
        (
            TOUR,
            Answer("found", ROUND[:3]),
            "wrong-route",
            "the tour visits 3 of the 4 free squares",
        ),
        (
            TOUR.but(end=(2, 2)),
            Answer("found", ROUND),
            "wrong-route",
            "the tour ends on (1, 2), not on (2, 2)",
        ),
        (
            TOUR.but(clues={2: (1, 2)}),
            Answer("found", ROUND),
            "wrong-route",
            "step 2 is on (2, 1), and its clue is on (1, 2)",
        ),
        (
            TOUR.but(clues={3: (2, 1)}),
            Answer("found", ROUND),
            "wrong-route",
            "(2, 1) is step 2, and its clue is 3",
        ),
        (
            TOWNS.but(fixed_edges=[(3, 2)]),
            Answer("found", [1, 2, 4, 3]),
            "wrong-route",
            "the tour does not use the fixed edge from 3 to 2",
        ),
        (LONGEST, Answer("found", ROUND), "ok", ""),
        (
            LONGEST,
            Answer("found", ROUND[::3]),
            "wrong-length",
            "it takes 1 move, and the most is 3",
        ),
        (
            LONGEST,
            Answer("found", ROUND[:2]),
            "wrong-route",
            "the path ends on (2, 1), not on (1, 2)",
        ),
        (
            LONGEST.but(max_moves=2),
            Answer("found", ROUND),
            "wrong-route",
            "the path has 3 moves, and may have 2",
        ),
        (LONGEST.but(end=None), Answer("found", ROUND[:1]), "wrong-route", "a path needs a move"),
        (
            LONGEST.but(closed=True),
            Answer("found", ROUND[::3]),
            "wrong-route",
            "a cycle needs three nodes",
        ),
        (
            LONGEST.but(closed=True, max_moves=3),
            Answer("found", ROUND),
            "wrong-route",
            "the cycle has 4 moves, and may have 3",
        ),
        (
            SimplePath(ROADS, longest=True),
            Answer("found", [1, 3]),
            "wrong-length",
            "it costs 5, and the most is 6",
        ),
        (
            FAR,
            Answer("found", leaps=[(0, 1, 6), (0, -1, 1)]),
            "wrong-length",
            "it takes 7 moves, and the fewest is 5",
        ),
    ],
)
def test_each_fault_gets_its_verdict(problem, answer, verdict, message):
    grade = grade_answer(
        problem,
        answer,
        lambda: solve(problem, "networkx" if problem.optimum == "longest" else None),
    )
    assert (grade.verdict, grade.message) == (verdict, message)
    assert grade.failed == (verdict not in ("ok", "declined"))


def test_the_terms():
    def graded(answer, terms):
        return grade_answer(WALK, answer, lambda: solve(WALK), terms).message

    assert graded(Answer("found", ROUND), Terms(must_be_best=False)) == ""
    assert graded(Answer("found", moves=3), Terms(must_be_best=False)) == ""
    assert (
        graded(Answer("found", ROUND, 2), Terms(counts_squares=True))
        == "it says 3 squares, but its route has 4; it counts moves, where squares are asked for"
    )
    assert (
        graded(Answer("found", ROUND, 4), Terms(counts_squares=True))
        == "it says 5 squares, but its route has 4"
    )
    assert (
        graded(Answer("found", ROUND[1:]), Terms("{0[0]}:{0[1]}".format))
        == "the path starts on 2:1, not on 1:1"
    )


@pytest.mark.parametrize("truth", [Result("bfs", "found", 1, cost=5), Result("bfs", "none")])
def test_a_route_that_beats_the_reference_is_the_references_fault(truth):
    with pytest.raises(
        WrongAnswerError, match=r"a legal path of 2 moves, but bfs says (cost 5|none)"
    ):
        grade_answer(CHEAP, Answer("found", [1, 2, 3]), lambda: truth)


def reviewed(problem, text, solver=solve, **notation):
    return review(
        problem, parse_answers(text, problem, Notation(problem.board, **notation), Notes()), solver
    )


KNIGHT = ShortestPath(Board(3, 4), "knight", (1, 1), [(2, 3)])
SIX = Reach(Board(1, 2), "wazir", (1, 1), [(1, 1)], 2)


@pytest.mark.parametrize(
    ("problem", "text", "verdict", "message", "step", "hint"),
    [
        (
            CHEAP,
            "1 2 3",
            "right",
            "a cheapest path, of 2 moves at a cost of 2 (proved)",
            None,
            None,
        ),
        (
            CHEAP,
            "1 3",
            "too-long",
            "a legal path of 1 move at a cost of 5, but the cheapest has cost 2, 2 moves",
            None,
            None,
        ),
        (CHEAP, "length: 3\n1 2 3", "right", "a cheapest path", None, None),
        (
            CHEAP,
            "length: 4\n1 2 3",
            "wrong",
            "it gives the length 4, and its path has 2 moves at a cost of 2",
            None,
            None,
        ),
        (CHEAP, "2 3", "wrong", "the path starts on 2", 0, "with the start, 1, put first"),
        (CHEAP, "none", "wrong", "it says that there is no path, and there is one", None, None),
        (APART, "Infeasible", "right", "there is no path (proved)", None, None),
        (
            KNIGHT,
            "1,1 3,2",
            "wrong",
            "the path ends on 3,2, which is no goal",
            1,
            "with rows and columns swapped (--xy)",
        ),
        (KNIGHT, "0,0 1,2", "wrong", "the path starts on 0,0", 0, "counted from 0 (--base 0)"),
        (
            KNIGHT,
            "0,0 2,1",
            "wrong",
            "the path starts on 0,0",
            0,
            "counted from 0 (--base 0), with rows and columns swapped (--xy)",
        ),
        (SIX, "1,1 1,2 1,1 1,2 1,1", "wrong", "the path has 4 moves, not exactly 2", 3, None),
        (SIX, "1,1 1,2 1,1", "right", "a path of 2 moves", None, None),
        (TOUR.but(closed=True), "1,1 1,2 1,1", "wrong", "the tour visits 1,1 twice", 2, None),
        (TOUR.but(closed=True), "1 2\n4 3", "right", "a closed tour of 4 moves", None, None),
        (TOUR, "1 2\n3 4", "wrong", "the step from 2 to 3, from 1,2 to 2,1, is illegal", 2, None),
        (
            Tour(Board(1, 3), "wazir", closed=True),
            "1 2 3",
            "wrong",
            "the step from 3 to 1, from",
            3,
            None,
        ),
        (
            Tour(Board(2, 3), "wazir"),
            "1 6\n2 5\n3 4",
            "wrong",
            "it has 3 rows of 2, and the board has 2 of 3",
            None,
            "with rows and columns swapped",
        ),
        (
            COUNTED,
            '{"status": "found", "path": [[1,1],[1,2],[2,2]], "count": 3}',
            "wrong",
            "it counts 3, and there are 2",
            None,
            None,
        ),
        (
            TOWNS,
            "1 2 3 4",
            "too-long",
            "has cost 4, 4 moves; yours is dearer by 16, or 400.00%",
            None,
            None,
        ),
        (
            LONGEST,
            "1,1 1,2",
            "too-short",
            "a legal path of 1 move, but the longest has 3 moves",
            None,
            None,
        ),
    ],
)
def test_a_review_names_the_true_fault(problem, text, verdict, message, step, hint):
    found = reviewed(
        problem, text, lambda asked: solve(asked, "networkx" if asked is LONGEST else None)
    )
    assert (found.verdict, found.step, found.hint) == (
        verdict,
        step,
        hint and f"it would be right {hint}",
    )
    assert message in found.message
    assert bool(found.better) == (verdict.startswith("too") or "there is one" in message)


def test_what_is_marked_and_what_is_only_unfinished():
    board = Tour(Board(2, 3), "wazir")
    assert reviewed(board, "1 2 3\n6 2 4").marked == {(1, 2): 2, (2, 2): 2}
    assert reviewed(board, "1,1 1,2").is_unfinished
    assert not reviewed(board, "1 2 .\n. . .").is_unfinished
    assert not reviewed(board.but(end=(1, 2)), "1,1 1,2").is_unfinished
    assert reviewed(SIX.but(k=4), "1,1 1,2 1,1").is_unfinished
    assert not reviewed(SIX.but(k=1), "1,1 1,2").is_unfinished
    assert reviewed(KNIGHT, "1,1 2,3", xy=True).hint.endswith("(leave out --xy)")
    assert reviewed(KNIGHT, "1,1 2,3", base=0).hint.endswith("from 1 (--base 1)")


def test_nothing_is_solved_that_the_verdict_does_not_need():
    def never(problem):
        raise AssertionError(problem)

    assert reviewed(TOUR.but(count=True), "1 2\n4 3", never).verdict == "right"
    assert reviewed(CHEAP, "1 4", never).verdict == "wrong"


def test_a_search_that_did_not_end_can_only_show_a_tour_to_be_too_dear():
    def searched(problem):
        return solve(problem, "local-search", prove=False)

    assert "but the best found has cost 4" in reviewed(TOWNS, "1 2 3 4", searched).message
    with pytest.raises(UndecidedError, match="found no better one"):
        reviewed(TOWNS, "1 2 4 3", searched)
    assert (
        "(by bfs, not proved)" in reviewed(CHEAP, "1 2 3", lambda p: solve(p, prove=False)).message
    )


def test_the_words_at_zero_and_where_the_truth_has_no_route():
    def message(problem, answer, truth):
        return grade_answer(problem, answer, lambda: truth).message

    home = CHEAP.but(goals=[1])
    assert message(home, Answer("found", cost=0), solve(home)) == ""
    assert message(home, Answer("found", cost=1), solve(home)) == "it costs 1, and the least is 0"
    by_theorem = Result("theorem", "found")
    assert message(TOUR, Answer("none"), by_theorem) == "it finds no tour, but there is one"
    none = COUNTED.but(piece="knight")
    assert message(none, Answer("none", count=2), solve(none)) == "it counts 2, and there are 0"


def test_a_review_says_only_what_applies():
    assert reviewed(TOUR, "1 2\n4 3").message == "a tour of 3 moves"
    cycle = SimplePath(Board(2, 2), "wazir", closed=True)
    assert reviewed(cycle, "1,1 1,2 2,2 2,1").message == "a cycle of 4 moves"
    assert reviewed(CHEAP, "1 3").message.endswith("cost 2, 2 moves")
    from_either = Reach(ROADS, starts=[1, 2], goals=[3], k=2)
    assert reviewed(from_either, "2 3").hint is None  # it begins on a start already


@pytest.mark.parametrize(
    ("problem", "route", "excess"),
    [
        (
            TOWNS.but(board=Graph(3, [(1, 2, 0.1), (2, 3, 0.1), (1, 3, 0.2000001)]), closed=False),
            "1 3 2",
            "0.1000001",
        ),
        (Tour(Board(2, 2), "octile", cheapest=True), "1,1 2,2 1,2 2,1", "0.82843"),
    ],
)
def test_how_much_dearer_is_told_to_the_places_of_the_costs(problem, route, excess):
    assert f"dearer by {excess}, or" in reviewed(problem, route).message
