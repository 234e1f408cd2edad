"""What a table's digits say of how finely it was rounded, before any formula is tried."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from paytable_audit.model.display import decimals_of, significant_digits, to_decimal
from paytable_audit.model.formula import Noise, Taper

_SHORTENED_FROM = 100  # from this size on, any figure may be cut to one decimal, a whole number or three digits
_FEWEST_DIGITS = 3
_NOISY_DECIMALS = 6  # fewer cannot show a float's noise


class Precision(NamedTuple):
    """How finely a table prints its figures."""

    decimals: int
    taper: Taper | None = None
    noise: Noise | None = None
    fair_decimals: int | None = None  # set where the fair odds are supposed to have been rounded first

    def cleaned(self, value: Decimal) -> Decimal:
        """A figure without its float noise."""
        return _without(self.noise, value, self.decimals) if self.noise else value

    def shortening(self, value: Decimal) -> Fraction | int:
        """The unit to which this figure may have been rounded or cut, or 0 if that is the table's own."""
        decimals = self.taper.decimals_at(value, self.decimals) if self.taper else self.decimals
        if value >= _SHORTENED_FROM:
            decimals = min(decimals, _decimals_if_shortened(value, decimals))
        if decimals == self.decimals:
            return 0
        return Fraction(1, 10**decimals) if decimals > 0 else 10**-decimals


def _decimals_if_shortened(value: Decimal, otherwise: int) -> int:
    whole, per = value.as_integer_ratio()
    if per > 1:
        return 1 if decimals_of(value) == 1 else otherwise
    digits = str(whole)
    zeros = min(len(digits) - len(digits.rstrip("0")), len(digits) - _FEWEST_DIGITS)
    return min(-zeros, decimals_of(value))  # 1.2M says for itself how coarse it is


class Precisions:
    """What a table's precision may be.

    `coarseness` is the worth of a printed digit where a stake was divided out: wins on 2.00 move in steps of 0.005.
    """

    def __init__(self, values: Sequence[Decimal], coarseness: Fraction | None = None) -> None:
        self._values, self._coarseness = values, coarseness
        small = _small(values)
        sample = small[:: max(len(small) // 25, 1)]
        self._plain = Precision(self._printed_decimals(sample))
        if self._plain.decimals >= _NOISY_DECIMALS and (noisy := _under_noise(sample)):
            self._plain, self._values = noisy, [noisy.cleaned(value) for value in values]

    def as_printed(self) -> Iterator[Precision]:
        """One number of decimals throughout, and then the taper that the figures show, if any."""
        yield self._plain
        if tapered := self._tapered():
            yield tapered

    def unpadded(self) -> Iterator[Precision]:
        """Fewer decimals than are printed, since zeros that pad every figure are layout."""
        small = _small(self._values)
        if len(small) >= 6:
            for decimals in reversed(range(max(map(_needed_decimals, small)), self._plain.decimals)):
                yield self._plain._replace(decimals=decimals)

    def _printed_decimals(self, values: Iterable[Decimal]) -> int:
        decimals = _usual(max(decimals_of(value), 0) for value in values)
        while self._coarseness and decimals and self._coarseness * 10**decimals > 1:
            decimals -= 1
        return decimals

    def _tapered(self) -> Precision | None:
        by_magnitude = defaultdict(list)
        for value in self._values:
            by_magnitude[max(value.adjusted(), 0)].append(value)
        shown = {magnitude: self._decimals_among(by_magnitude[magnitude]) for magnitude in sorted(by_magnitude)}
        decimals, steps = max(shown.values()), list[tuple[int, int]]()
        for magnitude in sorted(shown.keys() - {0}):
            fewer = max(own for larger, own in shown.items() if larger >= magnitude)
            if fewer < (steps[-1][1] if steps else decimals):
                steps.append((10**magnitude, fewer))
        if all(start >= _SHORTENED_FROM and fewer <= 1 for start, fewer in steps):
            return None  # any table may do that much
        digits = decimals + min(shown) + 1
        longer = sum(significant_digits(value) > digits for value in self._values)
        keeps_digits = all(own + magnitude + 1 >= digits for magnitude, own in shown.items())
        if keeps_digits and 20 * longer <= len(self._values):
            return self._plain._replace(decimals=digits - 1, taper=Taper(digits=digits))
        return self._plain._replace(decimals=decimals, taper=Taper(steps=tuple(steps)))

    def _decimals_among(self, alike: Sequence[Decimal]) -> int:
        """The decimals of figures of one magnitude. It takes several to show that zeros are padding."""
        decimals = self._printed_decimals(alike)
        if len(alike) >= 3:
            decimals = min(decimals, _usual(map(_needed_decimals, alike)))
        if len(alike) < 6:  # a lone 17 among finer figures is 17.0
            decimals = max(decimals, min(_FEWEST_DIGITS - 1 - max(alike[0].adjusted(), 0), self._plain.decimals))
        return decimals


def _small(values: Sequence[Decimal]) -> Sequence[Decimal]:
    return [value for value in values if value < _SHORTENED_FROM] or values


def _usual(decimals: Iterable[int]) -> int:
    """The most decimals that a fifth of the figures reach, so that a stray with an extra digit does not set them."""
    counts = Counter(decimals)
    return sorted(counts.elements(), reverse=True)[(counts.total() - 1) // 5]


def _needed_decimals(value: Decimal) -> int:
    return len(f"{value:f}".partition(".")[2].rstrip("0"))


def _without(noise: Noise, value: Decimal, decimals: int) -> Decimal:
    """The rounded figure that a float stands for, or the value itself where none is near enough."""
    exact = Fraction(value)
    rounded = to_decimal(exact, decimals)
    if abs(Fraction(rounded) - exact) > exact * noise.share:
        return value
    return to_decimal(exact, _needed_decimals(rounded))


def _under_noise(sample: Sequence[Decimal]) -> Precision | None:
    """The precision of figures that were rounded and then dumped as floats, if these were."""
    for decimals in range(_NOISY_DECIMALS + 1):
        cleaned = [_without(Noise.SINGLE, value, decimals) for value in sample]
        if 10 * sum(decimals_of(value) <= decimals for value in cleaned) >= 9 * len(sample):
            if cleaned == list(sample):
                return None
            is_double = cleaned == [_without(Noise.DOUBLE, value, decimals) for value in sample]
            return Precision(decimals, noise=Noise.DOUBLE if is_double else Noise.SINGLE)
    return None
