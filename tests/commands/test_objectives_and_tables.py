"""The commands for negative costs, best paths, the k shortest routes and tables."""

import pytest

ROADS = "from,to,cost\na,b,4\nb,c,4\na,c,9\nc,d,2\n"
SIGNED = {
    "edges.csv": "from,to,cost\n1,2,1\n1,3,5\n3,2,-7.5\n",
    "edges.txt": "1 2 1\n1 3 5\n3 2 -7.5\n",
    "g.gr": "p sp 3 3\na 1 2 1\na 1 3 5\na 3 2 -7.5\n",
    "g.mtx": "%%MatrixMarket matrix coordinate real general\n3 3 3\n1 2 1\n1 3 5\n3 2 -7.5\n",
    "matrix.csv": ",1,2,3\n1,0,1,5\n2,inf,0,inf\n3,inf,-7.5,0\n",
    "g.gml": "graph [ directed 1 node [ id 1 ] node [ id 2 ] node [ id 3 ] "
    "edge [ source 1 target 2 weight 1 ] "
    " edge [ source 1 target 3 weight 5 ] edge [ source 3 target 2 weight -7.5 ] ]",
    "g.json": '{"directed": true, "nodes": [{"id": 1}, {"id": 2}, {"id": 3}], "edges": ['
    '{"source": 1, "target": 2, "weight": 1}, {"source": 1, "target": 3, "weight": 5}, '
    '{"source": 3, "target": 2, "weight": -7.5}]}',
}


@pytest.mark.parametrize("name", SIGNED)
def test_every_reader_takes_a_negative_cost(cli, name):
    cli.write(name, SIGNED[name])
    (said,) = cli.json(f"path --graph {name} --one-way --from 1 --to 2")
    assert (said["cost"], said["path"], said["evidence"]) == (-2.5, [1, 3, 2], "proof")


def test_a_two_way_negative_edge_is_a_cycle(cli):
    cli.write("edges.csv", SIGNED["edges.csv"])
    line = "path --graph edges.csv --from 1 --to 2"
    said = cli(f"{line} --picture cycle.svg").stdout
    assert "unbounded (bfs, proof" in said and "cycle: " in said
    for answer, code in (("unbounded", 0), (said, 0), ("1 2", 1), ("none", 1)):
        cli(f"{line} --check", cli.write("mine", answer), code=code)
    cli(f"{line} --one-way --check", cli.write("mine", "NEGATIVE CYCLE"), code=1)


@pytest.mark.parametrize(
    ("flags", "right", "wrong"),
    [
        ("path --from a --to d --objective minimax", "a b c d", "a c d"),
        ("path --from a --to c --objective widest", "a c", "a b c"),
        ("path --from a --to d --objective longest --one-way", "a c d", "a b c d"),
        ("path --from a --to d --k-shortest 3", "a b c d\na c d", "a b c d"),
        ("path --from a --to b --k-shortest 1 --walks", '[["a", "b"]]', "a c b"),
        ("distances --from a", "0 4 8 10", "0 4 9 11"),
        ("distances --all-pairs --one-way", "0 4 8 10 . 0 4 6 . . 0 2 . . . 0", "0 " * 16),
    ],
)
def test_an_answer_is_drawn_and_checked(cli, flags, right, wrong):
    cli.write("roads.csv", ROADS)
    line = f"{flags} --graph roads.csv"
    cli(f"{line} --picture answer.svg")
    assert "<svg" in (cli.folder / "answer.svg").read_text()
    assert "right: " in cli(f"{line} --check", cli.write("mine", right)).stdout
    cli(f"{line} --check", cli.write("mine", wrong), code=1)


def test_a_table_in_json_has_null_and_minus_infinity(cli):
    cli.write("edges.csv", "from,to,cost\n1,2,1\n2,2,-1\n3,1,2\n")
    (said,) = cli.json("distances --graph edges.csv --one-way --all-pairs")
    assert said["table"] == [[0, "-inf", None], [None, "-inf", None], [2, "-inf", 0]]
    cli.write("pairs", "3 1\n1 3\n")
    assert cli("distances --graph edges.csv --one-way --pairs pairs").stdout.endswith(
        "3 1 2\n1 3 .\n"
    )


@pytest.mark.slow
def test_the_new_questions_can_be_benchmarked(cli):
    keys = [
        'kind = "best-path"\nobjective = "widest"',
        'kind = "k-shortest"\nk = 3',
        'kind = "distances"',
    ]
    series = [
        f'[[series]]\nname = "s{n}"\nfamily = "grid"\nsizes = [9]\n{k}\n'
        for n, k in enumerate(keys)
    ]
    series.append('[[series]]\nname = "n"\nkind = "path"\nfamily = "any signs"\nsizes = [9]\n')
    cli.write("suite.toml", 'version = 4\nname = "new"\nrepeats = 1\n' + "".join(series))
    records = cli.json("bench suite.toml --backend bfs,networkx --out results.jsonl")
    assert len(records) == 8 and {record["status"] for record in records} == {"found", "unbounded"}
