"""The evidence "proof" is made in one place."""

import ast

import pytest
from support import ROOT

from crossleap import (
    Board,
    Distances,
    Reach,
    ShortestPath,
    Tour,
    UndecidedError,
    cross_check,
    distances,
    solve,
)


def makers_of_proof(tree):
    """Yield each "proof" that is a value, and is not just compared, looked up or listed."""
    for parent in ast.walk(tree):
        if isinstance(parent, ast.Dict):
            children = parent.values
        elif isinstance(parent, ast.IfExp):
            children = [parent.body, parent.orelse]
        elif isinstance(parent, ast.keyword | ast.Assign | ast.AnnAssign | ast.Return):
            children = [parent.value]
        else:
            children = parent.args if isinstance(parent, ast.Call) else []
        yield from (x for x in children if isinstance(x, ast.Constant) and x.value == "proof")


def test_no_source_outside_the_checker_writes_it():
    sources = [*(ROOT / "crossleap").rglob("*.py"), *(ROOT / "backends").rglob("*.py")]
    makers = {path for path in sources if any(makers_of_proof(ast.parse(path.read_text("utf-8"))))}
    assert {path.parent.name for path in makers} == {"checker"}


def test_nothing_is_proved_once_the_checker_grants_nothing(monkeypatch, cli):
    monkeypatch.setattr("crossleap.checker.answers._proved", lambda checked, reason: checked)
    board = Board(3, 3)
    for problem in (
        ShortestPath(board, "knight", (1, 1), [(3, 3)]),
        ShortestPath(board, "knight", (1, 1), [(2, 2)]),
        Reach(board, "knight", (1, 1), [(3, 3)], k=4),
        Distances(board, "knight"),
    ):
        assert all(result.evidence != "proof" for result in cross_check(problem, "bfs").results)
    assert solve(Tour(board, "wazir", closed=True), prove=False).evidence != "proof"
    with pytest.raises(UndecidedError, match="not proved"):
        distances(board, "knight", (1, 1))
    assert "proof" not in cli("distances --board 3 --from 1,1 --json", code=3).stdout
