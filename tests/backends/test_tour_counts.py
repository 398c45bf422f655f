"""Tours counted over a frontier, listed, and found on hard graphs."""

from random import Random

import networkx
import pytest

from crossleap import Board, Graph, Tour, cross_check, solve
from crossleap.checker import RejectionError, examine
from crossleap.harness.generate.problems import random_problem
from crossleap.plugin import registry


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "piece", "closed", "count"),
    [
        (Board(6, 6), "knight", True, 9862),
        (Board(8, 6), "knight", True, 55_488_142),
        (Board(3, 30), "knight", True, 126_169_362_176),
        (Board(5, 12), "knight", True, 4_557_702_762),
        (Board(6, 6), "knight", False, 3_318_960),
        (Board(3, 20), "knight", False, 1_322_849_752),
        (Board(12, 12), "wazir", True, 1_076_226_888_605_605_706),
        (Board(5, 5, wrap="both"), "wazir", True, 23_580),
        (Board(6, 6), "king", True, 22_853_860_116),
    ],
    ids=str,
)
def test_published_counts(board, piece, closed, count):
    result = solve(
        Tour(board, piece, closed=closed, count=True), None if count > 10**5 else "frontier"
    )
    assert (result.count, result.evidence) == (count, "witness")


def test_a_count_of_any_length():
    """A 3×2n board has 2^(n-1) closed wazir tours."""
    tour = Tour(Board(3, 1000), "wazir", closed=True, count=True)
    assert solve(tour, "frontier").count == solve(tour, "frontier:tree").count == 2**499


def test_graphillion_is_a_second_voice():
    comparison = cross_check(
        Tour(Board(5, 8), "knight", closed=True, count=True), "frontier,graphillion"
    )
    assert (comparison.agree, comparison.voices, comparison.best.count) == (True, 2, 44_202)


@pytest.mark.slow
def test_it_stops_by_itself_at_the_memory_limit():
    result = solve(
        Tour(Board(8, 8), "knight", closed=True, count=True), "frontier", memory_limit=330
    )
    assert (result.status, result.stopped_by) == ("unknown", "memory")
    assert "in one layer" in result.reason


def test_the_list_has_each_tour_that_the_count_has():
    problems = (random_problem(5, index) for index in range(1500))
    tours = [p for p in problems if p.kind == "tour" and p.count and p.board.free_count <= 8]
    assert len(tours) > 40
    for tour in tours:
        listed = list(map(tuple, registry.find("backtrack").tours(tour, 60)))
        assert len(set(listed)) == len(listed) == solve(tour, "frontier", prove=False).count, tour


def test_tour_all(cli):
    assert len(cli.json("tour --board 3x4 --all --directed")[0]["paths"]) == 16
    done = cli("tour --board 5 --from 1,1 --all --limit 3")
    assert "count 304" in done.stdout and "3 of 304 tours" in done.stderr
    assert len(cli.json("tour --board 8 --all --limit 2")[0]["paths"]) == 2


def shuffled(graph, seed=1):
    nodes = Random(seed).sample(list(graph), len(graph))
    return Graph(nodes, Random(seed).sample(list(graph.edges), len(graph.edges)))


def petersen(n):
    edges = [e for i in range(n) for e in ((i, (i + 1) % n), (i, n + i), (n + i, n + (i + 2) % n))]
    return networkx.Graph(edges)


def flower_snark(n):
    graph = networkx.Graph((("a", i), (part, i)) for i in range(n) for part in "bcd")
    networkx.add_cycle(graph, [("b", i) for i in range(n)])
    networkx.add_cycle(graph, [(part, i) for part in "cd" for i in range(n)])
    return graph


@pytest.mark.parametrize("graph", [petersen(23), flower_snark(5)], ids=["GP(23,2)", "J5"])
def test_graphs_with_no_cycle_are_refuted_with_proofs(graph):
    result = solve(Tour(shuffled(graph), closed=True))
    assert (result.status, result.evidence, result.certificate["kind"]) == ("none", "proof", "drat")


@pytest.mark.parametrize(("side", "piece"), [(20, "antelope"), (15, "2,5")])
def test_squares_that_compete_for_too_few_neighbours(side, piece):
    tour = Tour(Board(side, side), piece)
    result = solve(tour)
    assert (result.status, result.evidence, result.certificate["kind"]) == (
        "none",
        "proof",
        "crowd",
    )
    with pytest.raises(RejectionError, match="can get all the moves"):
        examine(Tour(Board(side, side), "knight"), result.certificate)


def test_a_large_narrow_graph_with_three_cycles():
    """Thomason: GP(n,2) has exactly three Hamiltonian cycles if n is 3 modulo 6."""
    result = solve(Tour(shuffled(petersen(999)), closed=True, count=True))
    assert (result.count, result.moves) == (3, 1998)
