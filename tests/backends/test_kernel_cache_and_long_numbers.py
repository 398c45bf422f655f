"""A damaged cache of compiled code, and numbers of any length."""

import json

import pytest


@pytest.mark.slow
def test_a_damaged_cache_costs_only_time(cli):
    cli.env["NUMBA_CACHE_DIR"] = str(cli.folder / "cache")
    asked = "path --from a1 --to h8 --backend bfs:compiled"
    cli(asked)
    files = list(cli.folder.glob("cache/*/*"))
    for file in files:
        file.write_bytes(b"")
    assert files and cli.json(asked)[0]["moves"] == 6
    for file in files:
        file.unlink()
        file.mkdir()  # even root cannot write to that
    assert cli.json(asked)[0]["moves"] == 6


def test_long_numbers(cli):
    case = (
        '{"kind": "tour", "piece": "king", "count": true, "board": {"cols": 1, "rows": %s}, '
        '"expect": {"count": %s}}'
    )
    assert "rows has over 100 digits" in cli.refuses("solve -", stdin=case % ("9" * 300_000, 1))
    assert "a count of 999" in cli("solve -", stdin=case % (1, "9" * 20_000), code=1).stdout
    cli.write("deep.toml", "a." * 15_000 + "a = 1")
    assert "nests too deeply" in cli.refuses("judge deep.toml")
    assert json.loads(cli("solve - --json", stdin=case % (1, 1)).stdout)["count"] == 1
