"""Wrapping, costs, links, the special pieces and the endless board."""

import itertools
import json
from decimal import Decimal
from random import Random

import numpy as np
import oracle
import pytest

from crossleap import (
    Board,
    Endless,
    InputError,
    Piece,
    Reach,
    RootSum,
    Run,
    ShortestPath,
    cross_check,
    distances,
    shortest_paths,
    solve,
    space_of,
    verify,
)
from crossleap.checker import choice, label_arrays, stamp, tables
from crossleap.checker.choice import rule_of
from crossleap.harness.generate import grounds, layouts
from crossleap.harness.generate.problems import random_problem
from crossleap.model import FEATURES, Scale
from crossleap.plugin import registry

ON_BOARDS = FEATURES.keys() - {"graph", "endless"}


def test_the_space_the_checker_and_its_sweep_all_have_the_oracles_moves(monkeypatch):
    rng = Random(1)
    for problem in (random_problem(3, index, ON_BOARDS) for index in range(400)):
        space, rule, due = space_of(problem), rule_of(problem), oracle.moves(problem)
        squares = list(problem.board.free_squares())
        moves = {(a, b): ticks for a in squares for b, ticks in space.moves(a).items()}
        assert moves.keys() == due.keys(), problem
        assert moves == {(a, b): t for a in squares for b, t in rule.targets(a).items()}, problem
        for a in squares[:6]:
            assert {b: t for b in squares if (t := rule.price(a, b)) is not None} == space.moves(a)
        for move, ticks in moves.items() if problem.priced else ():
            assert float(problem.scale.cost(ticks)) == pytest.approx(due[move] / oracle.ONE)
        index, far = problem.board.index, tables.far_of(problem)
        numbered = {(index(a), index(b)): ticks for (a, b), ticks in moves.items()}
        monkeypatch.setattr(choice, "SWEPT_FROM", 0)
        for arcs in (space.arc_arrays(), label_arrays.arcs_of(problem, "int64")):
            dearest_first = sorted(zip(*(x.tolist() for x in arcs), strict=True), reverse=True)
            assert {(u, v): ticks for u, v, ticks in dearest_first} == numbered, problem
        if choice.suits_arrays(rule):
            labels = np.array([rng.choice((far, *range(9))) for _ in range(problem.board.size)])
            least = [far] * len(labels)
            for (u, v), ticks in numbered.items():
                least[v] = min(least[v], labels[u] + ticks)
            labels[[index(wall) for wall in problem.board.walls]] = far
            assert label_arrays.best_offers(problem, labels, far).tolist() == least, problem


def test_ticks_keep_the_exact_order():
    scale = Scale.for_roots(69)
    sums = [(a, b) for a in range(120) for b in range(70)]
    by_value = sorted(sums, key=lambda s: s[0] + s[1] * Decimal(2).sqrt())
    assert sorted(sums, key=lambda s: s[0] * scale.one + s[1] * scale.root) == by_value
    assert all(scale.cost(a * scale.one + b * scale.root) == RootSum(a, b) for a, b in sums)
    assert RootSum(1855077841, 0) != RootSum(0, 1311738121)
    assert RootSum(1855077841, 0) < RootSum(0, 1311738121)


@pytest.mark.slow
@pytest.mark.parametrize(
    "piece", ["octile", "mao", "steps(1,0 0,1 -2,-1)", "roller+nightrider", "queen", "king"]
)
def test_the_compiled_search_matches_the_plain_one(piece):
    rng = Random(piece)
    walled = Board.from_mask(40, 50, layouts.scattered(rng, 40, 50, 0.2))
    free = list(walled.free_squares())
    costs = np.random.default_rng(1).integers(0, 300, (40, 50))
    for board in (
        walled,
        walled.but(costs=costs),
        walled.but(wrap="both", links=[rng.sample(free, 2)]),
    ):
        both = [
            distances(board, piece, free[0], backend=name) for name in ("bfs:compiled", "bfs:plain")
        ]
        assert np.array_equal(*both)


