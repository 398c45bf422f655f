"""The verifier and the checker share no code, and must come to the same verdicts."""

import json
import sys
from copy import deepcopy
from itertools import combinations
from random import Random

import pytest
from certificates import by_its_words
from second_opinion import as_saved, is_proved, resealed, verdict
from support import ROOT

from crossleap import Answer, Graph, InputError, Result, Tour, read_cases, solve, verify
from crossleap.checker import stamp
from crossleap.formats.stored.cases import Case, case_line
from crossleap.harness.generate.problems import random_problem
from crossleap.model import FEATURES, QUESTIONS
from crossleap.model.ground import plain

sys.path.insert(0, str(ROOT / "tests" / "checker"))
import test_forgeries as forgeries
import test_label_forgeries as label_forgeries
import test_rejections as rejections


def cases_of(test):
    return test.pytestmark[0].args[1]


def as_json(answer):
    fields = {key: value for key, value in vars(answer).items() if value is not None}
    return json.loads(json.dumps(fields, default=lambda array: array.tolist()))


def is_proved_by_the_checker(problem, saved):
    try:
        return verify(problem, saved).evidence == "proof"
    except InputError:
        return False


@pytest.mark.slow
def test_every_bundled_case_with_a_proof():
    proved = 0
    for case in read_cases():
        problem = case.problem
        if not problem.count or problem.kind == "path":
            result = solve(problem, time_limit=20)
            if result.evidence == "proof":
                proved += 1
                assert is_proved(problem, result), (case.name, verdict(problem, result))
    assert proved > 140


@pytest.mark.parametrize("release", sorted(p.name for p in (ROOT / "tests" / "stored").iterdir()))
def test_every_stored_result(release):
    folder = ROOT / "tests" / "stored" / release
    results = map(json.loads, (folder / "results.jsonl").read_text().splitlines())
    for case, saved in zip(read_cases(folder / "cases.jsonl"), results, strict=True):
        due = "proved" if saved["evidence"] == "proof" else "not proved"
        assert verdict(case.problem, saved).word == due, saved


@pytest.mark.parametrize(("problem", "certificate", "words"), forgeries.FORGERIES, ids=by_its_words)
def test_no_forged_certificate_proves_anything(problem, certificate, words):
    truth = solve(problem, prove=False)
    for claims in (Answer("none", count=0 if problem.count else None), truth.claims):
        saved = as_json(Answer(**vars(claims) | {"path": None, "certificate": certificate}))
        if claims.path is not None:
            saved["path"] = plain(list(claims.path))
        is_its_own_proof = claims.path is not None and not problem.optimum
        assert is_its_own_proof or not is_proved(problem, saved)


@pytest.mark.parametrize(
    ("problem", "certificate", "length", "words"), forgeries.SOUND, ids=by_its_words
)
def test_a_sound_certificate_shows_as_much(problem, certificate, length, words):
    claims = {"status": "none"} if length is None else as_saved(solve(problem, prove=False))
    saved = claims | {"certificate": stamp(problem, certificate), "evidence": "unchecked"}
    assert is_proved(problem, saved) == is_proved_by_the_checker(problem, saved)


@pytest.mark.parametrize(
    ("problem", "answer", "why"),
    [
        *cases_of(label_forgeries.test_a_forgery_is_rejected),
        *cases_of(rejections.test_wrong_answers_are_rejected),
    ],
    ids=by_its_words,
)
def test_no_wrong_answer_is_proved(problem, answer, why):
    if answer.status in ("found", "none", "unbounded"):
        assert not is_proved(problem, as_json(answer))


@pytest.mark.parametrize(
    ("problem", "answer"), cases_of(label_forgeries.test_the_true_certificate_is_a_proof)
)
def test_true_labels_are_a_proof(problem, answer):
    saved = as_json(answer)
    if problem.kind == "distances":
        saved["table"] = as_saved(solve(problem))["table"]
    assert is_proved(problem, saved)


def places_in(value, place=()):
    """Yield the way to each number, text and list within a JSON value."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*place, key)
            yield from places_in(value[key], (*place, key))


def damaged(rng, value, places):
    copy = holder = deepcopy(value)
    *way, key = rng.choice(places)
    for step in way:
        holder = holder[step]
    old = holder[key]
    if type(old) is int and rng.random() < 0.9:
        holder[key] = old + rng.choice((-2, -1, 1, 2))
    elif isinstance(old, list) and old:
        del old[rng.randrange(len(old))]
    elif isinstance(old, str) and "\n" in old:
        holder[key] = old[rng.randrange(len(old)) :].partition("\n")[2]
    else:
        holder[key] = rng.choice((None, 0, "-inf", [], 1.5, {}))
    return copy


def neighbours_of(rng, problem):
    """Return the question with its ends moved, so that a true answer may become false."""
    if not problem.board.is_finite:
        return []
    nodes, found = list(problem.board.free_squares()), []
    for _ in range(3):
        swap = dict(zip(nodes, rng.sample(nodes, len(nodes)), strict=True))
        try:
            found.append(problem.moved(problem.board, swap.__getitem__))
        except InputError:
            continue
    return found


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_random_problems_and_damaged_results(seed):
    rng, proved = Random(seed), 0
    for index in range(40):
        problem = random_problem(seed, index, [*FEATURES, "negative"], QUESTIONS)
        result = solve(problem, prove=True, time_limit=20)
        saved = as_saved(result)
        if not result.decided:
            continue
        said = verdict(problem, saved)
        due = "proved" if result.evidence == "proof" else "not proved"
        assert said.word == due, (case_line(Case(problem)), said)
        if result.evidence != "proof":
            continue
        proved += 1
        certificate = saved["certificate"]
        argument = {k: v for k, v in certificate.items() if k not in ("problem", "checksum")}
        for _ in range(6):
            broken = damaged(rng, argument, list(places_in(argument)))
            if broken != argument:
                assert not is_proved(problem, saved | {"certificate": certificate | broken})
            again = resealed(saved, **broken)
            assert is_proved(problem, again) or not is_proved_by_the_checker(problem, again)
        for other in neighbours_of(rng, problem):
            again = resealed(saved, problem=other.digest())
            if is_proved(other, again):
                assert_same_answer(solve(other, time_limit=20), result)
            else:
                assert not is_proved_by_the_checker(other, again)
    assert proved > 15


def assert_same_answer(truth: Result, result: Result):
    assert (truth.status, truth.count, truth.gist) == (result.status, result.count, result.gist)
    assert truth.length == result.length or not truth.problem.optimum


def test_a_damaged_drat_proof_or_a_false_cut_is_false():
    pentagons = [(v, v % 5 + 1) for v in range(1, 6)] + [(v, v + 5) for v in range(1, 6)]
    star = [(6 + v, 6 + (v + 2) % 5) for v in range(5)]
    petersen = Tour(Graph(10, pentagons + star), closed=True)
    saved = as_saved(solve(petersen, "sat", prove=True))
    assert saved["certificate"]["kind"] == "drat" and is_proved(petersen, saved)
    for changes in ({"proof": "0\n", "cuts": []}, {"cuts": [list(range(1, 11))]}, {"proof": "x"}):
        assert verdict(petersen, resealed(saved, **changes)).word == "false"
    complete = Tour(Graph(10, list(combinations(range(1, 11), 2))), closed=True)
    assert verdict(complete, saved).word == "false"
