"""The solving commands, as a user types them."""

import json
import os
import pty
import subprocess
import sys
from decimal import Decimal
from math import comb

import pytest
from support import ROOT

from crossleap.commands.app import COMMANDS


def test_json_has_the_contracts_fields(cli):
    results = cli.json("path --from a1 --to h8 --backend all")
    assert [result["backend"] for result in results] == ["bfs", "networkx", "scipy", "cpsat", "sat"]
    for result in results:
        assert (result["status"], result["moves"], result["evidence"]) == ("found", 6, "proof")
        assert (result["path"][0], result["path"][-1], result["presolved"]) == (
            [8, 1],
            [1, 8],
            False,
        )
        assert result["seconds"] >= 0


@pytest.mark.parametrize("size", ["8X8", "8×8", "8"])
def test_flags_as_people_type_them(cli, size):
    typed = "--piece", "Knight", "--from", "(1, 2)", "--to", "A1", "--wall", "c6", "d7"
    assert cli.json("path", "--board", size, *typed)[0]["moves"] == 4


def test_output_uses_the_notation_typed(cli):
    assert cli("path --from a1 --to b3").stdout.endswith("\na1 b3\n")
    assert cli("path --from 8,1 --to 6,2").stdout.endswith("\n8,1 6,2\n")


def test_a_terminal_gets_the_board(cli):
    screen, side = pty.openpty()
    words = ["crossleap", "path", "--board", "3", "--from", "a1", "--to", "b3", "--wall", "b2"]
    subprocess.run(words, stdout=side, check=True)
    assert "3 | . 1 .\r\n2 | . # .\r\n1 | 0 . .\r\n    a b c" in os.read(screen, 4000).decode()


def test_a_tour_prints_as_the_numbered_board(cli):
    rows = cli("tour --board 5 --from 3,3").stdout.splitlines()[-5:]
    assert sorted(map(int, " ".join(rows).split())) == list(range(1, 26))
    assert rows[2].split()[2] == "1"


def test_all_paths(cli):
    assert len(set(cli("path --from a1 --to h8 --all").stdout.splitlines()[3:])) == 108
    (result,) = cli.json("path --board 50 --from 1,1 --to 50,50 --all --limit 3 --backend networkx")
    assert len(result["paths"]) == 3
    assert result["count"] > 10**9


def test_counts_print_whole(cli):
    assert (
        str(comb(198, 99))
        in cli("path --board 100 --piece wazir --from 1,1 --to 100,100 --count").stdout
    )
    line = cli("path --board 2x15001 --piece king --from 1,1 --to 1,15001 --count --json").stdout
    assert json.loads(line, parse_int=Decimal)["count"] == 2**14999


def test_maps(cli):
    cli.write("grid.txt", "S.#\n#.#\n#.G\n")
    cli.write("dungeon.map", "type octile\nheight 2\nwidth 3\nmap\n.T.\n...\n")
    assert cli.json("path --map grid.txt --piece wazir")[0]["moves"] == 4
    assert cli.json("path --map dungeon.map --piece rook --from 1,1 --to 1,3")[0]["moves"] == 3
    assert cli("distances --map grid.txt --piece king").stdout == "0 1 #\n# 1 #\n# 2 2\n"
    assert "leave --board out" in cli.refuses("path --map grid.txt --board 8")


