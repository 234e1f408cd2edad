"""What kind of thing a cell holds, and the items of a cell that holds a whole list."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum, auto
from functools import lru_cache
from itertools import dropwhile

from paytable_audit.model.document import Cell, Row
from paytable_audit.model.patterns import pattern
from paytable_audit.model.tally import numbers_in
from paytable_audit.reader.text.numbers import DASHES, result_of, scan, scan_odds, scan_ratio, tidy

PLACEHOLDERS = frozenset({"nan", "null", "none", "nil", "undefined", "inf", "infinity", "tbd", "tba", "?", "#n/a"})
ELLIPSES = ("…", "...")
_MOST_WORDS = 15  # in the label of a short list
_JOINERS = ("or", "to", "of", "in", "ou", "et", "y", "e", "a")  # too short to pass for words otherwise

_SEPARATORS = tuple(
    pattern(each) for each in (r" ?[;|·•→] ?| -> ", r", ", r" [/–—-] ", r" (?![x×X](?: |$)(?![0-9]))", r",", r"/", r":")
)
_TRAILING_WORDS = pattern(r"(?<=[0-9xX×)])(?: [^\W\d]{2,}){1,4}\.?$|(?<=[0-9xX×\]])[.;,]$")
_COUNTED = pattern(r"\([x×]?\d{1,3}[x×]?\)$")
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DATE = pattern(
    rf"\d{{1,2}}[-./ ]+{_MONTH}(?:[-./ ]+\d{{2,4}})?|{_MONTH}[-./ ]+\d{{1,4}}|\d{{4}}-\d\d-\d\d(?:[ T][\d:.]+Z?)?"
    r"|\d\d?([./])\d\d?\1(?:\d\d){1,2}",
    re.IGNORECASE,
)
_AMOUNT = r"[x×$€£]?\d[\d.,]*[kKM]?[x×%]?"
_RANGE = pattern(rf"(?:{_AMOUNT} ?(?:[-–—~→]|to|\.\.) ?{_AMOUNT}|{_AMOUNT} ?\+|[<>≤≥]=? ?{_AMOUNT})(?: ?\(.*\))?")


class Kind(IntEnum):
    BLANK = auto()  # empty, or a dash
    WHOLE = auto()
    NUMBER = auto()
    MARKED = auto()  # as a payout: 1.5x, 1.5 times, 3 to 2
    SHARE = auto()  # a percentage or a ratio
    MONEY = auto()
    LIST = auto()
    RANGE = auto()
    DAMAGED = auto()  # where a figure was meant, something else: 1.2.9, NaN, a date
    TEXT = auto()


FIGURES = frozenset(Kind) - {Kind.BLANK, Kind.TEXT}
AMOUNTS = frozenset({Kind.WHOLE, Kind.NUMBER, Kind.MARKED, Kind.MONEY})
_BY_UNIT = {"x": Kind.MARKED, "%": Kind.SHARE, "$": Kind.MONEY}


def filled(row: Sequence[Cell]) -> list[Cell]:
    return [cell for cell in row if cell.text or cell.doubt]


def trimmed(row: Row, is_spare: Callable[[Cell], bool]) -> Row:
    """Less the spare cells at its end."""
    return list(dropwhile(lambda cell: is_spare(cell) and not cell.doubt, reversed(row)))[::-1]


def kind_of(cell: Cell) -> Kind:
    kind = text_kind(cell.text)
    return Kind.DAMAGED if cell.doubt and kind in (Kind.BLANK, Kind.TEXT) and not _is_wordy(cell.text) else kind


def counted_in(text: str) -> int | None:
    """The number that a label is, with or without a sign for "times"."""
    if match := re.fullmatch(r"[x×]?([0-9]{1,2})[x×]?", text):
        return int(match[1])
    numeral = scan(text)
    return numeral.whole if numeral else None


def common_kind(cells: Sequence[Cell]) -> Kind:
    """What most of a column holds, going by a sample. Whole numbers among decimals count as decimals."""
    kinds = Counter(map(kind_of, cells[:: max(len(cells) // 20, 1)]))
    if kinds.pop(Kind.BLANK, 0) and not kinds:
        kinds = Counter(kind for kind in map(kind_of, cells) if kind is not Kind.BLANK)
    if 4 * kinds[Kind.NUMBER] >= kinds[Kind.WHOLE] > 0:
        kinds[Kind.NUMBER] += kinds.pop(Kind.WHOLE)
    return max(kinds, key=lambda kind: (kinds[kind], kind is not Kind.TEXT), default=Kind.BLANK)


def is_date(text: str) -> bool:
    return len(text) < 40 and not text.isalpha() and bool(_DATE.fullmatch(text))


def is_prose(text: str) -> bool:
    """Too many words, and too few numbers, to be a figure or a labelled list."""
    return text.count(" ") > _MOST_WORDS and numbers_in(text) < 4


def _is_wordy(text: str) -> bool:
    return text[:1] != "#" and len(re.findall(r"[^\W\d_xX]", text)) > 2


@lru_cache(maxsize=65536)
def text_kind(text: str) -> Kind:
    if text in DASHES:
        return Kind.BLANK
    if is_prose(text):
        return Kind.TEXT
    if numeral := scan(text):
        return Kind.WHOLE if numeral.whole is not None else _BY_UNIT.get(numeral.unit, Kind.NUMBER)
    if text.lower() in PLACEHOLDERS or re.fullmatch(r"#.+[!?#]", text) or is_date(text):
        return Kind.DAMAGED
    return _compound_kind(text) if any(map(str.isdigit, text)) or scan_odds(text) else Kind.TEXT


def _compound_kind(text: str) -> Kind:
    odds = scan_odds(text)
    is_odds_on = odds is not None and odds.per < min(odds.pays.readings)  # "3 to 2", where "2 to 3" is a range
    if odds and "/" not in text and (odds.per == 1 or (is_odds_on and ":" not in text)):
        return Kind.MARKED
    if not is_odds_on and _RANGE.fullmatch(tidy(text[:80])):
        return Kind.RANGE
    if scan_ratio(text) or (scan(result_of(text)) and not _is_wordy(text)):
        return Kind.SHARE
    if split_list(text):
        return Kind.LIST
    return Kind.TEXT if _is_wordy(text) or re.fullmatch(r"[\d, ]+ or \d+", text) else Kind.DAMAGED


@lru_cache(maxsize=4096)
def split_list(text: str) -> tuple[str, ...] | None:
    """The items of a list of figures. The first separator that yields mostly figures is the list's."""
    text = tidy(re.sub("[\u2009\u202f\u00a0](?=[0-9]{3}(?![0-9]))", "'", text))
    text = _TRAILING_WORDS.sub("", text).strip("[]{} ")
    text = text[1:].removesuffix(")") if text[:1] == "(" else text
    for separator in _SEPARATORS:
        items = [item.strip(' "') for item in separator.split(text)]
        while items and items[-1] in ("", *ELLIPSES):
            items.pop()
        if len(items) < 2 or _may_be_one_figure(separator.pattern, items):
            continue
        if _are_figures(items):
            return tuple(items)
        if len(items) > 2 or not scan(items[0]):
            return None  # a weaker separator would only cut its figures apart
    return None


