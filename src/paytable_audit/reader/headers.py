"""Which rows are a grid's header, and the one row that they amount to."""

import re
from collections import Counter

from paytable_audit.games import GAMES
from paytable_audit.model.document import Cell, Row
from paytable_audit.reader.text.cells import Kind, filled, kind_of, whole_in
from paytable_audit.reader.text.numbers import scan
from paytable_audit.reader.text.phrases import Phrase, read_phrase

_UNIT = re.compile(r"[(\[]\D{0,14}[)\]]|[x×%#$€£-]|(?i:count|units?|times|number|n|int|float|text|percent)")

_NAMED_OUTCOMES = [axis.words for game in GAMES.values() if (axis := game.outcome_axis) and axis.is_mode]


def is_units_row(row: Row) -> bool:
    return all(_UNIT.fullmatch(cell.text) for cell in filled(row))


def is_worded(row: Row) -> bool:
    """Whether a row holds only words, or short text with a digit that is no figure: `5x5`, `(3/4)`, `1 in`."""
    return all(kind_of(cell) is Kind.TEXT or _is_caption(cell) for cell in filled(row))


def _is_caption(cell: Cell) -> bool:
    if kind_of(cell) in (Kind.LIST, Kind.RANGE) or scan(cell.text):
        return False
    phrase = read_phrase(cell.text)
    return cell.text[:1] + cell.text[-1:] == "()" or bool(phrase.settings) or phrase.concepts == ("one_in",)


def is_axis_row(row: Row, alone: bool) -> bool:
    """A header that counts or places its columns: `Gems, 1, 2, 3`. `alone` says that no table is under way."""
    return _counts_columns(row, alone) or _places_columns(row)


def _counts_columns(row: Row, alone: bool) -> bool:
    counts = list(map(counted_in, row))
    numbers = [number for number in counts if number is not None]
    others = (kind_of(cell) for cell, number in zip(row, counts, strict=True) if number is None)
    if not numbers or not {Kind.TEXT, Kind.BLANK, Kind.DAMAGED}.issuperset(others) or not _is_ordered(numbers):
        return False
    return _may_be_numbering(row, numbers, counts.index(numbers[0]), alone)


def _may_be_numbering(row: Row, numbers: list[int], start: int, alone: bool) -> bool:
    """Ordered numbers from `start` on may also be payouts. The less the corner says, the more must run in turn."""
    corner = [read_phrase(cell.text) for cell in row[:start] if cell.text]
    if any(map(_labels_a_row, corner)):
        return False
    in_turn = len(numbers) if numbers == list(range(numbers[0], numbers[0] + len(numbers))) else 0
    if Kind.MARKED in map(kind_of, row):  # "0×, 1×, 2×"
        return in_turn > 2 and numbers[0] in (0, 1)
    if any(phrase.axes for phrase in corner):
        return True
    if start and not corner:
        return len(numbers) >= 3 or alone
    return in_turn >= (3 if alone or corner else 4)


def _is_ordered(numbers: list[int]) -> bool:
    return sorted(set(numbers)) in (numbers, numbers[::-1])


def _labels_a_row(first: Phrase) -> bool:
    """After "3 mines" or "Payout", whole numbers are payouts."""
    return bool(first.settings) or (first.pays and not first.axes)


def is_stakes_row(row: Row) -> bool:
    """`Hand, 1 coin, 5 coins`."""
    is_named = read_phrase(row[0].text).concepts in _NAMED_OUTCOMES
    return is_named and all(kind_of(cell) in (Kind.MONEY, Kind.WHOLE) for cell in filled(row[1:]))


def counted_in(header: Cell) -> int | None:
    """The number that a header is, with or without a sign for "times"."""
    match = re.fullmatch(r"[x×]?([0-9]{1,2})[x×]?", header.text)
    return int(match[1]) if match else whole_in(header)


def _places_columns(row: Row) -> bool:
    """Slots named in words or in pairs: `Risk, Edge, +1, Centre`, or `Slot, 0/8, 1/7, 4`."""
    first, *rest = filled(row)
    corner = read_phrase(first.text)
    if kind_of(first) is not Kind.TEXT or corner.settings or not rest:
        return False
    if any(kind_of(cell) in (Kind.NUMBER, Kind.MARKED) for cell in rest):
        return False
    places = [read_phrase(cell.text) for cell in rest]
    is_worded = any(place.has("centre") for place in places) and all(
        len(place.tokens) <= 4 and not place.unknown for place in places
    )
    return is_worded or "slot" in corner.axes or (bool(corner.axes) and all("/" in cell.text for cell in rest[:2]))


