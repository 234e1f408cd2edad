"""For each rung, the span of return factors that would print its figure under each rounding.

×1.47 at a chance of 77/115 was floored from somewhere in 1.47 to 1.48, so its factor lies in 0.9843 to 0.9910.
Spans are closed, since an engine that computes in floats may land on either side of an exact boundary. They are held
as whole multiples of 10^-12 and rounded outward, which also covers a float's noise in figures of 15 digits or more.
"""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from paytable_audit.games.base import Ladder
from paytable_audit.model.bulk import from_rows
from paytable_audit.model.display import decimals_of, significant_digits
from paytable_audit.model.formula import Rounding
from paytable_audit.model.table import Bet

SCALE = 10**12
ROUNDINGS = tuple(Rounding)
_OUTWARD = 3  # each bound sums up to three truncated terms

Span = tuple[int, int]


def scaled(value: Fraction) -> int:
    top, bottom = value.as_integer_ratio()
    return top * SCALE // bottom


def distance(span: Span, factor: int) -> int:
    """How far a scaled factor lies outside a span."""
    return max(span[0] - factor, factor - span[1], 0)


@lru_cache(maxsize=8192)
def _odds(wins: int, games: int, decimals: int) -> tuple[int, ...]:
    """What a rung's spans need that does not depend on its figure, scaled."""
    units = 10**decimals
    step = wins * SCALE // (games * units)  # what one unit in the last decimal is worth
    fair, rest = divmod(games * units, wins)  # the fair odds after their own floor, which floats may put one lower
    return wins, games, step, step // 2, fair, max(fair - (not rest), 1), units * SCALE


class Precision(NamedTuple):
    """How finely a table prints its figures."""

    decimals: int
    shortened_from: int = 100  # from this size on, a figure may be cut to a whole number or three digits

    def spans(self, value: Decimal, chance: Fraction) -> tuple[Span, ...]:
        """A span for each of `ROUNDINGS`."""
        return self.spans_at(value, chance, *(Fraction(value) * chance).as_integer_ratio())

    def spans_at(self, value: Decimal, chance: Fraction, top: int, bottom: int) -> tuple[Span, ...]:
        """The same, given the return as top / bottom."""
        wins, games, step, half, fair, fair_in_floats, units = _odds(*chance.as_integer_ratio(), self.decimals)
        low = top * SCALE // bottom - _OUTWARD
        high = low + 2 * _OUTWARD
        printed = top * games * units // (bottom * wins)
        twice_low, twice_high = printed // fair - _OUTWARD, (printed + SCALE) // fair_in_floats + _OUTWARD
        if printed * 10 % units == 0 and value >= self.shortened_from and (cut := self._shortening(value)):
            width = cut.numerator * wins * SCALE // (cut.denominator * games)
            low, twice_low = low - width // 2, twice_low - width // 2
            high, twice_high = high + width, twice_high + width
        return (low - half, high + half), (low, high + step), (low - step, high), (twice_low, twice_high)

    def _shortening(self, value: Decimal) -> Fraction | int:
        """The unit to which this figure may have been rounded or cut, if coarser than the table's."""
        pays, per = value.as_integer_ratio()
        if per > 1:
            return Fraction(1, 10) if self.decimals > 1 and 10 % per == 0 and decimals_of(value) == 1 else 0
        digits = str(pays)
        zeros = min(len(digits) - len(digits.rstrip("0")), len(digits) - 3)
        zeros = max(zeros, -decimals_of(value))  # 1.2M says for itself how coarse it is
        unit: Fraction | int = 10**zeros if zeros >= 0 else Fraction(1, 10)
        return unit if unit * 10**self.decimals > 1 else 0


