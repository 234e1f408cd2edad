"""Exact numbers as text for people."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

_HAIR = 10**6  # a return within one part in so many of a line is on it: the rest is the noise of someone's floats


def to_decimal(value: Fraction, decimals: int) -> Decimal:
    """Round half up, whatever the size of the number."""
    scaled = (2 * abs(value.numerator) * 10**decimals + value.denominator) // (2 * value.denominator)
    return Decimal(f"{'-' if value < 0 and scaled else ''}{scaled}E-{decimals}")


def plain(value: Decimal) -> str:
    return format(value, "f")


def trimmed(value: Fraction, decimals: int = 10) -> str:
    text = plain(to_decimal(value, decimals))
    return text.rstrip("0").rstrip(".") if "." in text else text


def times(value: Decimal) -> str:
    return f"×{value:,f}"


def exact_percent(value: Fraction) -> str:
    return f"{trimmed(value * 100)}%"


def percent(value: Fraction, *lines: Fraction | None) -> str:
    """Two decimals, or as many more as keep the figure on its own side of 100% and of each line.

    So 99.996% never reads as 100.00%, nor 98.999% as the advertised 99.00%. It never takes more than four.
    """
    top, bottom = value.as_integer_ratio()
    marks = [(1, 1), *(line.as_integer_ratio() for line in lines if line is not None)]
    sides = [(a, b, top * b - a * bottom) for a, b in marks if abs(top * b - a * bottom) * _HAIR >= bottom * b]
    decimals = 2
    while True:
        units = 10 ** (decimals + 2)
        shown = (2 * top * units + bottom) // (2 * bottom)
        if all((shown * b - a * units) * side > 0 for a, b, side in sides):
            return f"{Decimal(f'{shown}E-{decimals}'):,f}%"
        decimals += 1


def signed(value: Fraction, plus: str = "") -> str:
    """Two decimals, with a true minus sign, and no sign on a figure that reads as zero."""
    shown = to_decimal(value, 2)
    return f"{'−' if shown < 0 else plus if shown else ''}{abs(shown):,f}"


def points(gap: Fraction) -> str:
    """The size of a gap between two returns."""
    shown = to_decimal(abs(gap) * 100, 2)
    return "less than 0.01 points" if gap and not shown else f"{shown:,f} points"


def per_ten_thousand(gap: Fraction) -> str:
    """What a gap between two returns comes to on 10,000 wagered."""
    return f"{to_decimal(abs(gap) * 10_000, 2):,f}"


def one_in(chance: Fraction) -> str:
    if not chance:
        return "never"
    odds = 1 / chance
    return f"1 in {Decimal(trimmed(odds, 2 if odds < 100 else 0)):,f}"


def significant_digits(value: Decimal) -> int:
    return len("".join(map(str, value.as_tuple().digits)).strip("0"))


def decimals_of(value: Decimal) -> int:
    """Printed decimals; negative for a figure written as 1.2M."""
    return -int(value.as_tuple().exponent)


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listing(names: Iterable[str], most: int = 6) -> str:
    """`a, b and c`, cut short after `most` names."""
    items = list(names)
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def quoted(text: str, most: int = 40) -> str:
    return f'"{text if len(text) <= most else text[: most - 1] + "…"}"'


def amount(value: Fraction, currency: str = "") -> str:
    """Money, with two decimals or as many as it needs, up to twelve significant digits."""
    rounded = Decimal(f"{float(value):.12g}")
    return f"{to_decimal(value, max(decimals_of(rounded), 2)):,f} {currency}".strip()


def power_of_ten(exponent: float) -> str:
    """10 to this power, to two significant digits while it is small enough to write out."""
    if exponent < -2:
        return "under 0.01"
    return f"{Decimal(f'{10**exponent:.2g}'):,f}" if exponent < 9 else f"10^{exponent:,.0f}"
