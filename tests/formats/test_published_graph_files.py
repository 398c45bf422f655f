"""A reader drops nothing and assumes nothing in silence: files of the kinds that people publish."""

import bz2
import gzip
import io
import json
import lzma
from random import Random

import networkx as nx
import pytest
import scipy.io
from PIL import Image

from crossleap import InputError, read_map
from crossleap.formats.graphs import parse_graphs
from crossleap.formats.maps.costs import parse_costs
from crossleap.formats.notation import Notation
from crossleap.formats.notes import AmbiguityError, Notes
from crossleap.formats.options import Reading
from crossleap.formats.routes.answers import parse_answers
from crossleap.model import Board, ShortestPath
from crossleap.text import read_text

GRAPHML = '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">{}</graphml>'
STREETS = GRAPHML.format(
    '<key id="k" for="edge" attr.name="length" attr.type="string"/><graph edgedefault="directed">'
    '<node id="a"/><node id="b"/><node id="c"/>'
    + "".join(
        f'<edge source="{u}" target="{v}"><data key="k">{length}</data></edge>'
        for u, v, length in (("a", "c", 900), ("a", "b", 40), ("b", "c", 60))
    )
    + "</graph>"
)
NESTED = GRAPHML.format(
    '<graph edgedefault="undirected"><node id="a"/><node id="b"/><node id="g">'
    '<graph edgedefault="undirected"><node id="x"/><node id="y"/><edge source="x" target="y"/>'
    '</graph></node><edge source="a" target="x"/><edge source="y" target="b"/></graph>'
)
METRO = "stop1,stop2,line\n1,2,1\n2,3,1\n3,4,1\n1,4,9\n"
MATRIX = "0,5,9\n5,0,2\n9,2,0\n"
MARKET = "%%MatrixMarket matrix coordinate "
SPACED = "# # # # #\n# S     #\n# # # # #\n#     E #\n# # # # #\n"
FIXED = (
    "NAME: k4\nTYPE: HCP\nDIMENSION: 4\nEDGE_DATA_FORMAT: EDGE_LIST\nEDGE_DATA_SECTION\n"
    "1 2\n2 3\n3 4\n4 1\n1 3\n2 4\n-1\nFIXED_EDGES:\n1 3\n-1\nEOF\n"
)
A_TO_C, ONE_TO_THREE = "path --from a --to c --graph", "path --from 1 --to 3 --graph"
WALK = "path --piece wazir"