def precisions(values: Sequence[Decimal], coarseness: Fraction | None = None) -> list[Precision]:
    """What a table's precision may be, finest first. A stray figure with an extra digit does not set it.

    `coarseness` is the worth of a printed digit where a stake was divided out: wins on 2.00 move in steps of 0.005.
    """
    small = [value for value in values if value < 100] or values
    sample = small[:: max(len(small) // 25, 1)]
    printed = Counter(max(decimals_of(value), 0) for value in sample)
    decimals, seen = 0, 0
    for decimals in sorted(printed, reverse=True):
        seen += printed[decimals]
        if seen * 5 >= len(sample):
            break
    while coarseness and decimals and coarseness * 10**decimals > 1:
        decimals -= 1
    found = [Precision(decimals)]
    if all(significant_digits(value) <= 3 for value in values if value >= 10) and sum(v >= 10 for v in small) >= 3:
        found = [Precision(decimals, shortened_from=10)]
    if len(small) >= 6:  # zeros that pad every figure are layout, not precision
        while decimals and all(10 ** (decimals - 1) % value.as_integer_ratio()[1] == 0 for value in small):
            decimals -= 1
            found.append(found[0]._replace(decimals=decimals))
    return found


class Rung(NamedTuple):
    bet: Bet
    chance: Fraction
    rtp: Fraction
    level: int  # the return, scaled
    spans: tuple[Span, ...]  # one for each of ROUNDINGS

    def off_by(self, factor: int, rounding: Rounding | None) -> int:
        """How far rounding falls short of explaining this rung; None allows any rounding."""
        if rounding is None:
            return min(distance(span, factor) for span in self.spans)
        return distance(self.spans[ROUNDINGS.index(rounding)], factor)


def rungs_of(game: Ladder, bets: Sequence[Bet], precision: Precision) -> list[Rung]:
    """The bets that can be reached, with their spans."""
    rungs = []
    for bet in bets:
        if bet.chances and bet.rtp is not None:
            chance, (top, bottom) = bet.chances[0], bet.rtp.as_integer_ratio()
            if bet.given:
                spans = _given_spans(game, bet, chance, precision)
            else:
                spans = precision.spans_at(bet.figures[0].value, chance, top, bottom)
            rungs.append((bet, chance, bet.rtp, top * SCALE // bottom, spans))
    return from_rows(Rung, rungs)


def _given_spans(game: Ladder, bet: Bet, chance: Fraction, precision: Precision) -> tuple[Span, ...]:
    """Where the chance is the operator's figure, its own rounding widens the spans."""
    bounds = game.chance_bounds(bet)
    if bounds is None:
        return precision.spans(bet.value, chance)
    if not game.is_rounded(bet):
        return ((scaled(bounds[0] * Fraction(bet.value)), scaled(bounds[1] * Fraction(bet.value)) + 1),) * len(
            ROUNDINGS
        )
    least, most = (precision.spans(bet.value, min(max(bound, chance / 2), Fraction(1))) for bound in bounds)
    return tuple((low, high) for (low, _), (_, high) in zip(least, most, strict=True))


def best_overlap(spans: Sequence[Span]) -> tuple[int, Span]:
    """The most spans that share a factor, and the factors that they share."""
    lows, highs = sorted(span[0] for span in spans), sorted(span[1] for span in spans)
    most, shared, closed = 0, (0, 0), 0
    for opened, low in enumerate(lows, 1):
        while highs[closed] < low:
            closed += 1
        if opened - closed >= most:
            most, shared = opened - closed, (low, highs[closed])
    return most, shared


def simplest(span: Span) -> Fraction:
    """The factor in a span that has the fewest decimals, nearest the middle; never above 1 if it need not be."""
    low, high = max(span[0], 0), span[1]
    middle = (low + high) // 2
    if low <= SCALE:
        high = min(high, SCALE)
    unit = SCALE // 100
    while unit > 1 and -(-low // unit) > high // unit:
        unit //= 10
    return Fraction(min(max((middle + unit // 2) // unit, -(-low // unit)), high // unit) * unit, SCALE)


def digits(factor: Fraction) -> int:
    """The decimals that a factor needs, and at least 2."""
    return next((n for n in range(2, 12) if 10**n % factor.denominator == 0), 12)
