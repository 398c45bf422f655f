"""Each kind of output: the text that is right, and the verdict on each way to be wrong."""

import pytest

from crossleap.tasks import find_task
from crossleap.tasks.oracle import Oracle

GRAPH = """version = 3
input = ["nodes edges", "edges*{from to cost}"]
start = "first"
limits = {nodes = [1, 9], edges = [0, 20], cost = [0, 9]}
"""
ONE_WAY, TWO_WAY = "graph = {directed = true}\n", "graph = {directed = false}\n"
TO_LAST = GRAPH + TWO_WAY + 'goal = "last"\n'
GRID = """version = 3
piece = "wazir"
input = ["rows cols", "grid"]
start = "top left"
limits = {rows = [1, 9], cols = [1, 9]}
"""
ACROSS = GRID + 'goal = "bottom right"\n'
QUERIES = """version = 3
input = ["nodes edges queries", "edges*{from to cost}", "queries*{start goal}"]
graph = {directed = true}
limits = {nodes = [1, 9], edges = [0, 9], queries = [1, 9], cost = [1, 9]}
"""
ENDLESS_QUERIES = """version = 3
board = "endless"
piece = "bishop"
start = [0, 0]
input = ["queries", "queries*{goal_row goal_col}"]
limits = {queries = [1, 9], goal_row = [-9, 9], goal_col = [-9, 9]}
"""
FUNCTION = 'function = "f"\n'
DIAMOND, LOLLIPOP = "4 4  1 2 1  2 4 1  1 3 1  3 4 5", "3 4  1 2 0  2 1 0  2 3 4  2 3 7"
OPEN, CORNER, SHUT = "2 2 \n..\n..", "2 3\n..#\n#..", "1 3\n.#."
OK = "ok", ""


def output(**keys):
    return "[output]\n" + "".join(f"{key} = {value}\n" for key, value in keys.items())


