"""Each kind of output: the text that is right, and the verdict on each way to be wrong."""

import pytest

from crossleap.contest.tasks import find_task
from crossleap.contest.tasks.oracle import Oracle
from crossleap.contest.tasks.outputs.text import compare_words

GRAPH = """version = 4
input = ["nodes edges", "edges*{from to cost}"]
start = "first"
limits = {nodes = [1, 9], edges = [0, 20], cost = [0, 9]}
"""
ONE_WAY, TWO_WAY = "graph = {directed = true}\n", "graph = {directed = false}\n"
TO_LAST = GRAPH + TWO_WAY + 'goal = "last"\n'
GRID = """version = 4
piece = "wazir"
input = ["rows cols", "grid"]
start = "top left"
limits = {rows = [1, 9], cols = [1, 9]}
"""
ACROSS = GRID + 'goal = "bottom right"\n'
QUERIES = """version = 4
input = ["nodes edges queries", "edges*{from to cost}", "queries*{start goal}"]
graph = {directed = true}
limits = {nodes = [1, 9], edges = [0, 9], queries = [1, 9], cost = [1, 9]}
"""
ENDLESS_QUERIES = """version = 4
board = "endless"
piece = "bishop"
start = [0, 0]
input = ["queries", "queries*{goal_row goal_col}"]
limits = {queries = [1, 9], goal_row = [-9, 9], goal_col = [-9, 9]}
"""
SIGNED = (GRAPH + ONE_WAY).replace("cost = [0, 9]", "cost = [-9, 9]")
K_COSTS = (TO_LAST.replace(TWO_WAY, ONE_WAY)).replace("limits = {", "limits = {k = 3, ")
LOOPING = "3 3  1 2 1  2 3 -2  3 2 1"
BY_RULES = """version = 4
rules = "steps.py"
input = ["start goal"]
limits = {start = [0, 4], goal = [0, 4]}
"""
STEPS = """def moves(test, state):
    return [(state + 1) % 6, (state + 2) % 6]
def show(state):
    return str(state)
"""
RULES = {"steps.py": STEPS, "named.py": STEPS.replace("str(state)", "f'at{state}'")}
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
    "k costs": (
        K_COSTS + output(found='"{costs}"', length='"nodes"'),
        "3 4  1 2 1  2 3 1  2 3 1  1 3 5",
        "3 3 6\n",
        {
            "3 6 6": ("wrong-length", "cost 2 is '6', and 3 is right"),
            "3 3 7": ("wrong-length", "cost 3 is '7'"),
            "3 3": ("malformed", "a cost"),
            "-1": ("false-no-path", "there is one"),
        },
    ),
    "one of k costs": (
        K_COSTS + output(found='"{costs}"'),
        "2 1  1 2 4",
        "4\n",
        {"5": ("wrong-length", "cost 1")},
    ),
    "none of k costs": (
        K_COSTS + output(found='"{costs}"'),
        "2 0",
        "-1\n",
        {"4": ("false-path", "there is none")},
    ),
    "a negative cycle": (
        SIGNED + 'goal = "last"\n' + output(unbounded='"LOOP"', found='"{length} {route}"'),
        LOOPING,
        "LOOP\n",
        {"-1 1 2 3": ("missed-cycle", "without end")},
    ),
    "no negative cycle": (
        SIGNED + 'goal = "last"\n' + output(unbounded='"LOOP"'),
        "2 1  1 2 -3",
        "-3\n",
        {"LOOP": ("false-cycle", "'-3' is right")},
    ),
    "a table with a negative cycle": (
        SIGNED + output(unbounded='"LOOP"', found='"{table}"'),
        LOOPING,
        "LOOP\n",
        {"0 1 -1": ("missed-cycle", "")},
    ),
    "all pairs": (
        GRAPH.replace('start = "first"\n', "") + ONE_WAY + output(found='"{all_pairs}"'),
        "2 1  1 2 4",
        "0 4\n-1 0\n",
        {"0 4 4 0": ("wrong-length", "on node 1 from node 2")},
    ),
    "the longest": (
        'objective = "longest"\npromises = ["acyclic"]\n' + GRAPH + ONE_WAY + 'goal = "last"\n',
        DIAMOND,
        "6\n",
        {"2": ("wrong-length", "the greatest is 6")},
    ),
    "a bottleneck with the first square": (
        'objective = "minimax"\n'
        + ACROSS
        + "grid = {costs = [1, 9]}\n"
        + output(length='"squares"'),
        "1 3\n271",
        "7\n",
        {},
    ),
    "a bottleneck with no move": (
        'objective = "widest"\n'
        + ACROSS
        + "grid = {costs = [1, 9]}\n"
        + output(length='"squares"'),
        "1 1\n4",
        "4\n",
        {},
    ),
    "the first square of a route from a side": (
        ACROSS.replace("top left", "top row")
        + "grid = {costs = [1, 9]}\n"
        + output(length='"squares"'),
        "2 2\n92\n93",
        "5\n",
        {},
    ),
    "a function's letters": (
        FUNCTION + ACROSS + output(found='"{directions}"'),
        CORNER,
        '"RDR"\n',
        {},
    ),
    "a function's words": (
        FUNCTION + ACROSS + output(found='"{directions}"', directions="{east = [0, 1]}"),
        "1 3\n...",
        '["east", "east"]\n',
        {},
    ),
    "a function's edges": (
        FUNCTION + TO_LAST + output(found='"{edges}"'),
        DIAMOND,
        "[[1,2],[2,4]]\n",
        {},
    ),
    "edges against their written way": (
        TO_LAST + output(found='"{edges}"', edge='"{number}"'),
        "3 2  3 2 1  2 1 1",
        "2\n1\n",
        {},
    ),
    "signs beside a claim": (
        TO_LAST + output(found='"cost=<{length}>."'),
        DIAMOND,
        "cost=<2>.\n",
        {
            "cost=< 2 >.": OK,
            "cost=<3>.": ("wrong-length", ""),
            "cost=<x>.": ("malformed", "the length"),
        },
    ),
    "a tour's word for a wall": (
        'kind = "tour"\n' + GRID + output(found='"{board}"', wall='"X"'),
        CORNER,
        "1 2 X\nX 3 4\n",
        {},
    ),
    "tours one after another": (
        'kind = "tour"\ntests = true\n' + GRID + output(found='"{route}"'),
        f"2 {CORNER}\n1 1\n.",
        "1 1\n1 2\n2 2\n2 3\n1 1\n",
        {},
    ),
    "a closed tour that comes home": (
        'kind = "tour"\nclosed = true\n' + GRAPH + ONE_WAY + output(found='"{route}"'),
        "3 3  1 2 1  2 3 1  3 1 1",
        "1 2 3\n",
        {"1 2 3 1": OK},
    ),
    "reaches one after another": (
        'kind = "reach"\ntests = true\n'
        + ACROSS.replace("limits = {", "limits = {k = 1, ")
        + output(found='"{route}"'),
        "2 1 2\n..\n2 1\n.\n.",
        "1 1\n1 2\n1 1\n2 1\n",
        {},
    ),
    "routes one after another, of which one counts its nodes": (
        "tests = true\n" + TO_LAST + output(found='"{moves} {route}"'),
        f"2 {DIAMOND}  2 1  1 2 1",
        "2 1 2 4\n1 1 2\n",
        {"3 1 2 4  1 1 2": ("wrong-length", "test 1")},
    ),
    "letters round a seam": (
        'wrap = "cols"\n' + ACROSS + output(found='"{directions}"'),
        SHUT,
        "L\n",
        {},
    ),
    "a tour from a wall": ('kind = "tour"\nends_on_walls = true\n' + GRID, "1 2\n#.", "-1\n", {}),
    "k costs to a wall": (
        "ends_on_walls = true\n"
        + ACROSS.replace("limits = {", "limits = {k = 2, ")
        + output(found='"{costs}"'),
        "1 2\n.#",
        "-1\n",
        {},
    ),
    "k costs on a board with costs": (
        ACROSS.replace("limits = {", "limits = {k = 2, ")
        + "grid = {costs = [1, 9]}\n"
        + output(found='"{costs}"'),
        "2 2\n12\n34",
        "6\n7\n",
        {},
    ),
    "tests of which one is cut off": (
        "tests = true\n" + GRID + output(found='"{farthest}"'),
        f"2 {SHUT}\n{OPEN}",
        "-1\n2\n",
        {"-1 3": ("wrong-length", "test 2")},
    ),
    "a count by rules": (BY_RULES + output(found='"{length} {count}"'), "0 3", "2 2\n", {}),
    "a function's states": (
        FUNCTION + BY_RULES + output(found='"{route}"'),
        "0 4",
        "[0, 2, 4]\n",
        {},
    ),
    "a function's states in words": (
        FUNCTION + BY_RULES.replace("steps.py", "named.py") + output(found='"{route}"'),
        "0 2",
        '["at0", "at2"]\n',
        {},
    ),
    "a reach by rules, past the goal": (
        'kind = "reach"\n'
        + BY_RULES.replace("limits = {", "limits = {k = 3, ")
        + output(found='"YES"'),
        "0 0",
        "YES\n",
        {},
    ),
    "a length by rules": (BY_RULES, "0 4", "2\n", {}),
    "a query to the start": (ENDLESS_QUERIES, "1  0 0", "0\n", {}),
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