def _may_be_one_figure(separator: str, items: list[str]) -> bool:
    """1,2,3,4 and 1,234,5.6 are as likely to be one damaged figure, and 10:30:15 a time."""
    return len(items) < {",": 14, ":": 5}.get(separator, 0) and not re.search("[.xX×]", "".join(items[:-1]))


def _is_figure(text: str) -> bool:
    odds = scan_odds(text) if "/" not in text else None
    return scan(text) is not None or text in DASHES or (odds is not None and odds.per == 1)


def _are_figures(items: list[str]) -> bool:
    figures = sum(map(_is_figure, items))
    words = sum(
        (_is_wordy(item) or item in _JOINERS) and item.lower() not in PLACEHOLDERS and not _is_figure(item)
        for item in items
    )
    opens_well = _is_figure(items[0]) or items[0].lower() in PLACEHOLDERS
    is_a_sum = not {"=", "≈", "+", "*"}.isdisjoint(items)
    return opens_well and not is_a_sum and figures >= 2 and 3 * figures >= 2 * len(items) and words <= len(items) // 6


def items_of(cell: Cell) -> list[Cell]:
    """The figures in a cell. After an item that may hide or split others, no position is certain."""
    if text_kind(cell.text) is not Kind.LIST:
        return [cell]
    items = []
    doubt = cell.doubt
    for number, text in enumerate(split_list(cell.text) or (), 1):
        if doubt is None and text not in DASHES and (re.match("0[0-9]{2}", text) or _may_be_several(text)):
            doubt = f'the list cannot be counted past "{text[:20]}"; write every figure out, separated by ", "'
        if doubt is None and _COUNTED.search(text):
            doubt = f'the number in brackets in "{text[:20]}" may count its outcomes; put it in a column of its own'
        items.append(cell._replace(text=text, location=cell.location.part(number), doubt=doubt))
    return items


def _may_be_several(text: str) -> bool:
    return not _is_figure(text) and (any(dots in text for dots in ELLIPSES) or bool(re.search("[ ,]", text)))


def unpacked(cells: Iterable[Cell]) -> list[Cell]:
    """These cells, with each list replaced by its items."""
    return [item for cell in cells for item in items_of(cell)]
