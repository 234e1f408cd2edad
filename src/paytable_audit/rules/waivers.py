"""Match accepted findings against today's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from paytable_audit.games import AXES, GAMES
from paytable_audit.model.display import decimals_of, to_decimal
from paytable_audit.model.finding import Finding, WaivedBet, Waiver
from paytable_audit.model.place import Remark
from paytable_audit.model.result import AuditedTable
from paytable_audit.model.table import Bet, Table

_PINNED_DECIMALS = 6  # of a percentage


def waived_bets(table: Table, finding: Finding) -> tuple[WaivedBet, ...]:
    """A finding's bets as a waiver records them."""
    return tuple(_recorded(table, fault.bet) for fault in finding.faults)


def _recorded(table: Table, bet: Bet, decimals: int = _PINNED_DECIMALS) -> WaivedBet:
    rtp = table.net_return(bet)
    return WaivedBet(
        {name: str(part) for name, part in GAMES[table.game].named(bet.key).items()},
        tuple(figure.value for figure in bet.figures),
        None if rtp is None else to_decimal(rtp * 100, decimals),
    )


def _identity(bet: WaivedBet) -> tuple[object, ...]:
    # A key that is the bet's own multiplier compares as a number with the multipliers, where its text would not.
    return frozenset(item for item in bet.key.items() if item[0] in AXES), bet.multipliers


def _entries(waiver: Waiver, table: Table, finding: Finding) -> list[tuple[Bet, WaivedBet | None]]:
    """Each of a finding's bets, with what the waiver lists for its key and multipliers."""
    listed = {_identity(entry): entry for entry in waiver.bets}
    return [(fault.bet, listed.get(_identity(_recorded(table, fault.bet)))) for fault in finding.faults]


def _covers(waiver: Waiver, table: Table, finding: Finding) -> bool:
    return waiver.rule == finding.rule and all(
        entry is not None and (entry.rtp is None or entry.rtp == _recorded(table, bet, decimals_of(entry.rtp)).rtp)
        for bet, entry in _entries(waiver, table, finding)
    )


def apply_waivers(audited: AuditedTable, waivers: Sequence[Waiver], today: date) -> AuditedTable:
    """A finding is waived when one current waiver of its rule lists all of its bets, figures and returns unchanged."""
    current = [waiver for waiver in waivers if waiver.expires is None or today <= waiver.expires]
    if not current:
        return audited
    current.sort(key=lambda waiver: all(entry.rtp is None for entry in waiver.bets))  # those that pin returns first
    findings = (
        replace(finding, waiver=next((w for w in current if _covers(w, audited.table, finding)), None))
        for finding in audited.findings
    )
    return replace(audited, findings=tuple(findings))


def loose_waivers(audited: AuditedTable) -> Iterator[Remark]:
    """Waivers in force that pin no return, for bets whose key and multipliers do not settle it."""
    table, game = audited.table, GAMES[audited.table.game]
    has_outside_terms = table.fee is not None or not table.grid.keys() <= set(game.keys)
    for finding in audited.findings:
        if waiver := finding.waiver:
            unpinned = [bet for bet, entry in _entries(waiver, table, finding) if entry and entry.rtp is None]
            if any(bet.rtp is not None and (bet.given or has_outside_terms) for bet in unpinned):
                yield Remark(
                    f"the waiver of {waiver.rule} pins multipliers but no return, so it would still hold if the odds "
                    "or a fee changed; delete it and run `paytable-audit waive` again",
                    waiver.location,
                )
