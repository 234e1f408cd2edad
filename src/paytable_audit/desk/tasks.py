"""What the workers do: the audit that `check` makes, and what the desk shows of it."""

import io
import tempfile
import zipfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from paytable_audit.auditor.audit import audit_input
from paytable_audit.auditor.discovery import Input
from paytable_audit.auditor.settings import Settings, load_policy
from paytable_audit.desk.marks import TableView, marks_of
from paytable_audit.desk.questions import Question, questions_of
from paytable_audit.desk.sources import SourceView, view_of
from paytable_audit.model.result import Run, SiteResult
from paytable_audit.reports.verdicts import caveats, qualified

Progress = Callable[[str], object]


class Standing(NamedTuple):
    name: str
    verdict: str
    words: str


class Study(NamedTuple):
    site: SiteResult
    standing: Standing
    tables: list[TableView]
    sources: list[SourceView]
    questions: list[Question]


class Bundle(NamedTuple):
    archive: bytes
    page: str  # the site's own, within the archive


def _settings(policy: str | None) -> Settings:
    return Settings(policy=load_policy(policy)) if policy else Settings()


def _audit(item: Input, policy: str | None, progress: Progress) -> SiteResult:
    site = audit_input(item, _settings(policy), progress)
    assert isinstance(site, SiteResult)  # only a file that was not named is passed over
    return site


def _standing(site: SiteResult) -> Standing:
    return Standing(site.name, str(site.verdict), qualified(str(site.verdict).capitalize(), caveats(site)))


def standing(item: Input, policy: str | None, progress: Progress) -> Standing:
    return _standing(_audit(item, policy, progress))


def study(item: Input, policy: str | None, progress: Progress) -> Study:
    site = _audit(item, policy, progress)
    progress("Drawing the sources")
    marks, tables = marks_of(site)
    has_inline = any(mark.location.file == site.file for mark in marks)
    shown = [source for source in site.sources if source.file != site.file or has_inline]
    sources = [view_of(source, [mark for mark in marks if mark.location.file == source.file]) for source in shown]
    return Study(site, _standing(site), tables, sources, questions_of(site))


def bundle(site: SiteResult, policy: str | None, scratch: Path, progress: Progress) -> Bundle:
    """The folder that `check --report --evidence` writes, as one archive."""
    from paytable_audit.reports.html import Report

    progress("Writing the report")
    settings, stream = _settings(policy), io.BytesIO()
    run = Run(settings.policy, Counter([site.verdict]))
    run.caveats.update((site.verdict, caveat) for caveat in site.caveats)
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        with Report(str(Path(folder, "report")), settings, None, True) as report:
            written = report.site_writer(site)
            root = report.publish(lambda: iter([written]), run).parent
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            for path in sorted(path for path in root.rglob("*") if path.is_file()):
                archive.write(path, path.relative_to(root))
    return Bundle(stream.getvalue(), next(name for name in written.files if name.startswith("sites/")))
