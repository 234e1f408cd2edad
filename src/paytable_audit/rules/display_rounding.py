"""The second reading of a ladder whose figures the operator says are rounded for display only."""

from dataclasses import replace
from fractions import Fraction

from paytable_audit.games import GAMES
from paytable_audit.games.base import Ladder
from paytable_audit.model.finding import Fault
from paytable_audit.model.operator_side import OperatorSide
from paytable_audit.model.table import Key, Table
from paytable_audit.rules.case import Case


def as_described(table: Table, side: OperatorSide) -> Table:
    """A board has no formula to be rounded from, so it pays what it prints whatever is said."""
    applies = table.game in side.rounded_for_display and isinstance(GAMES[table.game], Ladder)
    return replace(table, rounded_for_display=True) if applies else table


def unrounded_returns(case: Case) -> dict[Key, Fraction]:
    """After any fee. Only a rung that the formula explains has an unrounded figure: a slip or a cap has none."""
    if not case.table.rounded_for_display or not case.formula:
        return {}
    factor, fee = case.engine.factor, case.table.fee
    return {
        rung.bet.key: rung.chance * fee.net(factor / rung.chance) if fee else factor
        for rung in case.departures.explained
    }


def less_rounding(fault: Fault, unrounded: dict[Key, Fraction]) -> Fault:
    """The fault priced without its rounding, unless nothing but the rounding puts it on that side."""
    if fault.bet.key not in unrounded:
        return fault
    other = fault._replace(unrounded=unrounded[fault.bet.key])
    return other if (other.cost or 0) * (fault.cost or 0) > 0 else fault
