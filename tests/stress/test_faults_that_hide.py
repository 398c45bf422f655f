"""Wrong programs that pass unless extremes meet, or shapes are joined."""

import pytest

pytestmark = pytest.mark.slow
TREE = """version = 4
kind = "any"
input = ["nodes price", "...*{from to}"]
graph = {directed = false}
start = "first"
promises = ["connected"]
limits = {nodes = [2, 3000], edges = "nodes - 1", price = [1, 1000000]}
"""
DEPTH = """import sys
nodes, price, *ends = map(int, sys.stdin.read().split())
near = [[] for _ in range(nodes + 1)]
for a, b in zip(ends[::2], ends[1::2]):
    near[a].append(b)
    near[b].append(a)
depth, queue = {1: 0}, [1]
for node in queue:
    for other in near[node]:
        if other not in depth:
            depth[other] = depth[node] + 1
            queue.append(other)
print(max(depth.values()) * price %s)
"""


def test_a_deep_shape_meets_the_greatest_number(cli):
    cli.write("task.toml", TREE)
    cli.write("right.py", DEPTH % "")
    cli.write("wrong.py", DEPTH % "% (2999 * 10**6)")
    cli("stress task.toml wrong.py --reference right.py", code=1)


def test_a_key_that_nothing_reads_is_refused(cli):
    task = 'version = 4\npiece = "king"\ninput = ["size", "start goal"]\nlimits = {size = [2, 8]}\n'
    cli.write("task.toml", task + 'output = {found = "{table}", with_start = false}')
    assert "with_start has no effect" in cli.refuses("judge task.toml")


def test_a_packages_invalid_inputs_are_not_replayed(cli):
    for folder, text in (("secret", "7\n0 0 1 2\n"), ("invalid_input", "junk\n")):
        (cli.folder / "p" / "data" / folder).mkdir(parents=True)
        cli.write(f"p/data/{folder}/1.in", text)
    cli.write("mine.py", "print(-1)")
    assert "1 input" in cli("stress boj-16948 mine.py --replay p").stdout
