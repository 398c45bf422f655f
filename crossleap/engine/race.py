"""With no backend named, the likely ones race, and the first checked answer wins.

The first in the plan has a head start. Then those with a `time_share` below 1 share the cores in
that proportion, with the first one after them whose share is 1. A backend that has no core is
paused, and loses no work. One that gives up makes room for the next.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace
from math import inf
from threading import Event
from typing import Any

from crossleap import machine
from crossleap.counting import Counting
from crossleap.engine.results import checked_result, closest, most_telling, out_of_time, with_offers
from crossleap.engine.settings import LEAST_SECONDS, Settings
from crossleap.model import Answer, Node, Problem, Result
from crossleap.plugin import registry
from crossleap.plugin.backend import OFFERS, Backend
from crossleap.process.watch import Seat

RunOne = Callable[[Backend, Settings], Result]

HEAD_START = 0.2
FIRST_SLICE = 0.5
"""A backend is first given a core when this many seconds are its due."""
SHORTEST_SLICE, LONGEST_SLICE, SLICE_OF_THE_PAST = 0.1, 1.0, 0.1
"""Cores change hands after a tenth of the time so far, within these seconds."""
TICK = 0.02
LEAST_SHARE = 0.001


def by_default(problem: Problem, settings: Settings, run_one: RunOne) -> Result:
    """Return the result of the backend that decides first, within one limit of time and memory."""
    spent = 0.0
    if problem.visits_all and settings.presolve:
        counted = run_one(Counting(), settings)
        if counted.status not in ("unknown", "unsupported"):
            return counted.but(presolved=counted.decided)
        spent = counted.seconds
    result = _Race(problem, registry.preferred(problem), settings, run_one, spent).result()
    return result.but(backend=Counting.name) if result.presolved else result


@dataclass(eq=False)
class _Entrant:
    """A backend in a race."""

    backend: Backend
    share: float
    seconds: float = 0.0
    """Of solving that it has had."""
    cpu_seconds: float = 0.0
    """Those that have been booked."""
    running: Future[Result] | None = None
    seat: Seat = field(default_factory=Seat)
    stop: Event = field(default_factory=Event)
    offers: dict[str, Any] = field(default_factory=dict)
    """Its latest route and bound. Each new offer makes a new dict."""
    checked_offers: dict[str, Any] | None = None
    offered: Result | None = None
    """What the checker made of them."""

    @property
    def place_in_the_queue(self) -> float:
        """The lowest gets a core. Loading and checking are never paused."""
        if self.running and not self.seat.is_solving:
            return -inf
        return (self.seconds + FIRST_SLICE) / self.share

    def note(self, notes: dict[str, Any]) -> None:
        if not OFFERS.isdisjoint(notes):
            self.offers = self.offers | notes


class _Race:
    """The state of one race."""

    def __init__(
        self,
        problem: Problem,
        plan: Sequence[Backend],
        settings: Settings,
        run_one: RunOne,
        spent: float,
    ) -> None:
        self.problem, self.settings, self.run_one = problem, settings, run_one
        shares = (min(1.0, max(backend.time_share(problem), LEAST_SHARE)) for backend in plan)
        self.entrants = list(map(_Entrant, plan, shares))
        """Those that have not ended, the likeliest first."""
        self.ended: list[Result] = []
        self.room = len(plan)
        """How many fit in memory together."""
        self.wall_seconds, self.cpu_seconds, self.megabytes = spent, spent, 0.0
        self.is_late = False
        self.improvements: list[tuple[float, float]] = []
        self.best: Result | None = None

    @property
    def seconds(self) -> float:
        """The time so far, on the clock of the limit."""
        spent = self.cpu_seconds if self.settings.clock == "cpu" else self.wall_seconds
        return max(spent, self.settings.time_limit) if self.is_late else spent

    def result(self) -> Result:
        winner = None
        while not winner and self.entrants and not (self.ended and self._is_over()):
            winner = self._alone() if len(self._field()) == 1 else self._together()
        if winner:
            return self._measured(winner)
        failed = next((result for result in self.ended if result.status == "error"), None)
        result = self._measured(failed or most_telling(self.problem, self.ended))
        if failed or self.seconds < self.settings.time_limit:
            return result
        return out_of_time(result, self.settings.time_limit, result.seconds)

    def _is_over(self) -> bool:
        cancel = self.settings.cancel
        return bool(cancel and cancel.is_set()) or self.seconds >= self.settings.time_limit

    def _field(self) -> list[_Entrant]:
        """Return those that may have a core."""
        keeps_the_rest_waiting = (entrant.share == 1 for entrant in self.entrants)
        last = next((at for at, keeps in enumerate(keeps_the_rest_waiting) if keeps), self.room)
        return self.entrants[: min(last + 1, self.room)]

    def _limits(self) -> Settings:
        if not self.seconds and not self.best:
            return self.settings  # the usual case, and a copy takes time
        left = max(self.settings.time_limit - self.seconds, LEAST_SECONDS)
        return replace(self.settings, time_limit=left, best=self.best)

    def _alone(self) -> Result | None:
        entrant = self.entrants[0]
        result = self.run_one(entrant.backend, self._limits())
        own = result.measures.get("improvements", ())
        self.improvements += [(self.seconds + seconds, length) for seconds, length in own]
        self.wall_seconds += result.seconds
        self.cpu_seconds += result.measures.get("cpu_seconds", 0.0)
        self._retire(entrant, result)
        return None if result.status in ("unknown", "unsupported") else result

    def _retire(self, entrant: _Entrant, result: Result) -> None:
        self.entrants.remove(entrant)
        self.ended.append(result)
        if result.stopped_by == "time":
            self.is_late = True
        self.best = closest(self.problem, filter(None, [self.best, result]))
        self.room = len(self.entrants)

    def _together(self) -> Result | None:
        """Race until there is a winner, the time is up, or all have ended."""
        with ThreadPoolExecutor(len(self.entrants)) as self._threads:
            try:
                winner = self._watch()
            finally:
                stopped = [entrant for entrant in self.entrants if entrant.running]
                for entrant in stopped:
                    entrant.stop.set()
        for entrant in () if winner else stopped:
            assert entrant.running
            self._retire(entrant, entrant.running.result())
        return winner

    def _watch(self) -> Result | None:
        slice_ends = 0.0
        while self.entrants:
            if self.seconds >= slice_ends and not (self._running() and self._is_over()):
                self._share_out_the_cores()
                length = min(max(SLICE_OF_THE_PAST * self.seconds, SHORTEST_SLICE), LONGEST_SLICE)
                slice_ends = self.seconds + length
            for entrant in self._tick():
                assert entrant.running
                self._retire(entrant, result := entrant.running.result())
                if result.decided or (result.status == "error" and entrant.share == 1):
                    return result
                slice_ends = 0.0
            if winner := self._where_route_meets_bound():
                return winner
            if self._keep_within_memory():
                slice_ends = 0.0
            is_checking = any(entrant.seat.phase == "checking" for entrant in self.entrants)
            if self._is_over() and not is_checking:
                break
        return None

    def _running(self) -> list[_Entrant]:
        return [entrant for entrant in self.entrants if entrant.running]

    def _share_out_the_cores(self) -> None:
        field = self._field()
        if self.seconds < min(HEAD_START, SLICE_OF_THE_PAST * self.settings.time_limit):
            field = field[:1]
        chosen = sorted(field, key=lambda entrant: entrant.place_in_the_queue)[: machine.cores()]
        for entrant in self.entrants:
            entrant.seat.is_paused = entrant not in chosen
            if entrant in chosen and not entrant.running:
                self._start(entrant)

    def _start(self, entrant: _Entrant) -> None:
        entrant.seat.best_path = self._best_path
        limits = replace(self._limits(), cancel=entrant.stop, noted=entrant.note, seat=entrant.seat)
        entrant.running = self._threads.submit(self.run_one, entrant.backend, limits)

    def _best_path(self) -> list[Node] | None:
        return self.best.path if self.best else None

    def _tick(self) -> list[_Entrant]:
        """Let a moment pass, book it, and return those that have ended. Loading is not booked."""
        from crossleap.process.system import clock

        began, running = clock(), self._running()
        solving = [e for e in running if e.seat.is_solving and not e.seat.is_paused]
        done, _ = wait([e.running for e in running if e.running], TICK, FIRST_COMPLETED)
        passed = clock() - began
        for entrant in solving:
            entrant.seconds += passed
        if solving:
            self.wall_seconds += passed
        for entrant in running:
            used = entrant.seat.cpu_seconds
            if entrant.running in done:
                used = entrant.running.result().measures.get("cpu_seconds", used)
            self.cpu_seconds += max(0.0, used - entrant.cpu_seconds)
            entrant.cpu_seconds = max(used, entrant.cpu_seconds)
        return [entrant for entrant in running if entrant.running in done]

    def _where_route_meets_bound(self) -> Result | None:
        """Take in the offers. One backend's route is the best if it meets another's bound."""
        for entrant in self._running():
            if entrant.offers and entrant.offers is not entrant.checked_offers:
                entrant.checked_offers = offers = entrant.offers
                unfinished = Result(entrant.backend.label, "unknown", problem=self.problem)
                entrant.offered = with_offers(unfinished, offers)
        known = [*self.ended, *(entrant.offered for entrant in self.entrants if entrant.offered)]
        self.best = best = closest(self.problem, known)
        if best and (not self.improvements or best.length != self.improvements[-1][1]):
            self.improvements.append((self.seconds, float(best.length or 0)))
        if not best or self.problem.is_rounded:
            return None
        for result in known:
            if result.bound is not None and result.bound == best.length:
                base = Result(result.backend, "unknown", problem=self.problem)
                return checked_result(self.problem, Answer("found", best.path), base)
        return None

    def _keep_within_memory(self) -> bool:
        """Return whether the least likely backend had to go. It begins again when another ends."""
        running = self._running()
        held = sum(entrant.seat.megabytes for entrant in running)
        self.megabytes = max(self.megabytes, held)
        if len(running) < 2 or held <= (
            self.settings.memory_limit or machine.default_memory_limit()
        ):
            return False
        last = running[-1]
        last.stop.set()
        self.room = self.entrants.index(last)
        self.entrants[self.room] = _Entrant(last.backend, last.share)
        return True

    def _measured(self, result: Result) -> Result:
        measures = dict(result.measures)
        if self.settings.fresh:
            peak = max(self.megabytes, measures.get("peak_mb") or 0.0)
            measures |= {"cpu_seconds": self.cpu_seconds, "peak_mb": round(peak, 1) or None}
            measures["improvements"] = self.improvements
        seconds = self.wall_seconds if self.settings.clock == "cpu" else self.seconds
        return result.but(seconds=max(seconds, result.seconds), measures=measures)
