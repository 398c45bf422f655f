"""Plant a fault in a copy of the source, and see that `fuzz` or the judge notices."""

import os
import shutil
import subprocess
import sys

import pytest
from support import ROOT

STRIDES, BOARD = "crossleap/space/strides.py", "crossleap/space/board.py"
LEAPS_OFF_BY_ONE = STRIDES, "abs(down) < board.rows)", "abs(down) < board.rows - 1)"
FAULTS = {
    "leaps": (*LEAPS_OFF_BY_ONE, "bfs", "none"),
    "named piece": (
        "crossleap/model/piece.py",
        '"zebra": [(2, 3)]',
        '"zebra": [(2, 4)]',
        "bfs",
        "none",
    ),
    "graph": (
        "crossleap/space/graph.py",
        "else operator.le",
        "else operator.ge",
        "bfs",
        "graph,costs",
    ),
    "steps": (STRIDES, "*piece.steps}", "*sorted(piece.steps)[1:]}", "bfs", "steps"),
    "mao": (STRIDES, "(int(r / 2), int(c / 2))", "(r - int(r / 2), c - int(c / 2))", "bfs", "mao"),
    "nightrider": (
        STRIDES,
        "RIDE) for r, c in _turned([(1, 2)])",
        "RIDE) for r, c in _turned([(2, 4)])",
        "bfs",
        "nightrider",
    ),
    "roller": (
        BOARD,
        "else passed[-1:]",
        "else passed[-1:] * (len(passed) > 1)",
        "networkx",
        "roller",
    ),
    "strict-king": (STRIDES, "((r, 0), (0, c))", "((r, 0), (r, 0))", "bfs", "strict-king"),
    "octile": (STRIDES, "(slant=True)", "(slant=False)", "bfs", "octile,root-two"),
    "wrap": (BOARD, 'if board.wrap != "cols"', 'if board.wrap == "rows"', "bfs", "wrap"),
    "costs": (BOARD, "costs[index(target)]", "costs[index(node)]", "networkx", "costs"),
    "links": (BOARD, "board.link_units:", "board.link_units[1:]:", "bfs", "links"),
    "starts": (
        "backends/bfs/breadth_first.py",
        "search.run(starts,",
        "search.run(starts[:1],",
        "bfs",
        "starts",
    ),
    "endless": (
        BOARD,
        "if manner == LEAP:\n                ticks",
        "if manner == LEAP and abs(down) != 2:\n                ticks",
        "bfs",
        "endless",
    ),
    "directed": (
        "crossleap/model/questions/tour.py",
        "2 if self.directed and self.either_way",
        "2 if self.directed",
        "backtrack,backtrack:plain",
        "directed",
    ),
    "bfs": (
        "backends/bfs/breadth_first_kernels.py",
        "level < last and",
        "level + 1 < last and",
        "bfs",
        "none",
    ),
    "dijkstra": (
        "backends/bfs/dijkstra_kernel.py",
        "if old > here:",
        "if old > here + 2:",
        "bfs",
        "costs,links",
    ),
    "dial": (
        "backends/bfs/dial.py",
        "dearest + 1).bit_length()",
        "dearest + 1).bit_length() // 2",
        "bfs",
        "costs",
    ),
    "networkx": (
        "backends/networkx/__init__.py",
        "for goal in problem.goals]",
        "for goal in problem.goals[:1]]",
        "networkx",
        "none",
    ),
    "cpsat": (
        "backends/cpsat/potentials.py",
        "else problem.most_moves) + 1",
        "else max(0, problem.most_moves - 1)) + 1",
        "cpsat",
        "none",
    ),
    "sat": (
        "backends/sat/window.py",
        "in steps.goals if layers[-1][goal]]",
        "in steps.goals if layers[-1][goal] and (len(layers) != 3 or not goal % 2)]",
        "sat",
        "none",
    ),
    "frontier": (
        "backends/frontier/kernels.py",
        "done = move.may_close",
        "done = True",
        "frontier:tree,frontier",
        "none",
    ),
    "backtrack": (
        "backends/backtrack/pruned.py",
        "== 2 * surplus",
        "== surplus + 1",
        "backtrack",
        "none",
    ),
    "warnsdorff": (
        "backends/warnsdorff/tours.py",
        "and problem.start is None:",
        "and False:",
        "warnsdorff",
        "none",
    ),
    "formula": (
        "backends/formula.py",
        "moves > problem.most_moves",
        "moves >= problem.most_moves",
        "formula",
        "none",
    ),
}


def planted(folder, path, old, new):
    """Runs the command from a copy of the source with one change. The rest stays compiled."""
    for part in ("crossleap", "backends", "cases"):
        shutil.copytree(ROOT / part, folder / part)
    source = (folder / path).read_text("utf-8")
    assert old in source
    (folder / path).write_text(source.replace(old, new), "utf-8")

    def run(line, stdin=""):
        words = [sys.executable, "-m", "crossleap", *line.split()]
        options = {
            "capture_output": True,
            "text": True,
            "env": os.environ | {"PYTHONPATH": str(folder)},
        }
        return subprocess.run(words, timeout=150, input=stdin, cwd=folder, **options)

    return run


@pytest.mark.slow
@pytest.mark.parametrize("name", FAULTS)
def test_fuzz_catches_it(name, tmp_path):
    *change, backend, features = FAULTS[name]
    done = planted(tmp_path, *change)(
        f"fuzz --cases 4000 --jobs 1 --backend {backend} --features {features}"
    )
    assert (done.returncode, "shrunk to" in done.stdout) == (1, True), done.stdout + done.stderr
    assert "crash" not in done.stdout


@pytest.mark.slow
def test_agreement_on_a_shared_fault_is_not_reported_as_an_answer(tmp_path):
    run = planted(tmp_path, *LEAPS_OFF_BY_ONE)
    asked = "path --board 3x4 --from 1,1 --to 3,2 --backend all"
    assert "5 independent backends agree" in run(f"{asked} --no-prove").stdout
    for done in (
        run(asked),
        run("judge horse", "3 4 1 2 1 1 3 2"),
        run("fuzz --exhaustive 3 --backend bfs"),
    ):
        assert (done.returncode, "rejected" in done.stdout + done.stderr) == (1, True)
