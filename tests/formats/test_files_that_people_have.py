"""Files that were misread or refused, each of which stands for its kind."""

import json
from itertools import pairwise

import openpyxl
import pytest

from crossleap import Graph, InputError
from crossleap.formats.graphs import parse_graphs
from crossleap.formats.notes import AmbiguityError

TOUR = "tour --closed --cheapest"
AC, ONE_FOUR = "path --from a --to c", "path --from 1 --to 4"
ROADS = "1 2 3\n2 3 4\n1 3 12\n"
GRAPHML = """<graphml><key id="d" for="edge" attr.name="length"/><graph edgedefault="undirected">
<node id="a"/><node id="b"/><node id="c"/>
<edge source="a" target="c"><data key="d">\n 100\n</data></edge>
<edge source="a" target="b"><data key="d">\n 3\n</data></edge>
<edge source="b" target="c"><data key="d">\n 4\n</data></edge></graph></graphml>"""
MATRIX = "%%MatrixMarket matrix coordinate {} general\n4 4 3\n{}\n"
PAJEK = '*Vertices 4\n1 "a"\n2 "b b"\n3 "c"\n4 "d"\n*Arcs\n4 1 1\n*Edges\n2 1 3\n2 4 2\n3 2 1\n'
FEATURES = [
    {"type": "Feature", "properties": {}, "geometry": {"type": "Point", "coordinates": [x, 0]}}
    for x in (10, 11, 13)
]
FLIGHTS = "Line,Line ID,Source,Source ID,Destination,Destination ID,Stops\n"

