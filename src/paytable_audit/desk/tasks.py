"""What the workers do: the audit that `check` makes, and what the desk shows of it."""

import io
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from paytable_audit.auditor.discovery import Found, Input
from paytable_audit.auditor.settings import Settings, load_policy
from paytable_audit.batch import run_batch
from paytable_audit.desk.marks import TableView, marks_of
from paytable_audit.desk.questions import Question, questions_of
from paytable_audit.desk.sources import SourceView, view_of
from paytable_audit.model.result import Run, SiteResult
from paytable_audit.reports.verdicts import caveats

Progress = Callable[[str], object]


class Standing(NamedTuple):
    name: str
    verdict: str
    words: str
    detail: str = ""


class Study(NamedTuple):
    site: SiteResult
    run: Run
    standing: Standing
    tables: list[TableView]
    sources: list[SourceView]
    questions: list[Question]


class Bundle(NamedTuple):
    archive: bytes
    page: str  # the site's own, within the archive


def _audit(item: Input, progress: Progress) -> tuple[SiteResult, Run]:
    sites: list[SiteResult] = []
    settings = Settings(policy=load_policy(None))
    run = run_batch(Found([item]), settings, lambda site: site, sites.append, progress=progress)
    return sites[0], run


def _standing(site: SiteResult) -> Standing:
    return Standing(site.name, str(site.verdict), str(site.verdict).capitalize(), caveats(site))


def standing(item: Input, progress: Progress) -> Standing:
    return _standing(_audit(item, progress)[0])


def study(item: Input, progress: Progress) -> Study:
    site, run = _audit(item, progress)
    progress("Drawing the sources")
    questions = questions_of(site)
    marks, tables = marks_of(site, questions)
    has_inline = any(mark.location.file == site.file for mark in marks)
    shown = [source for source in site.sources if source.file != site.file or has_inline]
    sources = [view_of(source, [mark for mark in marks if mark.location.file == source.file]) for source in shown]
    return Study(site, run, _standing(site), tables, sources, questions)


def bundle(site: SiteResult, run: Run, progress: Progress) -> Bundle:
    """The folder that `check --report --evidence` writes, as one archive."""
    from paytable_audit.reports.html import Report

    progress("Writing the report")
    settings, stream = Settings(policy=run.policy), io.BytesIO()
    with tempfile.TemporaryDirectory() as folder:
        with Report(str(Path(folder, "report")), settings, None, True) as report:
            written = report.site_writer(site)
            root = report.publish(lambda: iter([written]), run).parent
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            for path in sorted(path for path in root.rglob("*") if path.is_file()):
                archive.write(path, path.relative_to(root))
    return Bundle(stream.getvalue(), next(name for name in written.files if name.startswith("sites/")))
