"""Gaps that come from a rounded chance, and not from the multiplier.

A tower that prints 33.3% for 1/3 and pays an exact 0.99 × 3^10 seems to return 98.01% at its tenth step.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from paytable_audit.analysis.precision import Precision
from paytable_audit.analysis.spans import ROUNDINGS, Rung, distance, scaled, spans_of
from paytable_audit.games.base import Ladder
from paytable_audit.model.formula import Engine
from paytable_audit.model.table import Quantity, Table

_SIMPLE = 25  # the largest denominator of a chance that a designer would choose


class ChanceGap(NamedTuple):
    """A rung that its formula explains only once its chance is taken for a rounded figure."""

    rung: Rung
    stands_for: Fraction | None  # the simple fraction behind the printed chance, where the multiplier bears one out


def gaps_from_rounded_chances(
    game: Ladder, table: Table, engine: Engine, precision: Precision, explained: Sequence[Rung]
) -> list[ChanceGap]:
    def is_priced_at(rung: Rung, chance: Fraction) -> bool:
        if not game.is_rounded(rung.bet):
            return Fraction(rung.bet.value) * chance == engine.factor
        span = spans_of(rung.bet.value, chance, precision)[ROUNDINGS.index(engine.rounding)]
        return not distance(span, scaled(engine.factor))

    gaps = []
    for rung in [rung for rung in explained if rung.bet.given and game.chance_bounds(rung.bet)]:
        if rung.bet.value != engine.minimum and not is_priced_at(rung, rung.chance):
            simple = tuple(map(_simplified, rung.bet.given))
            chances = game.chances(rung.bet.key, table.grid, 1, simple)
            gaps.append(ChanceGap(rung, simple[0].value if chances and is_priced_at(rung, chances[0]) else None))
    return gaps


def not_among(rungs: Sequence[Rung], gaps: Sequence[ChanceGap]) -> Sequence[Rung]:
    keys = {gap.rung.bet.key for gap in gaps}
    return [rung for rung in rungs if rung.bet.key not in keys] if keys else rungs


def _simplified(chance: Quantity) -> Quantity:
    simple = chance.value.limit_denominator(_SIMPLE)
    return chance._replace(value=simple) if chance.low <= simple <= chance.high and 0 < simple < 1 else chance
