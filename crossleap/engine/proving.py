"""Prove a problem's answer once, outside the backends' clocks, and hold each result against it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import inf
from typing import NamedTuple

from crossleap.checker import RejectionError, Shown, check, examine, stamp
from crossleap.checker.answers import Checked, by_its_route, held_against, refutation_in
from crossleap.counting import refutation
from crossleap.engine.limited import LOADING_SECONDS, Report, limited, load
from crossleap.engine.results import closest, rejected
from crossleap.engine.settings import Settings
from crossleap.model import Answer, Certificate, Problem, Result
from crossleap.plugin import registry
from crossleap.plugin.backend import Backend, Run
from crossleap.space import BoardSpace, space_of

CHEAP_SECONDS = 10.0
CHEAP_LABELS = 65_536
UNWRITTEN_LABELS = 64 * CHEAP_LABELS
"""Most of the time for a board's certificate goes into writing it out."""
ARCS_A_LABEL = 8
CHEAP_EDGES = 10_000_000
CHEAP_CITIES = 2_000
CHEAP_SEARCH_ARCS = 4_000
"""Where no node may repeat, a proof is a whole search."""


class Proof(NamedTuple):
    """One of: what was shown; why every claim that it could back fails; why it is missing."""

    shown: Shown | None = None
    certificate: Certificate | Callable[[], Certificate | None] | None = None
    objection: str | None = None
    excuse: str | None = None


def is_cheap_to_prove(problem: Problem, written_out: bool) -> bool:
    space, ground = space_of(problem), problem.board
    if problem.has_limits:  # unless a proof is asked for, a tour's search stops early
        return True
    if problem.optimum == "cheapest":  # unless a proof is asked for, it may be only of a bound
        return ground.free_count <= CHEAP_CITIES
    if not problem.repeats_nodes:
        return problem.visits_all and space.most_arcs <= CHEAP_SEARCH_ARCS
    if not ground.is_finite:
        return True
    if problem.count or (
        not problem.fits_64_bits and problem.kind == "path"
    ):  # these are checked node by node
        return max(space.most_arcs, ground.size) <= ARCS_A_LABEL * CHEAP_LABELS
    if problem.graph and problem.optimum:
        return len(problem.graph.costs) <= CHEAP_EDGES
    labels = CHEAP_LABELS if written_out else UNWRITTEN_LABELS
    if isinstance(space, BoardSpace) and space.regular:
        return ground.size <= labels
    return max(space.most_arcs, ground.size) <= ARCS_A_LABEL * labels


def without_count(problem: Problem) -> Problem:
    return problem.but(count=False) if problem.count else problem


def proved(problem: Problem, results: list[Result], settings: Settings) -> list[Result]:
    """Return the results with the evidence that a proof gives them."""
    if settings.prove is False:
        return results
    if not problem.optimum and any(result.witnessed for result in results):
        return [_by_witness(problem, result, settings) for result in results]
    if not any(_could_be_proved(problem, result) for result in results):
        return results
    if not (settings.prove or is_cheap_to_prove(problem, settings.certificates)):
        return results
    best = None if problem.repeats_nodes else closest(problem, results)
    proof = _known(results) or _made(problem, settings, best)
    held = [_held(result, proof) if _lacks_proof(result) else result for result in results]
    if settings.prove or not any(result.evidence == "proof" for result in held):
        return held
    # Beside a proved result, the comparison can say more exactly what is wrong with the others.
    pairs = zip(results, held, strict=True)
    return [old if new.evidence == "rejected" else new for old, new in pairs]


def _lacks_proof(result: Result) -> bool:
    return (result.decided or result.witnessed) and result.evidence != "proof"


def _could_be_proved(problem: Problem, result: Result) -> bool:
    """A theorem may say that there is a route, but only the route could prove that."""
    return _lacks_proof(result) and (result.status == "none" or problem.optimum is not None)


def _by_witness(problem: Problem, result: Result, settings: Settings) -> Result:
    """Where any route will do, a route is the whole answer, though it proves no count."""
    if settings.prove and result.status == "none":
        return rejected(result, result.status, "another backend has a checked route")
    checked = by_its_route(problem, Checked(result.evidence, result.claims))
    if checked.evidence == result.evidence:
        return result
    certificate = partial(stamp, problem, {"kind": "witness"}) if settings.certificates else None
    return result.but(evidence=checked.evidence, reason=checked.reason, certificate=certificate)


