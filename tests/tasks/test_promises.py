"""What an input must keep to, how a shrunk one is repaired, and where its ends are."""

from dataclasses import replace

import pytest

from crossleap import InputError
from crossleap.contest.tasks import find_task
from crossleap.contest.tasks.oracle import Oracle
from crossleap.harness.cases.columns import LONG
from crossleap.harness.cases.edges import is_acyclic, search_tree


def graph(keys="", *, directed=True, ends='start = "first"\ngoal = "last"', limits="", more=""):
    return f"""{keys}
{ends}
input = ["nodes edges", "edges*{{from to cost}}"{more}]
graph = {{directed = {str(directed).lower()}}}
limits = {{nodes = [1, 9], edges = [0, 9], cost = [1, 9]{limits}}}
"""


def grid(
    keys="", *, ends='start = "top left"\ngoal = "bottom right"', limits="", sides="rows cols"
):
    return f"""piece = "wazir"
{ends}
input = ["{sides}", "grid"]
limits = {{rows = [1, 40], cols = [1, 40]{limits}}}
{keys}
"""


def plain(lines, limits, keys=""):
    return f'kind = "any"\ninput = {lines}\nlimits = {{{limits}}}\n{keys}'


MARKED = grid('grid = {start = "A", goal = "B"}', ends="")
SETS = 'grid = {sets = ["aA", "bB", "cC", "dD"]}\nkind = "any"'
LIST = ["n", "n*{a }"]
NESTED = ["[*{[*{a}]}]"]
WORDS = 'words = {a = {length = "m"}, b = {length = "m"}}'
QUERIES = graph(
    "distinct = true",
    ends="",
    limits=", queries = [1, 3]",
    more=', "queries", "queries*{start goal}"',
)


@pytest.fixture
def load(tmp_path):
    def task_of(text):
        (tmp_path / "task.toml").write_text(f"version = 4\n{text}")
        return find_task(tmp_path / "task.toml")

    return task_of


def unchecked(task, text):
    ((test, _),) = task.input.read(text)
    return test


PROMISES = {
    "reachable from the start": (
        graph('promises = ["reachable"]', ends='start = 2\ngoal = "last"'),
        "3 2  2 1 1  2 3 1",
        "3 2  1 2 1  2 3 1",
        "some node cannot",
    ),
    "reachable from the first node": (
        graph('kind = "any"\npromises = ["reachable"]', ends=""),
        "2 1  1 2 1",
        "2 1  2 1 1",
        "some node cannot",
    ),
    "a goal in the list": (
        graph(ends='start = "first"', limits=", goals = [0, 3]", more=', "goals goals*{goal }"'),
        "2 0  1 2",
        "2 0  0",
        "no goal",
    ),
    "no repeats, one way": (
        graph('promises = ["no repeats"]'),
        "2 2  1 2 1  2 1 1",
        "2 2  1 2 1  1 2 2",
        "no repeats",
    ),
    "acyclic": (
        graph('promises = ["acyclic"]'),
        "3 2  1 2 1  2 3 1",
        "3 2  2 3 1  3 2 1",
        "no cycle",
    ),
    "distinct queries": (QUERIES, "2 0 2  1 2  2 1", "2 0 2  1 2  2 2", "the start is the goal"),
    "one start": (MARKED, "1 3\nA.B", "1 3\nAAB", "a second start"),
    "the first sets": (
        grid(SETS, limits=", sets = [1, 3]"),
        "1 2\naA",
        "1 2\nbB",
        "the first 1 to 3 of",
    ),
    "any number of sets": (grid(SETS), "1 8\naAbBcCdD", "1 2\nbB", "the first 0 to 4 of"),
    "one value": (plain(["a"], "a = 3"), "3", "4", "a must be .*3, not 4"),
    "unique": (
        plain(LIST, "n = [1, 5], a = [1, 5]", 'unique = ["a"]'),
        "2 1 2",
        "2 2 2",
        "no two of a",
    ),
    "unique in each list": (
        plain(NESTED, "a = [1, 5], a_lists = [1, 5], as = [1, 5]", 'unique = ["a"]'),
        "[[1,2],[2]]",
        "[[1],[2,2]]",
        "no two of a",
    ),
    "a total": (
        plain(["a"], "a = [1, 9], total = {a = 10}", "tests = true"),
        "3  4 4 2",
        "3  4 4 3",
        "a adds up to 11",
    ),
    "a total of squares": (
        grid("tests = true", limits=", total = {squares = 4}"),
        "2 1 2\n..\n1 2\n..",
        "2 1 2\n..\n1 3\n...",
        "squares adds up to 5",
    ),
    "words of one length": (plain(["a b"], "m = [1, 5]", WORDS), "12 34", "12 345", "one length"),
    "decimals": (
        plain(["a"], "a = [0, 1]", "decimals = {a = 2}"),
        "0.25",
        "1.25",
        "from 0.0 to 1.0, not 1.25",
    ),
}


