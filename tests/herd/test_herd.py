"""`herd`."""

from random import Random

import networkx
import pytest

from crossleap import Board
from crossleap.engine.settings import Settings
from crossleap.herd.field import Field, parse_field
from crossleap.herd.simulate import first_difference, play
from crossleap.plugin import registry

EXERCISE = "5 5\n2 2\nОвцы: 1 1, 3 3, 4 4\n0 0, 4 0\n5\n"


def test_the_exercise(cli):
    final = {"shepherd": [3, 2], "sheep": [[3, 3], [4, 4]], "wolves": [], "saved": 2}
    assert cli.json("herd -", stdin=EXERCISE) == [{"backend": "bfs"} | final]
    assert "turn 3" in cli("herd - --trace", stdin=EXERCISE).stdout
    assert (
        cli.json("herd - --turns 5", stdin="W....\n.S...\n..P..\n...S.\nW...S\n")[0]["saved"] == 2
    )
    assert "--turns" in cli.refuses("herd -", stdin="PS\n")


def test_a_game_that_has_stopped_costs_no_more_turns(cli):
    assert cli.json("herd - --turns 1000000000000", stdin=EXERCISE)[0]["shepherd"] == [3, 3]


def test_empty_lists():
    assert parse_field("3 3\n0 0\n\n1 1\n2")[0].wolves == ((2, 2),)
    assert parse_field("3 3\n0 0\n1 1\n\n2")[0].sheep == ((2, 2),)
    assert parse_field("3 3\n0 0\nsheep:\nwolves:\n2") == parse_field("3 3\n0 0\n\n\n2")
    assert parse_field("3 3\n(0, 0)\n[(1, 1), (1, 2)]\n\n2")[0].sheep == ((2, 2), (2, 3))


def by_the_rules(field, turns):
    graph = networkx.grid_2d_graph(range(1, field.board.rows + 1), range(1, field.board.cols + 1))
    graph.remove_nodes_from(field.board.walls)

    def step(square, targets):
        far = networkx.multi_source_dijkstra_path_length(graph, set(targets)) if targets else {}
        near = [(square[0] + r, square[1] + c) for r, c in ((-1, 0), (1, 0), (0, -1), (0, 1))]
        return next((s for s in near if s in far and far[s] < far.get(square, 0)), square)

    shepherd, sheep, wolves = field.shepherd, field.sheep, field.wolves
    for _ in range(turns):
        shepherd = step(shepherd, sheep)
        wolves = [step(wolf, [*sheep, shepherd]) for wolf in wolves]
        sheep = tuple(square for square in sheep if square not in wolves)
        wolves = tuple(wolf for wolf in wolves if wolf != shepherd)
    return Field(field.board, shepherd, sheep, wolves)


@pytest.mark.slow
def test_four_backends_give_identical_histories_on_100_fields():
    rng = Random(1)
    for number in range(100):
        open_board = Board(rng.randint(2, 6), rng.randint(2, 6))
        walls = rng.sample(list(open_board.free_squares()), number % 2 * open_board.size // 4)
        board = Board(open_board.rows, open_board.cols, walls)
        free = list(board.free_squares())
        sheep, wolves = (tuple(rng.choices(free, k=rng.randint(0, 3))) for _ in range(2))
        field, turns = Field(board, rng.choice(free), sheep, wolves), rng.randint(1, 6)
        backends = registry.select("bfs,networkx,cpsat,sat")
        histories = [list(play(field, turns, backend, Settings())) for backend in backends]
        assert first_difference(histories) is None
        assert histories[0][-1] == by_the_rules(field, turns)


def test_a_wrong_backend_is_noticed(faulty):
    said = faulty("herd - --backend bfs,falsenone", stdin=EXERCISE, code=1).stderr
    assert "falsenone: its answer (none) was rejected" in said