def _held(result: Result, proof: Proof) -> Result:
    if proof.objection:
        # A result that ran out of time claimed nothing that a better route could refute.
        return rejected(result, result.status, proof.objection) if result.decided else result
    if not proof.shown:
        reasons = filter(None, [result.reason, f"no proof: {proof.excuse}"])
        return result.but(reason="; ".join(reasons))
    if not result.decided:
        return _bounded(result, proof, proof.shown)
    claims = replace(result.claims, cycle=None)
    try:
        checked = held_against(proof.shown, Checked(result.evidence, claims))
    except RejectionError as rejection:
        return rejected(result, result.status, str(rejection))
    if checked.evidence == result.evidence:
        return _bounded(result, proof, proof.shown)
    return result.but(
        evidence=checked.evidence,
        reason=checked.reason,
        certificate=proof.certificate,
        cost=checked.answer.cost,
        cycle=checked.answer.cycle,
        table=checked.answer.table,
        bound=None,
        passed_over=(),
    )


def _bounded(result: Result, proof: Proof, shown: Shown) -> Result:
    """Return a result that is not proved, with the bound that is."""
    if not shown.may_be_slack or result.status == "none":
        return result
    reason = "; ".join(filter(None, [result.reason, shown.reason]))
    measures = result.measures | {"own_bound": result.bound}
    return result.but(
        bound=shown.length,
        passed_over=(),
        certificate=proof.certificate,
        reason=reason,
        measures=measures,
    )


def _known(results: list[Result]) -> Proof | None:
    """Return the refutation that one of the results came with."""
    for result in results:
        if shown := refutation_in(result):
            return Proof(shown, partial(getattr, result, "certificate"))
    return None


def _made(problem: Problem, settings: Settings, best: Result | None = None) -> Proof:
    # That there is no route is proved as it is for the same question with no costs.
    is_about_moves = problem.optimum == "cheapest" and not (best or problem.has_limits)
    asked = problem.but(cheapest=False) if is_about_moves else problem
    provers = (backend for backend in registry.everyone() if registry.certifies(backend, asked))
    prover, most_seconds = next(provers, None), inf
    if prover and problem.repeats_nodes and is_cheap_to_prove(problem, settings.certificates):
        most_seconds = prover.most_seconds(problem)
    limit = settings.time_limit if settings.prove else min(settings.time_limit, CHEAP_SECONDS)
    settings = replace(settings, fresh=False, time_limit=limit, best=best)
    ending = limited(_prove, asked, prover, settings=settings, most_seconds=most_seconds)
    if not ending.is_done:
        return Proof(excuse=ending.detail)
    proof: Proof = ending.value
    if isinstance(proof.certificate, dict):
        return proof._replace(certificate=partial(stamp, problem, proof.certificate))
    return proof


def _prove(report: Report, problem: Problem, prover: Backend | None, settings: Settings) -> Proof:
    report("proving", settings.time_limit)
    counted = refutation(problem) if settings.presolve else None
    maker = "a counting argument" if counted or not prover else prover.label
    try:
        made = counted.certificate if counted else _certificate(report, problem, prover, settings)
        if isinstance(made, dict):
            return Proof(examine(problem, made), made if settings.certificates else None)
    except RejectionError as rejection:
        return Proof(objection=f"the certificate from {maker} does not confirm it: {rejection}")
    except Exception as error:
        return Proof(excuse=f"{maker} failed with {type(error).__name__}: {error}")
    assert made
    if made.status == "found" and check(without_count(problem), made).evidence == "witness":
        return Proof(objection=f"the search for a proof found a {problem.noun}")
    return Proof(excuse=made.reason or "none was found")


def _certificate(
    report: Report, problem: Problem, prover: Backend | None, settings: Settings
) -> Certificate | Answer:
    if not prover:
        why = "no backend makes a certificate for a problem of this kind and size"
        return Answer("unknown", reason=why)
    report("loading", LOADING_SECONDS)
    if trouble := load(prover, problem):
        return Answer("unknown", reason=f"{prover.label} makes it, and {trouble}")
    report("proving", settings.time_limit)
    return prover.certify(
        problem,
        Run(
            settings.backend_seed,
            wants_proof=bool(settings.prove),
            best=settings.best,
            seconds=settings.time_limit,
        ),
    )
