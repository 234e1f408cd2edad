"""The one place where text becomes a number.

A figure is scanned into both of its readings, with a decimal point and with a decimal comma. Which one holds is
settled for a whole table, by the figures that have only one.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import filterfalse
from typing import NamedTuple

from paytable_audit.model import limits
from paytable_audit.model.display import decimals_of, plain, quoted
from paytable_audit.model.document import Cell
from paytable_audit.model.patterns import pattern
from paytable_audit.model.place import UnreadableError
from paytable_audit.model.question import Question, Trouble
from paytable_audit.model.table import Figure, Quantity

LEFT_OUT = "⸺"  # in place of a figure that a site file ignores within a longer text
DASHES = frozenset({"", "-", "--", "---", "–", "—", "―", "−", "n/a", "N/A", "na", "NA", "~", "·", LEFT_OUT})
DECIMAL_MARKS = {"point": ".", "comma": ","}
CURRENCY = "$€£¥₽₺₹₿"

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_POWER = pattern(rf"(?<=\d) ?[x×·*] ?10(?:\^(\d{{1,3}})|([{_SUPERSCRIPTS}]{{1,3}}))")
_FOOTNOTE = pattern(rf"(?:[*†‡]{{1,3}}|(?<!\b10)[{_SUPERSCRIPTS}]{{1,2}}|\[\w{{1,2}}\])$")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad"))
_TIMES = "[xX×✕✖хХ]"
_NUMERAL = pattern(
    rf"[~≈]? ?(?P<sign>[-+−])?(?P<before>{_TIMES}|[%{CURRENCY}]|R\$|Rp|USD|EUR|GBP)? ?"
    r"(?P<body>[0-9](?:[0-9.,'’ ]*[0-9])?|[.,][0-9]+)(?:[eE](?P<power>[-+]?[0-9]{1,3}))?"
    rf" ?(?P<scale>[kKMB]|[кК]|млн)? ?(?P<after>{_TIMES}|(?i:times)|[%{CURRENCY}]|USDT?|EUR|GBP|(?i:coins?|credits?))?"
    r"(?:\*| ?\((?P<note>[^()]*)\)| (?P<word>(?i:cap|capped|max|(?:(?:the|your|total) )?(?:bet|stake)))"
    r"| (?:←|⬅|<-+) ?(?P<pointer>\D+))?"
)
_SIMPLE = re.compile(r"[0-9]{1,20}\.(?:[0-9]{1,2}|[0-9]{4,20})").fullmatch  # the usual figure, with one reading
_ALL_SIMPLE = re.compile(r"(?:[0-9]{1,20}+\.[0-9]{1,2}+(?:;|$))++").fullmatch
_SCALES = {"k": 3, "K": 3, "к": 3, "К": 3, "M": 6, "млн": 6, "B": 9}
_BODIES = {
    mark: pattern(rf"([0-9]*|[1-9][0-9]{{0,2}}(?P<g>[{group}'’ ])[0-9]{{3}}(?:(?P=g)[0-9]{{3}})*)(?:[{mark}]([0-9]+))?")
    for mark, group in (".,", ",.")
}
_RATIO = pattern(r"([0-9][0-9.,'’ ]*?) ?(?:/|:| (?!or )(?:[^\W\d]{1,5} ){1,2}) ?[~≈]?([0-9][0-9.,'’ ]*[kKMB]?)")

_TO_ONE = "(?:zu|contre|para|a|à|к)(?= 1$)"  # before any other number, these make a range
_ODDS = pattern(rf"([0-9][0-9.,'’ ]*?)[ -]?(to|for|:|/|{_TO_ONE})[ -]?([0-9]{{1,4}})", re.IGNORECASE)


class Numeral(NamedTuple):
    with_point: Decimal | None
    with_comma: Decimal | None
    unit: str = ""  # x, %, $ for any currency, or nothing
    note: str = ""

    @property
    def readings(self) -> list[Decimal]:
        return [value for value in (self.with_point, self.with_comma) if value is not None]

    @property
    def evidence(self) -> str | None:
        """The decimal mark that this figure proves."""
        return "." if self.with_comma is None else "," if self.with_point is None else None

    @property
    def whole(self) -> int | None:
        """The value, if it is a bare whole number under any reading: 12 and 12.0, but not 1,200."""
        value = self.with_point if self.with_point is not None else self.with_comma
        if value is None or self.unit or (self.evidence is None and self.with_point != self.with_comma):
            return None
        return int(value) if value == value.to_integral_value() else None


def tidy(text: str) -> str:
    """Ordinary digits and spaces, less any footnote mark."""
    if not text.isascii() or "*" in text or "^" in text or "]" in text:
        text = _POWER.sub(lambda m: "e" + unicodedata.normalize("NFKC", m[1] or m[2]), text.translate(_INVISIBLE))
        text = _FOOTNOTE.sub("", text.strip())
        text = "".join(c if c in _SUPERSCRIPTS + "½¼¾…" else unicodedata.normalize("NFKC", c) for c in text)
    return " ".join(text.split())


@lru_cache(maxsize=65536)
def scan(text: str) -> Numeral | None:
    """Both readings of a single figure; None if the text is anything else."""
    if _SIMPLE(text):
        return Numeral(Decimal(text), None)
    match = _NUMERAL.fullmatch(_undecorated(tidy(text))) if len(text) <= 2 * limits.DIGITS + 60 else None
    if not match or (match["before"] and match["after"]):
        return None
    readings = [_reading(match, form) for form in _BODIES.values()]
    if readings == [None, None]:
        return None
    mark = match["before"] or match["after"] or ""
    unit = "x" if re.fullmatch(f"{_TIMES}|(?i:times)", mark) else mark if mark in ("", "%") else "$"
    return Numeral(readings[0], readings[1], unit, match["note"] or match["word"] or match["pointer"] or "")


def _undecorated(text: str) -> str:
    """`🎉 10x` is a payout. Without the sign, a picture may be what is counted: `💣 3`."""
    if text.isascii() or not re.search(_TIMES, text):
        return text
    return text.strip("".join(c for c in text if unicodedata.category(c) in ("So", "Mn") and c not in "✕✖\ufffd") + " ")


def _reading(numeral: re.Match[str], form: re.Pattern[str]) -> Decimal | None:
    """Under one decimal mark."""
    body = form.fullmatch(numeral["body"])
    if body is None:
        return None
    whole, decimals = body[1].replace(body["g"] or "", ""), body[3] or ""
    power = int(numeral["power"] or 0) + _SCALES.get(numeral["scale"], 0)
    sign = "-" if numeral["sign"] in ("-", "−") else ""
    fits = len(whole + decimals) + abs(power) <= limits.DIGITS
    return Decimal(f"{sign}{whole}{decimals}E{power - len(decimals)}") if fits else None


@lru_cache(maxsize=4096)
def scan_ratio(text: str) -> tuple[Numeral, Numeral] | None:
    """`3/4`, `1 in 2,300`, `1 in 20 (5%)` and their like."""
    text = re.sub(r" ?\([^()]*%\)$", "", text)
    match = _RATIO.fullmatch(tidy(text)) if len(text) <= 4 * limits.DIGITS else None
    top, bottom = (scan(match[1]), scan(match[2])) if match else (None, None)
    return (top, bottom) if top and bottom else None


class Odds(NamedTuple):
    """`3 to 2` pays 3 for each 2 staked and returns the stake as well; `3 for 2` does not return it."""

    pays: Numeral
    per: int
    returns_stake: bool


@lru_cache(maxsize=4096)
def scan_odds(text: str) -> Odds | None:
    text = "1 to 1" if text.lower() in ("even money", "evens") else text
    match = _ODDS.fullmatch(tidy(text)) if len(text) <= 2 * limits.DIGITS else None
    if not match or not (pays := scan(match[1])) or not int(match[3]):
        return None
    return Odds(pays, int(match[3]), match[2].lower() != "for")


def result_of(text: str) -> str:
    """The last term of a worked sum: 0.96 in `24/25 = 0.96`."""
    return re.split(r"[=≈]", text)[-1].strip()


def settle_mark(cells: Iterable[Cell]) -> str | None:
    """The decimal mark that these cells prove, if they agree well enough."""
    texts = [cell.text for cell in cells if not cell.plain and not cell.doubt]
    others = [] if _ALL_SIMPLE(";".join(texts)) else list(filterfalse(_SIMPLE, texts))
    votes: Counter[str | None] = Counter({".": len(texts) - len(others)})
    for text, times in Counter(others).items():
        if numeral := scan(text):
            votes[numeral.evidence] += times
        elif odds := scan_odds(text):
            votes[odds.pays.evidence] += times
        elif ratio := scan_ratio(text):
            votes[ratio[1].evidence] += times
    point, comma = votes["."], votes[","]
    if point and comma and max(point, comma) < 3 * min(point, comma):
        return MIXED
    return "." if point > comma else "," if comma else None


def evident_mark(cells: Sequence[Cell]) -> str | None:
    """The decimal mark of figures that each have two readings, where only one reading suits them all."""
    numerals = [(cell.text, numeral) for cell in cells if (numeral := scan(cell.text))]
    unsettled = [text for text, each in numerals if each.whole is None and each.with_point != each.with_comma]
    groups = re.findall(r"(?<![0-9])([0-9]+)([.,])([0-9]{3})(?![0-9])", " ".join(unsettled))
    marks, is_money = {mark for _, mark, _ in groups}, {each.unit for _, each in numerals} == {"$"}
    keeps_a_zero = len(unsettled) < len(numerals) and any(digits[-1] == "0" for _, _, digits in groups)
    if len(marks) == 1 and (is_money or keeps_a_zero):
        return "," if "." in marks else "."  # money has two decimals, and a table that writes 15 does not write 7.500
    units = sum(len(whole) == 1 for whole, _, _ in groups)  # 1.125, 1.286, 1.479 are not all in the thousands
    return "." if marks == {"."} and 2 * units > len(groups) == len(unsettled) >= 4 else None


MIXED = "mixed"
"""A table that uses both marks freely. Each figure must then speak for itself."""


def value_of(numeral: Numeral, cell: Cell, mark: str | None) -> Decimal:
    point, comma = numeral.with_point, numeral.with_comma
    if cell.plain:
        mark = "."
    if mark == "." or mark == ",":
        value = point if mark == "." else comma
        if value is None:
            raise UnreadableError(
                f"{quoted(cell.text)} does not use the decimal {'point' if mark == '.' else 'comma'} of the rest of "
                "the table; correct the cell",
                cell.location,
            )
        return value
    if point is not None and comma is not None and point != comma:
        cause = f"{quoted(cell.text)} may be {plain(point)} or {plain(comma)}, and nothing else in the table settles it"
        remedy = "pass --decimal-mark point or --decimal-mark comma (`decimal_mark` in a site file)"
        error = UnreadableError(f"{cause}; {remedy}", cell.location)
        answers = tuple({"decimal_mark": name} for name in DECIMAL_MARKS)
        error.problem = error.problem._replace(question=Question(Trouble.AMBIGUOUS, cause, answers))
        raise error
    value = point if point is not None else comma
    assert value is not None
    return value


def refusal(cell: Cell, kind: str, example: str) -> UnreadableError:
    if cell.doubt:
        return UnreadableError(cell.doubt, cell.location)
    if sum(map(str.isdigit, cell.text)) > limits.DIGITS or re.fullmatch(r"[\d.]+[eE][-+]?\d{3,}", cell.text):
        return UnreadableError(f"a figure may have at most {limits.DIGITS} digits; correct the cell", cell.location)
    return UnreadableError(f"{quoted(cell.text)} is not {kind}; write it like {example}", cell.location)


def read_multiplier(cell: Cell, mark: str | None) -> Figure:
    numeral = None if cell.doubt else scan(cell.text)
    if numeral is None or numeral.unit in ("%", "$") or (value := value_of(numeral, cell, mark)).is_signed():
        raise refusal(cell, "a multiplier", "1.25")
    return Figure(value, cell.text, cell.location)


def read_amount(cell: Cell, mark: str | None) -> Decimal:
    numeral = None if cell.doubt else scan(cell.text)
    if numeral is None or numeral.unit == "%" or (value := value_of(numeral, cell, mark)) <= 0:
        raise refusal(cell, "an amount above zero", "0.10")
    return value


def read_whole(cell: Cell) -> int:
    numeral = None if cell.doubt else scan(cell.text)
    if numeral is None or numeral.whole is None:
        raise refusal(cell, "a whole number", "12")
    return numeral.whole


def _unit(value: Decimal) -> Fraction:
    return Fraction(10) ** -decimals_of(value)


def read_quantity(cell: Cell, mark: str | None, percent: bool = False) -> Quantity:
    """A chance, return or amount. `percent` is for a column whose header carries the sign."""
    text = "" if cell.doubt else result_of(cell.text)
    if numeral := scan(text):
        number = value_of(numeral, cell, mark)
        sign, scale = ("%", 100) if percent or numeral.unit == "%" else ("", 1)
        value, unit = Fraction(number) / scale, _unit(number) / scale
        return Quantity(value, value - unit, value + unit, plain(number) + sign, cell.location)
    if (ratio := scan_ratio(text)) and (bottom := value_of(ratio[1], cell, mark)) > 0:
        top = value_of(ratio[0], cell, mark)
        value = Fraction(top) / Fraction(bottom)
        if top != 1 or ("/" in text and decimals_of(bottom) == 0) or bottom <= _unit(bottom):
            return Quantity(value, value, value, f"{plain(top)}/{plain(bottom)}", cell.location)
        low, high = (1 / (Fraction(bottom) + side * _unit(bottom)) for side in (1, -1))
        return Quantity(value, low, high, f"1 in {bottom}", cell.location)
    raise refusal(cell, "a chance or an amount", "49.5%, 0.495 or 1/2")
