"""`--max-moves`, `--limit`, `--windows` and `--before`."""

import pytest

ROADS = (
    "from,to,cost,fuel\nHome,Mill,1,4\nMill,Quay,1,4\nHome,Quay,9,5\nMill,Farm,2,1\nFarm,Quay,2,1\n"
)
PATH = "path --graph roads.csv --two-way --weight cost --from Home --to Quay"
TOUR = "tour --graph roads.csv --two-way --weight cost --from Home --cheapest"


@pytest.fixture(autouse=True)
def roads(cli):
    cli.write("roads.csv", ROADS)


@pytest.mark.parametrize(
    ("flags", "cost"),
    [("--max-moves 1", 9), ("--limit fuel=6", 5), ("--limit fuel=6 --max-moves 2", 9)],
)
def test_a_path_keeps_to_its_limits(cli, flags, cost):
    (found,) = cli.json(f"{PATH} {flags} --save-case case.json")
    assert (found["cost"], found["evidence"]) == (cost, "proof")
    assert cli.json("solve case.json")[0]["cost"] == cost


def test_none_names_the_limit_to_blame(cli):
    (found,) = cli.json(f"{PATH} --limit fuel=4 --max-moves 3")
    assert "at least 5 fuel, and the limit is 4" in found["reason"]


def test_a_board_takes_a_number_of_moves(cli):
    statuses = [cli.json(f"path --from a1 --to h8 --max-moves {k}")[0]["status"] for k in (5, 6)]
    assert statuses == ["none", "found"]


def test_a_late_route_is_told_in_the_users_terms(cli):
    cli.write("windows.csv", "node,earliest,latest\nFarm,0,3\n")
    cli.write("mine.txt", "Home Mill Quay Farm")
    assert cli.json(f"{TOUR} --windows windows.csv --picture tour.svg")[0]["cost"] == 5
    told = cli(f"{TOUR} --windows windows.csv --check mine.txt", code=1).stdout
    assert "it reaches Farm at 4, and its window closes at 3" in told


@pytest.mark.parametrize(
    ("line", "text", "words"),
    [
        (f"{TOUR} --windows f.csv", "Farm,5,3\n", "closes at 3, before it opens at 5"),
        (f"{TOUR} --before f.csv", "Mill,Farm\nFarm,Mill\n", "the order has a cycle"),
        (f"{TOUR} --before f.csv", "stop,depends on\nFarm,Mill\n", "may come first"),
        (f"{TOUR} --windows f.csv", "stop,start,duration\nFarm,1,9\n", "may not be the latest"),
        (f"{PATH} --limit toll=3", "", "toll"),
        (f"{PATH} --limit fuel=-3", "", "-3"),
    ],
)
def test_a_bad_limit_gets_one_message(cli, line, text, words):
    cli.write("f.csv", text)
    assert words in cli.refuses(line)


def test_a_published_layout_of_windows_is_read(cli):
    cli.write("t.txt", "3\n0 1 5\n1 0 1\n1 1 0\n0 100\n8 20\n0 6\n")
    (found,) = cli.json("tour --graph t.txt --graph-format tsptw --cheapest --prove")
    assert (found["cost"], found["evidence"]) == (7, "proof")
