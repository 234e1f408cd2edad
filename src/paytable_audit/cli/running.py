"""Run a batch from a command: workers, a progress bar, and parts kept on disk until they are joined."""

import pickle
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from paytable_audit.auditor.discovery import Found
from paytable_audit.auditor.settings import Settings
from paytable_audit.batch import Workers, run_batch
from paytable_audit.cli.common import say
from paytable_audit.model.progress import ignore
from paytable_audit.model.result import Run, SiteResult
from paytable_audit.reports.files import cannot_write

T = TypeVar("T")

TIME_LIMIT = 300.0


def run_with_progress(
    found: Found,
    settings: Settings,
    render: Callable[[SiteResult], T],
    take: Callable[[T], object],
    jobs: int = 0,
    time_limit: float | None = None,
) -> Run:
    """A single input is audited in this process, unless it has been given a time limit."""
    many = len(found.inputs) > 1
    workers = Workers(jobs, time_limit or TIME_LIMIT) if many or time_limit else None
    has_bar = many and sys.stderr.isatty()
    with _bar(len(found.inputs), has_bar) as advance:
        return run_batch(found, settings, render, take, workers, ignore if has_bar else say, advance)


@contextmanager
def _bar(total: int, wanted: bool) -> Iterator[Callable[[], object]]:
    if not wanted:
        yield ignore
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task("Auditing", total=total)
        yield lambda: progress.advance(task)


class Spool:
    """Each site's parts, in order. Past a few megabytes they wait in a temporary file."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(max_size=20_000_000)  # noqa: SIM115
        self._count = 0

    def add(self, parts: Sequence[Any]) -> None:
        try:
            pickle.dump(parts, self._file)
        except OSError as error:
            raise cannot_write(tempfile.gettempdir(), error) from None
        self._count += 1

    def column(self, index: int) -> Iterator[Any]:
        self._file.seek(0)
        for _ in range(self._count):
            yield pickle.load(self._file)[index]

    def close(self) -> None:
        self._file.close()