def header_over(waiting: list[Row], first: Row) -> tuple[Row, list[Row]]:
    """The header of a body that opens with `first`, and those of the waiting rows that it is made of."""
    units = [row for row in waiting[1:] if is_units_row(row)]
    rows = [row for row in waiting if row not in units][-2:]
    if len(rows) == 2 and _belong_together(*rows) and not all(_is_furniture(row, first) for row in rows):
        header = _merged(*rows)
    elif rows and not _is_furniture(rows[-1], first):
        header, rows = rows[-1], rows[-1:]
    else:
        return [], []
    for at, unit in enumerate(units[-1][: len(header)] if units else ()):
        if "%" in unit.text:
            header = [*header[:at], header[at]._replace(text=f"{header[at].text} %"), *header[at + 1 :]]
    if kind_of(header[0]) is Kind.WHOLE and len(filled(first)) == len(header) + 1:
        header = [header[0]._replace(text=""), *header]  # typed without a corner
    return header, rows + units


def _is_furniture(header: Row, first: Row) -> bool:
    """A page header or a remark that is too narrow to be this body's header."""
    phrases = [read_phrase(cell.text) for cell in filled(header)]
    if any(kind_of(cell) is Kind.WHOLE for cell in header) or len(phrases) >= len(filled(first)):
        return False
    stated = [word for phrase in phrases for word in phrase.settings]
    if all(p.settings or p.games or "%" in p.text for p in phrases) and len(set(stated)) == len(stated):
        return True  # "Risk: High" beside "Rows: 16"
    if any(phrase.pays or phrase.has("slot") for phrase in phrases[1:]):
        return False
    return len(phrases) <= 3 and 2 * sum(bool(phrase.axes or phrase.settings) for phrase in phrases) <= len(phrases)


def _belong_together(upper: Row, lower: Row) -> bool:
    """Whether two rows are one header, rather than a title and a header."""
    above = filled(upper)
    if any(len(cell.text.split()) > 6 or ("%" in cell.text and len(above) < 3) for cell in above):
        return False
    texts = [cell.text for cell in lower]
    if not upper[0].text or not texts[0] or len(set(texts)) < len(texts):
        return True
    if texts[0] != upper[0].text and len(above) < len(filled(lower)):
        return False
    is_numbered = any(kind_of(cell) is Kind.WHOLE or read_phrase(cell.text).settings for cell in lower)
    return is_numbered or len(above) == len(filled(lower)) > 2


def _merged(upper: Row, lower: Row) -> Row:
    blank = lower[0]._replace(text="", doubt=None)
    width = max(len(upper), len(lower))
    upper, lower = ([*row, *[blank] * (width - len(row))] for row in (upper, lower))
    return [_under(above, cell) for above, cell in zip(_spans(upper, lower), lower, strict=True)]


def _under(above: Cell, cell: Cell) -> Cell:
    if not cell.text or above.text == cell.text:
        return above
    said = read_phrase(above.text)
    if kind_of(cell) is Kind.WHOLE and not said.settings:
        words = [token.text for token in said.tokens if token.concept in said.axes]
        return cell._replace(text=f"{words[0]} {cell.text}") if words else cell
    return cell._replace(text=f"{above.text}, {cell.text}".strip(", "), doubt=cell.doubt or above.doubt)


def _spans(upper: Row, lower: Row) -> Row:
    """The upper header's cell over each column, wherever in its span the label was put."""
    if over := _centred(upper, lower):
        return [over.get(at, cell) for at, cell in enumerate(upper)]
    spans = list(upper)
    for at in range(2, len(spans)):
        if not spans[at].text and lower[at].text and lower[at - 1].text and upper[at].location.box is None:
            spans[at] = spans[at - 1]  # a merged cell keeps its text in its first column
    return spans


def _centred(upper: Row, lower: Row) -> dict[int, Cell]:
    """One label over all the numbered columns, or several that share out a repeating set of columns."""
    texts = Counter(cell.text for cell in lower if cell.text)
    numbered = [at for at, cell in enumerate(lower) if kind_of(cell) is Kind.WHOLE]
    repeated = [at for at, cell in enumerate(lower) if texts[cell.text] > 1]
    for covered in filter(None, (numbered, repeated)):
        labels = [upper[at] for at in range(covered[0], len(upper)) if upper[at].text and lower[at].text]
        if len(labels) == 1 or (covered is repeated and labels and len(covered) % len(labels) == 0):
            return {at: labels[rank * len(labels) // len(covered)] for rank, at in enumerate(covered)}
    return {}
