"""Cheapest tours, simple paths and clues, as a user meets them."""

import json
import signal
from random import Random

import pytest
from support import GROWING_LIMITS, busy_workers, eventually

from crossleap import Board, SimplePath, solve

TOWNS = "p q 1\nq r 9\nr s 1\ns p 9\np r 1\nq s 1\n"
CORNER_TO_CORNER = {  # OEIS A007764
    7: 575_780_564,
    8: 789_360_053_252,
    9: 3_266_598_486_981_642,
    10: 41_044_208_702_632_496_804,
    11: 1_568_758_030_464_750_013_214_100,
    12: 182_413_291_514_248_049_241_470_885_236,
}
CYCLES = {6: 1_222_363, 7: 487_150_371, 8: 603_841_648_931}  # OEIS A140517


def tsplib(rule, body, size=3, kind="TSP"):
    return f"NAME: t\nTYPE: {kind}\nDIMENSION: {size}\nEDGE_WEIGHT_TYPE: {rule}\n{body}\nEOF\n"


def cities(count):
    rng = Random(1)
    rows = (f"{i} {rng.randrange(9999)} {rng.randrange(9999)}" for i in range(1, count + 1))
    return tsplib("EUC_2D", "\n".join(["NODE_COORD_SECTION", *rows]), count)


def test_the_cheapest_tour_is_proved_checked_and_named(cli):
    cli.write("towns.txt", TOWNS)
    asked = "tour --graph towns.txt --closed"
    assert "--cheapest" in cli(asked).stderr
    results = cli.json(f"{asked} --cheapest --backend all")
    assert {r["backend"] for r in results if r["evidence"] == "proof"} >= {
        "cpsat",
        "milp",
        "held-karp",
    }
    assert {r["cost"] for r in results} == {4}
    assert "dearer by 16" in cli(f"{asked} --cheapest --check -", stdin="p q r s", code=1).stdout


@pytest.mark.slow
def test_a_time_limit_or_ctrl_c_keeps_the_best_tour(cli):
    cli.write("big.tsp", cities(400))
    asked = "tour --graph big.tsp --closed --cheapest"
    for limit in GROWING_LIMITS:
        (late,) = cli.json(f"{asked} --time-limit {limit} --picture tour.svg", code=3)
        if late["path"] and (late.get("bound") or 0) > 0.8 * late["cost"]:
            break
    assert (late["status"], len(late["path"])) == ("unknown", 400)
    assert late["cost"] >= late["bound"] > 0.8 * late["cost"]
    assert (cli.folder / "tour.svg").exists()
    with cli.started(f"{asked} --json --time-limit 300") as process:
        eventually(lambda: busy_workers(process, 3))
        process.send_signal(signal.SIGINT)
        assert process.wait(20) == 130
        assert len(json.loads(process.stdout.read())["path"]) == 400


@pytest.mark.parametrize("side", CORNER_TO_CORNER)
def test_published_counts_of_simple_paths(side):
    problem = SimplePath(Board(side, side), "wazir", start=(1, 1), end=(side, side), count=True)
    assert solve(problem).count == CORNER_TO_CORNER[side]
    if side in CYCLES:
        assert solve(problem.but(start=None, end=None, closed=True)).count == CYCLES[side]


def test_the_competitions_lines_give_the_bound_and_the_ends(cli):
    square = "p edge 4 5\ne 1 2\ne 2 3\ne 3 4\ne 4 1\ne 2 4\n"
    for lines, count in (("l 2\nt 1 3\n", 2), ("l 3\nt 1 3\n", 4), ("l 1\n", 5)):
        cli.write("g.col", square + lines)
        assert cli.json("simple-path --graph g.col --count")[0]["count"] == count
    assert len(cli.json("simple-path --graph g.col --closed --max-moves 4 --all")[0]["paths"]) == 3


def test_clues_are_solved_and_their_uniqueness_is_told(cli):
    cli.write("puzzle.txt", "1 0 9\n0 0 0\n0 4 0\n")
    printed = cli("tour --clues puzzle.txt --piece wazir --count --draw").stdout
    assert "solution is unique" in printed and "1 8 9 2 7 6 3 4 5" in " ".join(printed.split())
    assert "not unique" in cli("tour --clues puzzle.txt --piece king --count").stdout
    wrong = cli(
        "tour --clues puzzle.txt --piece king --check -", stdin="1 2 9\n4 3 8\n5 6 7", code=1
    )
    assert "its clue" in wrong.stdout
