"""The multipliers that a table may pay by: as printed, or as its formula gives them before rounding."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import floor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from paytable_audit.games import GAMES
from paytable_audit.games.base import Board, Ladder
from paytable_audit.model.display import decimals_of, trimmed
from paytable_audit.model.result import AuditedTable
from paytable_audit.model.table import Bet, Table
from paytable_audit.rounds.plays import Play

PRINTED, UNROUNDED = "printed", "unrounded"
Wholes = NDArray[Any]
"""Python's own integers, which never overflow."""

_KEPT_DECIMALS = (4, 6, 8)  # an engine may keep more than its table shows, and fewer than all


class PriceList(NamedTuple):
    """A multiplier for each play."""

    basis: str
    words: str
    tops: Wholes
    bottoms: Wholes
    is_usual: bool = True

    def of(self, play: int) -> Fraction:
        return Fraction(self.tops[play], self.bottoms[play])

    def owed(self, plays: NDArray[Any], stakes: Wholes) -> Wholes:
        product: Wholes = stakes * self.tops[plays] // self.bottoms[plays]
        return product


def priced(basis: str, words: str, multipliers: Sequence[Fraction], is_usual: bool = True) -> PriceList:
    tops, bottoms = zip(*(value.as_integer_ratio() for value in multipliers), strict=True)
    return PriceList(basis, words, np.array(tops, dtype=object), np.array(bottoms, dtype=object), is_usual)


def printed_multiplier(table: Table, play: Play, shift: int = 0) -> Fraction:
    if play.bet is None or not play.won:
        return Fraction()
    figures = table.bets[play.bet].figures
    position = play.position + shift if isinstance(GAMES[table.game], Board) else 0
    if not 0 <= position < len(figures):
        return Fraction()
    return figures[position].pays


def price_lists(audited: AuditedTable, plays: Sequence[Play]) -> list[PriceList]:
    """The likeliest first. `plays` has a blank play in the place of each that belongs to another table."""
    fee = audited.table.fee
    found: dict[tuple[Fraction, ...], PriceList] = {}
    for basis, words, multipliers, is_usual in _candidates(audited, plays):
        if fee:
            net = tuple(map(fee.net, multipliers))
            found.setdefault(net, priced(basis, f"{words} less the stated fee", net, is_usual))
        found.setdefault(tuple(multipliers), priced(basis, words, multipliers, is_usual))
    return list(found.values())


def _candidates(audited: AuditedTable, plays: Sequence[Play]) -> Iterator[tuple[str, str, list[Fraction], bool]]:
    table, game = audited.table, GAMES[audited.table.game]
    printed = [printed_multiplier(table, play) for play in plays]
    yield PRINTED, "the printed figure", printed, True
    if not isinstance(game, Ladder):
        return
    bets = [table.bets[play.bet] if play.bet is not None and play.won else None for play in plays]
    for factor in _factors(audited):
        words = f"the unrounded figure ({trimmed(factor)} × fair odds)"
        exact = [_unrounded(table, game, bet, factor) if bet else Fraction() for bet in bets]
        near = [
            value if bet and _rounds_to(value, bet) else figure
            for bet, value, figure in zip(bets, exact, printed, strict=True)
        ]
        yield UNROUNDED, words, near, True
        if audited.formula and factor == audited.formula.engine.factor:
            yield UNROUNDED, words, exact, True
        for decimals in _KEPT_DECIMALS:
            for added in (Fraction(1, 2), Fraction()):
                kept = [Fraction(floor(value * 10**decimals + added), 10**decimals) for value in near]
                yield UNROUNDED, f"{words} to {decimals} decimals", kept, False


def _factors(audited: AuditedTable) -> list[Fraction]:
    formula, claim = audited.formula, audited.table.claim
    inferred = [engine.factor for engine in (formula.engine, *formula.alternatives[:3])] if formula else []
    return list(dict.fromkeys([*inferred, *([claim.high] if claim else [])]))


def _unrounded(table: Table, game: Ladder, bet: Bet, factor: Fraction) -> Fraction:
    if not bet.chances or not game.is_rounded(bet):
        return Fraction(bet.value)
    return max(factor / bet.chances[0], Fraction(table.floor or 0))


def _rounds_to(value: Fraction, bet: Bet) -> bool:
    """Within two units of the last digit, which is what flooring twice can take. A printed 2 may stand for 2.00."""
    decimals = max(decimals_of(bet.value), 1 if bet.value < 100 else 0)
    return abs(value - Fraction(bet.value)) < 2 * Fraction(10) ** -decimals