@pytest.mark.parametrize(
    "piece", ["octile", "strict-king", "octile+knight", "steps(3,1 -1,0 0,-1 0,1)"]
)
def test_aiming_and_landmarks_lose_no_route(piece):
    rng = Random(2)
    board = Board.from_mask(200, 200, layouts.scattered(rng, 200, 200, 0.3))
    free, bfs = list(board.free_squares()), registry.find("bfs:compiled")
    for start in rng.sample(free, 3):
        table = distances(board, piece, start)
        for goal in rng.sample(free, 15):
            problem = ShortestPath(board, piece, start, [goal])
            path = list(bfs.solve(problem, Run()).path or ())
            ticks = sum(rule_of(problem).price(a, b) for a, b in itertools.pairwise(path))
            assert (float(problem.scale.cost(ticks)) if path else -1) == pytest.approx(
                table[goal[0] - 1, goal[1] - 1]
            )


def test_free_moves():
    board = Board(2, 3, costs=[[1, 0, 0], [5, 5, 1]])
    problem = ShortestPath(board, "wazir", (1, 1), [(2, 3)])
    assert [(r.cost, r.evidence) for r in cross_check(problem).results] == [(1, "proof")] * 5
    counted = solve(ShortestPath(board, "wazir", (1, 1), [(2, 3)], count=True))
    assert (counted.status, "cycle of cost 0" in counted.reason) == ("unsupported", True)


def test_labels_that_only_hold_each_other_up_are_rejected():
    problem = ShortestPath(Board(1, 4, costs=[[1, 9, 0, 0]]), "wazir", (1, 1), [(1, 4)])
    forged = stamp(problem, {"kind": "distances", "labels": [[0, 9, 2, 2]]})
    assert (
        "no route" in verify(problem, {"status": "found", "cost": 2, "certificate": forged}).reason
    )


@pytest.mark.slow
def test_the_endless_board_agrees_with_a_wide_one():
    rng = Random(4)
    for _ in range(150):
        piece = grounds.piece(
            rng, 4, 4, rng.sample(["steps", "steps", "steps", "octile", "nightrider", "mao"], 1)
        )
        if piece.slides or "nightrider" in piece.specials:
            piece = Piece(rng.choice(["bishop", "bishop+knight", "nightrider", "rook", "queen"]))
        table = distances(Board(101, 101), piece, (51, 51))
        for _ in range(6):
            goal = rng.randint(-6, 6), rng.randint(-6, 6)
            result = solve(ShortestPath("endless", piece, (0, 0), [goal]), "bfs")
            assert float(-1 if result.length is None else result.length) == pytest.approx(
                table[50 + goal[0], 50 + goal[1]]
            ), (piece, goal)


@pytest.mark.parametrize(
    ("piece", "goal", "moves"),
    [
        ("knight", (10**9, 10**9), 666_666_668),
        ("knight", (2 * 10**9, 10**9 + 1), 10**9 + 1),
        ("camel", (10**9, 1), None),
        ("steps(1,0 0,1)", (10**9, -1), None),
        ("steps(0,1 0,-1 2,0 3,0)", (1, 10**9), None),
        ("steps(0,1 0,-1 2,0 3,0)", (10**9, 5), 333_333_339),
    ],
)
def test_far_goals_get_two_voices_and_a_proof(piece, goal, moves):
    problem = ShortestPath(Endless(), piece, (0, 0), [goal])
    comparison = cross_check(problem, time_limit=30)
    best = comparison.best
    assert (comparison.agree, comparison.voices, best.moves, best.path) == (True, 2, moves, None)
    assert verify(problem, json.loads(json.dumps(best.to_dict()))).evidence == "proof"


@pytest.mark.slow
def test_no_change_to_a_certificate_of_prices_proves_a_longer_route():
    rng, problem = Random(5), ShortestPath("endless", "knight", (0, 0), [(2, 2)])
    route = solve(problem).path
    detour = {"status": "found", "path": route[:2] + route}
    for _ in range(300):
        certificate = json.loads(json.dumps(solve(problem).certificate))
        rows = [row for key in ("prices", "states") for row in certificate["parts"][0][key]]
        for row in rng.sample(rows, rng.randint(1, 6)):
            row[rng.randrange(len(row))] += rng.randint(-6, 6)
        assert (
            verify(problem, detour | {"certificate": stamp(problem, certificate)}).evidence
            == "rejected"
        )


