"""Match accepted findings against today's."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal

from paytable_audit.games import AXES, GAMES
from paytable_audit.model.finding import Finding, WaivedBet, Waiver
from paytable_audit.model.result import AuditedTable


def waived_bets(game: str, finding: Finding) -> tuple[WaivedBet, ...]:
    """A finding's bets as a waiver records them."""
    return tuple(
        WaivedBet(
            {name: str(part) for name, part in GAMES[game].named(fault.bet.key).items()},
            tuple(figure.value for figure in fault.bet.figures),
        )
        for fault in finding.faults
    )


def _identity(bet: WaivedBet) -> tuple[object, ...]:
    # A key that is the bet's own multiplier compares as a number with the multipliers, where its text would not.
    key: frozenset[tuple[str, str]] = frozenset(item for item in bet.key.items() if item[0] in AXES)
    multipliers: tuple[Decimal, ...] = bet.multipliers
    return key, multipliers


def apply_waivers(audited: AuditedTable, waivers: Sequence[Waiver], today: date) -> AuditedTable:
    """A finding is waived when one current waiver of its rule lists all of its bets, figures unchanged."""
    current = [waiver for waiver in waivers if waiver.expires is None or today <= waiver.expires]
    if not current:
        return audited
    findings = []
    for finding in audited.findings:
        bets = set(map(_identity, waived_bets(audited.table.game, finding)))
        covering = (w for w in current if w.rule == finding.rule and bets <= set(map(_identity, w.bets)))
        findings.append(replace(finding, waiver=next(covering, None)))
    return replace(audited, findings=tuple(findings))
