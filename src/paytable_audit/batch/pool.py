"""Worker processes, each of which can crash or run out of time without harming the rest."""

import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

from pebble import CONSTS, ProcessExpired, ProcessPool

from paytable_audit.auditor.discovery import Input

T = TypeVar("T")

OCR_ENGINE_BYTES = 1_500_000_000
_LOT = 16
_AHEAD = 16  # lots handed out for each worker, beyond the one whose result is awaited

_job: Callable[[Input], Any]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def free_memory() -> int:
    """What the machine has free, or what is left of a container's allowance."""
    import psutil

    free = psutil.virtual_memory().available
    for limit, used in (
        ("memory.max", "memory.current"),
        ("memory/memory.limit_in_bytes", "memory/memory.usage_in_bytes"),
    ):
        try:
            allowed, taken = (int(Path("/sys/fs/cgroup", name).read_text()) for name in (limit, used))
        except (OSError, ValueError):
            continue
        free = min(free, allowed - taken)
    return int(free)


def worker_count(wanted: int, inputs: list[Input]) -> int:
    """Any worker may come to hold an OCR engine, so where one may be needed, memory sets the count."""
    count = min(wanted or usable_cores(), len(inputs))
    if sum(item.may_need_ocr for item in inputs) > 1 and find_spec("rapidocr"):
        count = min(count, free_memory() // OCR_ENGINE_BYTES)
    return max(count, 1)


def _start(job: Callable[[Input], Any]) -> None:
    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which stops the pool
    gc.freeze()
    gc.disable()  # an audit makes thousands of small tuples and hardly a cycle, so we collect between lots


def _work(items: list[Input]) -> list[Any]:
    results = [_job(item) for item in items]
    gc.collect(0)
    return results


def _lots(inputs: list[Input], size: int) -> Iterator[list[Input]]:
    """Quick inputs travel together, since each trip to a worker costs about a third of a CSV's audit."""
    for is_slow, group in groupby(inputs, key=lambda item: item.may_need_ocr):
        items, step = list(group), 1 if is_slow else size
        yield from (items[start : start + step] for start in range(0, len(items), step))


def in_workers(
    job: Callable[[Input], T], abandon: Callable[[Input, str], T], inputs: list[Input], wanted: int, seconds: float
) -> Iterator[T]:
    count = worker_count(wanted, inputs)
    CONSTS.sleep_unit = 0.02  # how long the pool dozes between checks, and so how late it starts and stops
    os.environ["PYTHONSAFEPATH"] = "1"  # or a spawned worker would import an audited source called `signal.py`
    pool = ProcessPool(max_workers=count, initializer=_start, initargs=[job])
    waiting: deque[tuple[list[Input], Future[list[T]]]] = deque()

    def start(lot: list[Input]) -> tuple[list[Input], "Future[list[T]]"]:
        return lot, pool.schedule(_work, args=[lot], timeout=seconds)

    def next_results() -> list[T]:
        lot, future = waiting.popleft()
        try:
            return future.result()
        except TimeoutError:
            reason = f"the audit was stopped at its time limit of {seconds:g} s; raise --time-limit"
        except ProcessExpired:
            reason = "the process that audited this crashed or ran out of memory; audit it on its own"
        if len(lot) == 1:
            return [abandon(lot[0], reason)]
        waiting.extendleft(reversed([start([item]) for item in lot]))  # find out which of them it was
        return []

    try:
        for lot in _lots(inputs, min(len(inputs) // (count * _AHEAD) + 1, _LOT)):
            waiting.append(start(lot))
            while len(waiting) > _AHEAD * count:
                yield from next_results()
        while waiting:
            yield from next_results()
    finally:
        pool.stop()  # type: ignore[no-untyped-call]
        pool.join()
