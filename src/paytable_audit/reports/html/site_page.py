"""The page of one site."""

import re
from dataclasses import fields
from fractions import Fraction
from typing import NamedTuple

from paytable_audit.auditor.settings import Settings
from paytable_audit.games import GAMES
from paytable_audit.model.display import count, exact_percent, per_ten_thousand, trimmed
from paytable_audit.model.result import AuditedTable, SiteResult
from paytable_audit.reports.explanation import by_reason, tally_sentence
from paytable_audit.reports.html.finding_view import exhibit, finding_view
from paytable_audit.reports.html.table_view import TableViewer
from paytable_audit.reports.html.templating import render
from paytable_audit.reports.wording import implied_range, shown, site_sentence, tally, title

_EXHIBITED_PROBLEMS = 20
_TOLERANCES = {
    "ladder": "A ladder's unexplained gap counts from",
    "rounding_warning": "Rounding is a warning past",
    "board_warning": "A board's gap is a warning past",
    "keno_warning": "A Keno gap is a warning past",
    "board_error": "A board's shortfall is an error past",
    "unclaimed_error": "With no claim, a shortfall is an error past",
    "unclaimed_edge": "With no claim, the median house edge is a warning past",
}


class Glance(NamedTuple):
    id: str
    title: str
    bets: str
    advertised: str
    implied: str
    worst_rtp: str
    worst_bet: str
    cost: str
    cost_note: str


def _glance(audited: AuditedTable, number: int) -> Glance:
    table, worst = audited.table, audited.worst
    figures = ("none", "", "none", "")
    if worst and worst.rtp is not None:
        edge = 1 - worst.rtp
        note = "at the worst bet"
        if table.claim:
            note += (
                f"; the claim implies {'up to ' * (table.claim.low < table.claim.high)}{_money(1 - table.claim.low)}"
            )
        figures = (shown(table, worst.rtp), GAMES[table.game].describe(worst.key), _money(edge), note)
    bets = count(len(table.bets), "bet")
    return Glance(f"t{number}", title(table), bets, str(table.claim or "No claim"), implied_range(audited), *figures)


def _money(edge: Fraction) -> str:
    return ("−" if edge < 0 else "") + per_ten_thousand(edge).removesuffix(".00")


def _policy(settings: Settings) -> list[tuple[str, str]]:
    policy = settings.policy
    rows = [("Policy file", policy.file or "none: the defaults apply")]
    rows.append(("A site fails on", f"any {settings.fail_on} or worse" if settings.fail_on else "nothing"))
    for field in fields(policy.tolerances):
        rows.append((_TOLERANCES[field.name], f"{trimmed(getattr(policy.tolerances, field.name) * 100)} points"))
    rows += [(f"Rule {rule}", str(severity or "off")) for rule, severity in policy.severities.items()]
    rows += [("Minimum return", exact_percent(policy.minimum_rtp))] if policy.minimum_rtp else []
    return rows + ([("Options", " ".join(settings.flags))] if settings.flags else [])


def site_page(site: SiteResult, settings: Settings, templates: str | None) -> str:
    sources = {source.file: source for source in site.sources}
    ranked = [(finding, number) for number, audited in enumerate(site.tables, 1) for finding in audited.findings]
    ranked.sort(key=lambda pair: (pair[0].waiver is not None, -pair[0].severity))
    numbers = {id(finding): number for number, (finding, _) in enumerate(ranked, 1)}
    tables = [TableViewer(audited, number, numbers).view() for number, audited in enumerate(site.tables, 1)]
    return render(
        "site.html",
        templates,
        name=site.name,
        url=site.url,
        is_link=bool(re.match(r"https?://[^\s]+$", site.url or "")),
        captured=site.captured,
        verdict=str(site.verdict),
        sentence=site_sentence(site),
        tally=tally(site.findings),
        glances=[_glance(audited, number) for number, audited in enumerate(site.tables, 1)],
        problems=[
            (problem.message, exhibit(sources if at < _EXHIBITED_PROBLEMS else {}, problem.location))
            for at, problem in enumerate(site.problems)
        ],
        notices=[str(notice) for notice in site.notices],
        findings=[
            finding_view(
                finding, numbers[id(finding)], site.tables[at - 1], at if tables[at - 1].rows else None, sources
            )
            for finding, at in ranked
        ],
        tables=tables,
        figures=tally_sentence(site.tally),
        reasons=[(why[0].upper() + why[1:], f"{n:,}", str(each[0].location)) for why, n, each in by_reason(site.tally)],
        sources=[(source.file, source.sha256, len(source.content)) for source in site.sources],
        policy=_policy(settings),
    )
