"""Summaries of a table's returns: its extremes, its settings and the volatility of its boards."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from itertools import compress, groupby
from math import isqrt
from operator import attrgetter

from paytable_audit.games import GAMES
from paytable_audit.games.base import Ladder, SizedBoard
from paytable_audit.model.display import to_decimal
from paytable_audit.model.formula import Formula
from paytable_audit.model.result import Setting, Volatility
from paytable_audit.model.table import Bet, Table


def extremes(bets: Iterable[Bet]) -> tuple[Bet | None, Bet | None]:
    """The bets that return least and most."""
    priced = [bet for bet in bets if bet.rtp is not None]
    return min(priced, key=attrgetter("rtp"), default=None), max(priced, key=attrgetter("rtp"), default=None)


def settings(table: Table) -> list[Setting]:
    """Each ladder or board that has a return. A ladder's mean weighs its rungs equally."""
    game = GAMES[table.game]
    is_ladder = isinstance(game, Ladder)
    priced = [bet for bet in table.bets if bet.rtp is not None]
    if is_ladder:
        priced.sort(key=lambda bet: bet.key)
    found = []
    for key, group in groupby(priced, key=lambda bet: bet.key[:-1] if is_ladder else bet.key):
        bets = tuple(group)
        returns = [bet.rtp for bet in bets if bet.rtp is not None]
        name = game.describe_setting(key) if isinstance(game, Ladder) else game.describe(key)
        found.append(Setting(name, bets, min(returns), max(returns), sum(returns, Fraction()) / len(returns)))
    return found


def volatility(bet: Bet) -> Volatility:
    assert bet.chances is not None
    assert bet.rtp is not None
    outcomes = [(chance, figure.pays) for chance, figure in zip(bet.chances, bet.figures, strict=True)]
    top = max(compress(bet.figures, bet.chances), key=attrgetter("value"))
    return Volatility(
        contributions=tuple(chance * pays for chance, pays in outcomes),
        variance=sum((chance * pays * pays for chance, pays in outcomes), Fraction()) - bet.rtp**2,
        losing_chance=1 - sum((chance for chance, pays in outcomes if pays >= 1), Fraction()),
        top_prize=top.value,
        top_chance=sum((chance for chance, pays in outcomes if pays == top.pays), Fraction()),
    )


def deviation(spread: Volatility) -> Decimal:
    """The standard deviation of one bet, in stakes, to three decimals."""
    return to_decimal(Fraction(isqrt(spread.variance * 10**12 // 1), 10**6), 3)


def fair_return(table: Table, bet: Bet) -> Fraction | None:
    """What a bet on the operator's own odds would return on its game's, where the game has any."""
    game = GAMES[table.game]
    return game.bet(bet.key, table.grid, bet.figures).rtp if bet.given and isinstance(game, SizedBoard) else None


def formula_gap(bet: Bet, formula: Formula) -> Fraction | None:
    """How much more a rung returns than the formula gives before rounding."""
    return None if bet.rtp is None else bet.rtp - formula.engine.factor
