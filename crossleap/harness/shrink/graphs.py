"""The shrinker's steps on a graph's nodes. Its edges are a list like any other."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import compress, islice

from crossleap.harness.cases.instance import Instance
from crossleap.harness.shrink.loop import runs, without
from crossleap.harness.shrink.outline import Outline, Step

MOST_EDGES_CONTRACTED = 300


def _without_nodes(
    outline: Outline, test: Instance, run: range, heir: int, keeps_edges: bool
) -> Instance:
    """Return it with the later nodes renumbered. What named a node of `run` now names `heir`."""
    first, (nodes,) = outline.first_node, test.values("nodes")
    gone = range(run.start + first, run.stop + first)

    def renamed(node: int) -> int:
        node = heir + first if node in gone else node
        return node - len(run) if node >= gone.stop else node

    columns: dict[str, Sequence[int]] = dict(test.numbers)
    pairs = zip(columns["from"], columns["to"], strict=True)
    if keeps_edges:
        kept = [u == v or renamed(u) != renamed(v) for u, v in pairs]
    else:
        kept = [u not in gone and v not in gone for u, v in pairs]
    for name in next(fields for fields in outline.lists if "from" in fields):
        columns[name] = list(compress(columns[name], kept))
    columns |= {name: list(map(renamed, columns[name])) for name in outline.node_fields}
    columns |= {name: without(columns[name], run) for name in outline.node_lists}
    return outline.mend(test.with_values(columns | {"nodes": [nodes - len(run)]}))


def nodes(outline: Outline, test: Instance) -> Iterator[Step]:
    """Without some nodes and their edges, or with those nodes joined to the next one."""
    (count,) = test.values("nodes") if outline.node_fields else (0,)
    for run in runs(count):
        if len(run) < count:
            heir = run.start - 1 if run.start else run.stop
            yield partial(_without_nodes, outline, test, run, heir, keeps_edges=False)
            yield partial(_without_nodes, outline, test, run, heir, keeps_edges=True)


def contractions(outline: Outline, test: Instance) -> Iterator[Step]:
    """With the two ends of an edge joined."""
    pairs = zip(test.values("from"), test.values("to"), strict=True) if outline.node_fields else ()
    for tail, head in islice(pairs, MOST_EDGES_CONTRACTED):
        u, v = tail - outline.first_node, head - outline.first_node
        for gone, heir in ((v, u), (u, v)) if u != v else ():
            yield partial(
                _without_nodes, outline, test, range(gone, gone + 1), heir, keeps_edges=True
            )
