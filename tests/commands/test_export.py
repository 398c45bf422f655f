"""`export` and `readback`."""

import re
import subprocess

import networkx
import pytest
from ortools.sat.python import cp_model
from support import tool


def cadical(cli):
    return subprocess.run(
        [tool("cadical"), cli.folder / "f.cnf"], capture_output=True, text=True
    ).stdout


@pytest.mark.parametrize(
    ("flags", "status", "moves"),
    [
        ("--board 8 --closed", "found", 64),
        ("--board 5 --from 3,3 --backend sat:position", "found", 24),
        ("--board 4 --closed", "none", None),
        ("--board 3 --closed", "none", None),
        ("--from a1 --to h8 --moves 8", "found", 8),
    ],
)
def test_an_outside_solver_agrees(cli, flags, status, moves):
    cli(f"export dimacs {flags} --out f.cnf")
    assert "\nc var 1 " in (cli.folder / "f.cnf").read_text()
    (result,) = cli.json("readback f.cnf -", stdin=cadical(cli))
    assert (result["status"], result["moves"]) == (status, moves)
    assert result["evidence"] == ("witness" if moves else "unchecked")


def test_a_false_model_is_rejected(cli):
    cli("export dimacs --board 6 --out f.cnf")
    assert (
        "does not satisfy"
        in cli("readback f.cnf -", stdin="s SATISFIABLE\nv 1 2 0\n", code=1).stdout
    )


def test_what_is_no_whole_formula_is_refused(cli):
    assert "incomplete" in cli.refuses("export dimacs --closed --backend sat:lazy --out f.cnf")
    assert "no single formula" in cli.refuses("export dimacs --from a1 --to h8 --out f.cnf")
    assert not list(cli.folder.iterdir())


def test_the_cp_sat_model_solves(cli):
    for flags, status in (("--board 6", cp_model.OPTIMAL), ("--board 4", cp_model.INFEASIBLE)):
        cli(f"export cpsat {flags} --closed --out model.txt")
        model = cp_model.CpModel()
        model.proto.parse_text_format((cli.folder / "model.txt").read_text())
        assert cp_model.CpSolver().solve(model) == status


def test_graphs(cli):
    graph = networkx.parse_graphml(cli("export graphml").stdout)
    assert (len(graph), graph.size(), graph.nodes["r2c3"]) == (64, 168, {"row": 2, "col": 3})
    lines = cli("export hcp --board 2 --piece wazir --wall 1,2").stdout.splitlines()
    assert (lines[3], lines[-4:]) == ("DIMENSION : 3", ["1 2", "2 3", "-1", "EOF"])


EDGES = "1 2 3\n2 3 4\n3 1 5\n3 4 1\n4 1 20\n2 4 9\n"
OUTSIDE = {
    "lp": ("cbc", "{} solve", r"Objective value:\s+(\d+)"),
    "mps": ("cbc", "{} solve", r"Objective value:\s+(\d+)"),
    "fzn": ("fzn-gecode", "{}", r"cost = (\d+)"),
    "opb": ("clasp", "{}", r"(?m)^o (\d+)"),
    "wcnf": ("rc2.py", "-v {}", r"(?m)^o (\d+)"),
}


@pytest.mark.slow
@pytest.mark.parametrize("form", OUTSIDE)
@pytest.mark.parametrize(
    ("flags", "optimum"), [("--cheapest --closed", 18), ("--from 1 --to 4", 6)]
)
def test_another_program_solves_a_model_to_our_optimum(cli, form, flags, optimum):
    cli.write("g.txt", EDGES)
    assert not cli(f"export {form} --graph g.txt --two-way {flags} --out m.{form}").stderr
    model = cli.folder / f"m.{form}"
    assert "move_1_2" in model.read_text()
    program, words, pattern = OUTSIDE[form]
    command = [tool(program), *words.format(model).split()]
    said = subprocess.run(command, capture_output=True, text=True).stdout
    assert int(re.findall(pattern, said)[-1]) == optimum, said


def test_a_format_that_would_lose_the_costs_refuses(cli):
    cli.write("g.txt", EDGES)
    assert "cost" in cli.refuses("export hcp --graph g.txt --two-way --cheapest --closed")


def test_a_cheapest_tour_comes_back_from_tsplib(cli):
    cli.write("g.txt", EDGES)
    cli("export tsp --graph g.txt --two-way --cheapest --closed --out g.tsp")
    assert cli.json("tour --graph g.tsp --cheapest --closed")[0]["cost"] == 18
