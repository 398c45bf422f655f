"""The task language and the catalogue."""

from itertools import islice

import pytest
from support import ROOT

from crossleap import InputError
from crossleap.contest.stress.input_source import generate
from crossleap.contest.tasks import CATALOGUE, find_task, names
from crossleap.contest.tasks.language.loading import parse_spec
from crossleap.contest.tasks.oracle import Oracle

VARIANT = str(ROOT / "tests" / "stored" / "v1" / "task.toml")


def judged(task, text):
    tests = task.read(text)
    return task.print_answers(tests, Oracle(task).of_input(tests))


@pytest.mark.parametrize(
    ("task", "given", "printed"),
    [
        ("horse", "2 2 1 1 1 1 1 2", "-1"),
        ("horse", "4 9 0 0 3 7 3 7", "0/3 7"),
        ("cses-1193", "2 3/A#B/...", "YES/4/DRRU"),
        ("labyrinth", "1 3/A#B", "NO"),
        ("uva-439", "e2 e4", "To get from e2 to e4 takes 2 knight moves."),
        ("boj-7562", "1/8/0 0/7 0", "5"),
        ("spoj-nakanj", "1/a1 h8", "6"),
        ("abc246-e", "3/1 1/1 3/.../.../...", "2"),
        ("abc007-c", "3 4/2 2/2 3/####/#..#/####", "1"),
        ("hackerrank-castle", "3/.X./.X./.../0 0 0 2", "3"),
        ("boj-2178", "2 3/110/011", "4"),
        ("codeforces-3a", "a1/c3", "2/RU/RU"),
        ("codeforces-3a", "a1/a1", "0"),
        ("cses-3217", "4", "0 3 2 5/3 4 1 2/2 1 4 3/5 2 3 2"),
        ("boj-7576", "3 2/1 0 0/-1 0 1", "1"),
        ("boj-7576", "3 2/1 -1 0/-1 0 0", "-1"),
        ("cses-1194", "3 3/###/#A./###", "YES/1/R"),
        ("cses-1194", "3 3/##M/#A./###", "NO"),
        ("cses-1194", "1 1/A", "YES/0"),
        ("boj-16948", "5/0 0 2 0", "-1"),
        ("kattis-grid", "2 2/11/11", "2"),
        ("aoc-2021-15", "19/11", "2"),
        ("uva-10653", "1 2/0/0 0/0 1/2 3/1/0 1 1/0 0/0 2/0 0", "1/4"),
        ("boj-2206", "1 3/010", "3"),
        ("boj-2206", "1 4/0110", "-1"),
        ("abc184-e", "1 5/Sa#aG", "3"),
        ("uva-532", "1 1 2/SE//2 1 2/S#//#E//0 0 0", "Escaped in 1 minute(s)./Trapped!"),
        ("boj-7576", "2 2/0 0/0 -1", "-1"),
        ("aoc-2021-15", "191/111", "3"),
        ("cses-1667", "3 2/1 2/2 3", "3/1 2 3"),
        ("cses-1667", "3 1/1 2", "IMPOSSIBLE"),
        ("cses-1671", "3 2/1 2 6/2 3 2", "0 6 8"),
        ("cses-1672", "3 1 2/1 2 5/2 1/1 3", "5/-1"),
        ("cses-1195", "3 2/1 2 3/2 3 1", "2"),
        ("cses-1690", "3 2/1 2/2 3", "1"),
        ("cses-1690", "3 5/1 2/1 2/2 3/2 3/2 2", "4"),
        ("library-checker-shortest-path", "2 1 0 1/0 1 7", "7 1/0 1"),
        ("boj-1753", "2 1/2/1 2 3", "INF/0"),
        ("leetcode-743", "[[1,2,1]]/2/1", "1"),
        ("leetcode-743", "[[1,2,1]]/2/2", "-1"),
        ("boj-1697", "5 17", "4"),
        ("leetcode-752", '["8888"]/"0009"', "1"),
        ("leetcode-752", '["0000"]/"0009"', "-1"),
        ("leetcode-773", "[[1,2,3],[4,0,5]]", "1"),
        ("aoc-2024-16", "####/#.E#/#S.#/####", "1002"),
        ("aoc-2022-12", "SbcdefghijklmnopqrstuvwxyE", "25"),
        ("timus-1298", "1", "a1"),
        ("timus-1298", "4", "IMPOSSIBLE"),
        ("numbered-knight", "0/1", "3"),
        ("leetcode-1091", "[[1,0],[0,0]]", "-1"),
        ("leetcode-1926", '[[".", "."]]/[0, 0]', "1"),
        ("leetcode-490", "[[0,0,0]]/[0,0]/[0,1]", "false"),
        ("leetcode-864", '["@aA"]', "1"),
        ("leetcode-1197", "1/1", "2"),
        ("leetcode-2664", "1/1/0/0", "[[0]]"),
    ],
)
def test_the_catalogue_prints_exactly_what_is_asked(task, given, printed):
    assert (
        judged(find_task(task), given.replace("/", "\n") + "\n")
        == printed.replace("/", "\n") + "\n"
    )


