"""Graphs: the model, their files, and the commands."""

import itertools
import json
from random import Random

import networkx
import pytest

from crossleap import (
    Graph,
    InputError,
    Reach,
    ShortestPath,
    Tour,
    cross_check,
    distances,
    solve,
    verify,
)
from crossleap.formats.graphs import parse_graphs

ROADS = Graph(4, [(1, 2), (2, 4, 7), (1, 3, 2), (3, 4, 2), (4, 1)], directed=True)


def test_costs_and_directions():
    comparison = cross_check(ShortestPath(ROADS, start=1, goals=[4]))
    assert (comparison.voices, comparison.best.cost, comparison.best.path) == (5, 4, [1, 3, 4])
    assert {result.evidence for result in comparison.results} == {"proof"}
    assert distances(ROADS, start=2).tolist() == [8, 0, 10, 7]


@pytest.mark.slow
def test_the_parity_shortcut_is_not_used_where_moves_are_one_way():
    ring = Graph(3, [(1, 2), (2, 3), (3, 1)], directed=True)
    results = [solve(Reach(ring, start=1, goals=[1], k=k)) for k in (3, 5, 999_999, 1_000_000)]
    assert [result.status for result in results] == ["found", "none", "found", "none"]
    assert {result.evidence for result in results} == {"proof"}


@pytest.mark.parametrize(
    "names", [[0, 1, 2], ["", "a b", "é"], [(1, 2), (), ((1,), "x")], [frozenset({1}), 1.5, b"x"]]
)
def test_any_names_survive_json(names):
    graph = Graph(names, itertools.pairwise(names))
    for problem in (
        ShortestPath(graph, start=names[2], goals=names[:1]),
        Tour(graph, end=names[0]),
    ):
        saved = json.loads(json.dumps(solve(problem).to_dict()))
        assert (verify(problem, saved).evidence, verify(problem, saved).path) == (
            "proof",
            names[::-1],
        )


def test_from_networkx_gives_networkx_s_lengths():
    rng, theirs = Random(1), networkx.gnm_random_graph(3000, 200_000, seed=1, directed=True)
    networkx.set_edge_attributes(
        theirs,
        {e: rng.choice((0, 1, rng.randrange(10**12))) for e in theirs.edges if rng.random() < 0.98},
        "km",
    )
    lengths = networkx.single_source_dijkstra_path_length(theirs, 0, weight="km")
    assert distances(Graph.from_networkx(theirs, "km"), start=0).tolist() == [
        lengths[v] for v in theirs
    ]


def test_explore():
    def pour(jugs):
        a, b = jugs
        to_b, to_a = min(a, 5 - b), min(b, 3 - a)
        return [(3, b), (a, 5), (0, b), (a, 0), (a - to_b, b + to_b), (a + to_a, b - to_a)]

    graph = Graph.explore([(0, 0)], pour)
    assert (
        solve(ShortestPath(graph, start=(0, 0), goals=[s for s in graph.nodes if s[1] == 4])).moves
        == 6
    )
    with pytest.raises(InputError, match="over 100 states"):
        Graph.explore([0], lambda n: [n + 1], limit=100)


PATH = [(1, 2, 1), (2, 3, 1)]


@pytest.mark.parametrize(
    ("text", "edges", "directed"),
    [
        (
            "NAME: x\nTYPE : HCP\nDIMENSION : 3\nEDGE_DATA_SECTION\n 1  2\n2 3\n-1\nEOF\n",
            PATH,
            False,
        ),
        (
            "TYPE:HCP\nDIMENSION:3\nEDGE_DATA_FORMAT:ADJ_LIST\nEDGE_DATA_SECTION\n1 2 -1\n2 3 "
            "-1\n-1",
            PATH,
            False,
        ),
        ("c note\np edge 3 2\ne 1 2\ne 2 3\n", PATH, False),
        ("p tw 3 2\n1 2\n2 3\n", PATH, False),
        ("p sp 3 2\na 1 2 5\na 2 3 0\n", [(1, 2, 5), (2, 3, 0)], True),
        ("# a path\n1 2\n2\t3\n", PATH, False),
        ("source;target;weight\n1;2;1\n2;3;1.0\n;;\n", PATH, False),
        ('from,to\n"New York",b\n', [("New York", "b", 1)], False),
        ("1 2 {'weight': 4}\n2 3 {'weight': 1}\n", [(1, 2, 4), (2, 3, 1)], False),
        ("3 2\n1 2 1\n2 3 1\n", PATH, False),
        (">>graph6<<Bg\n", [(0, 1, 1), (1, 2, 1)], False),
        (
            "\n".join(networkx.generate_graphml(networkx.DiGraph([("a", "b", {"weight": 2.0})]))),
            [("a", "b", 2)],
            True,
        ),
    ],
)
def test_files(text, edges, directed):
    graph = parse_graphs(text).only()
    assert (list(graph.edges), graph.directed) == (edges, directed)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("p edge 3 3\ne 1 2\n", "cut short"),
        ("p edge 3 1\ne 0 2\n", "line 2: a node must be from 1 to 3"),
        ("TYPE : HCP\nDIMENSION : 3\nEDGE_DATA_SECTION\n1 2\n", "cut short"),
        ("TYPE : CVRP\n", "reads HCP"),
        ("3 2\n1 2\n2 3\n", "--graph-format counted"),
        ("a b 1\nb c -1e300\n", "from 'b' to 'c' must be from"),
        ("<graphml", "not valid GraphML"),
    ],
)
def test_bad_files(text, words):
    with pytest.raises(InputError, match=words):
        parse_graphs(text).only()


@pytest.mark.slow
@pytest.mark.parametrize(
    "flags",
    ["--board 5x6", "--board 3x4 --piece king --wall 2,2", "--board 3 --piece wazir --wrap both"],
)
def test_an_exported_board_gives_the_boards_answers(cli, flags):
    cli(f"export hcp {flags} --out g.hcp")
    asked = "tour --closed --count --backend backtrack,cpsat"
    counts = {
        r["count"] for where in (flags, "--graph g.hcp") for r in cli.json(f"{asked} {where}")
    }
    assert len(counts) == 1 and counts != {0}


def test_the_commands(cli):
    cli.write("roads.gr", "p sp 4 4\na 1 2 1\na 2 4 7\na 1 3 2\na 3 4 2\n")
    assert cli("path --graph roads.gr --from 1 --to 4 --picture g.png").stdout.endswith("\n1 3 4\n")
    assert (
        cli("distances --graph roads.gr --from 2 --picture d.svg").stdout == "1 .\n2 0\n3 .\n4 7\n"
    )
    assert "no tour" in cli("tour --graph roads.gr --closed --picture t.svg").stdout
    assert "the nodes are 1 to 4" in cli.refuses("path --graph roads.gr --from 1 --to 5")
    assert "--piece is for boards" in cli.refuses("tour --graph roads.gr --piece king")
    assert "one-way" in cli.refuses("export hcp --graph roads.gr")
    cli("export graphml --graph roads.gr --out g.graphml")
    assert cli.json("path --graph g.graphml --from 1 --to 4")[0]["cost"] == 4