@pytest.mark.parametrize("name", PROMISES)
def test_an_input_that_breaks_a_promise_is_refused(load, name):
    text, sound, flawed, said = PROMISES[name]
    task = load(text)
    assert task.flaw(task.read(sound)) is None
    with pytest.raises(InputError, match=said):
        task.read(flawed)


def test_a_list_has_as_many_items_as_its_count(load):
    task = load(graph('kind = "any"', ends="", limits=", toll = [1, 9]", more=', "nodes*{toll }"'))
    (test,) = task.read("2 1  1 2 1  5 6")
    assert "toll has 3 items, and must have 2" in task.flaw_of(
        test.with_values({"toll": [5, 6, 7]})
    )


def test_long_and_short_lists_of_edges_reach_the_same_nodes():
    for edges in (3, LONG):
        chain = list(range(edges)), list(range(1, edges + 1))
        assert reaches_all(edges + 1, chain, [0], both_ways=False)
        assert reaches_all(edges + 1, chain, [1], both_ways=True)
        assert reaches_all(edges + 1, chain, [1, 0], both_ways=False)
        assert not reaches_all(edges + 1, chain, [1], both_ways=False)
        assert not reaches_all(edges + 2, chain, [0], both_ways=True)
    assert is_acyclic(3, [(0, 1), (2, 1)])
    assert is_acyclic(4, [(0, 1), (1, 2), (2, 3), (0, 3)])
    assert not is_acyclic(3, [(0, 1), (1, 2), (2, 1)])


@pytest.mark.parametrize(
    ("edges", "has_a_cycle"), [("3 2  2 3 -2  3 2 1", True), ("3 2  2 3 -2  3 2 2", False)]
)
def test_a_negative_cycle_breaks_its_promise_even_out_of_reach(load, edges, has_a_cycle):
    task = load(graph('promises = ["no negative cycle"]').replace("cost = [1,", "cost = [-9,"))
    assert Oracle(task)(task.read(edges)[0]).has_a_barred_cycle == has_a_cycle


@pytest.mark.parametrize(
    ("text", "spoilt", "repaired"),
    [
        (graph('promises = ["no repeats"]'), "2 3  1 2 5  2 1 6  1 2 7", "2 2\n2 1 6\n1 2 7\n"),
        (graph(), "2 2  1 2 5  1 2 7", "2 2\n1 2 5\n1 2 7\n"),
        (grid(), "2 3\n##.\n.##", "2 3\n.#.\n.#.\n"),
        (grid("ends_on_walls = true"), "1 2\n##", "1 2\n##\n"),
        (
            grid('promises = ["border"]', ends="start = [2, 2]\ngoal = [2, 2]").replace(
                "[1, 40]", "[3, 9]"
            ),
            "3 3\n...\n...\n...",
            "3 3\n###\n#.#\n###\n",
        ),
    ],
)
def test_a_shrunk_test_is_repaired(load, text, spoilt, repaired):
    task = load(text)
    assert task.write([task.input.repaired(unchecked(task, spoilt))]) == repaired