def test_endless_counts_lists_and_exact_reach():
    problem = ShortestPath("endless", "king", (0, 0), [(7, 0)], count=True)
    assert [result.count for result in cross_check(problem).results] == [393, 393]
    assert len(list(shortest_paths(problem))) == 393
    far = [solve(Reach("endless", "knight", (0, 0), [(10**9, 0)], k)) for k in (10**9, 10**9 + 1)]
    assert [(r.status, r.evidence) for r in far] == [("found", "proof"), ("none", "proof")]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("tour --board endless", "no tour can visit"),
        ("distances --board endless --from 0,0", "no table"),
        ("export graphml --board endless", "give"),
        ("path --board endless --wrap rows --from 0,0 --to 1,1", "--wrap has no meaning"),
        ("path --board endless --piece roller --from 0,0 --to 1,1", "never stops"),
        ("tour --from 1,1 --from 2,2", "only one start"),
        ("path --from a1 --to b2 --link a1", "FROM:TO"),
        ("path --from a1 --to b2 --piece steps(1,0,0,1)", "steps(1,0 0,1"),
        (
            "path --from a1 --to b2 --piece pawn",
            "mao, nightrider, roller, strict-king, octile, P,Q, steps(",
        ),
    ],
)
def test_what_has_no_meaning_gets_a_message(cli, line, words):
    assert words in cli.refuses(line)


def test_the_flags_combine(cli):
    cli.write("costs.txt", "191\n999\n991\n")
    asked = "path --costs costs.txt --piece wazir --from 1,1 --to 3,3"
    for more, cost in (
        ("", 20),
        ("--wrap cols", 11),
        ("--wrap both", 2),
        ("--link 1,1:3,2:0", 1),
        ("--from 2,3", 1),
    ):
        assert cli.json(f"{asked} {more} --picture p.png")[0]["cost"] == cost
    assert (
        cli.json("path --board endless --from -1,-1 --to 9,9 -3,0 --picture e.png")[0]["moves"] == 1
    )
    assert "times" in cli("path --board endless --from 0,0 --to 99999,0 --picture e.svg").stdout


def test_scenarios(cli):
    cli.write("room.map", "type octile\nheight 2\nwidth 4\nmap\n..@.\n....\n")
    line = "0\tmaps/dao/room.map\t4\t2\t0\t0\t3\t0\t"
    cli.write("right.scen", f"version 1\n{line}4.41421\n{line}4.41421356\n{line}4.41\n")
    cli.write("wrong.scen", f"version 1\n{line}4.41431\n")
    assert "3 agreed" in cli("check right.scen").stdout
    assert cli.json("solve right.scen")[0]["cost_exact"] == [3, 1]
    assert "expects the cost 4.41431" in cli("check wrong.scen", code=1).stdout


@pytest.mark.slow
def test_fuzz_draws_every_feature_alone_and_mixed():
    drawn = [random_problem(1, index).features for index in range(2000)]
    for name in FEATURES:
        assert min(len(features) for features in drawn if name in features) <= 2, name
        assert max(len(features) for features in drawn if name in features) >= 3, name


def test_masks_and_bad_boards():
    assert (
        Board.from_mask(2, 2, [[0, 1], [0, 0]])
        == Board.from_mask(2, 2, [0, 300, 0, 0])
        == Board(2, 2, [(1, 2)])
    )
    for bad in (
        {"costs": [[1]]},
        {"costs": [[1, -1]]},
        {"costs": [[1, float("nan")]]},
        {"wrap": "x"},
        {"links": [((1, 1), (1, 1))]},
    ):
        with pytest.raises(InputError):
            Board(1, 2, **bad)


@pytest.mark.parametrize("least", [0, 1])
def test_the_solvers_take_costs_on_a_board_of_some_size(least):
    rng = Random(least)
    board = Board(20, 20, costs=[[rng.randint(least, 9) for _ in range(20)] for _ in range(20)])
    comparison = cross_check(ShortestPath(board, "wazir", (1, 1), [(20, 20)]))
    assert (comparison.agree, comparison.voices) == (True, 5)
