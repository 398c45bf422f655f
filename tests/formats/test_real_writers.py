"""What real programs write reads back as the same graph, or gets a question that settles it."""

import csv
import io
import json
import math
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from random import Random

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.io

from crossleap.errors import InputError
from crossleap.formats.graphs import parse_graphs, table
from crossleap.formats.notes import AmbiguityError
from crossleap.formats.options import Reading
from crossleap.formats.tables.workbooks import read_table_bytes

NAMES = (
    *("Ash Vale", "Köln", "O'Hare", 'The "Crown"', "Leeds, West", "a;b", "#python", "Gate # 3"),
    *("source", "weight", "to", "01", "007", "50%", "N/A st", "x|y", "東京", "St. Ives", "[a]"),
)
HEADINGS = (
    ("source", "target", "weight"),
    ("From", "To", "Cost"),
    ("origin", "destination", "distance (km)"),
    ("node1", "node2", "length"),
    ("start_node", "end_node", "minutes"),
    ("Town A", "Town B", "score"),
)
DIALECTS = (
    {"dialect": "excel"},
    {"dialect": "excel-tab"},
    {"dialect": "unix"},
    {"delimiter": ";"},
    {"quoting": csv.QUOTE_NONNUMERIC},
)
COSTS = (
    lambda rng: rng.randint(1, 99),
    lambda rng: rng.randint(1, 99999) / 1000,
    lambda rng: rng.random() * 10.0 ** rng.randint(-7, 7),
)


def told(reading, flags):
    """The reading after the flags of one choice."""
    words, changes = iter(flags), {}
    switches = {"--header": ("header", True), "--no-header": ("header", False)}
    switches |= {"--one-way": ("one_way", True), "--two-way": ("one_way", False)}
    for flag in words:
        name, value = switches.get(flag) or (flag[2:].replace("-", "_"), next(words))
        typed = {"columns": lambda x: tuple(x.split(",")), "base": int}
        typed["separator"] = {"comma": ",", "semicolon": ";"}.get
        changes[name] = typed.get(name, lambda x: x)(value)
    return replace(reading, **changes)


def arcs_of(graph):
    moves = [(str(u), str(v), float(cost)) for u, v, cost in graph.edges]
    return sorted(moves if graph.directed else moves + [(v, u, c) for u, v, c in moves])


def is_same(arcs, due):
    return len(arcs) == len(due) and all(
        a[:2] == b[:2] and math.isclose(a[2], b[2], rel_tol=1e-12)
        for a, b in zip(arcs, due, strict=True)
    )


def readings(text, reading, suffix, depth=4):
    """Every graph that some answers to the reader's questions give."""
    try:
        yield arcs_of(parse_graphs(text.encode(), reading, suffix).only())
    except AmbiguityError as question:
        for choice in question.choices if depth else ():
            with suppress(InputError):
                yield from readings(text, told(reading, choice.flags), suffix, depth - 1)


def assert_reads_back(text, g, suffix="", **flags):
    due = sorted((str(u), str(v), float(c)) for u, v, c in g.to_directed().edges(data="weight"))
    assert any(is_same(arcs, due) for arcs in readings(text, Reading(**flags), suffix)), text[:900]


def written(write, *more, **options):
    write(buffer := io.BytesIO(), *more, **options)
    return buffer.getvalue().decode()


def by_csv(rows, **dialect):
    csv.writer(buffer := io.StringIO(), **dialect).writerows(rows)
    return buffer.getvalue()


def random_graph(rng, names, directed=False, extra=6):
    g, cost = (nx.DiGraph if directed else nx.Graph)(), rng.choice(COSTS)
    g.add_nodes_from(names)
    pairs = [(name, rng.choice(names[:place])) for place, name in enumerate(names) if place]
    for u, v in pairs + [rng.sample(names, 2) for _ in range(rng.randint(1, extra))]:
        g.add_edge(u, v, weight=cost(rng))
    return g


def random_names(rng):
    size = rng.randint(4, 9)
    numbers = list(range(base := rng.randint(0, 1), size + base))
    return rng.choice((numbers, rng.sample(range(999), size), rng.sample(NAMES, size)))


@pytest.mark.parametrize("seed", range(60))
def test_edges(seed, tmp_path):
    rng = Random(seed)
    g = random_graph(rng, random_names(rng), directed := rng.random() < 0.5)
    edges, heading = list(g.edges(data="weight")), rng.choice(HEADINGS)
    flags = {"one_way": True} if directed else {}
    pd.DataFrame(edges, columns=heading).to_excel(book := tmp_path / "edges.xlsx", index=seed % 2)
    data, reading = read_table_bytes(book, Reading(**flags))
    assert_reads_back(data.decode(), g, **vars(reading))
    if directed:  # with one pair in both orders, it is asked about
        u, v, _ = next(edge for edge in edges if not g.has_edge(edge[1], edge[0]))
        returning = nx.DiGraph(g)
        returning.add_edge(v, u, weight=123456)
        assert_reads_back(by_csv([heading, *returning.edges(data="weight")]), returning)
    for dialect in DIALECTS:
        assert_reads_back(by_csv(edges, **dialect), g, **flags)
        assert_reads_back(by_csv([heading, *edges], **dialect), g, **flags)
    for names in (heading, None):
        frame = pd.DataFrame(edges, columns=names)
        assert_reads_back(frame.to_csv(index=False), g, **flags)
        assert_reads_back(frame.to_csv(), g, **flags)
        assert_reads_back(frame.to_csv(index=False, sep=";", decimal=","), g, **flags)
    assert_reads_back("\n".join(nx.generate_graphml(g)), g)
    assert_reads_back("\n".join(nx.generate_gml(g)), g)
    assert_reads_back(json.dumps(nx.node_link_data(g, edges="links")), g)
    if isinstance(edges[0][0], int):
        assert_reads_back("\n".join(nx.generate_edgelist(g)), g, **flags)
        assert_reads_back("\n".join(nx.generate_edgelist(g, data=["weight"])), g, **flags)
        assert_reads_back(written(np.savetxt, np.array(edges)), g, **flags)
    theirs, numbered = igraph.Graph.from_networkx(g), nx.convert_node_labels_to_integers(g)
    del theirs.vs["_nx_name"]
    theirs.write_gml(str(tmp_path / "g"))
    assert_reads_back((tmp_path / "g").read_text(), numbered)
    theirs.write_graphml(str(tmp_path / "g"))
    assert_reads_back((tmp_path / "g").read_text(), nx.relabel_nodes(numbered, "n{}".format))


