"""A table copied from a browser, which put each of its cells in a paragraph of its own."""

import re
from itertools import groupby, pairwise

from paytable_audit.loaders.geometry import FIGURE
from paytable_audit.model import limits
from paytable_audit.model.document import Cell, Row

_LONGEST_HEADER = 40
_WIDEST = 30  # columns of a table that has no tabs to show them
_FEWEST_ROWS = 3


def rejoined(rows: list[Row], tabs: set[int]) -> list[Row]:
    """`tabs` are the places of the rows that were nothing but tabs."""
    return _by_counting(_at_tabs(rows, tabs) if len(tabs) >= _FEWEST_ROWS else rows)


def _at_tabs(rows: list[Row], tabs: set[int]) -> list[Row]:
    """A line that is only a tab joins the paragraphs on either side of it, and a second one leaves an empty cell."""
    result: list[Row] = []
    joined: set[int] = set()  # places in `result`
    pending: list[Cell] = []  # an empty cell for each tab since the last text
    blanks = 0
    for at, row in enumerate(rows):
        if at in tabs:
            pending += row[1:]
            blanks = 0
        elif not row:
            blanks += 1
        else:
            if pending and len(row) == 1 and blanks < 2 and len(pending) < limits.COLUMNS:
                _join(result, joined, pending, row[0])
            else:
                result += [[], row] if result and (blanks or pending) else [row]
            pending, blanks = [], 0
    inside_a_table = {at for at in range(len(result)) if not result[at] and {at - 1, at + 1} <= joined}
    return [row for at, row in enumerate(result) if at not in inside_a_table]


def _join(result: list[Row], joined: set[int], pending: list[Cell], cell: Cell) -> None:
    last = result[-1] if result else []
    is_cell = len(last) == 1 and len(last[0].text) <= _LONGEST_HEADER and not last[0].text.endswith((".", ":"))
    if is_cell or len(result) - 1 in joined:
        last += [*pending[1:], cell]
    else:  # a sentence stands before the table's empty corner
        result.append([*pending, cell])
    joined.add(len(result) - 1)


def _by_counting(rows: list[Row]) -> list[Row]:
    """With no tabs, counts or signs that recur show the width, and as many lines of words above are the header."""
    filled = [at for at, row in enumerate(rows) if row]
    tables: list[tuple[int, int, list[Row]]] = []
    before: list[int] = []
    for is_figure, group in groupby(filled, key=lambda at: len(rows[at]) == 1 and _is_entry(rows[at][0].text)):
        run = list(group)
        width = _width([rows[at][0].text for at in run]) if is_figure else None
        if width and len(before) >= width and all(_is_header(rows[at]) for at in before[-width:]):
            cells = [rows[at][0] for at in (*before[-width:], *run)]
            tables.append((before[-width], run[-1] + 1, [cells[at : at + width] for at in range(0, len(cells), width)]))
        before = run
    result: list[Row] = []
    done = 0
    for start, end, table in tables:
        result += [*rows[done:start], *table, []]
        done = end
    return result + rows[done:]


def _is_entry(text: str) -> bool:
    return text in ("-", "–", "—") or bool(FIGURE.fullmatch(text))


def _is_header(row: Row) -> bool:
    return len(row) == 1 and len(row[0].text) <= _LONGEST_HEADER and not row[0].text.endswith((".", ":"))


def _width(texts: list[str]) -> int | None:
    for width in range(2, min(_WIDEST, len(texts) // _FEWEST_ROWS) + 1):
        keys = texts[::width]
        are_counts = len(texts) % width == 0 and all(re.fullmatch("[0-9]{1,3}", key) for key in keys)
        if are_counts and all(int(other) - int(one) == 1 for one, other in pairwise(keys)):
            return width
    signs = [text.strip("0123456789.,") for text in texts]
    periods = (width for width in range(2, 5) if signs == signs[:width] * (len(signs) // width))
    return next(periods, None) if len(set(signs)) > 1 and len(signs) >= 2 * _FEWEST_ROWS else None
