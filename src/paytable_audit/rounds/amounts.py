"""Money as whole numbers of a very small unit: exact, and quick enough for a million rounds."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from paytable_audit.model.document import Cell
from paytable_audit.model.place import Location, UnreadableError
from paytable_audit.reader.text.numbers import CURRENCY, scan, settle_mark, value_of

DECIMALS = 40
ONE = 10**DECIMALS

_LARGEST = 10**30
_POWERS = [10 ** (DECIMALS - decimals) for decimals in range(DECIMALS + 1)]
_CODE = re.compile(rf"^(?:[A-Za-z]{{3,5}}|R?[{CURRENCY}])(?= ?[-\d])|(?<=\d) ?(?:[A-Za-z]{{3,5}}|[{CURRENCY}])$")
_NOWHERE = Location("")


def scaled(value: Decimal | Fraction) -> int:
    return int(Fraction(value) * ONE)


def money(amount: int) -> Fraction:
    return Fraction(amount, ONE)


def currency_in(text: str) -> str:
    """BTC in `0.5 BTC`."""
    match = _CODE.search(text.strip())
    return match[0].strip() if match else ""


def mark_of(texts: Sequence[str]) -> str | None:
    return settle_mark(Cell(_CODE.sub("", text.strip()).strip(), _NOWHERE) for text in texts)


@lru_cache(maxsize=1 << 14)
def figure(text: str, mark: str | None) -> Decimal | None:
    """None for anything but one number with one reading."""
    numeral = scan(_CODE.sub("", text.strip()).strip())
    if numeral is None or numeral.unit == "%":
        return None
    try:
        value = value_of(numeral, Cell(text, _NOWHERE), mark)
    except UnreadableError:
        return None
    return value if abs(value) < _LARGEST else None


@lru_cache(maxsize=8)
def amount_reader(mark: str | None, per: Fraction) -> Callable[[str], int | None]:
    """Equal amounts share one number, which saves both time and memory."""
    point = mark if mark in (".", ",") else "\0"
    top, bottom = per.as_integer_ratio()

    @lru_cache(maxsize=1 << 16)
    def read(text: str) -> int | None:
        whole, _, decimals = text.partition(point)
        digits = whole + decimals
        if digits.isdecimal() and len(digits) <= 30:
            amount: int = int(digits) * _POWERS[len(decimals)]
        elif (value := figure(text, mark)) is not None:
            amount = scaled(value)
        else:
            return None
        return amount if top == bottom else amount * bottom // top

    return read
