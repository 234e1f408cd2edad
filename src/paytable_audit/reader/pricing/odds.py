"""Odds that must be worked out from their column: running totals, and counts among a number of tickets."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from paytable_audit.model.display import decimals_of, plain, to_decimal, trimmed
from paytable_audit.model.document import Cell
from paytable_audit.model.question import Trouble
from paytable_audit.model.table import Quantity
from paytable_audit.reader.advice import RefusedError
from paytable_audit.reader.text.numbers import Odds, read_quantity, value_of


def differences(running: Sequence[Quantity], tickets: int | None) -> list[Quantity] | None:
    """Each outcome's odds, from cumulative thresholds. None where these do not climb, and so are no thresholds."""
    zero = running[0]._replace(value=Fraction(), low=Fraction(), high=Fraction())
    steps, last = [], running[-1].value
    for a, b in pairwise([zero, *running]):
        if (value := b.value - a.value) < 0:
            return None
        text = trimmed(value, 30) if Fraction(trimmed(value, 30)) == value else str(value)
        steps.append(b._replace(value=value, low=b.low - a.high, high=b.high - a.low, text=text))
    if last <= 1:
        return steps
    if tickets is None and str(last).rstrip("0") != "1" and last.numerator.bit_count() != 1:
        raise unstated_tickets("these thresholds stop short of a round number")
    return out_of(steps, Fraction(tickets or last))


def complement(losing: Quantity) -> Quantity:
    """The chance of winning, written to the same digit as that of losing was."""
    value = 1 - losing.value
    if losing.low == losing.high or losing.text.startswith("1 in"):
        text = str(value)
    else:
        is_percent = losing.text.endswith("%")
        decimals = len(losing.text.rstrip("% ").partition(".")[2])
        text = plain(to_decimal(value * (100 if is_percent else 1), decimals)) + "%" * is_percent
    return losing._replace(value=value, low=1 - losing.high, high=1 - losing.low, text=text)


def out_of(counts: Sequence[Quantity], whole: Fraction) -> list[Quantity]:
    if max(each.value for each in counts) > whole:
        raise unstated_tickets(f"one of these counts is more than the {whole} that they are taken to be out of")
    shares, total = ((each, each.value / whole) for each in counts), trimmed(whole, 30)
    return [
        Quantity(share, share, share, f"{trimmed(each.value, 30)}/{total}", each.location) for each, share in shares
    ]


def chance_against(cell: Cell, odds: Odds, mark: str | None) -> Quantity:
    """`35 to 1` and `35:1` count losses against wins."""
    losses = value_of(odds.pays, cell, mark)
    if decimals_of(losses) > 0 and odds.per == 1:
        return read_quantity(cell._replace(text=f"1 in {losses + 1}"), ".")
    return read_quantity(cell._replace(text=f"{odds.per}/{losses + odds.per}"), ".")


def unstated_tickets(cause: str) -> RefusedError:
    cause += ", and nothing says how many tickets or outcomes there are in all"
    return RefusedError(Trouble.UNSTATED, cause, {"tickets": "N"})