ASKED = [
    (AC, "follower,followee,km\na,b,1\nb,c,1\nc,a,1\n", "--one-way", "cost 2,"),
    (AC, "from,to\na,b\nb,a\nb,c\nc,a\n", "--one-way", "cost 2,"),
    (AC, "from,to,km\na,c,5\nc,a,2\n", "--one-way", "cost 5,"),
    (AC, "s,a,b,c,d\na,0,4,0,9\nb,4,0,7,8\nc,0,7,0,3\nd,9,8,3,0\n", "--no-edge none", "cost 0,"),
    (
        "distances --all-pairs --weight 5",
        "Red,North,a,b,1.5,2\nRed,South,b,c,2,3\nTeal,East,c,d,2,3\n",
        "--columns 3,4",
        "3.5",
    ),
    (AC, "from,to,distance,cost\na,b,4,90\nb,c,3,80\na,c,19,70\n", "--weight distance", "cost 7,"),
    (AC, "FromID,ToID,Distance,Cost\na,b,4,\nb,c,3,\na,c,19,70\n", "--weight Distance", "cost 7,"),
    (AC, GRAPHML, "--weight length", "cost 7,"),
    (AC, "from,to,km\na,b,4\nb,c,3\na,c,\n", "--missing-cost skip", "cost 7,"),
    (AC, f"{FLIGHTS}Q,3,a,51,b,52,0\nQ,3,b,52,c,53,0\n", "--one-way", "cost 2,"),
    (TOUR, "x,y,demand\n0,0,0\n0,3,2\n4,0,2\n", "--columns x,y", "cost 12,"),
    (
        f"{ONE_FOUR} --weight none",
        "1\n1,2,3,9\n2,4,2,8\n5,4,1,1\n",
        "--graph-format edges",
        "cost 2,",
    ),
    (
        AC,
        "graph { a -- b [label=4]; b -- c [label=3]; a -- c [label=9] }",
        "--weight label",
        "cost 7,",
    ),
]
ANSWERED = [
    (AC, "from,to,km\na,b,4\nb,a,4\nc,b,1\nb,c,1\n", "(two-way): a to c\ncost 5,"),
    (AC, "Town1,Town2,km\nb,a,4\nc,b,1\n", "cost 5,"),
    (AC, "# Undirected\na b 4\nb a 9\nc b 1\n", "cost 5,"),
    (ONE_FOUR, MATRIX.format("real", "1 2 2\n1 2 3\n2 4 1"), "cost 6,"),
    (ONE_FOUR, MATRIX.format("real", "1 2 1.5\n2 4 1\n1 4 inf"), "cost 2.5,"),
    (
        ONE_FOUR,
        '{"nodes":[{"id":1},{"id":4}],"edges":[{"source":4,"target":1,"directed":true}]}',
        "(one-way): 1 to 4\nno path",
    ),
    (ONE_FOUR, "1\t2,7\t3,2\n2\t1,7\t3,3\t4,1\n3\t1,2\t2,3\n4\t2,1\n", "cost 6,"),
    (
        f"{AC} --columns 1,2 --weight 4",
        'a,b,bus,2,"daily"\nb,c,train,3,"the "fast", early one"\na,c,boat,9,"summer"\n',
        "cost 5,",
    ),
    (TOUR, "Ash,1 Row,0,,\nElm,2 Way,3.5,0,\nOak,8 Lane,4,2.5,0\n", "cost 10,"),
    (TOUR, "int d[4][4] = {{0,1,9,1},{1,0,1,9},{9,1,0,1},{1,9,1,0}};", "cost 4,"),
    (TOUR, "\n".join(map(json.dumps, FEATURES)), "cost 667.1"),
    (TOUR, json.dumps({"type": "FeatureCollection", "features": FEATURES}), "cost 667.1"),
    (ONE_FOUR, "graph g {\n1 -- 2 -- 3;\n2 -- {4 5};\n}", "cost 2,"),
    (AC, 'digraph { edge [weight=3]; "a":n -> b; b -> c [weight=1]; c -> a }', "cost 4,"),
    (AC, "strict graph { a -- c [weight=1]; c -- a [weight=8] }", "cost 8,"),
    (ONE_FOUR, PAJEK, "cost 5,"),
    (AC, PAJEK, "cost 4,"),
    (
        "path --from Pré --to Lac",
        "from,to,km\nPré,Forêt,3\nForêt,Lac,4\n".encode("cp1252"),
        "cost 7,",
    ),
    (AC, "[[a, b], [b, c], [c, d], [a, e], [e, d]]", "cost 2,"),
    (AC, f'from,to,km,shape\na,b,3,"{"1 2," * 40_000}"\nb,c,4,x\n', "cost 7,"),
    (
        TOUR,
        "DIMENSION: 3\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: UPPER_ROW\n"
        "NODE_COORD_TYPE: THREED_COORDS\nNODE_COORD_SECTION\n1 0 0 0\n2 1 1 1\n3 2 2 2\n"
        "EDGE_WEIGHT_SECTION\n1 2 3\n",
        "cost 6,",
    ),
]
REFUSED = [
    ('source\ttarget\tweight\tnote\na\tb\t1\tx\nb\tc\t20\t"old\na\tc\t3\ty\n', "line 3: a quote"),
    ('from,to,km,note\na,b,1,x\nb,c,20,"\na,c,3,"\n', "line 3: a quote"),
    ("from,to,km,note\na,b,1,x\nb,c, West,20,y\na,c,3,z\n", "line 3 has 5 cells"),
    ("no,line,km,from,to\n1,x,3,a,b\n2,y,4,b, West,c\n3,x,9,a,c\n", "line 3 has 6 cells"),
    (MATRIX.format("pattern", "1 2 7\n2 3 9\n1 3 50"), "declared a pattern"),
    ("p cnf 3 2\n1 2 0\n2 3 0\n", "formula"),
    ("graph { a -- }", "not valid DOT"),
    ("*Vertices 2\n*Arcs\n1 3\n", "two of its vertices"),
]


def saved(cli, text):
    (cli.folder / "file").write_bytes(text if isinstance(text, bytes) else text.encode())
    return "file"


@pytest.mark.parametrize(("line", "text", "flags", "said"), ASKED, ids=range(len(ASKED)))
def test_it_asks_and_the_answer_settles_it(cli, line, text, flags, said):
    assert f"{flags} if" in cli.refuses(f"{line} --graph", saved(cli, text))
    assert said in cli(f"{line} {flags} --graph file").stdout


