"""Routes with limits, beside plain CP-SAT, plain didppy and cspy."""

import os
from collections import Counter
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from measuring import Lines, peak_of, require, timed

from crossleap import Graph, ShortestPath, Tour, solve
from crossleap.formats.graphs import load_graphs
from crossleap.space.limited import Timetable, timetable_of

SECONDS = 10


def _plain_cpsat(table: Timetable) -> bool:
    """A circuit and a time for each node. Without windows, each move takes 1."""
    from ortools.sat.python import cp_model

    model, is_timed = cp_model.CpModel(), table.is_timed
    spans = zip(table.earliest, table.latest, strict=True)
    times = [model.new_int_var(a, b if is_timed else table.finish, "") for a, b in spans]
    taken = [model.new_bool_var("") for _ in table.moves]
    arcs = []
    for (tail, head, _, (time,), _), on in zip(table.moves, taken, strict=True):
        arcs.append((tail, table.start if head == table.finish else head, on))
        model.add(times[head] >= times[tail] + (time if is_timed else 1)).only_enforce_if(on)
    model.add_circuit(arcs)
    for first, second in table.before:
        model.add(times[first] < times[second])
    model.minimize(sum(move.ticks * on for move, on in zip(table.moves, taken, strict=True)))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, SECONDS
    return bool(solver.solve(model) == cp_model.OPTIMAL)


def _plain_didppy(table: Timetable) -> bool:
    """A set, a node and a time. The bound is each node's cheapest way in."""
    import didppy as dp

    size, model = table.finish + 1, dp.Model()
    costs, times = (np.full((size, size), 10**8) for _ in range(2))
    for tail, head, ticks, (time,), _ in table.moves:
        costs[tail, head], times[tail, head] = ticks, time
    nodes = model.add_object_type(number=size)
    left = model.add_set_var(object_type=nodes, target=[*set(range(size)) - {table.start}])
    at = model.add_element_var(object_type=nodes, target=table.start)
    now = model.add_int_resource_var(target=0, less_is_better=True)
    cost, time = model.add_int_table(costs.tolist()), model.add_int_table(times.tolist())
    model.add_base_case([at == table.finish])
    for head in set(range(size)) - {table.start}:
        earlier = [
            a for a in range(table.finish) if head == table.finish or (a, head) in table.before
        ]
        arrival = now + time[at, head]
        is_ready = (left & model.create_set_const(nodes, earlier)).is_empty()
        effects = [
            (left, left.remove(head)),
            (at, head),
            (now, dp.max(arrival, table.earliest[head])),
        ]
        conditions = [left.contains(head), is_ready, arrival <= table.latest[head]]
        total = cost[at, head] + dp.IntExpr.state_cost()
        model.add_transition(dp.Transition(str(head), total, conditions, effects))
    if table.is_timed:
        for via in range(size):
            times = np.minimum(times, times[:, via, None] + times[via])
        quickest = model.add_int_table(times.tolist())
        for node in set(range(size)) - {table.start}:
            model.add_state_constr(
                ~left.contains(node) | (now + quickest[at, node] <= table.latest[node])
            )
    model.add_dual_bound(model.add_int_table(costs.min(axis=0).tolist())[left])
    return bool(dp.CABS(model, time_limit=SECONDS, quiet=True).search().is_optimal)


def published_tours() -> list[tuple[str, Tour, list[str]]]:
    folder = Path(os.environ["CROSSLEAP_CONSTRAINED"])
    known = {name: rest for name, *rest in map(str.split, (folder / "best.txt").open())}
    tours = []
    for path in sorted([*folder.glob("tsptw/*"), *folder.glob("sop/*")]):
        file = load_graphs(path)
        tours.append(
            (path.name, Tour(file.only(), cheapest=True, **file.asked["tour"]), known[path.name])
        )
    return tours


def limited_tours() -> Lines:
    tally = Counter[str]()
    for name, tour, (best, *is_open) in published_tours():
        result = solve(tour, time_limit=SECONDS, prove=False)
        require(result.cost is not None, f"{name}: no tour")
        excess = float(result.cost or 0) - float(best)
        require(not result.decided or abs(excess) < 1e-3 or (is_open and excess < 0), name)
        table = timetable_of(tour)
        solved = {"plain CP-SAT": _plain_cpsat(table), "plain didppy": _plain_didppy(table)}
        solved |= {"either of those": any(solved.values()), "crossleap": result.decided}
        tally.update({who: 1 if has else 0 for who, has in solved.items()})
    yield f"| solver | tours shown to be the cheapest in {SECONDS} s, of 30 |"
    yield "|---|--:|"
    yield from (f"| {who} | {count} |" for who, count in tally.items())


def _grid(nodes: int) -> tuple[Any, Any, Any, Any, int]:
    """Return a square grid's arcs with random costs and uses, and a limit that binds."""
    side, rng = round(nodes**0.5), np.random.default_rng(1)
    at = np.arange(side * side).reshape(side, side)
    ends = np.r_[at[:, :-1].ravel(), at[:-1].ravel()], np.r_[at[:, 1:].ravel(), at[1:].ravel()]
    tails, heads = np.r_[ends[0], ends[1]], np.r_[ends[1], ends[0]]
    costs, fuel = rng.integers(1, 100, (2, len(tails)))
    return tails, heads, costs, fuel, 35 * 2 * side


def by_crossleap(nodes: int) -> None:
    tails, heads, costs, fuel, most = _grid(nodes)
    graph = Graph.from_arrays(tails, heads, costs, directed=True).with_resources({"fuel": fuel})
    problem = ShortestPath(graph, start=0, goals=[graph.size - 1], limits={"fuel": most})
    results = []
    seconds = timed(lambda: results.append(solve(problem, time_limit=600)))
    require(results[0].evidence == "proof", repr(results[0]))
    print(results[0].cost, seconds)


def by_cspy(nodes: int) -> None:
    import networkx
    from cspy import BiDirectional

    tails, heads, costs, fuel, most = _grid(nodes)
    names = {0: "Source", int(heads.max()): "Sink"}
    graph: Any = networkx.DiGraph(n_res=2)
    for u, v, cost, used in zip(*(x.tolist() for x in (tails, heads, costs, fuel)), strict=True):
        if names.get(v) != "Source" and names.get(u) != "Sink":
            graph.add_edge(
                names.get(u, u), names.get(v, v), weight=cost, res_cost=np.array([used, 0.0])
            )
    search = BiDirectional(graph, [most, 1], [0, 0], time_limit=6 * SECONDS)
    seconds = timed(search.run)
    path = search.path if seconds < 6 * SECONDS else None
    print(path and sum(graph[u][v]["weight"] for u, v in pairwise(path)), seconds)


def limited_paths() -> Lines:
    yield "| nodes | solver | cost | seconds | peak memory (MB) |"
    yield "|--:|---|--:|--:|--:|"
    here = str(Path(__file__).parent)
    for nodes in (10_000, 100_000):
        for name in ("crossleap", "cspy"):
            setup = f"import sys; sys.path.insert(0, {here!r}); import limited"
            megabytes, said = peak_of(f"{setup}; limited.by_{name}({nodes})")
            cost, seconds = said.replace("None", "unfinished").split()[-2:]
            yield f"| {nodes:,} | {name} | {cost} | {float(seconds):.3g} | {megabytes:.0f} |"
