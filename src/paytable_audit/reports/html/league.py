"""Compare sites with each other, in pandas, for the index and its CSV and XLSX."""

import hashlib
from collections.abc import Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import TYPE_CHECKING, NamedTuple

from paytable_audit.games import GAMES
from paytable_audit.model.finding import Severity
from paytable_audit.model.result import AuditedTable, SiteResult
from paytable_audit.reports.wording import implied_range, shown, tally, title

if TYPE_CHECKING:
    from pandas import DataFrame

_COMPARED = 8


class TableSummary(NamedTuple):
    title: str
    claim: str
    advertised: float | None
    implied: str
    lowest: float | None
    highest: float | None
    gap: float | None  # of the bet furthest from the claim or the formula, in points
    fingerprint: str
    bets: int
    errors: int
    warnings: int
    tally: str
    samples: list[tuple[str, str, float, str]]  # game, setting, return, and the return as shown


class SiteSummary(NamedTuple):
    """All that the index needs of a site."""

    name: str
    file: str
    page: str
    verdict: str
    unread: int
    tables: list[TableSummary]


def summarise(site: SiteResult, page: str) -> SiteSummary:
    tables = [_table(audited) for audited in site.tables]
    return SiteSummary(site.name, site.file, page, str(site.verdict), len(site.problems), tables)


def _table(audited: AuditedTable) -> TableSummary:
    table, game, claim = audited.table, GAMES[audited.table.game], audited.table.claim
    ends = [bet.rtp for bet in (audited.worst, audited.best) if bet and bet.rtp is not None]
    bounds = (claim.low, claim.high) if claim else (audited.formula.engine.factor,) * 2 if audited.formula else None
    gaps = [rtp - min(max(rtp, bounds[0]), bounds[1]) for rtp in ends] if bounds else []
    figures = sorted(
        (bet.key, [figure.value.as_integer_ratio() for figure in bet.figures], [given.value for given in bet.given])
        for bet in table.bets
    )
    severities = [finding.severity for finding in audited.findings if not finding.waiver]
    grid = (
        ""
        if table.grid == {axis.name: axis.default for axis in game.grid_axes}
        else f" ({title(table).partition(', ')[2]})"
    )
    return TableSummary(
        title=title(table),
        claim=str(claim or "none"),
        advertised=float(claim.high) if claim else None,
        implied=implied_range(audited),
        lowest=float(ends[0]) if ends else None,
        highest=float(ends[1]) if ends else None,
        gap=float(max(gaps, key=abs) * 100) if gaps else None,
        fingerprint=hashlib.sha256(
            repr((title(table), [(*map(_plain, key), *rest) for key, *rest in figures])).encode()
        ).hexdigest(),
        bets=len(table.bets),
        errors=severities.count(Severity.ERROR),
        warnings=severities.count(Severity.WARNING),
        tally=tally(list(audited.findings)),
        samples=[
            (table.game, f"{game.title}{grid}, {game.describe(bet.key)}", float(bet.rtp), shown(table, bet.rtp))
            for bet in game.popular(table.bets)
            if bet.rtp is not None
        ],
    )


def _plain(part: object) -> object:
    return part if isinstance(part, str) else Fraction(str(part))


class League(NamedTuple):
    tables: "DataFrame"  # a row for each table, and one for each site that has none
    compared: "DataFrame"  # a row for each site and each of the settings that most sites offer
    twins: "DataFrame"  # the rows of `tables` that are identical to another site's


def league_of(sites: Sequence[SiteSummary]) -> League:
    import pandas as pd

    blank = TableSummary("", "", None, "", None, None, None, "", 0, 0, 0, "", [])
    rows = [{**site._asdict(), **table._asdict()} for site in sites for table in site.tables or [blank]]
    tables = pd.DataFrame(rows).drop(columns=["tables", "samples"])
    tables["rank"] = tables["verdict"].map({"fail": 0, "incomplete": 1, "pass": 2})
    tables = tables.sort_values(["rank", "name", "file"], kind="stable")
    samples = pd.DataFrame(
        [(site.page, *sample) for site in sites for table in site.tables for sample in table.samples],
        columns=["page", "game", "setting", "rtp", "text"],
    ).drop_duplicates(["page", "setting"])
    offered = samples.groupby(["game", "setting"], sort=False).size()
    offered = offered[offered > 1].sort_values(ascending=False, kind="stable")
    by_game = [list(group.index.get_level_values("setting")) for _, group in offered.groupby(level="game", sort=False)]
    in_turn = [setting for turn in zip_longest(*by_game) for setting in turn if setting][:_COMPARED]
    columns = [setting for settings in by_game for setting in settings if setting in in_turn]
    compared = samples[samples["setting"].isin(columns)].copy()
    compared["setting"] = pd.Categorical(compared["setting"], categories=columns, ordered=True)
    priced = tables[tables["bets"] > 0].drop_duplicates(["page", "fingerprint"])
    return League(tables, compared, priced[priced.duplicated("fingerprint", keep=False)])