def test_verify(cli):
    case = {"kind": "tour", "board": {"rows": 3, "cols": 8}, "piece": "knight", "closed": True}
    cli.write("case.json", case)
    cli.write("other.json", case | {"closed": False})
    cli.write(
        "proved.json",
        cli("solve - --backend backtrack --prove --json", stdin=json.dumps(case)).stdout,
    )
    cli.write("bare.json", cli("solve case.json --backend backtrack --no-prove --json").stdout)
    assert "DRAT proof" in cli("verify case.json proved.json").stdout
    assert "another problem" in cli("verify other.json proved.json", code=1).stdout
    assert "unchecked" in cli("verify case.json bare.json", code=3).stdout
    assert "not checked" in cli("verify case.json proved.json --time-limit 1e-9", code=3).stdout
    path = {
        "kind": "path",
        "board": case["board"],
        "piece": "rook",
        "start": [1, 1],
        "goals": [[2, 2]],
    }
    cli.write("two.jsonl", f"{json.dumps(case)}\n{json.dumps(path)}")
    cli.write("all.jsonl", cli("solve two.jsonl --backend all --prove --json").stdout)
    assert [r["evidence"] for r in cli.json("verify two.jsonl all.jsonl")].count("proof") == 10


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("pth", "did you mean path"),
        ("path --from a1", "--to is missing"),
        ("path --from a1 --to i9", "--to: the goal i9 is off the 8x8 board"),
        ("path --from a1 --to b2 --wall a1", "--from: the start a1 is on a wall"),
        ("path --from a1 --to b2 --piece knigt", "did you mean knight"),
        ("path --from a1 --to b2 --backend cpsat:cords", "did you mean coords"),
        ("path --from a1 --to b2 --time-limit nan", "not above 0"),
        ("path --from a1 --to b2 --picture a.gif", ".svg or .png"),
        ("path --form a1", "--from"),
        ("path --board 1000000x1000000 --from 1,1 --to 2,3", "use a smaller board"),
        ("reach --from a1 --to b3 --moves 1000000000000", "from 0 to 1,000,000"),
        ("tour --closed --from a1 --to a1", "leave the end out"),
        ("solve missing.json", "missing.json: cannot read it"),
        ("judge hrose", "did you mean horse"),
        ("stress horse -- ./missing", "cannot run"),
        ("bench tuors", "did you mean tours"),
    ],
)
def test_bad_input_gets_one_message(cli, line, words):
    assert words in cli.refuses(line)


def test_an_unsupported_problem_is_undecided(cli):
    assert cli.json("tour --backend bfs", code=3)[0]["status"] == "unsupported"


def shell(cli, line):
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", line], capture_output=True, text=True, cwd=cli.folder
    )
    return done.returncode, done.stdout.count("\n"), done.stderr


def test_output_that_cannot_be_written_ends_cleanly(cli):
    assert shell(cli, "crossleap path --board 50 --from 1,1 --to 50,50 --all | head -5") == (
        0,
        5,
        "",
    )
    code, _, notes = shell(cli, "crossleap fuzz --backend bfs --cases 99999 --json | head -1")
    assert (code, "Error" in notes) == (141, False)
    full = "crossleap: cannot write the output: No space left on device\n"
    assert not os.path.exists("/dev/full") or shell(cli, "crossleap tour >/dev/full") == (
        2,
        0,
        full,
    )
    cli.write("file", "kept")
    blocked = cli("path --from a1 --to b3 --picture file/a.svg", code=2)
    assert "a1 b3" in blocked.stdout
    assert "cannot write file/a.svg" in blocked.stderr


def test_users_text_cannot_steer_the_terminal(cli):
    case = {
        "name": "[red]\x1b[2J",
        "kind": "tour",
        "board": {"rows": 1, "cols": 1},
        "piece": "king",
    }
    said = cli("check - --backend backtrack", stdin=json.dumps(case)).stdout
    assert "[red]\\x1b[2J" in said


@pytest.mark.parametrize("name", COMMANDS)
def test_each_help_has_an_example(cli, name):
    assert f"crossleap {name}" in cli(f"{name} --help").stdout.partition("Example:")[2]


def test_version_launcher_and_completion(cli):
    launched = subprocess.run(
        [sys.executable, "cli.py", "--version"], capture_output=True, text=True, cwd=ROOT
    )
    assert launched.stdout == cli("--version").stdout != ""
    assert "_CROSSLEAP_COMPLETE" in cli("completion bash", apart=True).stdout
    cli.env |= {
        "_CROSSLEAP_COMPLETE": "bash_complete",
        "COMP_WORDS": "crossleap tour --backend warnsdorff:p",
        "COMP_CWORD": "3",
    }
    assert cli("").stdout.split() == ["plain,warnsdorff:plain", "plain,warnsdorff:pohl"]