def answered(folder, text, given):
    for name, content in {**RULES, "task.toml": text}.items():
        (folder / name).write_text(content)
    task = find_task(folder / "task.toml")
    tests = task.read(given)
    return task, tests, list(map(Oracle(task), tests))


@pytest.mark.parametrize("name", CASES)
def test_the_right_text_and_the_verdicts(name, tmp_path):
    text, given, right, verdicts = CASES[name]
    task, tests, truths = answered(tmp_path, text, given)
    assert task.print_answers(tests, truths) == right
    for said, (verdict, words) in {right: OK, **verdicts}.items():
        grade = task.grade(tests, truths, said)
        assert grade.verdict == verdict and words in grade.message, (said, grade)


@pytest.mark.parametrize(
    ("name", "lacks_a_route", "picture"),
    [
        ("length and route", False, None),
        ("a count", False, "1 2 3"),
        ("a length by rules", False, "0 -> 2 -> 4"),
        ("no route", True, "S # G"),
        ("a numbered tour", False, None),
        ("a negative cycle", False, None),
        ("queries", True, None),
        ("the farthest", False, None),
        ("a square cut off", True, None),
    ],
)
def test_what_a_summary_and_a_failure_show(name, lacks_a_route, picture, tmp_path):
    task, (test,), (truth,) = answered(tmp_path, *CASES[name][:2])
    assert task.lacks_a_route(test, truth) == lacks_a_route
    assert task.picture(test, truth) == picture


