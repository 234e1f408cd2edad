"""One finding as page records: its sum worked by hand, its bets and its evidence."""

import base64
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from paytable_audit.analysis.returns import scale_to
from paytable_audit.games import GAMES
from paytable_audit.loaders.excerpts import SourceLine, excerpt
from paytable_audit.model.display import (
    exact_percent,
    per_ten_thousand,
    percent,
    plain,
    points,
    times,
    to_decimal,
    trimmed,
)
from paytable_audit.model.finding import Fault, Finding, Severity
from paytable_audit.model.place import Location
from paytable_audit.model.result import AuditedTable, Source
from paytable_audit.model.table import Bet, Table
from paytable_audit.reports.html.table_view import bet_order, cell_id
from paytable_audit.reports.wording import shown
from paytable_audit.rules import RULES

_BETS_SHOWN = 30


class Exhibit(NamedTuple):
    place: str
    is_ocr: bool
    lines: tuple[SourceLine, ...] = ()
    picture: str = ""
    size: tuple[int, int] = (0, 0)


class BetLine(NamedTuple):
    cell: str | None
    name: str
    printed: str
    expected: str
    rtp: str
    cost: str


class FindingView(NamedTuple):
    number: int
    severity: str
    rule: str
    title: str
    message: str
    waiver: str | None
    bet: str
    cell: str | None
    steps: list[tuple[str, str]]
    bets: list[BetLine]
    more_bets: int
    exhibits: list[Exhibit]


def exhibit(sources: Mapping[str, Source], place: Location, text: str = "") -> Exhibit:
    found = excerpt(sources[place.file], place, text) if place.file in sources else None
    if found is None:
        return Exhibit(str(place), place.ocr)
    return Exhibit(str(place), place.ocr, found.lines, base64.b64encode(found.png).decode(), found.size)


def finding_view(
    finding: Finding, number: int, audited: AuditedTable, table_number: int | None, sources: Mapping[str, Source]
) -> FindingView:
    """`table_number` is None where the table has no heat map to link to."""
    table, game, order = audited.table, GAMES[audited.table.game], bet_order(audited)

    def cell(bet: Bet) -> str | None:
        return cell_id(table_number, bet.key, order) if table_number else None

    texts = {figure.location: figure.text for bet in table.bets for figure in bet.figures}
    places = [finding.location, *(finding.related[:2] if finding.severity > Severity.NOTE else ())]
    faults = sorted(finding.faults, key=lambda fault: -fault.size)
    listed = sorted(faults[:_BETS_SHOWN], key=lambda fault: order[fault.bet.key]) if faults[1:] else []
    waiver = finding.waiver
    return FindingView(
        number=number,
        severity=str(finding.severity),
        rule=finding.rule,
        title=f"The {game.title} table {RULES[finding.rule].headline}",
        message=finding.message,
        waiver=waiver and waiver.reason + (f" (until {waiver.expires})" if waiver.expires else ""),
        bet=game.describe(finding.worst.bet.key),
        cell=cell(finding.worst.bet),
        steps=list(finding.workings or _steps(audited, finding.worst)),
        bets=[BetLine(cell(fault.bet), game.describe(fault.bet.key), *_figures(table, fault)) for fault in listed],
        more_bets=max(len(faults) - _BETS_SHOWN, 0),
        exhibits=[exhibit(sources, place, texts.get(place, "")) for place in dict.fromkeys(places)],
    )


def _figures(table: Table, fault: Fault) -> tuple[str, str, str, str]:
    bet, cost = fault.bet, fault.cost
    return (
        times(bet.value) if len(bet.figures) == 1 else f"{len(bet.figures)} figures",
        "–" if fault.expected is None else times(fault.expected),
        "none" if bet.rtp is None else shown(table, bet.rtp),
        "–" if cost is None else ("−" if cost < 0 else "") + per_ten_thousand(cost),
    )


def _ratio(value: Fraction) -> str:
    return f"{value.numerator:,}/{value.denominator:,}" if value.denominator > 1 else str(value)


def _steps(audited: AuditedTable, fault: Fault) -> Iterator[tuple[str, str]]:
    """The sum, a line at a time, so that it can be redone with a calculator."""
    table, bet = audited.table, fault.bet
    odds = GAMES[table.game].explain_chance(bet, table.grid)
    odds = odds[0].upper() + odds[1:]
    if bet.chances is None or bet.rtp is None:
        yield "Chance", f"{odds}. The printed figures do not fit this, so the bet has no return."
        return
    needs_total = len(bet.chances) == 1 and not odds.endswith(f" {_ratio(bet.chances[0])}")
    yield "Chance", odds + (f" = {_ratio(bet.chances[0])}" if needs_total else "")
    yield "Return", f"{_sum(bet, bet.chances)} = {percent(bet.rtp, fault.reference)}"
    if (paid := audited.payments.get(bet.key)) and paid.rtp is not None and table.stakes.stake:
        how = "capped at the maximum win" if paid.capped else "with each win floored"
        yield "As paid", f"On a stake of {plain(table.stakes.stake)}, {how}: {percent(paid.rtp, bet.rtp)}"
    if fault.reference is not None and (cost := fault.cost):
        pair = sorted((fault.reference, bet.rtp), reverse=True)
        difference = " − ".join(percent(rtp, other) for rtp, other in zip(pair, pair[::-1], strict=True))
        side = "less" if cost > 0 else "more"
        yield (
            "Gap",
            f"{difference} = {points(cost)}: the player gets {per_ten_thousand(cost)} {side} per 10,000 wagered",
        )
    yield from _remedy(table, fault, bet.rtp)


def _sum(bet: Bet, chances: tuple[Fraction, ...]) -> str:
    """Equal prizes are gathered, over one denominator where the odds have a handy one."""
    by_prize: dict[Decimal, Fraction] = {}
    for figure, chance in zip(bet.figures, chances, strict=True):
        by_prize[figure.value] = by_prize.get(figure.value, Fraction()) + chance
    terms = [(prize, chance) for prize, chance in by_prize.items() if prize and chance] or list(by_prize.items())
    whole = max(chance.denominator for chance in chances)
    if len(terms) > 1 and whole < 10**10 and all(whole % chance.denominator == 0 for chance in chances):
        return f"({' + '.join(f'{prize:,f} × {int(chance * whole):,}' for prize, chance in terms)}) / {whole:,}"
    return " + ".join(f"{prize:,f} × {_ratio(chance)}" for prize, chance in terms)


def _remedy(table: Table, fault: Fault, rtp: Fraction) -> Iterator[tuple[str, str]]:
    bet, claim = fault.bet, table.claim
    mark = min(max(rtp, claim.low), claim.high) if claim else fault.reference
    scale = scale_to(bet, mark) if mark is not None and fault.reference is not None else None
    if mark is None or scale is None or scale == 1 or not bet.chances:
        return
    label, goal = f"To return {percent(mark) if not claim else exact_percent(mark)}", trimmed(mark, 6)
    if len(bet.figures) == 1:
        exact = times(to_decimal(Fraction(bet.value) * scale, 4))
        rounded = (
            f", printed as {times(fault.expected)}" if fault.expected is not None and fault.reference == mark else ""
        )
        yield label, f"{goal} ÷ ({_ratio(bet.chances[0])}) = {exact}{rounded}"
    else:
        yield label, f"Every multiplier would be {goal} ÷ {trimmed(rtp, 6)} = {trimmed(scale, 4)} times as large"
