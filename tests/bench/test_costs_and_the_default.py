"""What a report says of routes that are not proved the best, and of `default`."""

import json

import pytest

SUITE = """version = 4
name = "s"
repeats = 1
[[series]]
name = "cities"
kind = "tour"
closed = true
cheapest = true
family = "cities"
sizes = [9, 20]
backends = ["default", "local-search", "milp"]
"""


@pytest.mark.slow
def test_a_heuristic_that_finds_the_optimum_shows_it(cli):
    cli.write("s.toml", SUITE)
    cli("bench s.toml --out r.jsonl")
    runs = list(map(json.loads, (cli.folder / "r.jsonl").read_text().splitlines()))
    assert {run["edges"] for run in runs} == {36, 190}
    assert [bool(run["winner"]) for run in runs] == [run["backend"] == "default" for run in runs]
    figures = {row["backend"]: row for row in cli.json("report r.jsonl")}
    heuristic = figures["local-search"]
    assert (heuristic["solved"], heuristic["best_found"], heuristic["mean_gap"]) == (0, 2, 0)
    assert figures["default"]["solved"] == 2
    assert figures["virtual best"]["par2"] == figures["milp"]["par2"]

    for run in runs:
        if run["backend"] == "local-search" and run["edges"] == 36:
            run["cost"] *= 1.5
    cli.write("r.jsonl", "".join(json.dumps(run) + "\n" for run in runs))
    said = cli("report r.jsonl --latex r.tex --plots plots").stdout
    row = next(line for line in said.splitlines() if line.startswith("local-search"))
    assert "1/2" in row.split()
    assert "25.00%" in row.split()
    assert r"50.00\%" in (cli.folder / "r.tex").read_text()
    assert len(list((cli.folder / "plots").glob("*gaps.svg"))) == 1
