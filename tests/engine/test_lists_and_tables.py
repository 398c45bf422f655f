"""Lists of routes, tables of distances and formulas are checked like any other answer."""

from math import inf

import pytest

from crossleap import (
    FEATURES,
    Answer,
    Backend,
    Board,
    Expect,
    Graph,
    InputError,
    Reach,
    Result,
    ShortestPath,
    SimplePath,
    Tour,
    UndecidedError,
    WrongAnswerError,
    cross_check,
    distances,
    shortest_paths,
    solve,
    verify,
)
from crossleap.checker.path_proofs import fewest_by_parity
from crossleap.engine import Settings, answer, solving
from crossleap.engine.compare import compare
from crossleap.engine.encoding import encoder, read_back
from crossleap.engine.listing import all_routes, on_shortest_paths
from crossleap.engine.recheck import Saved, recheck_all
from crossleap.engine.tabulate import table_makers
from crossleap.harness.grading import Grade
from crossleap.plugin import registry

ROW = ShortestPath(Board(1, 3), "wazir", (1, 1), [(1, 3)])
STRAIGHT, ROUNDABOUT = [(1, 1), (1, 2), (1, 3)], [(1, 1), (1, 2), (1, 1), (1, 2), (1, 3)]


class Given(Backend):
    features = FEATURES

    def __init__(self, reply):
        super().__init__()
        self.reply = reply

    def most_seconds(self, problem):
        return 0

    def solve(self, problem, run):
        return self.reply(problem) if callable(self.reply) else self.reply

    def shortest_paths(self, problem):
        return iter(self.reply)

    def distances(self, board, piece, sources):
        return self.reply


def test_each_listed_route_is_checked():
    assert list(shortest_paths(ROW, Given([STRAIGHT]))) == [STRAIGHT]
    for routes, words in (
        ([STRAIGHT[::2]], "illegal"),
        ([STRAIGHT, ROUNDABOUT], "not a shortest one"),
        ([ROUNDABOUT], "not a shortest one"),
        ([STRAIGHT, STRAIGHT], "a path twice"),
        ([], "counts 1, and the list has 0"),
    ):
        with pytest.raises(WrongAnswerError, match=words):
            list(shortest_paths(ROW, Given(routes)))


def test_a_whole_list_is_held_against_the_count():
    problem = SimplePath(Board(2, 2), "wazir", start=(1, 1), count=True)
    result = solve(problem, "backtrack", prove=False)
    assert len(list(all_routes(compare(problem, [result]), inf))) == result.count == 6
    with pytest.raises(WrongAnswerError, match="counts 7, and the list has 6"):
        list(all_routes(compare(problem, [result.but(count=7)]), inf))
    with pytest.raises(UndecidedError):
        list(all_routes(cross_check(ROW, "bfs"), -1))
    disputed = compare(problem, [result, result.but(backend="other", count=7)])
    nothing = cross_check(ROW.but(piece="ferz"), "bfs")
    assert list(all_routes(disputed, inf)) == list(all_routes(nothing, inf)) == []


def test_a_list_comes_from_a_backend_that_gave_the_answer_and_only_if_all_agree(monkeypatch):
    listers = []
    monkeypatch.setattr(
        "crossleap.engine.listing._listed", lambda _, by, *__: listers.append(by.label) or []
    )
    for name in ("bfs", "networkx"):
        list(all_routes(cross_check(ROW, name), inf))
    crashed = Result("other", "error", reason="boom")
    list(all_routes(compare(ROW, [solve(ROW), crashed]), inf))
    list(all_routes(cross_check(ROW.but(piece="ferz"), "bfs"), inf))
    assert listers == ["bfs", "networkx"]


def test_the_squares_of_all_shortest_paths_where_the_way_back_differs():
    problem = ShortestPath(Board(1, 4), "steps(0,1)", (1, 1), [(1, 3)])
    assert on_shortest_paths(problem) == STRAIGHT


@pytest.mark.parametrize("wrap", [None, "rows"])
@pytest.mark.parametrize("goals", [[(3, 3)], [(3, 3), (1, 4), (2, 2)], [(1, 1)], [(4, 4)]])
def test_the_squares_of_all_shortest_paths(wrap, goals):
    board = Board(4, 4, [(3, 4), (4, 3), (1, 4)] if goals == [(4, 4)] else [(2, 3)], wrap=wrap)
    problem = ShortestPath(board, "wazir", (1, 1), goals)
    assert on_shortest_paths(problem) == sorted(
        {x for path in shortest_paths(problem) for x in path}
    )


def test_a_table_is_checked_and_given_in_costs():
    assert distances(ROW.board, "wazir", (1, 1), backend=Given([0, 1, 2])).tolist() == [[0, 1, 2]]
    with pytest.raises(WrongAnswerError, match="was rejected"):
        distances(ROW.board, "wazir", (1, 1), backend=Given([0, 1, 3]))
    with pytest.raises(UndecidedError, match="time limit"):
        distances(Board(99, 99), "king", (1, 1), backend="networkx", time_limit=1e-9)
    with pytest.raises(InputError, match="endless"):
        distances("endless", "king", (0, 0))
    assert distances(Graph(3, [(1, 2, 0.25)]), start=1).tolist() == [0, 0.25, -1]
    assert distances(Graph(2, [(1, 2, 2**40)]), start=1).tolist() == [0, 2**40]
    assert distances(ROW.board, "wazir", (1, 1)).dtype == "int32"
    assert distances(Graph(2, [(1, 2, 7)]), start=1).dtype == "int64"
    slanted = distances(Board(2, 2, costs=[[1, 1], [1, 0.5]]), "octile", (1, 1))
    assert slanted.ravel().tolist() == pytest.approx([0, 1, 1, 0.5 * 2**0.5])
    wanted = registry.select("sat,networkx")
    assert [maker.label for maker in table_makers(ROW, wanted, leniently=True)] == ["networkx"]
    with pytest.raises(InputError, match="no distance table"):
        table_makers(ROW, wanted)


