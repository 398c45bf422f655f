"""What a plugin is given, and when it has a turn."""

import pytest

from crossleap import Answer, Backend, Board, Graph, ShortestPath, Tour, solve


class Released(Backend):
    def solve(self, problem, run):
        return Answer("none")


@pytest.mark.parametrize(
    "problem",
    [
        ShortestPath(Board(3, 3, wrap="rows"), "king", (1, 1), [(3, 3)]),
        ShortestPath(Board(3, 3), "mao", (1, 1), [(3, 3)]),
        ShortestPath(Board(3, 3), "king", starts=[(1, 1), (1, 2)], goals=[(3, 3)]),
        Tour(Board(3, 3), "king", count=True, directed=True),
        Tour(Graph(2, [(1, 2)])),
    ],
)
def test_a_backend_gets_only_the_features_that_it_declares(problem):
    assert solve(problem, Released()).status == "unsupported"


def test_a_plugin_can_be_the_default(faulty):
    faulty.env["NOISY_IS_KEEN"] = "1"
    assert faulty.json("path --from a1 --to h8")[0]["backend"] == "noisy"