@pytest.mark.parametrize(("spoilt", "repaired"), [(0, 1), (3, 3), (9, 5)])
def test_a_number_follows_the_one_that_limits_it(load, spoilt, repaired):
    task = load(plain(["n k"], 'n = [1, 9], k = [1, "n"]'))
    test = task.read("5 2")[0].with_values({"k": [spoilt]})
    assert task.input.repaired(test).number("k") == repaired


def test_a_length_follows_its_word(load):
    task = load(plain(["m", "a b"], "m = [1, 5]", WORDS))
    (test,) = task.read("3 123 124")
    assert task.input.repaired(test.with_values({"m": [5]})) == test


def test_ends_on_a_board_with_levels(load, tmp_path):
    (tmp_path / "rules.py").write_text("def moves(test, state):\n    return []\n")
    layered = {"sides": "levels rows cols", "limits": ", levels = [1, 4]"}
    task = load(grid('rules = "rules.py"', **layered))
    (test,) = task.read("3 1 2\n..\n\n..\n\n..")
    assert task.input.free_ends(test) == ([(1, 1, 1)], [(3, 1, 2)])
    assert (task.input.amounts(test)["size"], task.input.table_columns(test)) == (2, 2)
    assert task.input.picture(test, []) is None
    task = load(
        grid('rules = "rules.py"', ends='start = "left column"\ngoal = "right column"', **layered)
    )
    (test,) = task.read("1 2 3\n...\n...")
    assert task.input.free_ends(test) == ([(1, 1, 1), (1, 2, 1)], [(1, 1, 3), (1, 2, 3)])


@pytest.mark.parametrize(
    ("text", "limits"),
    [
        (
            graph(limits=", k = [1, 3]", more=', "k"', keys='kind = "reach"'),
            {"nodes": (1, 9), "edges": (0, 9), "cost": (1, 9), "k": (1, 3)},
        ),
        (
            grid('kind = "any"\ngrid = {marks = {M = [3, 9999]}}'),
            {"rows": (1, 40), "cols": (1, 40), "marks M": (3, 1598)},
        ),
        (
            grid('kind = "any"\ngrid = {marks = {M = [3, 7]}}', limits=", squares = 50"),
            {"rows": (1, 40), "cols": (1, 40), "marks M": (3, 7)},
        ),
    ],
)
def test_the_limits_that_a_run_should_reach(load, text, limits):
    spans = load(text).limits_to_reach()
    assert {name: (span[0], span[-1]) for name, span in spans.items()} == limits


def test_a_square_grid_has_one_side(load):
    task = load(grid(sides="size").replace("rows = [1, 40], cols", "size"))
    assert list(task.limits_to_reach()) == ["size"]
    (test,) = task.read("2\n..\n..")
    assert task.flaw_of(replace(test, shape=(1, 4))) == "the grid must be square, not 1x4"


def test_a_small_board_is_drawn_with_its_ends_its_marks_and_a_route(load):
    task = load(grid('kind = "any"\ngrid = {marks = {M = [0, 2]}}'))
    (test,) = task.read("2 3\n.M#\n...")
    assert task.input.picture(test, []).split() == [*"SM#..G"]
    assert task.input.picture(test, [(1, 1), (2, 1)]).split() == [*"0M#1.G"]
    drawn = [task.input.picture(task.read(f"1 {cols}\n{'.' * cols}")[0], []) for cols in (30, 31)]
    assert list(map(bool, drawn)) == [True, False]


@pytest.mark.parametrize(
    ("directed", "words"), [(True, "only from its first"), (False, "both ways")]
)
def test_a_graph_says_how_its_edges_lead(load, directed, words):
    assert words in load(graph(directed=directed)).input.setting()


def test_rules_count_a_graphs_nodes_from_zero(load):
    given = load(graph()).input
    assert (given.for_rules(3), given.from_rules(2), given.from_rules("away")) == (2, 3, None)
    assert [given.square_of(state) for state in ((2, "key"), 2, ())] == [2, 2, ()]


def reaches_all(nodes, ends, starts, both_ways):
    return len(search_tree(nodes, ends, starts, both_ways)) == nodes
