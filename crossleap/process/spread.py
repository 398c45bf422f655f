"""Spread jobs over threads, each of which minds a worker process, or over a Dask cluster."""

import logging
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice
from time import monotonic, sleep
from typing import Any, TypeVar

from crossleap.errors import CrossleapError, InputError, UndecidedError, quote

T = TypeVar("T")
R = TypeVar("R")
POLL_SECONDS, LOOK_SECONDS = 0.005, 1.0
RESTART_SECONDS = 15.0
"""How long a cluster that has lost all its workers is given to start new ones."""


def as_finished(
    function: Callable[[T], R],
    items: Iterable[T],
    jobs: int,
    scheduler: str | None = None,
    lost: Callable[[T], R] | None = None,
) -> Iterator[R]:
    """`function` of each item, each as soon as it is done.

    `lost` stands in for it on an item that keeps killing a cluster's workers.
    """
    if scheduler:
        return _on_cluster(function, iter(items), scheduler, lost)
    return _on_threads(function, iter(items), jobs)


def in_order(
    function: Callable[[T], R], items: Iterable[T], jobs: int, scheduler: str | None = None
) -> Iterator[R]:
    """`function` of each item, in the items' order. Ctrl-C first yields all that is finished."""
    early: dict[int, R] = {}
    due = 0
    try:
        for index, value in as_finished(
            lambda pair: (pair[0], function(pair[1])), enumerate(items), jobs, scheduler
        ):
            early[index] = value
            while due in early:
                yield early.pop(due)
                due += 1
    except KeyboardInterrupt:
        yield from (early[index] for index in sorted(early))
        raise


def _on_threads(function: Callable[[T], R], items: Iterator[T], jobs: int) -> Iterator[R]:
    threads = ThreadPoolExecutor(jobs)
    running: set[Future[R]] = set()
    try:
        while True:
            running |= {threads.submit(function, x) for x in islice(items, jobs - len(running))}
            if not running:
                return
            done, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in done)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


def _on_cluster(
    function: Callable[[T], R], items: Iterator[T], address: str, lost: Callable[[T], R] | None
) -> Iterator[R]:
    """Dask runs a lost worker's jobs again. Limits are kept by the job itself, as they are here."""
    try:
        import distributed
    except ImportError:
        raise InputError(
            '--scheduler needs Dask; run `pip install ".[cluster]"` in the checkout'
        ) from None
    try:
        client = distributed.Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as refusal:
        raise InputError(
            f"--scheduler: no Dask scheduler answers at {quote(address)} ({refusal}); "
            "start one with `dask scheduler`"
        ) from None
    try:
        if not (had_workers := bool(client.nthreads())):
            logging.getLogger("crossleap").warning(
                "waiting for a `dask worker` to join %s", address
            )
        running = distributed.as_completed(loop=client.loop)
        sent: dict[str, tuple[T, bool]] = {}
        again: deque[tuple[T, bool]] = deque()
        while True:
            room = 4 * max(1, sum(client.nthreads().values())) - len(sent)
            again.extend((item, False) for item in islice(items, max(0, room)))
            while again:
                item, is_retry = again.popleft()
                future = client.submit(function, item, pure=False)
                sent[future.key] = item, is_retry
                running.add(future)
            if not sent:
                return
            _await_one(running, client, address, had_workers)
            had_workers = True
            for future in running.next_batch():
                item, is_retry = sent.pop(future.key)
                if not (error := future.exception()):
                    yield future.result()
                elif not isinstance(error, distributed.KilledWorker):
                    raise _refusal(error)
                elif not is_retry:  # Dask gives up after a few lost workers, which may be chance
                    again.append((item, True))
                elif lost:
                    yield lost(item)
                else:
                    raise UndecidedError("--scheduler: one job kills every worker that takes it")
    except (distributed.CancelledError, distributed.comm.CommClosedError):
        raise InputError(f"--scheduler: the scheduler at {quote(address)} went away") from None
    finally:
        client.close(timeout=0.5)


def _await_one(running: Any, client: Any, address: str, had_workers: bool) -> None:
    """Return when a job has ended. Dask itself would wait for ever for new workers."""
    looked = last_seen = monotonic()
    while not running.has_ready():
        sleep(POLL_SECONDS)
        if monotonic() - looked < LOOK_SECONDS:
            continue
        looked = monotonic()
        if client.nthreads():
            had_workers, last_seen = True, looked
        elif had_workers and looked - last_seen > RESTART_SECONDS:
            raise UndecidedError(
                f"--scheduler: every worker of {quote(address)} has gone, and none came back in "
                f"{RESTART_SECONDS:g} s; start some with `dask worker`, and run this again"
            )


def _refusal(error: BaseException) -> Exception:
    if isinstance(error, CrossleapError):
        return error
    is_foreign = isinstance(error, ImportError | pickle.PickleError) or "serializ" in str(error)
    advice = "; install this version of crossleap on all of its machines" if is_foreign else ""
    return InputError(
        f"--scheduler: a job failed on the cluster ({type(error).__name__}: {error}){advice}"
    )
