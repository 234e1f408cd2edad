"""Which rows are a grid's header, and the one row that they amount to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, takewhile

from paytable_audit.model.document import Cell, Row
from paytable_audit.model.patterns import pattern
from paytable_audit.model.tally import numbers_in
from paytable_audit.reader.labelling.form import blank
from paytable_audit.reader.text.cells import AMOUNTS, Kind, counted_in, filled, kind_of, text_kind

_UNIT = pattern(r"[(\[]\D{0,14}[)\]]|[x×%#$€£-]|(?i:count|units?|times|number|n|int|float|text|percent)")
_OFFSET = pattern(r"\d+ ?/ ?\d+|[+±]\d+")  # slots in pairs, or counted from one end
_LETTERED = pattern(r"\(.*\)|\d+ ?[x×] ?\d+|\d+ ?[^\W\dxX]+|[^\W\dxX]+[ =]?\d+|\d* ?[^\w?]+ ?\d*")
_LONGEST_NAME = 6  # words


@dataclass
class Body:
    """The rows under one header."""

    header: Row  # empty where there is none
    printed_header: list[Cell] = field(default_factory=list)  # the cells that it is made of
    rows: list[Row] = field(default_factory=list)
    is_excerpt: bool = False


def is_units_row(row: Row) -> bool:
    return all(_UNIT.fullmatch(cell.text) for cell in filled(row))


def is_worded(row: Row) -> bool:
    """Whether a row holds only words, or short text with a digit that is no figure: `5x5`, `(3/4)`, `1 in`."""
    figures = (cell for cell in filled(row) if kind_of(cell) is not Kind.TEXT)
    return all(kind_of(cell) is Kind.DAMAGED and _LETTERED.fullmatch(cell.text) for cell in figures)


def is_numbered(row: Row, is_expected: bool) -> bool:
    """Whether a row numbers the columns: `Gems, 1, 2, 3`. Payouts may be ordered too, but do not run in turn."""
    found = [_number_of(cell.text) for cell in row]
    numbers = [number for number in found if number is not None]
    if not numbers:
        return False
    corner = row[: found.index(numbers[0])]
    is_in_turn = numbers == list(range(numbers[0], numbers[0] + len(numbers))) and len(numbers) >= 4 - is_expected
    is_ordered = sorted(set(numbers)) in (numbers, numbers[::-1])
    if not (is_in_turn or (is_expected and corner and is_ordered and Kind.MARKED not in map(kind_of, row))):
        return False
    others = {kind_of(cell) for cell, number in zip(row, found, strict=True) if number is None}
    return others <= {Kind.TEXT, Kind.BLANK, Kind.DAMAGED} and not any(numbers_in(cell.text) for cell in corner)


@lru_cache(maxsize=4096)
def _number_of(text: str) -> int | None:
    if _OFFSET.fullmatch(text) or (text_kind(text) is Kind.MONEY and re.fullmatch(r"\d+ \w+", text)):
        return int(re.findall(r"\d+", text)[0])
    return counted_in(text)


def header_over(waiting: list[Row], first: Row) -> tuple[Body, list[Row]]:
    """The body that `first` opens, and the rows that are only text. Rows of words may come before one with a word."""
    units = [row for row in waiting[1:] if is_units_row(row)]
    rows = [row for row in waiting if row not in units]
    if not rows or _is_furniture(rows[-1], first):
        return Body([]), waiting
    if len(rows) > 1 and _belong_together(*rows[-2:]):
        return Body(_merged(*rows[-2:]), list(chain(*rows[-2:], *units))), rows[:-2]
    alike = takewhile(
        lambda row: len(filled(row)) == len(first) and (row is rows[-1] or "%" not in row[-1].text), reversed(rows)
    )
    top = -max(len(list(alike)) * (kind_of(first[0]) is Kind.TEXT and is_worded(rows[-1])), 1)
    return Body(rows[top], list(chain(rows[top], *units)), rows[top:][1:]), rows[:top]


def _is_furniture(header: Row, first: Row) -> bool:
    """A page's own header, or a remark, is too narrow for the body and does not line up with its labels."""
    names, cells = filled(header), filled(first)
    if len(names) >= len(cells) - 1 or not is_worded(header) or len(header) >= len(first) > len(names) > 2:
        return False
    if any(char.isdigit() for cell in names[:-1] for char in cell.text) or ":" in names[0].text:
        return True
    return any(kind_of(cell) in AMOUNTS - {Kind.WHOLE} for cell in cells[: len(names) - 1])


def _belong_together(upper: Row, lower: Row) -> bool:
    """Whether two rows are one header, rather than a title and a header."""
    above, texts = filled(upper), [cell.text for cell in lower]
    if any(len(cell.text.split()) > _LONGEST_NAME or ("%" in cell.text and len(above) < 3) for cell in above):
        return False
    if not upper[0].text or not texts[0] or texts[0] == upper[0].text:
        return True
    return len(upper) > 2 and (len(set(texts)) < len(texts) or len({cell.text for cell in above}) < len(above))


def _merged(upper: Row, lower: Row) -> Row:
    """A merged cell keeps its text in its first column. One label over numbered columns may stand over any."""
    width = max(len(upper), len(lower))
    upper, lower = ([*row, *[blank(row[-1])] * (width - len(row))] for row in (upper, lower))
    numbered = [at for at, cell in enumerate(lower) if kind_of(cell) is Kind.WHOLE]
    labels = filled(upper[numbered[0] :]) if numbered else []
    for at in range(width):
        if len(labels) == 1 and at in numbered:
            upper[at] = labels[0]
        elif at > 1 and not upper[at].text and lower[at].text and lower[at - 1].text and not upper[at].location.box:
            upper[at] = upper[at - 1]
    return list(map(_under, upper, lower))


def _under(above: Cell, cell: Cell) -> Cell:
    if not cell.text or above.text == cell.text:
        return above
    joint = ": " if kind_of(cell) is Kind.WHOLE else ", "
    return cell._replace(text=joint.join(filter(None, (above.text, cell.text))), doubt=cell.doubt or above.doubt)


def side_by_side(header: Row, rows: list[Row]) -> Iterator[tuple[Row, list[Row]]]:
    """A long table may be folded into several runs of the same columns."""
    names = [cell.text.split(", ")[-1] for cell in header]
    lead = next(filter(None, names), "")
    starts = [at for at, name in enumerate(names) if name == lead]
    if len(starts) < 2 or starts[1] == starts[0] + 1:
        yield header, rows
        return
    for start, end in zip(starts, [*starts[1:], len(header)], strict=True):
        if own := [row[start:end] for row in rows if filled(row[start:end])]:
            yield header[start:end], own