@pytest.mark.parametrize(
    ("line", "text", "said", "note"),
    [
        (f"{A_TO_C} f --weight none", STREETS, "1 move", ""),
        (f"{A_TO_C} f --weight length", STREETS, "cost 100", ""),
        ("path --from 1 --to 4 --weight line --graph", METRO, "cost 3", ""),
        ("path --from 1 --to 4 --weight none --graph", METRO, "1 move", ""),
        ("tour --closed --graph", METRO, "4 moves", ""),
        ("tour --closed --graph", ",source,target\n0,1,2\n1,2,3\n2,3,4\n3,4,1\n", "4 moves", ""),
        (ONE_TO_THREE, MARKET + "integer general\n3 3 3\n1 2 4\n2 3 4\n3 1 1\n", "cost 8", ""),
        (ONE_TO_THREE, MARKET + "pattern symmetric\n3 3 2\n2 1\n3 2\n", "2 moves", ""),
        ("path --from 0 --to 2 --graph-format matrix --graph", MATRIX, "cost 7", None),
        (f"{WALK} --from 1,1 --to 2,4 --header --map", "oak.\n....\n.##.\n", "4 moves", "title"),
        (f"{WALK} --separator space --map", SPACED, "no path", None),
        ("tour --piece king --legend free=x --map", "xxx\nxxx\n x\n", "6 moves", ""),
        (
            A_TO_C,
            "Roads\n\nweight,target,source,note\n3,b,a,paved\n4,c,b,\n9,c,a,toll\n",
            "cost 7",
            "line 1",
        ),
        (
            f"{ONE_TO_THREE} f --weight minutes",
            "from,to,line,minutes\n1,2,7,2\n2,3,7,2\n1,3,1,9\n",
            "cost 4",
            None,
        ),
        (A_TO_C, "a b 0.25\nb c 0.5\na c 1.5\n", "cost 0.75", None),
        (A_TO_C, 'from;to;cost\n"a";b;0,25\nb;c;0,5\n', "cost 0.75", None),
        (
            "path --from p --to s --graph",
            ",p,q,r,s\np,0,1,0,0\nq,1,0,1,0\nr,0,1,0,1\ns,0,0,1,0\n",
            "3 moves",
            None,
        ),
        ("path --from 0 --to 2 --graph", "3\n2\n0 1\n1 2\n", "2 moves", "from 0"),
        (
            f"{ONE_TO_THREE} f --graph-format adjacency",
            "1\t2,3\t3,9\n2\t1,3\t3,4\n3\t1,9\t2,4\n",
            "cost 7",
            None,
        ),
        (f"{WALK} --map", "3 ..G\n2 ...\n1 S..\n  abc\n", "4 moves", None),
        (
            f"{WALK} --from 1,1 --to 1,3 --legend wall=0 --costs",
            "1 0 1\n1 0 1\n1 12 1\n",
            "cost 17",
            "",
        ),
        (f"{ONE_TO_THREE} f --graph-format edges --two-way", "3 2 1\n1 2 5\n2 3 4\n", "cost 6", ""),
        (f"{ONE_TO_THREE} f --header", "3 2 1\n1 2 5\n2 3 4\n", "cost 9", None),
        (
            "tour --closed --graph",
            "Town1,Town2\nAsh,Elm\nElm,Oak\nOak,Ash\n",
            "3 moves",
            "",
        ),
        (A_TO_C, "from,to\na,b\nB,c\n", "no path", ""),
        (A_TO_C, ",A,B,C,remark\na,0,3,0,x\nb,3,0,4,y\nc,0,4,0,z\n", "cost 7", ""),
        (A_TO_C, "c,b,a,\n0,3,0,a\n4,0,3,b\n0,4,0,c\n", "cost 7", ""),
        ("tour --closed --count --graph", FIXED, "count 2", ""),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "any note",
)
def test_it_is_read_rightly_and_says_what_it_assumed(cli, line, text, said, note):
    cli.write("f", text)
    done = cli(line if " f " in line else f"{line} f")
    assert said in done.stdout.splitlines()[1]
    if note is not None:
        assert note in done.stderr and bool(note) == bool(done.stderr)
    if note:
        (result,) = cli.json(line if " f " in line else f"{line} f")
        assert note in " ".join(result["notes"])


@pytest.mark.parametrize(
    ("line", "text", "words"),
    [
        ("path --from 0 --to 2 --graph", MATRIX, "--graph-format matrix"),
        (A_TO_C, STREETS, "--weight length"),
        ("path --from 1 --to 4 --graph", METRO, "--weight none"),
        (ONE_TO_THREE, "3 2 1\n1 2 5\n2 3 4\n", "--graph-format counted"),
        (f"{WALK} --map", "oak.\n....\n.##.\n", "--no-header"),
        ("path --from a --to b --graph", NESTED, "nested"),
        (ONE_TO_THREE, "p sp 3 2\na 1 2 5\n", "cut short"),
        (f"{WALK} --map", SPACED, "--separator space"),
        ("path --from a1 --to h8 --check", "a1 b3\nthen h1\nc5 d7 f8 g6 h8\n", "line 2"),
        (A_TO_C, "digraph { a -> \n", "DOT"),
        (A_TO_C, ",a,b,c\na,0,3,0\nb,3,0,#REF!\nc,0,4,0\n", "line 3: a cost must be a number"),
        (A_TO_C, "&DI?AO?\n", "digraph6"),
        ("tour --graph", "from,to,cost\n", "a heading and no rows"),
        ("tour --graph", "town,latitude,longitude\n", "a heading and no rows"),
        (A_TO_C, "a b 1\nb c -1e300\n", "from 'b' to 'c'"),
    ],
)
def test_what_is_ambiguous_or_damaged_is_refused(cli, line, text, words):
    cli.write("f", text)
    assert words in cli.refuses(f"{line} f")


@pytest.mark.parametrize(
    ("line", "text", "code", "words"),
    [
        ("path --board 1x3 --piece rook --from 1,2 --to 1,3", "1,2 1,3", 0, "right"),
        ("path --from a1 --to c5", "b3 c5", 1, "right with the start, a1, put first"),
        ("reach --from a1 --to h8 --moves 2 --within", "a1 b3 a1 b3 c5", 1, "not at most 2"),
        ("tour --board 3", "Infeasible", 0, "there is no tour"),
        ("tour --board 3x4", "1 4 7 10\n8 11 2\n3 6 9 12", 2, "line 2 has 3 numbers"),
    ],
)
def test_a_check_names_the_true_fault(cli, line, text, code, words):
    done = cli(f"{line} --check -", stdin=text, code=code)
    assert words in done.stdout + done.stderr


def test_a_doubled_number_marks_its_two_squares(cli):
    done = cli("tour --board 3x4 --check -", stdin="1 4 7 10\n8 4 2 5\n3 6 9 12", code=1)
    assert "no square has the number 11" in done.stdout
    assert (done.stdout.count("[4]"), done.stdout.count("[")) == (2, 2)


def test_a_tour_must_use_the_fixed_edges(cli):
    cli.write("k4.hcp", FIXED)
    asked = "tour --graph k4.hcp --closed --check -"
    assert "right" in cli(asked, stdin="TOUR_SECTION\n1\n3\n2\n4\n-1\n").stdout
    assert "fixed edge from 1 to 3" in cli(asked, stdin="1 2 3 4", code=1).stdout


@pytest.mark.parametrize("packer", [gzip, bz2, lzma])
def test_packed_files(cli, packer):
    name = "small.gr." + {gzip: "gz", bz2: "bz2", lzma: "xz"}[packer]
    (cli.folder / name).write_bytes(packer.compress(b"p sp 3 2\na 1 2 5\na 2 3 4\n"))
    assert cli.json(ONE_TO_THREE, name)[0]["cost"] == 9


def test_a_file_of_many_graphs_gives_a_result_for_each(cli):
    assert [r["status"] for r in cli.json("tour --closed --graph -", stdin="Dhc\nCs\n")] == [
        "found",
        "none",
    ]
    cli.write("two.g6", "Dhc\nCs\n")
    assert "2 cases: 2 agreed" in cli("check two.g6 --backend backtrack,sat --no-presolve").stdout


ROWS = ["A,0,1,5", "B,1,0,2", "C,5,2,0"]


@pytest.mark.parametrize(
    ("lines", "note"),
    [
        ([",A,B,C", *ROWS, "Total,6,3,7"], "without 'Total'"),
        ([",A,B,C", ",km,km,km", *ROWS], ""),
        ([",A,B,C,All", "A,0,1,5,6", "B,1,0,2,3", "C,5,2,0,7", "All,6,3,7,16"], "'All' holds"),
    ],
)
def test_a_matrix_is_read_without_its_totals_and_units(lines, note):
    file = parse_graphs("\n".join(lines), Reading())
    assert list(file.only().to_networkx().edges(data="weight")) == [
        ("A", "B", 1),
        ("A", "C", 5),
        ("B", "C", 2),
    ]
    assert note in " ".join(map(str, file.notes))


def test_what_only_looks_like_a_matrix_with_more_rows_is_read_whole():
    indexed = ",0,1,2\n0,1,2,5\n1,2,3,4\n2,1,3,9\n3,3,4,1\n"
    assert len(parse_graphs(indexed, Reading()).only().costs) == 4
    hub = ",A,B,C,D\nA,0,1,5,6\nB,1,0,2,3\nC,5,2,0,7\nD,6,3,7,0\n"
    assert len(parse_graphs(hub, Reading()).only().nodes) == 4


def test_an_image_is_a_map(cli):
    rows = ["#.###", "#...#", "###.#", "#...#", "#.###"]
    pixels = bytes(255 if square == "." else 0 for row in rows for square in row)
    Image.frombytes("L", (5, 5), pixels).save(cli.folder / "maze.png")
    done = cli(f"{WALK} --map maze.png --from 1,2 --to 5,2")
    assert "8 moves" in done.stdout and "light" in done.stderr


def test_moving_ais_water_is_a_wall(cli):
    cli.write("m.map", "type octile\nheight 2\nwidth 3\nmap\n.W.\n...\n")
    asked = f"{WALK} --map m.map --from 1,1 --to 1,3"
    assert "4 moves" in (done := cli(asked)).stdout and "water" in done.stderr
    assert "2 moves" in cli(f"{asked} --legend free=W").stdout


def test_queries_get_a_result_each(cli):
    cli.write("g.gr", "p sp 3 2\na 1 2 5\na 2 3 4\n")
    cli.write("pairs.txt", "1 3\n3 1\n2 2\n")
    results = cli.json("path --graph g.gr --queries pairs.txt")
    assert [(r["cost"], r["evidence"]) for r in results] == [
        (9, "proof"),
        (None, "proof"),
        (0, "proof"),
    ]
    cli.write("pairs.txt", "1 3\n1 7\n")
    assert "line 2" in cli.refuses("path --graph g.gr --queries pairs.txt")


def random_graph(rng):
    """It has nodes from 1, each with an edge, and more edges than could be taken for a matrix."""
    size, kind = rng.randint(5, 9), rng.choice((nx.Graph, nx.DiGraph))
    g = kind()
    g.add_nodes_from(range(1, size + 1))
    pairs = [(v, rng.randint(1, v - 1)) for v in range(2, size + 1)]
    for u, v in pairs + [rng.sample(range(1, size + 1), 2) for _ in range(rng.randint(1, 9))]:
        g.add_edge(u, v, weight=rng.randint(20, 99))
    return g


def lines_of(rows, mark=" "):
    return "".join(mark.join(map(str, row)) + "\n" for row in rows)


def forms_of(g):
    """Each form's text, and the flags that it needs."""
    edges, size = list(g.edges(data="weight")), len(g)
    told = {"one_way": g.is_directed()}
    matrix = nx.to_numpy_array(g, dtype=int).tolist()
    labelled = [["", *g], *([node, *row] for node, row in zip(g, matrix, strict=True))]
    arcs = edges if g.is_directed() else edges + [(v, u, cost) for u, v, cost in edges]
    scipy.io.mmwrite(market := io.BytesIO(), nx.to_scipy_sparse_array(g))
    yield from ((lines_of(edges, mark), told) for mark in (" ", "\t", ",", ";", ", "))
    yield lines_of([("source", "target", "weight"), *edges], ","), told
    yield lines_of([("cost", "to", "from"), *(edge[::-1] for edge in edges)], ";"), told
    yield lines_of([("", "u", "v", "w"), *((i, *edge) for i, edge in enumerate(edges))], ","), told
    yield lines_of([(f'"{cell}"' for cell in edge) for edge in edges], ","), told
    yield lines_of([(size, len(edges)), *edges]), told
    yield lines_of([("p sp", size, len(arcs)), *(("a", *arc) for arc in arcs)]), {}
    yield lines_of(labelled, ","), {}
    yield lines_of(matrix), {"graph_format": "matrix", "base": 1}
    yield market.getvalue().decode(), {}
    yield "\n".join(nx.generate_graphml(g)), {}
    yield "\n".join(nx.generate_gml(g)), {}
    yield json.dumps(nx.node_link_data(g, edges="links")), {}
    yield "\n".join(nx.generate_edgelist(g)), told


def arcs_of(g):
    return {(str(u), str(v), cost) for u, v, cost in g.to_directed().edges(data="weight")}


@pytest.mark.parametrize("seed", range(10))
def test_a_random_graph_reads_back_the_same_in_every_form(seed):
    g = random_graph(Random(seed))
    for text, flags in forms_of(g):
        assert arcs_of(parse_graphs(text, Reading(**flags)).only().to_networkx()) == arcs_of(g), (
            text
        )


def damaged(rng, text):
    """The text with a stray line, an extra column, an extra cell or a shifted row."""
    lines = text.splitlines()
    mark = next((mark for mark in ",;\t " if mark in lines[-1]), "")
    place = rng.randrange(len(lines))
    before, line, after = lines[:place], lines[place], lines[place + 1 :]
    for changed in (
        [*before, rng.choice(("see the notes", "draft", "Total: 12", "----")), line, *after],
        [f"{line}{mark}x{number}" for number, line in enumerate(lines)],
        [*before, f"{line}{mark or ' '}7", *after],
        [*before, f"{mark or ' '}{line}", *after],
    ):
        yield "\n".join(changed) + "\n"


def is_never_misread(read, text, rng):
    """`read` returns the problem and the notes."""
    right, usual = read(text)
    for spoilt in damaged(rng, text):
        try:
            found, notes = read(spoilt)
        except InputError:
            continue
        assert found == right or set(notes) - set(usual), spoilt


@pytest.mark.parametrize("seed", range(15))
def test_a_damaged_graph_is_the_same_or_noted_or_refused(seed):
    rng = Random(seed)
    for text, flags in forms_of(random_graph(rng)):

        def read(text, flags=flags):
            try:
                file = parse_graphs(text, Reading(**flags))
            except AmbiguityError as question:
                if "0 in the matrix" not in str(question):
                    raise
                file = parse_graphs(text, Reading(**flags, no_edge="0"))
            return arcs_of(file.only().to_networkx()), file.notes

        is_never_misread(read, text, rng)


@pytest.mark.parametrize("seed", range(15))
def test_a_damaged_board_or_route_is_the_same_or_noted_or_refused(seed):
    rng = Random(seed)
    rows, cols = rng.randint(3, 6), rng.randint(3, 6)
    problem = ShortestPath(Board(8, 8), "king", (1, 1), [(8, 8)])

    def board(text):
        return (drawn := read_map(text)).board, drawn.notes

    def costs(text):
        return (drawn := parse_costs(text, Reading())).board, drawn.notes

    def route(text):
        (given,) = parse_answers(text, problem, Notation(problem.board), notes := Notes())
        return list(given.route), notes

    for mark in ("", " ", ",", "\t"):
        squares = [rng.choices("..#", k=cols) for _ in range(rows)]
        is_never_misread(board, lines_of(squares, mark), rng)
        numbers = [[rng.randint(1, 9) for _ in range(cols)] for _ in range(rows)]
        is_never_misread(costs, lines_of(numbers, mark or ";"), rng)
        is_never_misread(route, lines_of([(i, i) for i in range(1, 9)], mark or ", "), rng)


def test_a_packed_file_is_held_to_the_limit_as_it_is_unpacked(tmp_path):
    (path := tmp_path / "edges.gz").write_bytes(gzip.compress(b"1 2\n" * 2**20))
    with pytest.raises(InputError, match="over the limit of 2 MB"):
        read_text(path, limit=2**21)
