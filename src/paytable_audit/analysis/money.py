"""What a real stake gets, once the win is capped and floored to the currency's smallest unit."""

from decimal import Decimal
from fractions import Fraction

from paytable_audit.games import GAMES
from paytable_audit.games.base import Ladder
from paytable_audit.model.result import Payment
from paytable_audit.model.table import Bet, Key, Stakes, Table

CENT = Decimal("0.01")


def currency_unit(stakes: Stakes) -> Decimal:
    """The stated unit; else a cent, or the stake's own last digit where that is finer."""
    if stakes.currency_unit is not None:
        return stakes.currency_unit
    return min(CENT, Decimal(1).scaleb(int((stakes.stake or CENT).as_tuple().exponent)))


def payments(table: Table) -> dict[Key, Payment]:
    """Empty unless a stake or a maximum in money is known."""
    stakes = table.stakes
    if stakes.stake is None and stakes.max_win is None and stakes.max_profit is None:
        return {}
    climbs = isinstance(GAMES[table.game], Ladder)
    found = {}
    topped: set[Key] = set()
    for bet in sorted((bet for bet in table.bets if bet.chances), key=lambda bet: bet.key):
        top = max(figure.pays for figure in bet.figures)
        ceiling = _ceiling(table, bet)
        found[bet.key] = Payment(
            rtp=_paid_rtp(bet, stakes, ceiling),
            capped=ceiling is not None and top > ceiling,
            capped_from=_capped_from(top, stakes),
            futile=bet.key[:-1] in topped,
        )
        if climbs and ceiling is not None and top >= ceiling:
            topped.add(bet.key[:-1])
    return found


def _ceiling(table: Table, bet: Bet) -> Fraction | None:
    """The most that the stake can be multiplied by."""
    stake, max_win, max_profit, _ = table.stakes
    if stake is None:
        return None
    ceilings = [Fraction(cap)] if (cap := table.cap_of(bet)) is not None else []
    if max_win is not None:
        ceilings.append(Fraction(max_win) / Fraction(stake))
    if max_profit is not None:
        ceilings.append(1 + Fraction(max_profit) / Fraction(stake))
    return min(ceilings, default=None)


def _paid_rtp(bet: Bet, stakes: Stakes, ceiling: Fraction | None) -> Fraction | None:
    if stakes.stake is None or bet.chances is None:
        return None
    units = Fraction(stakes.stake) / Fraction(currency_unit(stakes))
    total = Fraction()
    for chance, figure in zip(bet.chances, bet.figures, strict=True):
        pays = figure.pays if ceiling is None else min(figure.pays, ceiling)
        total += chance * (pays * units // 1)
    return total / units


def _capped_from(top: Fraction, stakes: Stakes) -> Fraction | None:
    thresholds = []
    if stakes.max_win is not None and top > 0:
        thresholds.append(Fraction(stakes.max_win) / top)
    if stakes.max_profit is not None and top > 1:
        thresholds.append(Fraction(stakes.max_profit) / (top - 1))
    return min(thresholds, default=None)
