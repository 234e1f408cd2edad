"""Phrases that several rules share."""

from collections.abc import Sequence
from fractions import Fraction

from paytable_audit.model.display import (
    capitalised,
    count,
    exact_percent,
    per_ten_thousand,
    percent,
    points,
    times,
    trimmed,
)
from paytable_audit.model.finding import Fault
from paytable_audit.model.table import Bet, Claim, ClaimKind
from paytable_audit.rules.case import Case
from paytable_audit.rules.display_rounding import less_rounding, unrounded_returns


def worst_of(faults: Sequence[Fault]) -> Fault:
    return max(faults, key=lambda fault: fault.size)


def rate(value: Fraction) -> str:
    """A claim or a factor as it would be written; any other return to two decimals."""
    return exact_percent(value) if 10**6 % value.denominator == 0 else percent(value)


def returned(case: Case, rtp: Fraction, reference: Fraction | None = None) -> str:
    return percent(rtp, reference, *((case.claim.low, case.claim.high) if case.claim else ()))


def return_range(case: Case, bets: Sequence[Bet]) -> str:
    returns = [bet.rtp for bet in bets if bet.rtp is not None]
    low, high = returned(case, min(returns)), returned(case, max(returns))
    return low if low == high else f"{low} to {high}"


def how_many(case: Case, faults: Sequence[Fault], verb: str) -> str:
    """`3 of 27 bets return`."""
    total = len(case.table.bets)
    if len(faults) == total:
        return f"The table's only bet {verb}s" if total == 1 else f"All {total:,} bets {verb}"
    return f"{len(faults):,} of {count(total, 'bet')} {verb}{'s' if len(faults) == 1 else ''}"


def priced(case: Case, fault: Fault) -> str:
    """What was expected of a bet, what was found, and the gap in points and in money."""
    fault = less_rounding(fault, unrounded_returns(case))
    bet, cost = fault.bet, fault.cost
    assert fault.rtp is not None
    assert fault.reference is not None
    assert cost is not None
    pays = "" if fault.expected is None else f" pays {times(bet.figures[fault.outcome].value)}"
    due = "" if fault.expected is None else f" where {times(fault.expected)} is expected, and"
    if fault.expected is not None and case.ladder and not case.ladder.is_rounded(bet):
        chance = trimmed(fault.reference / Fraction(bet.value) * 100, 4 + max(bet.value.adjusted(), 0))
        pays, due = f" is won {bet.given[0].text} of the time", f" where {chance}% is expected, and"
    how = "" if fault.net is None else f" after the fee of {case.table.fee}"
    if fault.unrounded is not None:
        how += f" before rounding ({returned(case, case.net(bet), fault.reference)} as printed)"
    return (
        f"{case.game.describe(bet.key)}{pays}{due} returns {returned(case, fault.rtp, fault.reference)}{how}: "
        f"{points(cost)} {'below' if cost > 0 else 'above'} {_mark(case, fault.reference)}, {in_money(cost)}."
    )


def _mark(case: Case, reference: Fraction) -> str:
    """A return that a bet is measured against, with its source where the operator did not advertise it."""
    if reference == 1 or (case.claim and case.claim.nearest(reference) == reference):
        return rate(reference)
    if case.formula and reference == case.engine.factor:
        return f"the formula's {rate(reference)}"
    return f"the median bet's {rate(reference)}" if reference == case.median else rate(reference)


def in_money(cost: Fraction) -> str:
    """Only the excess: what the advertised edge costs is no part of a finding."""
    return f"which {'costs' if cost > 0 else 'gives'} the player an extra {per_ten_thousand(cost)} per 10,000 wagered"


def at_worst(case: Case, faults: Sequence[Fault]) -> str:
    fault = worst_of(faults)
    if len(faults) == 1:
        return capitalised(priced(case, fault))
    return f"{'At worst' if (fault.cost or 0) > 0 else 'At the extreme'}, {priced(case, fault)}"


def advertised(claim: Claim) -> str:
    top = "maximum of " + exact_percent(claim.high)
    return f"the advertised {top if claim.kind is ClaimKind.UP_TO else claim}"


def origin(case: Case) -> str:
    """What the figures of a ladder follow, as a sentence with a space before it."""
    if case.formula:
        return f" The figures follow {trimmed(case.formula.engine.factor)} × fair odds."
    if case.ladder:
        return f" The figures follow no formula, and return {return_range(case, case.table.bets)}."
    return ""