@pytest.mark.parametrize(
    ("given", "is_kept"), [("2 3  1 2 1  1 2 2  1 2 3", True), ("2 1  1 2 1", False)]
)
def test_a_promised_path_means_k_of_them(given, is_kept, tmp_path):
    text = 'promises = ["path"]\n' + K_COSTS + output(found='"{costs}"')
    *_, (truth,) = answered(tmp_path, text, given)
    assert truth.has_open_queries != is_kept


@pytest.mark.parametrize(
    ("keys", "given", "status"),
    [
        ("", SHUT, "unknown"),
        ('promises = ["path"]\n', OPEN, "found"),
        ('promises = ["path"]\n', SHUT, "none"),
        ('promises = ["path"]\nends_on_walls = true\n', "1 2\n.#", "none"),
    ],
)
def test_a_task_of_any_kind_is_searched_only_for_a_promised_route(keys, given, status, tmp_path):
    *_, (truth,) = answered(tmp_path, f'kind = "any"\n{keys}{ACROSS}', given)
    assert truth.result.status == status


@pytest.mark.parametrize(
    ("said", "due", "tolerance", "is_json", "fault"),
    [
        ("1  2\n", "1 2", None, False, ""),
        ("1,2", "1 2", None, False, "word 1 is '1,2', and the answer has '1'"),
        ("2.0", "2", None, False, "it says '2.0', and the answer has '2'"),
        ("1", "1 2", None, False, "it ends where the answer goes on with '2'"),
        ("1 2", "1", None, False, "it goes on with '2' where the answer ends"),
        ("[1, 2.0]", "[1,2]", None, True, ""),
        ("2.5", "2", None, True, "it says '2.5', and the answer has '2'"),
        ("2.1", "2", 0.1, True, ""),
        ("YES 0.6", "YES 0.5", 0.1, False, ""),
        ("YES 0.61", "YES 0.5", 0.1, False, "word 2 is '0.61', and the answer has '0.5'"),
        ("-110", "-100", 0.1, False, ""),
        ("nan", "1", 0.1, False, "it says 'nan', and the answer has '1'"),
    ],
)
def test_an_output_beside_a_references(said, due, tolerance, is_json, fault):
    grade = compare_words(said, due, tolerance, is_json)
    assert (grade.failed, grade.message) == (bool(fault), fault)