@pytest.mark.parametrize("seed", range(60))
def test_matrices(seed):
    rng = Random(seed)
    g = random_graph(rng, names := random_names(rng), rng.random() < 0.5, extra=30)
    numbered = nx.convert_node_labels_to_integers(g)
    for no_edge in (0, np.inf, np.nan, -1):
        matrix = nx.to_numpy_array(g, nonedge=no_edge, dtype=float)
        if rng.random() < 0.5:
            np.fill_diagonal(matrix, 0)
        frame = pd.DataFrame(matrix, names, names)
        assert_reads_back(frame.to_csv(), g)
        assert_reads_back(frame.to_csv(sep=";", decimal=",", index_label="town"), g)
        if not frame.isna().all(axis=1).any():  # a row of nothing is a blank line
            assert_reads_back(frame.to_csv(index=False, sep="\t"), g)
        assert_reads_back(written(np.savetxt, matrix), numbered)
        assert_reads_back(by_csv(matrix.tolist(), **rng.choice(DIALECTS)), numbered)
    assert_reads_back(written(scipy.io.mmwrite, nx.to_scipy_sparse_array(g)), numbered, base=0)


@pytest.mark.parametrize("seed", range(60))
def test_points(seed):
    rng = Random(seed)
    names, draw = random_names(rng), rng.choice(COSTS[:2])
    places = [(draw(rng), draw(rng)) for _ in names]
    g = nx.Graph()
    for (u, a), (v, b) in combinations(zip(names, places, strict=True), 2):
        g.add_edge(u, v, weight=math.dist(a, b))
    numbered, flags = nx.convert_node_labels_to_integers(g), {"wanted": "cheapest tour"}
    rows = [(name, *place) for name, place in zip(names, places, strict=True)]
    heading = rng.choice((("name", "x", "y"), ("ID", "X", "Y"), ("city", "x_coord", "y_coord")))
    for dialect in DIALECTS:
        assert_reads_back(by_csv([heading, *rows], **dialect), g)
        assert_reads_back(by_csv(rows, **dialect), g, **flags)
        assert_reads_back(by_csv(places, **dialect), numbered, **flags)
    assert_reads_back(pd.DataFrame(places, columns=["x", "y"]).to_csv(), numbered)
    assert_reads_back(pd.DataFrame(rows, columns=heading).to_csv(sep=";", decimal=","), g)
    assert_reads_back(written(np.savetxt, np.array(places)), numbered, **flags)


def outcome(text, reading):
    try:
        return parse_graphs(text, reading).only()
    except InputError as error:
        return str(error)


@pytest.mark.parametrize("seed", range(120))
def test_the_quick_path_gives_what_the_slow_path_gives(seed, monkeypatch):
    rng, mark = Random(seed), ",; \t"[seed % 4]
    cost = rng.choice((*COSTS, lambda rng: f"{rng.randint(1, 9)}.500"))
    rows = [(rng.randrange(60), rng.randrange(60), cost(rng)) for _ in range(400)]
    odd = ("01", "+1", "1.0", "1.5", "1e2", "-0", "#7", "a", "", '"3"', "1,5", "nan", "2.500")
    if seed % 3:
        row = list(rows[at := rng.choice((5, 390))])
        row[rng.randrange(3)] = rng.choice(odd)
        rows[at] = row
    opening = rng.choice(([], [HEADINGS[0]], [(60, 400)], [("# a comment",)], [(400,)]))
    text = "".join(mark.join(map(str, row)) + "\n" for row in [*opening, *rows])
    reading = Reading(decimal_mark=rng.choice((None, None, "comma", "point")))
    slowly = outcome(text, reading)
    for name, value in (("LARGE_TEXT", 100), ("HEAD", len(text) // 2), ("MAX_CITIES", 10)):
        monkeypatch.setattr(table, name, value)
    assert outcome(text, reading) == slowly


def test_a_large_table_is_read_at_once_and_keeps_its_decimal_mark():
    text = "".join(f"{i};{i + 1};1.500\n" for i in range(20_000))
    assert table.read_table(text, Reading(), at_once=True).more is not None
    assert set(parse_graphs(text, Reading(decimal_mark="comma")).only().costs) == {1500}
