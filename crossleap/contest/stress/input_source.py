"""A run's inputs and their answers: from the cache, from worker processes, or made here."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, islice
from math import inf
from pathlib import Path
from random import Random
from threading import Event, Semaphore
from typing import Any

from crossleap.contest.generate.stages import (
    SMALLEST_STAGES,
    Batch,
    Plan,
    filling,
    generator_for,
    make,
    planned,
)
from crossleap.contest.stress.cache import Cache
from crossleap.contest.stress.inputs import Answers, Input, answers_of, longest_side, total_bulk
from crossleap.contest.tasks import find_task
from crossleap.contest.tasks.file_task import FileTask
from crossleap.contest.tasks.oracle import Oracle
from crossleap.engine.limited import Report
from crossleap.engine.settings import Settings
from crossleap.errors import CrossleapError, InputError, UndecidedError
from crossleap.process.spread import in_order
from crossleap.process.watch import Watch

QUICK_BULK = 5000
"""A smaller input comes with its answers. A larger one gets them only if they are needed."""
MOST_UNANSWERED = 6
"""If this many small tests in a row have too many states, the rules may never end."""
BARREN_BATCHES = 12
"""After this many batches with nothing new, the task is taken to have no more inputs."""
TESTS_A_RUN, MOST_REPEATS = 50, 100
LARGEST_PACKED = 30


def generate(oracle: Oracle, cases: int, seed: int, packed: bool = False) -> Iterator[Input]:
    """Yield up to `cases` different inputs, small ones first; fewer if the task has no more."""
    return InputSource(oracle).inputs(Plan(cases, seed, packed))


class InputSource:
    """With `jobs` above 1, worker processes do the work, and load the task for themselves."""

    def __init__(self, oracle: Oracle, jobs: int = 1, is_cached: bool = False) -> None:
        self.oracle, task = oracle, oracle.task
        files = [task.spec.path, task.spec.rules_path] if isinstance(task, FileTask) else []
        self._files = [file for file in files if file]
        is_usual = self._files and oracle.backend is None
        self._jobs = jobs if is_usual else 1
        # A user's rules may import or read anything, so nothing that rests on them is kept.
        is_lasting = is_usual and not task.has_own_rules
        self._cache = Cache(self._files) if is_cached and is_lasting else None
        self._closed, self._token = Event(), os.urandom(8).hex()
        self._free_workers = Semaphore(self._jobs)
        """Each further worker would spend a second on loading."""

    def close(self) -> None:
        self._closed.set()
        if self._cache:
            self._cache.trim()

    def inputs(self, plan: Plan, side: Callable[[], int] | None = None) -> Iterator[Input]:
        """`side` gives the largest that is worth making once the planned inputs are used up."""
        seen: set[int] = set()
        batches: list[Batch] = self._fetched(f"plan {plan}", planned, plan)
        filled = barren = 0
        if side is None:  # nothing is to be learnt first, so workers need not wait
            first = filling(0, plan.cases - sum(batch.wanted for batch in batches))
            batches, filled = batches + first, len(first)
        while len(seen) < plan.cases and barren < BARREN_BATCHES:
            before = len(seen)
            for given in chain.from_iterable(self._each(partial(self._batch, plan), batches)):
                if hash(given.text) not in seen:
                    seen.add(hash(given.text))
                    yield given
                if len(seen) == plan.cases:
                    return
            barren = 0 if len(seen) > before else barren + len(batches)
            if batches[0].stage == "everything":
                break
            batches = filling(filled, plan.cases - len(seen), side() if side else 0)
            filled += len(batches)
        if not seen:
            raise InputError(
                "no input was found that keeps the task's limits and promises; check them"
            )

    def answers(self, given: Input) -> Answers | None:
        """Return None if a generated input has too many states."""
        if given.answers or not self.oracle.task.is_solved:
            return given.answers
        if total_bulk(self.oracle.task, given.tests) <= QUICK_BULK:
            return answers_of(self.oracle, given.tests, not given.name)
        found: Answers | None = self._fetched(
            f"answers {given.text}", answers_of, given.tests, not given.name
        )
        return found

    def _each(
        self, function: Callable[[Batch], Iterable[Input]], batches: list[Batch]
    ) -> Iterator[Iterable[Input]]:
        return (
            map(function, batches) if self._jobs == 1 else in_order(function, batches, self._jobs)
        )

    def _batch(self, plan: Plan, batch: Batch) -> Iterable[Input]:
        if self._jobs == 1 and not self._cache:
            return _inputs_of(self.oracle, plan, batch)
        key = f"inputs {plan.seed} {plan.is_packed} {batch}"
        inputs: list[Input] = self._fetched(key, _listed_inputs, plan, batch)
        return inputs

    def _fetched(self, key: str, function: Callable[..., Any], *arguments: object) -> Any:
        """Return `function(oracle, *arguments)`."""
        key = f"{self.oracle.settings.prove} {key}"
        if self._cache and (value := self._cache.get(key)) is not None:
            return value
        value = (
            function(self.oracle, *arguments)
            if self._jobs == 1
            else self._apart(function, arguments)
        )
        if self._cache and value is not None:
            self._cache.put(key, value)
        return value

    def _apart(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        from crossleap.process import pool

        source = self._files[0].resolve(), self.oracle.settings, self._token
        with self._free_workers:
            watch = Watch(cancel=self._closed)
            ending = pool.call(_in_a_worker, (source, function, arguments), watch)
        if not ending.is_done:
            raise UndecidedError(f"an input or its answer could not be made: {ending.detail}")
        if isinstance(ending.value, CrossleapError):
            raise ending.value
        return ending.value


def _in_a_worker(
    report: Report, source: tuple[Path, Settings, str], function: Callable[..., Any], arguments: Any
) -> Any:
    report("making inputs", inf)
    try:
        return function(_oracle_of(*source), *arguments)
    except CrossleapError as error:
        return error


@lru_cache(maxsize=1)
def _oracle_of(path: Path, settings: Settings, token: str) -> Oracle:
    """The token is new for each run, between which the file may change."""
    return Oracle(find_task(path), settings=settings)


def _listed_inputs(oracle: Oracle, plan: Plan, batch: Batch) -> list[Input]:
    return list(_inputs_of(oracle, plan, batch))


def _inputs_of(oracle: Oracle, plan: Plan, batch: Batch) -> Iterator[Input]:
    """A small input with too many states is left out."""
    task, unanswered = oracle.task, 0
    for tests in make(oracle, plan, batch):
        given = replace(Input.of(task, tests), stage=batch.stage)
        if not task.is_solved or total_bulk(task, tests) > QUICK_BULK:
            yield given
        elif answers := answers_of(oracle, tests, is_generated=True):
            unanswered = 0
            yield replace(given, answers=answers)
        elif (unanswered := unanswered + 1) == MOST_UNANSWERED and batch.stage in SMALLEST_STAGES:
            with task.sparing(0):
                oracle.of_input(tests)  # raises the error that names the rules


def smaller_inputs(oracle: Oracle, like: Any, side: int, seed: int) -> Iterator[Input]:
    """Yield inputs of at most this side, if the task has any. They lean toward a failing test."""
    generator, seen, vain = generator_for(oracle, Random(f"{side}/{seed}")), set(), 0
    drafts = generator.like(like, side)
    # Starting the program is the main cost, so a run takes many tests if the task allows.
    at_once = min(generator.most_tests, TESTS_A_RUN) if side <= LARGEST_PACKED else 1
    while vain < MOST_REPEATS and (drawn := list(islice(drafts, at_once))):
        tests, vain = generator.packed(drawn), vain + 1
        if tests and hash(tuple(tests)) not in seen and longest_side(oracle.task, tests) <= side:
            seen.add(hash(tuple(tests)))
            vain = 0
            yield Input.of(oracle.task, tests)