def test_formulas_and_what_comes_back():
    tour = Tour(Board(1, 3), "wazir")
    assert encoder(None, "cnf", tour).label == "sat:crt"
    assert encoder("cpsat", "save_model", ROW, loaded=False).label == "cpsat"
    for name, problem, words in (
        (None, ROW, "no single formula"),
        ("bfs", tour, "cannot write this format; use sat"),
        ("sat:steps", tour, "cannot encode"),
    ):
        with pytest.raises(InputError, match=words):
            encoder(name, "cnf", problem)
    assert read_back(tour, Answer("found", STRAIGHT)).sure().evidence == "witness"
    for claim in ("its model is none", Answer("found", STRAIGHT[:2])):
        with pytest.raises(WrongAnswerError, match="outside"):
            read_back(tour, claim).sure()
    with pytest.raises(UndecidedError):
        read_back(tour, Answer("unknown")).sure()


@pytest.mark.parametrize(
    ("directed", "closed", "fixed", "is_right"),
    [
        (False, True, (1, 3), True),
        (False, False, (3, 1), False),
        (False, False, (2, 1), True),
        (True, True, (3, 1), True),
        (True, True, (2, 1), False),
    ],
)
def test_a_tour_uses_its_fixed_edges(directed, closed, fixed, is_right):
    graph = Graph(3, [(u, v) for u in (1, 2, 3) for v in (1, 2, 3) if u != v], directed)
    saved = {"status": "found", "path": [1, 2, 3]}
    result = verify(Tour(graph, closed=closed, fixed_edges=[fixed]), saved)
    assert result.evidence == ("witness" if is_right else "rejected")


def test_saved_results_are_held_against_each_other_and_what_is_expected():
    right = solve(ROW)
    crashed = right.but(
        backend="other", status="error", evidence="unchecked", route=None, moves=None
    )
    comparison = recheck_all(ROW, [Saved(right), Saved(crashed)], None, Settings())
    assert (len(comparison.results), comparison.faults) == (2, ())
    assert recheck_all(ROW, [Saved(right)], Expect(moves=4), Settings()).faults
    assert recheck_all(ROW, [Saved(right.but(moves=9))], None, Settings()).faults
    roads = ShortestPath(Graph(2, [(1, 2, 7)]), start=1, goals=[2])
    assert verify(roads, solve(roads).to_dict() | {"paths": [[1, 2]]}).evidence == "proof"
    variants = [right.but(backend=name) for name in ("sat:a:b", "sat:c", "bfs:c")]
    assert compare(ROW, variants).voices == 2


def test_a_timed_run_first_warms_up_on_tiny_problems_of_its_kind():
    seen = []
    backend = Given(lambda problem: seen.append(problem) or Answer("unknown"))
    for problem in (
        Tour(Board(5, 5), "zebra", closed=True),
        Reach(Graph(9, []), start=1, goals=[2], k=3),
    ):
        seen.clear()
        result = solving.solve(lambda *_: None, problem, backend, Settings(fresh=True))
        *tiny, last = seen
        assert tiny and last == problem and result.measures["peak_mb"] > 0
        assert 0 <= result.measures["cpu_seconds"] < 5
        forms = {(p.kind, p.is_cycle, p.count, bool(p.graph), p.board.size <= 6) for p in tiny}
        assert forms == {(problem.kind, problem.is_cycle, False, bool(problem.graph), True)}


@pytest.mark.parametrize(
    ("problem", "pieces"),
    [
        (Tour(Board(5, 5), "zebra"), {"king"}),
        (ROW.but(piece="rook"), {"rook"}),
        (Tour(Graph(9, []), closed=True), None),
    ],
)
def test_a_warm_up_has_a_route_to_find(problem, pieces):
    seen = []
    backend = Given(lambda problem: seen.append(problem) or Answer("unknown"))
    solving.solve(lambda *_: None, problem, backend, Settings(fresh=True))
    tiny = seen[:-1]
    assert {solve(sample).status for sample in tiny} == {"found"}
    assert problem.graph or {str(sample.piece) for sample in tiny} == pieces


def test_a_comparison_is_drawn_as_its_best_result():
    assert cross_check(ROW, "bfs")._repr_svg_() == solve(ROW, "bfs")._repr_svg_()
    assert compare(ROW, [Result("a", "unknown")])._repr_svg_() is None


def test_ctrl_c_hands_over_what_is_finished():
    def interrupt(problem):
        raise KeyboardInterrupt

    kept, backends = [], [Given(Answer("found", STRAIGHT)), Given(interrupt)]
    with pytest.raises(KeyboardInterrupt):
        answer(ROW, backends, Settings(jobs=1), interrupted=kept.append)
    assert [result.moves for result in kept[0].results] == [2]


def test_small_words():
    problem = Reach(Board(8, 8), "knight", (1, 1), [(8, 8)], k=5)
    assert fewest_by_parity(problem, solve(problem).certificate) == [6, None]
    wrong = Grade("wrong-length", "too long")
    assert wrong.of_test(1, 2) == Grade("wrong-length", "test 2: too long", 1)
    assert wrong.of_test(0, 1).message == "too long"
