"""Spread batches of a stream over processes, in order, without reading far ahead."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_worker: Callable[[Any], Any]


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start(make_worker: Callable[[], Callable[[Any], Any]]) -> None:
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the main process to handle
    _worker = make_worker()


def _work(batch: list[Any]) -> Any:
    return _worker(batch)


def map_batches(
    make_worker: Callable[[], Callable[[list[Item]], Result]],
    items: Iterable[Item],
    batch_size: int,
    jobs: int | None = None,
) -> Iterator[Result]:
    """Yield a worker's result for each batch. Each process calls `make_worker` once; `jobs=None` uses all cores.

    `Executor.map` and `Pool.imap` would read the whole stream at once. Here two batches a process are in flight.
    """
    stream = iter(items)
    batches = iter(lambda: list(islice(stream, batch_size)), [])
    first = list(islice(batches, 2))
    jobs = jobs or available_cores()
    if jobs == 1 or len(first) < 2:
        yield from map(make_worker(), chain(first, batches))
        return
    pending: deque[Future[Result]] = deque()
    with ProcessPoolExecutor(jobs, initializer=_start, initargs=(make_worker,)) as pool:
        for batch in chain(first, batches):
            pending.append(pool.submit(_work, batch))
            if len(pending) >= 2 * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