CASES = {
    "length and route": (
        TO_LAST + output(found='"{length}\\n{route}"'),
        DIAMOND,
        "2\n1 2 4\n",
        {
            "6 1 3 4": ("wrong-length", "the least is 2"),
            "3 1 2 4": ("wrong-length", "it says 3"),
            "2 1 4": ("illegal-move", "no edge joins them"),
            "2 1 2": ("wrong-route", "no goal"),
            "-1": ("false-no-path", "finds no path"),
            "two": ("malformed", "the length or -1"),
        },
    ),
    "a simple route": (
        TO_LAST + output(found='"{route}"', simple="true"),
        LOLLIPOP,
        "1 2 3\n",
        {"1 2 1 2 3": ("wrong-route", "visits 1 twice")},
    ),
    "any route": (
        TO_LAST + output(found='"{moves} {route}"', shortest="false"),
        DIAMOND,
        "2 1 2 4\n",
        {"2 1 3 4": OK, "3 1 3": ("malformed", "3 moves need 4 nodes, and it lists 2")},
    ),
    "edges": (
        TO_LAST + output(found='"{moves}\\n{edges}"'),
        DIAMOND,
        "2\n1 2\n2 4\n",
        {
            "2 2 1 4 2": OK,
            "2 1 2 3 4": ("wrong-route", "edge 2 begins on 3, and the route is on 2"),
        },
    ),
    "numbered edges": (
        TO_LAST + output(found='"{edges}"', edge='"{number}"'),
        LOLLIPOP.replace("2 1 0", "2 1 1"),
        "1\n3\n",
        {
            "1 4": ("wrong-route", "edge number 4 has a cheaper one"),
            "1 5": ("malformed", "no edge number 5"),
            "0 3": ("malformed", "no edge number 0"),
        },
    ),
    "a count": (
        TO_LAST + output(found='"{count} {length}"', modulus=3),
        "3 4  1 2 1  1 2 1  2 3 1  3 2 1",
        "1 2\n",
        {"4 2": ("wrong-count", "there are 1"), "1 3": ("wrong-length", "the least is 2")},
    ),
    "no route": (ACROSS, SHUT, "-1\n", {"2": ("false-path", "there is none")}),
    "squares": (
        ACROSS + output(found='"{length}\\n{route}"', length='"squares"', square='"({row},{col})"'),
        CORNER,
        "4\n(1,1)\n(1,2)\n(2,2)\n(2,3)\n",
        {
            "4 ( 1, 1 ) (1,2)(2,2) (2,3)": OK,
            "3 (1,1) (1,2) (2,2) (2,3)": ("wrong-length", "it counts moves"),
            "4 (1,1) (2,1) (2,2) (2,3)": ("illegal-move", "wall"),
        },
    ),
    "without the start": (
        ACROSS + output(found='"{route}"', with_start="false"),
        CORNER,
        "1 2\n2 2\n2 3\n",
        {"1 2 2 2": ("wrong-route", "no goal")},
    ),
    "letters": (
        ACROSS + output(found='"Case {case}: {directions}"'),
        CORNER,
        "Case 1: RDR\n",
        {"Case 1: RDX": ("malformed", "not 'X'"), "Case 2: RDR": ("malformed", "expected")},
    ),
    "no letters": (ACROSS + output(found='"{length}\\n{directions}"'), "1 1\n.", "0\n", {}),
    "words round a seam": (
        'wrap = "cols"\n' + ACROSS + output(found='"{directions}"', directions="{west = [0, -1]}"),
        SHUT,
        "west\n",
        {"west west": ("illegal-move", "wall")},
    ),
    "costs with the first square": (
        ACROSS
        + "grid = {costs = [1, 9]}\n"
        + output(found='"{length}\\n{route}"', length='"squares"'),
        "2 2\n59\n12",
        "8\n1 1\n2 1\n2 2\n",
        {"3 1 1 2 1 2 2": ("wrong-length", "")},
    ),
    "a numbered tour": (
        'kind = "tour"\n' + GRID + output(found='"{board}"'),
        CORNER,
        "1 2 -1\n-1 3 4\n",
        {
            "0 1 # # 2 3": ("wrong-route", "from 0, not from 1"),
            "1 2 # # 2 4": ("wrong-route", "2 squares have the number 2"),
            "-1": ("false-no-path", "no tour"),
        },
    ),
    "closed tours": (
        'kind = "tour"\nclosed = true\n' + GRID + output(found='"{count}"'),
        OPEN,
        "1\n",
        {},
    ),
    "open tours": ('kind = "tour"\n' + GRID + output(found='"{count}"'), OPEN, "2\n", {}),
    "a closed tour's edges": (
        'kind = "tour"\nclosed = true\n' + GRAPH + ONE_WAY + output(found='"{edges}"'),
        "3 3  1 2 1  2 3 1  3 1 1",
        "1 2\n2 3\n3 1\n",
        {"1 3 3 2 2 1": ("illegal-move", "the other way")},
    ),
    "reach": (
        'kind = "reach"\n'
        + ACROSS.replace("limits = {", "limits = {k = 3, ")
        + output(found='"{route}"'),
        "1 2\n..",
        "1 1\n1 2\n1 1\n1 2\n",
        {"1 1 1 2": ("wrong-route", "not exactly 3")},
    ),
    "a table": (
        GRID
        + output(
            found='"{reachable}\\n{table}"', wall='"#"', unreachable='"?"', length='"squares"'
        ),
        "1 4\n..#.",
        "2\n1 2 # ?\n",
        {
            "2 1 3 # ?": ("wrong-length", "it has '3' on 1 2, where 2 is right"),
            "3 1 2 # ?": ("wrong-count", "there are 2"),
            "2 1 2": ("malformed", "a distance"),
        },
    ),
    "a graph's table": (
        GRAPH + ONE_WAY + output(found='"{table}"', separator='", "'),
        DIAMOND,
        "0, 1, 1, 2\n",
        {"0,1,1,2": OK, "0,1,1,6": ("wrong-length", "on node 4")},
    ),
    "the farthest": (
        GRID + output(found='"{farthest}"', length='"squares"'),
        CORNER,
        "4\n",
        {"3": ("wrong-length", "the farthest is 4"), "-1": ("false-no-path", "and none is")},
    ),
    "a square cut off": (
        GRID + output(found='"{farthest}"'),
        SHUT,
        "-1\n",
        {"0": ("false-path", "cut off")},
    ),
    "a function's table": (
        FUNCTION + GRID + output(found='"{table}"'),
        OPEN,
        "[[0,1],[1,2]]\n",
        {"[[0, 1], [1, 2]]": OK, "[0,1,1,2]": ("malformed", "2 rows of 2")},
    ),
    "a function's route": (
        FUNCTION + ACROSS + output(found='"{route}"'),
        "1 2\n..",
        "[[1,1],[1,2]]\n",
        {"[[1,1],[1,2],[1,1]]": ("wrong-route", "no goal")},
    ),
    "a function's nodes": (
        FUNCTION + TO_LAST + output(found='"{route}"'),
        DIAMOND,
        "[1, 2, 4]\n",
        {},
    ),
    "a function's number": (
        FUNCTION + TO_LAST,
        DIAMOND,
        "2\n",
        {"[2]": ("malformed", "must be a number")},
    ),
    "queries": (
        QUERIES + output(found='"{start}>{goal} {length}"', no_path='"none"', length='"nodes"'),
        "3 2 3  1 2 4  2 3 1  1 3  3 1  2 2",
        "1>3 6\nnone\n2>2 1\n",
        {"1>3 6 7 2>2 1": ("wrong-length", "query 2, from 3 to 1: it says '7', and none is right")},
    ),
    "a function's queries": (
        FUNCTION + QUERIES,
        "2 1 2  1 2 4  1 2  2 1",
        "[4,-1]\n",
        {"[4, -1]": OK, "[4, -1, 0]": ("malformed", "follows")},
    ),
    "endless queries": (ENDLESS_QUERIES, "3  2 2  0 1  0 4", "1\n-1\n2\n", {}),
    "several tests": (
        "tests = true\n" + ACROSS + output(found='"{rows}: {length}"'),
        f"2 {OPEN}\n{CORNER}",
        "2: 2\n2: 3\n",
        {
            "2: 2 2: 4": ("wrong-length", "test 2: it says 4"),
            "2: 2 2: 3 9": ("malformed", "follows"),
        },
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_right_text_and_the_verdicts(name, tmp_path):
    text, given, right, verdicts = CASES[name]
    (tmp_path / "task.toml").write_text(text)
    task = find_task(tmp_path / "task.toml")
    truths = Oracle(task).of_input(tests := task.read(given))
    assert task.print_answers(tests, truths) == right
    for said, (verdict, words) in {right: OK, **verdicts}.items():
        grade = task.grade(tests, truths, said)
        assert grade.verdict == verdict and words in grade.message, (said, grade)
