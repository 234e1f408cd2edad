"""Odds that an operator prints, for any game: what they come to, and how far rounding may have moved them."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import TYPE_CHECKING, Any

from paytable_audit.model.table import Basis, Bet, Measure, Printed, Quantity

if TYPE_CHECKING:
    from numpy.random import Generator
    from numpy.typing import NDArray

Odds = tuple[Quantity, ...]


def total(values: Sequence[Fraction]) -> Fraction:
    """The sum, reduced once and not at every step."""
    common = lcm(*{value.denominator for value in values})
    return Fraction(sum(value.numerator * (common // value.denominator) for value in values), common)


def are_weights(odds: Odds) -> bool:
    return bool(odds) and odds[0].basis is Basis.WEIGHT


def chances_from(odds: Odds) -> tuple[Fraction, ...] | None:
    """Weights over their sum, and chances as they are printed. None where they can be neither."""
    values = tuple(each.value for each in odds)
    whole = total(values)
    if whole <= 0 or min(values) < 0:
        return None
    if are_weights(odds):
        return tuple(value / whole for value in values)
    return values if max(values) <= 1 else None


def make_a_whole(odds: Odds) -> bool:
    """Whether chances sum to 1, but for their rounding."""
    return total([each.low for each in odds]) <= 1 <= total([each.high for each in odds])


def odds_among(printed: Sequence[Printed], figures: int) -> Odds:
    """The first column with a weight for every figure, or else the first with a chance for every one."""
    columns: dict[tuple[bool, str], list[Quantity]] = {}
    for each in printed:
        if each.kind in (Measure.WEIGHT, Measure.CHANCE):
            columns.setdefault((each.kind is Measure.CHANCE, each.column), []).append(each.quantity)
    for (are_chances, _), odds in sorted(columns.items(), key=lambda column: column[0][0]):
        if not are_chances or len(odds) == figures:
            return _in_percent(odds) if are_chances else tuple(odds)
    return ()


def _in_percent(odds: list[Quantity]) -> Odds:
    """Chances that sum to 100 are percentages, with or without the sign."""
    if any("%" in each.text for each in odds) or not 99 <= total([each.value for each in odds]) <= 101:
        return tuple(odds)
    return tuple(q._replace(value=q.value / 100, low=q.low / 100, high=q.high / 100, text=f"{q.text}%") for q in odds)


def return_bounds(bet: Bet) -> tuple[Fraction, Fraction] | None:
    """The least and the most that a board returns, where its chances are rounded figures."""
    if not bet.given or are_weights(bet.given) or total([each.value for each in bet.given]) == 1:
        return None
    pairs = [(figure.pays, each) for figure, each in zip(bet.figures, bet.given, strict=True)]
    return total([pays * max(q.low, Fraction()) for pays, q in pairs]), total([pays * q.high for pays, q in pairs])


def explain(odds: Odds) -> str:
    if are_weights(odds):
        return "each stated weight over the sum of the weights"
    return "the printed chances" if odds[1:] else f"the printed chance, {odds[0].text}"


def draw(odds: Odds, rounds: int, generator: "Generator") -> "NDArray[Any]":
    """Outcomes by the printed odds, which are all that is known of such a game. What they leave of 1 is lost."""
    import numpy as np

    edges = np.cumsum([float(each.value) for each in odds])
    outcomes = np.searchsorted(edges, generator.random(rounds) * (edges[-1] if are_weights(odds) else 1), side="right")
    return np.where(outcomes < len(odds), outcomes, -1)