@pytest.mark.parametrize(("line", "text", "said"), ANSWERED, ids=range(len(ANSWERED)))
def test_it_is_answered(cli, line, text, said):
    assert said in cli(f"{line} --graph", saved(cli, text)).stdout


@pytest.mark.parametrize(("text", "said"), REFUSED, ids=range(len(REFUSED)))
def test_it_is_refused(cli, text, said):
    assert said in cli.refuses(f"{AC} --graph", saved(cli, text))


@pytest.mark.parametrize("name", ["{}", "Town {}"])
@pytest.mark.parametrize("back", ["none", "one", "all", "all, one dearer"])
def test_direction_is_judged_on_a_large_file_too(name, back):
    edges = [(v, u, 5) for u, v in pairwise(map(name.format, range(30_000)))]
    backs = [(v, u, cost) for u, v, cost in edges[{"none": 10**6, "one": -1}.get(back, 0) :]]
    if back.endswith("dearer"):
        backs[-1] = (*backs[-1][:2], 6)
    text = "from,to,km\n" + "".join("{},{},{}\n".format(*edge) for edge in edges + backs)
    if back in ("none", "all"):
        assert len(parse_graphs(text).only().costs) == len(edges + backs)
    else:
        with pytest.raises(AmbiguityError, match="both orders"):
            parse_graphs(text)


def test_a_lone_zero_in_a_matrix_is_in_doubt_in_python_too():
    with pytest.raises(InputError, match="no_edge=None"):
        Graph.from_matrix([[0, 4, 0], [4, 0, 7], [2, 7, 0]])


@pytest.mark.parametrize("command", ["path", "distances", "reach --moves 4", "simple-path"])
def test_a_map_asks_for_its_piece(cli, command):
    asked = cli.refuses(f"{command} --map", saved(cli, "S#G\n...\n"))
    assert "; add --piece wazir" in asked
    assert "4" in cli(f"{command} --piece wazir --map file").stdout
    assert "knight" in cli("tour --map file").stdout


def workbook(cli, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(cli.folder / "book.xlsx")


def test_a_workbook_gives_a_graph_a_map_and_costs(cli):
    roads = [("from", "to", "km"), ("a", "b", 1.125), ("b", "c", 2)]
    workbook(cli, roads=roads, maze=[("S", "#", "G"), (".", ".", ".")], costs=[(1, 9), (2, 3)])
    assert "--sheet roads if" in cli.refuses(f"{AC} --graph book.xlsx")
    assert "maze" in cli.refuses(f"{AC} --graph book.xlsx --sheet mazes")
    assert "cost 3.125," in cli(f"{AC} --graph book.xlsx --sheet roads").stdout
    assert "4 moves" in cli("path --piece wazir --map book.xlsx --sheet maze").stdout
    priced = "path --piece wazir --from 1,1 --to 2,2 --costs book.xlsx --sheet costs"
    assert "cost 5," in cli(priced).stdout


@pytest.mark.parametrize(
    ("answer", "code", "said"),
    [
        ("7", 0, "no route was checked"),
        ("12", 1, "it gives the length 12"),
        ("2", 1, "it gives the length 2"),
        ("Total cost: 7", 0, "no route was checked"),
        ("cost=7 route=[1 2 3]", 0, "right"),
        ("cost=2 route=[1 2 3]", 1, "it gives the cost 2"),
        ("1 -> 2 -> 3 (cost 7)", 0, "right"),
        ("Path: 1 2 3, distance: 8", 1, "the length 8"),
        ("1 2 3\nhops: 2\nvisited: 3\ntime = 0.002 s", 0, "'visited: 3' is not checked"),
    ],
)
def test_a_check_takes_a_length_and_labelled_numbers(cli, answer, code, said):
    done = cli("path --from 1 --to 3 --check - --graph", saved(cli, ROADS), stdin=answer, code=code)
    assert said in done.stdout + done.stderr