@pytest.mark.parametrize("path", sorted(CATALOGUE.glob("*.toml")), ids=lambda path: path.stem)
def test_the_catalogue_passes_the_checks_that_a_users_file_must(path):
    assert parse_spec(path.read_text(), path).file.title


def test_a_copy_of_a_catalogue_task_works(cli):
    assert all(name in cli("tasks").stdout for name in ("cses-1193", "leetcode-864"))
    done = cli("tasks boj-2206")
    assert "runs code" in done.stderr
    cli.write("mine.toml", done.stdout)
    rules = cli.write("boj-2206.py", cli("tasks boj-2206 --rules").stdout)
    assert cli("judge mine.toml", stdin="1 3\n010\n").stdout == "3\n"
    rules.write_text("def moves(test, state):\n    return 1 / 0\n")
    assert "line 2: ZeroDivisionError" in cli.refuses("judge mine.toml", stdin="1 3\n010\n")


OWN = {
    "chess squares": (
        """piece = "knight"
        tests = "eof"
        input = ["start goal"]
        limits = {size = 6}
        output = {path = true}""",
        "a1 b3", "1/a1/b3",
    ),
    "columns first": (
        """distinct = true
        input = ["p q", "size", "goal_col goal_row start_col start_row"]
        limits = {size = [1, 40], p = [1, 9], q = [2, 50]}
        output = {path = true, order = "col row"}""",
        "1 2/3/3 2 1 1", "1/1 1/3 2",
    ),
    "spaced marks": (
        """piece = "queen"
        tests = true
        input = ["cols", "grid"]
        limits = {rows = 2, cols = [7, 30], tests = [2, 4]}
        grid = {start = "S", goal = "T", separator = " "}
        output = {length = "squares", no_path = 0}""",
        "2/7/S . . . . . T/. . . . . . ./7/S # . . . . T/# # . . . . .", "2/0",
    ),
    "spaces as floor, no size line": (
        """piece = "wazir"
        tests = "eof"
        input = ["grid"]
        limits = {rows = [3, 9], cols = [3, 9], tests = [1, 3]}
        promises = ["border"]
        grid = {free = " ", start = "S", goal = "E"}
        output = {found = "Case #{case}: {directions}.", no_path = "Case #{case}: none"}""",
        "#####/#S E#/#####//#####/#S#E#/#####", "Case #1: RR./Case #2: none",
    ),
    "commas, an unused field, a count": (
        """piece = "steps(1,0 0,1)"
        start = "top left"
        goal = "bottom right"
        input = ["rows,cols; id", "n", "n*{(wall_row, wall_col)}"]
        limits = {rows = [1, 30], cols = [1, 30], id = [0, 99], n = [0, 9]}
        output = {found = "{count}", modulus = 7, no_path = 0}""",
        "4,4; 5/1/(1, 2)", "3",
    ),
    "several goals, a sum of sizes, a bare route": (
        """piece = "king"
        tests = true
        input = ["size start_row start_col n", "n*{goal_row goal_col}"]
        limits = {size = [2, 50], n = [1, 4], tests = [1, 50], total = {size = 100}}
        output = {found = "{route}", square = "({row},{col})", separator = " -> "}""",
        "2/4 1 1 2/4 4/2 2/2 1 1 1/1 1", "(1,1) -> (2,2)/(1,1)",
    ),
    "costs by symbol, any row": (
        """piece = "wazir"
        wrap = "cols"
        start = "top row"
        goal = "bottom row"
        input = ["rows cols", "grid"]
        limits = {rows = [1, 9], cols = [1, 9]}
        grid = {costs = {"." = 1, "~" = 5}}
        output = {length = "moves"}""",
        "3 3/.##/~#./##.", "7",
    ),
    "large costs": (
        """piece = "wazir"
        start = [1, 1]
        goal = "bottom right"
        input = ["size", "grid"]
        limits = {size = [1, 20]}
        grid = {costs = [0, 1000000000], separator = ","}
        output = {found = "{length} {directions}", length = "squares"}""",
        "2/7,1000000000/20,0", "27 DR",
    ),
    "reach": (
        """kind = "reach"
        piece = "knight"
        input = ["start goal k"]
        limits = {size = 8, k = [0, 20]}
        output = {found = "YES", no_path = "NO"}""",
        "a1 h8 7", "NO",
    ),
    "a table with walls": (
        """piece = "knight"
        input = ["rows cols", "grid"]
        limits = {rows = [1, 9], cols = [1, 9]}
        grid = {start = "K"}
        output = {found = "{table}", wall = "#", unreachable = "-"}""",
        "2 3/K#./...", "0 # -/- - 1",
    ),
    "a function's route": (
        """function = "route"
        piece = "wazir"
        base = 0
        input = ["rows", "cols", "[*{[wall_row,wall_col]}]",
            "[start_row,start_col]", "[goal_row,goal_col]"]
        limits = {rows = [1, 9], cols = [1, 9]}
        output = {found = "{route}", no_path = "[]"}""",
        "2/2/[[0,1]]/[0,0]/[1,1]", "[[0,0],[1,0],[1,1]]",
    ),
    "closed tours counted": (
        """kind = "tour"
        closed = true
        piece = "wazir"
        input = ["rows cols", "grid"]
        limits = {rows = [1, 5], cols = [1, 5]}
        output = {found = "{count}", no_path = 0}""",
        "4 4/..../..../..../....", "6",
    ),
    "a matrix, and a count of routes": (
        """version = 3
        input = ["nodes", "matrix", "start goal"]
        graph = {no_edge = -1}
        limits = {nodes = [1, 30], cost = [1, 9]}
        output = {found = "{length} {count}"}""",
        "3/0 1 2/1 0 1/2 1 0/1 3", "2 2",
    ),
    "a matrix in JSON, with no size": (
        """version = 3
        function = "far"
        input = ["matrix"]
        start = "first"
        base = 0
        graph = {json = true, directed = true}
        limits = {nodes = [1, 9]}
        output = {found = "{table}"}""",
        "[[0,1,0],[0,0,0],[1,0,0]]", "[0, 1, -1]",
    ),
    "a tree, whose edges the input does not count": (
        """version = 3
        input = ["nodes", "edges*{from to}", "queries", "queries*{start goal}"]
        promises = ["connected"]
        graph = {}
        limits = {nodes = [1, 50], edges = "nodes - 1", queries = [1, 9]}""",
        "3/1 2/3 2/2/1 3/2 2", "2/0",
    ),
    "edges to the end, printed by number": (
        """version = 3
        input = ["nodes", "...*{from to cost}"]
        start = "first"
        goal = "last"
        promises = ["acyclic", "path"]
        graph = {directed = true}
        limits = {nodes = [2, 30], edges = [1, "min(90, nodes * nodes)"], cost = [0, 9]}
        output = {found = "{length}\\n{edges}", edge = "{number}", separator = " "}""",
        "3/2 3 1/1 2 5/1 2 4", "5/3 1",
    ),
    "repeated edges count apart": (
        """version = 3
        input = ["nodes edges", "edges*{from to}"]
        start = "first"
        goal = "last"
        graph = {}
        limits = {nodes = [1, 9], edges = [0, 20]}
        output = {found = "{count}", no_path = 0}""",
        "3 4/1 2/2 1/2 3/3 2", "4",
    ),
    "queries on a grid": (
        """version = 3
        piece = "wazir"
        input = ["rows cols queries", "grid", "queries*{start_row start_col goal_row goal_col}"]
        limits = {rows = [1, 9], cols = [1, 9], queries = [1, 5]}
        output = {no_path = "NO"}""",
        "1 4 2/..#./1 1 1 2/1 1 1 4", "1/NO",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", OWN)
def test_a_task_of_ones_own(cli, name):
    text, given, printed = OWN[name]
    task = find_task(cli.write("t.toml", text))
    assert judged(task, given.replace("/", "\n") + "\n") == printed.replace("/", "\n") + "\n"


@pytest.mark.slow
@pytest.mark.parametrize("name", [*(n for n in names() if n == find_task(n).name), VARIANT, *OWN])
def test_a_task_reads_what_it_writes_and_grades_its_own_answers(cli, name):
    task = find_task(cli.write("t.toml", OWN[name][0]) if name in OWN else name)
    inputs = list(islice(generate(Oracle(task), 60, 1), 30 if name in OWN else 16))
    assert len({given.text for given in inputs}) == len(inputs) >= 8
    for given in inputs:
        assert task.read(given.text) == given.tests, given.text
        truths = Oracle(task).of_input(given.tests)
        right = task.print_answers(given.tests, truths)
        assert task.grade(given.tests, truths, right).verdict == "ok"
        # With a word too many, every test's answer is read, and only that word is blamed.
        spoiled = task.grade(given.tests, truths, right + "\n7")
        assert spoiled.failed, (given.text, right)


@pytest.mark.parametrize(
    ("name", "given", "words"),
    [
        ("abc007-c", "3 4\n2 2\n2 3\n####\n#...\n####", "border of walls"),
        ("leetcode-1197", "200\n101", "from 0 to 300"),
        ("leetcode-864", '["@bB"]', "sets"),
        ("leetcode-1091", "[[0,0]]", "square"),
        ("boj-7576", "2 2\n-1 -1\n-1 -1", "every square is a wall"),
        ("labyrinth", "1 2\n.B", "no start"),
        ("cses-1667", "2 1\n1 1", "no loops"),
        ("cses-1667", "2 2\n1 2\n2 1", "no repeats"),
        ("cses-1667", "2 1\n1 3", "line 2: to must be from 1 to 2, not 3"),
        ("cses-1671", "2 1\n2 1 5", "every node can be reached"),
        ("cses-1690", "2 5" + "\n1 2" * 5, "edges must be from 1 to 4, not 5"),
        ("library-checker-shortest-path", "2 1 1 1\n0 1 5", "the start is the goal"),
        ("leetcode-743", "[[1,3,1]]\n2\n1", "to must be from 1 to 2, not 3"),
        ("leetcode-752", '["888"]\n"0009"', "dead must be 4 of 0123456789"),
        ("leetcode-773", "[[1,2,3],[4,0,4]]", "no two of grid"),
        ("boj-7576", "2 2\n1 2\n0 0", "unknown character '2'"),
    ],
)
def test_an_input_that_breaks_a_promise_is_refused(name, given, words):
    with pytest.raises(InputError, match=words):
        find_task(name).read(given)
